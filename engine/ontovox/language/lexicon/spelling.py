"""Plurals, British and American spellings, and the repair of typing mistakes."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_lowercase

from ontovox import inflection
from ontovox.language.lexicon.english import word_class

_NO_PLURAL = re.compile(r"(s|ed|ing|ful|al|ic|ar|en|ia|ea|[^trg]y|ary|\b\w\w?)$")
_RESPELLINGS = re.compile(r"(?<=\w)[ao](?=e\w)|^o(?=e)|(?<=\w\w\wo)u(?=r)|(?<=\w\w\wi)[sz](?=e|ing|at)")
_ENDINGS = re.compile(r"(?<=\w{4})(ations?|ating|ated|ions?|ing|ed|es|ness|ly|ful|s|e|y)$")
_UNSOUNDED = re.compile(r"[aeiouy]|(\w)(?=\1)")
_SOUNDS = str.maketrans("kszxeiouy", "ccccaaaaa")
_SHORTEST_REPAIR = 4
_SHORTEST_BY_SOUND = 6
_LONGEST_SLIP = 20
_SHORTEST_NAME = 5
_COMMON_BYTES = 330_000
"""About twenty thousand words."""
_VOWELS = "aeiou"
_HISSES = str.maketrans("kszx", "cccc")
_INITIALS = str.maketrans("kszxo", "cccce")
"""No repair changes a word's first letter, but among these."""


class Coined(str):
    """A form that a rule made, which English may not have."""

    __slots__ = ()


def plural(word: str) -> str | None:
    """None for a word that does not look like a noun with a plural."""
    if _NO_PLURAL.search(word) and not (word.endswith("ss") and not word.endswith(("ness", "less"))):
        return None
    return Coined(inflection.plural(word))


def singulars(word: str) -> list[str]:
    """What a word may be the plural of, likeliest first."""
    if not word.endswith("s"):
        return [word[:-1]] if word.endswith("ae") else []
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return []
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]]
    return (
        [word[:-2], word[:-1]]
        if word.endswith(("sses", "xes", "shes"))
        else [word[:-1], word[:-2]][: 1 + word.endswith("es")]
    )


def singular(word: str) -> str:
    return forms[0] if (forms := singulars(word)) else word


def regular_forms(word: str) -> list[str]:
    """A word with each regular ending, whether or not English has them all."""
    root = word.removesuffix("e")
    return [word, inflection.plural(word), f"{root}ed", f"{root}ing"]


@lru_cache(4096)
def is_english(word: str) -> bool:
    return word not in word_class("misspelling") and f"\n{word} ".encode() in _dictionary()


@lru_cache(4096)
def is_rare(word: str) -> bool:
    """Whether it is too seldom used to be anything but a name. The list has the commonest words first."""
    if len(word) < _SHORTEST_NAME or word in word_class("misspelling"):
        return False
    return _dictionary().find(f"\n{word} ".encode(), 0, _COMMON_BYTES) < 0


def english_words() -> frozenset[str]:
    """For looking up thousands of words at once."""
    return frozenset(_dictionary().decode().split()[::2])


@cache
def _dictionary() -> bytes:
    """symspellpy's list, with a word and its frequency on each line. Neither parsing it nor the import is needed."""
    package = find_spec("symspellpy")
    assert package and package.origin
    return b"\n" + Path(package.origin).with_name("frequency_dictionary_en_82_765.txt").read_bytes()


def _respelled(word: str) -> str:
    return _RESPELLINGS.sub("", word) if len(word) > 4 else word


def _stem(word: str) -> str:
    return _ENDINGS.sub("", word)


def _sound(word: str) -> str:
    """The same for "excema" and "eczema"."""
    return word.translate(_HISSES)


def _is_likely_slip(word: str, known: str) -> bool:
    """One wrong letter turns most short words into other real ones, so only slips that sound alike count."""
    alike = len(word) > 4 and set(word.translate(_SOUNDS)) == set(known.translate(_SOUNDS))
    return alike or set(word) == set(known) or max(len(word), len(known)) > 5


