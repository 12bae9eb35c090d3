"""A pedigree as SVG, in the standard symbols. It has no styles or scripts, so it can go inside any page."""

from collections.abc import Sequence
from itertools import cycle
from textwrap import wrap

from ontovox.interchange import words
from ontovox.interchange.family import Condition, Family, Person
from ontovox.interchange.pedigree_layout import LINE_HEIGHT, RADIUS, SLOT, Layout, Symbol, lay_out
from ontovox.plan.kinship import FEMALE, MALE, MATERNAL, PATERNAL
from ontovox.prompts.phrasing import capitalised

WIDE_SLOT = 148
NUMERALS_WIDTH = 26
MIN_WIDTH = 440
LABEL_CHARACTERS = 14
CHARACTER_WIDTH = 6.6

INK, FAINT, PAPER = "#1f2933", "#66727f", "#ffffff"
_FILLS = ["#c2376b", "#0b7f86", "#2d5fb8", "#7446a8", "#a3611a", "#d9a514", "#4b8b2c", "#e2683c", "#5d7189"]
_UNKNOWN_FILL = "#a7b0ba"
_NUMERALS = ["I", "II", "III", "IV", "V"]
_SIDES = {MATERNAL: "Mother's side", PATERNAL: "Father's side"}
_SHAPES = {
    FEMALE: f'circle r="{RADIUS}"',
    MALE: f'rect x="{1 - RADIUS}" y="{1 - RADIUS}" width="{2 * RADIUS - 2}" height="{2 * RADIUS - 2}"',
    None: f'path d="M0 {-RADIUS - 2}L{RADIUS + 2} 0 0 {RADIUS + 2} {-RADIUS - 2} 0Z"',
}


def pedigree(family: Family) -> str:
    return Drawing(family).draw()


