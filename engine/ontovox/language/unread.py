"""Gives the stretches of a reply that no binder claimed, in the user's own words."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Set
from functools import cache
from itertools import groupby, pairwise

from ontovox.grammar.tokens import tokenize
from ontovox.language.alarms.clauses import clauses_of, framing_words
from ontovox.language.lexicon.english import english, phrase_class, word_class
from ontovox.language.lexicon.phrase_trie import Phrases
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import HEADS, NUMBER, SKIPPED, Phrase, Utterance

_HARMLESS = frozenset(
    {"filler", "and", "but", "also", "fix", "ok", "it", "it_is", "so", "who", "who_is", "only", "the"}
)
_SCRAPS = frozenset({"think", "hedge", "normal", "verb"})
"""Beside something that was read, these tell nothing by themselves."""
_TELLING = HEADS | {SKIPPED, "quality", "word"}
_TYPED_WORD = re.compile(r"\S+?(?:[,.;!?](?=[^\W\d]{2})|(?!\S))")
"""With its punctuation, after which a space may have been left out."""


def unread_in(text: str, words: list[str], utterance: Utterance, claimed: Container[int]) -> tuple[str, ...]:
    """`claimed` has the positions of the `words` that the reading was made from. Greetings and thanks are left out."""
    telling = {phrase.start for phrase in utterance.phrases if _tells(phrase)}
    stretches: list[range] = []
    for part in _parts(utterance):
        left = _left_of(part, claimed, telling)
        if _is_harmless(words[left.start : left.stop], _HARMLESS | _SCRAPS):
            continue
        between = range(stretches[-1].stop, left.start) if stretches else range(0)
        joins = stretches and not any(at in claimed for at in between) and _is_harmless(words[at] for at in between)
        stretches.append(range(stretches.pop().start if joins else left.start, left.stop))
    return tuple(as_typed(text, words, stretches))


def all_of(text: str) -> tuple[str, ...]:
    """What is unread of a reply that gave nothing."""
    return () if _is_harmless(tokenize(text)) else (text.strip(),)


def with_unmeasured(text: str, words: list[str], unread: tuple[str, ...]) -> tuple[str, ...]:
    """Where findings have details, "pea-sized" and "since March" matter, though they give no value."""
    stretches = [range(start, end) for start, end, _ in _unmeasured().find(words)]
    own = (said.rstrip(".") for said in as_typed(text, words, stretches))
    return (*unread, *(said for said in own if not any(said in other for other in unread)))


@cache
def _unmeasured() -> Phrases:
    return Phrases((("unmeasured", name) for name in phrase_class("unmeasured")), hiding={"unmeasured"})


def said_besides(text: str, own: Container[str]) -> list[str]:
    """The clauses that have more than small words, and the `own` words of what was asked.

    It is for replies before sign-in, which are listened to for emergencies, and not parsed.
    """
    small = framing_words("glue") | word_class("naming_digits", "naming_pins")
    return [
        _trimmed(text[clause.start : clause.end])
        for clause in clauses_of(text)
        if not _is_harmless(word for word in clause.words if word not in small and word not in own)
    ]


def _tells(phrase: Phrase) -> bool:
    return phrase.kind in _TELLING or (phrase.kind == NUMBER and "number_pronoun" not in phrase.classes)


def _parts(utterance: Utterance) -> list[range]:
    """The words of each part of each clause. Every word is in one, and "her" stays with "her mother"."""
    phrases = utterance.phrases
    firsts = (span.start - (phrase_at(phrases, span.start - 1).kind == "the") for span in utterance.spans())
    starts = sorted({0, *(phrases[at].start for at in firsts), phrases[-1].end})
    return [range(start, end) for start, end in pairwise(starts)]


def _left_of(part: range, claimed: Container[int], telling: Set[int]) -> range:
    """All of a part if none of it was claimed, and otherwise what lies around its unclaimed `telling` words."""
    runs = [list(run) for is_claimed, run in groupby(part, claimed.__contains__) if not is_claimed]
    left = [at for run in runs if len(run) == len(part) or not telling.isdisjoint(run) for at in run]
    return range(left[0], left[-1] + 1) if left else range(0)


def as_typed(text: str, words: list[str], stretches: Collection[range]) -> Iterator[str]:
    """Words of letters or digits come out the same however the text is cut, so they are counted off in both."""
    if not stretches:
        return
    spans = [found.span() for found in _TYPED_WORD.finditer(text) for word in tokenize(found[0]) if word[0].isalnum()]
    span_at = dict(zip((at for at, word in enumerate(words) if word[0].isalnum()), spans, strict=False))
    for stretch in stretches:
        own = [span_at[at] for at in stretch if at in span_at] or [(0, len(text))]
        yield _trimmed(text[own[0][0] : own[-1][1]])


def _is_harmless(said: Iterable[str], kinds: Container[str] = _HARMLESS) -> bool:
    """Greetings, thanks, hesitation and the like."""
    words = [word for word in said if word[0].isalnum()]
    phrases = english().matcher.cover(words) if words else ()
    return all(phrase.kind in kinds or words[phrase.start] in _polite() for phrase in phrases)


@cache
def _polite() -> frozenset[str]:
    return word_class("apology") | framing_words("hesitation")


def _trimmed(words: str) -> str:
    first, _, rest = words.strip().partition(" ")
    return (rest if rest and english().kind_of(first.casefold()) in ("and", "but") else words).strip(" \t\n,;")
