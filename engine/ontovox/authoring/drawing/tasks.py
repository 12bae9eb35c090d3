"""A plan in PROforma's shapes: plan, rounded box; enquiry, diamond; decision, circle; action, square."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import NamedTuple

import networkx as nx

from ontovox.authoring.drawing.layers import Size, lay_out
from ontovox.authoring.drawing.markup import (
    DASHED,
    FAINT,
    INK,
    PAPER,
    box,
    curve,
    digraph,
    document,
    quoted,
    text,
    text_width,
)
from ontovox.interchange.words import escaped
from ontovox.plan.model import Action, Decision, Enquiry, Group, Plan, Task

RADIUS = 20
LINE = 14
PADDING = 16
CAPTION_CHARACTERS = 32
MOST_LINES = 9
"""Of each part of a caption. The tooltip has it all."""

_KINDS: dict[type[Task], str] = {Group: "plan", Enquiry: "enquiry", Decision: "decision", Action: "action"}
_KIND_FILLS = {"plan": "#f6f4fb", "enquiry": "#d5ecd9", "decision": "#f8dcdc", "action": "#d9e6f7"}
_STATE_FILLS = {"dormant": PAPER, "in_progress": "#ffd966", "completed": "#9fd4ab", "discarded": "#e2e5e9"}
_DOT_SHAPES = {"enquiry": "diamond", "decision": "circle", "action": "square"}
_CENTRED = ' text-anchor="middle"'
_BOLD, _ITALIC = ' font-weight="bold"', ' font-style="italic"'


class _Figure(NamedTuple):
    svg: str
    size: Size
    reach: float
    """How far to each side of its middle the arrows meet it."""


def plan_svg(plan: Plan, states: Mapping[str, str] | None = None) -> str:
    """With `states`, from `Result.tasks` or a trace, each task shows its own. A change of state moves nothing."""
    parts, width, height = _Drawing(plan, states).network(None)
    if states is None:
        key = [(_shape(kind, 8, _paint(fill)), kind) for kind, fill in _KIND_FILLS.items()]
    else:
        key = [
            (_shape("action", 8, _paint(fill, state)), state.replace("_", " ")) for state, fill in _STATE_FILLS.items()
        ]
    return document(plan.title, width, height, parts, key)


def plan_dot(plan: Plan) -> str:
    def statements(parent: str | None) -> Iterator[str]:
        for task in _children(plan, parent):
            kind, name = _KINDS[type(task)], quoted(task.name)
            gates = [line for gate in _gates(task) for line in _wrapped(gate)]
            paint = f'fillcolor="{_KIND_FILLS[kind]}", tooltip={quoted(*_contents(task))}'
            if isinstance(task, Group):
                yield f"subgraph {quoted(f'cluster {task.name}')} {{"
                yield f'  graph [style="rounded,filled", {paint}, label={quoted(task.name, *gates)}]'
                yield f"  {name} [shape=point, style=invis]"
                yield from (f"  {statement}" for statement in statements(task.name))
                yield "}"
            else:
                yield f"{name} [shape={_DOT_SHAPES[kind]}, style=filled, {paint}, label={quoted(task.name, *gates)}]"

    def arrow(source: str, target: str) -> str:
        ends = (("ltail", source), ("lhead", target))
        clipped = [f"{end}={quoted(f'cluster {name}')}" for end, name in ends if isinstance(plan.tasks[name], Group)]
        return f"{quoted(source)} -> {quoted(target)} [{', '.join(clipped)}]".removesuffix(" []")

    arrows = (arrow(earlier.name, task.name) for task in plan.tasks.values() for earlier in task.after)
    return digraph(plan.title, [*statements(None), *arrows])


class _Drawing:
    def __init__(self, plan: Plan, states: Mapping[str, str] | None) -> None:
        self._plan = plan
        self._states = states
        self._arrows: nx.DiGraph[str] = nx.DiGraph()
        self._arrows.add_nodes_from(plan.tasks)
        self._elsewhere: dict[str, list[str]] = {}
        """For each task, those that it follows in another plan. The arrow joins the plans that hold them."""
        pairs = [(earlier.name, task.name) for task in plan.tasks.values() for earlier in task.after]
        self._arrows.add_edges_from((pair for pair in pairs if self._as_siblings(*pair) == pair), style="")
        for source, target in pairs:
            if (joined := self._as_siblings(source, target)) != (source, target):
                self._elsewhere.setdefault(target, []).append(source)
                if not self._arrows.has_edge(*joined) and not nx.has_path(self._arrows, joined[1], joined[0]):
                    self._arrows.add_edge(*joined, style=DASHED)

    def _as_siblings(self, source: str, target: str) -> tuple[str, str]:
        pairs = zip(self._lineage(source), self._lineage(target), strict=False)
        return next((pair for pair in pairs if pair[0] != pair[1]), (target, target))

    def _lineage(self, name: str) -> list[str]:
        parent = self._plan.tasks[name].parent
        return [*self._lineage(parent), name] if parent else [name]

    def network(self, parent: str | None) -> tuple[list[str], float, float]:
        figures = {task.name: self._figure(task) for task in _children(self._plan, parent)}
        arrows = [(source, target) for source in figures for target in self._arrows.successors(source)]
        layout = lay_out({name: figure.size for name, figure in figures.items()}, arrows)
        middles = {name: layout.corners[name][0] + figure.size.width / 2 for name, figure in figures.items()}
        parts = []
        for (source, target), route in layout.routes.items():
            start, tip = middles[source] + figures[source].reach, middles[target] - figures[target].reach
            y = route[-1][1]
            points = [(start, route[0][1]), *route[:-1], (min(route[-1][0], tip - 9), y), (tip - 8, y)]
            parts.append(curve(points, self._arrows.edges[source, target]["style"]))
            parts.append(f'<path d="M{tip - 1:.1f} {y:.1f}l-8 -4v8z" fill="{FAINT}"/>')
        for name, figure in figures.items():
            x, y = layout.corners[name]
            task, state = self._plan.tasks[name], self._state(name)
            kind = _KINDS[type(task)]
            tooltip = "\n".join([f"{kind} {name}", *self._gates(task), *_contents(task)])
            parts.append(
                f'<g data-task="{escaped(name)}" data-kind="{kind}"'
                + (f' data-state="{escaped(state)}"' if state else "")
                + f' transform="translate({x:.1f} {y:.1f})"><title>{escaped(tooltip)}</title>{figure.svg}</g>'
            )
        return parts, layout.width, layout.height

    def _state(self, name: str) -> str:
        return "" if self._states is None else str(self._states.get(name, "dormant"))

    def _gates(self, task: Task) -> list[str]:
        elsewhere = self._elsewhere.get(task.name)
        return ([f"after {', '.join(elsewhere)}"] if elsewhere else []) + _gates(task)

    def _figure(self, task: Task) -> _Figure:
        kind, state = _KINDS[type(task)], self._state(task.name)
        paint = _paint(_STATE_FILLS.get(state, PAPER) if state else _KIND_FILLS[kind], state)
        lines = [(task.name, 13, INK, _BOLD)]
        lines += [(state.replace("_", " "), 11, INK, "")] * bool(state)
        lines += [(line, 11, INK, _ITALIC) for gate in self._gates(task) for line in _wrapped(gate)]
        lines += [(line, 11, FAINT, "") for part in _contents(task) for line in _wrapped(part)]
        width = max(80, *(text_width(words, size) * (1.08 if face == _BOLD else 1) for words, size, _, face in lines))

        def caption(x: float, top: float, anchor: str) -> str:
            return "".join(
                text(words, x, top + LINE * row, size, colour, face + anchor)
                for row, (words, size, colour, face) in enumerate(lines, 1)
            )

        if not isinstance(task, Group):
            shape = f'<g transform="translate({width / 2:.1f} {RADIUS + 4})">{_shape(kind, RADIUS, paint)}</g>'
            size = Size(width, 2 * RADIUS + 14 + LINE * len(lines), RADIUS + 4)
            return _Figure(
                shape + caption(width / 2, 2 * RADIUS + 10, _CENTRED), size, RADIUS + 4 * (kind == "enquiry")
            )
        parts, inner_width, inner_height = self.network(task.name)
        top = LINE * len(lines) + PADDING + 4
        width, height = max(width, inner_width) + 2 * PADDING, top + inner_height + PADDING
        frame = box(0, 0, width, height, 18, paint + ' fill-opacity="0.3"' * bool(state))
        inside = f'<g transform="translate({(width - inner_width) / 2:.1f} {top})">{"".join(parts)}</g>'
        return _Figure(frame + caption(PADDING, 8, "") + inside, Size(width, height, height / 2), width / 2)


def _children(plan: Plan, parent: str | None) -> list[Task]:
    return [task for task in plan.tasks.values() if task.parent == parent]


def _paint(fill: str, state: str = "") -> str:
    outline = {"in_progress": ' stroke-width="2.5"', "discarded": DASHED}.get(state, ' stroke-width="1.3"')
    return f'fill="{fill}" stroke="{INK}"{outline}'


def _shape(kind: str, radius: float, paint: str) -> str:
    if kind == "enquiry":
        tip = radius * 1.2
        return f'<polygon points="0,{-tip:g} {tip:g},0 0,{tip:g} {-tip:g},0" {paint}/>'
    if kind == "decision":
        return f'<circle r="{radius}" {paint}/>'
    half = radius * 1.4 if kind == "plan" else radius
    return box(-half, -radius, 2 * half, 2 * radius, 5 if kind == "plan" else 0, paint)


def _gates(task: Task) -> list[str]:
    """What governs whether, when and how often a task runs."""
    conditions = {"trigger": task.trigger, "wait": task.wait, "when": task.when}
    if isinstance(task, Group):
        conditions |= {"abort": task.abort, "terminate": task.terminate}
    gates = [f"{key}: {gate.text}" for key, gate in conditions.items() if gate and gate.text != "true"]
    if cycle := task.repeat:
        gates.append(f"repeat: at most {cycle.at_most} times" + (f", until {cycle.until.text}" if cycle.until else ""))
    return gates + ["optional"] * task.optional


def _contents(task: Task) -> list[str]:
    match task:
        case Enquiry():
            return [", ".join([*task.asked, *(f"({name})" for name, _ in task.optional_data)])]
        case Decision():
            return [" | ".join(candidate.name for candidate in task.candidates)]
        case Action():
            return [f"\N{LEFT DOUBLE QUOTATION MARK}{task.say}\N{RIGHT DOUBLE QUOTATION MARK}"]
    return []


def _wrapped(words: str) -> list[str]:
    return wrap(words, CAPTION_CHARACTERS, max_lines=MOST_LINES, placeholder=" \N{HORIZONTAL ELLIPSIS}")
