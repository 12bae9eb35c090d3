"""What an author is told about a slip, and that the advice works."""

import pytest
from building import build_domain, write_plan

import ontovox
from ontovox import OntovoxError
from ontovox.authoring.check import check_domain
from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script

DATA = """\
data:
  serial: {type: digits}
  notes: {type: text}
  bought: {type: date}
  leak: {type: boolean, critical: true}
  age: {type: integer}
  state: {type: choice, values: ["yes", worn]}
  colours: {type: multiple, values: [red, green]}
  parts: {members: {bent: {type: boolean}}}
tasks:
  - {enquiry: e, ask: [leak, age, serial, notes, bought, state, colours, parts]}
"""
WHEN = DATA + "  - action: a\n    say: Hello.\n    when: >\n      "


@pytest.mark.parametrize(
    ("slip", "advice", "mended"),
    [
        ("serial == 0042", "(a string of digits) with 42 (a number); put the number in quotes", 'serial == "0042"'),
        ("5 != notes", "(text); put the number in quotes", '"5" != notes'),
        ("state == 2", "(a choice)", 'state == "worn"'),
        ('age > "5"', "is text, but a number is needed here; write the number without quotes", "age > 5"),
        ('age == "5"', "without quotes", "age == 5"),
        ('bought < "01/02/2026"', '"YYYY-MM-DD"', 'bought < "2026-02-01"'),
        ('bought > "01/02/2026"', '"YYYY-MM-DD"', 'bought > "2026-02-01"'),
        ("bought >= 2026-02-01", "in quotes", 'bought >= "2026-02-01"'),
        ('bought == "2026-02-30"', '"YYYY-MM-DD"', 'bought == "2026-02-28"'),
        ('days_between(bought, "1 May") > 3', '"YYYY-MM-DD"', 'days_between(bought, "2026-05-01") > 3'),
        ("bought < today", "today()?", "bought < today()"),
        ("bought < today() - 30", "days_between", "days_between(bought, today()) > 30"),
        ("today() - bought > 30", "days_between", "days_between(bought, today()) > 30"),
        ("bought + 30 == today()", "days_between", "days_between(bought, today()) == 30"),
        ('leak == "yes"', "write `leak` for yes, and `not leak` for no", "leak"),
        ("leak == yes", "write `leak` for yes", "leak"),
        ("No != leak", "`not leak` for no", "not leak"),
        ("leak == 1", "write `leak` for yes", "leak"),
        ("any(p.bent == yes for p in parts)", "write `p.bent` for yes", "any(p.bent for p in parts)"),
        ("state == yes", 'the value "yes", in quotes', 'state == "yes"'),
        ("age == unknown", "`not known(age)`", "not known(age)"),
        ('colours == "red"', 'write `"red" in colours`', '"red" in colours'),
        ("red == colours", 'write `"red" in colours`', '"red" in colours'),
        ('colours == "none"', "`count(colours) == 0`", "count(colours) == 0"),
        ('"worn" in state', "compare state with `==`", 'state == "worn"'),
        ("parts > 2", "count(parts)", "count(parts) > 2"),
    ],
)
def test_a_slip_in_a_condition_gets_one_error_that_says_what_to_write(tmp_path, slip, advice, mended):
    (error,) = check_domain(write_plan(tmp_path, WHEN + slip)).errors
    assert advice in error.cause
    assert check_domain(write_plan(tmp_path, WHEN + mended)).errors == []


