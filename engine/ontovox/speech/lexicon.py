"""Between written text, which has capitals, stops and figures, and the words that are spoken."""

import re

from ontovox.grammar.number_words import digit_words, number_words

_SPEAKABLE = re.compile(r"a|i|(?=.*[aeiouy])[a-z][a-z']*[a-z]")
_WORD = re.compile(
    r"[0-9]0'?s\b|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:st|nd|rd|th)?|[a-z][a-z']*|%|(?<=[0-9])/|(?<!\S)-(?=[0-9])"
)
_SIGNS = {"%": "percent", "/": "over", "-": "minus"}
_NUMBER = re.compile(r"(0|[1-9][0-9]{0,2})(?:\.([0-9]+))?")
_DECADE = re.compile(r"([2-9])0'?s")


def speakable(word: str) -> bool:
    """Grammars also hold what is only typed, such as "hx", "y/o" and "40"."""
    return bool(_SPEAKABLE.fullmatch(word))


def spoken_words(text: str) -> list[str]:
    """Figures that can be said in many ways, such as years and codes, stay figures."""
    return [word for written in _WORD.findall(text.lower()) for word in _spoken(written)]


def _spoken(written: str) -> list[str]:
    if decade := _DECADE.fullmatch(written):
        return [number_words(10 * int(decade[1]))[:-1] + "ies"]
    if number := _NUMBER.fullmatch(written):
        decimals = f" point {digit_words(number[2])}" if number[2] else ""
        return f"{number_words(int(number[1]))}{decimals}".split()
    return [_SIGNS.get(written, written)]
