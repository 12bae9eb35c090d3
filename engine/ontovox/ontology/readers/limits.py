"""Limits checked before a parser sees a file, since deep nesting overflows the stack of a native one."""

import re
from pathlib import Path

from ontovox.errors import OntovoxError, Place

MAX_NESTING = 500
STRING = r'"(?:[^"\\]++|\\.)*+"?'


def too_deep(place: Place) -> OntovoxError:
    return OntovoxError(f"nested deeper than the limit of {MAX_NESTING} levels", place)


def check_nesting(text: str, path: Path, opening: str, closing: str, skipped: str) -> int:
    """Returns how many brackets are left open. `skipped` matches a stretch of text in which they do not count."""
    depth = 0
    for bracket in re.finditer(rf"(?:{skipped})*+(?:({opening})|({closing})|.|\Z)", text, re.DOTALL):
        if bracket.lastindex == 1:
            depth += 1
            if depth > MAX_NESTING:
                raise too_deep(Place(path, text.count("\n", 0, bracket.end()) + 1))
        elif bracket.lastindex == 2 and depth:
            depth -= 1
    return depth
