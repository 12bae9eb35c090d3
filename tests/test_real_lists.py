"""Lists with open kinds, amounts in their own units, dates and text, and choices that take the user's own words."""

import json

import pytest
import real_lists

import ontovox
from ontovox.interchange import export, formats_for, read_saved, saved
from ontovox.plan.quantities import split_quantity


@pytest.fixture(scope="module")
def domains(tmp_path_factory):
    folder, loaded = tmp_path_factory.mktemp("lists"), {}
    for name in ("PRESCRIPTIONS", "CLOSED", "IN_MILLIGRAMS", "OPERATIONS", "SHOPPING"):
        (folder / f"{name}.yaml").write_text(getattr(real_lists, name))
        loaded[name.lower()] = ontovox.load(folder / f"{name}.yaml")
    return loaded


def talk(domain, replies):
    dialogue = domain.start()
    for reply in replies.split(" | "):
        dialogue.reply(reply)
    return dialogue


def heard(dialogue, name):
    """Members are parted by semicolons, and a question mark shows that a yes is awaited."""
    turn = dialogue.turn
    members = {**turn.facts, **turn.pending}.get(name) or []
    return "; ".join(", ".join(map(str, member.values())) for member in members) + "?" * (name in turn.pending)


def unread(dialogue):
    return [each.words for each in dialogue.result.unread]


ASPIRIN = "aspirin 75 mg once a day"
TO_THE_END = "no | no | retired | none | 1 litre"


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        ("Gabapentin 300 mg three times a day", "Gabapentin, 300 mg, three times a day?"),
        ("aspirin | gabapentin 300 mg", "aspirin; gabapentin, 300 mg?"),
        ("aspirin 75mg, ramipril 5mg and 10 units of lantus", "aspirin, 75 mg; ramipril, 5 mg; lantus, 10 units?"),
        ("amlodipine atorvastatin omeprazole", "amlodipine; atorvastatin; omeprazole?"),
        ("vitamin D and B12", "vitamin D; B12?"),
        ("co-codamol 30/500", "co-codamol 30/500?"),
        ("insulin glargine 10 units", "insulin glargine, 10 units?"),
        ("escitalopram", "escitalopram?"),
        ("asprin", "aspirin?"),
        ("the doctor gave me a water tablet", "water tablet?"),
        ("allergy tablets", "allergy tablets?"),
        ("levothyroxine 75 mcg for my thyroid and sleep", "levothyroxine, 75 mcg?"),
        ("I'm on ventolin 2 puffs when needed", "salbutamol, 2 puffs, when needed"),
        ("two paracetamol", "paracetamol, 2"),
        ("two paracetamol tablets", "paracetamol, 2 tablets"),
        ("two paracetamol 500mg", "paracetamol, 2 x 500 mg"),
        ("two 500mg paracetamol", "paracetamol, 2 x 500 mg"),
        ("75 mg of aspirin and ibuprofen", "aspirin, 75 mg; ibuprofen?"),
        (f"{ASPIRIN} | aspirin", "aspirin, 75 mg, once a day"),
        (f"{ASPIRIN} | sorry, 150 mg", "aspirin, 150 mg, once a day"),
        (f"{ASPIRIN} | sorry that should be 150", "aspirin, 150 mg, once a day?"),
        (f"{ASPIRIN} | no, it was clopidogrel", "clopidogrel, 75 mg, once a day?"),
        ("gabapentin 300 mg | no, pregabalin", "pregabalin, 300 mg?"),
        ("gabapentin 300 mg | no, 600 mg", "gabapentin, 600 mg?"),
        ("gabapentin | yes that's spot on", "gabapentin"),
        (f"senna 1 tablet once a day | yes | {ASPIRIN} | remove the senna | yes", "aspirin, 75 mg, once a day"),
        (f"{ASPIRIN} | {TO_THE_END} | I also take senna", "aspirin, 75 mg, once a day; senna?"),
        (f"{ASPIRIN} | {TO_THE_END} | the aspirin is 300", "aspirin, 300 mg, once a day?"),
        ("I was on aspirin", "aspirin?"),
        ("I used to take aspirin", ""),
        ("my wife takes warfarin", ""),
        ("I stopped taking warfarin", ""),
        ("does fish oil count?", ""),
        ("it varies", ""),
        ("no | no | retired | I take sugar in my tea", ""),
    ],
)
def test_medicines(domains, replies, members):
    assert heard(talk(domains["prescriptions"], replies), "medicines") == members


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("three hundred milligrams", "300 mg"),
        ("1.5g", "1.5 g"),
        ("75 micrograms", "75 mcg"),
        ("5 ml", "5 ml"),
        ("two puffs", "2 puffs"),
        ("10 units", "10 units"),
        ("1,000 IU", "1000 iu"),
        ("half a tablet", "0.5 tablet"),
        ("1-2 tablets", "1 to 2 tablets"),
        ("5 mg/ml", "5 mg/ml"),
        ("3 thimbles", "3 thimbles"),
        ("75", "75"),
        ("5 mg, sorry, 10 mg", "10 mg"),
    ],
)
def test_an_amount_keeps_its_unit(domains, said, kept):
    assert heard(talk(domains["prescriptions"], f"aspirin | {said}"), "medicines") == f"aspirin, {kept}"
    assert talk(domains["prescriptions"], f"no | no | retired | none | {said}").turn.facts["water"] == kept


