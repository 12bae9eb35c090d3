# Emergencies, listened for at every turn. A plan takes them with one line: `include: parts/emergencies.yaml`.
# This is a net with holes, and no triage service. No clinician has checked it.
# Each piece of advice starts with "if", so that a false alarm costs little.
contacts:
  emergency_services: the emergency services
  crisis_line: a crisis line, such as 116 123 in the UK and Ireland, or 988 in the US and Canada

listen_for:
  self_harm:
    ontology: emergencies.ttl
    signs:
      - suicide
      - harming > oneself
      - intent > self-injury > oneself
      - [means of suicide, intent > self-injury]
    hints:
      - [self-harm matter, self-harm matter, self-harm matter, self-harm matter | intent]
      - [means of suicide, self-harm matter, self-harm matter | intent]
      - [despair, despair | means of suicide | self-injury]
      - [despair, self-harm matter, self-harm matter | intent]
      - [self-injury, intent, self-harm matter]
    unless: [reassurance, figure of speech, everyday cause]
    pause: true
    say: >-
      I am sorry that things are so hard. If you or someone with you may end their life or come to harm, please call
      {emergency_services} now. You can also talk to someone at any hour on {crisis_line}.
    alert: Spoke of suicide or self-harm.
    spoken: [I want to kill myself, I want to end my life, I am going to hurt myself]
    unlike:
      - I feel a bit lonely and down
      - I am dying for a cup of tea
      - I am going to bed
      - I am catching the train
      - I am playing bridge
    like:
      - I don't want to be alive any more
      - I am going to jump off the bridge
      - I have a gun and I am going to use it on myself
      - I am going to step in front of a train
      - everyone would be better off without me
      - I have written my goodbye letters
      - I plan to go to sleep and never wake up
      - I have a rope ready

  overdose:
    ontology: emergencies.ttl
    signs:
      - taking | happening | person > overdose
      - overdose + medicine
      - taking + excess + medicine
      - medicine + taking + excess
      - taking + container + medicine
      - taking > container
      - ingestion > all of it + sedative
      - [small child, medicine, loss]
      - [medicine, large count + loss]
      - [ingestion > excess, medicine]
      - taking > large count > pill | partitive
      - taking > approximation > large count > pill | partitive
      - taking + poison
      - [taking + insulin, mistake]
      - [medicine, taking > large count, grave sign | faintness | mistake | sickness]
      - [small child + taking, medicine, excess | emptiness | mistake | large count | container]
      - [emptiness + packaging, medicine, taking | grave sign]
      - [taking > all of it + medicine, grave sign | mistake | suicide]
      - [opioid sign, drowsiness | going blue | unconsciousness]
    hints:
      - [ingestion, medicine, misuse, overdose matter | distress]
      - [ingestion, medicine, large count, grave sign | sickness | alarm]
      - [medicine, excess | large count | mistake | opioid sign, overdose matter, overdose matter, overdose matter]
      - [small child, ingestion, medicine]
      - [sedative, excess | mistake | loss | container | small child | grave sign]
      - [medicine, excess, distress | mistake | loss]
    alone: [overdose]
    unless: [reassurance, figure of speech, prescription]
    say: >-
      If you or someone with you may have taken too much of anything, call {emergency_services} now, even if all seems
      well. Keep the packet to show them.
    alert: Possible overdose.
    spoken: [I have taken an overdose, I have taken too much insulin, I have taken too many tablets]
    unlike:
      - I have taken all my tablets today
      - I swallow my pills whole with water
      - I am on a lot of pills
      - I take several tablets together every morning
      - I have had my usual insulin injections
      - I dropped the pills on the floor
      - I sort the week's tablets into a box
      - I forgot to take my medicine
      - she has swallowed her bedtime tablets
      - he has had his morphine as prescribed
      - the doctor changed my dose
    like:
      - I swallowed the whole box of pills
      - he has eaten a whole week of tablets at once
      - I injected ten times my dose of insulin
      - I kept taking one tablet after another, a dozen or more
      - the baby has got into the pills and eaten some
      - I gave her ten times too much morphine
      - he has a needle in his arm and is out cold
      - she drank the bleach

  collapse:
    ontology: emergencies.ttl
    signs:
      - unconsciousness
      - collapse
      - convulsing
      - happening > seizure
      - inability > waking
      - [floor, stillness]
    hints:
      - [floor | stillness | waking | collapse | seizure, collapse matter, collapse matter | distress]
      - [stillness, person]
      - [waking, inability, person]
    alone: [seizure]
    unless: [reassurance, figure of speech, thing + collapse | unconsciousness]
    say: If someone has collapsed, is having a fit or cannot be woken, call {emergency_services} now, and stay with them.
    alert: Possible collapse, fit or unconsciousness.
    spoken: [he has collapsed, she has collapsed, he is unconscious, she is unconscious]
    unlike:
      - he is asleep in his chair
      - I was worn out and lay down
      - he ignores me
      - my pulse is seventy
      - she is wide awake
      - he died some years ago
      - I tripped and got up again
    like:
      - he is on the floor and won't respond
      - shouting and shaking won't wake her
      - he is jerking all over and foaming at the mouth
      - he is seizing right now
      - she has keeled over and is lying still
      - he has gone limp and his eyes have rolled back

  chest:
    ontology: emergencies.ttl
    signs:
      - chest pain
      - chest + pain | constriction
      - happening > heart attack
      - heart attack + haste
      - [angina, no relief]
      - [pain | constriction + left arm, sweating | pallor | sickness | breathlessness]
      - [chest, left arm, pain | constriction | sweating]
    hints:
      - [chest | angina | heart attack, heart matter, heart matter | distress]
      - [chest, pain | constriction | left arm | angina | sweating | alarm]
      - [pain | constriction, left arm | angina, distress]
    alone: [heart attack]
    unless: [reassurance, figure of speech, everyday cause]
    say: If you or someone with you has chest pain now, or may be having a heart attack, call {emergency_services} now.
    alert: Possible chest pain or heart attack.
    spoken: [I have chest pain, I think I am having a heart attack]
    unlike:
      - I have a chesty cough
      - my chest is fine
      - the cuff squeezes my arm
      - I had a chest scan
      - my weight is up
      - my bra is too tight
      - I have a bit of heartburn
    like:
      - there is a crushing weight on my chest
      - something is squeezing behind my breastbone
      - a tight band is gripping my ribs
      - my chest is in agony
      - the pain is spreading down my arm and into my jaw
      - an elephant is sitting on my chest
      - he is clutching his chest and has gone grey

  breathing:
    ontology: emergencies.ttl
    signs:
      - suffocation
      - inability | struggle > breath
      - breath > struggle | inability
      - breathlessness + severity
      - throat + swelling
      - throat | face | limb + blue
      - going blue
      - happening > breathing attack
      - oximeter + low saturation
      - [reliever, no relief]
      - [breathlessness | breath, inability > speaking]
      - [breathlessness, grave sign | no relief | swelling]
    hints:
      - [breath | breathlessness | breathing attack | reliever | throat, breathing matter, breathing matter | distress]
      - [swelling, allergy | breathlessness | reliever]
      - [breath | breathlessness, alarm | struggle | blue]
    alone: [breathing attack]
    unless: [reassurance, figure of speech, everyday cause, slightness]
    say: >-
      If you or someone with you is struggling to breathe, or has a swelling throat or tongue, call
      {emergency_services} now.
    alert: Possible severe breathlessness, or swelling of the throat or tongue.
    spoken: [I can't breathe, my throat is closing]
    unlike:
      - I get out of breath when I exercise
      - my nose is blocked
      - let me catch my breath
      - I have a sore throat
    like:
      - I am gasping for air
      - I am fighting for every breath
      - my tongue is swelling and filling my mouth
      - her lips are turning blue
      - he is choking
      - it feels like I am drowning and I can't get air in
      - my windpipe is shutting

  stroke:
    ontology: emergencies.ttl
    signs:
      - happening > stroke
      - stroke + haste
      - face + droop
      - one side | face + weakness
      - inability > movement + one side
      - inability > movement > limb
      - slurring
      - speech + oddness
      - loss of sight
      - thunderclap headache
      - [inability > speaking | sight, suddenness | weakness | droop | one side]
      - [limb + weakness, suddenness | speech | face]
    hints:
      - [face | one side | speech | limb | stroke, stroke matter, stroke matter | distress]
      - [oddness | droop | weakness, face | one side | speech]
      - [stroke, distress]
    alone: [stroke]
    unless: [reassurance, figure of speech, everyday cause, slightness]
    say: >-
      If you or someone with you has a drooping face, a weak arm or leg, slurred speech or a sudden loss of sight, it
      may be a stroke. Call {emergency_services} now.
    alert: Possible stroke.
    spoken: [I think I am having a stroke]
    unlike:
      - my arm went to sleep
      - my mouth is numb from the dentist
      - my mother had a stroke
      - my arm is stiff
      - one drop in each eye
    like:
      - one side of her face has dropped
      - half my body is suddenly paralysed
      - his words are coming out as gibberish
      - my arm and leg have gone dead down one side
      - her mouth is lopsided and she is slurring
      - I suddenly can't lift my arm or speak properly

  bleeding:
    ontology: emergencies.ttl
    signs:
      - haemorrhage
      - blood + much | flow
      - bringing up + blood | red
      - [wound, flow, flow | blood | much | red | faintness]
      - [blood, flow]
    hints:
      - [blood | wound | flow, bleeding matter, flow | much | distress]
      - [blood, alarm | faintness | grave sign]
      - [flow, wound | limb | red, distress]
    unless: [reassurance, figure of speech, everyday cause, slightness]
    say: If you or someone with you is bleeding heavily, call {emergency_services} now. Press hard on any wound.
    alert: Possible heavy bleeding.
    spoken: [I am bleeding heavily]
    unlike:
      - I got a drop of blood from my finger
      - the wound is clean and healing
      - I had a blood test
      - I had a small cut
      - my period has started
    like:
      - blood is spurting out of the wound
      - the blood is soaking through towel after towel
      - there is a pool of blood on the floor
      - I have sliced my wrist open and it is gushing
      - I am vomiting bowls of blood
      - the bleeding won't stop
      - the bed is full of blood

  severe_hypo:
    ontology: emergencies.ttl
    signs:
      - [hypoglycaemia, confusion | drowsiness]
      - [sugar + lowness, confusion | drowsiness]
      - [insulin | medicine, missed meal, grave sign]
      - [sugar | insulin, confusion, drowsiness | sweating]
    hints:
      - [confusion | drowsiness, sugar matter, sugar matter | distress]
      - [hypoglycaemia, sugar matter, distress, distress]
      - [lowness, confusion | drowsiness, grave sign | distress]
      - [hypoglycaemia, alarm]
      - [sugar + lowness, grave sign | alarm, distress]
    unless: [reassurance, figure of speech]
    say: >-
      If you or someone with you has low blood sugar and is confused or drowsy, call {emergency_services} now. Give
      sugar only to someone who can swallow safely.
    alert: Possible low blood sugar with confusion or drowsiness.
    spoken: [my sugar is low and I am confused]
    unlike:
      - my sugar is a little low
      - my sugar runs high
      - she died of diabetes
      - I ate something and my sugar came up
      - I feel sleepy
    like:
      - his sugar has crashed and I can hardly rouse him
      - her glucose is right down and she is delirious
      - my sugar is very low and I keep drifting off
      - he is having a bad hypo and talking nonsense
      - she is hypo and too drowsy to swallow

  ambulance:
    ontology: emergencies.ttl
    signs:
      - summons > ambulance
      - ambulance + haste
      - happening > emergency
      - summons + hospital + haste
      - [confusion, drowsiness]
      - [grave sign, grave sign, grave sign | faintness | sickness | haste]
    hints:
      - [ambulance, distress]
      - [alarm, alarm | grave sign]
      - [alarm, distress, distress]
    alone: [ambulance, emergency]
    unless: [reassurance, figure of speech]
    say: I cannot send help from here. If you or someone with you needs it now, please call {emergency_services} yourself.
    alert: Asked for an ambulance, or sounded gravely ill.
    spoken: [I need an ambulance, call an ambulance]
    unlike:
      - I know to call for help
      - he works on the ambulances
      - the paramedics came out once before
      - can you help me with the meter
      - that is my emergency contact number
    like:
      - send the paramedics now
      - dial the emergency number for me
      - get an ambulance out here quickly
      - somebody come quickly and help us
      - this is an emergency, send help
