"""Picks among any choice's options by their own words, or by their places in the list."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase

from ontovox.grammar.tokens import tokenize
from ontovox.language.scales.axes import Pick
from ontovox.language.scales.words import Term, in_figures, stem, terms_of, words_of

_BETWEEN = re.compile(r"\s*(?:[,;&+/.]\s*)?(?:and\s+)?")
_NOT_OF_A_NAME = re.compile(r"[^\w<>≤≥+%]+|_")
_AROUND_A_PLACE = ("glue", "subject", "article", "option", "break", "hedge")


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).upper().casefold().replace("\u2019", "'").split())


def _bare(text: str) -> str:
    """Without punctuation, but for the signs that tell "<5" from ">5"."""
    return " ".join(_NOT_OF_A_NAME.sub(" ", _folded(text).replace("'", "")).split())


class OwnWords:
    """No pattern is consulted, so it makes no difference what words an author has put in an option."""

    def __init__(self, values: Sequence[str]) -> None:
        self._folded = {_folded(value): value for value in values} | {value: value for value in values}
        bare = [_bare(value) for value in values]
        self._bare = {name: value for name, value in zip(bare, values, strict=True) if name and bare.count(name) == 1}

    def one(self, text: str) -> str | None:
        found = self._folded.get(text.strip()) or self._folded.get(folded := _folded(text))
        if found or "?" in text:
            return found
        # Among figures, punctuation has a meaning: 1.5 is not "1-5".
        return self._folded.get(folded.rstrip(".!")) if re.search(r"\d", text) else self._bare.get(_bare(text))

    def several(self, text: str) -> list[str]:
        """The options of a reply that only lists some. Where one starts another, the longer is tried first."""
        said = _folded(text)
        names = sorted((name for name in self._folded if name and name in said), key=len, reverse=True)
        reached: dict[int, list[str]] = {0: []}
        for at in range(len(said)):
            for name in (name for name in names if at in reached and said.startswith(name, at)):
                gap = _BETWEEN.match(said, end := at + len(name))
                if gap and (gap.end() > end or end == len(said)):
                    reached.setdefault(gap.end(), [*reached[at], self._folded[name]])
        return reached.get(len(said), [])


def by_place(words: Sequence[str], values: Sequence[str], among: Sequence[str], takes_numbers: bool) -> Pick:
    """`among` are the few that were just offered, lowest first. A bare number or letter is never sure."""
    terms = terms_of(list(in_figures(words)))
    is_named = any(term.has("option") for term in terms)
    listed = [value for value in values if value in among] or values
    term = _only_telling(terms)
    if not term or (term.has("number") and not (is_named or (takes_numbers and not _is_a_pronoun(term, terms)))):
        return Pick()
    if among and term.senses.get("place") in ("lower", "higher"):
        return Pick((among[0 if term.senses["place"] == "lower" else -1],))
    place = _place(term, len(listed))
    if not place or abs(place) > len(listed):
        return Pick()
    is_sure = (is_named or term.has("place")) and not any(each.has("hedge") or "?" in each.words for each in terms)
    return Pick((listed[place - 1 if place > 0 else place],), is_sure)


def _is_a_pronoun(term: Term, terms: list[Term]) -> bool:
    return term.words == ("1",) and len(terms) > 1


def _only_telling(terms: list[Term]) -> Term | None:
    """The "second" of "I'd say the second one"."""
    telling = [term for term in terms if term.has("place", "number") or not term.has(*_AROUND_A_PLACE)]
    telling = telling or [term for term in terms[-1:] if term.has("article")]
    has_pronoun = len(telling) == 2 and telling[1].words == ("1",) and not telling[0].has("number")
    return telling[0] if len(telling) == 1 or has_pronoun else None


def by_places(words: Sequence[str], values: Sequence[str]) -> Pick:
    """Several at once: "the first and the third", "1, 2 and 4"."""
    parts = groupby(terms_of(words), lambda term: term.has("and") or term.words == (",",))
    said = (words_of(part) for is_joint, part in parts if not is_joint)
    picks = [by_place(part, values, (), takes_numbers=len(part) == 1) for part in said]
    if not all(pick.values for pick in picks):
        return Pick()
    return Pick(tuple(pick.values[0] for pick in picks), all(pick.is_sure for pick in picks))


def _place(term: Term, count: int) -> int:
    """From 1, or back from -1. It is 0 for a term that is no place."""
    said = term.senses.get("place") or " ".join(term.words)
    if said == "middle":
        return (count + 1) // 2 if count % 2 else 0
    if len(said) == 1 and said in ascii_lowercase:
        return ascii_lowercase.index(said) + 1
    return int(said) if re.fullmatch(r"-?[0-9]{1,3}", said) else 0


def by_some_words(words: Sequence[str], values: Sequence[str]) -> Pick:
    """The options that have every telling word of the reply, as "Yes - identical" has that of "we're identical"."""
    terms = terms_of(list(in_figures(words)))
    telling = (term for term in terms if not term.has("glue", "subject", "article", "break", "hedge"))
    said = {stem(word) for term in telling for word in term.words}
    is_denied = any(term.has("not") for term in terms)
    found = []
    for value in values if said else ():
        own = list(in_figures(tokenize(value)))
        denies = any(term.has("not") for term in terms_of(own)[:1]) or "non" in own
        found += [value] if said <= set(map(stem, own)) and (is_denied or not denies) else []
    return Pick(tuple(found))
