"""Finds the clauses of a reply that its reading takes no account of."""

import re
from collections.abc import Callable, Container, Hashable, Iterable, Iterator

from ontovox.grammar.tokens import tokenize
from ontovox.language.alarms.clauses import Clause, clauses_of, framing_words
from ontovox.language.lexicon.english import english, word_class
from ontovox.meaning import Reading

_HARMLESS = frozenset(
    {"filler", "and", "but", "also", "fix", "ok", "it", "it_is", "so", "who", "who_is", "only", "the"}
)
_MOST_TRIED = 40
"""Times that one reply is read again with a part left out. After that, any part in question is kept."""
_WORD = re.compile(r"\S+")


def unread_in(text: str, read: Callable[[str], Reading], knows: Callable[[str], bool], within: str) -> list[str]:
    """The clauses that add nothing to the reading, and the unknown words of those that do.

    Only clauses that are also `within` some other text are looked at.
    """
    meaning = _meaning(read(text))
    clauses = clauses_of(text)
    telling = [c for c in clauses if not _is_harmless(c) and text[c.start : c.end].strip(" ,") in within]
    if not meaning:
        return [within.strip()] if telling else []
    tries = iter(range(_MOST_TRIED))

    def is_needless(start: int, end: int) -> bool:
        return next(tries, None) is None or _meaning(read(f"{text[:start]} {text[end:]}")) == meaning

    spans: list[tuple[int, int]] = []
    for clause in telling:
        counts = len(clauses) == 1 or meaning & _meaning(read(text[clause.start : clause.end]))
        if not counts and is_needless(clause.start, clause.end):
            found: Iterable[tuple[int, int]] = [(clause.start, clause.end)]
        else:
            found = _around_unknown_words(text, clause, knows, is_needless)
        for start, end in found:
            joins = spans and not text[spans[-1][1] : start].strip()
            spans.append((spans.pop()[0] if joins else start, end))
    return [_trimmed(text[start:end]) for start, end in spans]


def _around_unknown_words(
    text: str, clause: Clause, knows: Callable[[str], bool], is_needless: Callable[[int, int], bool]
) -> Iterator[tuple[int, int]]:
    """Each stretch that the reading can do without, as wide as can be, that holds an unknown word."""
    words = list(_WORD.finditer(text, clause.start, clause.end))
    done = 0
    for at, word in enumerate(words):
        if at >= done and not all(map(knows, tokenize(word[0]))) and is_needless(*word.span()):
            first, last = at, at
            while last + 1 < len(words) and is_needless(words[first].start(), words[last + 1].end()):
                last += 1
            while first > done and is_needless(words[first - 1].start(), words[last].end()):
                first -= 1
            done = last + 1
            yield words[first].start(), words[last].end()


def said_besides(text: str, own: Container[str]) -> list[str]:
    """The clauses that have more than small words, and the `own` words of what was asked."""
    small = framing_words("glue") | word_class("naming_digits", "naming_pins")
    clauses = (c._replace(words=[w for w in c.words if w not in small and w not in own]) for c in clauses_of(text))
    return [_trimmed(text[clause.start : clause.end]) for clause in clauses if not _is_harmless(clause)]


def _meaning(reading: Reading) -> set[Hashable]:
    changes = [repr(change) for each in reading.updates for change in each.members]
    others = (reading.answer, reading.request, *reading.named, *reading.ambiguities, *changes, *reading.query.namesakes)
    sides = tuple(part for told in reading.updates for part in (*told.covered_sides, *told.left_out, told.unsure))
    return {
        *((claim.about, repr(claim.value), claim.unit_unsaid) for claim in reading.claims),
        *filter(None, others + sides),
    }


def _is_harmless(clause: Clause) -> bool:
    """Greetings, thanks, hesitation and the like."""
    phrases = english().matcher.cover(clause.words)
    polite = word_class("apology") | framing_words("hesitation")
    return all(phrase.kind in _HARMLESS or clause.words[phrase.start] in polite for phrase in phrases)


def _trimmed(words: str) -> str:
    first, _, rest = words.strip().partition(" ")
    return (rest if rest and english().kind_of(first.casefold()) in ("and", "but") else words).strip(" \t\n,;")
