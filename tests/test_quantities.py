"""Marks, units, ranges and the roles of numbers, in a plan unlike the bundled ones. The labels are model-labelled."""

import pytest
from building import build_domain

import ontovox

PLAN = """
data:
  height: {type: number, range: [5, 600], unit: cm}
  dose: {type: number, range: [0, 5000], unit: mg}
  drunk: {type: number, range: [0, 9000], unit: ml, question: "How much have you drunk?"}
  weight: {type: number, range: [0, 3000], unit: kg}
  days: {type: integer, range: [0, 9000], unit: days, question: "How long have you had it?"}
  smoked: {type: integer, range: [0, 90], unit: years, question: "For how long have you smoked?"}
  hours: {type: number, range: [0, 2400], unit: hours, question: "How long has the power been off?"}
  built: {type: integer, range: [1700, 2100], question: "In which year was it built?"}
  tablets: {type: integer, range: [0, 50], question: "How many tablets do you take?"}
  pills: {type: integer, range: [0, 5000], unit: mg, label: strength}
tasks: [{enquiry: e, ask: [height, dose, drunk, weight, days, smoked, hours, built, tablets, pills]}]
"""
STORED = {
    "height": {
        177.8: ["5'10\"", "5'10", "5' 10\"", "5\u201910\u201d", "5\u203210\u2033", "5'10''", "5 ft 10", "5ft10in"],
        175.3: ["5 ft 9 in", "five foot nine", "5 feet, 9 inches", '69"', "69 in", "I'm 5'9\" tall"],
        182.9: ["6'", "6'0\"", "6 foot"],
        178: ["1.78m", "1,78 m", "1m78", "178cm", '"178"', "'178'"],
    },
    "dose": {
        0.075: ["75 mcg", "75mcg", "75 µg", "75\u03bcg", "75 ug", "75 micrograms", "seventy five micrograms", "0,075"],
        2.5: ["2,5", "2,5 mg", "2·5mg", "2 dot 5", "2500 mcg"],
        1.25: ["1,25 mg"],
        1500: ["1,500", "1.5 g", "1,5g"],
    },
    "drunk": {1500: ["1.5 l", "1,5L", "150 cl", "1500 cc", "a litre and a half"]},
    "weight": {1234.5: ["1.234,5 kg", "1,234.5 kg", "1234,5"]},
    "days": {14: ["2 weeks", "for 2 weeks", "about a fortnight"], 2019: ["2019 days"]},
    "smoked": {12: ["12", "for 12 years", "12 yrs"]},
    "built": {2019: ["2019", "twenty nineteen"], 1995: ["nineteen ninety five"]},
    "tablets": {2: ["2"]},
}
OFFERED = [
    ("weight", ["between 40 and 50", "40 to 50 kg", "40-50", "40 or 50", "forty or fifty kilos"], [40, 50]),
    ("weight", ["under 40", "less than 40 kg", "at most 40", "40 or less"], [0, 40]),
    ("weight", ["80 odd"], [80, 89]),
    ("smoked", ["under 40"], [0, 39]),
    ("smoked", ["over 40 years", "40 plus", "40+ years", "at least 40", "40 or more"], [40, 90]),
    ("days", ["two or three weeks", "2-3 weeks"], [14, 21]),
    ("pills", ["2400 mcg"], 2),
]
NOT_TAKEN = {
    "dose": ["75 iu", "75IU", "75 units", "2 tablets", "2 puffs", "5 ml", "75 mmol", "3 tsp", "75 grains", "5 l"],
    "drunk": ["2 pints", "3 cups", "12 fl oz", "2 pt", "1 gal", "3 glasses"],
    "weight": ["12 cwt", "2 tons", "¥500"],
    "days": [
        "since 2019",
        "2019",
        "from 2019",
        "since March 2019",
        "back in 2019",
        "since twenty nineteen",
        "since I was 12",
        "since the age of 12",
        "since the 14th",
        "since 14 December",
        "since 3pm",
        "since 8",
    ],
    "smoked": [
        "since I was 12",
        "since I was 12 years old",
        "since age 15",
        "I started at 15",
        "since 1990",
        "from the age of 15",
        "since 30",
        "I started when I was 15",
        "since my twenties",
        "aged 15",
    ],
    "hours": ["since 3", "since 3 am", "3pm", "since 10:30", "at 7", "from 7", "7 o'clock", "half past 3", "10.30am"],
}


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    domain = build_domain(tmp_path_factory.mktemp("measures"), PLAN)

    def heard(item, text):
        turn = domain.start(at=item).reply(text)
        return turn.facts, turn.pending

    return heard


@pytest.mark.parametrize(
    ("item", "text", "value"),
    [(item, text, value) for item, values in STORED.items() for value, texts in values.items() for text in texts],
)
def test_marks_and_units_are_converted(answer, item, text, value):
    assert answer(item, text) == ({item: value}, {})


@pytest.mark.parametrize(
    ("item", "text", "value"), [(item, text, value) for item, texts, value in OFFERED for text in texts]
)
def test_what_is_not_exact_is_offered(answer, item, text, value):
    assert answer(item, text) == ({}, {item: value})


@pytest.mark.parametrize(("item", "text"), [(item, text) for item, texts in NOT_TAKEN.items() for text in texts])
def test_a_number_of_something_else_is_not_taken(answer, item, text):
    facts, pending = answer(item, text)
    assert facts == {}
    assert item not in pending


@pytest.mark.parametrize(
    "text", ["5 mg/kg", "5 mg per kg", "2 x 500", "75 milliequivalent", "5 mg an hour", "5 in a minute"]
)
def test_a_rate_or_a_strange_word_is_not_stored(answer, text):
    assert answer("dose", text)[0] == {}


@pytest.mark.parametrize(("unit", "taken"), [("psi", False), ("kg", False), ("mmHg", True), ("today", True)])
def test_a_pair_in_another_unit_is_not_taken(unit, taken):
    turn = ontovox.load("hypertension-log").start(known={"patient": "1001"}).reply(f"120 over 80 {unit}")
    assert ("systolic" in turn.facts | turn.pending) is taken
