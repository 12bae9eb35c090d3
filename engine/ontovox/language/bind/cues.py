"""Binds the cues of a yes/no item that takes a sentence or several to say, and comes at any question."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.senses import Cue, Senses
from ontovox.language.utterance import STATEMENT, Clause, Group, Phrase, Utterance
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Expectation, Move, Reading

_ANSWERS = {True: Answer.YES, False: Answer.NO, None: Answer.UNKNOWN}


class Heard(NamedTuple):
    value: bool
    doubt: Doubt = Doubt.NONE


class _Said(NamedTuple):
    tag: str
    span: range
    denied: bool
    doubt: Doubt


class CueBinder:
    def __init__(self, model: DomainModel, senses: Senses, parts: Mapping[str, frozenset[str]]) -> None:
        """`parts` has the tags that together say each item."""
        self._model, self._senses, self._parts = model, senses, parts

    def bind(self, utterance: Utterance, expectation: Expectation, reading: Reading) -> list[range]:
        """Adds to the ordinary reading, and gives the positions of the words that it used."""
        is_volunteered, used = False, []
        for name, parts in self._parts.items():
            cues = list(_cues(utterance, name))
            if heard := _verdict(cues, parts):
                is_volunteered |= self._claim(name, heard, expectation, reading)
                used += [cue.span for cue in cues if (cue.tag != Cue.NO if heard.value else name in expectation.items)]
        if is_volunteered and expectation.asked and expectation.concept:
            reading.claims = [own for claim in reading.claims for own in self._borne_out(claim, utterance, expectation)]
        return used

    def _claim(self, name: str, heard: Heard, expectation: Expectation, reading: Reading) -> bool:
        """Whether it is a yes that was not asked for. A no counts only as an answer, or to query a yes on record."""
        key = self._model.key(name)
        is_open = name in expectation.items and expectation.move is not Move.REVIEW
        is_named = reading.confidence == 1 and any(claim.about == key for claim in reading.claims)
        if is_named or (is_open and reading.answer):
            return False
        reading.claims = [claim for claim in reading.claims if claim.about != key]
        if heard.value or is_open:
            reading.claims.append(Claim(key, heard.value, doubt=heard.doubt))
        elif expectation.answered.get(name):
            reading.claims.append(Claim(key, False, doubt=Doubt.WHICH))
        return heard.value and not is_open

    def _borne_out(self, claim: Claim, utterance: Utterance, expectation: Expectation) -> list[Claim]:
        """The "it hasn't" of "it hasn't been mended" is part of a cue, so an answer must have words of its own."""
        if set(expectation.items).isdisjoint(self._model.items_touched(claim.about, claim.value)):
            return [claim]
        clauses = [clause for clause in utterance.clauses if not clause.inert]
        groups = [group for clause in clauses for group in clause.groups if not _is_cue(group)]
        heads = (group.head for group in groups if group.head and group.value == claim.value)
        named = (concept for head in heads for concept in self._senses.concepts_of(head))
        if _ANSWERS[claim.value] in map(_answer, clauses) or any(
            self._model.ontology.is_a(claim.about, c) for c in named
        ):
            return [claim]
        is_described = any(group.places and not group.head for group in groups)
        return [claim._replace(doubt=claim.doubt or Doubt.WHICH)] if is_described else []


def _is_cue(group: Group) -> bool:
    return group.head is not None and group.head.kind == STATEMENT


def _answer(clause: Clause) -> Answer | None:
    """A yes, a no, a "don't know", or a short clause such as "she does"."""
    if clause.subject and clause.verb and not (clause.groups or clause.said or clause.unknown):
        return Answer.NO if clause.negative else Answer.YES
    return Answer.UNKNOWN if clause.unknown else clause.answer


def _cues(utterance: Utterance, item: str) -> Iterator[_Said]:
    """An item's cues, less those that are supposed or are someone else's."""
    for group in (group for clause in utterance.clauses for group in clause.groups):
        if group.head and _is_cue(group) and (doubt := _remoteness(utterance, group)) is not None:
            # A cue is no part of a list that is only perhaps denied, as in "no smell, old tap drips".
            denied = group.value is False and not (group.doubt and group.joint)
            doubt = Doubt.HEDGED if group.value is None else doubt
            yield from (_Said(tag, span, denied, doubt) for tag, name, span in group.head.senses if name == item)


def _remoteness(utterance: Utterance, cue: Group) -> Doubt | None:
    """None if a cue is supposed, disowned or someone else's. After an "and" or a comma, it only may be."""
    is_parted = has_subject = False
    for clause in (clause for clause in reversed(utterance.clauses) if clause.start <= cue.at):
        is_parted |= any(group.joint for group in clause.groups if group.at <= cue.at)
        lead = utterance.phrases[clause.start : min(clause.end, cue.at)]
        is_others = not has_subject and any(phrase.kind == "person" for phrase in lead)
        if not is_parted and (is_others or clause.inert == "disclaimer" or any(map(_supposes, lead))):
            return None
        if is_others or any("conditional" in phrase.classes for phrase in lead):
            return Doubt.WHOSE if is_others else Doubt.HEDGED
        if clause.opener in ("stop", "but"):
            break
        is_parted |= bool(clause.opener)
        has_subject |= clause.subject in ("first", "third", "patient")
    return Doubt.NONE


def _supposes(phrase: Phrase) -> bool:
    """ "I'd like it mended" is a wish that is had now."""
    return phrase.kind == "if" and "wishing" not in phrase.classes


def _verdict(cues: list[_Said], parts: frozenset[str]) -> Heard | None:
    said = {cue.tag: cue for cue in cues if not cue.denied}
    whole = [said[tag] for tag in ([Cue.YES] if Cue.YES in said else parts if parts <= said.keys() else ())]
    if Cue.NO in said and all(said[Cue.NO].span.stop >= cue.span.stop for cue in whole):
        return Heard(False)
    if whole:
        return Heard(True, _doubt_of(whole, said))
    near = {tag for tag, cue in said.items() if not cue.doubt}
    if (Cue.MAYBE in near or 2 * len(parts & near) > len(parts)) and Cue.RIVAL not in said:
        return Heard(True, Doubt.INFERRED)
    return Heard(False) if any(cue.denied and cue.tag in (Cue.YES, Cue.MAYBE) for cue in cues) else None


def _doubt_of(whole: list[_Said], said: dict[str, _Said]) -> Doubt:
    has_rival = Cue.RIVAL in said and not any(said[Cue.RIVAL].span.start in cue.span for cue in whole)
    return Doubt.CONFLICT if has_rival or Cue.NO in said else max(cue.doubt for cue in whole)
