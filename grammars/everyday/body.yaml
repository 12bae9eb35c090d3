# A concept whose name is a sensation and a part, such as "knee swelling" or "pain in the abdomen", is heard in any of
# their words. Where the plan has no such concept, it is looked for in what the part is `part_of`, and then in what it
# `may_be`, which is confirmed. A word under `listed` names the part only in a list of parts: "my neck and back".

parts:
  head: {said: "forehead, temple*, skull", names: "cranial"}
  scalp: {part_of: skin}
  face: {said: "cheek*", names: facial}
  sinus: {said: sinuses, part_of: face}
  jaw: {part_of: face}
  eye: {said: "eyeball*", names: ocular}
  eyelid: {names: palpebral, part_of: eye}
  ear: {said: "eardrum*, lughole*"}
  nose: {said: "nostril*", names: nasal}
  mouth: {names: oral}
  lip: {part_of: mouth}
  tongue: {part_of: mouth}
  gum: {names: gingival, part_of: mouth}
  tooth: {said: "teeth, molar*", names: dental}
  throat: {said: "tonsil*", names: "pharyngeal, pharynx"}
  neck: {}
  chest: {names: "thoracic, thorax", said: "breastbone, sternum, ribcage, chested"}
  rib: {may_be: chest}
  lung: {may_be: chest}
  heart: {may_be: chest}
  breast: {said: "boob*"}
  nipple: {}
  armpit: {said: "underarm*", names: "axilla, axillary"}
  abdomen:
    names: abdominal
    said: tummy, belly, stomach, gut, guts, tum, abdo, navel, belly button, tummy button, midriff
  flank: {said: "loin*, kidney*, my side", may_be: abdomen}
  pelvis: {names: pelvic, may_be: abdomen}
  bladder: {may_be: pelvis}
  groin: {names: inguinal}
  spine:
    names: back, spinal
    listed: back
    said: my back, his back, her back, upper back, backbone, shoulder blade*, coccyx, tailbone
  lower back: {said: "small of my back", names: "low back, lumbar", part_of: spine}
  anus: {names: "anal, rectal, perianal", said: "back passage, bum, bumhole, rectum, backside, my back passage"}
  vagina: {said: "vulva", names: "vaginal, vulval, vulvar"}
  penis: {said: "willy, foreskin", names: penile}
  testicle: {said: "testis, testes, my balls, scrotum", names: "testicular, scrotal"}
  skin: {names: cutaneous}
  muscle: {names: muscular}
  bone: {}
  joint: {said: "knuckle*"}
  limb: {names: "extremity, extremities", may_be: muscle}
  arm: {said: "forearm*", names: upper limb, part_of: limb}
  shoulder: {may_be: joint}
  elbow: {part_of: joint}
  wrist: {part_of: joint}
  hand: {said: "palm*", names: palmar}
  finger: {said: "thumb*, fingertip*", part_of: hand}
  leg: {said: "shin*", names: lower limb, part_of: limb}
  hip: {part_of: joint}
  thigh: {said: "hamstring*", part_of: leg}
  calf: {said: calves, part_of: leg}
  knee: {said: "kneecap*", part_of: joint}
  ankle: {part_of: joint}
  foot: {said: "feet, sole*", names: pedal}
  heel: {part_of: foot}
  toe: {part_of: foot}

# `said` names the sensation anywhere. `placed` names it only beside a part.
sensations:
  pain:
    names: ache, soreness
    placed: >-
      pain*, painful, hurt*, sore, soreness, ache*, achy, achey, agony, killing me, throb*, throbbing, stabbing, gyp,
      twinge*, tender, tenderness, paining, agonising, agonizing, excruciating, sorer, achiness
    maybe: >-
      discomfort, uncomfortable, burn*, sting*, cramp*, crampy, griping, playing up, acting up, bothering me, crick,
      niggle*, niggly, spasm*, on fire, giving me grief, giving me trouble
  swelling:
    names: edema, oedema
    said: swollen, swelled, swells, swell* up
    placed: puffy, puffed up, ballooned, blown up, like balloons
  stiffness: {said: stiff, placed: "seized up, seizes up, locked up"}
  itching:
    names: itch, pruritus, itchiness
    said: itch*, itchy
    maybe: scratching, scratch* myself/raw, scratched ... bled/bleed*/raw
    answers: scratch*
  numbness:
    names: hypoesthesia, hypoaesthesia, loss of sensation
    said: numb, <lose> feeling/sensation, no feeling/sensation in, loss/lack of feeling/sensation
    placed: gone dead, goes dead, went dead, <cannot> feel
    maybe: <lose> ... feeling/sensation in, reduced/less feeling/sensation
    answers: dead
  tingling:
    names: paresthesia, paraesthesia
    said: tingle*, tingly, pins and needles, pins & needles
    maybe: prickling, prickly, prickle*, electric shocks
  weakness:
    names: muscle weakness
    said: <lose> strength/power, no strength, loss/lack of strength/power
    placed: weak, weaker
    maybe: >-
      weak, <cannot> move ... <arm>/<leg>/<hand>, <leg>/<arm> give*/gave/giving way/out, <leg>/<arm> like jelly,
      <cannot> grip, keep* dropping things, <cannot> lift <arm>/<leg>, <not> strength, less strength, <arm>/<leg> ...
      floppy/limp
  bleeding: {names: "hemorrhage, haemorrhage", said: "bleed*, bled", placed: blood}
  lump: {names: mass, placed: "lump*, bump*, lumpy"}
  cramp: {names: "spasm, muscle cramp, muscle spasm", placed: "cramp*, crampy, spasm*"}
  tightness:
    placed: tight, tighter, tighten*
    maybe: >-
      pressure, heavy, heaviness, squeezing, constricted, sitting on, sat on, pressing, weight on, band, vice, squeezed,
      crushed
  dryness: {names: dry, placed: "dry, drier, dried out"}
  redness: {names: "red, erythema", placed: "red, bloodshot"}
  discharge: {placed: "ooze*, weeping, pus, leak*, gunky"}
  ulcer: {names: ulceration, placed: "ulcer*, sores"}
  bruising: {names: "bruise, ecchymosis, bruising susceptibility", said: "bruise*, black and blue"}
  tremor: {said: "tremble*, the shakes", placed: "shake*, shaky"}
  twitching: {names: "fasciculations, muscle twitching", said: "twitch*"}
  rash:
    names: skin rash, exanthem
    said: rash, rashes
    maybe: >-
      blotches, blotchy, come/came/broke/broken out in spots, red ... skin, skin red, spots/bumps ... all over, skin ...
      red/bumpy/spotty/inflamed, spots/patches on <arm>/<leg>/<chest>/<abdomen>/<spine>/<skin>/<hand>/<face>,
      patch/patches of red, itchy spots/bumps, spots/bumps/patches ... come/came/coming up, spots/patches ...
      <arm>/<leg>/<chest>/<abdomen>/<spine>/<hand>, red ... spots/patches/patch/bumps/marks/dots/area/areas
    answers: spots, patches
