"""What tuning gives for more or less accuracy, beside one tolerance for every question."""

from typing import TYPE_CHECKING

from ontovox.api.domain import TOLERANCES
from ontovox.plan.tuning import WIDEST, Setting
from ontovox.research import plots
from ontovox.research.figures import figures
from ontovox.research.study.channels import Hearing
from ontovox.research.tuning.scoring import Bench, Scorer
from ontovox.research.tuning.search import Search

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POINTS = (0.5, 3)


def picture(bench: Bench, search: Search, scored: Scorer, points: float, source: str) -> "Figure":
    choices = [
        (
            f"T{tolerance}",
            "one tolerance",
            dict.fromkeys(bench.domain.model.items if tolerance < WIDEST else (), Setting(tolerance)),
        )
        for tolerance in TOLERANCES
    ]
    for allowed in (points, *_POINTS):
        if (settings := search.best(allowed / 100)) and all(settings != other for *_, other in choices):
            choices.append((f"{allowed:g}", "tuned", settings))
    panels: dict[str, list[plots.Point]] = {}
    for label, group, settings in choices:
        found = figures(scored(settings), bench.seed)
        words = found.pop("vocabulary")["value"]
        for name, each in found.items():
            heard_by = name.partition("/")[2]
            title = f"Concept accuracy: {Hearing(heard_by).description}" if heard_by else "Coverage"
            estimate = plots.Estimate(each["value"], each["low"], each["high"])
            panels.setdefault(title, []).append(plots.Point(words, estimate, label, group))
    key = "T is tolerance. A tuned point is marked with the points of accuracy that it was allowed to lose."
    return plots.frontier(panels, f"{key} {len(scored.samples):,} held-out replies {source}; {bench.breadth} grammars.")
