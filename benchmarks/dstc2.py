"""Concept F1 on real callers' N-best lists, from the ordinary engine and the plan in `restaurant/`.

This file only says which question each recorded prompt asks, and spells the engine's reading as DSTC2's labels.
"""

import argparse
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from pathlib import Path

import ontovox
from ontovox.api import Dialogue
from ontovox.doubts import Doubt
from ontovox.meaning import Expectation, Move, Reading, Request

FIELDS = "\t<=>\t"
SET_ASIDE = 3
"""Every third call is scored apart. Its errors are not to be read when the plan or the engine is changed."""
OPENING = "How may I help you"
CONSTRAINTS = ("food", "area", "pricerange")
INVITES = {
    "food": r"What (kind|type) of food|would you like .* or .* food",
    "area": r"What (part of town|area)|would you like .*the (north|south|east|west|centre)",
    "pricerange": r"(Would you like|What) .*price range.*\?|would you like .*price range",
    "agreed": r"right ?\?|Did you say|confirm",
    "goal": r"How may I help|there is no (?!other)|tell me again|can't hear",
}
"""The item that each kind of prompt asks for. Any other prompt tells of a restaurant, and so invites a request."""
REQUESTS = {Request.REPEAT: "repeat", Request.RESTART: "restart", Request.STOP: "bye"}


@cache
def started() -> Dialogue:
    return ontovox.load(Path(__file__).parent / "restaurant" / "restaurant.yaml").start()


def expected(prompt: str) -> Expectation:
    """The item that a prompt asks about, and then the others that make sense at that point of a call."""
    asked = next((item for item, asks in INVITES.items() if re.search(asks, prompt)), "request")
    others = ("courtesy",) if asked == "request" else ()
    items = tuple(dict.fromkeys((asked, *CONSTRAINTS, "goal", "farewell", *others)))
    return Expectation(Move.ASK, 1, items, started().model.concept_of.get(asked))


def predict(field: str, most: int | None = None, typed: bool = False) -> set[str]:
    prompt, _, heard = field.partition("[USR]")
    hypotheses = [(text.strip(), None) for text in heard.split("[SEP]")][:most]
    expectation = expected(prompt)
    return labels(started().understand(heard if typed else hypotheses, expectation), expectation.items[0])


def labels(reading: Reading, asked: str) -> set[str]:
    found = {REQUESTS[reading.request]} if reading.request in REQUESTS else set()
    said = [claim for claim in reading.claims if claim.value is not None and claim.doubt != Doubt.INFERRED]
    values = {started().model.name_of(claim.about): claim.value for claim in said}
    act = "confirm" if values.get("goal") == "check" else "inform"
    for item, value in values.items():
        if item == "agreed":
            found.add("affirm" if value else "negate")
        elif value == "any":
            found.update(["inform-this-dontcare"] if item == asked or asked == "agreed" else [])
        elif item in CONSTRAINTS:
            found.add(f"{act}-{item}-{value}")
        elif item == "request":
            found.update(f"request-{detail.removeprefix('which ')}" for detail in value)
        elif item == "farewell":
            found.update(value.split())
        elif value == "alternative":
            found.add("reqalts")
    if "courtesy" in values and found <= {"bye"}:
        # The corpus leaves a courtesy unlabelled in a turn that has other business.
        found.add(values["courtesy"])
    return found


def f1(pairs: list[tuple[set[str], set[str]]]) -> float:
    return 200 * sum(len(found & right) for found, right in pairs) / sum(len(a) + len(b) for a, b in pairs)


def truth(turn: list[str]) -> set[str]:
    return set(filter(None, turn[2].strip().split(";")))


def report_repeats(calls: list[int], turns: list[list[str]]) -> None:
    """How a value was heard, and how it was heard when the same caller next said it."""
    last: dict[tuple[int, str], set[str]] = {}
    after: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for call, turn in zip(calls, turns, strict=True):
        found = predict(turn[0])
        for label in truth(turn):
            if slot := re.match(f"inform-({'|'.join(CONSTRAINTS)})-", label):
                heard = {other for other in found if other.startswith(slot[0])}
                if (before := last.get((call, label))) is not None:
                    first, second = ("right" if label in h else "wrong" if h else "lost" for h in (before, heard))
                    after[first]["the same" if first == "wrong" and heard == before else second] += 1
                last[call, label] = heard
    for first, counts in sorted(after.items()):
        print(f"After {counts.total()} {first}:", ", ".join(f"{n} {kind}" for kind, n in counts.most_common()))


def report(name: str, turns: list[list[str]]) -> None:
    right = list(map(truth, turns))
    found = [(predict(turn[0], most=1), predict(turn[0]), predict(turn[1], typed=True)) for turn in turns]
    scores = [f1(list(zip(way, right, strict=True))) for way in zip(*found, strict=True)]
    print(f"{name:<10}{len(turns):>6}" + "".join(f"{score:>12.1f}" for score in scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="turns, one to a line")
    parser.add_argument("--predict", action="store_true", help="print each line's labels; only its first field is read")
    parser.add_argument("--repeats", action="store_true", help="count how a value that is said again is heard")
    options = parser.parse_args()
    with options.file.open(encoding="utf-8") as file:
        turns = [line.rstrip("\n").split(FIELDS) for line in file]
    if options.predict:
        for turn in turns:
            print(";".join(sorted(predict(turn[0]))))
        return
    calls = list(accumulate(int(OPENING in turn[0]) for turn in turns))
    if options.repeats:
        report_repeats(calls, turns)
        return
    parts: dict[str, list[list[str]]] = {"tuned": [], "set aside": [], "all": turns}
    for call, turn in zip(calls, turns, strict=True):
        parts["tuned" if call % SET_ASIDE else "set aside"].append(turn)
    print(f"{'calls':<10}{'turns':>6}{'top':>12}{'N-best':>12}{'transcript':>12}")
    for name, part in parts.items():
        if part:
            report(name, part)


if __name__ == "__main__":
    main()
