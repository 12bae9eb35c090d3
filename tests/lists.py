"""Plans whose collections hold things, not relatives."""

CLAIM = """
name: claim
data:
  items:
    question: What was taken?
    more: Was anything else taken?
    members:
      kind: {type: choice, values: [TV, laptop, phone, ring, watch], synonyms: {TV: [television], phone: [mobile]}}
      value: {type: number, range: [1, 20000], unit: GBP}
      receipt: {type: boolean, question: "Do you have a receipt for {member}?"}
  excess: {type: number, range: [0, 1000]}
tasks:
  - {enquiry: loss, ask: [items, excess]}
  - decision: route
    candidates:
      assessor: {for: [sum(each.value for each in items) > 2000]}
      pay: {otherwise: true}
"""
PETS = """
data:
  pets:
    members:
      species: {type: choice, values: [dog, cat, rabbit], synonyms: {dog: [puppy]}}
      weight: {type: number, range: [0.1, 100], unit: kg}
      age: {type: integer, range: [0, 30], unit: years}
      vaccinated: {type: boolean, question: "Is {member} vaccinated?"}
tasks: [{enquiry: visit, ask: pets}]
"""
MEDICINES = """
data:
  medicines:
    question: Which medicines do you take?
    members:
      drug: {type: choice, values: [aspirin, ibuprofen, metformin]}
      dose: {type: number, range: [1, 3000], unit: mg, units: {grain: 64.8}, question: "How much {member}?"}
      form: {type: choice, values: [tablet, liquid]}
tasks: [{enquiry: review, ask: medicines}]
"""
PARCELS = """
data:
  parcels:
    members:
      weight: {type: number, range: [0.1, 30], unit: kg}
      fragile: {type: boolean, question: "Is {member} fragile?"}
tasks: [{enquiry: posting, ask: parcels}]
"""
POST = """
data:
  parcels:
    members:
      weight: {type: number, range: [0.1, 30], unit: kg}
      cost: {type: number, range: [1, 300], unit: GBP}
tasks: [{enquiry: posting, ask: parcels}]
"""
HOUSE = """
concepts:
  heater: {is_a: []}
  boiler: {is_a: heater}
  combi boiler: {is_a: boiler}
  stove: {is_a: heater}
data:
  cause: {type: choice, values: [fire, flood]}
  story: {type: text}
  rooms:
    members:
      kind: {type: choice, values: [kitchen, bedroom]}
      windows:
        more: Does {member} have another window?
        members:
          style: {type: choice, values: [sash, casement]}
          width: {type: integer, range: [10, 400], unit: cm}
  heaters:
    members:
      kind: {type: choice, concept: heater}
      age: {type: integer, range: [0, 60]}
tasks: [{enquiry: survey, ask: [cause, story, rooms, heaters]}]
"""
MOVE = """
data:
  things:
    question: What are we moving?
    more: Anything else?
    members:
      kind: {type: choice, values: [sofa, piano, bed], synonyms: {sofa: [couch]}}
      weight: {type: number, range: [1, 600], unit: kg}
      fragile: {type: boolean, question: "Is {member} fragile?"}
  extras: {type: multiple, values: [packing, storage, cleaning], question: "Which extras would you like?"}
  day: {type: date, range: [today, "2999-01-01"]}
  lift: {type: boolean, question: "Is there a lift?"}
  budget: {type: number, range: [0, 9000], unit: GBP}
tasks:
  - {enquiry: job, ask: [things, extras, day, lift, budget]}
  - {decision: van, after: job, candidates: {lorry: {label: a lorry, otherwise: true}}}
  - {action: quote, after: van, say: "We will send {van} on {day}."}
"""
