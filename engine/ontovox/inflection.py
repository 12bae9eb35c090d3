"""Plurals and articles."""

import re

from ontovox.catalogue import pattern, say, table

_VOWEL_SOUND = pattern("nouns.vowel_sound")
_PLURALS = [(re.compile(ending), changed) for ending, changed in table("nouns.to_plural").items()]
_SINGULARS = [(re.compile(ending), changed) for ending, changed in table("nouns.to_singular").items()]


def _inflected(noun: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for ending, changed in rules:
        if found := ending.search(noun):
            return noun[: found.start()] + changed
    return noun


def plural(noun: str) -> str:
    return _inflected(noun, _PLURALS)


def singular(noun: str) -> str:
    return _inflected(noun, _SINGULARS)


def with_article(noun: str) -> str:
    return say("nouns.an" if _VOWEL_SOUND.match(noun) else "nouns.a", noun=noun)
