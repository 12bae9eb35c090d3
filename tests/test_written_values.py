"""Money and the names of concepts, in cells and scripts."""

import pytest
from building import build_domain

from ontovox import OntovoxError
from ontovox.authoring.cases import decide_cases
from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script

CONCEPTS = {
    "boiler": None,
    "combi boiler|combi|compact|~heater": "boiler",
    "storage combi": "combi boiler",
    "system boiler|compact": "boiler",
    "tap": None,
}
KINDS = """
data:
  kind: {type: choice, concept: boiler}
  seen: {type: multiple, concept: boiler}
  units: {members: {kind: {type: choice, values: {small: combi boiler, big: system boiler}}}}
tasks: [{enquiry: e, ask: [kind, seen, units]}]
"""


@pytest.fixture
def facts(tmp_path):
    def read(domain, table):
        (tmp_path / "cases.csv").write_text(table, encoding="utf-8")
        return [row["facts"] for row in decide_cases(domain, tmp_path / "cases.csv").rows]

    return read


def priced(folder, unit):
    return build_domain(folder, f'data: {{cost: {{type: number, unit: "{unit}"}}}}\ntasks: [{{enquiry: e, ask: cost}}]')


@pytest.mark.parametrize(
    ("unit", "cell", "value"),
    [
        ("GBP", "£500", 500),
        ("£", "£ 1,200", 1200),
        ("pounds", "£450.50", 450.5),
        ("pounds", "500 pounds", 500),
        ("£", "500 GBP", 500),
        ("USD", "$1,200.50", 1200.5),
        ("dollars", "US$3", 3),
        ("$", "-$5", -5),
        ("$", "$-5", -5),
        ("EUR", "1.200,50\u00a0€", 1200.5),
        ("euros", "EUR12", 12),
        ("GBP", "£500-£800", [500, 800]),
        ("GBP", "£500 to £800", [500, 800]),
        ("¥", "¥500", 500),
    ],
)
def test_a_cell_may_carry_the_items_currency(tmp_path, facts, unit, cell, value):
    assert facts(priced(tmp_path, unit), f'id,cost\na,"{cell}"\n') == [{"cost": value}]


@pytest.mark.parametrize(
    ("unit", "cell", "cause"),
    [
        ("GBP", "$500", "in USD, not GBP"),
        ("$", "500 euros", "in EUR, not USD"),
        ("USD", "A$500", "expected a number"),
        ("GBP", "5£50", "expected a number"),
        ("GBP", "5 pounds 500", "expected a number"),
        ("GBP", "£5k", "expected a number"),
        ("GBP", "50p", "expected a number"),
        ("GBP", "£", "expected a number"),
        ("lb", "£500", "expected a number"),
    ],
)
def test_other_money_is_refused_with_its_line(tmp_path, facts, unit, cell, cause):
    with pytest.raises(OntovoxError, match=cause) as raised:
        facts(priced(tmp_path, unit), f"id,cost\na,1\nb,{cell}\n")
    assert raised.value.place.line == 3


def test_sums_of_money_settle_their_columns_decimal_mark(tmp_path, facts):
    assert facts(priced(tmp_path, "EUR"), "id;cost\na;1.200 €\nb;3,50 €\n") == [{"cost": 1200}, {"cost": 3.5}]
    assert facts(priced(tmp_path, "EUR"), 'id,cost\na,€1.200\nb,"€3,50"\n') == [{"cost": 1200}, {"cost": 3.5}]


@pytest.mark.parametrize("unit", ["GBP", "£"])
def test_a_header_may_name_the_items_currency_and_no_other(tmp_path, facts, unit):
    domain = priced(tmp_path, unit)
    for header in ("cost (£)", "cost (GBP)", "cost\n,£"):
        assert facts(domain, f"id,{header}\na,5\n") == [{"cost": 5}]
    for header in ("cost ($)", "cost (EUR)", "cost\n,$"):
        with pytest.raises(OntovoxError):
            facts(domain, f"id,{header}\na,5\n")


@pytest.mark.parametrize("name", ["combi", "Combi", "storage combi"])
def test_a_choice_takes_the_ontologys_names_in_cells_and_scripts(tmp_path, facts, name):
    domain = build_domain(tmp_path, KINDS, CONCEPTS)
    table = f'kind,seen,units\n{name},{name}; system boiler,"[{{""kind"": ""{name}""}}]"\n'
    expected = {"kind": "combi boiler", "seen": ["combi boiler", "system boiler"], "units": [{"kind": "small"}]}
    assert facts(domain, table) == [expected]
    for reply, passes in (("a combi boiler", True), ("a system boiler", False)):
        script = f"domain: plan.yaml\nknown: seen: [{name}]\nU: {reply}\nfacts: kind: {name}, seen: combi boiler"
        (tmp_path / "a.dialogue").write_text(script)
        assert (play(read_script(tmp_path / "a.dialogue")).failure is None) == passes


@pytest.mark.parametrize("name", ["boiler", "compact", "heater", "tap"])
def test_a_name_that_does_not_settle_a_choice_is_refused(tmp_path, facts, name):
    with pytest.raises(OntovoxError, match="unknown value"):
        facts(build_domain(tmp_path, KINDS, CONCEPTS), f"id,kind\na,{name}\n")


@pytest.mark.parametrize("case", ['{"sides": [null]}', '{"sides": ["left"], "expected": [null]}'])
def test_a_null_in_a_list_is_not_the_word_none(tmp_path, facts, case):
    plan = "data: {sides: {type: multiple, values: [none, left]}}\ntasks: [{enquiry: e, ask: sides}]"
    with pytest.raises(OntovoxError, match=r"cases\.csv:1: .*'unknown'"):
        facts(build_domain(tmp_path, plan), case)