@pytest.mark.parametrize(
    ("replies", "member"),
    [
        ("aspirin 5mg daily", "5 mg, once a day"),
        ("aspirin 500 twice daily", "500, twice a day"),
        ("aspirin 1 gram every six hours", "1 g, four times a day"),
        ("aspirin 75 mg tds", "75 mg, three times a day"),
        ("aspirin, two puffs when I need it", "2 puffs, when needed"),
        ("aspirin 75 mg at night", "75 mg, once a day?"),
        ("aspirin 75 mg morning and evening", "75 mg, twice a day?"),
        ("aspirin 1000mg a day", "1000 mg, once a day?"),
        ("aspirin 500 mg five times a day", "500 mg?"),
        ("aspirin 500mg, two four times a day", "500 mg, two, four times a day?"),
        ("aspirin 10mg in the morning and 5mg at night", "10 mg in the morning and 5 mg at night?"),
        ("aspirin 75 mg now and then", "75 mg?"),
        ("aspirin 75 mg | 3x daily", "75 mg, three times a day"),
        ("aspirin 75 mg | every other day", "75 mg"),
        ("aspirin 75 mg | I don't take it every day", "75 mg"),
        ("aspirin | no idea of the strength, twice a day", "twice a day?"),
    ],
)
def test_a_frequency_goes_only_to_a_value_that_holds_it(domains, replies, member):
    assert heard(talk(domains["prescriptions"], replies), "medicines") == f"aspirin, {member}"


def test_a_number_holds_no_part_of_two_amounts(domains):
    said = "aspirin 10mg in the morning and 5mg at night"
    dialogue = talk(domains["in_milligrams"], said)
    assert (heard(dialogue, "medicines"), unread(dialogue)) == ("aspirin?", [said])


def test_an_amount_splits_only_if_it_has_one_number():
    texts = ("2.5 mg", "2", "1 to 2 tablets", "2 x 500 mg")
    assert list(map(split_quantity, texts)) == [(2.5, "mg"), (2, ""), (None, texts[2]), (None, texts[3])]


@pytest.mark.parametrize("before", [ASPIRIN, "aspirin"])
def test_a_closed_list_changes_no_other_member(domains, before):
    dialogue = talk(domains["closed"], before)
    facts = dialogue.turn.facts
    turn = dialogue.reply("Gabapentin 300 mg three times a day")
    assert 'I do not know "Gabapentin"' in turn.say
    assert (turn.facts, turn.pending, unread(dialogue)) == (facts, {}, ["Gabapentin 300 mg three times a day"])


def test_a_dose_in_milligrams_holds_no_count(domains):
    assert heard(talk(domains["in_milligrams"], "two paracetamol"), "medicines") == "paracetamol?"
    dialogue = talk(domains["in_milligrams"], "ventolin 2 puffs")
    assert (heard(dialogue, "medicines"), unread(dialogue)) == ("salbutamol?", ["2 puffs"])


