"""Where a pedigree's symbols and lines go. The father's side is on the left, and long sibships fold into rows.

Across, the unit is one symbol's slot. Down, it is the pixel.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ontovox.interchange.family import Family, Person
from ontovox.plan.kinship import FEMALE, MALE, MATERNAL, PATERNAL
from ontovox.plan.members import IDENTICAL, SUBJECT

SLOT = 94
RADIUS = 17
LINE_HEIGHT = 14
BAR_RISE = RADIUS + 16
"""From the centre of a symbol up to its sibship's line."""
PREFERRED_SLOTS = 13
GAP = 0.2
_TWIN_BAR = 0.5
"""How far down the lines of identical twins the bar between them is."""

Point = tuple[float, float]


@dataclass(eq=False)
class Symbol:
    sex: str | None
    lines: Sequence[str]
    person: Person | None = None
    is_several: bool = False
    """Whether it stands for an unknown number of people."""
    x: float = 0
    y: float = 0
    generation: int = 0
    row: int = 0

    @property
    def depth(self) -> float:
        """From its centre to the foot of its label."""
        return RADIUS + 6 + LINE_HEIGHT * len(self.lines)


class Sibship(NamedTuple):
    children: list[Symbol]
    parent: Symbol
    drop: float
    """Where the line of descent falls from: the parent, or the line to their partner."""


@dataclass
class Layout:
    symbols: list[Symbol] = field(default_factory=list)
    couples: list[tuple[Symbol, Symbol]] = field(default_factory=list)
    sibships: list[Sibship] = field(default_factory=list)
    twins: list[tuple[Symbol, Symbol]] = field(default_factory=list)
    """Those who stand side by side, and so hang from one point."""
    apart: list[Symbol] = field(default_factory=list)
    """Those whose place in the tree is not known."""

    @property
    def left(self) -> float:
        return min(symbol.x for symbol in self.symbols) - 0.5

    @property
    def slots(self) -> float:
        return max(symbol.x for symbol in self.symbols) + 0.5 - self.left

    def _twin_bars(self) -> list[tuple[Point, Point]]:
        return [_bar_between(*pair) for pair in self.twins if any(map(_is_identical, pair))]

    def lines(self) -> list[tuple[Point, Point]]:
        lines = [((one.x, one.y), (other.x, other.y)) for one, other in self.couples]
        hung_from = {twin: (one.x + other.x) / 2 for one, other in self.twins for twin in (one, other)}
        lines += self._twin_bars()
        for children, parent, drop in self.sibships:
            first_bar = min(child.y for child in children) - BAR_RISE
            folded = [child for child in children if child.row]
            trunk = [min(child.x for child in folded) - 0.55] if folded else []
            lines.append(((drop, parent.y + (parent.depth if parent.x == drop else 0)), (drop, first_bar)))
            for bar in sorted({child.y - BAR_RISE for child in children}):
                row = [child for child in children if child.y - BAR_RISE == bar]
                ends = [hung_from.get(child, child.x) for child in row] + trunk + [drop] * (bar == first_bar)
                lines.append(((min(ends), bar), (max(ends), bar)))
                lines += [((hung_from.get(child, child.x), bar), (child.x, child.y)) for child in row]
            lines += [((x, first_bar), (x, max(child.y for child in folded) - BAR_RISE)) for x in trunk]
        return lines


def _is_identical(twin: Symbol) -> bool:
    return twin.person is not None and twin.person.twin == IDENTICAL


def _bar_between(one: Symbol, other: Symbol) -> tuple[Point, Point]:
    middle, y = (one.x + other.x) / 2, one.y - BAR_RISE * (1 - _TWIN_BAR)
    return (middle + (one.x - middle) * _TWIN_BAR, y), (middle + (other.x - middle) * _TWIN_BAR, y)


def lay_out(family: Family, labels: Callable[[Person], list[str]]) -> Layout:
    """The least folded layout that is narrow enough, or failing that the one that best fits an upright page."""
    lines = {person: labels(person) for person in [family.subject, *family.everyone]}
    layouts = []
    for columns in range(10, 1, -1):
        layouts.append(_Arranger(lines, columns, family.twin_of_each).arrange())
        if layouts[-1].slots <= PREFERRED_SLOTS:
            return layouts[-1]
    return min(layouts, key=lambda layout: max(layout.slots * SLOT, *(symbol.y for symbol in layout.symbols)))


