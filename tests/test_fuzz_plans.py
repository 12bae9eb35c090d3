"""What authors write, generated and damaged: it gives the right value, or a message with its file and line."""

import copy
import json
import random
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest
import yaml
from building import build_domain, write_plan
from hypothesis import given, settings
from hypothesis import strategies as st

import ontovox
from ontovox import OntovoxError
from ontovox.authoring.cases import read_cases
from ontovox.authoring.check import check_domain
from ontovox.authoring.drawing import plan_svg
from ontovox.plan.condition_parser import parse_condition
from ontovox.plan.conditions import bounds
from ontovox.plan.score_tables import Table
from ontovox.plan.weekly_hours import DAY, DAYS, Span, clock_time, read_hours
from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script
from ontovox.scripts.recording import Recorder

PLAN = """
data:
  age: {type: integer, range: [0, 120]}
  load: {type: number, unit: kg, units: {sack: 25}, range: [1, 500]}
  kind: {type: choice, values: [road, "no", "007", unknown]}
  rust: {type: boolean}
  colours: {type: multiple, values: [red, "yes"]}
  serial: {type: digits, length: 4}
  notes: {type: text}
  rooms: {members: {sort: {type: choice, values: [hall, loft]}, area: {type: number, range: [1, 200]}}}
  same_kind: {derive: kind}
  same_serial: {derive: serial}
  same_notes: {derive: notes}
  same_colours: {derive: colours if rust else colours}
  total: {derive: "sum(r.area for r in rooms) + points(kind, age) / 3"}
tables:
  points: {by: [kind, age], rows: [{kind: road, age: {from: 18, under: 60}, score: 2}]}
tasks:
  - {plan: all, tasks: [{enquiry: first, ask: [age, load, kind, rust, colours, serial, notes, rooms]}]}
  - {decision: job, after: all, candidates: {mend: {for: [total > 3, rust]}, leave: {otherwise: true}}}
  - {action: tell, when: job == "mend", say: "It scores {total}."}
"""
ODD = ["", "0", "-1", "1e308", "nan", "9" * 400, "x" * 300, "\0", "²", "_", "a b", "{x}", "true", [], {}, {"a": "b"}]
ODD += ["points", "rooms", "age / 0", "round(age, age)", "max()", "text", "pin", "event", "multiple"]
ANSWERS = {
    "age": ["35", "in her forties"],
    "load": ["2 sack", "72.5", "12 stone 6"],
    "kind": ["road", "007"],
    "colours": ["red", "none"],
    "serial": ["0071"],
    "rooms": ["a hall", "a loft", "no"],
    "rooms.area": ["0.1", "20.2"],
}


def joined(parts, symbols):
    return st.builds("({} {} {})".format, parts, st.sampled_from(symbols), parts)


LOGIC = st.recursive(
    st.sampled_from(["a", "b", "c"]),
    lambda part: (
        part.map("({})".format) | part.map("not {}".format) | joined(part, ["and", "or"]).map(lambda t: t[1:-1])
    ),
)
SUMS = st.recursive(
    st.sampled_from(["x", "y", "2", "0.1", "1.1"]),
    lambda part: st.one_of(
        joined(part, "+-*"),
        joined(part, "+-*").map(lambda text: text[1:-1]),
        part.map("-{}".format),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), part, part),
        st.builds("({} if {} {} {} else {})".format, part, part, st.sampled_from(["<", ">=", "=="]), part, part),
    ),
    max_leaves=6,
)


class Kleene(float):
    """0 is false, 1 is true and a half is unknown."""

    def __and__(self, other):
        return min(self, other)

    def __or__(self, other):
        return max(self, other)

    def __invert__(self):
        return Kleene(1 - self)


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("fuzz"), PLAN)


@settings(max_examples=50)
@given(LOGIC)
def test_logic_is_kleenes(text):
    expression, truths = parse_condition(text), {False: Kleene(0), None: Kleene(0.5), True: Kleene(1)}
    reference = text.replace("and", "&").replace("or", "|").replace("not", "~")
    for values in product(truths, repeat=3):
        scope = dict(zip("abc", values, strict=True))
        assert truths[expression.evaluate(scope)] == eval(reference, {name: truths[v] for name, v in scope.items()})


@settings(max_examples=60)
@given(SUMS)
def test_arithmetic_is_exact_and_a_rough_result_holds_every_exact_one(text):
    expression, exact = parse_condition(text), text.replace("0.1", "tenth").replace("1.1", "(1 + tenth)")
    low, high = bounds(expression.evaluate({"x": [-1, 2], "y": [3, 4]}))
    for x, y in product(range(-1, 3), (3, 4)):
        value = float(eval(exact, {"x": x, "y": y, "tenth": Fraction(1, 10)}))
        assert low <= expression.evaluate({"x": x, "y": y}) == value <= high


BANDS = st.sampled_from([[-float("inf"), 2], [1, 3], [2, 3], [2, float("inf")], [3, float("inf")]])
TESTS = st.fixed_dictionaries({}, optional={"kind": st.sampled_from("ab"), "flag": st.booleans(), "size": BANDS})


