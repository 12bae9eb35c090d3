from datetime import date, timedelta

import pytest
from building import build_domain, classes, iri, owl, talk
from conftest import BICYCLE_FAULTS

import ontovox
from ontovox import OntovoxError
from ontovox.interchange import export, saved

PLAN = """
concepts:
  puncture: {synonyms: [blowout]}
  rim rust: {is_a: rust}
data:
  weight: {type: number, range: [1, 300], unit: kg}
  height: {type: integer, range: [50, 250], unit: cm}
  sugar: {type: number, range: [1, 40], unit: mmol/L, units: {mg/dL: 0.0555}}
  bought: {type: date, range: [1950-01-01, 2099-12-31]}
  serial: {type: digits, length: 4}
  notes: {type: text}
  colours: {type: multiple, values: [red, green, dark_blue], synonyms: {red: [crimson]}}
  trouble: {type: choice, concept: fault}
  old: {derive: 'years_between(bought, "2030-01-01") >= 10'}
  bright: {derive: '"red" in colours or count(colours) > 1'}
tasks:
  - {enquiry: e, ask: [weight, height, sugar, bought, serial, notes, colours, trouble]}
"""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("types"), PLAN, BICYCLE_FAULTS)


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        ("weight", "70.5", 70.5),
        ("weight", "twelve stone six", 78.9),
        ("weight", "12 st 6 lb", 78.9),
        ("weight", "160 pounds", 72.6),
        ("height", "five foot ten", 178),
        ("height", "1.8 metres", 180),
        ("sugar", "180 mg/dL", 9.99),
        ("sugar", "six point five mmol/L", 6.5),
        ("bought", "2021-03-04", "2021-03-04"),
        ("bought", "25/12/2020", "2020-12-25"),
        ("bought", "12/25/20", "2020-12-25"),
        ("bought", "the twenty first of March twenty twenty one", "2021-03-21"),
        ("bought", "it was March 3rd, 1999", "1999-03-03"),
        ("bought", "first of may two thousand and five", "2005-05-01"),
        ("bought", "yesterday", (date.today() - timedelta(1)).isoformat()),
        ("bought", "I don't know", None),
        ("serial", "0042", "0042"),
        ("serial", "oh double five nine", "0559"),
        ("serial", "twelve thirty four", "1234"),
        ("notes", "No lights, and don't stop.", "No lights, and don't stop."),
        ("notes", "skip", None),
        ("colours", "dark blue and crimson", ["red", "dark_blue"]),
        ("colours", "green but not red", ["green"]),
        ("colours", "none", []),
        ("trouble", "a squeak", "squeak"),
        ("trouble", "a blowout", "wheel fault"),
        ("trouble", "rim rust", "rust"),
    ],
)
def test_answers(domain, item, reply, value):
    turn = talk(domain, reply, at=item, verify="none")
    assert turn.facts.get(item, "absent") == value


@pytest.mark.parametrize(
    ("item", "reply"),
    [
        ("bought", "01/02/2024"),
        ("bought", "3 March"),
        ("bought", "31 February 2020"),
        ("bought", "1 May 1900"),
        ("serial", "123"),
        ("weight", "70 cm"),
        ("trouble", "a fault"),
        ("trouble", "no rust"),
        ("weight", "red"),
    ],
)
def test_ambiguous_or_unusable_answers_are_not_stored(domain, item, reply):
    assert talk(domain, reply, at=item, verify="none").facts == {}


def test_a_confirmation_of_digits_can_be_corrected(domain):
    turn = talk(domain, [("one two three four", 0.9)], at="serial")
    assert "1 2 3 4" in turn.say
    assert talk(domain, [("one two three four", 0.9)], "no, 1235", at="serial").facts == {"serial": "1235"}
    assert talk(domain, [("one two three four", 0.9)], "yes", at="serial").facts == {"serial": "1234"}


def test_dates_and_digits_are_in_the_turns_grammar(domain):
    assert talk(domain, "the third of march twenty ten", at="bought", strict=True).facts["bought"] == "2010-03-03"
    assert "thirtieth" in domain.start(at="bought").grammar()


def test_conditions_over_dates_and_multiple_choices(domain):
    facts = domain.decide({"bought": date(2020, 1, 1), "colours": ["green"]}).facts
    assert (facts["old"], facts["bright"]) == (True, False)
    assert domain.decide({"bought": "2020-01-02"}).facts == {"bought": "2020-01-02", "old": False}
    with pytest.raises(OntovoxError, match="unknown value 'pink'"):
        domain.decide({"colours": ["pink"]})


def test_a_unit_letter_is_not_a_sex(tmp_path):
    data = "{age: {type: integer}, sex: {type: choice, values: [female, male]}, heat: {type: number, unit: fahrenheit}}"
    domain = build_domain(tmp_path, f"data: {data}\ntasks: [{{enquiry: e, ask: [heat, age, sex]}}]")
    assert talk(domain, "100.4 F").facts == {"heat": 100.4}


