"""Waits, triggers, cycles, early endings, includes, derived data and multiple-choice decisions."""

import pytest
from building import build_domain, talk

from ontovox import OntovoxError
from ontovox.interchange import export, saved

DATA = """
data:
  a: {type: boolean}
  b: {type: boolean}
  c: {type: boolean}
  n: {type: integer, range: [0, 100]}
  alarm: {type: event, synonyms: [smoke]}
  double: {derive: n * 2}
tasks:
"""


def asked(domain, *replies):
    dialogue = domain.start(verify="none")
    turns = [dialogue.turn, *(dialogue.reply(reply) for reply in replies)]
    return " ".join(turn.about[0] if turn.about else turn.say for turn in turns)


def test_a_wait_holds_a_task_until_its_condition_is_true(tmp_path):
    tasks = """
  - {enquiry: later, wait: n > 5, ask: c}
  - {enquiry: first, ask: [a, n, b]}
  - {action: end, after: later, say: End.}
"""
    domain = build_domain(tmp_path, DATA + tasks)
    assert asked(domain, "no", "6", "no").split()[:3] == ["a", "n", "c"]
    assert asked(domain, "no", "5", "no") == "a n b End."


TRIGGERED = (
    DATA
    + """
  - {enquiry: routine, ask: [a, b]}
  - plan: emergency
    trigger: alarm
    tasks: [{action: warn, say: Get out.}, {enquiry: count, ask: n}]
"""
)


@pytest.mark.parametrize(("quoted", "said"), [("n", "7"), ("double", "14")])
def test_an_action_waits_for_what_it_quotes_and_no_longer(tmp_path, quoted, said):
    tasks = f"""
  - {{action: tell, say: "It is {{{quoted}}}."}}
  - {{enquiry: all, ask: [a, n, b]}}
"""
    dialogue = build_domain(tmp_path, DATA + tasks).start(verify="none")
    turns = [dialogue.turn, dialogue.reply("yes"), dialogue.reply("7")]
    assert ["It is" in turn.say for turn in turns] == [False, False, True]
    assert f"It is {said}." in turns[-1].say


def test_a_trigger_interrupts_and_is_otherwise_ignored(tmp_path):
    domain = build_domain(tmp_path, TRIGGERED)
    assert talk(domain, "no", "no", verify="none").done
    dialogue = domain.start(verify="none")
    assert dialogue.trigger("alarm").say == "Get out. What is your n?"
    assert dialogue.reply("3").about == ("a",)
    assert talk(domain, "no, but there is smoke").about == ("n",)


def test_a_cycle_asks_again_and_keeps_every_round(tmp_path):
    tasks = """
  - plan: rounds
    repeat: {until: not a, at_most: 3}
    tasks:
      - {enquiry: e, ask: [n]}
      - {action: tell, after: e, say: "Twice that is {double}."}
      - {enquiry: again, after: tell, ask: [a]}
"""
    domain = build_domain(tmp_path, DATA + tasks)
    dialogue = domain.start(verify="none")
    says = [dialogue.reply(reply).say for reply in ("1", "yes", "20", "no")]
    assert [say.partition(".")[0] for say in says[::2]] == ["Twice that is 2", "Twice that is 40"]
    assert (dialogue.turn.done, dialogue.turn.facts["n"], dialogue.result.rounds) == (True, 20, ({"n": 1, "a": True},))
    assert talk(domain, *["1", "yes"] * 3, verify="none").done


@pytest.mark.parametrize(
    ("key", "state", "advice"), [("abort", "discarded", ()), ("terminate", "completed", ("After.",))]
)
def test_abort_and_terminate(tmp_path, key, state, advice):
    tasks = f"""
  - plan: p
    {key}: a
    tasks: [{{enquiry: e, ask: [a, b]}}, {{action: inside, after: e, say: Inside.}}]
  - {{action: later, after: p, say: After.}}
"""
    dialogue = build_domain(tmp_path, DATA + tasks).start(verify="none")
    assert dialogue.reply("yes").done
    assert (dialogue.result.tasks["p"], dialogue.result.advice) == (state, advice)
    assert asked(build_domain(tmp_path, DATA + tasks), "no", "no") == "a b Inside. After."


def test_optional_tasks_and_data_hold_nothing_up(tmp_path):
    tasks = (
        "  - {plan: p, tasks: [{enquiry: e, ask: [a], optional_data: [n]}, {enquiry: extra, optional: true, ask: b}]}"
    )
    turn = talk(build_domain(tmp_path, DATA + tasks), "yes and n is 4", verify="none")
    assert (turn.done, turn.facts) == (True, {"a": True, "n": 4, "double": 8})


def test_an_included_plan_brings_its_data_and_tasks(tmp_path):
    (tmp_path / "part.yaml").write_text("data: {z: {type: boolean}}\ntasks: [{enquiry: inner, ask: z}]")
    domain = build_domain(tmp_path, DATA + "  - {enquiry: e, after: p, ask: a}\n  - {plan: p, include: part.yaml}")
    assert asked(domain, "no") == "z a"
    (tmp_path / "part.yaml").write_text("tasks: [{plan: q, include: plan.yaml}]")
    with pytest.raises(OntovoxError, match=r"part.yaml:1: .*includes itself"):
        build_domain(tmp_path, DATA + "  - {plan: p, include: part.yaml}")


def test_a_multiple_choice_decision(tmp_path):
    tasks = """
  - decision: d
    choose: all
    candidates: {x: {for: [a]}, y: {for: [b]}, neither: {otherwise: true}}
  - {action: tell, when: '"x" in d', say: X.}
"""
    domain = build_domain(tmp_path, DATA + tasks)
    outcomes = [domain.decide({"a": a, "b": b}).outcome for a, b in ((True, True), (False, True), (False, False))]
    assert outcomes == [["x", "y"], ["y"], ["neither"]]
    dialogue = domain.start(known={"a": True, "b": True})
    assert all("y" in export(saved(dialogue), format) for format in ("json", "fhir", "html"))
    assert "Outcome: x, y" in export(dialogue, "html")
    partial = domain.decide({"a": True})
    assert (partial.outcome, partial.missing, partial.advice) == ("undecided", ("b",), ("X.",))
