"""Numbers, money and dates in two domains unlike the bundled ones. The labels are model-labelled."""

import json
from datetime import date

import pytest
from building import build_domain, talk

from ontovox import OntovoxError
from ontovox.plan import clock

CLAIM = """
data:
  policy: {type: digits, length: 8, label: policy number}
  incident: {type: date, range: [2000-01-01, today], label: date of the incident}
  cost: {type: number, range: [0, 5000000], unit: GBP, label: repair cost}
  weight: {type: number, range: [0, 500], unit: kg}
  police: {type: boolean, question: "Were the police told?"}
tasks: [{enquiry: e, ask: [policy, incident, cost, weight, police]}]
"""
BOILER = """
data:
  pressure: {type: number, range: [0, 4], unit: bar}
  temperature: {type: number, range: [-30, 100], unit: celsius}
  days: {type: integer, range: [0, 1000], unit: days, question: "How many days ago did it begin?"}
  boiler_age: {type: number, range: [0, 60], unit: years, question: "How old is the boiler?"}
  age: {type: integer, range: [0, 60], unit: years, question: "How old is the tank?"}
tasks: [{enquiry: e, ask: [pressure, temperature, days, boiler_age, age]}]
"""
SATURDAY = date(2027, 1, 2)
ANSWERS = ("12345678", "3 March 2020", "500", "10", "yes")


def set_day(monkeypatch, day):
    monkeypatch.setattr(clock, "date", type("Fixed", (date,), {"today": staticmethod(lambda: day)}))


@pytest.fixture(autouse=True)
def on_saturday(monkeypatch):
    set_day(monkeypatch, SATURDAY)


@pytest.fixture(scope="module")
def claim(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("claim"), CLAIM)


@pytest.fixture(scope="module")
def answer(claim, tmp_path_factory):
    """Gives what a reply to an item's question stores, and what it offers for confirmation."""
    boiler = build_domain(tmp_path_factory.mktemp("boiler"), BOILER)

    def heard(item, text):
        turn = (claim if item in claim.model.items else boiler).start(at=item).reply(text)
        return turn.facts, turn.pending

    return heard


def rows(table):
    return [(item, text, value) for item, replies in table.items() for text, value in replies.items()]