@settings(max_examples=60)
@given(st.lists(st.tuples(TESTS, st.integers(-5, 9)), max_size=6))
def test_a_score_table_gives_the_range_of_the_rows_that_could_fit(rows):
    columns = ("kind", "flag", "size")

    def score(*case):
        def passes(value, test):
            return test[0] <= value < test[1] if isinstance(test, list) else value == test

        fitting = (s for tests, s in rows if all(passes(case[columns.index(c)], test) for c, test in tests.items()))
        return next(fitting, 0)

    kinds, flags = [(None, "abc"), ("a", "a")], [(None, [True, False]), (False, [False])]
    for case in product(kinds, flags, [(None, range(5)), ([1, 2], [1, 2]), (3, [3])]):
        scores = [score(*exact) for exact in product(*(options for _, options in case))]
        assert bounds(Table(columns, tuple(rows)).score([value for value, _ in case])) == (min(scores), max(scores))


@settings(max_examples=50)
@given(st.integers(0, 6), st.integers(0, DAY - 1), st.integers(1, DAY - 1), st.booleans())
def test_opening_times_read_back(day, start, length, by_24_hours):
    clock = (lambda at: f"{at // 60 % 24:02}:{at % 60:02}") if by_24_hours else clock_time
    cell = f"{DAYS[day]}s from {clock(start)} to {clock(start + length)}"
    may_be_afternoon = by_24_hours and 10 <= (start + length) // 60 % 24 <= 12
    spans = read_hours([cell])
    assert spans == [Span(day * DAY + start, day * DAY + start + length)] or (may_be_afternoon and spans is None)


@settings(max_examples=25)
@given(st.randoms(use_true_random=False), st.sampled_from(["no", "007", "unknown", "a: b, #c"]) | st.text(max_size=12))
def test_a_recorded_script_passes(domain, chance, text):
    path = domain.model.plan.path.with_name("recorded.dialogue")
    dialogue = domain.start(verify="none")
    recorder = Recorder(dialogue, path, str(domain.model.plan.path), {"verify": "none"})
    lines = [*recorder.lines()]
    while not dialogue.turn.done and len(lines) < 50:
        about = next(iter(dialogue.turn.about), "")
        dialogue.reply(text if about == "notes" else chance.choice(ANSWERS.get(about, ["yes", "no"])))
        lines += recorder.lines()
    path.write_text("\n".join(lines), encoding="utf-8")
    playback = play(read_script(path), lambda *_: domain)
    assert (playback.failure, playback.dialogue.turn) == (None, dialogue.turn)


def slots(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from slots(tree[key])


def test_a_damaged_plan_works_or_says_where_it_is_wrong(tmp_path):
    chance, loaded = random.Random(1), 0
    for _ in range(80):
        plan = yaml.load(PLAN, yaml.CBaseLoader)
        (tree, key), (other, other_key) = chance.sample(list(slots(plan)), 2)
        tree[key] = copy.deepcopy(chance.choice([chance.choice(ODD), other[other_key]]))
        path = write_plan(tmp_path, yaml.dump(plan, Dumper=yaml.CSafeDumper, sort_keys=False))
        try:
            errors = check_domain(path).errors
        except OntovoxError as error:
            errors = [error]
        assert all(error.place.file == path and error.place.line for error in errors)
        if not errors:
            loaded, domain = loaded + 1, ontovox.load(path)
            json.dumps(domain.decide({}).facts, allow_nan=False)
            assert ElementTree.fromstring(plan_svg(domain.model.plan)).tag.endswith("svg")
            assert domain.start().reply("yes").say
    assert loaded > 3


def damaged(text, chance):
    at = chance.randrange(len(text))
    piece = chance.choice([*"\"',;:[]{}#\n\t&*!|-", "", "\0", "1e999", "²", "[" * 2000, "9" * 5000, "\\ud800"])
    return text[:at] + piece + text[at + chance.randrange(3) :]


def test_a_damaged_script_or_table_runs_or_names_its_file(domain):
    plan, chance, ran = domain.model.plan, random.Random(1), 0
    samples = {
        "a.dialogue": 'domain: "plan.yaml"\nknown: age: [40, 49]\nV: 9 (0.9)\nfacts: load: 9, rooms: [{sort: hall}]\n',
        "a.csv": 'id,age,load,rooms,expected\na,40-49,72 kg,"[{""area"": 4}]",mend\n',
        "a.jsonl": '{"id": 1, "age": [40, 49], "load": 7.5, "rooms": [{"area": 4}], "seen": [2.5]}\n',
    }
    for (name, text), _ in product(samples.items(), range(100)):
        (path := plan.path.with_name(name)).write_text(damaged(text, chance), encoding="utf-8")
        try:
            if name.endswith("dialogue"):
                play(read_script(path), lambda *_: domain)
            else:
                cases = read_cases(domain, path)
                rows = list(map(cases.decider.report, cases.rows))
                assert (
                    json.dumps(rows, allow_nan=False)
                    and (cases.sheet.csv_header() + cases.sheet.csv_rows(rows)).encode()
                )
            ran += 1
        except OntovoxError as error:
            assert error.place.file == path
    assert ran > 10
