# Each finding stands under its everyday name, and belongs to the plan's concept that has that name or one of its
# `names`. Failing that, it belongs to what it is a `kind_of`, or is confirmed as what it is `like`.
#   said     means it
#   maybe    suggests it, and is confirmed, `unless` the reply tells of some other finding
#   either   is like `maybe`, and its denial suggests that there is none
#   answers  suggests it only in reply to a question about it

# The whole body
fever:
  names: pyrexia
  said: >-
    feverish, fevers, febrile, a temperature, high/raised temperature/temp, running temperature, temperature
    high/up/raised, temperature spike*, spike* temperature
  either: temperature, <feel> hot
  maybe: >-
    burning up, hot ... sweaty/shivery/sweating, i'm/am hot/boiling, a temperature of, of temperature, body/forehead
    hot/burning/boiling, <feel> boiling/roasting/warm, i'm/am roasting, temp high/up, temperature ... high/raised, hot
    and achy/clammy/flushed, got/had/have/running temp, bit of temp
  answers: boiling, roasting
chills:
  names: shivering
  said: shiver*, shivery, chill, teeth chattering, rigors, shaking with cold
  maybe: >-
    hot and cold, <cannot> warm, <feel> cold/freezing/chilly, <cannot> stay warm, cold ... shaky/shaking/shakes,
    goosebumps, goose bumps, i'm/am freezing
  answers: freezing, shaking, shaky, shakes
night sweats: {kind_of: sweating, said: "sweat*/sweaty at/during/in night"}
sweating:
  names: hyperhidrosis, diaphoresis, excessive sweating
  said: sweat*, sweaty, perspire*
  maybe: >-
    clammy, wake*/woke up drenched/soaked/soaking, sheets/pyjamas/pillow/bed drenched/soaked/soaking, soak*/drench*
    sheets/pyjamas
  answers: drenched, soaked, soaking, dripping
tiredness:
  names: fatigue
  said: >-
    tired, exhausted, exhaustion, fatigued, knackered, shattered, worn out, wiped out, drained, lethargic, weary,
    no/low/zero/less energy, lack*/low/out of/in/on energy, lacking energy, <not> energy, energy low/down, energy levels
    low/down, energy <poor>, energy level/levels <poor>/dropped, <lose> energy, loss of energy, dog tired, zonked, worn
    down, i'm/am/been/<feel> low on/in energy
  maybe: >-
    run down, rundown, sluggish, washed out, lethargy, sleepy, like zombie, no get up and go, <cannot> eyes open,
    sleeping all day, sleeping all the time, flagging, <not> enough/same/usual energy
feeling unwell:
  names: malaise
  said: unwell, under the weather, poorly, off colour, out of sorts, <feel> ill/rough/rubbish/lousy, <not> <feel> well
weight loss:
  said: >-
    <lose> weight, dropped/dropping/shed weight, weight dropping/dropped/falling, weight going/come/gone down, loss
    of/in weight, weight down, weight drop/drops/fallen/fell
  maybe: >-
    <lose>/dropped ... <weight>, clothes/trousers/pants loose/looser/baggy, got/getting/gone thin/thinner/skinny, weight
    ... dropping/dropped/falling/fallen, clothes/trousers/jeans hanging/falling off, jeans loose/looser/baggy, drop*
    dress size, <lose> dress size, wasting away
  answers: notch, notches, thinner
weight gain:
  names: increased body weight
  said: gain* weight, put*/putting/pile* on weight
  maybe: gain* ... <weight>, put*/putting on ... <weight>
loss of appetite:
  names: poor appetite, decreased appetite, anorexia
  said: >-
    no appetite, <lose> appetite, <not> appetite, <not> much of appetite, off food, appetite <poor>/gone/down/low,
    <poor>/low/less appetite, lack of appetite, <not> <feel> like eating, <not> want/fancy eat/eating/food, loss of
    appetite, appetite dropped/disappeared/vanished, off eating, <not> interest/interested in food/eating, <lose>
    interest in food/eating
  maybe: >-
    <not> hungry, <not> eating, <cannot> eat, <cannot> face food/eating, eating less, <not> eaten much/properly, <not>
    eat much/properly, hardly/barely eat/eaten, pick* at food, force*/forcing myself to eat, <not> fancy anything,
    <cannot> finish <meal>, appetite ... <poor>
