"""The neural model: audio in, and a probability for each letter in each fiftieth of a second out."""

import json
from hashlib import sha256
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import SafetensorError

from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors, read_text
from ontovox.ontology.cache import _folder as cache_folder
from ontovox.speech.audio import Audio
from ontovox.speech.extras import fetch

DEFAULT_MODEL = "facebook/wav2vec2-base-960h"
MODEL_FILES = ("config.json", "vocab.json", "model.safetensors")
LETTERS = "_ 'abcdefghijklmnopqrstuvwxyz"
"""The columns of the output. The first is the blank, which parts one letter from the next."""
_LAYOUT = {"model_type": "wav2vec2", "feat_extract_norm": "group", "do_stable_layer_norm": False, "conv_bias": False}
_CONVERSION = 1


class AcousticModel:
    def __init__(self, model: str | PathLike[str] | None) -> None:
        name = str(model or DEFAULT_MODEL)
        local = Path(name).is_dir()
        if not local and (Path(name).is_absolute() or name.startswith(".") or Path(name).exists()):
            raise OntovoxError(
                f"a model is a Hugging Face name, or a folder with {', '.join(MODEL_FILES)}", Place(name)
            )
        config, vocabulary, weights = (Path(name, file) if local else fetch(name, file) for file in MODEL_FILES)
        try:
            columns = {token.lower(): column for token, column in json.loads(read_text(vocabulary, 1)).items()}
            self._columns = [columns[token] for token in ("<pad>", "|", *LETTERS[2:])]
            graph = _converted(config, weights)
        except (ValueError, KeyError, AttributeError, SafetensorError) as error:
            cause = f"this is not an English wav2vec 2.0 CTC model of the base layout ({error})"
            raise OntovoxError(cause, Place(name)) from error
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def letters(self, audio: Audio) -> NDArray[np.float64]:
        standard = ((audio - audio.mean()) / (audio.std() + 1e-7)).astype(np.float32)
        scores = self._session.run(None, {"audio": standard[None, None]})[0][0]
        return np.asarray(np.exp(scores[:, self._columns].astype(np.float64)))


def _converted(config_file: Path, weights: Path) -> Path:
    config = json.loads(read_text(config_file, 1))
    for key, value in _LAYOUT.items():
        if config.get(key, value) != value:
            raise ValueError(f"{key} is {config[key]}")
    with file_errors(weights):
        identity = (_CONVERSION, config, weights.resolve(), weights.stat().st_size, weights.stat().st_mtime_ns)
    graph = cache_folder() / "speech" / f"{sha256(repr(identity).encode()).hexdigest()[:24]}.onnx"
    if not graph.exists():
        from ontovox.speech.wav2vec2 import convert

        with file_errors(graph.parent):
            graph.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=graph.parent) as folder:
                (partial := Path(folder, graph.name)).write_bytes(convert(weights, config))
                partial.replace(graph)
    return graph
