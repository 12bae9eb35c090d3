"""A study's results as one web page, with its plots inside it."""

import io
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import product
from typing import Any

from ontovox.errors import needs
from ontovox.research.study.channels import SIMULATED
from ontovox.research.study.design import FACTORS

with needs("research"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator, PercentFormatter

Row = Mapping[str, Any]

MEASURES = {
    "vocabulary": "Words in a turn's grammar",
    "coverage": "Grammar coverage",
    "word_accuracy": "Word accuracy",
    "semantic_accuracy": "Replies wholly understood",
    "concept_accuracy": "Concept accuracy",
    "false_alarm_rate": "Replies with a false alarm",
    "turns": "User turns in a dialogue",
    "task_success": "Task success",
}
_COUNTED = ("vocabulary", "turns")
_OF_THE_GRAMMAR = ("vocabulary", "coverage")
_OF_DIALOGUES = ("turns", "task_success")
_PLOTTED = [name for name in FACTORS if name not in ("tolerance", "pace")]
_NAMES = {"distance": "path distance", "ic_distance": "information-content distance", "verify": "verification"}
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vP"
_DRAWING: Any = {"svg.hashsalt": "ontovox", "svg.fonttype": "none", "font.size": 9, "text.parse_math": False}
_STYLE = """body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
svg { width: 100%; height: auto } .note { background: #fff4d6; padding: .6rem 1rem } .wide { overflow-x: auto }
table { border-collapse: collapse; font-size: .8rem } th, td { padding: .2rem .5rem; text-align: right }
tr { border-bottom: 1px solid #ddd }"""


def levels(rows: Iterable[Row], factor: str) -> list[Any]:
    return list(dict.fromkeys(row[factor] for row in rows if row[factor] is not None))


def held(rows: Sequence[Row], varied: str) -> list[Row]:
    """The rows with every factor but tolerance, pace and `varied` at its first level."""
    rows = [row for row in rows if row[varied] is not None]
    for factor in FACTORS:
        if factor not in ("tolerance", "pace", varied):
            first = levels(rows, factor)[:1]
            rows = [row for row in rows if row[factor] in (*first, None)]
    return list(rows)


def by_condition(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """One row a condition, with the main measures and the factors that vary."""
    factors = [name for name in FACTORS if name in ("tolerance", "recogniser") or len(levels(rows, name)) > 1]
    measures = dict.fromkeys(name for name in MEASURES if name in levels(rows, "measure"))
    table: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in rows:
        line = table.setdefault(tuple(row[name] for name in FACTORS), {name: row[name] for name in factors} | measures)
        if row["measure"] in measures:
            line[row["measure"]] = row["value"]
    return list(table.values())


def caveat(rows: Sequence[Row]) -> str:
    sources = levels(rows, "source")
    notes = ["The replies are from the corpus." if "corpus" in sources else "The replies are a simulated user's."]
    if "turns" in levels(rows, "measure"):
        notes.append("The dialogues are simulated.")
    if SIMULATED in levels(rows, "recogniser"):
        notes.append("The simulated recogniser confuses words by their spelling; it hears no sound.")
    if levels(rows, "voice"):
        notes.append("The voices are synthetic, so these figures do not tell how well people would be heard.")
    return " ".join(notes)


def plot(rows: Sequence[Row], factor: str) -> Figure:
    """Each measure against tolerance, with a line for each level of the factor, and in dialogues for each pace."""
    rows = held(rows, factor)
    measures = [name for name in MEASURES if name in levels(rows, "measure")]
    if factor == "verify":
        measures = [name for name in measures if name in _OF_DIALOGUES] or measures
    across = 3 if len(measures) in (5, 6) else min(4, len(measures))
    down, tolerances = -(-len(measures) // across), sorted(levels(rows, "tolerance"))
    with rc_context(_DRAWING):
        figure = Figure(figsize=(10.5, 2.5 * down + 0.7), layout="constrained")
        keys: dict[str, Line2D] = {}
        for position, measure in enumerate(measures, 1):
            axes = figure.add_subplot(down, across, position)
            keys |= _draw_lines(axes, rows, measure, factor)
            axes.set(title=MEASURES[measure], xlabel="tolerance", xticks=tolerances)
            if measure in _COUNTED or measure == "false_alarm_rate":
                axes.set_ylim(bottom=0)
            if measure not in _COUNTED:
                axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
                axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.title.set_fontsize(10)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", alpha=0.25)
        title = _NAMES.get(factor, factor)
        figure.legend(list(keys.values()), list(keys), title=title, loc="outside upper center", ncols=5, frameon=False)
        figure.supxlabel(caveat(rows).replace(" The voices", "\nThe voices"), fontsize=8, color="#555555")
    return figure


def _draw_lines(axes: Axes, rows: Sequence[Row], measure: str, factor: str) -> dict[str, Line2D]:
    """Gives the lines that the legend should name."""
    lines, keys = levels(rows, factor), {}
    common = measure in _OF_THE_GRAMMAR and factor not in ("distance", "ic_distance")
    paces = levels(rows, "pace")[: None if measure in _OF_DIALOGUES else 1]
    for (number, level), pace in product(enumerate(lines[:1] if common else lines), paces):
        points = [row for row in rows if (row["measure"], row[factor], row["pace"]) == (measure, level, pace)]
        points.sort(key=lambda row: row["tolerance"])
        shift = 0 if common else 0.3 * ((number + 0.5) / len(lines) - 0.5)
        at, colour = [row["tolerance"] + shift for row in points], _COLOURS[number % len(_COLOURS)]
        colour, marker = "#555555" if common else colour, _MARKERS[number % len(_MARKERS)]
        (line,) = axes.plot(at, [row["value"] for row in points], color=colour, marker=marker, markersize=4)
        low, high = ([p["value"] if p[end] is None else p[end] for p in points] for end in ("low", "high"))
        axes.vlines(at, low, high, color=colour, alpha=0.4)
        if pace != paces[0]:
            line.set(linestyle="--", markerfacecolor="white")
        if not common:
            keys[str(level) if pace == paces[0] else f"{level}, {pace} pace"] = line
    return keys


def svg(figure: Figure) -> str:
    output = io.StringIO()
    with rc_context(_DRAWING):
        figure.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return output.getvalue()[output.getvalue().index("<svg") :]


def report(title: str, rows: Sequence[Row], seed: int) -> str:
    varied = ["recogniser", *(name for name in _PLOTTED if name != "recogniser" and len(levels(rows, name)) > 1)]
    counts = {row["measure"]: row["n"] for row in rows}
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tolerance study: {escape(title)}</title><style>{_STYLE}</style>
<h1>Tolerance study: {escape(title)}</h1>
<p class="note">{escape(caveat(rows))}</p>
<p>At tolerance 1 the user may only answer the question; at 2, also volunteer items; at 3, also use wider or narrower
terms; at 4, also ask questions. Every condition has the same {counts["coverage"]} replies and the same
{counts.get("turns", 0)} hidden cases (seed {seed}). Bars are 95% intervals. A false alarm is a reply from which
something was taken that was not said. A task succeeds if it is completed with every value and the outcome right.</p>
{"".join(_section(rows, factor) for factor in varied)}
<h2>Every condition</h2>
<div class="wide">{_table(by_condition(rows))}</div>
</html>
"""


def _section(rows: Sequence[Row], factor: str) -> str:
    shown, name = held(rows, factor), _NAMES.get(factor, factor)
    others = (other for other in _PLOTTED if other != factor and levels(shown, other))
    settings = "; ".join(f"{_NAMES.get(other, other)}: {levels(shown, other)[0]}" for other in others)
    return (
        f"<h2>By {name}</h2>\n<p>Held at {escape(settings)}. Solid lines are at a {escape(rows[0]['pace'])} pace.</p>\n"
        f'<div role="img" aria-label="Measures against tolerance, by {name}">{svg(plot(rows, factor))}</div>\n'
    )


def _table(lines: Sequence[Row]) -> str:
    def cell(name: str, value: Any) -> str:
        if value is None or name not in MEASURES:
            return "" if value is None else escape(str(value))
        return f"{value:.1f}" if name in _COUNTED else f"{value:.1%}"

    head = "".join(f"<th>{MEASURES.get(name) or _NAMES.get(name, name).capitalize()}</th>" for name in lines[0])
    body = ("".join(f"<td>{cell(*pair)}</td>" for pair in line.items()) for line in lines)
    return f"<table><tr>{head}</tr>\n" + "".join(f"<tr>{cells}</tr>\n" for cells in body) + "</table>"
