# Inherited breast and ovarian cancer risk, as a member of the public describes their own family.
# The rules come from summaries of the sources named. No clinician has checked them.
# "Ontovox" as a source marks a cautious choice made where the guideline is silent. The user is told only those in `cite`.
name: genetic-risk
title: Family history of cancer
include: parts/emergencies.yaml
greeting: I will ask about you and your family, to see whether inherited cancer risk is worth looking into.
subject: you
cite: [NICE CG164]
ontology: [cancer.owl, kinship.owl]
places: organ
background: [description, other condition, care]
added_items:
  [own_cancers, other_syndrome, relatives.sex, relatives.cancers.diagnosis, relatives.cancers.womb, own_history,
   unaffected_relatives, next_step_after_cancer, carrier_probability, lifetime_risk]

data:
  age: {type: integer, range: [0, 120], question: "How old are you?"}
  sex: {type: choice, values: [female, male], question: "Were you born female or male?"}
  own_cancer:
    concept: breast or ovarian cancer
    label: a history of breast or ovarian cancer
    question: Have you ever had breast or ovarian cancer yourself?
    ruled_out_by: scare
  own_cancers:
    label: personal history of cancer
    question: Which cancer or cancers have you had, and how old were you at the time?
    members:
      site: &site
        type: choice
        label: kind of cancer
        question: What kind of cancer did you have?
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
      diagnosis: {type: text}
      age: &age
        type: integer
        range: [0, 120]
        label: age at diagnosis
        question: How old were you when the {part} was found?
      bilateral: &bilateral
        concept: in both breasts
        opposite: in one breast
        denial: in one breast
        question: Did you have cancer in both breasts?
        when: known(site) and site == "breast"
      womb: &womb
        derive: >-
          known(diagnosis)
          and diagnosis in ["womb cancer", "uterine cancer", "uterus cancer", "endometrial cancer",
          "endometrium cancer", "endometrial carcinoma", "cancer of the uterus", "cancer of the endometrium"]
  known_mutation:
    concept: high-risk mutation
    label: a known gene fault in the family
    question: Has a genetic test found a fault in BRCA1, BRCA2 or TP53, in you or anyone in your family?
  jewish_ancestry: {concept: Jewish ancestry, label: any Jewish ancestry}
  other_syndrome:
    concept: inherited cancer syndrome
    label: a named cancer syndrome or gene in the family
    question: Is another inherited cancer syndrome or gene, such as Lynch syndrome or PALB2, known in your family?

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
            <<: *site
            question: What kind of cancer did {member} have?
          diagnosis: {type: text}
          age:
            <<: *age
            question: How old was {member} when the {part} was found?
            when: degree <= 2 or site in ["breast", "ovarian", "prostate", "sarcoma", "adrenocortical"]
          bilateral:
            <<: *bilateral
            question: Did {member} have cancer in both breasts?
          womb: *womb
      sex:
        type: choice
        values: [female, male]
        question: Is {member} female or male?
        when: any(known(c.site) and c.site == "breast" for c in cancers)
      side: {type: side, when: points > 0}

      close: {derive: degree <= 2}
      male: {derive: sex == "male"}
      breast: {derive: any(c.site == "breast" for c in cancers)}
      ovarian: {derive: any(c.site == "ovarian" for c in cancers)}
      both_breasts: {derive: any(c.site == "breast" and c.bilateral for c in cancers)}
      breast_before_40: {derive: any(c.site == "breast" and c.age < 40 for c in cancers)}
      points:
        derive: >-
          sum(manchester(c.site, male, c.age) * (2 if c.site == "breast" and c.bilateral else 1) for c in cancers)

  # A member of this or of `relatives` also has `age` (now, or at death), `dead`, `twin` and `twin_of`, if they are said.
  unaffected_relatives:
    rest_of: relatives
    label: relatives who have not had cancer
    question: >-
      Which of your close relatives, such as parents, sisters, daughters and aunts, have not had cancer,
      and roughly how old are they, or were they when they died?
    more: >-
      Which other close relatives, such as parents, sisters, daughters and aunts, have not had cancer,
      and roughly how old are they, or were they when they died?
    members:
      relation: {type: relation, concept: person}
      side: {type: side, when: degree <= 2}

  # The person's own cancers count on both sides, and so add to whichever is higher.
  manchester_score:
    label: Manchester score
    note: >-
      The Manchester score gives points for each cancer on one side of the family, with more for younger ages;
      15 or more suggests at least about a 1 in 10 chance of a BRCA1 or BRCA2 fault in the family.
    derive: >-
      best_side(r.points for r in relatives)
      + (sum(manchester(c.site, sex == "male", c.age) * (2 if c.site == "breast" and c.bilateral else 1)
      for c in own_cancers) if known(own_cancers) else 0)
      + (undescribed() if own_cancer
      and not (known(own_cancers) and any(c.site in ["breast", "ovarian"] for c in own_cancers)) else 0)

  carrier_probability:
    label: chance of carrying a high-risk gene
    derive: claus.carrier
    note: The high-risk gene is the one that the Claus model supposes. Its chance is an estimate, not a test result.
  lifetime_risk:
    label: chance of breast cancer from now to 80
    derive: claus.risk
    note: The chance of breast cancer is for someone who has not had it so far.