thirst: {names: "polydipsia, excessive thirst", said: "thirsty, parched"}
swollen glands:
  names: lymphadenopathy
  said: glands swollen/up, swollen/enlarged glands/nodes, swollen lymph nodes/glands
hot flushes: {names: "hot flashes, flushing", said: "hot flush/flushes/flash/flashes, flushed"}
yellow skin: {names: jaundice, said: "jaundiced, skin/eyes yellow, look*/turned/gone yellow"}
paleness: {names: pallor, said: "look* pale, pasty, white as sheet"}

# Chest
cough: {said: "cough*", maybe: "hacking, spluttering"}
dry cough: {names: nonproductive cough, kind_of: cough, said: "cough dry"}
cough with phlegm:
  names: productive cough, wet cough, sputum, phlegm
  kind_of: cough
  said: >-
    cough*/bring*/brought/hack* up <phlegm>, cough* <phlegm>, chesty/phlegmy cough, phlegm, phlegmy, cough
    chesty/productive/wet
  maybe: >-
    cough*/bring*/brought ... <phlegm>, cough*/bring* up ... green/yellow/stuff, sputum, <phlegm> ... <chest>, <phlegm>
    come*/coming up, green/yellow/brown/thick <phlegm>, chesty, cough*/bring* stuff/something up
  answers: <phlegm>
coughing up blood:
  names: hemoptysis, haemoptysis
  said: cough* up blood, cough* blood, blood in <phlegm>, bloody <phlegm>, blood when cough*
  maybe: >-
    cough* up ... blood, spit*/spitting blood, <phlegm> ... blood, blood ... <phlegm>, cough* ... blood, blood ...
    cough*, spat ... blood, spit*/spitting up blood
shortness of breath:
  names: dyspnea, dyspnoea, breathlessness
  said: >-
    breathless, breathlessness, short/shortness/out of/on breath/breathe/puff, winded, puffed, <cannot> breathe/breath,
    <cannot> catch breath, <trouble> breathing/breathe, <trouble> with breathing, <trouble> catching breath, breathing
    <trouble>, gasp*/fight*/struggle* for air/breath, <cannot> enough air, <cannot> air, breathing
    <poor>/difficult/hard/laboured/labored, breath short, <cannot> get breath/breathe, short of air, <trouble> getting
    breath/air, <not> breathe/breathing properly/well, breathing heavy/shallow, hard to catch breath
  maybe: >-
    get/catch my breath back, <trouble> ... breathing, breathing ... <poor>/difficult/harder, <lose> breath, <cannot>
    take deep/full breath, suffocating, puffing, panting, gasping, puff back, run*/ran out of breath/air/puff, <cannot>
    deep/full/proper breath, <not> enough air, effort to breathe, breathe/breathing ... effort/struggle, breathy,
    breathing ... laboured/shallow
wheezing:
  names: wheeze
  said: wheeze*, wheezy
  maybe: >-
    whistle* ... chest/breathe/breathing, chest/breathing ... whistle*, chest/breathing ...
    squeak*/squeaky/rattle*/rattly, whistle* ... breath, breathe ... whistle*
  answers: whistle*
chest pain: {maybe: "<chest> crushing, crushing ... <chest>"}
palpitations:
  names: palpitation
  said: >-
    heart race*/pound*/thump*/flutter*/skip*/skipping/hammer*, racing/pounding/fluttering/thumping heart/heartbeat,
    flutter* in chest, heart miss*/skip* beat/beats, missed/skipped/extra beats/heartbeats, heart going like
    mad/clappers/crazy
  maybe: >-
    heart/heartbeat ... fast/faster/quickly/race*/pound*/thump*/flutter*/skip*/skipping/irregular/jump*, fast/irregular
    heartbeat/pulse, <feel> heart beating, heart ... beating out, pulse ... fast/racing/irregular, rapid/funny/racing
    heartbeat/pulse, heart ... rapid/rapidly/banging/flip*/flipping/overdrive/miss*, missing/skipping beat/beats,
    pounding/thumping/racing/butterflies in <chest>, flutter* ... <chest>, <chest> flutter*, aware of heart/heartbeat,
    heart funny/weird, heart ... beating hard/harder/funny/strongly
  answers: race*, flutter*, pound*, thump*
snoring: {said: "snore*"}

