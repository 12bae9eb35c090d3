"""What a phrase may mean in one domain, and how near it comes to each."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.errors import needs
from ontovox.language.lexicon.names import names_of
from ontovox.linking import DomainModel
from ontovox.linking.everyday import Nearness
from ontovox.meaning import Value
from ontovox.plan.items import ItemType
from ontovox.readers.encoder import Encoder, Vectors, unit
from ontovox.readers.everyday import everyday_wordings
from ontovox.readers.wording import Wording

with needs("similar"):
    import numpy as np

FOREIGN = ""
"""What a meaning is about if the plan lacks it. A clause that is nearest to one of these is left."""
MOST_KINDS = 200
"""Of the names of an item's narrower concepts, the nearest this many stand for it."""
_RANKED = 3
_DENIAL_GAIN = 0.02
_CENTRE_WEIGHT = 0.6
"""A meaning's score is this much the mean of its own names, and otherwise the nearest of all its names."""


class Meaning(NamedTuple):
    about: str
    """An item or an alarm."""
    value: Value
    name: str
    """Words in which the patterns hear it."""
    own: Sequence[str]
    kinds: Sequence[str] = ()


class Embedded(NamedTuple):
    """Clauses, with a vector for each as it was said, and one for each without its denial."""

    wordings: Sequence[Wording]
    said: Vectors
    undenied: Vectors


class Match(NamedTuple):
    score: float
    meaning: Meaning
    wording: Wording
    is_denied: bool
    """A denial belongs to the meaning if the clause is nearer with it, as "not sleeping" is to insomnia."""

    @property
    def reworded(self) -> str:
        return self.wording.sentence_with(self.meaning.name, self.is_denied)


class Meanings:
    def __init__(self, encoder: Encoder, meanings: Iterable[Meaning]) -> None:
        self.all = list(meanings)
        if not self.all:
            return
        self._names = encoder.cached([name for each in self.all for name in (*each.own, *each.kinds)])
        self._starts = np.cumsum([0, *(len(each.own) + len(each.kinds) for each in self.all[:-1])])
        owns = (self._names[start : start + len(each.own)] for start, each in zip(self._starts, self.all, strict=True))
        self._centres = unit(np.array([own.mean(axis=0) for own in owns]))

    def ranked(self, embedded: Embedded, among: Container[str] | None = None) -> list[list[Match]]:
        """For each clause, its few nearest meanings, best first."""
        wanted = [at for at, each in enumerate(self.all) if among is None or each.about in among]
        if not wanted:
            return [[] for _ in embedded.wordings]
        scores, undenied = (self._scores(vectors)[:, wanted] for vectors in (embedded.said, embedded.undenied))
        return [
            [
                Match(float(said[at]), self.all[wanted[at]], wording, wording.denies and bool(gains[at] < _DENIAL_GAIN))
                for at in (-said).argsort()[:_RANKED]
            ]
            for wording, said, gains in zip(embedded.wordings, scores, scores - undenied, strict=True)
        ]

    def _scores(self, phrases: Vectors) -> Vectors:
        """A row for each phrase, and a column for each meaning."""
        nearest = np.maximum.reduceat(np.einsum("pd,nd->pn", phrases, self._names), self._starts, axis=1)
        centre = np.einsum("pd,md->pm", phrases, self._centres)
        scores: Vectors = _CENTRE_WEIGHT * centre + (1 - _CENTRE_WEIGHT) * nearest
        return scores


def findings(model: DomainModel) -> Iterator[Meaning]:
    """A kind of an item is offered as the item, since a near miss says little about which kind it is."""
    same, kinds, foreign = _everyday(model)
    for concept in sorted(model.expansion, key=lambda concept: model.expansion[concept].distance):
        for name in () if model.items_at(concept) else model.items_above(concept)[:1]:
            kinds[name] += _names(model, concept)
    for name, concept in model.concept_of.items():
        item = model.items[name]
        if name not in model.unspoken:
            names = list(dict.fromkeys([*_names(model, concept, item.label), name.replace("_", " ")]))
            described = model.ontology[concept].definition.partition(". ")[0] or item.question
            own = [*_as_said(names), *same[name], *filter(None, [described])]
            yield Meaning(name, True, names[0], own, kinds[name][:MOST_KINDS])
    yield from (Meaning(FOREIGN, None, key, _as_said(phrases[:1]) + phrases[1:]) for key, phrases in foreign.items())


def _everyday(model: DomainModel) -> tuple[dict[str, list[str]], ...]:
    """The everyday phrases for each item, for kinds of it, and for each thing that the plan lacks."""
    same: dict[str, list[str]] = defaultdict(list)
    kinds, foreign = same.copy(), same.copy()
    for key, link, phrases in everyday_wordings(model.everyday) if model.everyday else ():
        if not (link and (items := model.items_above(link.concept))):
            foreign[key] += phrases
        elif link.nearness is Nearness.SAME and model.items_at(link.concept):
            same[items[0]] += phrases
        else:
            kinds[items[0]] += phrases
    return same, kinds, foreign


def _as_said(names: list[str]) -> list[str]:
    """Clauses are nearer to clauses than to bare names."""
    return [*names, *(say("similar.as_said", name=name) for name in names)]


def choices(model: DomainModel) -> Iterator[Meaning]:
    """The rows of a look-up table are proper names, which mean nothing."""
    for name, item in model.items.items():
        if item.type is ItemType.CHOICE and not (item.table or item.detail_of) and name not in model.unspoken:
            for value in item.values:
                concept = model.choices[name].concepts.get(value) if name in model.choices else None
                names = [*(_names(model, concept) if concept else ()), value.replace("_", " ")]
                yield Meaning(name, value, names[0], [*names, *item.value_synonyms.get(value, ())])


def alarms(model: DomainModel, alike: bool) -> Iterator[Meaning]:
    """An alarm's name is near every remark on its topic, so whole sentences stand for it, and others against it."""
    for name, alarm in model.plan.alarms.items():
        yield from (Meaning(name, alike, name, [each]) for each in (alarm.like if alike else alarm.unlike))


def _names(model: DomainModel, concept: str, label: str = "") -> list[str]:
    return [" ".join(name) for name, _ in names_of(model.ontology[concept], label)] or [model.label(concept)]
