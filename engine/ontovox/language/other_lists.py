"""Gives each part of a reply to the list that it speaks of: "I take aspirin" is no answer to "any allergies?"."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.list_words import cues_of, is_taken_in_doses, root_of
from ontovox.language.lexicon.spelling import is_rare
from ontovox.language.unread import all_of, as_typed
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Move, Reading
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Roster

_BREAKS = frozenset({",", ".", ";", "!", "?", "\n", "--", "("})


class ListRouter:
    def __init__(self, model: DomainModel, lists: list[Item], read: Callable[[str, Expectation], Reading]) -> None:
        self._model, self._read = model, read
        self._lists = {item.name: item for item in lists if item.key}
        self._owner = {root: name for name, roots in cues_of(lists).items() for root in roots if name in self._lists}
        self._dosed = next((name for name, item in self._lists.items() if is_taken_in_doses(item)), "")

    def read(self, text: str, words: list[str], expectation: Expectation) -> Reading | None:
        """None if all of it is for the present question."""
        own = expectation.collection if expectation.path is not None else ""
        if self._takes_it_whole(expectation):
            return None
        parts = self._parts(words, expectation, own)
        if all(name == own for name, _ in parts):
            return None
        texts = as_typed(text, words, [span for _, span in parts])
        said = [(name, each) for (name, _), each in zip(parts, texts, strict=True)]
        others = [(each, self._read_for(name, each, expectation)) for name, each in said if name != own]
        if own:
            rest = ", ".join(each for name, each in said if name == own)
            reading = self._read(rest, expectation) if rest else Reading()
        elif any(other.updates for _, other in others):
            reading = self._beside(text, [each for each, other in others if other.updates], expectation)
        else:
            return None
        return _joined(reading, others, text)

    def _takes_it_whole(self, expectation: Expectation) -> bool:
        """A text does, and so does the list of a family."""
        model = self._model
        if expectation.path is None:
            return expectation.asked in model.items and model.items[expectation.asked].type is ItemType.TEXT
        asked = model.item_at(expectation.collection, expectation.path)
        is_text = asked.type is ItemType.TEXT or [part.type for part in asked.members.values()] == [ItemType.TEXT]
        return is_text or expectation.collection not in self._lists

    def _beside(self, text: str, taken: list[str], expectation: Expectation) -> Reading:
        """What the whole reply says of the plan's other items."""
        reading = self._read(text, expectation)
        reading.updates = [update for update in reading.updates if update.collection not in self._lists]
        reading.claims = [claim for claim in reading.claims if claim.doubt != Doubt.UNLISTED]
        reading.unread = tuple(left for left in reading.unread if not any(left in e or e in left for e in taken))
        reading.named, reading.correction = [], None
        return reading

    def _read_for(self, name: str, text: str, expectation: Expectation) -> Reading:
        if expectation.in_play is not None and expectation.move is not Move.REVIEW:
            return Reading(beyond_tolerance=True)
        move = Move.REVIEW if expectation.move is Move.REVIEW else Move.ASK
        members = expectation.answered.get(name) or Roster()
        asked = Expectation(
            move, expectation.tolerance, (name,), None, members, name, (), answered=expectation.answered
        )
        reading = self._read(text, asked)
        is_aside = expectation.path is None and move is Move.ASK
        return Reading() if is_aside and _is_by_the_way(reading, tokenize(text)) else reading

    def _parts(self, words: list[str], expectation: Expectation, own: str) -> list[tuple[str, range]]:
        """A clause that shows no list goes on from the one before."""
        clauses, owners = list(_clauses(words)), list[str]()
        for clause in clauses:
            said = words[clause.start : clause.stop]
            cued = self._cued(said)
            owner = cued or self._naming(said, expectation, own)
            if cued and owners and _refers_back(said):
                owners[-1] = cued
            owners.append(owner or (own if not owners or _is_an_answer(said) else owners[-1]))
        runs = [
            (name, [span for _, span in run])
            for name, run in groupby(zip(owners, clauses, strict=True), lambda p: p[0])
        ]
        return [(name, range(spans[0].start, spans[-1].stop)) for name, spans in runs]

    def _cued(self, words: list[str]) -> str:
        """The list of the first cue, unless that only describes the next word, as in "allergy tablets"."""
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if word in word_class("giving_reason", "inability"):
                break
            if self._dosed and word in word_class("being_on") and before in word_class("before_being_on"):
                return self._dosed
            is_verb = word in word_class("taking")
            describes = not is_verb and (after in word_class("portion") or root_of(after) in self._owner)
            if root_of(word) in self._owner and not describes:
                return self._owner[root_of(word)]
        return ""

    def _naming(self, words: list[str], expectation: Expectation, own: str) -> str:
        """The one list that has a member of this name, where no name is being asked for."""
        if own and expectation.move is Move.ASK and not (expectation.path and expectation.path[-1] != self._key(own)):
            return ""
        said = f" {' '.join(words)} "
        rosters = {name: expectation.answered.get(name) or () for name in self._lists}
        rosters |= {own: expectation.members or ()} if own else {}
        having = [
            name
            for name, roster in rosters.items()
            if any(f" {' '.join(tokenize(each))} " in said for m in roster if (each := m.get(self._key(name))))
        ]
        return having[0] if len(having) == 1 else ""

    def _key(self, name: str) -> str:
        return self._lists[name].key_name


def _clauses(words: list[str]) -> Iterator[range]:
    starts = [0]
    for at, (before, word) in enumerate(pairwise(words), 1):
        is_subject = english().kind_of(word) in ("who", "who_is") and before not in word_class("giving_reason")
        is_joined = english().kind_of(before) in ("and", "but")
        opens = before in _BREAKS or english().kind_of(word) in ("and", "but") or (is_subject and not is_joined)
        starts += [at] if opens and word not in _BREAKS and any(map(str.isalnum, words[starts[-1] : at])) else []
    return (range(start, stop) for start, stop in pairwise([*starts, len(words)]))


def _is_an_answer(words: list[str]) -> bool:
    """A yes or no is for the present question, wherever it stands."""
    return any(english().kind_of(word) in ("no", "nope", "none", "yes") for word in words[:2])


def _is_by_the_way(reading: Reading, words: list[str]) -> bool:
    """To a question about something else, "I take sugar" is an answer, and adds no member."""
    is_bare = all(len(member.values) < 2 for update in reading.updates for member in update.members)
    is_meant = any(is_rare(word) or english().kind_of(word) in ("also", "fix") for word in words)
    return is_bare and not is_meant and any(update.doubt == Doubt.UNLISTED for update in reading.updates)


def _refers_back(words: list[str]) -> bool:
    """ "Penicillin, I'm allergic to it"."""
    said = [word for word in words if word.isalpha()]
    is_denied = any(english().kind_of(word) == "not" for word in said)
    return said[-1] in word_class("thing_spoken_of") and not is_denied


def _joined(reading: Reading, others: list[tuple[str, Reading]], text: str) -> Reading:
    """What gave its own list nothing is unread, and may have borne on the rest."""
    for said, other in others:
        if not other.updates and other.answer is not Answer.NO:
            reading = reading.doubted(Doubt.SKIPPED)
        known = {update.collection: update for update in reading.updates}
        for update in other.updates:
            if earlier := known.get(update.collection):
                earlier.members += update.members
                earlier.doubt = earlier.doubt or update.doubt
            else:
                reading.updates.append(update)
        reading.unread += other.unread if other.updates else all_of(said)
        reading.beyond_tolerance |= other.beyond_tolerance
        reading.confidence = min(reading.confidence, other.confidence)
    reading.text, reading.correction = text, None
    return reading
