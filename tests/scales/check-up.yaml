name: check-up
title: A questionnaire with many kinds of scale
scales:
  days: [not at all, several days, more than half the days, nearly every day]
data:
  bad_nights: {scale: days, question: "Over the last 2 weeks, how often have you had trouble sleeping?"}
  worrying: {scale: days, question: "Over the last 2 weeks, how often has worrying bothered you?"}
  alcohol:
    type: choice
    values: [never, monthly or less, 2 to 4 times a month, 2 to 3 times a week, 4 or more times a week]
    question: How often do you have an alcoholic drink?
  glasses:
    type: choice
    values: [1 or 2, 3 or 4, 5 or 6, 7 to 9, 10 or more]
    question: How many drinks do you have on a day of drinking?
  understands:
    type: choice
    values: [strongly disagree, disagree, neither agree nor disagree, agree, strongly agree]
    question: Do you agree that you understand why you take your medicines?
  sickness: {type: choice, values: [none, mild, moderate, severe], question: "How much nausea have you had today?"}
  general_health: {type: choice, values: [excellent, very good, good, fair, poor], question: "How is your health, all in all?"}
  pain: {type: integer, range: [0, 10], question: "Where is your pain now, between 0 and 10?"}
  knee: {type: choice, values: [left, right, both], question: "Which knee hurts?"}
  start: {type: choice, values: [sudden, gradual], question: "Did your back pain have a sudden or a gradual start?"}
  coughing: {type: integer, range: [0, 365], unit: days, question: "How many days has the cough lasted?"}
  height: {type: integer, range: [100, 230], unit: cm, question: "What is your height?"}
  dose: {type: integer, range: [1, 3000], unit: mg, question: "How much of the medicine do you take in each dose?"}
  tired:
    type: choice
    values: [never, rarely, sometimes, often, always]
    question: How often do you feel tired when you wake up?
  itch:
    type: choice
    values: [not at all, slightly, moderately, very, extremely]
    question: How bothered have you been by itching this week?
  stairs:
    type: choice
    values: [no difficulty, some difficulty, a lot of difficulty, cannot do it at all]
    question: How much difficulty do you have climbing a flight of stairs?
  satisfaction:
    type: choice
    values: [very dissatisfied, dissatisfied, neither satisfied nor dissatisfied, satisfied, very satisfied]
    question: How satisfied are you with the care you had at your last visit?
  recommend:
    type: choice
    values: [very unlikely, unlikely, neither likely nor unlikely, likely, very likely]
    question: How likely are you to recommend this clinic to a friend?
  duration:
    type: choice
    values: [less than a week, 1 to 4 weeks, 1 to 6 months, more than 6 months]
    question: How long have you had this problem?
  fall:
    type: choice
    values: ["No", "Yes, but not in the past year", "Yes, during the past year"]
    question: Have you ever been hurt in a fall?
  cigarettes:
    type: choice
    values: [none, 1 to 10, 11 to 20, 21 to 30, 31 or more]
    question: How many cigarettes do you smoke a day?
  age_band:
    type: choice
    values: [under 18, 18 to 34, 35 to 49, 50 to 64, 65 to 79, 80 or over]
    question: Which age group are you in?
  change:
    type: choice
    values: [much better, a little better, about the same, a little worse, much worse]
    question: Compared with your last appointment, how is your breathing?
  calm:
    type: choice
    values: [none of the time, a little of the time, some of the time, most of the time, all of the time]
    question: Over the past month, how much of the time have you felt calm?
  fall_asleep:
    type: choice
    values: [15 minutes or less, 16 to 30 minutes, 31 to 60 minutes, more than 60 minutes]
    question: How long does it usually take you to fall asleep?
  confidence:
    type: choice
    values: [not at all confident, not very confident, fairly confident, very confident]
    question: How confident are you about using your inhaler correctly?
  exercise:
    type: choice
    values: [never, less than once a week, once or twice a week, 3 to 5 times a week, 6 or more times a week]
    question: How often do you exercise for at least half an hour?
tasks:
  - enquiry: questions
    ask:
      - bad_nights
      - worrying
      - alcohol
      - glasses
      - understands
      - sickness
      - general_health
      - pain
      - knee
      - start
      - coughing
      - height
      - dose
      - tired
      - itch
      - stairs
      - satisfaction
      - recommend
      - duration
      - fall
      - cigarettes
      - age_band
      - change
      - calm
      - fall_asleep
      - confidence
      - exercise
