"""What each stretch of the latest reply was taken for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ontovox.api import Dialogue
from ontovox.api.events import words_of
from ontovox.api.readings import read_stored
from ontovox.doubts import UNASSERTED
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.matching import Match
from ontovox.language.stages import Bound
from ontovox.language.unread import as_typed
from ontovox.language.utterance import ANOTHER, HEADS, NUMBER, PEOPLE, SKIPPED, Option, Phrase
from ontovox.meaning import MemberUpdate, Reading
from ontovox.plan.members import RELATION, SIDE, plain
from ontovox.scripts.recording import written

MOST_PROBED = 80
"""A reply is read once more for each of up to this many stretches."""
_OF_CONCEPTS = HEADS | {"feature", "place", "quality"}
_GLOSSES = {
    "hedge": "a hedge",
    "think": "a hedge",
    "not": "a denial",
    "fix": "a correction",
    "if": "a supposition",
    "person": "someone else",
    "past": "in the past",
}
_NEARNESS = {"kind_of": "a kind of ", "akin": "like ", "place": "place: ", "quality": "quality: "}


@dataclass
class Stretch:
    start: int
    end: int
    meanings: list[str] = field(default_factory=list)
    is_unread: bool = False


def stretches(dialogue: Dialogue) -> list[dict[str, object]]:
    """All of the reply, in order. There is none before sign-in, as it may hold a PIN."""
    exchange = dialogue.log[-1]
    if not exchange.reading or exchange.reply is None:
        return []
    # The dialogue changes its own copy of a reading as it takes it.
    reading = read_stored(dict(exchange.reading), words_of(exchange.reply))
    return [
        {
            "words": reading.text[each.start : each.end].strip(),
            "taken_for": list(dict.fromkeys(each.meanings)),
            "unread": each.is_unread,
        }
        for each in _Glosser(dialogue, reading).stretches()
    ]


class _Glosser:
    """A phrase that the vocabulary knows is named by it. Of any other, it finds what the reading would lack without."""

    def __init__(self, dialogue: Dialogue, reading: Reading) -> None:
        self._dialogue, self._reading, self._text = dialogue, reading, reading.text
        self._reader, self._words = dialogue.understanding.patterns(), tokenize(reading.text)
        self._all = self._meanings(reading)
        revised = dialogue.manager.revised
        self._revised = [] if revised is None else self._meanings(revised)
        unread = () if dialogue.manager.used_whole(reading) else reading.unread
        self._unread = [
            range(at, at + len(words)) for words in unread if words and (at := self._text.rfind(words)) >= 0
        ]

    def stretches(self) -> list[Stretch]:
        parsed = self._reader.parsed(self._text, self._dialogue.answered, self._dialogue.strict)
        if parsed and set(self._meanings(parsed[1].reading)) == set(self._all):
            found = self._by_phrases(*parsed)
        else:
            found = self._by_words()
        found = _joined(found)
        read = [each for each in found if not each.is_unread]
        if len(read) == 1 and self._all:
            read[0].meanings = self._all
        if (revised := self._dialogue.manager.revised) is not None and revised.claims:
            for stretch in read:
                stretch.meanings = [meant for each in stretch.meanings for meant in self._as_revised(each)]
        return found or ([Stretch(0, len(self._text), is_unread=True)] if self._text.strip() else [])

    def _as_revised(self, meaning: str) -> list[str]:
        """In "sorry, I meant no", the no is no answer to the present question."""
        is_dropped = meaning in self._all and meaning not in self._revised
        return [each for each in self._revised if each not in self._all] if is_dropped else [meaning]

    def _by_phrases(self, match: Match, bound: Bound) -> list[Stretch]:
        phrases, claimed = bound.utterance.phrases, bound.claimed()
        inert = {at: clause.inert for clause in bound.utterance.clauses for at in range(clause.start, clause.end)}
        placed = self._placed([range(phrase.start, phrase.end) for phrase in phrases])
        for at, stretch in placed.items():
            phrase = phrases[at]
            known = self._known_as(phrase)
            if known and phrase.kind in HEADS and inert.get(at) in UNASSERTED and phrase.start not in claimed:
                known += f", but {UNASSERTED[inert[at]]}"
            stretch.meanings += [known] if known else self._made_of(phrase, stretch, phrase.start in claimed)
            if not match.guessed.isdisjoint(range(phrase.start, phrase.end)):
                stretch.meanings.append(f"respelt as {' '.join(match.words[phrase.start : phrase.end])}")
        return list({id(stretch): stretch for stretch in placed.values()}.values())

    def _by_words(self) -> list[Stretch]:
        """For a reply that a scale, a cue, an enquiry, tick boxes or a further reader had a hand in."""
        placed = self._placed([range(at, at + 1) for at in range(len(self._words))])
        found = list({stretch.start: stretch for stretch in placed.values()}.values())
        is_repeatable = set(self._read(self._text)) == set(self._all)
        for stretch in found if is_repeatable else ():
            stretch.meanings = [] if stretch.is_unread else self._lost_without(stretch)
        return found

    def _placed(self, spans: Sequence[range]) -> dict[int, Stretch]:
        """By their positions, the spans that hold words. Those within one typed word, as in "2cm", share a stretch."""
        own = {at: span for at, span in enumerate(spans) if any(self._words[word][0].isalnum() for word in span)}
        placed: dict[int, Stretch] = {}
        last = Stretch(0, 0)
        for at, typed in zip(own, as_typed(self._text, self._words, list(own.values())), strict=True):
            if (start := self._text.find(typed, last.end)) >= 0 and not self._text[last.end : start].strip(" ,;"):
                is_unread = any(start in unread for unread in self._unread)
                last.end, last = start, Stretch(start if placed else 0, start + len(typed), is_unread=is_unread)
            elif (start := self._text.find(typed, last.start)) >= 0:
                last.end = max(last.end, start + len(typed))
            placed[at] = last
        last.end = len(self._text)
        return placed

    def _known_as(self, phrase: Phrase) -> str:
        kind, value, vocabulary = phrase.kind, phrase.value, self._reader.vocabulary
        if kind in _OF_CONCEPTS and isinstance(value, str) and set(value.split("+")) <= vocabulary.concepts.keys():
            return _NEARNESS.get(kind, "") + " or ".join(map(self._label, vocabulary.concepts_of(phrase)))
        if isinstance(value, Option) and value.item in value.meanings:
            return f"{value.item} = {written(value.meanings[value.item])}"
        if kind == "item":
            return f"the item {value}"
        return _GLOSSES.get("person" if value == ANOTHER and kind == "filler" else kind, "")

    def _made_of(self, phrase: Phrase, stretch: Stretch, is_claimed: bool) -> list[str]:
        if phrase.kind == SKIPPED:
            return ["not in the vocabulary"]
        if stretch.is_unread:
            return ["a number"] if phrase.kind == NUMBER else []
        if phrase.kind == PEOPLE:
            return self._kinship_in(phrase, stretch) or ["whom it is about"]
        if phrase.kind == NUMBER:
            return self._values_in(phrase, stretch) or ["a number"]
        if phrase.kind in ("verb", "in", "the", "a", "and", "who"):
            return []
        return self._lost_without(stretch) if is_claimed or phrase.kind in ("no", "yes", "none") else []

    def _kinship_in(self, people: Phrase, stretch: Stretch) -> list[str]:
        # Whoever is named by way of this person is lost too, and comes later.
        lost = self._lost_without(stretch) if people.value.steps else []
        kin = [next((each for each in lost if each.startswith(f"{name} =")), "") for name in (RELATION, SIDE)]
        return list(filter(None, kin))

    def _values_in(self, number: Phrase, stretch: Stretch) -> list[str]:
        lost, ending = self._lost_without(stretch), f" = {written(number.value.value)}"
        own = [each for each in self._all + self._revised if each.endswith(ending) and number.value.second is None]
        return [each for each in own if each in lost] or own or lost

    def _lost_without(self, stretch: Stretch) -> list[str]:
        if len(self._words) > MOST_PROBED:
            return []
        left = self._read(f"{self._text[: stretch.start]} {self._text[stretch.end :]}")
        return [each for each in self._all if self._all.count(each) > left.count(each)]

    def _read(self, text: str) -> list[str]:
        return self._meanings(self._reader.read(text, self._dialogue.answered, self._dialogue.strict))

    def _meanings(self, reading: Reading) -> list[str]:
        meanings = [f"{self._label(claim.about)} = {written(plain(claim.value))}" for claim in reading.claims]
        meanings += [" or ".join(map(self._label, each.concepts)) for each in reading.ambiguities]
        meanings += _of_members(member for told in reading.updates for member in told.members)
        meanings += [f"names {self._label(about)}" for about in reading.named]
        meanings += [f"{name} = {' or '.join(rows)}" for name, rows in reading.query.namesakes.items() if rows]
        meanings += ["one of those last listed"] * (reading.query.position is not None)
        said = {"answer": reading.answer, "request": reading.request, "no to the other": reading.denies}
        return meanings + [f"{kind} {value}" for kind, value in said.items() if value]

    def _label(self, about: str) -> str:
        ontology = self._dialogue.model.ontology
        return ontology[about].label if about in ontology else about


def _of_members(members: Iterable[MemberUpdate]) -> Iterator[str]:
    for member in members:
        yield from (f"{name} = {written(plain(value))}" for name, value in member.values.items())
        yield from _of_members(member.parts)


def _joined(found: list[Stretch]) -> list[Stretch]:
    """Neighbours that came to the same are one stretch."""
    joined: list[Stretch] = []
    for stretch in found:
        if joined and (joined[-1].meanings, joined[-1].is_unread) == (stretch.meanings, stretch.is_unread):
            joined[-1].end = stretch.end
        else:
            joined.append(stretch)
    return joined
