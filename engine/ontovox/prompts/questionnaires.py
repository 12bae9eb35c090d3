"""Words for items that have a question and options in place of a name: how they are asked, and said back."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from textwrap import shorten

from ontovox.catalogue import say
from ontovox.linking import DomainModel
from ontovox.linking.stems import is_scale, is_yes_or_no, parts_of, points_of
from ontovox.plan.items import Item, ItemType
from ontovox.plan.templates import filled

MOST_TOLD = 12
_EXAMPLES = 3
_FEWEST_IN_A_RANGE = 4
_LONGEST_TOPIC = 72
_TRAILING_OFF = re.compile(r"\s*(?:\.{2,}|…)[:?]?$")


def uncapitalised(question: str) -> str:
    first = question.split()[0]
    return (
        question[0].lower() + question[1:] if (first[1:].islower() or first == "A") and "'" not in first else question
    )


def quoted(option: str) -> str:
    return say("scales.quoted", words=option.replace("_", " ").removesuffix("."))


def with_stem(stem: str, own: str) -> str:
    """A stem is a sentence of its own, or else runs on into the question."""
    stem, own = _TRAILING_OFF.sub("", stem), _as_question(own)
    if stem.endswith((".", "?", "!")):
        return f"{stem} {own[0].upper()}{own[1:]}"
    needs_comma = stem[-1:].isalnum() and re.match(say("scales.whole_question"), own)
    return f"{stem}{',' if needs_comma else ''} {uncapitalised(own)}".lstrip()


def _as_question(text: str) -> str:
    text = text.lstrip(".… ") or text
    return text if re.search(r"[.?!]$|\?.*\)$", text) else f"{text.rstrip(':;, ')}?"


def options_by_ear(item: Item, more: Sequence[str] = (), many: str = "scales.many") -> str:
    """To follow "You can say". Numbers in a row are a range, and options with a comma or an "or" are kept apart."""
    parts: list[str] = []
    for start, run in groupby(enumerate(item.values or points_of(item)), _start_of_range):
        options = [option for _, option in run]
        is_range = start is not None and len(options) >= _FEWEST_IN_A_RANGE
        parts += [say("scales.range", low=options[0], high=options[-1])] if is_range else map(quoted, options)
    if len(parts) > MOST_TOLD:
        parts = [say(many, count=len(item.values), examples=_any_of(parts[:_EXAMPLES]))]
    return _any_of([*parts, *more])


def _start_of_range(numbered: tuple[int, str]) -> int | None:
    place, option = numbered
    return int(option) - place if re.fullmatch(r"[0-9]{1,9}", option) else None


def _any_of(parts: Sequence[str]) -> str:
    if not parts[1:]:
        return "".join(parts)
    if any(re.search(say("scales.has_joint"), part) for part in parts):
        return say("scales.any_apart", rest="; ".join(parts[:-1]), last=parts[-1])
    return say("lists.any", rest=", ".join(parts[:-1]), last=parts[-1])


class Questionnaire:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.parts = parts_of(model.plan)
        self._told: dict[str, str] = {}

    def question(self, name: str, unworded: str, follows: str = "") -> str:
        """`unworded` is for an item with no question of its own. `follows` is the item that was just answered."""
        stem, own, bridge = self.parts[name]
        if not stem:
            return uncapitalised(_as_question(own or unworded))
        own = own or self._model.items[name].label or unworded
        if follows in self.parts and self.parts[follows].stem == stem:
            return uncapitalised(with_stem(bridge, own))
        return uncapitalised(with_stem(stem, own))

    def told(self, item: Item, follows: str = "") -> str:
        """The sentence that tells an item's options. Empty if they are in its question, or were in the last."""
        if follows in self.parts and item.path in self.parts:
            last, parts = self._model.items[follows], self.parts
            is_alike = (last.values, last.range, last.type) == (item.values, item.range, item.type)
            if is_alike and parts[follows].stem == parts[item.path].stem and self.told(last):
                return ""
        if item.path not in self._told:
            self._told[item.path] = self._telling(item)
        return self._told[item.path]

    def _telling(self, item: Item) -> str:
        points = points_of(item) if item.path in self.parts else ()
        if not (points or is_scale(item) or (item.is_choice and item.path in self.parts)):
            return ""
        if is_yes_or_no(item.values):
            return ""
        if item.takes_unlisted and item.path not in self.parts:
            # Any words will do, and each member would bring the list round again.
            return ""
        wording = f"{item.stem} {item.question}"
        names = (points[0], points[-1]) if points else (value.replace("_", " ") for value in item.values)
        if all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", wording, re.IGNORECASE) for name in names):
            return ""
        more = [say("lists.rest_of_any")] * item.takes_unlisted
        if item.type is ItemType.MULTIPLE:
            return say("scales.offer_several", options=options_by_ear(item, more, "scales.many_of_several"))
        return say("options.offer", options=options_by_ear(item, more))

    @cached_property
    def topics(self) -> dict[str, str]:
        """What each is called when its answer is said back: its label, or else as little as tells it from the rest."""
        items, own = self._model.items, {name: parts.own for name, parts in self.parts.items()}
        whole = {name: f"{parts.stem} {parts.own}".strip() for name, parts in self.parts.items()}
        topics = {name: items[name].label or _gist(own[name]) or self._model.label(name) for name in own}
        for longer in (own, whole):
            uses = Counter(topics.values())
            topics |= {name: _bare(longer[name]) for name in own if uses[topics[name]] > 1 and longer[name]}
        return topics


def _gist(question: str) -> str:
    """Without its asides, and the sentences round the one that asks."""
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])", re.sub(r"\s*\([^()]*\)", "", question) or question)
    asking = next((sentence for sentence in sentences if sentence.endswith("?")), sentences[0])
    return shorten(_bare(asking), _LONGEST_TOPIC, placeholder="...")


def _bare(question: str) -> str:
    return filled(question, lambda _: "...").strip(".…?:;, ")