@pytest.mark.parametrize(
    ("task", "advice"),
    [
        ('{action: a, say: Hi., when: "red" in colours}', "starts with a quote"),
        ("action: a\n    when: 'red' in colours", "starts with a quote"),
        ('{action: a, say: Hi., when: state in ["worn"]}', "text with a bracket"),
        ("{action: a, say: You are {age}.}", "text with a bracket"),
        ("action: a\n    say: {age} is your age.", "starts with a bracket"),
        ("action: a\n    say: Note: it leaks.", "text with a colon"),
        ('{action: a, say: "Hi." when: leak}', "a comma is missing before 'when"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_that_yaml_misreads_is_explained(tmp_path, task, advice, line_end):
    plan = f"{DATA}  - {task}"
    with pytest.raises(OntovoxError, match=advice) as raised:
        build_domain(tmp_path, plan.replace("\n", line_end))
    assert raised.value.place.line == plan.count("\n") + 1


def unit_warnings(folder, keys, name="size"):
    plan = f"data: {{{name}: {{type: number, {keys}}}}}\ntasks: [{{enquiry: e, ask: {name}}}]"
    return [warning.cause for warning in check_domain(write_plan(folder, plan)).warnings if "unit" in warning.cause]


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ("unit: celcius", "celsius"),
        ("unit: Degrees Celcius", "degrees celsius"),
        ("unit: farenheit", "fahrenheit"),
        ("unit: deg C", "celsius"),
        ("unit: killograms", "kilograms"),
        ("unit: yeras", "years"),
        ("unit: lbs.", "lbs"),
        ("unit: kg, units: {stoen: 6.35}", "stone"),
    ],
)
def test_a_near_miss_of_a_unit_is_a_warning(tmp_path, keys, meant):
    (warning,) = unit_warnings(tmp_path, keys)
    assert f"did you mean {meant!r}" in warning


@pytest.mark.parametrize(
    "unit",
    [
        "celsius",
        "°C",
        "m",
        "second",
        "mmHg",
        "mg/L",
        "bar",
        "rounds",
        "points",
        "yards",
        "centilitres",
        "GBP",
        "£",
        "lb",
    ],
)
def test_a_known_unit_or_the_authors_own_is_not(tmp_path, unit):
    assert unit_warnings(tmp_path, f"unit: {unit}") == []


def test_pounds_are_queried_unless_the_item_is_weighed(tmp_path):
    assert "`unit: GBP`" in unit_warnings(tmp_path, "unit: Pounds", "cost")[0]
    assert unit_warnings(tmp_path, "unit: pounds", "body_weight") == []
    assert unit_warnings(tmp_path, 'unit: pounds, question: "How heavy is it?"') == []
    plan = "data: {a: {members: {price: {type: number, unit: pounds}}}}\ntasks: [{enquiry: e, ask: a}]"
    assert any("GBP" in warning.cause for warning in check_domain(write_plan(tmp_path, plan)).warnings)


def played(folder, text):
    (folder / "a.dialogue").write_text(text)
    return play(read_script(folder / "a.dialogue"))


def test_a_folder_given_as_a_plan_names_the_plan_in_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "claim").mkdir()
    with pytest.raises(OntovoxError, match=r"a folder.*holds no \.yaml file"):
        check_domain("claim")
    write_plan(folder, DATA)
    for attempt in (check_domain, ontovox.load, lambda name: played(tmp_path, f"domain: {name}\nS: ...")):
        for name in ("claim", "claim/", folder):
            with pytest.raises(OntovoxError, match=r"a folder.*give .*claim/plan\.yaml"):
                attempt(name)


def test_a_plan_or_table_given_as_a_script_names_its_command(tmp_path):
    for start in ("", "title: Claims\n"):
        with pytest.raises(OntovoxError, match="`ontovox check`"):
            read_script(write_plan(tmp_path, start + DATA))
    (tmp_path / "cases.csv").write_text("leak,age\nyes,3\n")
    with pytest.raises(OntovoxError, match="`ontovox decide"):
        read_script(tmp_path / "cases.csv")


def test_a_failed_check_says_where_the_value_went(tmp_path):
    write_plan(tmp_path, DATA)
    start = "domain: plan.yaml\nU: no\n"
    assert "{'leak': False} is pending" in played(tmp_path, start + "facts: leak: no").failure
    assert "already recorded" in played(tmp_path, start + "U: yes\npending: leak: no").failure
    assert "the system said" in played(tmp_path, start + "U: yes\nfacts: age: 3").failure