STORED = {
    "cost": {
        "5k": 5000,
        "£1.2m": 1_200_000,
        "5 thousand": 5000,
        "two grand": 2000,
        "a grand and a half": 1500,
        "1.2 million": 1_200_000,
        "half a million": 500_000,
        "a quarter of a million": 250_000,
        "one million two hundred thousand": 1_200_000,
        "two and a half thousand": 2500,
        "fifteen hundred": 1500,
        "500 pounds 50": 500.5,
        "five hundred pounds and fifty pence": 500.5,
        "£1,234.56": 1234.56,
        "GBP 500": 500,
        "500 quid": 500,
        "1255p": 12.55,
        "around 500": 500,
    },
    "weight": {"10 pounds": 4.54, "7 pounds 6": 3.35, "half a kilo": 0.5, "3 kg 200 g": 3.2, "I'm 80": 80},
    "pressure": {
        "half a bar": 0.5,
        ".5": 0.5,
        "point five": 0.5,
        "one point oh five": 1.05,
        "one and a quarter": 1.25,
        "three quarters of a bar": 0.75,
        "a bar and a half": 1.5,
        "20 psi": 1.38,
        "it's at 1.2": 1.2,
    },
    "temperature": {
        "2 below zero": -2,
        "two degrees below zero": -2,
        "ten below zero fahrenheit": -23.3,
        "5 above zero": 5,
        "negative 2": -2,
        "-.5": -0.5,
        "55F": 12.8,
        "55°": 55,
    },
    "days": {
        "two days ago": 2,
        "it started 3 days ago": 3,
        "a fortnight": 14,
        "two weeks and three days": 17,
        "since yesterday": 1,
        "28 December 2026": 5,
    },
    "boiler_age": {"18 months": 1.5, "18 months old": 1.5, "10 years old": 10, "5 years 6 months": 5.5, "a decade": 10},
    "age": {"24 months": 2, "10 years old": 10},
    "incident": {
        "two days ago": "2026-12-31",
        "the day before yesterday": "2026-12-31",
        "3 days ago, Wednesday": "2026-12-30",
        "this morning": "2027-01-02",
        "14 December last year": "2026-12-14",
        "Monday 14 December 2026": "2026-12-14",
        "3 March 2020 at 5pm": "2020-03-03",
        "14 December, sorry, 15 December 2026": "2026-12-15",
    },
    "policy": {"12345678, sorry, 12345679": "12345679", "policy no. 1234-5678": "12345678"},
}
OFFERED = {
    "cost": {
        "between 500 and 800": [500, 800],
        "between five hundred and eight hundred": [500, 800],
        "£500 to £800": [500, 800],
        "500-800": [500, 800],
        "5 to 8 thousand": [5000, 8000],
        "a couple of hundred": 200,
        "five fifty": 550,
        "twelve fifty": 12.5,
        "1 500": 1500,
        "1.500": 1.5,
        "500 each": 500,
        "500 a month": 500,
        "2 x 500": 500,
    },
    "weight": {"80k": 80},
    "pressure": {"0.5, it should be 1.5": 0.5, "0.5 low": 0.5},
    "temperature": {"2 below": -2, "2 below freezing": -2, "- 5": -5, "-5 to 5": [-5, 5], "I'm 45": 45},
    "days": {
        "last Tuesday": 4,
        "14 December": 19,
        "18 months": 548,
        "36 hours": 2,
        "in 3 days": 3,
        "a couple of days": 2,
    },
    "boiler_age": {"I'm 45": 45, "I am 45 years old": 45, "I've had it 10 years": 10, "20 months": 1.67},
    "age": {"I'm 45": 45, "18 months": 1},
    "incident": {
        "last Tuesday": "2026-12-29",
        "a fortnight ago": "2026-12-19",
        "last night": "2027-01-01",
        "14 December": "2026-12-14",
        "Tuesday 14 December 2026": "2026-12-14",
        "not 14 December, 15 December": "2026-12-15",
    },
    "policy": {
        "one two three four five eight hundred": "12345800",
        "12345678A": "12345678",
        "12345678 is not it": "12345678",
    },
}
NOT_TAKEN = {
    "cost": ["$500", "500 euros", "£500 dollars", "-£5", "a few hundred", "hundreds", "half of 500", "14 December"],
    "pressure": [
        "it should be 1.5",
        "it needs to be 1.5",
        "normal is 1.5",
        "0.5 bar too low",
        "0.5 bar too much",
        "0.5 below normal",
        "up 0.5",
        "it dropped by 0.5 bar",
        "a drop of 0.5 bar",
    ],
    "temperature": ["2 degrees colder", "5 below average"],
    "days": ["twice a week", "a few days", "tomorrow", "not yesterday"],
    "incident": [
        "not 14 December",
        "it wasn't yesterday",
        "before 14 December",
        "3 or 4 March 2020",
        "a week ago yesterday",
        "a year ago today",
        "two months ago",
        "tomorrow",
    ],
    "policy": ["not 12345678", "12345678 or 12345679"],
}


@pytest.mark.parametrize(("item", "text", "value"), rows(STORED))
def test_what_is_sure_is_stored(answer, item, text, value):
    assert answer(item, text) == ({item: value}, {})


@pytest.mark.parametrize(("item", "text", "value"), rows(OFFERED))
def test_what_is_unsure_is_offered(answer, item, text, value):
    assert answer(item, text) == ({}, {item: value})


@pytest.mark.parametrize(("item", "text"), [(item, text) for item in NOT_TAKEN for text in NOT_TAKEN[item]])
def test_what_is_no_value_of_the_item_is_not_taken(answer, item, text):
    assert answer(item, text) == ({}, {})


@pytest.mark.parametrize(
    ("text", "other"),
    [("the repair cost is 500", {"cost": 500}), ("the policy number is 12345678", {"policy": "12345678"})],
)
def test_a_date_may_come_with_another_answer(answer, text, other):
    assert answer("incident", f"3 March 2020 and {text}") == ({"incident": "2020-03-03"} | other, {})


