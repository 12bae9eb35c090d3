# A patient's own log of weight, blood sugar and blood pressure, after DI@L-log.
# No clinician has checked the rules. The limit for high readings is a choice, and is set for each patient.
name: diabetes-log
title: Diabetes log
greeting: Welcome to your diabetes log.
every_days: 7
ontology: symptoms.owl
places: body site
background: quality
include: parts/emergencies.yaml
added_items: [meter_high]

data:
  patient: {type: digits, length: [3, 15], label: patient number, question: "What is your patient number or phone number?"}
  pin: {type: pin, length: [4, 8], identifies: patient, label: PIN}
  glucose_unit: {type: choice, values: [mmol/L, mg/dL], external: true}
  glucose_limit: {type: number, range: [5, 35], unit: mmol/L, default: 13.9}
  monitors_pressure: {type: boolean, default: yes}
  glucose:
    type: number
    range: [0.6, 55]
    unit: mmol/L
    units: {mg/dL: 0.0555062}
    decimals: 1
    unit_from: glucose_unit
    label: blood sugar
    synonyms: [sugar, sugars, sugar level, blood sugar level, blood glucose, glucose level, bm]
    code: 15074-8
    target: {from: 3.9, under: glucose_limit}
    impossible:
      - {when: glucose > 33.3, say: That is higher than most meters can read.}
  hypo: {concept: hypoglycaemia, label: a hypo}
  meter_high: {type: boolean, label: a meter reading of HI}
  usual_glucose: {type: number, unit: mmol/L, history: {of: glucose, take: mean}}

listen_for:
  off_the_meter:
    ontology: emergencies.ttl
    signs:
      - glucose meter > showing > off the scale | high
      - glucose meter > off the scale
      - showing > off the scale
    alone: [off the scale, high]
    at: glucose
    records: meter_high
    severity: urgent
    say: >-
      If your meter shows HI, your blood sugar is too high for it to read. Wash your hands and test again, and get urgent
      advice from your diabetes team within the hour. If you are vomiting or drowsy, call {emergency_services}.
    alert: The meter showed HI, which is above its range.
    spoken: [my meter says high]

handover:
  say: >-
    I cannot put you through, but I have made a note that you want to speak to someone. If it cannot wait, please call
    your diabetes team, or {emergency_services} in an emergency.

tasks:
  - plan: readings
    terminate: glucose < 3.9 or emergency
    tasks:
      - {plan: weight_log, include: parts/weight.yaml}
      - enquiry: sugar
        when: not (known(meter_high) and meter_high)
        ask: [glucose]
        optional_data: [hypo]
      - action: sugar_on_target
        when: 3.9 <= glucose < glucose_limit and not (known(usual_glucose) and max(glucose - usual_glucose, usual_glucose - glucose) >= 1.5)
        say: Your blood sugar is within the limits set for you.
      - action: sugar_up
        when: glucose >= usual_glucose + 1.5
        say: Your blood sugar is higher than your recent average of {usual_glucose}.
      - action: sugar_down
        when: 3.9 <= glucose <= usual_glucose - 1.5
        say: Your blood sugar is lower than your recent average of {usual_glucose}.
      - plan: pressure_log
        when: monitors_pressure or known(systolic) or known(diastolic) or known(chest_pain) or known(breathlessness) or known(confusion)
        include: parts/blood-pressure.yaml

  - action: low_sugar
    trigger: glucose < 3.9
    say: >-
      Your blood sugar is low. Take some fast-acting sugar now, such as juice or glucose tablets, and check again in
      15 minutes. If you are drowsy or no better, call the emergency services.
    alert: "Low blood sugar: {glucose}."
  - action: hypo_reported
    trigger: hypo and not (known(glucose) and glucose < 3.9)
    say: >-
      If you are having a hypo now, or your meter shows LO, take some fast-acting sugar at once, and check again in
      15 minutes. If you are drowsy or no better, call the emergency services.
    alert: Reported a hypo, or a meter that showed LO.
  - action: very_low_sugar
    trigger: glucose < 3
    say: This is seriously low. Do not drive, and ask someone to stay with you.
    alert: "Seriously low blood sugar: {glucose}."
  - action: high_sugar
    trigger: glucose >= glucose_limit
    say: >-
      Your blood sugar is above the limit set for you. Please contact your diabetes team today. If you are vomiting,
      drowsy or breathing fast, call the emergency services.
    alert: "High blood sugar: {glucose}."

  - plan: closing
    after: [readings]
    when: not (known(glucose) and glucose < 3.9 or known(emergency) and emergency or known(meter_high) and meter_high)
    tasks:
      - {action: thanks, say: "Thank you, that is everything for today."}
