"""Picks out of a study's results what each table and figure shows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ontovox.research import plots
from ontovox.research.plots import Estimate, Panel, Point
from ontovox.research.study.channels import LIMITED, SIMULATED, Hearing
from ontovox.research.study.design import FACTORS, PLAN_LIMIT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = Mapping[str, Any]

MEASURES = {
    "vocabulary": "Words in a grammar",
    "coverage": "Coverage",
    "word_accuracy": "Word accuracy",
    "semantic_accuracy": "Wholly understood",
    "concept_accuracy": "Concept accuracy",
    "false_alarm_rate": "False alarms",
    "turns": "Turns in a dialogue",
    "task_success": "Task success",
}
COUNTED = ("vocabulary", "turns")
_NAMES = {"distance": "path distance", "ic_distance": "information-content distance", "verify": "verification"}
_OF_GRAMMARS = ("tolerance", "distance", "ic_distance", "breadth")
_OF_HEARING = ("recogniser", "voice", "rate", "noise")
_MOST_HEARINGS = 4


def name_of(factor: str) -> str:
    return _NAMES.get(factor, factor)


def levels(rows: Iterable[Row], factor: str) -> list[Any]:
    return list(dict.fromkeys(row[factor] for row in rows if row[factor] is not None))


def swept(rows: Sequence[Row]) -> list[str]:
    return [factor for factor in FACTORS if len(levels(rows, factor)) > 1]


def _ascending(found: list[Any]) -> list[Any]:
    return sorted(found, key=lambda level: (1, 0) if isinstance(level, str) else (0, level))


def held(rows: Sequence[Row], *varied: str) -> tuple[list[Row], str]:
    """The rows with every other factor at one level, and a sentence that says which.

    It is the first, but the highest tolerance, since the limits do nothing at the lowest.
    """
    kept, said = [row for row in rows if row[varied[0]] is not None] or list(rows), []
    for factor in (factor for factor in swept(rows) if factor not in varied):
        if found := levels(kept, factor):
            level = _ascending(found)[-1] if factor == "tolerance" else found[0]
            kept = [row for row in kept if row[factor] in (level, None)]
            said.append(f"{name_of(factor)}: {level}")
    return kept, f"Held at {'; '.join(said)}." if said else ""


def by_condition(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """One row a condition, with the main measures and the factors that vary."""
    factors = [name for name in FACTORS if name in ("tolerance", "recogniser", *swept(rows))]
    measures = dict.fromkeys(name for name in MEASURES if name in levels(rows, "measure"))
    table: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in rows:
        line = table.setdefault(tuple(row[name] for name in FACTORS), {name: row[name] for name in factors} | measures)
        if row["measure"] in measures:
            line[row["measure"]] = row["value"]
    return list(table.values())


def caveat(rows: Sequence[Row]) -> str:
    sources, asked = levels(rows, "source"), "".join(f" to the question of {at}" for at in levels(rows, "at"))
    notes = [f"The replies{asked} are " + ("from the corpus." if "corpus" in sources else "a simulated user's.")]
    if "turns" in levels(rows, "measure"):
        notes.append("The dialogues are simulated.")
    if SIMULATED in levels(rows, "recogniser"):
        notes.append("The simulated recogniser confuses words by their spelling; it hears no sound.")
    if LIMITED in levels(rows, "recogniser"):
        notes.append("The limited recogniser hears the grammar's sentences perfectly, and nothing else.")
    if levels(rows, "voice"):
        notes.append("The voices are synthetic, so these figures do not tell how well people would be heard.")
    return " ".join(notes)


def _estimate(row: Row) -> Estimate:
    return Estimate(row["value"], row["low"], row["high"])


def against(rows: Sequence[Row], factor: str, lines: str = "recogniser") -> "Figure":
    """Each measure that the factor moves, with a line for each level of another."""
    lines = "tolerance" if lines == factor else lines
    shown, note = held(rows, factor, lines)
    found: dict[str, dict[str, dict[str, Estimate]]] = {measure: {} for measure in MEASURES}
    for row in (row for row in shown if row["measure"] in MEASURES):
        line = row[lines] if row[lines] is not None else row["recogniser"]
        found[row["measure"]].setdefault(str(line), {})[str(row[factor])] = _estimate(row)
    panels = [Panel(MEASURES[name], own, name not in COUNTED) for name, own in found.items() if own]
    moved = [panel for panel in panels if _moves(panel)] or panels[:2]
    if still := [panel.title.lower() for panel in panels if panel not in moved]:
        note += f" No change in: {', '.join(still)}."
    ticks = [str(level) for level in _ascending(levels(shown, factor))]
    caption = f"Bars are 95% intervals. {note} {caveat(shown)}"
    return plots.against(name_of(factor), ticks, moved, name_of(lines), caption)


def _moves(panel: Panel) -> bool:
    """A measure that only one level has, as word accuracy may, is shown too."""
    return any(len({e.value for e in line.values()}) > 1 or len(line) == 1 for line in panel.lines.values())


def frontier(rows: Sequence[Row]) -> "Figure":
    """Every grammar of the study, by its size."""
    words = {_grammar(row): row["value"] for row in rows if row["measure"] == "vocabulary"}
    panels: dict[str, dict[tuple[float, float], Point]] = {}
    for row in sorted(rows, key=lambda row: (row["measure"] != "coverage", len(_label(row)))):
        if row["measure"] in ("coverage", "concept_accuracy"):
            title = "Coverage" if row["measure"] == "coverage" else f"Concept accuracy: {_heard_by(row, rows)}"
            point = Point(words[_grammar(row)], _estimate(row), _label(row), f"{row['breadth']} grammar")
            panels.setdefault(title, {}).setdefault((point.words, row["value"]), point)
    shown = {title: list(points.values()) for title, points in list(panels.items())[: 1 + _MOST_HEARINGS]}
    rest = f"{len(panels) - len(shown)} more ways of hearing are in the results. " if len(panels) > len(shown) else ""
    key = "T is tolerance, d path distance and ic information-content distance."
    return plots.frontier(shown, f"{key} {rest}{caveat([row for row in rows if row['measure'] != 'turns'])}")


def _grammar(row: Row) -> tuple[Any, ...]:
    return tuple(row[factor] for factor in _OF_GRAMMARS)


def _label(row: Row) -> str:
    limits = (f" {mark}{row[f]}" for mark, f in (("d", "distance"), ("ic", "ic_distance")) if row[f] != PLAN_LIMIT)
    return ("tuned" if row["tolerance"] == PLAN_LIMIT else f"T{row['tolerance']}") + "".join(limits)


def _heard_by(row: Row, rows: Sequence[Row]) -> str:
    if row["voice"] is None:
        return Hearing(row["recogniser"]).description
    return ", ".join(str(row[name]) for name in _OF_HEARING if name == "recogniser" or len(levels(rows, name)) > 1)
