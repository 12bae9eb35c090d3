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
