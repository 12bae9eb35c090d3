"""Further readers, which are consulted about the words that the patterns left unread."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.meaning import Reader

if TYPE_CHECKING:
    from ontovox.language import PatternReader

NAMES = ("similar", "model")
"""Each is a module of this package, with a function `create(setting)` that gives its reader."""


class Setting(NamedTuple):
    """What a reader is made for."""

    model: DomainModel
    patterns: Callable[[], "PatternReader"]
    by_operator: bool
    """Whether a program or command asked for it. What only a plan asks for reaches no host of its own accord."""


@runtime_checkable
class Maker(Protocol):
    """Stands for a reader that cannot be made until the domain is loaded."""

    def create(self, setting: Setting) -> Reader: ...


def open_reader(name: str, setting: Setting) -> Reader:
    if name not in NAMES:
        raise OntovoxError(unknown("reader", name, NAMES))
    reader: Reader = import_module(f"{__name__}.{name}").create(setting)
    return reader
