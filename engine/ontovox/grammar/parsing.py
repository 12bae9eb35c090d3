"""Matches a whole text against a hand-written grammar, and reads the value of simple tags."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from weakref import WeakKeyDictionary

from ontovox.grammar.automaton import Derivation, Tag, Tracer
from ontovox.grammar.tree import Grammar

SCRIPTS = "semantics/1.0"
LITERALS = "semantics/1.0-literals"
KEY_NAMES = {"star": "*", "pound": "#"}

_TRACERS: WeakKeyDictionary[Grammar, Tracer] = WeakKeyDictionary()
_LITERAL = r"""(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>(?:[^'\\]|\\.)*)'|(?P<plain>-?(?:\d*\.)?\d+|true|false))"""
_ASSIGNMENT = rf"(?:(?:out|\$)\s*=\s*)?{_LITERAL}\s*;?"
_HANDING_UP = r"out\s*=\s*rules\.(?:latest\(\)|\w+)\s*;?"
_SCRIPT = r"""(?s).*;.*|(?:var\s+)?[\w$.\[\]'"]+(?:\s*[-+*/]?=|\+\+|--|\().*|.*\b(?:out|rules|meta)[.\[]\S.*"""
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def derive(grammar: Grammar, text: str) -> Derivation | None:
    """How the root rule matches the text, if it does. Case, and punctuation after a word, do not count."""
    if grammar not in _TRACERS:
        _TRACERS[grammar] = Tracer(grammar, _fold)
    words = [_fold(word) for word in text.split()]
    if grammar.header and grammar.header.mode == "dtmf":
        words = [key for word in words for key in KEY_NAMES.get(word, word)]
    return _TRACERS[grammar].trace(words)


def parse(grammar: Grammar, text: str) -> list[str] | None:
    """The tags on a path that accepts the text, in order, or None if there is no such path."""
    derivation = derive(grammar, text)
    return None if derivation is None else tags_of(derivation)


def tags_of(derivation: Derivation) -> list[str]:
    tags = []
    waiting: list[str | Tag | Derivation] = [derivation]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Derivation):
            waiting += reversed(part.parts)
        elif isinstance(part, Tag):
            tags.append(part.text)
    return tags


def literal_value(tags: Iterable[str]) -> str | None:
    """The one value that the tags give. It is None if they give none or several, or if a script would have to run."""
    values = set()
    for tag in filter(None, map(str.strip, tags)):
        if literal := re.fullmatch(_ASSIGNMENT, tag):
            values.add(_unescaped(literal[literal.lastgroup or 0]))
        elif not is_script(tag):
            values.add(tag)
        elif not re.fullmatch(_HANDING_UP, tag):
            return None
    return values.pop() if len(values) == 1 else None


def is_script(tag: str) -> bool:
    return re.fullmatch(_SCRIPT, tag) is not None


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)

    # A script's strings are UTF-16, in which two escapes may spell one character.
    units = re.sub(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", character, text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=10_000)
def _fold(word: str) -> str:
    word = unicodedata.normalize("NFC", word.casefold()).replace("\u2019", "'")
    return word.rstrip(".,;:!?") or word
