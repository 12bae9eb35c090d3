"""Settings for single questions, as `ontovox tune` writes them."""

import textwrap
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from ontovox.errors import Problems, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.plan.items import Item

WIDEST = 4
"""The tolerance of a question that nothing sets one for."""
_WIDTH = 110


class Setting(NamedTuple):
    """None leaves the plan's own."""

    tolerance: int = WIDEST
    also: tuple[str, ...] | None = None
    """The other items that are listened for."""
    related: tuple[str, ...] | None = None
    """The items whose wider and narrower terms are listened for."""
    distance: int | None = None
    ic_distance: float | None = None
    words: tuple[str, ...] | None = None
    """The only words in which other findings, related terms, places and qualities are listened for."""

    @property
    def narrows(self) -> bool:
        return self != Setting(self.tolerance)


def read_tuning(
    pairs: Iterable[tuple[Node, Node]], items: Mapping[str, Item], unreadable: Container[str], problems: Problems
) -> dict[str, Setting]:
    """The first setting for a question stands, so a plan overrules the files that it includes."""

    def named(node: Node) -> str:
        if node.text() not in items and node.text() not in unreadable:
            raise node.fail(unknown("item", node.text(), items))
        return node.text()

    settings: dict[str, Setting] = {}
    for key, node in pairs:
        with problems.caught():
            name, fields = named(key), node.fields(Setting._fields)
            also, related = (
                tuple(map(named, fields[each].entries())) if each in fields else None for each in ("also", "related")
            )
            tolerance = fields["tolerance"].count(1, WIDEST) if "tolerance" in fields else WIDEST
            words = tuple(" ".join(fields["words"].texts()).lower().split()) if "words" in fields else None
            settings.setdefault(name, Setting(tolerance, also, related, *read_distances(fields), words))
    return settings


def read_distances(fields: Mapping[str, Node]) -> tuple[int | None, float | None]:
    ic_distance = fields["ic_distance"].number() if "ic_distance" in fields else None
    if ic_distance is not None and ic_distance < 0:
        raise fields["ic_distance"].fail("a distance cannot be negative")
    return fields["distance"].count() if "distance" in fields else None, ic_distance


def tuning_text(settings: Mapping[str, Setting], comment: str) -> str:
    """A file that a plan can include."""
    lines = [*textwrap.wrap(comment, _WIDTH, initial_indent="# ", subsequent_indent="# "), "tuning:"]
    for name, setting in settings.items():
        lines.append(f"  {name}:")
        for key, value in setting._asdict().items():
            if key == "words" and value:
                rows = textwrap.wrap(" ".join(value), _WIDTH, break_long_words=False, break_on_hyphens=False)
                lines += ["    words: >-", *(f"      {row}" for row in rows)]
            elif value is not None:
                lines.append(f"    {key}: " + (f"[{', '.join(value)}]" if isinstance(value, tuple) else str(value)))
    return "\n".join(lines) + "\n"
