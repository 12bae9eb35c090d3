"""The parts of a questionnaire's questions: the stem that a run of them shares, and what is each one's own."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Enquiry, Plan

_FEWEST_SHARED_WORDS = 4
_WIDEST_RATING = 10


class Parts(NamedTuple):
    stem: str
    own: str
    bridge: str = ""
    """What a later question keeps of the stem, without which it would ask for a yes or no: "how often have you"."""


def is_scale(item: Item) -> bool:
    """Whether it is a choice whose options nobody could guess, so that they are told."""
    if not item.is_choice or item.table or item.value_concepts or item.grammar:
        return False
    if item.stem or item.scale or item.link_id or item.scoring:
        return True
    if item.question and any(re.search(say("scales.printed"), value) for value in item.values):
        return True
    graded = [value for value in item.values if re.search(say("scales.graded"), value.replace("_", " "))]
    return len(item.values) > 2 and 2 * len(graded) > len(item.values)


def is_yes_or_no(options: Sequence[str]) -> bool:
    return {option.casefold() for option in options} == {say("values.yes"), say("values.no")}


def points_of(item: Item) -> tuple[str, ...]:
    """The numbers of a short rating, such as 0 to 10."""
    low, high = item.range
    is_short = item.type is ItemType.INTEGER and 0 <= low < high <= low + _WIDEST_RATING
    is_plain = not (item.units or item.over or item.grammar) and not (is_short and (low % 1 or high % 1))
    return tuple(map(str, range(int(low), int(high) + 1))) if is_short and is_plain else ()


def parts_of(plan: Plan) -> dict[str, Parts]:
    """For each item that is asked and said back as a questionnaire's is."""
    asked = (name for task in plan.tasks.values() if isinstance(task, Enquiry) for name, _ in task.ask)
    items = [plan.items[name] for name in dict.fromkeys([*asked, *plan.items]) if name in plan.items]
    items = [item for item in items if not (item.derive or item.external or item.detail_of or plan.questions)]
    parts = {
        item.name: Parts(item.stem.strip(), item.question.strip(), _bridge(item.stem.strip()))
        for item in items
        if not item.members and (item.stem or item.link_id or is_scale(item))
    }
    for values, alike in groupby(items, _shared_values):
        for stem, run in _runs(list(alike)) if values else ():
            parts |= {item.name: Parts(stem, _after(stem, item.question), _bridge(stem)) for item in run}
    return parts


def _shared_values(item: Item) -> tuple[str, ...]:
    if item.stem or not item.question:
        return ()
    return item.values if item.is_choice else points_of(item)


def _runs(items: list[Item]) -> Iterator[tuple[str, list[Item]]]:
    start = 0
    while start < len(items):
        stem, end = "", start + 1
        while end < len(items) and (
            shared := _opening(stem.split() or items[start].question.split()[:-1], items[end].question)
        ):
            stem, end = shared, end + 1
        if stem:
            yield stem, items[start:end]
        start = end


def _opening(so_far: list[str], question: str) -> str:
    """The words that both start with, up to the last place where the rest still means the same by itself."""
    pairs = zip(so_far, question.split()[:-1], strict=False)
    words = [word for word, _ in takewhile(lambda pair: pair[0].casefold() == pair[1].casefold(), pairs)]
    words = list(takewhile(lambda word: not re.search(say("scales.kept_in_each"), word), words))
    while words and not re.search(say("scales.stem_end"), words[-1]):
        words.pop()
    stem = " ".join(words)
    is_whole_question = (found := re.search(say("scales.bridge"), stem)) and not _bridge(stem) and not found.start()
    return "" if len(words) < _FEWEST_SHARED_WORDS or is_whole_question else stem


def _after(stem: str, question: str) -> str:
    return " ".join(question.split()[len(stem.split()) :])


def _bridge(stem: str) -> str:
    found = re.search(say("scales.bridge"), stem)
    bridge = " ".join(found.groups()).lower() if found else ""
    if not 0 < len(bridge) < len(stem):
        return ""
    return say("scales.in_that_time", bridge=bridge) if re.search(say("scales.period"), stem) else bridge