# Ears, nose and throat
sore throat:
  names: pharyngalgia, throat pain
  said: throat raw/scratchy, raw/scratchy throat
  maybe: >-
    <pain> <when> swallow*, swallowing <pain>, throat irritated/inflamed/bad, bad throat, throat ... razor/razors/glass,
    swallow* ... <pain>, swallowing ... razor/razors/glass, throat ... raw/scratchy/sandpaper/fire, <pain> ... swallow*
  answers: scratchy, raw, razor blades
trouble swallowing: {names: dysphagia, said: "<cannot> swallow, <trouble> swallowing", maybe: "food stick*/stuck"}
hoarse voice: {names: "hoarseness, dysphonia", said: "hoarse, croaky, voice husky/raspy", maybe: "<lose> voice"}
runny nose:
  names: rhinorrhea, rhinorrhoea, nasal discharge
  said: >-
    nose run/runs/running/runny/drip*/dripping/stream*, runny/running/streaming/dripping/drippy/snotty nose, nose
    pouring, nose like tap
  maybe: >-
    sniffles, sniffly, sniffling, snotty, blowing nose, runny ... nose, snot, blow* nose, wipe* nose, snuffly, snuffles,
    nose ... running/runny/dripping/streaming
  answers: streaming, dripping, runny
blocked nose:
  names: nasal congestion, nasal obstruction
  said: nose blocked/stuffy/congested/stuffed, blocked/stuffy/congested nose
  maybe: bunged up, stuffed up, congested
nosebleeds: {names: "epistaxis, nose bleeding, nosebleed", said: "nosebleed*"}
sneezing: {said: "sneeze*"}
loss of smell: {names: anosmia, said: "<cannot> smell, <lose> smell, <lose>/no sense of smell"}
loss of taste: {names: ageusia, said: "<cannot> taste, <lose> taste, <lose>/no sense of taste"}
earache: {names: "ear pain, otalgia", said: "earache*"}
hearing loss:
  names: hearing impairment, deafness
  said: >-
    deaf, <cannot> hear, <trouble> hearing, <trouble> with/in hearing, hearing <trouble>/<poor>/going/gone/muffled,
    <lose> hearing, hard/loss/lack of hearing, <poor>/muffled hearing, <not> hear/hearing well/properly/clearly, <not>
    hear/hearing as well, hearing down/dull/dulled, loss in hearing
  maybe: >-
    muffled, hearing ... <poor>, <trouble> ... hearing, <cannot> make out ... say*/saying/word/words, people/everyone
    ... repeat themselves/things, people/everyone mumble*, turn* telly/tv/television/volume up, turn* up
    telly/tv/television/volume, hearing ... muffled/gone/going, sound* ... underwater, <not> hearing as/much/anything,
    <cannot> ... hear
ringing in the ears:
  names: tinnitus
  said: ringing/buzzing/hissing/humming/whistling/whooshing in <ear>, <ear> ring/ringing/buzz/buzzing
  maybe: >-
    <ear> ... ringing/buzzing, ringing/buzzing noise/sound, a ringing, <noise> ... <ear>, sound/sounds in <ear>, hear*
    ringing/buzzing/hissing/humming, high pitched noise/sound/whine/tone, ringing/buzzing in <head>
  answers: ringing, buzzing, hissing, humming
toothache: {names: "tooth pain, dental pain"}

# Eyes
blurred vision:
  kind_of: trouble seeing
  said: <sight>/eyes <blurry>, <blurry> <sight>
  maybe: blurry, blurred, out of focus, look* <blurry>, <sight>/<eye> ... <blurry>, words/print/letters <blurry>
  answers: <blurry>
double vision: {names: diplopia, like: trouble seeing, said: "see* double, seeing double/two"}
trouble seeing:
  names: visual impairment, vision loss, impaired vision, poor vision
  said: >-
    <cannot> see properly/well/clearly, <cannot> see out of, <trouble> seeing, <trouble> with vision/sight/eyesight,
    vision/sight/eyesight <trouble>/<poor>/going, <lose> vision/sight/eyesight, <poor> vision/sight/eyesight, loss of
    <sight>, <not> see/seeing well/properly/clearly, <cannot> see as well, <not> see/seeing as well/clearly
  maybe: >-
    <sight> ... <poor>, <trouble> ... <sight>, change/changes in/to <sight>, <sight> change*, <cannot> see ... <eye>,
    blind in/spot, eyes <cannot> focus, <cannot> read print/signs, <eye> ... <cannot> focus/see
