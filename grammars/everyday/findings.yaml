# Each finding stands under its everyday name, and belongs to the plan's concept that has that name or one of its
# `names`. Failing that, it belongs to what it is a `kind_of`, or is confirmed as what it is `like`.
#   said     means it
#   maybe    suggests it, and is confirmed, `unless` the reply tells of some other finding
#   answers  suggests it only in reply to a question about it

# The whole body
fever:
  names: pyrexia
  said: >-
    feverish, fevers, febrile, a temperature, high/raised temperature/temp, running temperature, temperature
    high/up/raised
  maybe: >-
    a temperature of, of temperature, burning up, <feel> hot, hot ... sweaty/shivery/sweating, i'm/am hot/boiling,
    temperature, got temp
chills:
  names: shivering
  said: shiver*, shivery, chill, teeth chattering
  maybe: hot and cold, <cannot> warm, <feel> cold/freezing/chilly
night sweats: {kind_of: sweating, said: "sweat*/sweaty at/during/in night"}
sweating:
  names: hyperhidrosis, diaphoresis, excessive sweating
  said: sweat*, sweaty, perspire*
  maybe: clammy, wake*/woke up drenched/soaked/soaking
tiredness:
  names: fatigue
  said: >-
    tired, exhausted, exhaustion, fatigued, knackered, shattered, worn out, wiped out, drained, lethargic, weary,
    no/low/zero/less energy, lack*/low/out of/in/on energy, lacking energy, <not> energy, energy low/down, energy levels
    low/down
  maybe: run down, rundown, sluggish, washed out, lethargy, sleepy
feeling unwell:
  names: malaise
  said: unwell, under the weather, poorly, off colour, out of sorts, <feel> ill/rough/rubbish/lousy, <not> <feel> well
weight loss:
  said: <lose> weight, dropped/dropping/shed weight, weight dropping/dropped/falling, weight going/come/gone down
  maybe: <lose>/dropped ... <weight>, clothes/trousers/pants loose/looser/baggy, got/getting/gone thin/thinner/skinny
weight gain:
  names: increased body weight
  said: gain* weight, put*/putting/pile* on weight
  maybe: gain* ... <weight>, put*/putting on ... <weight>
loss of appetite:
  names: poor appetite, decreased appetite, anorexia
  said: >-
    no appetite, <lose> appetite, <not> appetite, <not> much of appetite, off food, appetite <poor>/gone/down/low,
    <poor>/low/less appetite, lack of appetite, <not> <feel> like eating, <not> want/fancy eat/eating/food
  maybe: <not> hungry, <not> eating, <cannot> eat, <cannot> face food/eating, eating less
thirst: {names: "polydipsia, excessive thirst", said: "thirsty, parched"}
swollen glands:
  names: lymphadenopathy
  said: glands swollen/up, swollen/enlarged glands/nodes, swollen lymph nodes/glands
hot flushes: {names: "hot flashes, flushing", said: "hot flush/flushes/flash/flashes, flushed"}
yellow skin: {names: jaundice, said: "jaundiced, skin/eyes yellow, look*/turned/gone yellow"}
paleness: {names: pallor, said: "look* pale, pasty, white as sheet"}

# Chest
cough: {said: "cough*"}
dry cough: {names: nonproductive cough, kind_of: cough, said: "cough dry"}
cough with phlegm:
  names: productive cough, wet cough, sputum, phlegm
  kind_of: cough
  said: cough*/bring*/brought/hack* up <phlegm>, cough* <phlegm>, chesty/phlegmy cough, phlegm
  maybe: cough*/bring*/brought ... <phlegm>, cough*/bring* up ... green/yellow/stuff, sputum
coughing up blood:
  names: hemoptysis, haemoptysis
  said: cough* up blood, cough* blood, blood in <phlegm>, bloody <phlegm>, blood when cough*
  maybe: cough* up ... blood, spit*/spitting blood, <phlegm> ... blood
shortness of breath:
  names: dyspnea, dyspnoea, breathlessness
  said: >-
    breathless, breathlessness, short/shortness/out of/on breath/breathe/puff, winded, puffed, <cannot> breathe/breath,
    <cannot> catch breath, <trouble> breathing/breathe, <trouble> with breathing, <trouble> catching breath, breathing
    <trouble>, gasp*/fight*/struggle* for air/breath, <cannot> enough air, <cannot> air, breathing
    <poor>/difficult/hard/laboured/labored, breath short
  maybe: >-
    get/catch my breath back, <trouble> ... breathing, breathing ... <poor>/difficult/harder, <lose> breath, <cannot>
    take deep/full breath, suffocating
wheezing:
  names: wheeze
  said: wheeze*, wheezy
  maybe: whistle* ... chest/breathe/breathing, chest/breathing ... whistle*
