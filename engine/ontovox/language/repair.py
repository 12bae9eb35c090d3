"""Repair within a reply: "45, sorry, 54", "no, I mean yes", "not the red but the green", "a cough, scratch that".

What follows a word of repair replaces the nearest earlier chunk of its own sort. That needs no knowledge of the plan.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ontovox.language.phrases import nearest
from ontovox.language.utterance import NUMBER, PEOPLE, SIDE_OF, THING, Phrase, Utterance

_ANSWER, _NAME, _CHOICE = "answer", "name", "value"
_SORTS = {NUMBER: NUMBER, PEOPLE: PEOPLE, THING: THING, _CHOICE: _CHOICE, SIDE_OF: SIDE_OF, "lineage": SIDE_OF}
_SORTS |= dict.fromkeys(("finding", "kind_of", "akin", "place"), _NAME)
_ENDING = frozenset({"stop", "but", "and"})
_ADDING = frozenset({"also", "likewise"})
_PAUSES = frozenset({"filler", "comma", "colon"})
_LONGEST_NAME = 4
"""How many phrases may follow the head of a name, as in "pain in the left wrist"."""


class _Chunk(NamedTuple):
    at: int
    sort: str
    phrase: Phrase
    denied: bool = False


def repaired(utterance: Utterance) -> Utterance:
    """The same utterance, with what it takes back marked as `replaced` or `retracted`."""
    chunks = sorted(_chunks(utterance), key=lambda chunk: chunk.at)
    markers = sorted(set(utterance.corrections))
    for marker, following in pairwise([*markers, len(utterance.phrases)]):
        earlier = [chunk for chunk in chunks if chunk.at < marker and chunk.at not in utterance.replaced]
        end = _end_of_repair(utterance.phrases, marker, following)
        later = [chunk for chunk in chunks if marker < chunk.at < end]
        if old := _restarted(utterance.phrases, earlier, marker):
            utterance.replaced[old.at] = earlier[-1].at
            if not later or later[0].sort != earlier[-1].sort:
                continue
        if earlier and (later or end != following or following == len(utterance.phrases)):
            _repair(utterance, marker, end, earlier, later)
    _mark_contrasts(utterance, chunks)
    return utterance


def _chunks(utterance: Utterance) -> Iterator[_Chunk]:
    for clause in utterance.clauses:
        if clause.answer or (clause.unknown and not (clause.groups or clause.said)):
            yield _Chunk(clause.at, _ANSWER, utterance.phrases[clause.at])
    denied = {said.at for clause in utterance.clauses for said in clause.said if said.denied}
    for at, phrase in enumerate(utterance.phrases):
        if phrase.kind in _SORTS:
            group = utterance.group_at.get(at)
            is_denied = at in denied or (group is not None and group.value is False and not group.doubt)
            # A layer that keeps a phrase's senses gives its sort as its value.
            sort = f"{_CHOICE} {phrase.value}" if phrase.senses else _SORTS[phrase.kind]
            yield _Chunk(at, sort, phrase, is_denied)


def _restarted(phrases: list[Phrase], earlier: list[_Chunk], marker: int) -> _Chunk | None:
    """What the last chunk replaces, if the word of repair comes after both: "my aunt, well, my cousin actually"."""
    if len(earlier) < 2 or earlier[-1].sort == _ANSWER or earlier[-1].denied:
        return None
    *before, new = earlier
    between, after = phrases[before[-1].at + 1 : new.at], phrases[new.at + 1 : marker]
    if not (any(p.value == "pause" for p in between) and all(p.kind in _PAUSES for p in (*between, *after))):
        return None
    return next((old for old in reversed(before[-2:]) if old.sort == new.sort), None)


def _end_of_repair(phrases: list[Phrase], marker: int, limit: int) -> int:
    """A repair runs to the end of its clause. "Sorry." may be a sentence by itself."""
    first = next((at for at in range(marker + 1, limit) if phrases[at].kind not in _PAUSES | {"stop"}), limit)
    return next((at for at in range(first, limit) if phrases[at].kind in _ENDING), limit)


def _repair(utterance: Utterance, marker: int, end: int, earlier: list[_Chunk], later: list[_Chunk]) -> None:
    phrases = utterance.phrases
    if nearest(phrases, marker, -1, _PAUSES).kind == "and" or any(p.kind in _ADDING for p in phrases[marker:end]):
        return
    pairs = _counterparts(earlier, [chunk for chunk in later if not chunk.denied])
    is_mild = phrases[marker].value in ("mild", "ought") and nearest(phrases, marker, -1, _PAUSES).kind != "fix"
    if is_mild and pairs and pairs[0][0].sort in (PEOPLE, THING):
        # "Actually" brings up somebody else as often as it corrects.
        pairs = []
    changed = {old.sort for old, new in pairs if old.phrase.value != new.phrase.value}
    if pairs and not {PEOPLE, _NAME} <= changed:
        utterance.replaced |= {old.at: new.at for old, new in pairs}
    else:
        utterance.retracted.add(earlier[-1].at)


def _counterparts(earlier: list[_Chunk], later: list[_Chunk]) -> list[tuple[_Chunk, _Chunk]]:
    """Each later chunk with the one that it replaces. After the first, they must come in the order first said."""
    pairs: list[tuple[_Chunk, _Chunk]] = []
    for new in later:
        taken = {old.sort for old, _ in pairs}
        alike = [old for old in earlier if old.sort == new.sort and (not pairs or old.at > pairs[0][0].at)]
        if alike and new.sort not in taken:
            pairs.append((max(alike, key=lambda old: (_is_same_kind(old, new, alike[-1]), old.at)), new))
        elif not pairs and new.sort != _ANSWER:
            break
    return pairs


def _is_same_kind(old: _Chunk, new: _Chunk, last: _Chunk) -> bool:
    """A number with a unit replaces one in that unit. In "pain in the wrist", a place replaces only the wrist."""
    if new.sort == NUMBER:
        return bool(new.phrase.value.unit) and new.phrase.value.unit == old.phrase.value.unit
    if new.sort == _NAME and last.at - old.at <= _LONGEST_NAME:
        return (old.phrase.kind == "place") == (new.phrase.kind == "place")
    return False


def _mark_contrasts(utterance: Utterance, chunks: list[_Chunk]) -> None:
    """ "Not 45 but 54" and "54, not 45"."""
    for one, other in pairwise(chunks):
        if one.sort == other.sort and one.sort in (NUMBER, _CHOICE) and one.denied != other.denied:
            old, new = (one, other) if one.denied else (other, one)
            utterance.contrasts[old.at] = new.at