@pytest.mark.parametrize(
    ("unit", "text", "stored", "echo"),
    [
        ("pounds", "500 pounds 50", 500.5, "500.50 pounds"),
        ("pounds", "10 kg", None, ""),
        ("£", "£12.5", 12.5, "£12.50"),
        ("USD", "$1,200", 1200, "1200 USD"),
        ("dollars", "5 dollars and 20 cents", 5.2, "5.20 dollars"),
        ("USD", "500 pounds", None, ""),
        ("EUR", "€40", 40, "40 EUR"),
        ("EUR", "£40", None, ""),
        ("pence", "£5", 500, "500 pence"),
    ],
)
def test_money_is_in_the_items_own_currency(tmp_path, unit, text, stored, echo):
    plan = {"data": {"cost": {"type": "number", "unit": unit}}, "tasks": [{"enquiry": "e", "ask": "cost"}]}
    turn = build_domain(tmp_path, plan).start().reply(text)
    assert (turn.facts.get("cost"), turn.pending) == (stored, {})
    assert echo in turn.say


@pytest.mark.parametrize(("text", "price"), [("£500", 500), ("2k", 2000), ("500 pounds 50", 500.5), ("$500", None)])
def test_a_members_item_takes_money(tmp_path, text, price):
    members = {"kind": {"type": "choice", "values": ["phone", "bike"]}, "price": {"type": "number", "unit": "GBP"}}
    plan = {"data": {"things": {"members": members}}, "tasks": [{"enquiry": "e", "ask": "things"}]}
    turn = talk(build_domain(tmp_path, plan), "a phone", text)
    assert (turn.facts["things"][0].get("price"), turn.pending) == (price, {})


def test_pounds_are_a_weight_on_an_item_that_speaks_of_one(tmp_path):
    plan = "data: {weight: {type: number, unit: pounds}}\ntasks: [{enquiry: e, ask: weight}]"
    assert build_domain(tmp_path, plan).start().reply("10 kg").facts == {"weight": 22}


@pytest.mark.parametrize(
    ("answered", "text", "changed", "pending"),
    [
        (1, "no, 12345679", {"policy": "12345679"}, {}),
        (1, "not 12345678, 12345679", {"policy": "12345679"}, {}),
        (1, "no, 1234567", {}, {}),
        (2, "no, 4 March 2020", {"incident": "2020-03-04"}, {}),
        (2, "no, the 4th", {}, {"incident": "2020-03-04"}),
        (2, "no, 4 March", {}, {"incident": "2020-03-04"}),
        (2, "sorry, I meant yesterday", {}, {"incident": "2027-01-01"}),
        (2, "actually the policy number is 12345679", {"policy": "12345679"}, {}),
        (2, "the policy number is 12345679", {}, {"policy": "12345679"}),
        (4, "yes, and the policy number is 12345678", {"police": True}, {}),
        (4, "no, the policy number is 12345679", {"policy": "12345679"}, {}),
        (3, "the repair cost is 600 pounds", {}, {"cost": 600}),
        (5, "no, 4 March 2020", {"incident": "2020-03-04"}, {}),
        (5, "the date is 4 March 2020", {"incident": "2020-03-04"}, {}),
        (5, "no, 12345679", {"policy": "12345679"}, {}),
        (5, "the policy number is 12345679 and the cost is 600", {"policy": "12345679", "cost": 600}, {}),
        (5, "no, £600", {"cost": 600}, {}),
        (5, "no, 12 pounds", {}, {"cost": 12}),
        (5, "yes thanks, that's all for today", {}, {}),
    ],
)
def test_a_correction_goes_to_the_item_that_it_is_about(claim, answered, text, changed, pending):
    dialogue = claim.start()
    before = [dialogue.reply(reply) for reply in ANSWERS[:answered]][-1].facts
    turn = dialogue.reply(text)
    assert (turn.facts, turn.pending) == (before | changed, pending)