chest pain: {maybe: "<chest> crushing"}
palpitations:
  names: palpitation
  said: >-
    heart race*/pound*/thump*/flutter*/skip*/skipping/hammer*, racing/pounding/fluttering/thumping heart/heartbeat,
    flutter* in chest
  maybe: >-
    heart/heartbeat ... fast/faster/quickly/race*/pound*/thump*/flutter*/skip*/skipping/irregular/jump*, fast/irregular
    heartbeat/pulse, <feel> heart beating, heart ... beating out
snoring: {said: "snore*"}

# Ears, nose and throat
sore throat:
  names: pharyngalgia, throat pain
  said: throat raw/scratchy, raw/scratchy throat
  maybe: >-
    <pain> <when> swallow*, swallowing <pain>, throat irritated/inflamed/bad, bad throat, throat ... razor/razors/glass
trouble swallowing: {names: dysphagia, said: "<cannot> swallow, <trouble> swallowing", maybe: "food stick*/stuck"}
hoarse voice: {names: "hoarseness, dysphonia", said: "hoarse, croaky, voice husky/raspy", maybe: "<lose> voice"}
runny nose:
  names: rhinorrhea, rhinorrhoea, nasal discharge
  said: nose run/runs/running/runny/drip*/dripping/stream*, runny/running/streaming/dripping/drippy/snotty nose
  maybe: sniffles, sniffly, sniffling, snotty, blowing nose, runny ... nose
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
    hear/hearing as well
  maybe: muffled, hearing ... <poor>, <trouble> ... hearing
ringing in the ears:
  names: tinnitus
  said: ringing/buzzing/hissing/humming/whistling/whooshing in <ear>, <ear> ring/ringing/buzz/buzzing
  maybe: >-
    ringing/buzzing/hissing/humming/whistling/whooshing/whine/noise/noises ... <ear>, <ear> ... ringing/buzzing,
    ringing/buzzing noise/sound, a ringing
toothache: {names: "tooth pain, dental pain"}

# Eyes
blurred vision:
  kind_of: trouble seeing
  said: >-
    vision/sight/eyesight/eyes blurry/blurred/fuzzy/hazy/cloudy, blurry/blurred/fuzzy/hazy/cloudy vision/sight/eyesight
  maybe: blurry, blurred, out of focus
double vision: {names: diplopia, said: "see* double, seeing double/two"}
trouble seeing:
  names: visual impairment, vision loss, impaired vision, poor vision
  said: >-
    <cannot> see properly/well/clearly, <cannot> see out of, <trouble> seeing, <trouble> with vision/sight/eyesight,
    vision/sight/eyesight <trouble>/<poor>/going, <lose> vision/sight/eyesight, <poor> vision/sight/eyesight
floaters: {names: vitreous floaters, said: "floater*, floaty bits"}
sensitivity to light:
  names: photophobia, light sensitivity
  said: >-
    sensitive/sensitivity to <light>, sensitive to bright <light>, <light> hurt*/bother*, <cannot> stand/bear/tolerate
    <light>, <cannot> stand/bear/tolerate bright <light>
  maybe: <light> ... worse, <cannot> look at ... <light>, light's hurting
watery eyes: {names: "epiphora, excessive tearing", said: "eyes water*/watery/streaming, watering eyes"}

# Nerves
headache:
  names: head pain
  said: headache*, headachy, headachey, head pound*/splitting/banging/thump*, pounding/splitting/banging/thumping head
  maybe: bad head, head ... explode/exploding/pounding/splitting, pressure in head
migraine: {kind_of: headache, said: "migraine*"}
dizziness: {names: giddiness, said: "dizzy, giddy, dizziness", like: vertigo, maybe: "woozy, swimmy, head swimming"}
vertigo:
  kind_of: dizziness
  said: room/everything/world/head spin*/spinning, room/everything/world go/goes/going/went round/around
  maybe: spinning
light-headedness:
  names: lightheadedness, presyncope
  said: light headed, lightheaded, <feel> faint, nearly/almost fainted
  like: dizziness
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
    <vomit>/sick
  maybe: retching, gagging, sickness
vomiting:
  names: emesis
  said: <vomit>, <being_sick>, <cannot> keep anything/food/fluids/water/it down, <cannot> keep ... down
  maybe: <been_sick>, bring*/brought up food
vomiting blood: {names: "hematemesis, haematemesis", kind_of: vomiting, said: "<vomit> blood, blood in vomit/sick"}
diarrhoea:
  names: diarrhea
  said: the runs/trots/squits/shits, loose/runny/watery/liquid <stool>, <stool> loose/runny/watery/liquid
  maybe: >-
    <stool> ... loose/runny/watery/liquid, out ... other/both end/ends, both ends, <stool> like water, running stomach
constipation:
  said: >-
    constipated, <cannot> poo/poop, <cannot> open/move bowels, <cannot> pass <stool>, <trouble> pooing/pooping,
    <trouble> passing/opening <stool>
  maybe: >-
    hard <stool>, <stool> hard, <not> pooed/pooped, <not> opened/had <stool>, straining, backed up, <cannot> go ...
    <stool>, <cannot> go for ... days, <not> been <toilet> for/in/since
