"""What a program is given after each reply."""

from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any

from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Stated
from ontovox.plan.members import plain
from ontovox.plan.units import Converted


@dataclass(slots=True)
class Turn:
    say: str
    move: str
    about: tuple[str, ...]
    understood: bool
    facts: Facts
    pending: Facts
    done: bool
    outcome: str | list[str] | None
    emergency: str | None = None
    options: tuple[str, ...] = ()
    """What there is to pick from. A reply of exactly these words picks one."""
    multiple: bool = False
    """Whether several may be picked, joined by "; "."""

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {
            "about": list(self.about),
            "options": list(self.options),
        }


def make_plain(model: DomainModel, facts: Facts) -> None:
    """Puts copies that a program can keep in place of lists, ranges and criteria. A list not yet begun is left out."""
    values = map(facts.get, model.copied)
    for name in compress(model.copied, map(isinstance, values, repeat((list, Converted, Stated)))):
        if facts[name] == [] and getattr(facts[name], "asking", False):
            del facts[name]
        else:
            facts[name] = plain(facts[name])
