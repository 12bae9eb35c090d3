# A patient's own log of blood pressure, pulse, weight, medication and side effects, after HOMEY.
# No clinician has checked the rules.
name: hypertension-log
title: Blood pressure log
greeting: Welcome to your blood pressure log.
ontology: symptoms.owl
places: body site
background: quality
every_days: 7
include: parts/emergencies.yaml
handover: >-
  I cannot put you through, but I have made a note that you want to speak to someone. If it cannot wait, please call
  your doctor or nurse, or {emergency_services} in an emergency.

data:
  patient: {type: digits, length: [3, 15], label: patient number, question: "What is your patient number or phone number?"}
  pin: {type: pin, length: [4, 8], identifies: patient, label: PIN}
  on_medication: {type: boolean, default: yes}
  days_since_weighed: {type: integer, history: {of: weight, take: days_since}}
  dizzy_last_time: {type: boolean, history: dizziness}
  pulse:
    type: integer
    range: [20, 250]
    unit: bpm
    synonyms: [pul, hr, heart rate, pulse rate, heartbeat]
    code: 8867-4
    impossible:
      - {when: pulse < 35 or pulse > 180, say: That is an unusual pulse.}
  medication_taken:
    concept: medication taken
    opposite: medication missed
    label: taken all your medication
    denial: missed some medication
    question: Have you taken all your blood pressure medication since last time?
  side_effects: {concept: side effect, label: any side effects, question: "Have you had any side effects?"}
  dizziness: {concept: dizziness}
  cough: {concept: cough, label: a cough}
  ankle_swelling: {concept: ankle swelling}
  headache: {concept: headache, label: a headache}
  tiredness: {concept: tiredness}

tasks:
  - plan: readings
    terminate: emergency
    tasks:
      - {plan: pressure_log, include: parts/blood-pressure.yaml}
      - enquiry: heart
        ask: [pulse]
      - plan: weight_log
        when: known(weight) or not known(days_since_weighed) or days_since_weighed >= 7
        include: parts/weight.yaml
      - enquiry: medication
        when: on_medication
        ask: [medication_taken, side_effects]
      - enquiry: which_side_effects
        when: known(side_effects) and side_effects
        ask: [dizziness, cough, ankle_swelling, headache, tiredness]
      - enquiry: faintness
        when: (known(systolic) and systolic < 100) or (known(dizzy_last_time) and dizzy_last_time)
        ask: [dizziness]
      - action: missed_medication
        when: not medication_taken
        say: Please take your medication as prescribed, and do not take extra to make up for a missed dose.
      - action: side_effects_noted
        when: side_effects
        say: Please tell your doctor or pharmacist about the side effects, and ask them before you stop any medication.

  - action: unusual_pulse
    trigger: pulse < 40 or pulse > 130
    say: >-
      That pulse is outside the usual range at rest. Please contact your doctor or nurse today. If you feel faint or
      breathless, or have chest pain, call the emergency services.
    alert: "Pulse outside the usual range: {pulse}."

  - plan: closing
    after: [readings]
    when: not (known(emergency) and emergency)
    tasks:
      - {action: thanks, say: "Thank you, that is everything for today."}
