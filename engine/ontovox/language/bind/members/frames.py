"""Patterns for what stands around a mention."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from ontovox.language.utterance import BREAKS, HEADS, NUMBER, Mention

QUIET = frozenset({"filler", "the", "a", "any", "about", "years_old", "unit", "only"})
_GROUPS = {"quiet": QUIET, "head": HEADS, "break": BREAKS | {"edge"}}
Symbol = tuple[str, str, frozenset[str]]
"""The kind, value and classes of a mention."""
_EDGE: Symbol = ("edge", "", frozenset())
_FIRST_LETTER = 0x100
_REACH = 9
_NAME = re.compile(r"[\w.:]+")


class Frame:
    """Regular expressions over mentions, of which any one may fit: `Frame("verb:had a? _", "_ !(number)")`.

    `_` is the mention in question. A name is a kind, a `kind:value`, a `kind.class`, a `.class`, one of the groups
    `quiet`, `head` and `break`, or the `edge` of the reply. `!(…)` says what does not come next.
    """

    def __init__(self, *forms: str) -> None:
        self._source = "|".join(forms).replace("!(", "(?!")
        self._letters = {name: chr(_FIRST_LETTER + at) for at, name in enumerate(set(_NAME.findall(self._source)))}
        self._spelt = lru_cache(maxsize=1000)(self._spell)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?=[<_])(?:{_NAME.sub(self._as_regex, self._source)})".replace(" ", ""))

    def _as_regex(self, name: re.Match[str]) -> str:
        return "_" if name[0] == "_" else "(?:<[^>{0}]*+{0}[^>]*+>)".format(self._letters[name[0]])

    def _spell(self, symbol: Symbol) -> str:
        """A mention is searched as one letter for each of this frame's names that it answers to."""
        kind, value, classes = symbol
        names = [kind, *(name for name, kinds in _GROUPS.items() if kind in kinds), f"{kind}:{value}"]
        names += (f"{owner}.{name}" for name in classes for owner in ("", kind))
        return f"<{''.join(self._letters.get(name, '') for name in names)}>"

    def fits(self, symbols: Sequence[Symbol], index: int) -> bool:
        before, after = symbols[max(index - _REACH, 0) : index], symbols[index + 1 : index + _REACH]
        return self._pattern.search("".join([*map(self._spelt, before), "_", *map(self._spelt, after)])) is not None


def as_symbols(mentions: Sequence[Mention]) -> list[Symbol]:
    """With an edge at either end. The value of a number is its role."""
    values = (each.value.role if each.kind == NUMBER else each.value for each in mentions)
    pairs = zip(mentions, values, strict=True)
    symbols = [(each.kind, value if isinstance(value, str) else "", each.classes) for each, value in pairs]
    return [_EDGE, *symbols, _EDGE]
