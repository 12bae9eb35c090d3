"""The public interface."""

from ontovox.api.dialogue import Dialogue
from ontovox.api.domain import Domain
from ontovox.api.loading import load
from ontovox.api.result import Result
from ontovox.api.turn import Turn
from ontovox.meaning import Answer, Claim, Expectation, Reader, Reading, Request

__all__ = [
    "Answer",
    "Claim",
    "Dialogue",
    "Domain",
    "Expectation",
    "Reader",
    "Reading",
    "Request",
    "Result",
    "Turn",
    "load",
]