def test_a_replay_on_another_day_gives_the_same_dialogue(claim, monkeypatch):
    dialogue = claim.start()
    for reply in ("12345678", "tomorrow", "yesterday", "500"):
        dialogue.reply(reply)
    events = json.loads(json.dumps(dialogue.events))
    assert [event.get("today") for event in events] == [None, "2027-01-02", "2027-01-02", None]
    set_day(monkeypatch, date(2027, 6, 1))
    again = claim.replay(dialogue.options, events)
    assert [exchange.say for exchange in again.log] == [exchange.say for exchange in dialogue.log]
    assert (again.turn.facts["incident"], again.events) == ("2027-01-01", events)
    assert again.reply("actually the date is yesterday").facts["incident"] == "2027-05-31"
    with pytest.raises(OntovoxError, match="YYYY-MM-DD"):
        again.apply({"text": "10", "today": "soon"})


def test_a_range_that_ends_today_moves_with_the_clock(claim, monkeypatch):
    assert "from 1 January 2000 to today" in claim.start(at="incident").reply("3 January 2027").say
    with pytest.raises(OntovoxError, match="to today"):
        claim.decide({"incident": "2027-01-03"})
    set_day(monkeypatch, date(2027, 1, 3))
    assert claim.decide({"incident": "2027-01-03"}).facts == {"incident": "2027-01-03"}


OFFER = """
data:
  member: {type: boolean}
  closing: {type: event}
  days_left: {derive: 'days_between(today(), "2027-01-03")'}
  note: {type: boolean}
tasks:
  - {enquiry: e, ask: member}
  - {enquiry: late, when: 'today() > "2027-01-02"', ask: note}
  - decision: offer
    candidates: {open: {for: 'today() <= "2027-01-02"'}, closed: {otherwise: true}}
  - {action: warn, trigger: closing, say: "{days_left} left."}
"""


def test_a_loaded_domain_follows_the_calendar(tmp_path, monkeypatch):
    domain = build_domain(tmp_path, OFFER)
    first = talk(domain, "yes", verify="none")
    assert (first.outcome, first.facts["days_left"], domain.decide({}).outcome) == ("open", 1, "open")
    set_day(monkeypatch, date(2027, 1, 3))
    assert domain.start(known={"member": True}).turn.about == ("note",)
    later = talk(domain, "yes", "no", verify="none")
    assert (later.outcome, later.facts["days_left"], domain.decide({}).outcome) == ("closed", 0, "closed")


def test_a_finished_dialogue_keeps_its_day(tmp_path, monkeypatch):
    domain = build_domain(tmp_path, OFFER)
    dialogue = domain.start(verify="none")
    assert "1 left" in dialogue.trigger("closing").say
    dialogue.reply("yes")
    set_day(monkeypatch, date(2027, 6, 1))
    again = domain.replay(dialogue.options, dialogue.events)
    assert [exchange.say for exchange in again.log] == [exchange.say for exchange in dialogue.log]
    assert again.result.outcome == dialogue.result.outcome == "open"


def test_a_replay_opens_with_the_question_that_was_answered(tmp_path, monkeypatch):
    domain = build_domain(
        tmp_path, OFFER.replace("  - {enquiry: e, ask: member}\n", "") + "  - {enquiry: e, ask: member}"
    )
    dialogue = domain.start()
    dialogue.reply("yes")
    set_day(monkeypatch, date(2027, 6, 1))
    assert domain.start().turn.about == ("note",)
    assert domain.replay(dialogue.options, dialogue.events).turn.facts == {"member": True, "days_left": 1}


def test_a_known_date_that_has_passed_can_be_replayed(tmp_path, monkeypatch):
    domain = build_domain(tmp_path, CLAIM.replace("2000-01-01, today", "today, 2100-01-01"))
    dialogue = domain.start(known={"incident": "2027-01-03"})
    dialogue.reply("12345678")
    set_day(monkeypatch, date(2027, 6, 1))
    assert domain.replay(dialogue.options, dialogue.events).turn == dialogue.turn