floaters: {names: vitreous floaters, said: "floater*, floaty bits"}
sensitivity to light:
  names: photophobia, light sensitivity
  said: >-
    sensitive/sensitivity to <light>, sensitive to bright <light>, <light> hurt*/bother*, <cannot> stand/bear/tolerate
    <light>, <cannot> stand/bear/tolerate bright <light>, <light> sensitive, bright <light> painful
  maybe: >-
    <light> ... worse, <cannot> look at ... <light>, <light> ... hurt*/bother*/killing/painful/unbearable, <cannot> ...
    bright <light>, <cannot> cope/deal with <light>, <light> too bright, dark/darkened room, sensitive ... <light>,
    worse ... bright <light>, <not> like bright <light>
  answers: curtains shut/closed/drawn, sunglasses, lights off
watery eyes: {names: "epiphora, excessive tearing", said: "eyes water*/watery/streaming, watering eyes"}

# Nerves
headache:
  names: head pain
  said: headache*, headachy, headachey, head pound*/splitting/banging/thump*, pounding/splitting/banging/thumping head
  maybe: >-
    bad head, head ... explode/exploding/pounding/splitting, pressure in head, band around/round <head>,
    pounding/banging/thumping in <head>, <pain> behind <eye>, head ... banging/thumping/vice
  answers: banging, pounding, splitting, thumping
migraine: {kind_of: headache, said: "migraine*"}
dizziness:
  names: giddiness
  like: vertigo
  said: dizzy, giddy, dizziness
  maybe: woozy, swimmy, head swimming, head swim/swims/swimmy, room sway*/tilt*/moving, like on boat
vertigo:
  kind_of: dizziness
  said: room/everything/world/head spin*/spinning, room/everything/world go/goes/going/went round/around
  maybe: spinning, room/everything ... spin*, things spin*/spinning
light-headedness:
  names: lightheadedness, presyncope
  like: dizziness
  said: light headed, lightheaded, <feel> faint, nearly/almost fainted
  maybe: and faint, come*/came/coming over faint, going to faint
fainting: {names: syncope, said: "fainted, pass* out, black* out, blackout*, keeled over", maybe: collapsed}
unsteadiness:
  names: unsteady gait, gait imbalance, postural instability
  said: unsteady, wobbly, off balance, <lose> balance, balance <poor>/off
  like: dizziness
fits: {names: "seizure, convulsion", said: "had/having a fit, having fits, convulsing"}
memory trouble:
  names: memory impairment, memory loss
  said: forgetful, keep* forgetting, memory <poor>/going/<trouble>, <trouble> remembering, <trouble> with memory
confusion: {maybe: "<feel>/getting/very/more confused/muddled, disoriented, disorientated"}
poor concentration:
  names: concentration difficulty, short attention span
  said: <cannot> concentrate/focus, <trouble> concentrating/focusing, brain fog
slurred speech: {names: dysarthria, said: "slurring, speech/words slurred"}
drowsiness: {names: "somnolence, excessive daytime somnolence", said: "drowsy, nodding/dozing off", kind_of: tiredness}

# Digestion
nausea:
  said: >-
    nauseous, nauseated, queasy, <feel> sick/sickly, sick to stomach, <feel> like <vomit>,
    need*/want*/going/gonna/about/might/could/urge <vomit>, going/gonna/about/might/want* be sick, nearly/almost
    <vomit>/sick, <feel> like being/be sick
  maybe: >-
    retching, gagging, sickness, stomach churn*/turn*, turns stomach, sick/sickly feeling, make*/made me sick/gag/heave,
    heaving, <feel> as if/though ... <vomit>/sick, <feel> ... sick
vomiting:
  names: emesis
  said: >-
    <vomit>, <being_sick>, <cannot> keep anything/food/fluids/water/it down, <cannot> keep ... down, throw*/threw/thrown
    <meal> up
  either: <been_sick>
  maybe: >-
    bring*/brought up <meal>, bring*/brought <meal>/it up, bring*/brought <meal>/it back up, come*/came/coming straight
    back up, <meal> come*/came/coming back up, nothing stay* down, <meal> <not> stay* down, sick twice/everywhere, sick
    ... times, sickness bug
