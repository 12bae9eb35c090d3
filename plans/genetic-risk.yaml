# Inherited breast and ovarian cancer risk, as a member of the public describes their own family.
# The rules come from summaries of the sources named. No clinician has checked them.
# "Ontovox" as a source marks a cautious choice made where the guideline is silent.
name: genetic-risk
title: Family history of cancer
include: parts/emergencies.yaml
greeting: I will ask about you and your family, to see whether inherited cancer risk is worth looking into.
subject: you
ontology: [cancer.owl, kinship.owl]
places: organ
background: [description, other condition, care]

data:
  age: {type: integer, range: [0, 120], question: "How old are you?"}
  sex: {type: choice, values: [female, male], question: "Were you born female or male?"}
  own_cancer:
    concept: breast or ovarian cancer
    label: a history of breast or ovarian cancer
    question: Have you ever had breast or ovarian cancer yourself?
  known_mutation:
    concept: high-risk mutation
    label: a known gene fault in the family
    question: Has a genetic test found a fault in BRCA1, BRCA2 or TP53, in you or anyone in your family?
  jewish_ancestry: {concept: Jewish ancestry, label: any Jewish ancestry}

  relatives:
    label: relatives with cancer
    question: Has anyone in your family had cancer?
    more: Has anyone else had cancer?
    impossible:
      - {when: male and ovarian, say: Ovarian cancer is very unusual in a man.}
      - when: known(sex) and sex == "female" and any(known(c.site) and c.site == "prostate" for c in cancers)
        say: Prostate cancer is very unusual in a woman.
    members:
      relation: {type: relation, concept: person}
      cancers:
        required: true
        members:
          site:
            type: choice
            label: kind of cancer
            question: What kind of cancer did {member} have?
            concept: cancer
            values:
              breast: breast cancer
              ovarian: ovarian cancer
              prostate: prostate cancer
              pancreatic: pancreatic cancer
              bowel: bowel cancer
              sarcoma: sarcoma
              glioma: glioma
              adrenocortical: adrenocortical carcinoma
            otherwise: other
            ruled_out_by: [benign, scare]
          age:
            type: integer
            range: [0, 120]
            label: age at diagnosis
            question: How old was {member} when the {part} was found?
            when: degree <= 2 or site in ["breast", "ovarian", "prostate", "sarcoma", "adrenocortical"]
          bilateral:
            concept: in both breasts
            opposite: in one breast
            denial: in one breast
            question: Did {member} have cancer in both breasts?
            when: known(site) and site == "breast"
      side: {type: side, when: points > 0}

      close: {derive: degree <= 2}
      # A record does not hold a cousin's sex unless it was said, and nearly all breast cancer is in women.
      male: {derive: known(sex) and sex == "male"}
      breast: {derive: any(c.site == "breast" for c in cancers)}
      ovarian: {derive: any(c.site == "ovarian" for c in cancers)}
      both_breasts: {derive: any(c.site == "breast" and c.bilateral for c in cancers)}
      breast_before_40: {derive: any(c.site == "breast" and c.age < 40 for c in cancers)}
      points:
        derive: >-
          sum(manchester(c.site, male, c.age) * (2 if c.site == "breast" and c.bilateral else 1) for c in cancers)

  manchester_score: {label: Manchester score, derive: best_side(r.points for r in relatives)}

tables:
  # Base points of the Manchester scoring system, version 3.
  manchester:
    by: [site, male, age]
    rows:
      - {site: breast, male: true, age: {under: 60}, score: 13}
      - {site: breast, male: true, score: 10}
      - {site: breast, age: {under: 30}, score: 11}
      - {site: breast, age: {under: 40}, score: 8}
      - {site: breast, age: {under: 50}, score: 6}
      - {site: breast, age: {under: 60}, score: 4}
      - {site: breast, score: 2}
      - {site: ovarian, age: {under: 60}, score: 13}
      - {site: ovarian, score: 10}
      - {site: pancreatic, score: 1}
      - {site: prostate, age: {under: 60}, score: 2}
      - {site: prostate, score: 1}

