"""Limits checked before a parser sees a file, since deep nesting overflows the stack of a native one."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontovox.errors import OntovoxError, Place

MAX_NESTING = 500
TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"
STRING = r'"(?:[^"\\]++|\\.)*+"?'


def brackets(text: str | bytes, path: Path, opening: str, closing: str, skipped: str) -> Iterator[tuple[int, int]]:
    """The position and the depth after each bracket. `skipped` matches a stretch of text in which none counts."""
    depth, pattern = 0, rf"(?:{skipped})*+(?:({opening})|({closing})|.|\Z)"
    like_text: Any = str.encode if isinstance(text, bytes) else str
    for bracket in re.finditer(like_text(pattern), text, re.DOTALL):
        if bracket.lastindex:
            depth = depth + 1 if bracket.lastindex == 1 else max(depth - 1, 0)
            if depth > MAX_NESTING:
                raise OntovoxError(TOO_DEEP, Place(path, text.count(like_text("\n"), 0, bracket.end()) + 1))
            yield bracket.end(), depth


def check_nesting(text: bytes, path: Path, opening: str, closing: str, skipped: str) -> None:
    deque(brackets(text, path, opening, closing, skipped), maxlen=0)