vomiting blood: {names: "hematemesis, haematemesis", kind_of: vomiting, said: "<vomit> blood, blood in vomit/sick"}
diarrhoea:
  names: diarrhea
  said: >-
    the runs/trots/squits/shits, loose/runny/watery/liquid <stool>, <stool> loose/runny/watery/liquid, <stool>
    sloppy/explosive
  maybe: >-
    <stool> ... loose/runny/watery/liquid, out ... other/both end/ends, both ends, <stool> like water, running stomach,
    runny/loose tummy/stomach, like water ... <stool>/<toilet>, <stool> ... like water, go*/going/went straight through
    me, tummy/stomach ... loose/runny, loose/runny/watery ... <stool>/<toilet>, <stool> <often>, <stool> soft/softer,
    soft <stool>, loose ... times a day, <toilet>/<abdomen> ... loose/runny/watery, <toilet>/<stool> ... just/pure water
  answers: loose, runny, watery, like water
constipation:
  said: >-
    constipated, <cannot> poo/poop, <cannot> open/move bowels, <cannot> pass <stool>, <trouble> pooing/pooping,
    <trouble> passing/opening <stool>, <cannot> empty bowels, <cannot> <stool>
  maybe: >-
    hard <stool>, <stool> hard, <not> pooed/pooped, <not> opened/had <stool>, straining, backed up, <cannot> go ...
    <stool>, <cannot> go for ... days, <not> been <toilet> for/in/since, <not> <stool> for/in/since, <not>
    done/passed/moved/emptied <stool>, <cannot> ... <stool>, <trouble> going ... <stool>, <stool> ... pellets/rabbit,
    <stool> blocked/sluggish, bunged/blocked up ... <stool>, strain ... <stool>/<toilet>, <cannot> go for <stool>, <not>
    gone <toilet> for/in/since, <cannot> go <toilet> for/in/since/properly
  answers: bunged/blocked up, pellets
tummy pain:
  names: abdominal pain, stomach ache
  said: stomachache*, tummyache*, bellyache*
  maybe: <abdomen> in knots, bad tummy/stomach/belly, doubled over/up
upset stomach: {names: stomach upset, said: "upset/dodgy/funny tummy/stomach/belly, tummy/stomach upset/bug"}
blood in your stool:
  names: hematochezia, haematochezia, rectal bleeding, bloody stool, blood in stool
  said: >-
    blood in/on/with <stool>, bloody <stool>, blood <when> <stool>, <stool> blood/bloody, bleeding/blood from bottom,
    blood mixed in/with <stool>, blood mixed in with <stool>
  maybe: >-
    blood ... <stool>/wipe*, <stool> ... blood, blood on paper/tissue, blood on toilet paper, wipe* ... blood, blood ...
    toilet/loo paper/roll/bowl/pan, bleed*/bled ... <stool>/wipe*, blood from/out ... <anus>
black stools: {names: "melena, melaena", said: "black/tarry <stool>, <stool> black/tarry"}
bloating: {names: "abdominal distention, abdominal distension", said: bloated}
heartburn: {names: "pyrosis, gastroesophageal reflux, acid reflux", said: "reflux, heart burn, acid coming/comes up"}
indigestion: {names: dyspepsia}
wind: {names: flatulence, said: "gassy, fart*, passing wind/gas, trapped wind"}
burping: {names: "belching, eructation", said: "burp*, belch*"}

# Urine and sex
pain on passing urine:
  names: dysuria, painful urination
  said: >-
    <pain>/burn*/sting*/stung <when> <urinate>, <pain>/burn*/sting* <urinate>, <urinate>/<urine>
    burn*/sting*/hurt*/painful, stingy/burny <when> <urinate>
  either: <pain>/burn*/sting* when go
  maybe: >-
    <pain>/burn*/sting*/discomfort/uncomfortable ... <urinate>, <when> <urinate> ... <pain>/burn*/sting*, burn*/sting*
    ... <toilet>, <urinate> ... razor/razors/glass/fire, <urinate> ... <pain>/burn*/sting*/uncomfortable
  answers: burn*, sting*, stung, <pain>
blood in your urine:
  names: hematuria, haematuria, blood in urine
  said: blood in <urine>, bloody <urine>, <urinate> blood, blood <when> <urinate>
  maybe: >-
    <urine> red/pink/bloody, red/pink <urine>, <urinate>/<urine> ... blood, blood ... <urinate>, blood ... <urine>,
    <urine> ... red/pink/pinkish/reddish/bloody, blood in my water, clots in <urine>
