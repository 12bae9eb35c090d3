# Weight, for the home-monitoring plans.
data:
  weight:
    type: number
    range: [25, 350]
    unit: kg
    units: {stone: 6.35029}
    synonyms: [weigh]
    question: What is your weight, in kilograms or in stones and pounds?
    code: 29463-7
    impossible:
      - when: weight > last_weight * 1.1 or weight < last_weight * 0.9
        say: That is very different from your last weight.
      - when: not known(last_weight) and (weight < 35 or weight > 150)
        say: That is an unusual weight in kilograms.
  last_weight: {type: number, unit: kg, history: weight}
  weight_change: {type: derived, derive: "round(max(weight - last_weight, last_weight - weight), 1)"}
tasks:
  - enquiry: weighing
    ask: [weight]
  - action: weight_up
    when: weight >= last_weight + 0.5
    say: Your weight is up {weight_change} kg since last time.
  - action: weight_down
    when: weight <= last_weight - 0.5
    say: Your weight is down {weight_change} kg since last time.
