"""Choosing a recogniser by name."""

from os import PathLike

from ontovox.errors import OntovoxError, needs, unknown
from ontovox.speech.recognition import Recogniser

RECOGNISERS = ("neural", "pocketsphinx")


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
