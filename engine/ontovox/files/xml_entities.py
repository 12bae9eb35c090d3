"""Limits on the entities that an XML file declares, checked before any of them is expanded."""

import re
from collections import Counter
from typing import NamedTuple

MAX_ENTITIES = 1000
_REFERENCE = re.compile(r"&([^#&;\s]++);")


class EntityLimits(NamedTuple):
    """In characters."""

    each: int
    in_all: int
    in_all_worded: str


class Entities:
    """Handlers for expat. They raise a ValueError, which the reader reports with the present line."""

    def __init__(self, document: str, limits: EntityLimits) -> None:
        self._limits = limits
        self._uses = Counter(use[1] for use in _REFERENCE.finditer(document))
        self._sizes = dict.fromkeys(("lt", "gt", "amp", "quot", "apos"), 1)
        self._declared = self._expanded = 0

    def declare(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise ValueError(f"the entity {name!r} is external, and is never fetched")
        used = _REFERENCE.findall(value)
        for other in used:
            if other not in self._sizes:
                raise ValueError(f"declare the entity {other!r} before {name!r}, which uses it")
        size = len(value) + sum(self._sizes[other] for other in used)
        self._declared += 1
        # A parameter entity may share its name with the one that `&name;` means.
        if not is_parameter:
            self._sizes[name] = size
            self._expanded += size * self._uses[name]
        if size > self._limits.each:
            raise ValueError(f"the entity {name!r} expands beyond the limit of {self._limits.each:,} characters")
        if self._expanded > self._limits.in_all:
            raise ValueError(f"entities expand beyond the limit of {self._limits.in_all_worded}")
        if self._declared > MAX_ENTITIES:
            raise ValueError(f"the file declares more than the limit of {MAX_ENTITIES:,} entities")

    def refuse(self, name: str, *_: object) -> None:
        raise ValueError(f"the entity {name!r} is not declared in this file")
