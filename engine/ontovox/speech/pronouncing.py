"""How words are said, in the phones of pocketsphinx's own model, and that as a lexicon for a recogniser."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.sax.saxutils import escape

from pocketsphinx import get_model_path

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.number_words import digit_words, number_words
from ontovox.plan.pronunciations import IPA, Pronunciations
from ontovox.speech.letter_to_sound import LetterToSound

Lexicon = Mapping[str, list[str]]

_AMERICAN = (
    ("our", "or"),
    ("ae|oe(?=[a-z]{2})", "e"),
    ("(?<=[iy])s(?=e|ing|ation)", "z"),
    ("re(?=s?$)", "er"),
    ("ence", "ense"),
    ("ll(?=ed|ing|er)", "l"),
)
_PART = re.compile(r"[a-z]+(?:'[a-z]+)*|[0-9]+|[%+&*#]|(?<=[0-9])\.(?=[0-9])")
_SIGNS = {"%": "percent", "+": "plus", "&": "and", "*": "star", "#": "hash", ".": "point"}
_PLS = "http://www.w3.org/2005/01/pronunciation-lexicon"
_PART_OF_COMPOUND = 5
_SECOND_WAYS = 250_000
"""Divided by the number of words, how many further pronunciations a CMU lexicon has. As it loads a grammar,
pocketsphinx goes through the whole of it for each one."""
_LARGE = 10_000


@cache
def dictionary() -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for line in Path(get_model_path("en-us/cmudict-en-us.dict")).read_text("utf-8").splitlines():
        word, _, sounds = line.partition(" ")
        words.setdefault(word.partition("(")[0], []).append(sounds)
    return words


class Pronouncer:
    def __init__(self, known: Lexicon) -> None:
        self._known = known
        self._model = cache(lambda: LetterToSound((word, ways[0]) for word, ways in known.items()))
        self.ways = cache(self._ways)

    def _ways(self, word: str) -> list[str]:
        """It is empty only for a word with no Latin letter, digit or sign."""
        plain = "".join(x for x in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(x))
        if plain in self._known:
            return self._known[plain]
        plain = re.sub(r"[α-ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1].lower()} ", plain)  # noqa: RUF001
        if (parts := _PART.findall(plain)) != [plain] or not plain[0].isalpha():
            said = [each for part in parts for each in _in_words(part).split()]
            sounds = [self._spelt(each) if len(each) == 1 else self.ways(each)[0] for each in said]
            return [" ".join(sounds)] if sounds else []
        if re.search("[aeiouy]", plain) and (ways := self._related(plain) or [self._model()(plain)])[0]:
            return ways
        return [self._spelt(plain)]

    def _spelt(self, letters: str) -> str:
        return " ".join("EY" if letter == "a" else self._known[letter][0] for letter in letters if letter != "'")

    def _related(self, word: str) -> list[str]:
        """By its American spelling, as the plural or possessive of a known word, or as two known words."""
        spellings = [word]
        for british, american in _AMERICAN if len(word) > 4 else ():
            spellings += [other for each in spellings if (other := re.sub(british, american, each)) != each]
        for spelling in spellings:
            if spelling in self._known:
                return self._known[spelling]
            stem = re.fullmatch(r"(.{3,}?)(?:'s|(?<![siuao])s)", spelling)
            if stem and stem[1] in self._known:
                return [f"{way} {_plural(way)}" for way in self._known[stem[1]]]
        for cut in range(len(word) - _PART_OF_COMPOUND, _PART_OF_COMPOUND - 1, -1):
            if word[:cut] in self._known and word[cut:] in self._known:
                return [f"{self._known[word[:cut]][0]} {self._known[word[cut:]][0]}"]
        return []


def _plural(sounds: str) -> str:
    last = sounds.split()[-1]
    return "IH Z" if last in ("S", "Z", "SH", "ZH", "CH", "JH") else "S" if last in ("P", "T", "K", "F", "TH") else "Z"


def _in_words(part: str) -> str:
    if not part.isdigit():
        return _SIGNS.get(part, part)
    return number_words(int(part)) if len(part) < 4 and part[0] != "0" else digit_words(part)


@cache
def pronouncer() -> Pronouncer:
    return Pronouncer(dictionary())


def lexicon(words: Iterable[str], own: Pronunciations) -> dict[str, list[str]]:
    """An author's `own` pronunciations replace all others."""
    return {word: list(own.get(word.casefold()) or pronouncer().ways(word)) for word in sorted(words)}


def write_lexicon(words: Iterable[str], own: Pronunciations, format: str) -> str:
    if format not in ("cmu", "pls"):
        raise OntovoxError(unknown("lexicon format", format, ("cmu", "pls")))
    entries = lexicon(words, own)
    if silent := [word for word, ways in entries.items() if not ways]:
        named = ", ".join(repr(word[:40]) for word in silent[:10])
        raise OntovoxError(
            f"no English pronunciation can be guessed for {named}; give one in a plan's `pronunciations`"
        )
    return cmu_text(entries, own) if format == "cmu" else _pls_text(entries)


def cmu_text(entries: Lexicon, own: Pronunciations) -> str:
    """The commonest words keep their further pronunciations, and so do an author's."""
    ranks = _ranks()
    varied = sorted((word for word in entries if entries[word][1:]), key=lambda word: ranks.get(word, len(ranks)))
    kept = _SECOND_WAYS // len(entries) if 0 < len(entries) <= _LARGE else 0
    plain = {word for word in varied[kept:] if word.casefold() not in own}
    return "".join(
        f"{word}{f'({number})' if number > 1 else ''} {sounds}\n"
        for word, ways in entries.items()
        for number, sounds in enumerate(ways[:1] if word in plain else ways, 1)
    )


@cache
def _ranks() -> dict[str, int]:
    """Numbers come first, since they are said far more often than they are written out."""
    common = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").split()[:40_000:2]
    numbers = " ".join(map(number_words, range(101))).split()
    return {word: rank for rank, word in enumerate(dict.fromkeys([*numbers, *common]))}


def _pls_text(entries: Lexicon) -> str:
    lexemes = [
        f"  <lexeme><grapheme>{escape(word)}</grapheme>"
        + "".join(f"<phoneme>{''.join(IPA[phone] for phone in way.split())}</phoneme>" for way in ways)
        + "</lexeme>"
        for word, ways in entries.items()
    ]
    root = f'<lexicon version="1.0" xmlns="{_PLS}" alphabet="ipa" xml:lang="en-US">'
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', root, *lexemes, "</lexicon>", ""])
