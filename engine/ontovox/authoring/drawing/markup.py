"""Pieces of SVG and DOT. The SVG has no ids, styles or scripts, so any number of drawings can share a page."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from ontovox.interchange.words import escaped

Point = tuple[float, float]

INK, FAINT, PAPER = "#1f2933", "#5a6672", "#ffffff"
MARGIN = 20
HEADING = 50
KEY_ROW = 34
DASHED = ' stroke-dasharray="5 4"'


def text_width(words: str, size: float) -> float:
    """A generous estimate, as the reader's font is not known."""

    def ems(character: str) -> float:
        if character in "mwMW@%" or east_asian_width(character) in "WF":
            return 1
        return 0.32 if character in " .,:;'ijlt" else 0.74 if character.isupper() else 0.58

    return size * sum(map(ems, words))


def text(words: str, x: float, y: float, size: float = 12, colour: str = INK, extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}"{extra}>{escaped(words)}</text>'


def box(x: float, y: float, width: float, height: float, radius: float, paint: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius}" {paint}/>'


def curve(points: Sequence[Point], extra: str = "") -> str:
    """A line that runs level through each point."""
    path = "M{:.1f} {:.1f}".format(*points[0])
    for (x, y), (x2, y2) in pairwise(points):
        path += f"C{(x + x2) / 2:.1f} {y:.1f} {(x + x2) / 2:.1f} {y2:.1f} {x2:.1f} {y2:.1f}"
    return f'<path d="{path}" fill="none" stroke="{FAINT}" stroke-width="1.2"{extra}/>'


def document(title: str, width: float, height: float, parts: Iterable[str], key: Sequence[tuple[str, str]]) -> str:
    """`parts` start at 0, 0. Each entry of `key` is a small symbol centred on 0, 0, and what it means."""
    entries, x = [], MARGIN + 12.0
    for symbol, meaning in key:
        label = text(meaning, 18, 4, 11, FAINT)
        entries.append(f'<g transform="translate({x:.1f} {HEADING + height + KEY_ROW:.1f})">{symbol}{label}</g>')
        x += 48 + text_width(meaning, 11)
    width = round(max(max(width, text_width(title, 17)) + 2 * MARGIN, x))
    height = round(HEADING + height + KEY_ROW + MARGIN + 6)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escaped(title)}</title>",
            box(0, 0, width, height, 0, f'fill="{PAPER}"'),
            text(title, MARGIN, MARGIN + 12, 16, extra=' font-weight="bold"'),
            f'<g transform="translate({MARGIN} {HEADING})">',
            *parts,
            "</g>",
            *entries,
            "</svg>\n",
        ]
    )


def quoted(*lines: str) -> str:
    """A DOT string. Graphviz reads both backslashes and HTML entities in one."""
    printable = ("".join(filter(str.isprintable, line)) for line in lines)
    safe = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in printable)
    return '"' + "\\n".join(safe) + '"'


def digraph(title: str, statements: Iterable[str]) -> str:
    settings = [
        f'graph [rankdir=LR, compound=true, newrank=true, fontname="Helvetica", labelloc=t, label={quoted(title)}]',
        'node [fontname="Helvetica", fontsize=11]',
    ]
    return "digraph {\n" + "".join(f"  {statement}\n" for statement in (*settings, *statements)) + "}\n"
