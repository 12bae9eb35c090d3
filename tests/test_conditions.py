import subprocess
import sys

import pytest

from ontovox import OntovoxError
from ontovox.plan.condition_parser import KEYWORDS, parse_condition
from ontovox.plan.conditions import OneOf

FACTS = {"t": True, "f": False, "n": 35, "rough": [40, 49], "c": "red", "open": OneOf(("a", "b")), "skipped": None}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("t and u", None),
        ("f and u", False),
        ("t or u", True),
        ("f or u", None),
        ("not u", None),
        ("not skipped", None),
        ("NOT f AND t", True),
        ("t or f and f", True),
        ("u > 3", None),
        ("n >= 35", True),
        ("n > 35", False),
        ("30 <= n < 40", True),
        ("n = 35", True),
        ("n != u", None),
        ("n - 5 * 2 == 25", True),
        ("-n < -34.5", True),
        ("n / 0 > 1", None),
        ("rough < 50", True),
        ("rough < 45", None),
        ("rough < 40", False),
        ("rough == 45", None),
        ("rough == 50", False),
        ("rough + n >= 75", True),
        ("c in ['red', \"blue\"]", True),
        ("c not in ['red']", False),
        ("open == 'a'", None),
        ("open == 'z'", False),
        ("known(skipped) or known(open)", False),
        ("known(f) and possible(u)", True),
        ("possible(f)", False),
        ("notable or order", None),
        ("100 * 1.1 == 110 and 0.1 + 0.2 == 0.3 and 64.1 - 63.6 >= 0.5 and 0.3 / 0.1 == 3", True),
        ("1 / 3 * 3 == 1", True),
        ("(1 if f else 2 if t else 3) == 2", True),
        ("round(n, -999999999999999) == 0", True),
        ("known(round(1.25, rough))", False),
        ("known(max(u, skipped))", False),
    ],
)
def test_three_valued_evaluation(text, value):
    assert parse_condition(text).evaluate(FACTS) is value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t and", "ends too soon"),
        ("t && f", "column 3"),
        ("each(x for x in y)", "unknown function"),
        ("not " * 500 + "t", "nests deeper"),
        ("(" * 5000 + "t" + ")" * 5000, "nests deeper"),
        ("-" * 5000 + "n", "nests deeper"),
        ("1" + " + 1" * 100_000, "100,000 parts"),
        ("1 < (1 if " * 30 + "t" + " else 0) < 2" * 30, "100,000 parts"),
        ("n < 1 in [1]", "column 7"),
        ("1 + not t", "column 5"),
        ("", "ends too soon"),
        ("c == 'red", "column 6"),
        ("(" * 200 + "t" + ")" * 200, "nests deeper"),
        ("1 if t else " * 5000 + "1", "nests deeper"),
        ("known(t, f)", "takes one argument"),
        ("sum(n)", "for member in collection"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_conditions_say_why(text, cause):
    with pytest.raises(OntovoxError, match=cause):
        parse_condition(text)


def test_long_chains_are_not_deep():
    assert parse_condition(" and ".join(["t"] * 10_000)).evaluate(FACTS) is True
    assert parse_condition(" + ".join(["n"] * 10_000)).evaluate(FACTS) == 350_000
    assert parse_condition("not (" * 99 + "f" + ")" * 99).evaluate(FACTS) is True


@pytest.mark.parametrize("keyword", sorted(KEYWORDS))
def test_a_keyword_is_never_a_name_but_may_start_one(keyword):
    for written in (keyword, keyword.upper()):
        with pytest.raises(OntovoxError, match="column 3"):
            parse_condition(f"m.{written}")
        assert parse_condition(f"{written}_x or {written}\u0301").names() == [f"{written}_x", f"{written}\u0301"]


@pytest.mark.parametrize(("when", "loaded"), [("", False), (", when: leak", True)])
def test_only_a_plan_with_conditions_waits_for_lark(tmp_path, when, loaded):
    path = tmp_path / "plan.yaml"
    path.write_text(
        "name: taps\ndata: {leak: {type: boolean}}\n"
        f"tasks: [{{enquiry: e, ask: [leak]}}, {{action: a, say: Thank you{when}}}]"
    )
    script = "import sys, ontovox.cli; ontovox.load(sys.argv[1]).start(); print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == str(loaded)


def test_a_number_too_large_to_hold_is_unknown():
    assert parse_condition(" * ".join(["999999999999999"] * 30)).evaluate({}) is None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("n + sum(i.cost for i in u) > 30", True),
        ("n + sum(i.cost for i in skipped) > 40", None),
        ("n + count(u) < 35", False),
        ("n - best_side(i.cost for i in u) > 35", False),
        ("count(u) == 0", None),
        ("sum(i.cost for i in u) > 0", None),
        ("any(i.bent for i in u)", None),
        ("all(i.bent for i in u)", None),
        ("known(count(u)) or known(n + sum(i.cost for i in u))", False),
    ],
)
def test_a_total_over_an_unknown_collection_is_zero_or_more(text, value):
    assert parse_condition(text).evaluate(FACTS) is value