genes:
  # Claus, Risch and Thompson, 1991. The frequency is from the paper's abstract, and the curves are from memory.
  claus:
    condition: breast cancer
    population: women in general
    frequency: 0.0033
    inheritance: dominant
    penetrance:
      female:
        susceptible: {lifetime: 0.928, mean: 55.435, deviation: 15.387}
        others: {lifetime: 0.100, mean: 68.990, deviation: 15.387}
    until: 80
    family: relatives
    unaffected: unaffected_relatives
    affected: {in: cancers, when: site == "breast", onset: age}
    no_figure:
      - when: sex == "male"
        because: the calculation is only for women
      - when: >-
          own_cancer
          or known(own_cancers) and any(known(c.site) and c.site in ["breast", "ovarian"] for c in own_cancers)
        because: the calculation is only for women who have not had breast or ovarian cancer
      - when: known_mutation or known(other_syndrome) and other_syndrome
        because: the calculation could come out too low where a gene fault is known in the family
      - when: any(r.ovarian for r in relatives)
        because: the calculation could come out too low where there is ovarian cancer in the family
      - when: any(r.male and r.breast for r in relatives)
        because: the calculation could come out too low where a man in the family has had breast cancer
      - when: jewish_ancestry
        because: the calculation could come out too low for someone with Jewish ancestry
    note: >-
      This is the Claus model, from a study of women in the United States in the 1980s. It goes only by who has and
      has not had breast cancer, and at what age, and it has not been clinically validated here. Breast cancer is more common
      today, so both figures may be low.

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
  # Breast or ovarian cancer of which no more is known: from one breast late in life, to both early and an ovary too.
  undescribed:
    by: []
    rows: [{score: 2}, {score: 35}]

tasks:
  - enquiry: about_you
    ask: [age, sex, own_cancer, known_mutation, jewish_ancestry]

  - enquiry: own_history
    trigger: own_cancer or known(own_cancers)
    ask: [own_cancers]

  - enquiry: family
    after: [about_you]
    ask: [relatives]
    optional_data: [other_syndrome]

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
          - when: own_cancer or known(own_cancers) and any(c.site in ["breast", "ovarian"] for c in own_cancers)
            because: your own breast or ovarian cancer
            source: Ontovox
          - when: known(own_cancers) and any(c.age < 50 or age < 50 for c in own_cancers)
            because: your own cancer before 50
            source: Ontovox
          - when: known(other_syndrome) and other_syndrome
            because: an inherited cancer syndrome or gene that is known in your family
            source: Ontovox
          - when: >-
              (known(own_cancers) and any(c.site == "bowel" for c in own_cancers)
              or any(r.close and any(c.site == "bowel" for c in r.cancers) for r in relatives))
              and (known(own_cancers) and any(c.womb for c in own_cancers)
              or any(r.close and any(c.womb for c in r.cancers) for r in relatives))
            because: both bowel and womb cancer among you and your close relatives, which can be inherited together
            source: Ontovox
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
            because: the overall pattern of cancer in your family
            source: Ontovox, at a Manchester score of 15 or more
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
    when: >-
      assessment != "primary_care"
      and not (known(own_cancer) and own_cancer or known(own_cancers) and count(own_cancers) > 0)
    say: This does not mean that you will get cancer. It means that your family history is worth a closer look.

  - action: next_step_after_cancer
    after: [assessment]
    when: assessment != "primary_care" and (own_cancer or count(own_cancers) > 0)
    say: >-
      This does not mean that your cancer was inherited. It means that your own history and your family's are worth
      a closer look, which could matter for your care and for your relatives. Please tell the team who treated you too.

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
