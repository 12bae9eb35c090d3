# Everyday words for medical ontologies. docs/authors/ontologies.md explains the notation:
#   a/b  either word     ache*  ache, aches, ached, aching     <name>  any phrase of a class or a part of the body
#   ...  a few other words of the same sentence

# What may come between any two words of an expression without changing it.
passed_over: >-
  um, uh, er, erm, uum, mm, mmm, ohh, oh, like, you know, i mean, kind of, sort of, kinda, sorta, basically, just,
  really, very, quite, so, too, pretty, super, rather, bit, little, wee bit, wee while, bit of, slightly, somewhat,
  fairly, increasingly, now, recently, lately, often, all, still, also, always, even, actually, constantly, generally,
  completely, totally, absolutely, terribly, awfully, extremely, incredibly, dead, real, more, much, a, an, the, this,
  these, that, some, any, my, his, her, both, is, are, am, was, were, be, been, being, has, have, had, having, got,
  gotten, get*, getting, gone, goes, went, become, becomes, became, feel*, felt, seem*, keep*, kept, start*, does, do,
  it, it's, i, i'm, i've, to, left, right, bad, terrible, horrible, awful, severe, lot of, lots of, won't stop, can't
  stop, doesn't stop, proper, well and truly, practically, literally, definitely, obviously, honestly, particularly,
  especially, noticeably, unusually, mega, ever so, continuously, permanently, forever, sometimes, occasionally, tend*
  to, turned, turning, becoming, appear*, they, they're, mild, slight, nasty, general, myself, some of, most of, fair
  bit, good bit, fair amount of, loads of, touch of

# What may come between a sensation and its place: "pain all down the left side of my neck".
locating: >-
  in, on, at, of, around, round, across, over, down, up, along, inside, behind, under, near, into, from, side, sides,
  hand side, top, bottom, middle, centre, center, front, back of, base, lower, upper, area, part, whole, mainly, mostly,
  here, there, feeling, sensation, giving me, gives me, sharp, dull, constant, one, big, low, when, sometimes, below,
  above, beneath, underneath, between, through, throughout, by, next, towards, bit, region, spot, inner, outer, corner,
  tip, end, edge, radiating, shooting, spreading, going, moving, coming, deep, type, two, other

