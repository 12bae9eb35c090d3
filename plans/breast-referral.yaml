# Referral for suspected breast cancer, as a clinician describes a patient.
# The rules come from summaries of the sources named. No clinician has checked them.
# "Ontovox" as a source marks a cautious choice made where the guidelines are silent or disagree.
name: breast-referral
title: Breast cancer referral
subject: the patient
pace: brief
invitation: 'Tell me about the patient: age, sex and what you found. End with "nothing else" if that is all.'
ontology: breast.owl
examples: breast-referral/examples.txt
places: body site
background: [quality, other finding]
added_items: [inflamed_breast, clinician_concern, review_nodularity]

data:
  age: {type: integer, range: [0, 120]}
  sex: {type: choice, values: [female, male]}
  nipple_deformity: {concept: acquired nipple deformity, ruled_out_by: congenital}
  skin_ulcer: {concept: skin ulcer, ruled_out_by: unbroken}
  nipple_discharge: {concept: nipple discharge}
  bloodstained_discharge:
    concept: bloodstained nipple discharge
    label: a bloodstained nipple discharge
    ruled_out_by: [clear, milky, green, creamy]
  nipple_eczema: {concept: nipple eczema}
  breast_lump: {concept: breast lump}
  axillary_lump: {concept: axillary lump, ruled_out_by: clear}
  skin_nodule: {concept: skin nodule}
  skin_distortion: {concept: skin distortion}
  asymmetric_nodularity: {concept: asymmetric nodularity, opposite: symmetrical, ruled_out_by: both sides}
  breast_abscess: {concept: breast abscess, label: a breast abscess}
  breast_cyst: {concept: breast cyst}
  intractable_pain: {concept: intractable pain, opposite: relieved by treatment, ruled_out_by: painless}
  one_nipple_only:
    concept: one side only
    of: nipple_discharge
    opposite: both sides
    label: discharge from one nipple only
    denial: discharge from both nipples
    question: Is the discharge from one nipple only?
  inflamed_breast:
    concept: unresolved breast inflammation
    label: a red, hot or swollen breast that antibiotics have not settled
    denial: no breast inflammation that has outlasted antibiotics
    cues: breast-referral/inflamed-breast.jsgf
  clinician_concern:
    concept: clinical suspicion of cancer
    label: a clinical suspicion of cancer
    question: Do you yourself suspect cancer?
    cues: breast-referral/clinician-concern.jsgf

# Details are asked for where a finding may make the referral urgent.
details:
  side:
    for: &may_be_urgent
      [nipple_deformity, skin_ulcer, nipple_discharge, nipple_eczema, breast_lump, axillary_lump, skin_nodule, skin_distortion]
    optional_for: &others [asymmetric_nodularity, breast_abscess, breast_cyst, intractable_pain, inflamed_breast]
  size:
    range: [1, 300]
    for: [skin_ulcer, breast_lump, axillary_lump, skin_nodule]
    optional_for: [breast_abscess, breast_cyst]
  duration: {for: *may_be_urgent, optional_for: *others}

tasks:
  - enquiry: history
    ask:
      - age
      - sex
      - nipple_deformity
      - skin_ulcer
      - nipple_discharge
      - bloodstained_discharge
      - nipple_eczema
      - breast_lump
      - axillary_lump
      - skin_nodule
      - skin_distortion
      - asymmetric_nodularity
      - breast_abscess
      - breast_cyst
      - intractable_pain
    optional_data: [inflamed_breast, clinician_concern]

  - enquiry: discharge_side
    after: [history]
    when: known(nipple_discharge) and nipple_discharge and age >= 50
    ask: [one_nipple_only]

  - decision: referral
    after: [history, discharge_side]
    candidates:
      urgent:
        label: urgent referral
        for:
          - {when: breast_lump and age >= 30, because: a breast lump at 30 or over, source: NICE NG12; ERA}
          - {when: axillary_lump and age >= 30, because: an armpit lump at 30 or over, source: NICE NG12}
          - when: nipple_discharge and one_nipple_only and age >= 50
            because: discharge from one nipple only at 50 or over
            source: NICE NG12
          - {when: skin_ulcer, because: a skin ulcer, source: ERA; NICE NG12}
          - {when: skin_nodule, because: a skin nodule, source: ERA; NICE NG12}
          - {when: skin_distortion, because: skin distortion, source: ERA; NICE NG12}
          - {when: nipple_eczema, because: nipple eczema, source: ERA}
          - {when: nipple_deformity, because: an acquired nipple deformity, source: ERA}
          - when: bloodstained_discharge
            because: bloodstained nipple discharge
            source: Scottish referral guidelines; NICE 2005
          # These two are never asked, so the outcome does not wait for them.
          - when: known(inflamed_breast) and inflamed_breast
            because: a red, hot or swollen breast that antibiotics have not settled
            source: Ontovox
          - when: known(clinician_concern) and clinician_concern
            because: a clinical suspicion of cancer
            source: Ontovox
      non_urgent:
        label: non-urgent referral
        for:
          - {when: breast_lump and age < 30, because: a breast lump under 30, source: NICE NG12}
          - {when: axillary_lump and age < 30, because: an armpit lump under 30, source: Ontovox}
          - {when: asymmetric_nodularity, because: asymmetric nodularity, source: &older older UK guidance; urgency by Ontovox}
          - {when: breast_abscess, because: a breast abscess, source: *older}
          - {when: breast_cyst, because: a breast cyst, source: *older}
          - {when: intractable_pain, because: intractable pain, source: *older}
          - {when: nipple_discharge and age >= 50, because: nipple discharge at 50 or over, source: *older}
      no_criteria_met:
        label: no referral criteria met
        otherwise: true

  - action: do_not_delay
    after: [referral]
    when: not known(referral) and possible(referral == "urgent")
    say: An urgent referral may be needed, so do not delay it over the missing answers.

  - action: treat_abscess
    after: [referral]
    when: breast_abscess
    say: Treat the abscess today, whatever the referral.

  # From the Scottish referral guidelines.
  - action: review_nodularity
    after: [referral]
    when: asymmetric_nodularity and possible(age > 35)
    say: >-
      In a patient over 35 whom you are not referring urgently now, review the nodularity in two to three weeks, and
      refer urgently if it persists.

  - action: safety_net
    after: [referral]
    when: possible(referral == "no_criteria_met")
    say: >-
      This does not rule out cancer. Ask the patient to come back if symptoms persist, change or recur,
      and refer if you are still concerned.

  - action: caution
    after: [referral]
    when: "true"
    say: No clinician has checked these rules, so use your own judgement.
