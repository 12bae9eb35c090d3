"""Joins the everyday words in `grammars/everyday` to a medical ontology, by the names of its concepts."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import yaml

from ontovox.files import BUNDLED
from ontovox.files.yaml_nodes import LOADER

_FOLDER = BUNDLED / "grammars" / "everyday"
_FEWEST_SIGNS = 2
Entry = Mapping[str, str]


class Nearness(IntEnum):
    """How what was said stands to a concept."""

    SAME = 0
    KIND = 1
    LIKE = 2


class Link(NamedTuple):
    concept: str
    nearness: Nearness


_WIDER = {"kind_of": Nearness.KIND, "part_of": Nearness.KIND, "like": Nearness.LIKE, "may_be": Nearness.LIKE}


@cache
def layer(file: str) -> Mapping[str, Any]:
    data: Mapping[str, Any] = yaml.load((_FOLDER / f"{file}.yaml").read_bytes(), LOADER)
    return data


def listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def names_in(key: str, entry: Entry) -> list[str]:
    return [key, *listed(entry.get("names", ""))]


def is_medical(labels: Iterable[str]) -> bool:
    words = {word for label in labels for word in _key(label).split()}
    return len(words) >= _FEWEST_SIGNS and len(words & _signs()) >= _FEWEST_SIGNS


def by_name(named: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of two concepts with one name, the first has it."""
    concepts: dict[str, str] = {}
    for name, concept in named:
        concepts.setdefault(_key(name), concept)
    return concepts


class Everyday:
    def __init__(self, concepts: Mapping[str, str]) -> None:
        """The `concepts` are as `by_name` gives them."""
        self._concepts = dict(concepts)
        self._parts: Mapping[str, Entry] = layer("body")["parts"]
        self._sensations: Mapping[str, Entry] = layer("body")["sensations"]
        self._entries: Mapping[str, Entry] = {**layer("findings"), **self._sensations}
        self._own: dict[str, str] = {}
        self.names: dict[str, str] = {}
        """The everyday name of each concept that has one."""
        for key, entry in self._entries.items():
            names = [_key(name) for name in names_in(key, entry)]
            if concept := next((self._concepts[name] for name in names if name in self._concepts), ""):
                self._own[key] = concept
                self.names.setdefault(concept, key)
                for name in names:
                    self._concepts.setdefault(name, concept)

    def names_for(self, concept: str) -> list[str]:
        return [name for key, own in self._own.items() if own == concept for name in names_in(key, self._entries[key])]

    def means(self, name: str, concept: str) -> bool:
        return self._concepts.get(_key(name)) == concept

    def finding(self, key: str) -> Link | None:
        """The concept for a finding or a sensation, or else for what that is a kind of."""
        return next((Link(self._own[k], near) for k, near in _widened(key, self._entries) if k in self._own), None)

    def placed(self, sensation: str, part: str) -> Link | None:
        """The concept for a sensation in a part of the body, or else in what that is a part of."""
        for wider, nearness in _widened(part, self._parts):
            for where in names_in(wider, self._parts[wider]):
                for what in names_in(sensation, self._sensations[sensation]):
                    forms = (f"{where} {what}", f"{what} {where}", f"{what} in {where}", f"{what} of {where}")
                    if concept := next(filter(None, (self._concepts.get(_key(form)) for form in forms)), None):
                        return Link(concept, nearness)
        return None


def _widened(key: str, entries: Mapping[str, Entry]) -> Iterable[tuple[str, Nearness]]:
    reached = {key: Nearness.SAME}
    while step := next((step for step in _WIDER if step in entries[key]), None):
        key, nearness = entries[key][step], max(reached[key], _WIDER[step])
        if key in reached:
            break
        reached[key] = nearness
    return reached.items()


@cache
def _signs() -> frozenset[str]:
    return frozenset(_key((_FOLDER / "signs.txt").read_text(encoding="utf-8").partition("\n")[2]).split())


def _key(name: str) -> str:
    """The same for a name with or without articles, hyphens and plurals."""
    return " ".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.lower()) if word != "the")