@pytest.mark.parametrize(
    ("replies", "medicines", "allergies"),
    [
        ("I'm allergic to penicillin", "", "penicillin"),
        ("penicillin, I'm allergic to it", "", "penicillin"),
        ("I take aspirin but I'm allergic to latex and shellfish", "aspirin", "latex; shellfish?"),
        ("no | I take aspirin", "aspirin", ""),
        ("no | I'm on warfarin", "warfarin?", ""),
        ("no | I can't take codeine", "", "codeine?"),
        ("no | I get a rash when I take amoxicillin", "", "amoxicillin?"),
        ("no | Amoxicillin gave me hives", "", "Amoxicillin?"),
        ("no | only to cats and pollen", "", "cats; pollen?"),
        ("no | pencilin, I come out in a rash", "", "penicillin, rash?"),
        ("no | my mother was allergic to penicillin", "", ""),
        ("no | latex | hives and wheezing", "", "latex, hives and wheezing?"),
        ("no | latex | I'm also allergic to morphine", "", "latex; morphine?"),
        ("no | latex | and morphine as well", "", "latex; morphine?"),
        ("no | latex | sorry wrong one, I meant penicillin", "", "penicillin?"),
        ("no | aspirin and latex, they both make me wheeze", "", "aspirin; latex?"),
        ("no | Brufen, my face puffs up", "", "Brufen?"),
        ("no | latex | why do you ask?", "", "latex"),
        ("no | no | I'm allergic to aspirin", "", "aspirin"),
        (
            f"{ASPIRIN} | no | latex | rash | no | retired | none | 1 litre | remove the latex | yes",
            "aspirin, 75 mg, once a day",
            "",
        ),
    ],
)
def test_each_clause_goes_to_its_own_list(domains, replies, medicines, allergies):
    dialogue = talk(domains["prescriptions"], replies)
    assert (heard(dialogue, "medicines"), heard(dialogue, "allergies")) == (medicines, allergies)


def test_a_no_to_one_list_does_not_close_another(domains):
    dialogue = domains["prescriptions"].start(at="allergies")
    for reply in ("no, but I take aspirin", "75 mg", "once a day"):
        turn = dialogue.reply(reply)
    assert turn.facts["allergies"] == []
    assert turn.say.endswith("Do you take any other medicine?")


@pytest.mark.parametrize(
    ("replies", "pending"),
    [
        ("I'm a beekeeper", {"job": "beekeeper"}),
        ("evenings", {"job": "evenings"}),
        ("now and then", {"job": "now and then"}),
        ("head teacher", {"job": "head teacher"}),
        ("none of those, I'm a plumber", {"job": "plumber"}),
        ("plumber, sorry, electrician", {"job": "electrician"}),
        ("plumber | no, electrician", {"job": "electrician"}),
        ("teacher | no, I'm a plumber", {"job": "plumber"}),
        ("teacher | tea, cocoa and orange juice", {"drinks": ["tea", "cocoa", "orange juice"]}),
        ("teacher | none | 1 litre | no, my job is beekeeper", {"job": "beekeeper"}),
        ("I don't know", {}),
        ("I'm not a teacher", {}),
        ("why do you want to know that", {}),
        ("is unemployed an option?", {}),
        ("can we go a bit slower", {}),
        ("none of your business", {}),
        ("something else", {}),
        ("sorry, the last answer was wrong", {}),
        ("I need to speak to a human", {}),
    ],
)
def test_an_open_choice_confirms_what_is_not_listed(domains, replies, pending):
    turn = talk(domains["prescriptions"], f"no | no | {replies}").turn
    assert turn.pending == pending
    assert turn.facts.get("job") in (None, "teacher")
    assert not ("job" in pending and "drinks" in turn.facts and "litre" not in replies)


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        ("I had my appendix out on 3 March 2005", "appendix out, 2005-03-03?"),
        ("hernia repair in March 2019 and cataracts in 2021", "hernia repair, 2019-03; cataracts, 2021?"),
        ("a hip replacement when I was 60 and my tonsils out at 7", "hip replacement, 60; tonsils out, 7?"),
        ("they took my gallbladder out", "they took my gallbladder out?"),
        ("yes | tonsils | nineteen ninety eight", "tonsils, 1998"),
        ("yes | tonsils | third of May two thousand and five", "tonsils, 2005-05-03"),
        ("yes | tonsils | 2095", "tonsils"),
        ("yes | tonsils | 3 March 2005 | no, 4 March 2005", "tonsils, 2005-03-04"),
        ("yes | tonsils | 2005 | 12 | bleeding and sickness", "tonsils, 2005, 12, ['bleeding', 'sickness']"),
        ("yes | tonsils | don't know | 12 | none", "tonsils, None, 12, []"),
        ("yes | what do you mean? | tonsils", "tonsils"),
        ("what counts as an operation?", ""),
    ],
)
def test_members_with_text_and_dates(domains, replies, members):
    assert heard(talk(domains["operations"], replies), "operations") == members


