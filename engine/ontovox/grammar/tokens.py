"""Splits text into words, numerals and punctuation."""

import re
import unicodedata
from itertools import filterfalse

PUNCTUATION = {
    ".": "stop",
    "!": "stop",
    ";": "stop",
    "\n": "stop",
    "|": "stop",
    "?": "query",
    ",": "comma",
    "(": "comma",
    ")": "comma",
    "...": "comma",
    ":": "colon",
    "=": "colon",
    "--": "colon",
}

_TOKEN = re.compile(
    r"""
      \b[a-z]/[a-z]\b | \u02b9[0-9]{2}\b | [^\W\d_]+ | [0-9]+(?:[.,/:][0-9]+)*
    | [-+]ve\b | \.\.\. | -- | (?<!\w)-(?=[\w£$€]) | [^\s\-_"*\[\]] | \n
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"-+\s+(?=\S)|-{2,}")
_AFTER_DIGIT = re.compile(r"(?<=[0-9])(?=[^\W\d])")
_BARE_POINT = re.compile(r"(?<![^\s£$€(=~-])\.(?=[0-9])")
_LONE_MINUS = re.compile(r"\(-\)|(?<!-)-\s*(?=[,.;]|$)")
_FEET_AND_INCHES = re.compile(
    r"""
      (?<![\w'"\u2018\u201c.,]) ([0-9]{1,3} (?:[.,][0-9]+)?)
      (?: \s? (''|\u2019\u2019|["\u201d\u2033]) | ['\u2019\u2032] (?![^\W\d] | [0-9]{3}) )
    | (?<=[0-9]['\u2019\u2032]) ([0-9]{1,2} (?:[.,][0-9]+)?) (?:''|\u2019\u2019|["\u201d\u2033])
    """,
    re.VERBOSE,
)
_BOX = re.compile(r"\[(?: *| ?([x✓✔]) ?)\]|\((?: |(x))\)")
_RAISED_POINT = re.compile(r"(?<=[0-9])[\u00b7\u066b](?=[0-9])")
_FOLDED = str.maketrans(
    dict.fromkeys("'`\u2018\u2019\u02bc\u00b4\u201c\u201d\u200b\ufeff\u00ad")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u2013\u2014", " - ")
)


def _as_primes(found: re.Match[str]) -> str:
    """The marks of 5'10" are kept as one prime and two, since other quotation marks are dropped."""
    return f"{found[1] or found[3]} " + "\u2032 " * (2 if found[2] or found[3] else 1)


def tokenize(text: str, apostrophes: bool = False) -> list[str]:
    """Case and accents are dropped. So are apostrophes, since people type "dont", unless they are asked for."""
    text = text.casefold()
    words = text.split(" ")
    if text.isascii() and all(map(str.isalpha, filterfalse(str.isdigit, words))):
        # What a recogniser gives, and most short replies, need no more than this.
        return words
    if not text.isascii() or "'" in text or '"' in text:
        text = _FEET_AND_INCHES.sub(_as_primes, _RAISED_POINT.sub(".", text))
    if "[" in text or "(" in text:
        text = _BOX.sub(lambda box: " ☑ " if box.lastindex else " ☐ ", text)
    if apostrophes:
        text = re.sub(r"(?<=\w)['\u2019](?=\w)|['\u2018\u2019](?=[0-9]{2}\b(?![.,/:][0-9]|['\u2019]))", "\u02b9", text)
    if text.isascii():
        text = text.replace("'", "").replace("`", "")
    else:
        # Without the space, 12½ would fold to 121/2.
        decomposed = unicodedata.normalize("NFKD", _AFTER_DIGIT.sub(" ", text.translate(_FOLDED)))
        text = "".join(filterfalse(unicodedata.combining, decomposed)).replace("\u2044", "/").casefold()
    if "." in text:
        text = _BARE_POINT.sub("0.", text)
    if "-" in text:
        text = _DASH.sub(" -- ", _LONE_MINUS.sub(" -ve ", text))
    tokens: list[str] = _TOKEN.findall(text)
    return [token.replace("\u02b9", "'") for token in tokens] if apostrophes else tokens


def words_said(text: str) -> list[str]:
    """As a recogniser would give them: with apostrophes, and no other punctuation."""
    return [word for word in tokenize(text, apostrophes=True) if word[0].isalnum()]
