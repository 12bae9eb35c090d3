"""A pedigree for a phone. The symbols are numbered and their labels are listed below, so it fits and can be read."""

from textwrap import wrap

from ontovox.interchange.family import Family
from ontovox.interchange.pedigree import INK, Drawing, label, text, why_apart
from ontovox.interchange.pedigree_layout import LINE_HEIGHT, RADIUS, Symbol, lay_out

WIDTH = 300
_SLOT = 50
_SMALLEST = 0.42
"""A tree that would have to shrink more than this makes the drawing wider."""
_LIST_CHARACTERS = 42


def narrow_pedigree(family: Family) -> str:
    return _Narrow(family).draw()


class _Narrow(Drawing):
    margin = 8
    name = "narrow-pedigree"

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self._layout = layout = lay_out(family, lambda _: ["", ""])
        self._natural = (layout.slots + 0.5) * _SLOT
        self._scale = max(_SMALLEST, min(1, (WIDTH - 2 * self.margin) / self._natural))
        self._width = max(WIDTH, self._natural * self._scale + 2 * self.margin)
        self._listed = [symbol for symbol in sorted(layout.symbols, key=lambda s: (s.y, s.x)) if _is_listed(symbol)]

    def _tree(self) -> None:
        layout, scale, start = self._layout, self._scale, len(self._parts)
        offset = (0.35 - layout.left) * _SLOT
        self._lines(offset, RADIUS + 8, _SLOT)
        for symbol in layout.symbols:
            x, y = offset + symbol.x * _SLOT, RADIUS + 8 + symbol.y
            self._parts.append(f'<g transform="translate({x:.1f} {y:g})" text-anchor="middle">{self._shape(symbol)}')
            if symbol in self._listed:
                number, size = str(self._listed.index(symbol) + 1), f'font-size="{12 / scale:.1f}"'
                self._parts.append(text(number, 0, round(RADIUS + 3 + 11 / scale), INK, size))
            self._parts.append("</g>")
        left = (self._width - self._natural * scale) / 2
        self._parts.insert(start, f'<g transform="translate({left:.1f} {self._y:g}) scale({scale:.3f})">')
        self._parts.append("</g>")
        self._y += round(scale * (RADIUS + 8 + max(symbol.y + symbol.depth for symbol in layout.symbols))) + 8

    def _apart(self) -> None:
        self._rule()
        entries = [(f"{number}", _named(symbol)) for number, symbol in enumerate(self._listed, 1)]
        apart = (symbol for symbol in self._layout.apart if symbol.person)
        entries += [("\N{EN DASH}", f"{_named(each)}. {why_apart(each.person)}") for each in apart if each.person]
        for mark, entry in entries:
            self._parts.append(text(mark, self.margin, self._y + 6, INK, 'font-weight="bold"'))
            for line in wrap(entry, _LIST_CHARACTERS):
                self._parts.append(text(line, self.margin + 22, self._y + 6))
                self._y += LINE_HEIGHT + 2


def _is_listed(symbol: Symbol) -> bool:
    return bool(symbol.person or symbol.is_several)


def _named(symbol: Symbol) -> str:
    return ", ".join(label(symbol.person, 200)) if symbol.person else " ".join(symbol.lines)