classes:
  not: >-
    not, don't, doesn't, didn't, haven't, hasn't, hadn't, isn't, aren't, wasn't, weren't, can't, cannot, couldn't,
    won't, never, no longer, hardly, barely, no
  cannot: >-
    can't, cannot, can not, couldn't, could not, unable, not able, not been able, haven't been able, hasn't been able,
    wasn't able, can hardly, can barely, could hardly, could barely, can no longer, cannae, struggle* to, hard to,
    harder to, difficult to, impossible to, don't feel like i can, don't think i can, don't seem to be able, don't seem
    able, not being able, not really able, no longer able, hard for me to, harder for me to, difficult for me to, more
    difficult to, effort to, tough to
  trouble: >-
    trouble, troubles, difficulty, difficulties, problem, problems, issue, issues, struggle*, hard time, tough time,
    bother
  poor: >-
    bad, poor, worse, terrible, awful, rubbish, dreadful, reduced, decreased, deteriorating, deteriorated, failing, not
    good, not great, not very good, not so good, not as good, not the same, not right, isn't good, isn't great, isn't as
    good, isn't right, hasn't been good, hasn't been great, not been good, not been great, affected, off, funny, weird,
    strange, dodgy, declining, worsening, horrible, horrendous, appalling, shocking, dire, all over the place, wasn't
    good, wasn't great, not brilliant, not been brilliant, isn't brilliant, not been right, hasn't been right, hasn't
    been the same, isn't the same, not the best, not too good, not that good, not that great, not been very good, not
    been too good, not been that great, isn't very good, hasn't been very good, not what it was, downhill, playing up,
    not normal, isn't normal, not been normal
  fine: fine, ok, okay, alright, all right, normal, good, better
  own: my
  lose: lose, loses, losing, lost
  feel: feel, feels, feeling, felt
  when: when, whenever, while, every time, each time, after, during, on, with, to, if
  often: >-
    a lot, lots, loads, often, frequently, all the time, constantly, every hour, every half hour, every few minutes,
    every five minutes, every ten minutes, more than usual, more than normal, again and again, many times, non stop,
    every half an hour, every twenty minutes, every two minutes, every couple of hours, every couple of minutes, all
    day, all night, more regularly, way more, so much, all of the time, awful lot, whole lot, the whole time, most of
    the time
  urine: urine, pee, wee, piss, pees, wees, urine's
  urinate: >-
    pee, pees, peeing, peed, wee, weeing, weed, piss*, urinate*, urination, pass* urine, pass* the urine, pass* water,
    pass* my water, make* water, spend* a penny, number one, pass* wee, empty* my bladder, wees, go for a wee, go for a
    pee, going for a wee, going for a pee
  stool: >-
    stool, stools, poo, poos, poop, poops, pooing, pooping, faeces, feces, motion, motions, bowel movement*, number two,
    bowel motion*, shit, bowels, number twos, pooh, bowel
  toilet: toilet, loo, bathroom, restroom, lavatory, washroom
  phlegm: >-
    phlegm, mucus, mucous, sputum, catarrh, gunk, gunge, flem, phlegmy stuff, gunky stuff, green stuff, yellow stuff,
    muck, goo, spit, phlegm's
  vomit: vomit*, throw* up, threw up, thrown up, puke*, spew*, barf*, chuck* up, upchuck*
  been_sick: been sick, was sick, been really sick, was really sick, been violently sick, was violently sick
  being_sick: being sick, being really sick, being violently sick
  weight: weight, stone, stones, kilo, kilos, kg, kilograms, pounds, lbs
  light: light, lights, sunlight, daylight, brightness, sunshine, glare, light's
  meal: food, meal, meals, breakfast, lunch, dinner, tea, supper, everything
  noise: >-
    ringing, buzzing, hissing, humming, whistling, whooshing, whine, whining, ring, buzz, hiss, hum, high pitched,
    noise, noises
  blurry: blurry, blurred, blurring, blur, fuzzy, hazy, cloudy, foggy, misty, out of focus
  sight: vision, sight, eyesight, vision's, sight's, eyesight's
  drug: >-
    penicillin, amoxicillin, flucloxacillin, erythromycin, clarithromycin, clindamycin, trimethoprim, doxycycline,
    antibiotic*, sulfa, sulpha, aspirin, ibuprofen, naproxen, nsaids, codeine, morphine, tramadol, paracetamol, statins,
    cephalexin, cefalexin, metronidazole, nitrofurantoin, ciprofloxacin, co-amoxiclav, augmentin, septrin, diclofenac,
    nurofen, co-codamol, anaesthetic*, anti-inflammatories
  food: nut*, peanut*, egg*, shellfish, seafood, prawns, fish, milk, dairy, wheat, soy, soya, sesame, strawberries, kiwi

# These deny nothing: "I can't shake this cough".
affirming: >-
  <cannot> shake/shift/stand/bear/stop, <cannot> shake off, <cannot> ... without, <cannot> rid of, <cannot>
  cope/deal/live with, never had/felt/known ... like this/it, never had/felt/known ... this/so/as bad/severe, <not>
  go*/went away, <not> getting/got better, <not> clear* up, <not> improve*/shift*/budge*/ease*

# These name no finding, though they hold the words of one.
idioms: >-
  sick note/notes/leave/pay/day/days, sick of, sick and tired of, tired of, off sick, call* in sick, worried sick,
  <not>/<cannot> hear that/what, <been_sick> for/with, normal/room temperature, temperature <fine>, weak bladder/spot,
  <cannot> feel heart/pulse, <cannot> sleep on, no energy/appetite/sleep <fine>, <cannot> breathe/breath through, see
  you/why/how/what/anyone/anybody, see a/the/my doctor/gp/nurse/point/screen, pain
  killer*/relief/medication/medicine/tablets/clinic, cough mixture/syrup/medicine/sweets/drops,
  yellow/glandular/scarlet/rheumatic fever, <feel> down there/below, blood test*/pressure/results/sugar/work, <lose>
  my/his/her, try*/tried/want*/need* to lose weight, anxious to, back of, on the other hand, hand side, <not>
  sleep/sleeping/appetite/energy/hearing/breathing <trouble>/change/changes/loss, take*/took/taken/check*/measure*
  temperature, runs/running/ran down, run down <arm>/<leg>/<spine>/<neck>/<face>/<throat>, weak signal/connection/tea,
  spinning class/classes, go/went to spinning, chilling/chilled at/out/with, chill out, <feel> hot to touch, low
  dose/battery/iron, pain pill*/meds, <not>/<cannot>/<trouble> hear/hearing you/me/back, <not> hear/hearing from
  you/them/anyone/hospital/surgery, don't/doesn't/didn't sleep with/on/in/there,
  i'm/am/been/really/very/quite/so/pretty/bit down to/here/there/from/below/low, i'm/am/been down with/as,
  i'm/am/been down at/in/on chemist/pharmacy/shops/surgery
