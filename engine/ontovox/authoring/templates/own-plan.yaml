# An Ontovox domain over your own ontology. It asks about a few of its concepts; change it into yours.
#
#   ontovox chat $name.yaml --trace        talk to it, and see how each reply is read
#   ontovox concepts $name.yaml            list the concepts that it understands
#   ontovox check $name.yaml               find mistakes
#   ontovox test $name.dialogue            replay the script
#   ontovox decide $name.yaml cases.csv    run the decision over a table of cases
#   ontovox graph $name.yaml --out plan.svg
name: "$name"
# subject: the patient             # who or what the questions are about
pace: brief                        # or stepwise, for one question a turn
ontology: $ontology

# What the interview finds out. A concept, by label, CURIE or IRI, makes a yes/no item, and any kind of
# that concept answers it. Questions are worded from the labels, unless you give a `question`.
data:
$items
  # age: {type: integer, range: [0, 120]}
  # size: {type: choice, values: [small, large]}

# What to do, as enquiries, decisions and actions. `after` orders them, and `when` makes one conditional.
tasks:
  - enquiry: ask_about
    ask: [$names]

  - decision: next_step
    after: [ask_about]
    # The first candidate with support wins. If a missing answer could change that, the outcome is `undecided`.
    candidates:
      follow_up:
        for:
$arguments
      nothing_found: {otherwise: true}

  - action: advise
    after: [next_step]
    when: next_step == "follow_up"
    say: This needs a closer look.
