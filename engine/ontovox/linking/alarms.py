"""Resolves the signs of a plan's alarms to concepts."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ontovox.errors import Problems
from ontovox.ontology import Concept, Ontology
from ontovox.plan.alarms import Alarm, Link, Sign


class Pattern(NamedTuple):
    """A sign whose terms are sets of concepts, each with its descendants."""

    terms: tuple[frozenset[str], ...]
    links: tuple[Link, ...]


class Watch(NamedTuple):
    alarm: Alarm
    signs: list[list[Pattern]]
    alone: Sequence[Pattern] = ()
    hints: Sequence[list[Pattern]] = ()
    unless: Sequence[Pattern] = ()
    concepts: Sequence[Concept] = ()
    """Those whose names are heard. An alarm's own ontology is heard whole, since unused names hide shorter ones."""

    def patterns(self) -> list[Pattern]:
        return [sign for group in (*self.signs, *self.hints, self.alone, self.unless) for sign in group]


def link_alarm(alarm: Alarm, usual: Ontology, own: Callable[[Alarm], Ontology], problems: Problems) -> Watch:
    ontology = own(alarm) if alarm.ontology else usual
    named: set[str] = set()

    def resolved(signs: Iterable[Sign]) -> list[Pattern]:
        patterns = []
        for sign in signs:
            with problems.caught():
                roots = [[ontology.find(name, sign.place) for name in term] for term in sign.terms]
                terms = tuple(frozenset(c for root in term for c in ontology.descendants(root)) for term in roots)
                patterns.append(Pattern(terms, sign.links))
                named.update(*terms)
        return patterns

    signs, hints = (list(map(resolved, groups)) for groups in (alarm.signs, alarm.hints))
    alone, unless = resolved(alarm.alone), resolved(alarm.unless)
    concepts = [ontology[concept] for concept in (ontology if alarm.ontology else sorted(named))]
    return Watch(alarm, signs, alone, hints, unless, concepts)
