"""Ontovox: interviews derived from a task plan and an ontology."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontovox.errors import OntovoxError

if TYPE_CHECKING:
    from ontovox.api import Answer, Claim, Dialogue, Domain, Expectation, Reader, Reading, Request, Result, Turn, load

__all__ = [
    "Answer",
    "Claim",
    "Dialogue",
    "Domain",
    "Expectation",
    "OntovoxError",
    "Reader",
    "Reading",
    "Request",
    "Result",
    "Turn",
    "load",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `ontovox --help` does not pay for the engine.
    if name in __all__:
        return getattr(import_module("ontovox.api"), name)
    raise AttributeError(f"module 'ontovox' has no attribute {name!r}")
