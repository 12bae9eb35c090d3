"""Figures one column wide, whose lines differ in more than colour."""

import io
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any, NamedTuple

from ontovox.errors import needs

with needs("research"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter, PercentFormatter
    from matplotlib.transforms import Bbox

FORMATS = ("svg", "pdf")
_COLUMN_INCHES = 3.5
_CAPTION_LETTERS = 70
_COLOURS = ("#000000", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00")
_MARKERS = "osD^vP"
_DASHES = ("-", "--", ":", "-.")
_MOST_LABELS = 10
_LEAST_SPAN = 0.05
_GREY = "#777777"
_DRAWING: Any = {
    "svg.hashsalt": "ontovox",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "font.size": 7,
    "axes.titlesize": 7.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1,
    "lines.markersize": 3.5,
    "legend.frameon": False,
}


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


class Point(NamedTuple):
    """One grammar, on a plot against its size."""

    words: float
    estimate: Estimate
    label: str
    group: str


class Panel(NamedTuple):
    title: str
    lines: Mapping[str, Mapping[str, Estimate]]
    """For each line, its estimate at each level."""
    is_share: bool


def on_frontier(points: Sequence[Point]) -> list[Point]:
    """Those that do better than every smaller grammar, smallest first."""
    best: list[Point] = []
    for point in sorted(points, key=lambda point: (point.words, -point.estimate.value)):
        if not best or point.estimate.value > best[-1].estimate.value:
            best.append(point)
    return best


def frontier(panels: Mapping[str, Sequence[Point]], caption: str) -> Figure:
    groups = list(dict.fromkeys(point.group for points in panels.values() for point in points))
    note = "Filled points beat every smaller grammar. Bars are 95% intervals."
    with _figure(1.45 * len(panels) + 0.45, f"{note} {caption}") as figure:
        column = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
        for axes, (title, points) in zip(column, panels.items(), strict=True):
            _draw_frontier(axes, points, groups)
            axes.set_title(title, loc="left")
        column[-1].set_xlabel("Mean words in a turn's grammar")
        if groups[1:]:
            keys = [Line2D([], [], **_style(number, linestyle="")) for number in range(len(groups))]
            figure.legend(keys, groups, loc="outside upper center", ncols=2)
        figure.draw_without_rendering()
        for axes, points in zip(column, panels.values(), strict=True):
            _label(axes, points)
    return figure


def _draw_frontier(axes: Axes, points: Sequence[Point], groups: list[str]) -> None:
    best, sizes = on_frontier(points), [point.words for point in points]
    heights = [point.estimate.value for point in (*best, best[-1])]
    axes.step([*(point.words for point in best), max(sizes)], heights, where="post", color=_GREY, linewidth=0.7)
    for point in points:
        style = _style(groups.index(point.group), markerfacecolor=None if point in best else "white")
        _bars(axes, [point.words], [point.estimate], style["color"])
        axes.plot(point.words, point.estimate.value, **style, markeredgewidth=0.7, zorder=3 + (point in best))
    if max(sizes) > 12 * min(sizes) > 0:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda words, _: f"{words:,.0f}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(0.08, 0.15)
    _as_shares(axes)


def _label(axes: Axes, points: Sequence[Point]) -> None:
    """Each label takes the nearest place that hides no point or other label. In a crowd, only the frontier has any."""
    centres = (axes.transData.transform((point.words, point.estimate.value)) for point in points)
    taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in centres]
    for point in dict.fromkeys([*on_frontier(points), *(points if len(points) <= _MOST_LABELS else ())]):
        for reach, up, side in product((3, 11, 19, 27), (1, -1), (-1, 1)):
            text = axes.annotate(
                point.label,
                (point.words, point.estimate.value),
                (3 * side, reach * up),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="bottom" if up > 0 else "top",
                fontsize=6.5,
                in_layout=False,
            )
            box = text.get_window_extent()
            if not box.count_overlaps(taken) and all(axes.bbox.padded(3).contains(*xy) for xy in box.corners()):
                taken.append(box)
                if reach > 3:
                    leader = {"arrowstyle": "-", "linewidth": 0.4, "shrinkA": 0}
                    axes.annotate("", text.xy, text.xyann, textcoords="offset points", arrowprops=leader)
                break
            text.remove()


def against(factor: str, levels: Sequence[str], panels: Sequence[Panel], legend: str, caption: str) -> Figure:
    names = list(dict.fromkeys(name for panel in panels for name in panel.lines))
    across = 1 if len(panels) == 1 or sum(map(len, levels)) > 18 else 2
    down = -(-len(panels) // across)
    keys: dict[str, Line2D] = {}
    with _figure(1.4 * down + 0.4, caption) as figure:
        for position, panel in enumerate(panels, 1):
            axes = figure.add_subplot(down, across, position)
            axes.set_title(panel.title, loc="left")
            keys |= _draw_lines(axes, panel, levels, names)
            axes.set_xticks(range(len(levels)), levels)
            axes.set(xlim=(-0.4, len(levels) - 0.6), xlabel=factor if position > len(panels) - across else "")
            if panel.is_share:
                _as_shares(axes)
            else:
                axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
                axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
                axes.grid(axis="y", alpha=0.25)
        if keys:
            figure.legend(tuple(keys.values()), tuple(keys), title=legend, loc="outside upper center", ncols=4)
    return figure


def _draw_lines(axes: Axes, panel: Panel, levels: Sequence[str], names: list[str]) -> dict[str, Line2D]:
    """Lines that coincide are drawn once. Gives those that the legend should name."""
    alike: dict[tuple[tuple[str, float], ...], list[str]] = {}
    for name, line in panel.lines.items():
        alike.setdefault(tuple((level, line[level].value) for level in levels if level in line), []).append(name)
    is_common, keys = len(alike) == 1 and len(panel.lines) == len(names), {}
    for number, (name, *_) in enumerate(alike.values()):
        line, shift = panel.lines[name], 0.3 * ((number + 0.5) / len(alike) - 0.5)
        style = {"color": _GREY, "marker": "x"} if is_common and names[1:] else _style(names.index(name))
        at = [position + shift for position, level in enumerate(levels) if level in line]
        estimates = [line[level] for level in levels if level in line]
        _bars(axes, at, estimates, style["color"])
        (drawn,) = axes.plot(at, [estimate.value for estimate in estimates], **style)
        if names[1:]:
            keys["all alike" if is_common else name] = drawn
    if not is_common and (same := [" = ".join(group) for group in alike.values() if group[1:]]):
        axes.set_title(f"{panel.title}\n({'; '.join(same)})", loc="left")
    return keys


def _style(number: int, **changes: Any) -> dict[str, Any]:
    kinds = {"color": _COLOURS, "marker": _MARKERS, "linestyle": _DASHES}
    return {kind: options[number % len(options)] for kind, options in kinds.items()} | changes


def _bars(axes: Axes, at: Sequence[float], estimates: Sequence[Estimate], colour: str) -> None:
    for x, (_, low, high) in zip(at, estimates, strict=True):
        if low is not None and high is not None:
            axes.vlines(x, low, high, color=colour, alpha=0.45, linewidth=0.6)


def _as_shares(axes: Axes) -> None:
    low, high = axes.get_ylim()
    low = min(low, max(0, high - _LEAST_SPAN))
    axes.set_ylim(low, high := max(high, low + _LEAST_SPAN))
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
    axes.set_yticks([tick for tick in ticks if low <= tick <= min(high, 1.001)])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.25)


@contextmanager
def _figure(height: float, caption: str) -> Iterator[Figure]:
    lines = textwrap.wrap(caption, _CAPTION_LETTERS)
    with rc_context(_DRAWING):
        figure = Figure(figsize=(_COLUMN_INCHES, height + 0.11 * len(lines)), layout="constrained")
        figure.supxlabel("\n".join(lines), fontsize=6.5, x=0.02, ha="left")
        yield figure


def drawn(figure: Figure, format: str) -> bytes:
    """With no date, so that the same results give the same file."""
    output = io.BytesIO()
    unwanted = ("Date", "Creator", "Format", "Type") if format == "svg" else ("CreationDate", "Creator")
    with rc_context(_DRAWING):
        figure.savefig(output, format=format, metadata=dict.fromkeys(unwanted))
    content = output.getvalue()
    return content[content.index(b"<svg") :] if format == "svg" else content
