"""The neural model, Moonshine: given the audio and the text so far, how likely each next piece of text is."""

import ctypes
import json
import sys
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text
from ontovox.speech.audio import Audio
from ontovox.speech.downloads import RECOGNISER, fetch

DEFAULT_MODEL = RECOGNISER
MODEL_FILES = ("config.json", "tokenizer.json", "onnx/encoder_model.onnx", "onnx/decoder_model_merged_quantized.onnx")


class AcousticModel:
    def __init__(self, model: str | PathLike[str] | None) -> None:
        name = str(model or DEFAULT_MODEL)
        expected = f"a model is a Hugging Face name, or a folder with Moonshine's {', '.join(MODEL_FILES)}"
        local = Path(name).exists() or Path(name).is_absolute() or name.startswith(".")
        files = [Path(name, file) if local else fetch(name, file) for file in MODEL_FILES]
        if not all(file.is_file() for file in files):
            raise OntovoxError(expected, Place(name))
        try:
            config = json.loads(read_text(files[0], 1))
            self.start, self.end = int(config["decoder_start_token_id"]), int(config["eos_token_id"])
            heads = config["decoder_num_key_value_heads"]
            self.no_past = np.zeros((1, heads, 0, config["hidden_size"] // heads), np.float32)
            vocabulary = json.loads(read_text(files[1], 20))["model"]["vocab"]
            # The decoder takes most to load, so it goes first. The encoder runs once, and gives its memory back.
            self.decoder = _session(files[3], keeps_memory=True)
            self.encoder = _session(files[2], keeps_memory=False)
        except Exception as error:  # The errors of onnxruntime have no narrower base class.
            raise OntovoxError(f"{expected}; this one cannot be read ({error})", Place(name)) from error
        self.pieces = {
            token: piece.replace("▁", " ").replace("\u2019", "'")
            for piece, token in vocabulary.items()
            if not piece.startswith("<")
        }
        _give_memory_back()


def _give_memory_back() -> None:
    """The GNU allocator would keep the tens of megabytes that loading and encoding have freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _session(file: Path, keeps_memory: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.disable_prepacking", "1")  # A second copy of the weights, and no faster.
    options.enable_mem_pattern = False  # No two runs have the same shape.
    options.log_severity_level, options.enable_cpu_mem_arena = 4, keeps_memory
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


class Decoding:
    """Several texts for one recording, growing a token at a time."""

    def __init__(self, model: AcousticModel, audio: Audio) -> None:
        self._decoder = model.decoder
        self._sound = model.encoder.run(None, {"input_values": audio[None]})[0]
        _give_memory_back()
        self._names = [output.name.replace("present", "past_key_values") for output in model.decoder.get_outputs()[1:]]
        self._past: dict[str, Any] = dict.fromkeys(self._names, model.no_past)
        self._started = False

    def step(self, rows: list[int], tokens: list[int]) -> NDArray[np.float32]:
        """Adds each token to that row of the last step, and gives log probabilities for what follows.

        The first step has one row.
        """
        # Every text attends to the one copy of the sound, which the model broadcasts.
        past = self._past
        for name in self._names:
            past[name] = past[name] if ".encoder." in name else past[name][rows]
        inputs = {
            "input_ids": np.array(tokens, np.int64)[:, None],
            "encoder_hidden_states": self._sound,
            "use_cache_branch": np.array([self._started]),
        }
        scores, *present = self._decoder.run(None, inputs | past)
        for name, value in zip(self._names, present, strict=True):
            past[name] = past[name] if self._started and ".encoder." in name else value
        self._started = True
        scores = scores[:, -1] - scores[:, -1].max(axis=1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))
