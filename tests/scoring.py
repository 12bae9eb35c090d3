"""Scores batches of labelled replies through the public API. `python tests/scoring.py FILE...` prints the figures."""

import json
import sys
import tempfile
from collections import Counter
from itertools import permutations
from pathlib import Path

from building import build_domain

import ontovox

ABSENT = object()


def read_cases(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def same(one, other):
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def judge_referral(domain, case):
    asked = case["asked"]
    known = {} if asked == "age" else {"age": 45} if asked == "sex" else {"age": 45, "sex": "female"}
    if asked == "bloodstained_discharge":
        known["nipple_discharge"] = True
    turn = domain.start(known=known, at=asked).reply(case["text"])
    # The batches label findings, and not their details.
    stored, pending = ({k: v for k, v in each.items() if "." not in k} for each in (turn.facts, turn.pending))
    heard = stored | pending
    sources = (case["expect"], case["allow"], known)

    def unsupported(values):
        return [item for item, value in values.items() if not any(same(s.get(item, ABSENT), value) for s in sources)]

    complete = all(same(heard.get(item, ABSENT), value) for item, value in (known | case["expect"]).items())
    narrowed = turn.move in ("clarify", "confirm") or (heard.keys() & case["allow"]) - {"sex", "one_nipple_only"}
    return {
        "understood": complete and not unsupported(heard) and bool(narrowed or not case["clarify"]),
        "wrong": bool(unsupported(stored)),
        "confirmed": turn.move == "confirm" or bool(turn.pending),
    }


def judge_notes(cases):
    """Each sentence is volunteered to an interview over a flat ontology of every finding in the batch."""
    items = {finding: f"item_{n}" for n, finding in enumerate(sorted({case["finding"].lower() for case in cases}))}
    data = {"opening": {"type": "boolean"}} | {item: {"concept": finding} for finding, item in items.items()}
    with tempfile.TemporaryDirectory() as folder:
        plan = {"data": data, "tasks": [{"enquiry": "all", "ask": list(data)}]}
        domain = build_domain(Path(folder), plan, dict.fromkeys(items))
    for case in cases:
        turn, item = domain.start().reply(case["text"]), items[case["finding"].lower()]
        yield {
            "understood": (turn.facts | turn.pending).get(item) is case["present"],
            "wrong": turn.facts.get(item) is (not case["present"]),
            "confirmed": item in turn.pending,
        }


def judge_family(domain, case):
    known = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
    turn = domain.start(known=known, at="relatives").reply(case["text"])
    stored = turn.facts.get("relatives") or []
    heard = turn.pending.get("relatives", stored) or []
    closed_too_soon = not case.get("nobody") and not stored and turn.move in ("review", "close")
    return {
        "understood": turn.understood and pairs_off(heard, case["relatives"], whole=True),
        "wrong": closed_too_soon or not pairs_off(stored, case["relatives"], whole=False),
        "confirmed": turn.move == "confirm" or bool(turn.pending),
    }


def pairs_off(found, wanted, whole):
    """Whether each member found is a different one of those wanted. Unless `whole`, some may be left unsaid."""

    def fits(one, other):
        other = other | {"age": other["age_between"]} if "age_between" in other else other
        # The labels give no age for a relative, only for a cancer.
        keys = ("relation", "side") if "cancers" in one else ("site", "age", "bilateral")
        agree = all(one.get(key) == other.get(key) or (one.get(key) is None and not whole) for key in keys)
        return agree and pairs_off(one.get("cancers", []), other.get("cancers", []), whole)

    sized = len(found) == len(wanted) or (len(found) < len(wanted) and not whole)
    return sized and any(all(map(fits, found, order)) for order in permutations(wanted, len(found)))


def judge_monitoring(domain, case):
    turn = domain.start(known={"patient": "p1"}, at=case["asked"]).reply(case["text"])
    items = domain.model.items
    stored = {name: value for name, value in turn.facts.items() if name not in ("patient", "hypo")}
    stored = {name: value for name, value in stored.items() if not items[name].derive}
    heard = stored | {name: value for name, value in turn.pending.items() if name != "hypo"}

    def agrees(values):
        return all(same(case["expect"].get(item, ABSENT), value) for item, value in values.items())

    return {
        "understood": heard.keys() == case["expect"].keys() and agrees(heard),
        "wrong": not agrees(stored),
        "confirmed": bool(turn.pending),
    }


def judge(cases):
    if "domain" in cases[0]:
        domains = {name: ontovox.load(name) for name in {case["domain"] for case in cases}}
        return [judge_monitoring(domains[case["domain"]], case) for case in cases]
    if "relatives" in cases[0]:
        domain = ontovox.load("genetic-risk")
        return [judge_family(domain, case) for case in cases]
    if "finding" in cases[0]:
        return list(judge_notes(cases))
    domain = ontovox.load("breast-referral")
    return [judge_referral(domain, case) for case in cases]


def shares(verdicts):
    totals = Counter()
    for verdict in verdicts:
        totals.update(verdict)
    return {measure: totals[measure] / len(verdicts) for measure in ("understood", "wrong", "confirmed")}


if __name__ == "__main__":
    for path in sys.argv[1:]:
        cases = read_cases(path)
        verdicts = judge(cases)
        for case, verdict in zip(cases, verdicts, strict=True):
            if verdict["wrong"] or not verdict["understood"]:
                print("WRONG " if verdict["wrong"] else "missed", json.dumps(case))
        print(path, {measure: round(share, 3) for measure, share in shares(verdicts).items()})
