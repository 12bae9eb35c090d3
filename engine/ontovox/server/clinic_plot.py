"""A patient's readings over time, against their targets, as SVG."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time, timedelta

from ontovox.authoring.drawing.markup import DASHED, FAINT, INK, PAPER, box, text
from ontovox.interchange.words import escaped, number
from ontovox.meaning import Value
from ontovox.store.clinic_readings import Series, Target, target_words

WIDTH, HEIGHT = 440, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 402, 44, 216
_INSET = 10
_COLOURS = ("#0a6e75", "#5b4b9a")
_OUTSIDE, _GRID, _BAND = "#b3261e", "#e1e5e9", "#e6f4ea"
_END, _MIDDLE = ' text-anchor="end"', ' text-anchor="middle"'

Scale = Callable[[float], float]


def chart_svg(charts: Sequence[Sequence[Series]]) -> str:
    """One under another. It has no ids, styles or scripts, so several can share a page."""
    height, title = HEIGHT * len(charts), escaped(" ".join(map(_summary, charts)))
    parts = (f'<g transform="translate(0 {HEIGHT * n})">{"".join(_chart(c))}</g>' for n, c in enumerate(charts))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif"><title>{title}</title>'
        + box(0, 0, WIDTH, height, 0, f'fill="{PAPER}"')
        + "".join(parts)
        + "</svg>\n"
    )


def is_outside(value: Value, target: Target) -> bool:
    """A range is outside if any of it is."""
    lowest, highest = value if isinstance(value, list) else (value, value)
    start, under = target
    too_low = start is not None and (lowest is None or lowest < start)
    return too_low or (under is not None and (highest is None or highest >= under))


def _target_words(target: Target) -> str:
    return f"target {words}" if (words := target_words(target)) else "no target"


def _summary(chart: Sequence[Series]) -> str:
    return " ".join(
        f"{measure.label}: latest {number(points[-1][1])} {measure.unit}; {_target_words(target)}; "
        f"{sum(is_outside(value, target) for _, value in points)} of {len(points)} outside it."
        for measure, target, points in chart
        if points
    )


def _ends(value: Value) -> list[float]:
    return [end for end in (value if isinstance(value, list | tuple) else [value]) if end is not None]


def _chart(chart: Sequence[Series]) -> Iterator[str]:
    title, unit = " over ".join(series.measure.label for series in chart), chart[0].measure.unit
    yield text(title[:1].upper() + title[1:] + f" ({unit})" * bool(unit), 12, 24, 15, extra=' font-weight="bold"')
    values = [end for series in chart for _, value in series.points for end in _ends(value)]
    ticks = _ticks(values + [end for series in chart for end in _ends(series.target)])
    y = _scale(ticks[0], ticks[-1], _BOTTOM, _TOP)
    moments = [moment for series in chart for moment, _ in series.points]
    days = _days(min(moments), max(moments))
    x = _scale(days[0].timestamp(), days[-1].timestamp(), _LEFT + _INSET, _RIGHT - _INSET)
    if len(chart) == 1 and _ends(chart[0].target):
        start, under = chart[0].target
        top, bottom = _TOP if under is None else y(under), _BOTTOM if start is None else y(start)
        yield box(_LEFT, top, _RIGHT - _LEFT, max(bottom - top, 0), 0, f'fill="{_BAND}"')
    for tick in ticks:
        yield _level(y(tick), _GRID) + text(f"{tick:g}", _LEFT - 6, y(tick) + 4, 12, FAINT, _END)
    for day in days:
        label = f"{day.day} {day:%b %Y}" if day is days[0] or (days[-1] - days[0]).days > 300 else f"{day.day} {day:%b}"
        yield f'<path d="M{x(day.timestamp()):.1f} {_BOTTOM}v5" stroke="{FAINT}"/>'
        yield text(label, x(day.timestamp()), _BOTTOM + 18, 12, FAINT, _MIDDLE)
    for row, (series, colour) in enumerate(zip(chart, _COLOURS, strict=False)):
        yield from _series(series, colour, x, y)
        level = _BOTTOM + 42 + 18 * row
        yield f'<path d="M12 {level - 4}h16" stroke="{colour}" stroke-width="3"/>'
        latest = number(series.points[-1][1]) if series.points else "none"
        yield text(f"{series.measure.label}: latest {latest}; {_target_words(series.target)}", 34, level, 12, INK)
    if any(is_outside(value, series.target) for series in chart for _, value in series.points):
        yield _mark(WIDTH - 104, _BOTTOM + 56, PAPER, True) + text("outside target", WIDTH - 93, _BOTTOM + 60, 12, INK)


def _series(series: Series, colour: str, x: Scale, y: Scale) -> Iterator[str]:
    for end in _ends(series.target):
        yield _level(y(end), colour, DASHED) + text(f"{end:g}", _RIGHT + 5, y(end) + 4, 12, colour)
    exact = (f"{x(at.timestamp()):.1f},{y(value):.1f}" for at, value in series.points if not isinstance(value, list))
    yield f'<polyline points="{" ".join(exact)}" fill="none" stroke="{colour}" stroke-width="1.4"/>'
    for moment, value in series.points:
        across, outside = x(moment.timestamp()), is_outside(value, series.target)
        tip = f"<title>{moment.astimezone():%Y-%m-%d %H:%M}: {number(value)} {escaped(series.measure.unit)}</title>"
        if isinstance(value, list):
            bottom, top = _BOTTOM if value[0] is None else y(value[0]), _TOP if value[1] is None else y(value[1])
            paint = _OUTSIDE if outside else colour
            yield f'<path d="M{across:.1f} {bottom:.1f}V{top:.1f}" stroke="{paint}" stroke-width="4">{tip}</path>'
        else:
            yield _mark(across, y(value), colour, outside, tip)


def _mark(x: float, y: float, colour: str, outside: bool, tip: str = "") -> str:
    """A reading outside its target differs in shape as well as colour."""
    if outside:
        paint = f'fill="{colour}" stroke="{_OUTSIDE}" stroke-width="2"'
        return f'<path d="M{x:.1f} {y:.1f}m0 -5.5l5.5 5.5l-5.5 5.5l-5.5 -5.5z" {paint}>{tip}</path>'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.8" fill="{colour}">{tip}</circle>'


def _level(y: float, colour: str, extra: str = "") -> str:
    return f'<path d="M{_LEFT} {y:.1f}H{_RIGHT}" stroke="{colour}"{extra}/>'


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _ticks(values: list[float]) -> list[float]:
    """Round numbers that enclose the values. A tenth of their size at least, so that noise looks like noise."""
    low, high = min(values), max(values)
    margin = max((high - low) * 0.04, (max(abs(low), abs(high)) / 10 - (high - low)) / 2) or 1
    low, high = max(low - margin, 0) if low >= 0 else low - margin, high + margin
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(size * power for size in (1, 2, 5, 10) if size * power * 6.001 >= high - low)
    return [round(n * step, 10) for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _days(first: datetime, last: datetime) -> list[datetime]:
    """Up to five evenly spaced midnights that enclose the readings."""
    start = datetime.combine(first.astimezone().date(), time())
    span = (last.astimezone().date() - start.date()).days + 1
    step = math.ceil(span / 4)
    return [start + timedelta(step * n) for n in range(math.ceil(span / step) + 1)]
