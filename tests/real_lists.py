"""Plans whose lists have open kinds, amounts with their own units, dates and text."""

PRESCRIPTIONS = """
data:
  medicines:
    question: Which medicines do you take?
    more: Do you take any other medicine?
    members:
      drug:
        type: choice
        open: true
        values: [paracetamol, aspirin, ibuprofen, metformin, salbutamol, insulin, citalopram, penicillin]
        synonyms: {salbutamol: [ventolin]}
      dose: {type: quantity}
      frequency:
        type: choice
        values: [once a day, twice a day, three times a day, four times a day, once a week, when needed]
        question: How often do you take {member}?
  allergies:
    question: Are you allergic to anything?
    more: Are you allergic to anything else?
    members:
      substance: {type: choice, open: true, values: [penicillin, aspirin, latex, peanuts]}
      reaction: {type: choice, open: true, values: [rash, swelling], question: "What does {member} do to you?"}
  job: {type: choice, open: true, values: [teacher, nurse, retired], question: What do you do?}
  drinks: {type: multiple, open: true, values: [tea, coffee], question: What do you drink?}
  water: {type: quantity, question: How much water do you drink in a day?}
tasks:
  - {enquiry: history, ask: [medicines, allergies, job, drinks, water]}
  - decision: review
    candidates:
      pharmacist: {for: ['any(m.drug == "warfarin" for m in medicines)']}
      nobody: {otherwise: true}
"""
CLOSED = PRESCRIPTIONS.replace("        open: true\n", "").replace('"warfarin"', '"aspirin"')
IN_MILLIGRAMS = PRESCRIPTIONS.replace("{type: quantity}", "{type: number, range: [0.01, 5000], unit: mg}")
OPERATIONS = """
data:
  operations:
    question: What operations have you had?
    members:
      name: {type: text, question: What was the operation?}
      date: {type: date, range: ["1920-01-01", today], question: "When was {member}?"}
      age: {type: integer, range: [0, 110], question: "How old were you?"}
      problems: {type: multiple, values: [bleeding, infection, sickness], question: "Which problems followed?"}
      visits:
        question: Did you go back about {member}?
        more: Did you go back again?
        members:
          day: {type: date}
          note: {type: text, question: What was said?}
  worries:
    question: What would you like to talk about?
    more: Anything else?
    members:
      worry: {type: text, question: What is it?}
tasks: [{enquiry: history, ask: [operations, worries]}]
"""
SHOPPING = """
data:
  groceries:
    question: What shall we buy?
    more: Anything else?
    members:
      product: {type: choice, open: true, values: [milk, bread, apple, flour]}
      amount: {type: quantity, units: [punnets], question: "How much of {member}?"}
  returns:
    question: What are you returning?
    members:
      thing: {type: choice, open: true, values: [laptop, kettle, bread]}
      code: {type: digits, length: 4}
tasks: [{enquiry: order, ask: [groceries, returns]}]
"""
