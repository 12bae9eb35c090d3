import pytest
from building import build_domain

import ontovox
from ontovox import OntovoxError

DATA = """
data:
  a: {type: boolean}
  b: {type: boolean}
  c: {type: boolean}
  n: {type: integer, range: [0, 100]}
tasks:
"""
WEIGHED = (
    DATA
    + """
  - decision: pick
    choose: support
    candidates:
      first:
        for: [{when: a, weight: 2, because: it is a, source: a book}]
        against: [b]
        excluding: [n > 90]
      second:
        for: [{when: b, weight: 1.5}]
        confirming: [c]
"""
)


@pytest.mark.parametrize(
    ("facts", "outcome"),
    [
        ({"a": True, "b": False, "c": False, "n": 1}, "first"),
        ({"a": True, "b": True, "c": False, "n": 1}, "second"),
        ({"a": True, "b": False, "c": True}, "second"),
        ({"a": True, "b": False, "c": False, "n": 95}, None),
        ({"a": True, "b": False, "c": False}, "undecided"),
        ({"b": True}, "second"),
    ],
)
def test_argumentation(tmp_path, facts, outcome):
    assert build_domain(tmp_path, WEIGHED).decide(facts).outcome == outcome


def test_a_result_gives_its_arguments_and_net_support(tmp_path):
    result = build_domain(tmp_path, WEIGHED).decide({"a": True, "c": False, "n": 1})
    assert [(reason.because, reason.source) for reason in result.reasons] == [("it is a", "a book")]
    assert result.support == {"first": [1, 2], "second": [0, 1.5]}
    assert result.missing == ("b",)


def test_an_unknown_that_cannot_matter_leaves_no_doubt(tmp_path):
    plan = DATA + "  - {decision: d, candidates: {go: {for: [a and n < 30, a and n >= 30]}, stay: {otherwise: yes}}}"
    assert build_domain(tmp_path, plan).decide({"a": True}).outcome == "go"


def test_a_decision_that_may_not_apply_is_undecided(tmp_path):
    domain = build_domain(tmp_path, DATA + "  - {decision: d, when: a, candidates: {go: {for: [b]}}}")
    assert [domain.decide({"a": a, "b": True}).outcome for a in (True, False, None)] == ["go", None, "undecided"]
    assert domain.decide({"b": True}).missing == ("a",)


SCHEDULED = (
    DATA
    + """
  - {action: finish, after: [details, start], say: Done.}
  - plan: details
    after: [start]
    when: a
    tasks:
      - {enquiry: second, after: [first], ask: [c]}
      - {enquiry: first, ask: [b]}
      - {action: note, after: [second], say: Noted.}
  - {enquiry: start, ask: [a]}
"""
)


def test_scheduling_follows_after_and_not_the_order_written(tmp_path):
    dialogue = build_domain(tmp_path, SCHEDULED).start(verify="none")
    states = dialogue.manager.state.progress.states
    assert (states["start"], states["details"], states["finish"]) == ("in_progress", "dormant", "dormant")
    assert [dialogue.turn.about, dialogue.reply("yes").about, dialogue.reply("no").about] == [("a",), ("b",), ("c",)]
    assert dialogue.reply("no").say == "Noted. Done."


def test_a_false_precondition_discards_a_plan_and_its_tasks(tmp_path):
    result = build_domain(tmp_path, SCHEDULED).decide({"a": False})
    assert (result.tasks["details"], result.tasks["first"], result.advice) == ("discarded", "discarded", ("Done.",))


def test_an_unknown_precondition_asks_but_does_not_act(tmp_path):
    dialogue = build_domain(tmp_path, SCHEDULED).start(verify="none")
    assert dialogue.reply("I don't know").about == ("b",)
    dialogue.reply("no")
    assert dialogue.reply("no").say == "Done."


def test_a_task_waits_for_its_data_without_being_told_to(tmp_path):
    plan = DATA + "  - {decision: d, candidates: {go: {for: [a]}}}\n  - {enquiry: e, ask: a}"
    assert build_domain(tmp_path, plan).start(verify="none").reply("yes").outcome == "go"


def test_yaml_words_stay_words(tmp_path):
    plan = "Data:\n  reply: {Type: Choice, values: [yes, no, 007]}\ntasks:\n  - {Enquiry: e, ask: reply}"
    assert build_domain(tmp_path, plan).start(verify="none").reply("no").facts == {"reply": "no"}


@pytest.mark.parametrize(
    ("tasks", "line", "cause"),
    [
        ("  - {enquiry: e, ask: [aa]}", 8, "unknown item 'aa'; did you mean 'a'"),
        ("  - {enquiry: e, ask: [a], afer: x}", 8, "did you mean 'after'"),
        ("  - {enquiry: e, ask: [a]}\n  - {action: x, say: Hi, when: n}", 9, "is a number"),
        ("  - {enquiry: e, ask: a, after: f}\n  - {enquiry: f, ask: b, after: e}", 8, "scheduling cycle"),
        ("  - {enquiry: e, ask: a}\n  - {enquiry: e, ask: b}", 9, "already a task"),
        ("  - {enquiry: e, ask: a}\ndata: {}", 9, "already given on line 2"),
        ("  - {enquiry: e, ask: a}\n\t- x", 9, "not tabs"),
        ("  - {enquiry: e, ask: a}\nontology: nowhere.owl", 9, "cannot find the ontology"),
        ("  - {decision: d, candidates: {x: {for: [a]}}}\n  - {action: y, say: Hi, when: d == 'z'}", 9, "value 'z'"),
        ("  - &loop [*loop]", 8, "expands past the limit"),
        ("  - " + "[" * 100 + "]" * 100, 8, "levels of nesting"),
    ],
)
def test_mistakes_name_the_file_line_and_cause(tmp_path, tasks, line, cause):
    with pytest.raises(OntovoxError, match=rf"plan.yaml:{line}: .*{cause}"):
        build_domain(tmp_path, DATA + tasks)


@pytest.mark.parametrize(
    "values",
    [
        {"age": 350},
        {"age": "35"},
        {"age": True},
        {"age": 35.5},
        {"sex": "x"},
        {"lump": True},
        {"skin_ulcer": "no"},
        {"nipple_discharge": False, "bloodstained_discharge": True},
    ],
)
def test_unusable_values_are_refused(referral, values):
    with pytest.raises(OntovoxError):
        referral.decide(values)


def test_an_unknown_domain_suggests_a_bundled_one():
    with pytest.raises(OntovoxError, match="did you mean 'breast-referral'"):
        ontovox.load("breast-referal")
