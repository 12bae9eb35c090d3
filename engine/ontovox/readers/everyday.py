"""The everyday words as phrases to compare with: those of a plan's concepts, and those of all that it lacks."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.linking.everyday import Entry, Everyday, Link, Nearness, layer, listed, names_in

_LACKING = re.compile(r"^<(not|cannot)> ")
_MOST_FORMS = 3
"""How many wordings are taken from one expression with alternatives."""


class Wordings(NamedTuple):
    key: str
    link: Link | None
    phrases: list[str]


def everyday_wordings(everyday: Everyday) -> Iterator[Wordings]:
    body = layer("body")
    for key, entry in {**layer("findings"), **body["sensations"]}.items():
        yield Wordings(key, everyday.finding(key), [*names_in(key, entry), *_said(entry)])
        if sound := list(_opposites(entry)):
            yield Wordings(sound[0], None, sound)
    for sensation, part in product(body["sensations"], body["parts"]):
        link = everyday.placed(sensation, part) or everyday.finding(sensation)
        # In a part, it is only a kind of the bare sensation.
        link = link._replace(nearness=Nearness.KIND) if link and link == everyday.finding(sensation) else link
        yield Wordings(sensation, link, [f"{part} {sensation}"])


def _said(entry: Entry) -> Iterator[str]:
    return (phrase for expression in listed(entry.get("said", "")) for phrase in _forms(expression))


def _opposites(entry: Entry) -> Iterator[str]:
    """Being able to sleep is otherwise nearest to being unable to."""
    for expression in listed(f"{entry.get('said', '')}, {entry.get('maybe', '')}"):
        if _LACKING.match(expression):
            yield from (say("similar.able", phrase=phrase) for phrase in _forms(_LACKING.sub("", expression)))


def _forms(expression: str) -> Iterator[str]:
    classes = layer("words")["classes"]
    named = re.sub(r"<(\w+)>", lambda found: listed(classes.get(found[1], found[1]))[0], expression)
    slots = [slot.split("/") for slot in named.replace("*", "").replace("...", "").split()]
    return map(" ".join, islice(product(*slots), _MOST_FORMS))
