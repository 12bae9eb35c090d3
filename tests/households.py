"""Two small domains that are unlike the bundled ones: an insurance claim and a boiler fault line."""

CLAIM = """
name: claim
data:
  cause: {type: choice, values: [fire, flood, theft, storm]}
  rooms: {type: multiple, values: [kitchen, bathroom, garage, bedroom], question: "Which rooms were damaged?"}
  hurt: {type: boolean, question: "Was anyone hurt?"}
  police: {type: boolean, question: "Have you told the police?"}
  locked: {type: boolean, question: "Was the door locked?"}
  receipt: {type: boolean, question: "Do you have a receipt?"}
  habitable: {type: boolean, question: "Can you still live there?"}
  visit: {type: boolean, question: "Will you be at home tomorrow?"}
  policy: {type: digits, length: 6}
tasks:
  - {enquiry: claim, ask: [cause, rooms, hurt, police, locked, receipt, habitable, visit, policy]}
"""
BOILER_FAULTS = {"fault": None, "leak|drip": "fault", "noise": "fault", "banging": "noise", "gas smell": "fault"}
BOILER = """
name: boiler
subject: the boiler
data:
  leak: {concept: leak}
  noise: {concept: noise}
  pilot: {type: boolean, label: pilot light, question: "Is the pilot light on?"}
  heating: {type: boolean, question: "Is the heating working?"}
  supply_off: {type: boolean, question: "Have you turned the gas off?"}
  cold: {type: boolean, label: cold radiators, question: "Are the radiators cold?"}
  display: {type: boolean, question: "Can you see the display?"}
  flame: {type: choice, values: [blue, yellow, orange]}
tasks:
  - {enquiry: faults, ask: [leak, noise, pilot, heating, supply_off, cold, display, flame]}
"""
