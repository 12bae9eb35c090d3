"""Keeps what has been worked out for a plan, so that the next case with the same inputs need not do it again."""

from collections.abc import Hashable
from typing import Any

_ROOM = 3_000_000
"""In references, which comes to about 30 MB."""
_OVERHEAD = 20


class Memo(dict[Hashable, Any]):
    """When it is full it starts afresh. Threads may share it: at worst, one of them repeats some work."""

    _used = 0

    def keep(self, key: Hashable, value: object, size: int) -> None:
        """`size` is roughly how many references the key and the value hold."""
        self._used += size + _OVERHEAD
        if self._used > _ROOM:
            self.clear()
            self._used = size + _OVERHEAD
        self[key] = value
