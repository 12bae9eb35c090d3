"""What every recogniser offers, and choosing one."""

from os import PathLike
from typing import Protocol

from ontovox.errors import OntovoxError, needs, unknown
from ontovox.grammar.tree import Grammar
from ontovox.speech.audio import Audio

RECOGNISERS = ("neural", "pocketsphinx")
UNSURE = 0.2
"""The most confidence that a doubtful list has in all. The engine confirms this in every verification mode."""


class Recogniser(Protocol):
    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        """Up to `n` texts with their confidences, best first, or none for silence and noise."""

    def transcribe(self, audio: Audio) -> str:
        """What was said, without a grammar."""


def load_recogniser(name: str = "neural", model: str | PathLike[str] | None = None) -> Recogniser:
    """`model` is a folder or, for the neural recogniser, a name on Hugging Face."""
    if name not in RECOGNISERS:
        raise OntovoxError(unknown("recogniser", name, RECOGNISERS))
    with needs("speech"):
        if name == "neural":
            from ontovox.speech.neural import NeuralRecogniser

            return NeuralRecogniser(model)
        from ontovox.speech.sphinx import SphinxRecogniser

        return SphinxRecogniser(model)