frequent urination:
  names: pollakisuria, urinary frequency
  unless: diarrhoea
  said: >-
    <urinate> <often>, <urinate> more, keep*/always/constantly <urinate>, keep*/always/constantly need*/having/wanting
    <urinate>, frequent <urinate>, need* <urinate> <often>
  maybe: >-
    <urinate> ... <often>, <toilet> <often>, <toilet> more, keep*/always/constantly going/running/needing <toilet>,
    <toilet> ... times a/every night, <urinate> ... times, have/need* to go <often>, <urinate> ... frequent/frequently,
    <toilet> ... <often>, back and forth ... <toilet>, in and out of <toilet>, up and down ... <toilet>/<urinate>,
    keep*/always/constantly going/needing for <urinate>
  answers: <often>
passing urine at night:
  names: nocturia
  said: up ... night to/for <urinate>, <urinate> at/during/in night
  like: frequent urination
urgency to pass urine:
  names: urinary urgency
  said: rush*/dash*/desperate for/to <urinate>
  maybe: rush*/dash* to <toilet>, <cannot> hold it/<urine>
leaking urine: {names: urinary incontinence, said: "leak* <urine>, wet/wetting myself, <urine> leak*"}
trouble passing urine: {names: "urinary retention, urinary hesitancy", said: "<cannot> <urinate>, <trouble> <urinate>"}
vaginal discharge:
  names: abnormal vaginal discharge
  maybe: >-
    discharge ... down below/there, discharge ... <vagina>, smelly/fishy discharge, discharge ...
    knickers/pants/underwear, <vagina> ... discharge, down below/there ... discharge
  answers: discharge
heavy periods: {names: menorrhagia, said: "period/periods heavy/heavier, heavy/heavier period/periods"}
period pain:
  names: dysmenorrhea, dysmenorrhoea
  said: period/periods/menstrual <pain>/cramps, painful period/periods
missed periods: {names: "amenorrhea, amenorrhoea", said: "missed period/periods, periods stopped", maybe: period late}
irregular periods: {names: irregular menstruation, said: "periods irregular"}
pain during sex: {names: dyspareunia, said: "<pain> <when> sex/intercourse, sex/intercourse <pain>"}
trouble with erections:
  names: erectile dysfunction, impotence
  said: <cannot> erection, <trouble> erection/erections

# Limbs and skin
aching muscles:
  names: myalgia, muscle pain, muscle ache
  said: >-
    body ache*/pain*/achy/hurts/sore, ache*/achy/achey all over, ache*/achy/achey everywhere, sore all over, hurt* all
    over, body aching
  maybe: >-
    aches and pains, <feel> achy/achey, <pain> all over body, <pain> everywhere, everything ache*/hurts, <pain> all
    over, body ... ache*/achy, general aches, i'm/am/been achy/achey/aching
  answers: achy, achey, aching
joint pain: {names: arthralgia}
back pain:
  names: backache
  said: backache, back ache/aches/pain/pains/hurts, sore/bad/painful/aching back
  maybe: >-
    <pain> in the back, put/did/done/threw/pulled my back, my back went/gone, back playing up, back spasm*,
    injured/strained/tweaked/twisted my back
trouble walking:
  names: gait disturbance, difficulty walking
  said: <cannot> walk properly, <trouble> walking, limping
dry skin:
  names: xerosis
  said: skin flaky/scaly/flaking, flaky/scaly skin
  maybe: >-
    skin ... flake*/peel*, cracked/flaky/scaly ... skin, itchy and dry, dry patch/patches, dry ... skin, skin ...
    dry/cracked/cracking, cracked skin, <hand>/<leg>/<arm>/<face>/<foot>/<scalp>/<elbow>
    dry/flaky/scaly/cracked/chapped/peeling, dry/flaky/scaly/cracked/chapped
    <hand>/<leg>/<arm>/<face>/<foot>/<scalp>/<elbow>, flaky, scaly, dry as sandpaper, skin ... rough/sandpaper, dry and
    scaly/flaky/itchy/cracked
  answers: dry, flaking, peeling, cracked, cracking
