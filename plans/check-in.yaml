# A check-in before an appointment. The wording and the score are made up as an example: this is no validated
# instrument, and no clinician has checked it.
name: check-in
title: Check-in before your appointment
greeting: Here are a few questions before your appointment.
include: parts/emergencies.yaml

scales:
  days:
    Never: {score: 0}
    On a few days: {score: 1}
    On most days: {score: 2}
    Every day: {score: 3}

data:
  sleep:
    scale: days
    stem: &last_week In the last week, how often has your health got in the way of
    question: Sleeping
  chores: {scale: days, stem: *last_week, question: Work or jobs at home}
  company: {scale: days, stem: *last_week, question: Seeing other people}
  impact: {derive: "score(sleep, chores, company)", label: score}
  pain:
    type: integer
    range: [0, 10]
    question: How bad is any pain today, from 0 for none to 10 for the worst?
  medicines:
    question: What medicines do you take, if any?
    more: Do you take any other medicine?
    members:
      name:
        type: choice
        open: true
        values: [paracetamol, ibuprofen, aspirin, metformin, ramipril, atorvastatin, salbutamol]
        question: What is the medicine called?
      dose: {type: quantity, question: "How much of {member} do you take each time?"}
      frequency:
        type: choice
        open: true
        values: [once a day, twice a day, three times a day, four times a day, once a week, when needed]
        synonyms:
          once a day: [once daily, daily, every day, every morning, every night]
          twice a day: [twice daily, morning and night]
          when needed: [as needed, when I need it, when I need them]
        question: How often do you take {member}?
  topics:
    type: multiple
    values: [Test results, A repeat prescription, Side effects, A letter for work]
    label: things to talk about
    question: >-
      Would you like to talk about any of these: test results, a repeat prescription, side effects or a letter for work?

tasks:
  - enquiry: check_in
    ask: [sleep, chores, company, pain, medicines, topics]
  - action: hard_week
    after: [check_in]
    when: impact >= 6 or pain >= 7
    say: It sounds like a hard week. Please say so at the start of your appointment, and call us if it cannot wait.
  - action: thanks
    after: [check_in]
    say: Your score for the last week is {impact} out of 9. Thank you, that is everything.
