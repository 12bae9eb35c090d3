"""What a plan remembers of earlier results never changes a later one, on random plans."""

from random import Random

import pytest
from building import build_domain, talk

from ontovox import OntovoxError
from ontovox.plan import memo
from ontovox.plan.enactment import Enactor

FINDINGS = list("abcdef")
DATA = {name: {"type": "boolean"} for name in FINDINGS} | {
    "n": {"type": "integer", "range": [0, 9]},
    "limit": {"type": "integer", "default": 4},
    "high": {"derive": "n > limit"},
    "both": {"derive": "high and a"},
}
DECISIONS = ["first", "second"]
GATES = {"when": 0.35, "wait": 0.1, "trigger": 0.15}


def random_plan(rng):
    names, unmade = [], DECISIONS.copy()

    def condition(decisions=DECISIONS):
        atoms = [*FINDINGS, "high", "both", "n < 3", "known(b)", "not c", *(f'{name} == "x"' for name in decisions)]
        return f" {rng.choice(['and', 'or'])} ".join(rng.sample(atoms, rng.randint(1, 2)))

    def decision():
        own = unmade.pop()
        return own, {"decision": own, "candidates": {"x": {"for": [condition(unmade)]}, "y": {"otherwise": True}}}

    def task(depth):
        name, roll = f"t{rng.getrandbits(30)}", rng.random()
        if roll < 0.15 and unmade:
            name, fields = decision()
        elif roll < 0.4 and depth < 3:
            fields = {"plan": name, "tasks": [task(depth + 1) for _ in range(rng.randint(1, 3))]}
            fields |= {ending: condition() for ending in ("abort", "terminate") if rng.random() < 0.2}
        elif roll < 0.8:
            fields = {"enquiry": name, "ask": rng.sample([*FINDINGS, "n"], rng.randint(1, 2))}
        else:
            fields = {"action": name, "say": rng.choice(["Done.", "Done.", "It is {n}.", "It is {first}."])}
        others = [each for each in DECISIONS if each != name]
        fields |= {gate: condition(others) for gate, chance in GATES.items() if rng.random() < chance}
        fields |= {"after": [rng.choice(names)]} if names and rng.random() < 0.3 else {}
        fields |= {"optional": True} if rng.random() < 0.15 else {}
        if ("plan" in fields or "enquiry" in fields) and rng.random() < 0.1:
            fields["repeat"] = {"at_most": 3, "until": condition()}
        names.append(name)
        return fields

    tasks = [task(0) for _ in range(rng.randint(2, 5))]
    return {"name": "random", "data": DATA, "tasks": tasks + [decision()[1] for _ in list(unmade)]}


def changing_facts(rng):
    facts = {}
    for _ in range(40):
        for name in rng.sample([*FINDINGS, "n", "limit"], rng.randint(1, 2)):
            facts = facts | {name: rng.choice([True, False, None] if name in FINDINGS else [1, 7, [2, 6]])}
            facts = {key: value for key, value in facts.items() if key != name or rng.random() < 0.8}
        yield facts, rng.random() < 0.05


def seen(progress):
    verdicts = [(name, found.possible, found.missing) for name, found in progress.verdicts.items()]
    tasks = [[task.name for task in tasks] for tasks in (progress.actions, progress.repeating)]
    scope = progress.scope
    states = list(progress.states.items())
    return states, progress.open_items, verdicts, tasks, list(progress.derived.items()), scope, progress.cut_short


def enactors(folder, rng, count):
    while count:
        try:
            yield build_domain(folder, random_plan(rng)).model.enactor
            count -= 1
        except OntovoxError as error:
            assert "cycle" in str(error)


@pytest.mark.parametrize("room", [500, 1_000_000])
def test_earlier_cases_change_nothing(tmp_path, monkeypatch, room):
    monkeypatch.setattr(memo, "_ROOM", room)
    rng = Random(room)
    for enactor in enactors(tmp_path, rng, 30):
        cases = [facts for facts, _ in changing_facts(rng)]
        afresh = [seen(Enactor(enactor.plan).enact(facts, final=True)) for facts in cases]
        assert [seen(enactor.enact(facts, final=True)) for facts in cases * 2] == afresh * 2


@pytest.mark.parametrize("seed", range(4))
def test_an_earlier_result_changes_nothing(tmp_path, seed):
    rng = Random(seed)
    for enactor in enactors(tmp_path, rng, 25):
        progress = enactor.enact({})
        for facts, final in changing_facts(rng):
            earlier, kept = progress, seen(progress)
            progress = enactor.enact(facts, final, since=earlier)
            assert seen(progress) == seen(enactor.enact(facts, final))
            assert seen(earlier) == kept


def test_a_trigger_or_an_ending_may_read_a_decision_that_comes_after_it(tmp_path):
    plan = """
data: {leak: {type: boolean}, noise: {type: boolean}}
tasks:
  - {action: warn, trigger: job == "urgent", say: Turn it off.}
  - plan: checks
    terminate: job == "urgent"
    tasks:
      - {enquiry: look, ask: [leak]}
      - {decision: job, candidates: {urgent: {for: [leak]}, routine: {otherwise: true}}}
      - {enquiry: listen, after: job, ask: [noise]}
"""
    domain = build_domain(tmp_path, plan)
    turn = talk(domain, "yes", verify="none")
    assert (turn.done, turn.outcome, "Turn it off." in turn.say) == (True, "urgent", True)
    assert talk(domain, "no", verify="none").about == ("noise",)


def test_a_long_chain_of_derived_items_names_what_is_missing(tmp_path):
    data = {"n0": {"type": "integer"}} | {f"n{at}": {"derive": f"n{at - 1} + n{at - 1}"} for at in range(1, 1200)}
    decision = {"decision": "size", "candidates": {"large": {"for": ["n1199 > 5"]}, "small": {"otherwise": True}}}
    plan = {"data": data, "tasks": [{"enquiry": "count", "ask": ["n0"]}, decision]}
    assert build_domain(tmp_path, plan).decide({}).missing == ("n0",)


def test_a_decision_too_large_to_search_stays_undecided(tmp_path):
    data = {f"f{at}": {"type": "boolean"} for at in range(600)}
    decision = {"decision": "kind", "candidates": {f"c{at}": {"for": [f"f{at}"]} for at in range(600)}}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "signs", "ask": list(data)}, decision]})
    assert (domain.decide({"f7": True}).outcome, domain.decide({"f0": True}).outcome) == ("undecided", "c0")
    assert domain.decide({}).outcome == "undecided"


def test_a_range_that_a_program_alters_and_gives_again_is_read_afresh(tmp_path):
    decision = {"decision": "size", "candidates": {"large": {"for": ["n > 5"]}, "small": {"otherwise": True}}}
    domain = build_domain(
        tmp_path, {"data": {"n": {"type": "number"}}, "tasks": [{"enquiry": "count", "ask": "n"}, decision]}
    )
    span = [1.0, 2.0]
    assert domain.decide({"n": span}).outcome == "small"
    span[:] = [8.0, 9.0]
    assert domain.decide({"n": span}).outcome == "large"
