# An Ontovox domain. This one looks after a house plant; change it into yours.
#
#   ontovox chat $name.yaml --trace        talk to it, and see how each reply is read
#   ontovox check $name.yaml               find mistakes
#   ontovox test $name.dialogue            replay the script
#   ontovox decide $name.yaml cases.csv    run the decision over a table of cases
#   ontovox graph $name.yaml --out plan.svg
name: "$name"
subject: the plant                 # who or what the questions are about
pace: brief                        # or stepwise, for one question a turn
ontology: "$name.owl"              # the words that people may use; edit it in Protégé

# What the interview finds out. Questions are worded from the labels, unless you give a `question`.
data:
  place: {type: choice, values: [indoors, outdoors], question: "Is the plant indoors or outdoors?"}
  days_dry:
    type: integer
    range: [0, 365]
    label: days since watering
    question: How many days ago was it watered?
  # A concept makes a yes/no item. "It has greenfly" answers the first, as the ontology files aphids under pests.
  pests: {concept: pest, label: pests}
  wilting: {concept: wilting}
  leaf_spot: {concept: leaf spot}

# What to do, as enquiries, decisions and actions. `after` orders them, and `when` makes one conditional.
tasks:
  - enquiry: look
    ask: [place, days_dry, pests, wilting, leaf_spot]

  - decision: care
    after: [look]
    # The first candidate with support wins. If a missing answer could change that, the outcome is `undecided`.
    candidates:
      treat:
        for:
          - {when: pests, because: pests}
          - {when: leaf_spot, because: leaf spot}
      water:
        for:
          - {when: wilting and days_dry >= 7, because: wilting after a week without water}
      leave_alone: {otherwise: true}

  - action: isolate
    after: [care]
    when: care == "treat" and place == "indoors"
    say: Keep it away from your other plants.