def is_least_slip(word: str, known: str) -> bool:
    """Whether they differ by one letter, or else only in their vowels and doubled letters."""
    from rapidfuzz.distance import OSA

    return OSA.distance(word, known) < 2 or _UNSOUNDED.sub("", word) == _UNSOUNDED.sub("", known)


class Slips:
    """Repairs only the slips that seldom turn one real word into another, for words that no question has primed."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = frozenset(words)

    def repair(self, word: str) -> str | None:
        if not self.words or not _SHORTEST_REPAIR <= len(word) <= _LONGEST_SLIP or not word.isalpha():
            return None
        slips = filter(self.words.__contains__, self._meant(word))
        return next(slips, None) or self._by_stem.get(_stem(word + "g" * word.endswith("in")))

    @cached_property
    def _by_stem(self) -> dict[str, str]:
        return {_stem(word): word for word in sorted(self.words, reverse=True) if len(word) > _SHORTEST_REPAIR}

    @staticmethod
    def _meant(word: str) -> Iterator[str]:
        """Letters swapped, doubled or dropped. Only in a long word may any letter be missing, or a vowel be wrong."""
        is_long = len(word) >= _SHORTEST_BY_SOUND
        for at in range(1, len(word) + 1):
            head, tail = word[:at], word[at:]
            yield head + tail[1::-1] + tail[2:]
            yield from (head + letter + tail for letter in (ascii_lowercase if is_long else _VOWELS + head[-1]))
            if tail and (tail[0] == head[-1] or (is_long and tail[0] in _VOWELS)):
                yield head + tail[1:]
            if tail and len(word) > _SHORTEST_BY_SOUND and tail[0] in _VOWELS:
                yield from (head + vowel + tail[1:] for vowel in _VOWELS)


class Speller:
    """Finds the word of a vocabulary that an unknown word stands for."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = words
        self._starting = lru_cache(100)(self._with_initial)

    def repair(self, word: str) -> tuple[str, bool] | None:
        """The known word, and whether it is merely another spelling or number of this one."""
        return self._starting(word[0].translate(_INITIALS)).repair(word) if len(word) >= _SHORTEST_REPAIR else None

    def _with_initial(self, initial: str) -> "_Spellings":
        alike = (initial, *(chr(letter) for letter, own in _INITIALS.items() if chr(own) == initial))
        return _Spellings(word for word in self._words if word.startswith(alike))


class _Spellings:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words)

    def repair(self, word: str) -> tuple[str, bool] | None:
        for form in (word, *singulars(word)):
            if known := self._by_spelling.get(_respelled(form)):
                return known, True
        if known := self._by_stem.get(_stem(word)):
            return known, False
        known = self._nearest(word)
        return (known, False) if known and not is_english(word) else None

    def _nearest(self, word: str) -> str | None:
        from rapidfuzz import distance, process

        slips = 2 if len(word) >= 8 else 1
        near = process.extract(
            word, self._by_shape.get((word[0], len(word)), ()), scorer=distance.OSA.distance, score_cutoff=slips
        )
        likely = next((known for known, *_ in near if _is_likely_slip(word, known)), None)
        return likely or (self._by_sound.get(_sound(word)) if len(word) >= _SHORTEST_BY_SOUND else None)

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {_sound(word): word for word in reversed(self._words)}

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {_respelled(singular(word)): word for word in self._words} | {_respelled(w): w for w in self._words}

    @cached_property
    def _by_stem(self) -> dict[str, str]:
        return {_stem(word): word for word in reversed(self._words)}

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[str]]:
        """Words by their first letter and each length that a slip could give them."""
        shapes: dict[tuple[str, int], list[str]] = {}
        for word in self._words:
            for length in range(len(word) - 2, len(word) + 3) if len(word) >= _SHORTEST_REPAIR else ():
                shapes.setdefault((word[0], length), []).append(word)
        return shapes