def test_an_absence_filed_under_a_finding_does_not_record_it(tmp_path, public_data):
    plan = {"ontology": str(public_data / "ontologies" / "symp.owl"), "data": {"fever": {"concept": "fever"}}}
    domain = build_domain(tmp_path, plan | {"tasks": [{"enquiry": "e", "ask": "fever"}]})
    assert talk(domain, "I am afebrile").facts == {}


def test_an_authors_own_grammar_answers_an_item(tmp_path):
    (tmp_path / "size.gram").write_text(
        "#JSGF V1.0;\ngrammar size;\npublic <size> = [a] (wee one {small} | whopper {large});"
    )
    plan = "data: {size: {type: choice, values: [small, large], grammar: size.gram}}\ntasks: [{enquiry: e, ask: size}]"
    domain = build_domain(tmp_path, plan)
    assert talk(domain, "A whopper.").facts == {"size": "large"}
    assert "whopper" in domain.start().grammar("srgs-xml")


@pytest.mark.parametrize(
    ("said", "stored", "pending"),
    [
        ("righto", [True], []),
        ("nope", [False], []),
        ("pass it", [None], []),
        ("off", [False], []),
        ("wibble", [], [True]),
    ],
)
def test_an_authors_own_grammar_stores_yes_only_for_a_yes(tmp_path, said, stored, pending):
    rule = "righto {TRUE} | nope | pass it {unknown} | off {false} | wibble"
    (tmp_path / "lit.gram").write_text(f"#JSGF V1.0;\ngrammar lit;\npublic <lit> = {rule};")
    turn = talk(
        build_domain(tmp_path, "data: {lit: {type: boolean, grammar: lit.gram}}\ntasks: [{enquiry: e, ask: lit}]"), said
    )
    assert (list(turn.facts.values()), list(turn.pending.values())) == (stored, pending)


def test_a_domains_files_include_what_its_grammars_import(tmp_path):
    (tmp_path / "inner.gram").write_text("#JSGF V1.0;\ngrammar inner;\npublic <on> = on {yes};")
    (tmp_path / "lit.gram").write_text("#JSGF V1.0;\ngrammar lit;\nimport <inner.*>;\npublic <lit> = <on>;")
    domain = build_domain(tmp_path, "data: {lit: {type: boolean, grammar: lit.gram}}\ntasks: [{enquiry: e, ask: lit}]")
    assert {path.name for path in domain.files} == {"inner.gram", "lit.gram", domain.model.plan.path.name}


def test_an_items_grammar_is_its_own_behind_a_pin():
    domain = ontovox.load("hypertension-log")
    assert "pulse" in domain.grammar_tree(at="pulse").pruned().vocabulary()
    assert "pulse" not in domain.grammar_tree(at="patient").pruned().vocabulary()


def test_another_relation_guides_the_next_question_and_settles_nothing(tmp_path):
    part = f"""<owl:ObjectProperty rdf:about="urn:x:p"><rdfs:label>part of</rdfs:label></owl:ObjectProperty>
      <owl:Class rdf:about="{iri("spoke")}"><rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="urn:x:p"/>
      <owl:someValuesFrom rdf:resource="{iri("wheel")}"/></owl:Restriction></rdfs:subClassOf></owl:Class>"""
    (tmp_path / "parts.owl").write_text(owl(classes(dict.fromkeys(["wheel", "bell", "spoke"])) + part))
    plan = """
ontology: parts.owl
data: {w: {concept: wheel}, b: {concept: bell}, s: {concept: spoke}}
tasks: [{enquiry: e, ask: [w, b, s]}]
"""
    assert talk(build_domain(tmp_path, plan), "yes").about == ("b",)
    turn = talk(build_domain(tmp_path, plan + "follow: part of"), "yes")
    assert (turn.about, turn.facts) == (("s",), {"w": True})


@pytest.mark.parametrize("format", ["json", "fhir", "html"])
def test_every_type_can_be_exported(domain, format):
    dialogue = domain.start(verify="none")
    for reply in ("70 kg", "180", "6 mmol/L", "3 March 2020", "0042", "a <b>note", "red and green", "rust"):
        dialogue.reply(reply)
    text = export(saved(dialogue), format)
    assert dialogue.turn.done
    assert all(part in text for part in ("0042", "2020", "green", "rust"))
    assert "<b>note" not in text or format != "html"


def test_a_synonym_keeps_its_any(tmp_path):
    size = {"type": "choice", "values": ["small", "whichever"], "synonyms": {"whichever": ["any size"]}}
    shop = build_domain(tmp_path, {"data": {"size": size}, "tasks": [{"enquiry": "e", "ask": ["size"]}]}, {"hat": None})
    assert [shop.start().reply(text).facts["size"] for text in ("small size", "any size")] == ["small", "whichever"]
