"""Finds the words that point at members: "two laptops", "my son's phone", "the second one"."""

from dataclasses import dataclass

from ontovox.language.chunks.nominals import MOST_AT_ONCE, MOST_MENTIONED
from ontovox.language.members.entries import Entries
from ontovox.language.members.lists.numbers import LABEL
from ontovox.language.members.lists.words import DETAIL, KIND
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import NUMBER, Phrase

MENTION = "mention"
_OPENING = frozenset({"a", "the", "another", "other", "rank", "every", "it", "any"})
_MODIFYING = frozenset({"describing", "skipped", "past", "measure", "person", "filler", DETAIL, NUMBER})
_MOST_MODIFIERS = 4


@dataclass(slots=True)
class Mention:
    kind: str | None = None
    noun: str = ""
    count: int | None = None
    plural: bool = False
    rank: int | None = None
    indefinite: bool = False
    another: bool = False
    definite: bool = False
    other: bool = False
    every: str = ""
    headless: bool = False
    """Whether it has no noun, and so can only point: "one", "both"."""
    unsure: bool = False


class MentionFinder:
    def __init__(self, entries: Entries, phrases: list[Phrase], marked: list[str], counting: bool) -> None:
        """With `counting`, a small number by itself is how many members there are."""
        self._entries = entries
        self._phrases = phrases
        self._marked = marked
        self._counting = counting and all(phrase.kind != KIND for phrase in phrases)

    def joined(self) -> list[Phrase]:
        """The phrases with each mention as one, ahead of whatever was said inside it."""
        found: list[Phrase] = []
        for at, phrase in enumerate(self._phrases):
            if phrase.kind == KIND and self._kind(at + 1) == KIND and not phrase.value.value:
                continue
            if phrase.kind == KIND and found and found[-1].kind == MENTION and not phrase.value.value:
                continue
            if self._is_attributive(at, found):
                continue
            if not (mention := self._head(at)):
                found.append(phrase)
                continue
            if mention.plural and found and _is_count(found[-1], MOST_MENTIONED) and not _is_count(found[-1]):
                mention.count = found.pop().value.value
            start = self._start(found)
            inside = [word for word in found[start:] if not self._absorbed(mention, word)]
            found[start:] = [Phrase(MENTION, mention, (found[start:] or [phrase])[0].start, phrase.end), *inside]
        return found

    def _kind(self, at: int) -> str:
        return phrase_at(self._phrases, at).kind

    def _is_named(self, at: int) -> bool:
        return self._kind(at) == KIND and bool(self._phrases[at].value.value)

    def _is_attributive(self, at: int, found: list[Phrase]) -> bool:
        """The "sofa" of "one sofa bed", but not of "a sofa bed and piano", which is a list without its commas."""
        if not (self._is_named(at) and self._is_named(at + 1)) or self._start(found) == len(found):
            return False
        return not self._is_named(at + 2 + (self._kind(at + 2) == "and"))

    def _compares(self, at: int) -> bool:
        """The "more" of "it weighs more", and not of "two more"."""
        counted = self._kind(at - 1) in (NUMBER, "any", "no")
        alone = self._kind(at - 1) in ("", "yes", "comma", "a") and self._kind(at + 1) in ("", "stop", "comma")
        alone &= self._kind(at - 2) != "verb"
        return self._phrases[at].value == "more" and (self._kind(at + 1) == "than" or not (counted or alone))

    def _head(self, at: int) -> Mention | None:
        phrase, before = self._phrases[at], self._kind(at - 1)
        if phrase.kind == KIND:
            noun = (
                self._phrases[at + 1]
                if self._kind(at + 1) == KIND and not self._phrases[at + 1].value.value
                else phrase
            )
            # Only in a run of three or more are kinds with nothing between them surely a list.
            paired = self._is_named(at - 1) and not (self._is_named(at - 2) or self._is_named(at + 1))
            word, unsure = self._marked[phrase.end - 1], phrase.value.bare or (paired and self._is_named(at))
            return Mention(phrase.value.value, word, plural=self._is_plural(noun), unsure=unsure)
        if phrase.kind not in ("ones", "rank", "other", "another", "every", NUMBER) or self._leads_on(at):
            return None
        if self._compares(at):
            return None
        mention = Mention(headless=True, plural=phrase.kind == "ones")
        if phrase.kind == NUMBER:
            if not _is_count(phrase):
                return None
            if self._marked[phrase.start] == "one" and (before in _OPENING or self._is_described(at)):
                return mention
            is_subject = self._marked[phrase.start] == "one" and self._kind(at + 1) in (
                "verb",
                NUMBER,
                "measure",
                "with",
            )
            if not (is_subject or (self._counting and before not in ("measure", LABEL))):
                return None
        if phrase.kind == "every" and before in (NUMBER, KIND):
            return None
        self._absorbed(mention, phrase)
        return mention

    def _is_described(self, at: int) -> bool:
        """The "one" of "the 500 pound one"."""
        return self._kind(at - 1) in _MODIFYING and self._kind(at - 2) in ("the", "a")

    def _leads_on(self, at: int) -> bool:
        """Whether a noun follows that this word belongs to."""
        for later, phrase in enumerate(self._phrases[at + 1 : at + 2 + _MOST_MODIFIERS], at + 1):
            is_one = self._marked[phrase.start] == "one" and self._phrases[at].kind != NUMBER
            if phrase.kind in (KIND, "ones") or is_one or (phrase.kind == "another" and later == at + 1):
                return True
            opens = phrase.kind in _OPENING and self._phrases[at].kind == "every"
            if not (opens or phrase.kind in _MODIFYING):
                return False
        return False

    def _start(self, found: list[Phrase]) -> int:
        """Words before a noun are part of its mention only if a determiner comes before them."""
        start = len(found)
        for at in range(len(found) - 1, max(len(found) - _MOST_MODIFIERS - 3, -1), -1):
            phrase, opened = found[at], start < len(found) and found[start].kind in ("a", "the")
            is_partitive = opened and start == at + 2 and self._marked[found[at + 1].start] == "of"
            if opened and not (phrase.kind == "every" or (is_partitive and _is_count(phrase))):
                if start == at + 1 and self._marked[phrase.start] == "of":
                    continue
                break
            if phrase.kind in _OPENING or _is_count(phrase) or self._owns(phrase):
                start = at
            elif phrase.kind not in _MODIFYING or (phrase.kind == NUMBER and found[at - 1].kind == MENTION):
                break
        return start

    def _owns(self, phrase: Phrase) -> bool:
        return phrase.kind == "person" and self._marked[phrase.end - 1].endswith("s")

    def _absorbed(self, mention: Mention, phrase: Phrase) -> bool:
        word = self._marked[phrase.start]
        if _is_count(phrase):
            mention.count = phrase.value.value
            mention.unsure |= mention.count != 1 and not (mention.plural or mention.headless)
        elif phrase.kind == "rank":
            mention.rank = int(phrase.value)
        elif phrase.kind == "every":
            mention.every = phrase.value
        elif phrase.kind == "other":
            mention.other, mention.another = phrase.value == "the", phrase.value != "the"
        mention.indefinite |= phrase.kind == "a"
        mention.another |= phrase.kind == "another"
        mention.definite |= word == "the" or (phrase.kind == "it" and word != "it")
        return phrase.kind in _OPENING or _is_count(phrase) or self._owns(phrase) or word == "of"

    def _is_plural(self, phrase: Phrase) -> bool:
        word, key, value = self._marked[phrase.end - 1], self._entries.key, phrase.value.value
        own = " ".join((value, *key.value_synonyms.get(value, ()))) if key and value else ""
        return word.endswith("s") and "'" not in word and word not in own.casefold().replace("_", " ").split()


def _is_count(phrase: Phrase, most: int = MOST_AT_ONCE) -> bool:
    if phrase.kind != NUMBER or phrase.value.unit not in ("", "count"):
        return False
    return type(phrase.value.value) is int and 0 < phrase.value.value <= most
