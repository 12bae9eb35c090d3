"""A study's results as one web page, with its plots inside it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from ontovox.research.study.views import COUNTED, MEASURES, Row, by_condition, caveat, name_of

_STYLE = """body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
svg { width: 32rem; max-width: 100%; height: auto } .note { background: #fff4d6; padding: .6rem 1rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: .8rem } th, td { padding: .2rem .5rem; text-align: right }
tr { border-bottom: 1px solid #ddd }"""


def report(title: str, rows: Sequence[Row], seed: int, figures: Mapping[str, str]) -> str:
    """`figures` gives the SVG under each heading."""
    counts = {row["measure"]: row["n"] for row in rows}
    sections = (f'<h2>{name}</h2>\n<div role="img" aria-label="{name}">{svg}</div>\n' for name, svg in figures.items())
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grammar study: {escape(title)}</title><style>{_STYLE}</style>
<h1>Grammar study: {escape(title)}</h1>
<p class="note">{escape(caveat(rows))}</p>
<p>At tolerance 1 the user may only answer the question; at 2, also volunteer items; at 3, also use wider or narrower
terms; at 4, also ask questions. Every condition has the same {counts["coverage"]} replies and the same
{counts.get("turns", 0)} hidden cases (seed {seed}). Bars are 95% intervals. A false alarm is a reply from which
something was taken that was not said. A task succeeds if it is completed with every value and the outcome right.</p>
{"".join(sections)}
<h2>Every condition</h2>
<div class="wide">{_table(by_condition(rows))}</div>
</html>
"""


def _table(lines: Sequence[Row]) -> str:
    def cell(name: str, value: Any) -> str:
        if value is None or name not in MEASURES:
            return "" if value is None else escape(str(value))
        return f"{value:.1f}" if name in COUNTED else f"{value:.1%}"

    head = "".join(f"<th>{MEASURES.get(name) or name_of(name).capitalize()}</th>" for name in lines[0])
    body = ("".join(f"<td>{cell(*pair)}</td>" for pair in line.items()) for line in lines)
    return f"<table><tr>{head}</tr>\n" + "".join(f"<tr>{cells}</tr>\n" for cells in body) + "</table>"