class Drawing:
    margin = 24
    name = "pedigree"
    """It starts each id, so that two drawings can share a page."""

    def __init__(self, family: Family) -> None:
        self._family = family
        self._layout: Layout = lay_out(family, label)
        tree_width = self._layout.slots * SLOT + NUMERALS_WIDTH + 2 * self.margin
        self._width = max(tree_width, MIN_WIDTH, min(len(self._layout.apart), 8) * WIDE_SLOT + 2 * self.margin)
        self._fills = _fills(family)
        self._parts: list[str] = []
        self._y: float = self.margin
        """How far down the page the drawing has got."""

    def draw(self) -> str:
        self._tree()
        self._apart()
        self._key()
        self._notes()
        width, height = round(self._width), round(self._y + self.margin - 8)
        clips = (
            f'<clipPath id="{self.name}-{sex or "unknown"}"><{shape}/></clipPath>' for sex, shape in _SHAPES.items()
        )
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
                f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="12">',
                f"<title>{words.escaped(self._family.document['title'])}: pedigree</title>",
                f"<defs>{''.join(clips)}</defs>",
                f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
                *self._parts,
                "</svg>\n",
            ]
        )

    def _tree(self) -> None:
        layout, top = self._layout, self._y + RADIUS
        offset = (self._width + NUMERALS_WIDTH - layout.slots * SLOT) / 2 - layout.left * SLOT
        self._lines(offset, top, SLOT)
        for symbol in layout.symbols:
            self._symbol(symbol, offset + symbol.x * SLOT, top + symbol.y)
        for numeral, y in zip(_NUMERALS, sorted({s.y for s in layout.symbols if not s.row}), strict=False):
            self._parts.append(text(numeral, self.margin, top + y + 4, FAINT))
        self._y = top + max(symbol.y + symbol.depth for symbol in layout.symbols) + 12

    def _lines(self, offset: float, top: float, slot: float) -> None:
        path = "".join(
            f"M{offset + x * slot:.1f} {top + y:g}L{offset + x2 * slot:.1f} {top + y2:g}"
            for (x, y), (x2, y2) in self._layout.lines()
            if (x, y) != (x2, y2)
        )
        self._parts.append(f'<path d="{path}" fill="none" stroke="{INK}" stroke-width="1.3" stroke-linecap="square"/>')

    def _apart(self) -> None:
        groups: dict[str, list[Symbol]] = {}
        for symbol in self._layout.apart:
            assert symbol.person
            groups.setdefault(why_apart(symbol.person), []).append(symbol)
        per_row = int((self._width - 2 * self.margin) // WIDE_SLOT)
        for caption, symbols in sorted(groups.items()):
            self._rule()
            self._parts.append(text(caption, self.margin, self._y + 6, extra='font-weight="bold"'))
            self._y += 10
            for start in range(0, len(symbols), per_row):
                row, y = symbols[start : start + per_row], self._y + RADIUS + 10
                for column, symbol in enumerate(row):
                    self._symbol(symbol, self.margin + (column + 0.5) * WIDE_SLOT, y)
                self._y = y + max(symbol.depth for symbol in row) + 6

    def _key(self) -> None:
        shown = {c.label for person in [self._family.subject, *self._family.relatives] for c in person.conditions}
        entries = [(name, MALE, fill, fill) for name, fill in self._fills.items() if name in shown]
        shapes = [(sex or "sex not known", sex, PAPER, INK) for sex in _SHAPES]
        self._rule()
        lines: list[Sequence[tuple[str, str | None, str, str]]] = [entries, shapes]
        for line in filter(None, lines):
            x: float = self.margin
            for name, sex, fill, stroke in line:
                width = 34 + CHARACTER_WIDTH * len(name)
                if x > self.margin and x + width > self._width - self.margin:
                    x, self._y = self.margin, self._y + 20
                self._parts.append(
                    f'<{_SHAPES[sex]} transform="translate({x + 6:.1f} {self._y + 2:g}) scale(.36)" fill="{fill}" '
                    f'stroke="{stroke}" stroke-width="3"/>' + text(name, x + 18, self._y + 6)
                )
                x += width
            self._y += 20

    def _notes(self) -> None:
        family = self._family
        notes = [
            "The arrow marks the person interviewed. A number after a condition is the age at diagnosis.",
            "Nothing was reported of those with a grey outline.",
        ]
        if family.unaffected:
            notes.append("A black outline with no colour is somebody reported as unaffected.")
        if any(person.dead for person in family.everyone):
            notes.append("A slash marks somebody who has died, and d. their age at death.")
        if self._layout.twins:
            notes.append("Twins hang from one point, with a bar between them if they are identical.")
        if family.subject.may_be_affected:
            notes.append("It is not known whether the person interviewed is affected.")
        if any(symbol.is_several for symbol in self._layout.symbols):
            notes.append("A diamond with n is one or more linking relatives, who may include those drawn beside it.")
        if any(symbol.row for symbol in self._layout.symbols):
            notes.append("Rows joined at the left are one generation.")
        warnings = [words.UNFINISHED.get(family.document["status"], ""), family.caveat]
        for note, colour in [(" ".join(notes), FAINT), (" ".join(filter(None, warnings)), INK)]:
            for line in wrap(note, int((self._width - 2 * self.margin) / 5.7)):
                self._parts.append(text(line, self.margin, self._y + 6, colour, 'font-size="11"'))
                self._y += LINE_HEIGHT

    def _rule(self) -> None:
        self._parts.append(f'<path d="M{self.margin} {self._y:g}H{self._width - self.margin:.1f}" stroke="#d9dee3"/>')
        self._y += 16

    def _shape(self, symbol: Symbol) -> str:
        person, shape = symbol.person, _SHAPES[symbol.sex]
        fills = list(dict.fromkeys(self._fills[c.label] for c in person.conditions)) if person else []
        parts = [f'<{shape} fill="{fills[0] if fills else PAPER}"/>']
        for position, fill in enumerate(fills[1:], 1):
            parts.append(
                f'<path d="M{RADIUS * (2 * position / len(fills) - 1):.1f} -20H20V20H'
                f'{RADIUS * (2 * position / len(fills) - 1):.1f}Z" fill="{fill}" stroke="{PAPER}" '
                f'clip-path="url(#{self.name}-{symbol.sex or "unknown"})"/>'
            )
        parts.append(f'<{shape} fill="none" stroke="{INK if person else _UNKNOWN_FILL}" stroke-width="1.6"/>')
        if person and person.dead:
            parts.append(f'<path d="M-20 20L22 -22" stroke="{INK}" stroke-width="1.6"/>')
        if symbol.is_several:
            parts.append(text("n", 0, 4, FAINT, 'font-style="italic"'))
        if person and person.may_be_affected and not fills:
            parts.append(text("?", 0, 4))
        if person is self._family.subject:
            parts.append(
                f'<path d="M-38 31L-24 20M-19 16L-29 19 -24 25Z" fill="{INK}" stroke="{INK}" stroke-width="1.5"/>'
            )
        return "".join(parts)

    def _symbol(self, symbol: Symbol, x: float, y: float) -> None:
        person, parts = symbol.person, [self._shape(symbol)]
        for number, line in enumerate(symbol.lines):
            weight = 'font-weight="bold"' if person and not number else ""
            parts.append(text(line, 0, RADIUS + LINE_HEIGHT * (number + 1) + 1, INK if person else FAINT, weight))
        name = f' data-person="{person.name}"' if person else ""
        self._parts.append(f'<g transform="translate({x:.1f} {y:g})" text-anchor="middle"{name}>{"".join(parts)}</g>')


def _fills(family: Family) -> dict[str, str]:
    """Colours follow the plan's order of values, so that a condition looks the same in every family."""
    conditions = [c for person in [*family.relatives, family.subject] for c in person.conditions]
    colours = dict(zip(dict.fromkeys([*family.choices, *(c.value for c in conditions)]), cycle(_FILLS), strict=False))
    own = {c.label: INK for c in family.subject.conditions if c.value and c.value not in family.choices}
    fills = {c.label: colours[c.value] if c.value else _UNKNOWN_FILL for c in conditions if c.label not in own}
    return fills | own


def label(person: Person, width: int = LABEL_CHARACTERS) -> list[str]:
    lines = [person.label]
    if person.age is not None:
        lines.append(f"{'d.' if person.dead else 'age'} {_age(person.age)}")
    lines += wrap(person.twinship, width, break_on_hyphens=False)
    if person.born:
        lines.append(f"b. {person.born}")
    return lines + [line for condition in person.conditions for line in _condition_lines(condition, width)]


def _condition_lines(condition: Condition, width: int) -> list[str]:
    is_short = condition.value and condition.value in condition.label.lower()
    name = condition.value if is_short else condition.label if condition.value else "kind not known"
    name = condition.said_as or name
    features = [feature.replace("_", " ") for feature, holds in condition.features.items() if holds]
    age = "age\N{NO-BREAK SPACE}?" if condition.age is None else _age(condition.age)
    return wrap(f"{name} {age}", width) + wrap(", ".join(features), width)


def _age(age: float | list[float]) -> str:
    return words.number(age, "\N{EN DASH}")


def why_apart(person: Person) -> str:
    if not person.kin:
        return "Not placed: the relation is not known"
    if person.lacks_side:
        return "Not placed: the side of the family is not known"
    unplaced = f"{_SIDES[person.side]}, not placed" if person.side else "Not placed"
    if person.lacks_grandparent:
        return f"{unplaced}: it is not known through which grandparent"
    if person.kin.down:
        return f"{unplaced}: it is not known whose children they are"
    return f"{capitalised(person.relation)} not placed: there already is one"


def text(line: str, x: float, y: float, colour: str = INK, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{colour}"{" " if extra else ""}{extra}>{words.escaped(line)}</text>'
