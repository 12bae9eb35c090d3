"""The factors of a study, and the conditions that crossing them gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from ontovox.errors import OntovoxError
from ontovox.research.study.channels import SIMULATED, TYPED, Hearing

MAX_CONDITIONS = 10_000
PLAN_LIMIT = "plan"
FACTORS = ("tolerance", "distance", "ic_distance", "verify", "pace", "recogniser", "voice", "rate", "noise", "breadth")


class Condition(NamedTuple):
    tolerance: int | None
    distance: int | None
    ic_distance: float | None
    verify: str
    pace: str
    hearing: Hearing
    breadth: str = "core"

    def columns(self) -> dict[str, Any]:
        """A factor that does not apply is None."""
        hearing = self.hearing
        sound: dict[str, Any] = dict.fromkeys(("voice", "accent", "rate", "noise", "snr_db"))
        if hearing.is_audio:
            from ontovox.speech import accent

            sound |= {"voice": hearing.voice, "accent": accent(hearing.voice), "rate": hearing.rate}
            sound |= {"noise": hearing.noise, "snr_db": hearing.snr_db}
        return {
            "tolerance": PLAN_LIMIT if self.tolerance is None else self.tolerance,
            "distance": PLAN_LIMIT if self.distance is None else self.distance,
            "ic_distance": PLAN_LIMIT if self.ic_distance is None else self.ic_distance,
            "verify": self.verify,
            "pace": self.pace,
            "recogniser": hearing.recogniser,
            **sound,
        }


@dataclass(frozen=True)
class Design:
    """None is the plan's own tolerance or limit."""

    domain: str
    tolerances: Sequence[int | None] = (1, 2, 3, 4)
    distances: Sequence[int | None] = (None, 1)
    ic_distances: Sequence[float | None] = (None, 0.2)
    verifications: Sequence[str] = ("adaptive", "none")
    recognisers: Sequence[str] = (SIMULATED, TYPED)
    voices: Sequence[str] = ("",)
    rates: Sequence[float] = (1.0,)
    noises: Sequence[str] = ("clean",)
    snr_db: float = 10.0
    confusion: float = 0.1
    corpus: Sequence[Path] = ()
    replies: int | None = 200
    dialogues: int = 15
    seed: int = 0
    readers: tuple[str, ...] | None = None
    paces: Sequence[str] = ("stepwise",)
    breadths: Sequence[str] = ("core",)
    at: str | None = None
    """The one question whose replies are studied."""

    def conditions(self) -> list[Condition]:
        sounds = (self.recognisers, self.voices, self.rates, self.noises)
        others = (self.tolerances, self.distances, self.ic_distances, self.verifications, self.paces)
        if (size := prod(map(len, (*sounds, *others, self.breadths)))) > MAX_CONDITIONS:
            raise OntovoxError(f"that makes {size:,} conditions; the limit is {MAX_CONDITIONS:,}")
        hearings = [Hearing(*levels, self.snr_db, self.confusion).checked() for levels in product(*sounds)]
        crossed = product(hearings, self.breadths, product(*others))
        return list(dict.fromkeys(Condition(*levels, hearing, breadth) for hearing, breadth, levels in crossed))
