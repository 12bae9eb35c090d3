"""Cuts unread words into clauses, and tells the words that name something from those that only frame it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ontovox.language.alarms.clauses import clauses_of, framing_words
from ontovox.language.alarms.framing import cues
from ontovox.language.lexicon.english import english
from ontovox.linking.everyday import layer, listed

_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_SENTENCE_END = re.compile(r"[.!?\n](?!\d)")
_GOING_ON = frozenset({"the", "so"})
_NAMING = frozenset({"", "describing", "trouble", "seen", "absent", "not"})
"""The kinds of general word that say nothing of who, when or whether."""


class Word(NamedTuple):
    start: int
    end: int
    text: str
    plain: str
    """In lower case, with no apostrophe."""
    dates: bool = False
    """Whether it is part of a phrase such as "used to"."""

    @property
    def denies(self) -> bool:
        """ "Can't" and "won't" do not: they tell of a trouble."""
        return self.plain in framing_words("denial")

    @property
    def names(self) -> bool:
        is_small = any(self.plain in framing_words(tag) for tag in ("glue", "supposition", "questioning", "subject"))
        return (
            english().kind_of(self.plain) in _NAMING
            and self.plain.isalpha()
            and not (is_small or self.denies or self.dates)
        )


class Wording(NamedTuple):
    """A clause of a reply."""

    reply: str
    words: list[Word]

    @property
    def quoted(self) -> str:
        return self.reply[self.words[0].start : self.words[-1].end]

    @property
    def said(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def undenied(self) -> str:
        return " ".join(word.text for word in self.words if not word.denies)

    @property
    def denies(self) -> bool:
        return any(word.denies for word in self.words)

    @property
    def may_complain(self) -> bool:
        """ "I'm sleeping fine" does not, and nor does "my chest" alone, near as they are to complaints."""
        praises = any(word.plain in _praising() for word in self.words[1:]) and not self.denies
        return not praises and any(word.names and word.plain.removesuffix("s") not in _placing() for word in self.words)

    @property
    def core(self) -> list[Word]:
        """From the first word that names something to the last."""
        naming = [at for at, word in enumerate(self.words) if word.names]
        return self.words[naming[0] : naming[-1] + 1] if naming else []

    @property
    def sentence(self) -> str:
        return self.reply[slice(*self._sentence_span())].strip()

    def _sentence_span(self) -> tuple[int, int]:
        start = max((end.end() for end in _SENTENCE_END.finditer(self.reply, 0, self.words[0].start)), default=0)
        stop = _SENTENCE_END.search(self.reply, self.words[-1].end)
        return start, stop.end() if stop else len(self.reply)

    def phrase(self, denied: bool) -> str:
        """The core as a name. Unless it is `denied`, it takes in a denial that comes before it."""
        first = next(word for word in self.words if word.names or (word.denies and not denied))
        words = self.words[self.words.index(first) : self.words.index(self.core[-1]) + 1]
        return " ".join(word.text for word in words).lower()

    def sentence_with(self, name: str, denied: bool) -> str:
        """Its sentence, with a name in place of the core. Unless it is `denied`, the name takes in any denial."""
        core, reply, (start, end) = self.core, self.reply, self._sentence_span()
        kept = [
            word for word in self.words if word.dates or (denied and word.denies) or not (word in core or word.denies)
        ]
        before = [word.text for word in kept if word.start < core[-1].end]
        words = " ".join([*before, name, *(word.text for word in kept[len(before) :])])
        return reply[start : self.words[0].start] + words + reply[self.words[-1].end : end]


@cache
def _praising() -> frozenset[str]:
    return frozenset(listed(layer("words")["classes"]["fine"]))


@cache
def _placing() -> frozenset[str]:
    parts = [f"{key} {entry.get('said', '')}" for key, entry in layer("body")["parts"].items()]
    return frozenset(word.removesuffix("s") for word in _WORD.findall(" ".join([*parts, layer("words")["locating"]])))


def _spans(reply: str) -> list[tuple[int, int]]:
    """A clause that starts with no mark and no pronoun, as "my toes" does, is the rest of the one before."""
    spans: list[tuple[int, int]] = []
    for clause in clauses_of(reply):
        goes_on = spans and clause.joint == "subject" and english().kind_of(clause.words[0]) in _GOING_ON
        spans.append((spans.pop()[0] if goes_on else clause.start, clause.end))
    return spans


def wordings(reply: str, unread: Iterable[str]) -> Iterator[Wording]:
    """The clauses in which some `unread` word names anything."""
    left: set[int] = set()
    for stretch in unread:
        start = reply.find(stretch, max(left, default=0))
        left.update(range(start, start + len(stretch)) if start >= 0 else ())
    skipped, joints = framing_words("hesitation"), framing_words("joint:and") | framing_words("joint:but")
    for start, end in _spans(reply):
        found = _WORD.finditer(reply, start, end)
        words = [Word(*each.span(), each[0], re.sub("['\u2019]", "", each[0].casefold())) for each in found]
        words = [
            word for at, word in enumerate(words) if word.plain not in skipped and (at or word.plain not in joints)
        ]
        cued = (cue for cue in cues().find([word.plain for word in words]) if "past" in cue.senses)
        dating = {at for cue in cued for at in range(cue.start, cue.end)}
        words = [word._replace(dates=at in dating) for at, word in enumerate(words)]
        if any(word.names and word.start in left for word in words):
            yield Wording(reply, words)
