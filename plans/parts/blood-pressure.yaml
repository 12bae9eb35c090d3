# Blood pressure, for the home-monitoring plans. The targets are those of NICE NG136.
# The clinic can set a patient's own instead, and is then told of readings above them.
# The guideline's clinic threshold for severe hypertension is applied here to home readings.
ontology: symptoms.owl
added_items: [own_systolic_target, own_diastolic_target, pressure_over_own_target]
data:
  age: {type: integer, range: [0, 120], external: true}
  # They stop at the severe threshold, which no target lifts.
  own_systolic_target: {type: integer, range: [100, 180], external: true}
  own_diastolic_target: {type: integer, range: [60, 120], external: true, default: 85}
  systolic:
    type: integer
    range: [50, 300]
    unit: mmHg
    label: systolic pressure
    synonyms: [systolic, sys, blood pressure, pressure, bp, top, top one, top number, upper number]
    question: What is your blood pressure?
    over: diastolic
    code: 8480-6
    target: {under: systolic_target}
    impossible:
      - {when: systolic <= diastolic, say: The top number should be the higher one.}
      - {when: systolic < 80 or systolic > 260, say: That is an unusual top number.}
  diastolic:
    type: integer
    range: [25, 200]
    unit: mmHg
    label: diastolic pressure
    synonyms: [diastolic, dia, bottom one, bottom, bottom number, lower number]
    question: What is the bottom number of your blood pressure?
    code: 8462-4
    target: {under: own_diastolic_target}
    impossible:
      - {when: systolic <= diastolic, say: The top number should be the higher one.}
      - {when: diastolic < 40 or diastolic > 160, say: That is an unusual bottom number.}
  # Without an age, the stricter target holds.
  systolic_target:
    derive: own_systolic_target if known(own_systolic_target) else (145 if known(age) and age >= 80 else 135)
  usual_systolic: {type: number, history: {of: systolic, take: mean}}
  severe_pressure: {derive: systolic >= 180 or diastolic >= 120}
  chest_pain: {concept: chest pain, question: "Do you have any chest pain now?"}
  breathlessness: {concept: breathlessness, question: "Are you short of breath?"}
  confusion: {concept: confusion, label: any new confusion}
  emergency: {derive: severe_pressure and (chest_pain or breathlessness or confusion)}
tasks:
  - enquiry: pressure
    ask: [systolic, diastolic]
  - action: severe_reading
    trigger: severe_pressure
    say: >-
      That blood pressure is very high. Please contact your doctor or nurse today.
      If you have chest pain, breathlessness or new confusion, call the emergency services now.
    alert: "Severe blood pressure: systolic {systolic}, diastolic {diastolic}."
  - enquiry: warning_symptoms
    trigger: severe_pressure
    ask: [chest_pain, breathlessness, confusion]
  - action: call_for_help
    trigger: emergency
    say: With that symptom and that blood pressure, please call the emergency services now.
    alert: >-
      Severe blood pressure with a warning symptom: systolic {systolic}, diastolic {diastolic}. Chest pain: {chest_pain}.
      Breathlessness: {breathlessness}. New confusion: {confusion}. Told to call the emergency services.
    severity: emergency
  - action: warning_symptom
    trigger: (chest_pain or breathlessness or confusion) and not (known(emergency) and emergency)
    say: If that symptom is new, severe or getting worse, call the emergency services now. Otherwise tell your doctor today.
    alert: "Reported a warning symptom. Chest pain: {chest_pain}. Breathlessness: {breathlessness}. New confusion: {confusion}."
  - action: pressure_on_target
    when: systolic < systolic_target and diastolic < own_diastolic_target and systolic >= 90
    say: Your blood pressure is within your target.
  - action: pressure_low
    when: systolic < 90
    say: Your blood pressure is low. If you feel dizzy or faint, sit or lie down, and contact your doctor today.
    alert: "Low blood pressure: systolic {systolic}, diastolic {diastolic}."
  - action: pressure_over_target
    when: (systolic >= systolic_target or diastolic >= own_diastolic_target) and not severe_pressure
    say: Your blood pressure is above your target of {systolic_target} over {own_diastolic_target}.
  - action: pressure_over_own_target
    when: >-
      (known(own_systolic_target) or own_diastolic_target != 85)
      and (systolic >= systolic_target or diastolic >= own_diastolic_target) and not severe_pressure
    say: Your clinic set that target for you.
    alert: "Above their own target of {systolic_target} over {own_diastolic_target}: systolic {systolic}, diastolic {diastolic}."
    severity: routine
  - action: pressure_stage_two
    when: (systolic >= max(150, systolic_target) or diastolic >= max(95, own_diastolic_target)) and not severe_pressure
    say: If it stays this high over the next few days, please contact your doctor or nurse.
  - action: pressure_up
    when: systolic >= usual_systolic + 10
    say: Your blood pressure is higher than your recent readings.
  - action: pressure_down
    when: systolic <= usual_systolic - 10
    say: Your blood pressure is lower than your recent readings.
