"""What day it is. A turn notes the day if it asks, so that a replay on another day can be told the same one."""

from contextvars import ContextVar
from datetime import date

TODAY = "today"


class Clock:
    """Within its `with` block, `today` gives one day: the one given, an outer block's, or the real one."""

    __slots__ = ("_token", "day")

    def __init__(self, day: date | None = None) -> None:
        self.day = day
        """None until it is given or asked for."""

    def __enter__(self) -> "Clock":
        if not self.day and (outer := _current.get(None)):
            self.day = outer.day
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Clock] = ContextVar("clock")


def today() -> date:
    clock = _current.get(None) or Clock()
    clock.day = clock.day or date.today()
    return clock.day
