"""Splits text into words, numerals and punctuation."""

import re
import unicodedata
from itertools import filterfalse

PUNCTUATION = {
    ".": "stop",
    "!": "stop",
    ";": "stop",
    "\n": "stop",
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
      \b[a-z]/[a-z]\b | [^\W\d_]+ | [0-9]+(?:[.,/:][0-9]+)*
    | [-+]ve\b | \.\.\. | -- | (?<!\w)-(?=[\w£$€]) | [^\s\-_"*\[\]] | \n
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"-+\s+(?=\S)|-{2,}")
_AFTER_DIGIT = re.compile(r"(?<=[0-9])(?=[^\W\d])")
_BARE_POINT = re.compile(r"(?<![^\s£$€(=~-])\.(?=[0-9])")
_LONE_MINUS = re.compile(r"\(-\)|(?<!-)-\s*(?=[,.;]|$)")
_FOLDED = str.maketrans(
    dict.fromkeys("'`\u2018\u2019\u02bc\u00b4\u201c\u201d\u200b\ufeff\u00ad")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u2013\u2014", " - ")
)


def tokenize(text: str, apostrophes: bool = False) -> list[str]:
    """Case and accents are dropped. So are apostrophes, since people type "dont", unless they are asked for."""
    text = text.casefold()
    if apostrophes:
        text = re.sub(r"(?<=\w)['\u2019](?=\w)", "\u02b9", text)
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
