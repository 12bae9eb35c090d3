"""Finds the slip behind a YAML error. The parser stops where it can go no further, which may be lines later."""

import re
from contextlib import suppress
from typing import Any

import yaml

_UNCLOSED_QUOTE = "a quote that opens on this line is not closed"
_NO_COLON = "a colon, or the space after it, is missing"
_IN_BLOCKS = ("while parsing a block mapping", "while parsing a block collection")
_KEY = re.compile(r":(\s|$)")
_CLOSERS = {"[": "]", "{": "}"}


def slip(text: str, error: yaml.MarkedYAMLError, loader: Any) -> tuple[int | None, str]:
    """Its line, from 1, and its cause in an author's terms where that can be told."""
    usual = " ".join(filter(None, [error.context, error.problem]))
    if not (mark := error.problem_mark):
        return None, usual
    lines = [*text.splitlines(), "", ""]
    line = lines[mark.line]
    if line[mark.column :].startswith("\t") or "\t" in line[: _indent(line)]:
        return mark.line + 1, "indent with spaces, not tabs"
    at, cause = _earlier_slip(lines, error, mark.line, *_read_so_far(text, loader))
    return at + 1, cause or _slip_in_line(line[: mark.column].rstrip(), line[mark.column :]) or usual


def _read_so_far(text: str, loader: Any) -> tuple[Any, Any]:
    """The last scalar before the error, and the innermost bracket that is still open."""
    scalar, opened = None, []
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, loader):
            if isinstance(event, yaml.ScalarEvent):
                scalar = event
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                opened.pop()
    return scalar, opened[-1].end_mark if opened and opened[-1].flow_style else None


def _earlier_slip(lines: list[str], error: Any, at: int, scalar: Any, bracket: Any) -> tuple[int, str]:
    begun = error.context_mark.line if error.context_mark else at
    runs_on = scalar is not None and scalar.start_mark.line < scalar.end_mark.line == at
    if error.context == "while scanning a quoted scalar":
        return begun, _UNCLOSED_QUOTE
    if runs_on and scalar.style in ("'", '"'):
        return scalar.start_mark.line, _UNCLOSED_QUOTE
    if error.context == "while scanning a simple key":
        return begun, _UNCLOSED_QUOTE if lines[begun].count('"') % 2 else _NO_COLON
    if bracket and bracket.line < at:
        return _slip_in_brackets(lines, bracket, at, scalar.start_mark.line if runs_on else None)
    starts_line = error.context in _IN_BLOCKS and error.problem_mark.column == _indent(lines[at])
    return _slip_in_block(lines, at, runs_on) if starts_line or (runs_on and not scalar.style) else (at, "")


def _slip_in_block(lines: list[str], at: int, runs_on: bool) -> tuple[int, str]:
    """Of two lines that do not line up, one with an odd indent is the likelier slip."""
    above = next((number for number in reversed(range(at)) if _has_content(lines[number])), at)
    is_bare = not _KEY.search(lines[above]) and (runs_on or lines[above].lstrip()[:1].isalnum())
    if is_bare and _indent(lines[above]) <= _indent(lines[at]):
        return above, _NO_COLON
    if _indent(lines[above]) % 2 > _indent(lines[at]) % 2:
        return above, f"its indent does not fit that of line {at + 1}"
    return at, "its indent does not fit the lines above"


def _slip_in_brackets(lines: list[str], bracket: Any, at: int, runs_from: int | None) -> tuple[int, str]:
    """`bracket` is the place just after the one that is open."""
    first = lines[bracket.line]
    closer = _CLOSERS.get(first[bracket.column - 1 : bracket.column], "bracket")
    later = [number for number in range(bracket.line + 1, at + 1) if _has_content(lines[number])]
    depth = len(first) - len(first.lstrip(" -"))
    has_left = any(_indent(lines[n]) <= depth and lines[n].strip()[0] not in "]}" for n in later)
    if at not in later or (has_left and not first.rstrip().endswith((",", "[", "{"))):
        return bracket.line, f"a closing {closer} is missing"
    before = [bracket.line, *later][-2]
    if runs_from is not None or not lines[before].partition(" #")[0].rstrip().endswith((",", "[", "{", ":")):
        return before if runs_from is None else runs_from, f"a comma or a closing {closer} is missing at the end"
    return at, ""


def _slip_in_line(before: str, after: str) -> str:
    """From what stands on each side of the fault."""
    if not (before.strip(" -") and after):
        return ""
    if before.endswith(('"', "'", "]", "}")) and after[0] not in ",:]}":
        if re.match(r"\w+: |[{\[]", after):
            return f"a comma is missing before {after[:20]!r}"
        if before[-1] in "]}":
            return "text that starts with a bracket needs quotes round all of it"
        return """text that starts with a quote needs other quotes round all of it, as in '"red" in colours'"""
    if after[0] in "]}" and (closer := _unclosed(before)) not in ("", after[0]):
        return f"a closing {closer} is missing"
    if after[0] in "[{":
        return """inside { } or [ ], text with a bracket needs quotes round all of it, as in 'site in ["a", "b"]'"""
    if after[0] == ":" and ": " in before:
        return "text with a colon needs quotes round all of it; or else a comma or a new line is missing"
    return ""


def _unclosed(text: str) -> str:
    """What would close the last bracket that is open."""
    opened: list[str] = []
    for bracket in re.findall(r"[][{}]", text):
        opened = [*opened, _CLOSERS[bracket]] if bracket in _CLOSERS else opened[:-1]
    return "".join(opened[-1:])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")
