"""Plans that could be misread, and plans at and past the stated limits."""

import itertools

import pytest
from building import build_domain, write_plan

import ontovox
from ontovox import OntovoxError
from ontovox.authoring.cases import decide_cases
from ontovox.authoring.check import check_domain
from ontovox.authoring.drawing.layers import Size, lay_out
from ontovox.plan.score_tables import Table
from ontovox.plan.weekly_hours import read_hours

ASK = "\ntasks: [{enquiry: e, ask: a}]"
FLAG = "data: {a: {type: boolean}}\n"
POINTS = "tables: {points: {by: n, rows: [{n: {under: 3}, score: 1}]}}\n"
ROOMS = "a: {members: {area: {type: number, range: [0, 9]}}}"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (FLAG + "tasks:\n- action: x\n  say: Hello.\n  when: ! a", "write `not`"),
        (FLAG + "title: a\x07b" + ASK, r"U\+0007"),
        (FLAG + 'title: "a\\0b"' + ASK, "null character"),
        (FLAG + f"title: &t {'x' * 100_000}\nplaces: [{'*t,' * 200}]" + ASK, "limit of 10 MB"),
        (FLAG + f"ontology: {'x' * 300}" + ASK, "cannot find the ontology"),
        (FLAG + f"tasks: [{{plan: p, include: {'x' * 300}}}]", "cannot find the plan"),
        (FLAG + f"lookups: {{t: {{file: {'x' * 300}}}}}" + ASK, "cannot find the table"),
        (FLAG + "lookups: {t: {rows: [{name: x, Floor: 1, floor: 2}]}}" + ASK, "same heading"),
        ("data: {a: {type: text, grammar: lost.jsgf}}" + ASK, "cannot find the grammar"),
        (FLAG + "every_days: 1e18" + ASK, "from 0 to 36,500"),
        (FLAG + POINTS + "tasks: [{enquiry: e, ask: [a, points]}]", "unknown item 'points'"),
        (FLAG + POINTS + "tasks: [{enquiry: e, ask: a, after: points}]", "unknown task 'points'"),
        (FLAG + POINTS.replace("points", "max") + ASK, "is a function"),
        (FLAG + POINTS.replace("under", "from: 3, under") + ASK, "no number is from 3 and under 3"),
        (FLAG + POINTS.replace("by: n", "by: [n, score]") + ASK, "other than `score`"),
        (FLAG + "tasks: [{enquiry: e, ask: a, repeat: {times: 2, at_most: 3}}]", "not both"),
        (f"data: {{{ROOMS}, b: {{derive: a}}}}" + ASK, "a value is needed"),
        (f"data: {{{ROOMS}, b: {{derive: count(a if true else a)}}}}" + ASK, "a value is needed"),
        ("data: {a: {type: multiple, values: [x, y]}, b: {derive: sum(2 for _ in a)}}" + ASK, "a collection is needed"),
        ("data: {a: {type: number, unit: kg, units: {sack: 0}}}" + ASK, "above zero"),
        ("data: {a: {type: digits, length: 1e9}}" + ASK, "from 0 to 100"),
        ("data: {a: {type: digits, length: [1, 4, 9]}}" + ASK, "fewest, most"),
        ("data: {a: {type: boolean, synonyms: {yes: [worn]}}}" + ASK, "only a choice"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_mistake_is_named_with_its_line(tmp_path, plan, cause):
    with pytest.raises(OntovoxError, match=cause) as raised:
        build_domain(tmp_path, plan)
    assert raised.value.place.line


def test_the_first_of_several_merged_mappings_wins(tmp_path):
    data = "data:\n  b: &b {type: integer, unit: kg}\n  c: &c {type: number, unit: g}\n  a: {<<: [*b, *c]}"
    assert build_domain(tmp_path, data + ASK).model.items["a"].unit == "kg"


@pytest.mark.parametrize(
    "plan",
    [
        FLAG + "tables: {t: {by: n}}\ntasks:\n- {action: x, say: Hello., when: t(1) > 0}",
        FLAG + "title: &wrong 1 < 'x'\ntasks:\n- {action: x, say: Hello., when: *wrong}",
        FLAG + "tasks:\n- plan: p\n  when: 1 < 'x'\n  tasks:\n  - {action: x, say: Hello., when: a}",
    ],
)
def test_check_does_not_evaluate_a_faulty_condition(tmp_path, plan):
    errors = check_domain(write_plan(tmp_path, plan)).errors
    assert errors and not any("never be reached" in error.cause for error in errors)


def test_check_warns_of_what_a_members_item_ignores(tmp_path):
    plan = "data: {a: {members: {b: {type: integer, default: 3, question: 'How big is {member} at {age}?'}}}}"
    warnings = [warning.cause for warning in check_domain(write_plan(tmp_path, plan + ASK)).warnings]
    assert [cause.partition(" has no effect")[0] for cause in warnings] == [
        "`external`, `default` or `history`",
        "{age}",
    ]


def test_check_finds_a_hopeless_candidate_among_many(tmp_path):
    candidates = {f"c{number}": {"for": f"a == {number}"} for number in range(302)} | {"rest": {"otherwise": True}}
    tasks = [{"enquiry": "e", "ask": "a"}, {"decision": "d", "candidates": candidates}]
    plan = write_plan(tmp_path, {"data": {"a": {"type": "integer", "range": [0, 300]}}, "tasks": tasks})
    assert [error.cause.split("'")[1] for error in check_domain(plan).errors] == ["c301"]


def test_a_name_may_have_vowel_signs(tmp_path):
    plan = (
        "data: {नाम: {type: integer}}\ntasks: [{enquiry: e, ask: नाम}, {action: x, when: नाम > 1, say: 'It is {नाम}.'}]"
    )
    assert build_domain(tmp_path, plan).decide({"नाम": 2}).advice == ("It is 2.",)


def test_plans_nest_to_the_limit_through_includes(tmp_path):
    for number in range(51):
        (tmp_path / f"{number}.yaml").write_text(f"tasks: [{{plan: p{number}, include: {number + 1}.yaml}}]")
    (tmp_path / "51.yaml").write_text(FLAG + ASK)
    assert ontovox.load(tmp_path / "1.yaml").start().reply("yes").facts == {"a": True}
    with pytest.raises(OntovoxError, match="at most 50 deep"):
        ontovox.load(tmp_path / "0.yaml")


def test_an_undecided_decision_may_fit_a_score_tables_row(tmp_path):
    plan = """
tables: {points: {by: d, rows: [{d: high, score: 5}]}}
tasks:
  - {enquiry: e, ask: a}
  - {decision: first, candidates: {high: {for: a}, low: {otherwise: true}}}
  - {decision: second, candidates: {act: {for: points(first) > 1}, rest: {otherwise: true}}}
"""
    domain = build_domain(tmp_path, FLAG + plan)
    assert [domain.decide({"a": a}).outcome for a in (True, False, None)] == ["act", "rest", "undecided"]


def test_a_long_score_table_copes_with_unknowns():
    rows = tuple(({"x": f"x{n}", "y": f"y{n}", "z": [n, n + 9]}, n + 1) for n in range(60))
    assert Table(("x", "y", "z"), rows).score([None] * 3) == [0, 60]


def test_decimals_sum_as_they_are_written(tmp_path):
    domain = build_domain(tmp_path, f"data: {{{ROOMS}, b: {{derive: sum(r.area for r in a)}}}}" + ASK)
    assert domain.decide({"a": [{"area": 0.1}] * 10}).facts["b"] == 1


def test_a_row_that_only_looks_like_a_remark_is_kept(tmp_path):
    (tmp_path / "t.csv").write_text(
        "name,kind,seats\n#12,room,4\n# closed,,\n#Attic,room,9\nTotal,garage,\nTotals,,4\n"
    )
    domain = build_domain(tmp_path, "lookups: {t: {file: t.csv}}\ndata: {a: {from: t}}" + ASK)
    assert domain.model.items["a"].values == ("#12", "Total")


@pytest.mark.parametrize("cell", ["Mon-Fri 08:30-5:30", "Monday from 9 am", "Sun closed; every day 9 am to 5 pm"])
def test_times_that_could_be_misread_give_no_answer(cell):
    assert read_hours(cell.split(";")) is None


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", '{"a": true, "seen": ' + "[" * 900 + "]" * 900 + "}", "at most 20 deep"),
        ("a.jsonl", '{"a": 1e999}', "expected yes, no or unknown"),
    ],
    ids=["deep", "infinite"],
)
def test_json_that_could_not_be_written_out_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(OntovoxError, match=cause):
        decide_cases(build_domain(tmp_path, FLAG + ASK), tmp_path / name)


def test_a_crowded_drawing_leaves_out_implied_arrows():
    names = [str(number) for number in range(300)]
    chain = list(itertools.pairwise(names))
    layout = lay_out(dict.fromkeys(names, Size(9, 9, 4)), chain + [(name, names[-1]) for name in names[:-1]])
    assert list(layout.routes) == chain
