"""What an evaluation needs to know of a reply, beyond its words."""

from dataclasses import dataclass, field
from typing import Any

from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Facts, Move, Reading, Request

_REPAIRS = (Request.OBJECT, Request.BACK, Request.RESTART)


@dataclass(slots=True)
class Observation:
    move: str
    """What the system was waiting for."""
    understood: bool
    silent: bool
    corrects: bool
    request: str | None
    seconds: float | None = field(default=None, compare=False)
    """How long the engine took over the reply. A replayed turn has no times."""
    elapsed: float | None = field(default=None, compare=False)
    """The seconds since the opening turn."""

    def as_json(self) -> dict[str, Any]:
        named = ((name, getattr(self, name)) for name in self.__slots__)
        fields = {name: value for name, value in named if value is not None or name == "request"}
        return {name: round(value, 6) if isinstance(value, float) else value for name, value in fields.items()}


def is_correction(model: DomainModel, reading: Reading, move: str, before: Facts) -> bool:
    """Whether a reply rejects a check, undoes something, or changes a stored answer. Narrowing a range does not."""
    if reading.request in _REPAIRS or (reading.updates and any(told.corrects for told in reading.updates)):
        return True
    if reading.answer is Answer.NO and move in (Move.CONFIRM, Move.REVIEW):
        return True
    for claim in reading.claims:
        stored = None if claim.subject else before.get(model.name_of(claim.about))
        if claim.corrects or not (stored is None or isinstance(stored, list) or stored == claim.value):
            return True
    return False