tummy pain:
  names: abdominal pain, stomach ache
  said: stomachache*, tummyache*, bellyache*
upset stomach: {names: stomach upset, said: "upset/dodgy/funny tummy/stomach/belly, tummy/stomach upset/bug"}
blood in your stool:
  names: hematochezia, haematochezia, rectal bleeding, bloody stool, blood in stool
  said: blood in/on/with <stool>, bloody <stool>, blood <when> <stool>, <stool> blood/bloody, bleeding/blood from bottom
  maybe: blood ... <stool>/wipe*, <stool> ... blood, blood on paper/tissue, blood on toilet paper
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
    burn*/sting*/hurt*/painful
  maybe: >-
    <pain>/burn*/sting*/discomfort/uncomfortable ... <urinate>, <when> <urinate> ... <pain>/burn*/sting*, burn*/sting*
    ... <toilet>
blood in your urine:
  names: hematuria, haematuria, blood in urine
  said: blood in <urine>, bloody <urine>, <urinate> blood, blood <when> <urinate>
  maybe: <urine> red/pink/bloody, red/pink <urine>, <urinate>/<urine> ... blood, blood ... <urinate>, blood ... <urine>
frequent urination:
  names: pollakisuria, urinary frequency
  unless: diarrhoea
  said: >-
    <urinate> <often>, <urinate> more, keep*/always/constantly <urinate>, keep*/always/constantly need*/having/wanting
    <urinate>, frequent <urinate>
  maybe: >-
    <urinate> ... <often>, <toilet> <often>, <toilet> more, keep*/always/constantly going/running/needing <toilet>,
    <toilet> ... times a/every night, <urinate> ... times, have/need* to go <often>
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
  maybe: discharge ... down below/there, discharge ... <vagina>, smelly/fishy discharge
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
  said: body ache*/pain*/achy/hurts/sore, ache*/achy/achey all over, ache*/achy/achey everywhere
  maybe: aches and pains, <feel> achy/achey, <pain> all over body, <pain> everywhere, everything ache*/hurts
joint pain: {names: arthralgia}
back pain:
  names: backache
  said: backache, back ache/aches/pain/pains/hurts, sore/bad/painful/aching back
  maybe: <pain> in the back, put/did/done/threw/pulled my back, my back went/gone
trouble walking:
  names: gait disturbance, difficulty walking
  said: <cannot> walk properly, <trouble> walking, limping
dry skin:
  names: xerosis
  said: skin flaky/scaly/flaking, flaky/scaly skin
  maybe: >-
    skin ... flake*/peel*, cracked/flaky/scaly ... skin, dry and scaly/flaky/itchy/cracked, itchy and dry, dry
    patch/patches, dry ... skin, skin ... dry/cracked/cracking, cracked skin
hives: {names: urticaria, like: rash, said: "welts, wheals, nettle rash"}
blisters: {names: "blister, abnormal blistering of the skin", said: "blister*"}
acne: {said: "pimples, zits", answers: spots}
hair loss:
  names: alopecia
  said: hair/hair's falling/coming out, <lose> hair, hair thinning, going bald, bald patch/patches

# Mood and sleep
anxiety:
  said: >-
    anxious, panicky, on edge, bag of nerves, <cannot> stop worrying, worry*/worrying about everything,
    constantly/always worrying/worried
  maybe: worried <often>, nervousness, <feel> nervous/tense/stressed, panic, panicking, worrying <often>, <cannot> relax
panic attacks: {names: panic attack, kind_of: anxiety}
low mood:
  names: depression, depressed mood
  said: depressed, <feel> low/down/sad/miserable/hopeless/blue, mood low/down/<poor>, down in dumps
  maybe: >-
    tearful, crying/cry <often>, keep* crying, in tears, <feel> flat/empty/worthless/pointless, <lose> interest, <not>
    enjoy* anything
irritability: {said: "irritable, snappy, short tempered, <lose> temper"}
trouble sleeping:
  names: insomnia, poor sleep, sleep disturbance
  said: >-
    <cannot> sleep/asleep, <cannot> fall/stay asleep, <cannot> drop/nod off, <trouble> sleeping/sleep, <trouble>
    falling/staying asleep, <trouble> with sleep/sleeping, sleep/sleeping <poor>/<trouble>/badly/poorly, <not>
    sleep/sleeping/slept well/properly, sleepless
  maybe: >-
    <not> sleeping/slept, <not> getting ... sleep, no sleep, lie/lying/lay awake, awake all/at night, keep*/kept me
    awake/up, keep*/kept waking ... night, <trouble>/<cannot> ... sleep/sleeping, tossing and turning

# Allergies
allergy: {said: allergic}
allergy to medicines: {names: drug allergy, kind_of: allergy, said: allergic to medicine*/medication*/drugs}
allergy to one medicine: {kind_of: allergy to medicines, said: "allergic/allergy to <drug>, <drug> allergy", answers: <drug>}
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
