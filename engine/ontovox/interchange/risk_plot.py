"""A plot of risk by age, with the same figures as a table."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ontovox.interchange.words import escaped
from ontovox.prompts.estimates import in_a_hundred
from ontovox.prompts.phrasing import capitalised

STYLE = """
.risk { display: flex; flex-wrap: wrap; gap: .5em 2em; align-items: center; text-align: left; margin: .3em 0 }
.risk svg { min-width: 0; flex: 1 1 20em; max-width: 30em; zoom: 1 }
.risk table { flex: 1 1 18em; width: auto; table-layout: auto; overflow-wrap: normal }
.risk thead th:nth-child(n) { width: auto }
.risk td:last-child { font-size: 1em }
"""
OWN = "With this family history"
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 360, 250, 30, 346, 62, 212
_INK, _QUIET, _RULE = "#0b7f86", "#56616d", "#d9dee3"

Row = Mapping[str, Any]
"""An `age`, with the lowest and highest `risk` and `usual_risk` by then."""


def risk_section(estimate: Mapping[str, Any]) -> str:
    rows, others = estimate["by_age"], capitalised(estimate["population"])
    title = f"Chance of {estimate['condition']} from now, by age"
    decades = [row for row in rows[1:-1] if row["age"] % 10 == 0] + rows[-1:]
    cells = "".join(
        f'<tr><th scope="row">{row["age"]}</th><td>{in_a_hundred(row["risk"])}</td>'
        f"<td>{in_a_hundred(row['usual_risk'])}</td></tr>"
        for row in decades
    )
    head = f"<thead><tr><th>By age</th><th>{OWN}</th><th>{escaped(others)}</th></tr></thead>"
    is_rough = any(row["risk"][0] != row["risk"][1] for row in rows)
    notes = ["The band covers what the rough or missing details could be."] * is_rough + [estimate["note"]]
    return (
        f'<h2>{escaped(title)}</h2>\n<figure class="risk">{_plot(rows, title, others)}'
        f"<table>{head}<tbody>{cells}</tbody></table></figure>\n"
        f'<p class="quiet">{escaped(" ".join(notes))}</p>'
    )


def _plot(rows: Sequence[Row], title: str, others: str) -> str:
    first, last = rows[0]["age"], rows[-1]["age"]
    highest = max(end for row in rows for end in (*row["risk"], *row["usual_risk"], 1))
    step = next(size for size in (1, 2, 5, 10, 20) if highest <= 5 * size)
    top = step * math.ceil(highest / step)

    def x(age: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * float(age - first) / max(float(last - first), 1), 1)

    def y(per_cent: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * float(per_cent / top), 1)

    summary = (
        f"{title}. By {last}, {in_a_hundred(rows[-1]['risk'])} {OWN.lower()}. "
        f"{others}: {in_a_hundred(rows[-1]['usual_risk'])}."
    )
    parts = [
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escaped(summary)}" font-size="12" '
        f'fill="{_QUIET}"><title>{escaped(summary)}</title><text x="0" y="{_TOP - 12}">In 100</text>',
        f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_HEIGHT - 5}" text-anchor="middle">Age</text>',
    ]
    for level in range(0, top + 1, step):
        parts.append(f'<path d="M{_LEFT} {y(level)}H{_RIGHT}" stroke="{_RULE}"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y(level) + 4}" text-anchor="end">{level}</text>')
    marked = (row["age"] for row in rows[1:-1] if row["age"] % 10 == 0)
    for age in (first, *(age for age in marked if x(first) + 20 < x(age) < x(last) - 20), last):
        parts.append(f'<text x="{x(age)}" y="{_BOTTOM + 16}" text-anchor="middle">{age}</text>')
    # The dashes tell the two apart in black and white.
    for key, name, colour, dashes, at in (("usual_risk", others, _QUIET, "5 4", 28), ("risk", OWN, _INK, "none", 10)):
        low, high = (" ".join(f"{x(row['age'])},{y(row[key][end])}" for row in rows) for end in (0, 1))
        line = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        if low != high:
            outline = " ".join([low, *reversed(high.split())])
            parts.append(f'<polygon points="{outline}" fill="{colour}" fill-opacity=".2"/>')
        parts += [f'<polyline points="{points}" {line}/>' for points in dict.fromkeys((low, high))]
        parts.append(f'<path d="M80 {at}h24" {line}/><text x="110" y="{at + 4}">{escaped(name)}</text>')
    return "".join(parts) + "</svg>"