hives: {names: urticaria, like: rash, said: "welts, wheals, nettle rash"}
blisters: {names: "blister, abnormal blistering of the skin", said: "blister*"}
acne: {said: "pimples, zits", answers: spots}
hair loss:
  names: alopecia
  said: hair/hair's falling/coming out, <lose> hair, hair thinning, going bald, bald patch/patches

# Mood and sleep
anxiety:
  said: >-
    anxious, panicky, on edge, bag of nerves, worry*/worrying about everything, constantly/always worrying/worried,
    can't/cannot/couldn't stop worrying, anxiousness, nervous wreck
  maybe: >-
    worried <often>, nervousness, <feel> nervous/tense/stressed, panic, panicking, worrying <often>, <cannot> relax,
    worry <often>, keep* worrying, overthink*, mind/thoughts race*, racing thoughts, <feel>
    jittery/uneasy/overwhelmed/edgy, sense/feeling of dread, wound up, <cannot> switch off, my nerves, i'm/am/been
    nervous, worked up, <feel> worried
  answers: worry*, worried, nervous
panic attacks: {names: panic attack, kind_of: anxiety}
low mood:
  names: depression, depressed mood
  said: >-
    depressed, <feel> low/down/sad/miserable/hopeless/blue, mood low/down/<poor>, down in dumps, <feel> unhappy/gloomy,
    mood dropped/dipped/flat
  maybe: >-
    tearful, crying/cry <often>, keep* crying, in tears, <feel> flat/empty/worthless/pointless, <lose> interest, <not>
    enjoy* anything, i'm/am/been low/down/miserable/sad/unhappy, burst* into tears, weepy, can't stop crying, no
    motivation, <lose> motivation, <not> see point, no joy/pleasure, get*/getting me down, mood ... low/down, fed up
    with life/everything, really/very/quite/so/pretty/bit down, <trouble> with mood, mood <trouble>
  answers: low, miserable, sad
irritability: {said: "irritable, snappy, short tempered, <lose> temper"}
trouble sleeping:
  names: insomnia, poor sleep, sleep disturbance
  said: >-
    <cannot> sleep/asleep, <cannot> fall/stay asleep, <cannot> drop/nod off, <trouble> sleeping/sleep, <trouble>
    falling/staying asleep, <trouble> with sleep/sleeping, sleep/sleeping <poor>/<trouble>/badly/poorly, <not>
    sleep/sleeping/slept well/properly, sleepless, <trouble> dropping/nodding off, <cannot> get off to sleep, <cannot>
    back to sleep, lack of sleep, broken/disturbed sleep, sleep broken/disturbed
  maybe: >-
    <not> sleeping/slept, <not> getting ... sleep, no sleep, lie/lying/lay awake, awake all/at night, keep*/kept me
    awake/up, keep*/kept waking ... night, <trouble>/<cannot> ... sleep/sleeping, tossing and turning, awake
    half/most/all ... night, awake for hours, wide awake, up all/half night, <cannot> back off, <not> sleep much/wink,
    hardly/barely sleep, <not> had ... sleep, only ... hours sleep, sleep ... <poor>, keep*/kept waking at/early, <not>
    decent/proper/good/full night's sleep, don't/doesn't/didn't sleep

# Allergies
allergy: {said: allergic}
allergy to medicines:
  names: drug allergy
  kind_of: allergy
  said: allergic to medicine*/medication*/drugs, allergy/allergies to medicine*/medication*/drugs
  either: reaction/reactions to medicine*/medication*/drugs
allergy to one medicine:
  kind_of: allergy to medicines
  said: allergic/allergy to <drug>, <drug> allergy, allergic reaction to <drug>
  maybe: reaction/react* to <drug>, react* badly to <drug>, allergic/allergy ... <drug>
  answers: <drug>, <cannot> take/have <drug>
food allergy: {kind_of: allergy}
allergy to one food: {kind_of: food allergy, said: "allergic/allergy to <food>, <food> allergy", answers: <food>}
latex allergy: {kind_of: allergy, said: allergic to latex, answers: latex}
hay fever:
  names: seasonal allergy, allergic rhinitis
  kind_of: allergy
  said: hayfever, pollen allergy
  answers: pollen
other allergy:
  kind_of: allergy
  answers: dust, cats, dogs, horses, pets, mould, mold, bees, wasps, bee/wasp stings, plasters, nickel
asthma: {said: asthmatic}
