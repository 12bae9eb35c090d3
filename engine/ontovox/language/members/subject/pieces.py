"""Cuts a reply into pieces that each speak of one party, so that some can be taken out and read apart."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.own_words import words_for
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Phrase

SPEAKER, ALONE, THING, OTHER_FINDING, SOMEBODY = "speaker", "speaker_alone", "thing", "other_finding", "somebody"
JOINING = frozenset({"stop", "comma", "colon", "and", "but"})
NEGATING = frozenset({"no", "not", "deny", "none", "nobody", "absent"})
_PASSED = frozenset({"filler", "adjective", "describing"})


@dataclass(eq=False)
class Piece:
    joiners: list[Phrase] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        return {phrase.kind for phrase in self.phrases} - {"filler"}

    @property
    def joined_by(self) -> set[str]:
        return {phrase.kind for phrase in self.joiners}

    def first(self, *kinds: str) -> int:
        """Where the first phrase of these kinds is, or else the end."""
        return next((at for at, phrase in enumerate(self.phrases) if phrase.kind in kinds), len(self.phrases))


class Reply:
    def __init__(
        self, phrases: list[Phrase], words: list[str], marked: list[str], entries: Entries, vocabulary: Vocabulary
    ) -> None:
        self.words = words
        self.marked = marked
        self._entries = entries
        self._vocabulary = vocabulary
        self._left = list(marked)
        self.pieces = self._cut(self._by_party(phrases))

    def words_of(self, phrases: Iterable[Phrase]) -> list[str]:
        return [word for phrase in phrases for word in self.words[phrase.start : phrase.end]]

    def says(self, tag: str, phrases: Iterable[Phrase]) -> bool:
        return not words_for(tag).isdisjoint(self.words_of(phrases))

    def names_only_an_item(self, piece: Piece) -> bool:
        things = [phrase for phrase in piece.phrases if phrase.kind == THING]
        return bool(things) and NUMBER not in piece.kinds and all(map(self._entries.is_an_item, things))

    def take_out(self, phrases: Iterable[Phrase], instead: str = "") -> None:
        for phrase in phrases:
            self._left[phrase.start : phrase.end] = [instead] + [""] * (phrase.end - phrase.start - 1)
            instead = ""

    def remove(self, piece: Piece) -> None:
        self.take_out(piece.joiners + piece.phrases, ".")

    def is_left(self, piece: Piece) -> bool:
        return any(self._left[phrase.start] not in ("", ".") for phrase in piece.phrases if phrase.kind != "filler")

    @property
    def rest(self) -> str:
        """What has not been taken out."""
        return " ".join(filter(None, self._left)).strip(" .,") if any(map(self.is_left, self.pieces)) else ""

    def _by_party(self, phrases: list[Phrase]) -> list[Phrase]:
        """Gives one kind to the words for the speaker, one to those for anybody else, and two to findings."""
        phrases = [self._sorted(phrase) for phrase in phrases]
        for at, phrase in enumerate(phrases):
            following = nearest(phrases, at, 1, _PASSED)
            owns = phrase[:2] == ("owner", "my") and following.kind == THING and self.words[phrase.start] != "our"
            # The "when I was" of "when I was diagnosed" is no age.
            was = phrase.kind == "uncounted" and self.says(SPEAKER, [phrase]) and following.kind in ("verb", "onset")
            if self.says("possession", [phrase]) and (
                phrase_at(phrases, at - 1).kind == "in" or following.value == "had"
            ):
                # "An aunt of mine" and "mine had it" are of somebody else.
                phrases[at] = phrase._replace(kind=SOMEBODY, value="")
            elif owns or was:
                phrases[at] = phrase._replace(kind=SPEAKER, value="owner" if owns else "")
            elif phrase.kind == ALONE and self.says("stress", [phrase]) and _follows_speaker(phrases[:at]):
                phrases[at] = phrase._replace(kind="filler")
        return phrases

    def _sorted(self, phrase: Phrase) -> Phrase:
        word = self.words[phrase.start] if phrase.end == phrase.start + 1 else ""
        if phrase.kind in HEADS:
            is_thing = self._entries.thing(self._vocabulary.concepts_of(phrase)[0])
            is_detail = self._entries.detail(self._vocabulary.concepts_of(phrase)[0])
            kind = THING if is_thing else "both" if is_detail else OTHER_FINDING if phrase.kind != "akin" else "akin"
            return phrase._replace(kind=kind)
        if kind := next((kind for kind in (SPEAKER, ALONE) if word in words_for(kind)), ""):
            return phrase._replace(kind=kind, value=phrase.kind)
        if phrase.kind in ("person", "pronoun") or phrase.value in ("third", "patient"):
            return phrase._replace(kind=SOMEBODY, value=phrase.kind)
        if phrase.kind == "owner" and phrase.value != "my":
            return phrase._replace(kind=SOMEBODY, value=phrase.kind)
        return phrase._replace(kind="filler") if word in words_for("stress") else phrase

    def _cut(self, phrases: list[Phrase]) -> list[Piece]:
        pieces = [Piece()]
        for at, phrase in enumerate(phrases):
            piece = pieces[-1]
            if piece.phrases and (phrase.kind in JOINING or self._starts_anew(piece, phrases, at)):
                pieces.append(piece := Piece())
            (piece.joiners if phrase.kind in JOINING else piece.phrases).append(phrase)
        return pieces

    def _starts_anew(self, piece: Piece, phrases: list[Phrase], at: int) -> bool:
        phrase, last, kinds = phrases[at], piece.phrases[-1], piece.kinds
        if last.kind == "query" or (kinds and kinds <= {"yes", "ok", "nope", "fix"}):
            return True
        if kinds == {"no"} and english().kind_of(self.words[phrase.start]) == "only":
            return True
        if phrase.kind == SPEAKER:
            return bool(kinds) and last.kind != "likewise" and not (phrase.value == "owner" and SPEAKER in kinds)
        is_like = self.says("like", [phrase]) and phrase_at(phrases, at + 1).kind in (PEOPLE, ALONE)
        if is_like or phrase.kind not in (PEOPLE, SOMEBODY):
            return is_like and bool(kinds)
        is_subject = nearest(phrases, at, 1, _PASSED | {"anaphor"}).kind in ("verb", "onset", "not", "death")
        return (is_subject and bool(kinds)) or ({SPEAKER, THING} <= kinds and last.kind != "in")


def _follows_speaker(phrases: list[Phrase]) -> bool:
    kinds = (phrase.kind for phrase in reversed(phrases) if phrase.kind in JOINING | {SPEAKER})
    return next(kinds, "") == SPEAKER