def test_a_nested_list_and_a_list_of_texts(domains):
    replies = "yes | knee | 2005 | 40 | none | yes | 4 April 2005 | no need to come back | no | no | no appetite | no"
    facts = talk(domains["operations"], replies).turn.facts
    assert facts["operations"][0]["visits"] == [{"day": "2005-04-04", "note": "no need to come back"}]
    assert facts["worries"] == [{"worry": "no appetite"}]


@pytest.mark.parametrize(
    ("replies", "name", "members"),
    [
        ("two apples and 3 punnets of strawberries", "groceries", "apple, 2; strawberries, 3 punnets?"),
        ("a loaf of bread and a dozen eggs", "groceries", "bread, 1 loaf; eggs, 1 dozen?"),
        ("no | two laptops", "returns", "laptop; laptop"),
        ("no | two drones", "returns", "drone; drone?"),
        ("no | a laptop | one two three four", "returns", "laptop, 1234"),
    ],
)
def test_a_count_is_an_amount_only_where_members_have_one(domains, replies, name, members):
    assert heard(talk(domains["shopping"], replies), name) == members


@pytest.mark.parametrize(("day", "outcome"), [("2004", "old"), ("2005", "undecided"), ("2005-07", "recent")])
@pytest.mark.parametrize("test", ['o.date > "2005-06-01"', 'days_between("2005-06-01", o.date) > 0'])
def test_a_year_is_the_range_of_its_days(tmp_path, test, day, outcome):
    (tmp_path / "plan.yaml").write_text(
        "data: {ops: {members: {date: {type: date}}}}\ntasks:\n  - {enquiry: all, ask: ops}\n  - decision: when\n"
        f"    candidates: {{recent: {{for: ['any({test} for o in ops)']}}, old: {{otherwise: true}}}}\n"
    )
    assert ontovox.load(tmp_path / "plan.yaml").decide({"ops": [{"date": day}]}).outcome == outcome


def test_own_words_work_in_conditions_and_are_known(domains):
    domain = domains["prescriptions"]
    assert domain.decide({"medicines": [{"drug": "Warfarin", "dose": "3 mg"}]}).outcome == "pharmacist"
    assert domain.start(known={"job": "beekeeper", "drinks": ["Tea", "kvass"]}).turn.facts["drinks"] == ["tea", "kvass"]
    with pytest.raises(ontovox.OntovoxError, match="an amount with its unit"):
        domain.start(known={"water": "lots"})


def test_own_words_stay_text_when_saved_replayed_and_exported(domains, tmp_path):
    domain, job = domains["prescriptions"], "=<b>beekeeper</b>"
    dialogue = domain.start(known={"job": job})
    for reply in ("warfarin 3 mg once a day", "yes", "no", "no", "tea and kvass", "yes", "2 pints", "yes"):
        turn = dialogue.reply(reply)
    assert (turn.done, turn.outcome, turn.facts["drinks"]) == (True, "pharmacist", ["tea", "kvass"])
    assert domain.replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn == turn
    (tmp_path / "saved.json").write_text(json.dumps(saved(dialogue)))
    document = read_saved(tmp_path / "saved.json")
    assert document["facts"] == turn.facts
    for name in formats_for(document):
        text = export(document, name)
        assert "warfarin" in text and "kvass" in text and "3 mg" in text, name
        assert "<b>beekeeper" not in text or not text.lstrip().startswith("<"), name


def test_a_members_scale_is_read_and_confirmed(tmp_path):
    (tmp_path / "plan.yaml").write_text(
        "data:\n  pains:\n    members:\n      place: {type: choice, values: [knee, back]}\n"
        "      severity: {type: choice, values: [mild, moderate, severe]}\ntasks: [{enquiry: all, ask: pains}]\n"
    )
    assert heard(talk(ontovox.load(tmp_path / "plan.yaml"), "knee | excruciating"), "pains") == "knee, severe?"
