"""The public interface."""

from ontovox.api.dialogue import Dialogue, Turn
from ontovox.api.domain import Domain, load
from ontovox.api.result import Result

__all__ = ["Dialogue", "Domain", "Result", "Turn", "load"]