tasks:
  - enquiry: about_you
    ask: [age, sex, own_cancer, known_mutation, jewish_ancestry]

  - enquiry: family
    after: [about_you]
    ask: [relatives]

  - decision: assessment
    after: [family]
    candidates:
      genetics:
        label: a referral to a genetics service
        for:
          - {when: known_mutation, because: a gene fault that is already known in your family, source: NICE CG164}
      refer:
        label: a referral to a family history clinic
        for:
          - when: any(r.degree == 1 and not r.male and r.breast_before_40 for r in relatives)
            because: breast cancer before 40 in a mother, sister or daughter
            source: NICE CG164
          - when: any(r.degree == 1 and r.male and r.breast for r in relatives)
            because: breast cancer in a father, brother or son
            source: NICE CG164
          - when: >-
              any(any(c.site == "breast" and c.bilateral and c.age < 50 for c in r.cancers)
              for r in relatives if r.degree == 1)
            because: cancer in both breasts, the first before 50, in a parent, sister, brother or child
            source: NICE CG164
          - when: count(r.close and r.breast for r in relatives) >= 2 and any(r.degree == 1 and r.breast for r in relatives)
            because: breast cancer in two close relatives, at least one of them a parent, sister, brother or child
            source: NICE CG164
          - when: >-
              any(r.degree == 1 and r.breast for r in relatives) and any(r.close and r.ovarian for r in relatives)
              or any(r.close and r.breast for r in relatives) and any(r.degree == 1 and r.ovarian for r in relatives)
            because: both breast and ovarian cancer among your close relatives
            source: NICE CG164; Ontovox, where one relative had both
          - when: count(r.close and r.breast for r in relatives) >= 3
            because: breast cancer in three or more close relatives
            source: NICE CG164
      seek_advice:
        label: asking your doctor to get specialist advice
        for:
          - {when: own_cancer, because: your own breast or ovarian cancer, source: Ontovox}
          - when: any(r.close and r.ovarian for r in relatives)
            because: ovarian cancer in a close relative
            source: Ontovox
          - when: any(r.close and r.both_breasts for r in relatives)
            because: cancer in both breasts in a close relative
            source: NICE CG164
          - when: any(r.close and r.male and r.breast for r in relatives)
            because: breast cancer in a man who is a close relative
            source: NICE CG164
          - when: any(r.degree == 2 and r.breast_before_40 for r in relatives)
            because: breast cancer before 40 in a relative such as an aunt or grandmother
            source: Ontovox
          - when: jewish_ancestry and any(r.close and r.breast for r in relatives)
            because: breast cancer in a close relative, together with Jewish ancestry
            source: NICE CG164
          - when: >-
              any(r.close and r.breast for r in relatives) and any(any(c.site == "sarcoma" and c.age < 45
              or c.site == "glioma" or c.site == "adrenocortical" and c.age < 18 for c in r.cancers) for r in relatives)
            because: breast cancer in a close relative, together with a rare cancer in the family
            source: NICE CG164
          - when: >-
              any(r.close and r.breast for r in relatives)
              and count(r.side == "paternal" and r.breast for r in relatives) >= 2
            because: breast cancer in two or more relatives on your father's side
            source: NICE CG164
          - when: manchester_score >= 15
            because: a Manchester score of 15 or more, which is about a 1 in 10 chance of a BRCA gene fault
            source: Ontovox
          - when: count(r.close and any(c.age < 50 for c in r.cancers) for r in relatives) >= 2
            because: cancer before 50 in two or more close relatives, which can have other inherited causes
            source: Ontovox
      primary_care:
        label: the usual care from your own doctor
        otherwise: true

  - action: find_out
    after: [assessment]
    when: not known(assessment)
    say: If you can, ask your family about what is missing. Either way, please talk it over with your doctor.

  - action: next_step
    after: [assessment]
    when: assessment != "primary_care"
    say: This does not mean that you will get cancer. It means that your family history is worth a closer look.

  - action: scope
    after: [assessment]
    when: assessment == "primary_care"
    say: >-
      Only inherited breast and ovarian cancer risk was assessed. See your doctor if you notice symptoms,
      or if your family history changes.

  - action: caution
    after: [assessment]
    when: "true"
    say: This is not a diagnosis, and no clinician has checked these rules.
