"""Between written text, which has capitals, stops and figures, and the words that are spoken."""

import re

_SPEAKABLE = re.compile(r"a|i|(?=.*[aeiouy])[a-z][a-z']*[a-z]")
_WORD = re.compile(
    r"[0-9]0'?s\b|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:st|nd|rd|th)?|[a-z][a-z']*|%|(?<=[0-9])/|(?<!\S)-(?=[0-9])"
)
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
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
        return [_TENS[int(decade[1]) - 2][:-1] + "ies"]
    if number := _NUMBER.fullmatch(written):
        decimals = ["point", *(_SMALL[int(digit)] for digit in number[2])] if number[2] else []
        return _whole(int(number[1])) + decimals
    return [_SIGNS.get(written, written)]


def _whole(number: int) -> list[str]:
    if number < 20:
        return [_SMALL[number]]
    if number < 100:
        return [_TENS[number // 10 - 2], *(_whole(number % 10) if number % 10 else ())]
    return [_SMALL[number // 100], "hundred", *(["and", *_whole(number % 100)] if number % 100 else ())]
