"""What every recogniser offers."""

from typing import Protocol

from ontovox.grammar.tree import Grammar
from ontovox.speech.audio import Audio

UNSURE = 0.2
"""The most confidence that a doubtful list has in all. The engine confirms this in every verification mode."""


class Recogniser(Protocol):
    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        """Up to `n` texts with their confidences, best first, or none for silence and noise."""

    def transcribe(self, audio: Audio) -> str:
        """What was said, without a grammar."""