class _Arranger:
    def __init__(self, lines: dict[Person, list[str]], columns: int, twins: dict[Person, Person]) -> None:
        self._columns = columns
        self._twin = twins
        self._layout = Layout()
        self._subject, *self._unplaced = (Symbol(person.sex, own, person) for person, own in lines.items())

    def arrange(self) -> Layout:
        subject = self._subject
        nieces, siblings = self._take("niece", "nephew"), self._take("sister", "brother")
        their_parents = self._put(_several("sisters or", "brothers"), -self._width(siblings) - 1, 0) if nieces else None
        self._block(siblings, -0.5 - self._width(siblings), 0)
        self._put(subject, 0, 0)
        sibship = [*filter(None, [their_parents]), *siblings, subject]
        left = -0.5 - self._width(siblings) - bool(nieces)
        right, children_start = self._descendants(their_parents.x + 0.5 if their_parents else -PREFERRED_SLOTS)
        if their_parents:
            start = min(their_parents.x - self._width(nieces) / 2, children_start - self._width(nieces))
            self._hang(self._block(nieces, start, 1), their_parents, their_parents.x)
        middle = (left + 0.5) / 2
        father = self._put(self._one("father", PATERNAL, MALE), middle - 0.5, -1)
        mother = self._put(self._one("mother", MATERNAL, FEMALE), middle + 0.5, -1)
        self._layout.couples.append((father, mother))
        self._hang(sibship, father, middle)
        self._side(PATERNAL, father, left, -1)
        self._side(MATERNAL, mother, right, 1)
        self._stack()
        self._layout.apart = self._unplaced
        for each in self._layout.sibships:
            row = sorted(each.children, key=lambda symbol: (symbol.y, symbol.x))
            self._layout.twins += [pair for pair in pairwise(row) if self._are_twins(*pair)]
        return self._layout

    def _are_twins(self, one: Symbol, other: Symbol) -> bool:
        """The twin of a parent of whom nothing was reported is beside a symbol with no person."""
        is_of_parent = any(a.person and [a.person.twin_of] == b.lines for a, b in ((one, other), (other, one)))
        is_pair = bool(one.person and other.person and self._twin.get(one.person) is other.person)
        return one.y == other.y and (is_pair or is_of_parent)

    def _by_twins(self, symbols: list[Symbol]) -> list[Symbol]:
        """Twins stand together. The subject's own, or a parent's, stands at the end of the first row nearest them."""
        people = [symbol.person for symbol in symbols]
        first = {
            p: min(people.index(each) for each in (p, self._twin.get(p, p)) if each in people) for p in people if p
        }
        ordered = sorted(symbols, key=lambda symbol: first[symbol.person] if symbol.person else 0)
        for symbol in ordered.copy():
            if symbol.person and symbol.person.twin_of in (SUBJECT, "mother", "father"):
                ordered.remove(symbol)
                ordered.insert(0 if symbol.person.twin_of == "mother" else self._per_row(symbols) - 1, symbol)
        return ordered

    def _descendants(self, limit: float) -> tuple[float, float]:
        """Returns the right edge of the subject's own row, and the left edge of the children's."""
        children, grandchildren = self._take("daughter", "son"), self._take("granddaughter", "grandson")
        if not children and not grandchildren:
            return 0.5, PREFERRED_SLOTS
        partner = self._put(_several("partners"), 1, 0)
        self._layout.couples.append((self._subject, partner))
        start = max(0.5 - (self._width(children) + bool(grandchildren)) / 2, limit)
        self._block(children, start, 1)
        if grandchildren:
            link = self._put(_several("children"), start + self._width(children) + 0.5, 1)
            self._hang(self._block(grandchildren, link.x - self._width(grandchildren) / 2, 2), link, link.x)
            children = [*children, link]
        self._hang(children, self._subject, 0.5)
        return 1.5, start

    def _side(self, side: str, parent: Symbol, edge: float, outward: int) -> None:
        """`edge` is how far the subject's generation reaches on this side so far."""

        def beyond(symbols: list[Symbol], inner: float, generation: int) -> float:
            width = self._width(symbols)
            self._block(symbols, min(inner, inner + outward * width), generation)
            return inner + outward * width

        outermost = max if outward > 0 else min
        upper_edge = parent.x + outward * 0.5
        if half_siblings := self._take("half_sister", "half_brother", side=side):
            inner, edge = edge, beyond(half_siblings, edge + outward * GAP, 0)
            drop = (inner + outward * GAP + edge) / 2
            partner = self._put(_several("other", "partners"), drop + outward * 0.5, -1)
            self._layout.couples.append((parent, partner))
            self._hang(half_siblings, parent, drop)
            upper_edge = partner.x + outward * 0.5
        aunts = self._take("aunt", "uncle", side=side)
        upper_edge = beyond(aunts, upper_edge, -1)
        sibship = [parent, *aunts]
        if cousins := self._take("cousin", side=side):
            half_width = outward * self._width(cousins) / 2
            centre = outermost(edge + outward * GAP + half_width, upper_edge + outward * 0.5)
            # A wide block of cousins moves in under the aunts, as far as it can while staying below the link.
            inner = outermost(edge + outward * GAP, centre + outward * 0.5 - 2 * half_width)
            beyond(cousins, inner, 0)
            sibship.append(self._put(_several("aunts or", "uncles"), centre, -1))
            self._hang(cousins, sibship[-1], centre)
        grandparents = [self._one("grandfather", side, MALE), self._one("grandmother", side, FEMALE)]
        if len(sibship) > 1 or any(symbol.person for symbol in grandparents):
            across = [symbol.x for symbol in sibship]
            drop = outermost((min(across) + max(across)) / 2, parent.x + outward * 0.6)
            self._layout.couples.append(
                (self._put(grandparents[0], drop - 0.5, -2), self._put(grandparents[1], drop + 0.5, -2))
            )
            self._hang(sibship, grandparents[0], drop)

    def _take(self, *relations: str, side: str | None = None, most: int | None = None) -> list[Symbol]:
        fitting = [s for s in self._unplaced if s.person and s.person.relation in relations and s.person.side == side]
        taken = set(fitting[:most])
        self._unplaced = [symbol for symbol in self._unplaced if symbol not in taken]
        return self._by_twins(fitting[:most])

    def _one(self, relation: str, side: str, sex: str) -> Symbol:
        return next(iter(self._take(relation, side=side, most=1)), Symbol(sex, [relation]))

    def _per_row(self, symbols: list[Symbol]) -> int:
        rows = -(-len(symbols) // self._columns)
        return -(-len(symbols) // rows) if rows else 0

    def _width(self, symbols: list[Symbol]) -> float:
        return self._per_row(symbols) + (GAP if len(symbols) > self._columns else 0)

    def _block(self, symbols: list[Symbol], left: float, generation: int) -> list[Symbol]:
        right, per_row = left + self._width(symbols), self._per_row(symbols)
        for position, symbol in enumerate(symbols):
            symbol.row, column = divmod(position, per_row)
            self._put(symbol, right - per_row + column + 0.5, generation)
        return symbols

    def _put(self, symbol: Symbol, x: float, generation: int) -> Symbol:
        symbol.x, symbol.generation = x, generation
        self._layout.symbols.append(symbol)
        return symbol

    def _hang(self, children: list[Symbol], parent: Symbol, drop: float) -> None:
        self._layout.sibships.append(Sibship(children, parent, drop))

    def _stack(self) -> None:
        """Give each row the height that its longest label needs."""
        rows: dict[tuple[int, int], list[Symbol]] = {}
        for symbol in self._layout.symbols:
            rows.setdefault((symbol.generation, symbol.row), []).append(symbol)
        foot = -BAR_RISE - 22.0
        for (_, row), symbols in sorted(rows.items()):
            y = foot + BAR_RISE + (6 if row else 22)
            for symbol in symbols:
                symbol.y = y
            foot = y + max(symbol.depth for symbol in symbols)


def _several(*lines: str) -> Symbol:
    return Symbol(None, lines, is_several=True)
