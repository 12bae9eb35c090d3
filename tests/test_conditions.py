import pytest

from ontovox import OntovoxError
from ontovox.plan.condition_parser import parse_condition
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
        ("1" + " + 1" * 5000, "nests deeper"),
    ],
)
def test_bad_conditions_say_why(text, cause):
    with pytest.raises(OntovoxError, match=cause):
        parse_condition(text)
