"""Patterns for what stands around a mention."""

import re
from collections.abc import Sequence

from ontovox.language.utterance import BREAKS, HEADS, NUMBER, Mention

QUIET = frozenset({"filler", "the", "a", "any", "about", "years_old", "unit", "only"})
_GROUPS = {"quiet": QUIET, "head": HEADS, "break": BREAKS | {"edge"}}
_EDGE = Mention("edge")
_REACH = 9
_NAME = re.compile(r"[\w.:]+")


class Frame:
    """Regular expressions over mentions, of which any one may fit: `Frame("verb:had a? _", "_ !(number)")`.

    `_` is the mention in question. A name is a kind, a `kind:value`, a `kind.class`, a `.class`, one of the groups
    `quiet`, `head` and `break`, or the `edge` of the reply. `!(…)` says what does not come next.
    """

    def __init__(self, *forms: str) -> None:
        source = "|".join(forms).replace(" ", "\t").replace("!(", "(?!")
        self._pattern = re.compile(_NAME.sub(_as_regex, source).replace("\t", ""))

    def fits(self, symbols: Sequence[str], index: int) -> bool:
        before, after = symbols[max(index - _REACH, 0) : index], symbols[index + 1 : index + _REACH]
        return self._pattern.search("".join([*before, "@", *after])) is not None


def _as_regex(name: re.Match[str]) -> str:
    return "@" if name[0] == "_" else f"(?:<[^>]* {re.escape(name[0])} [^>]*>)"


def as_symbols(mentions: Sequence[Mention]) -> list[str]:
    """Each mention as all the names that it answers to, with an edge at either end."""
    return [_symbol(mention) for mention in (_EDGE, *mentions, _EDGE)]


def _symbol(mention: Mention) -> str:
    value = mention.value.role if mention.kind == NUMBER else mention.value
    names = [mention.kind, *(f"{kind}.{name}" for name in mention.classes for kind in ("", mention.kind))]
    names += [name for name, kinds in _GROUPS.items() if mention.kind in kinds]
    names += [f"{mention.kind}:{value}"] if isinstance(value, str) and mention.kind != "skipped" else []
    return f"< {' '.join(names)} >"
