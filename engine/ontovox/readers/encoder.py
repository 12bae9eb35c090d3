"""Turns phrases into vectors, with a small sentence-embedding model on ONNX Runtime."""

import hashlib
import io
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from ontovox.errors import OntovoxError, Place, needs
from ontovox.files import file_errors, is_file
from ontovox.files.cache import cache_folder
from ontovox.files.downloads import cached_copy, download
from ontovox.files.writing import write_file

with needs("similar"):
    import numpy as np
    import onnxruntime
    from numpy.typing import NDArray
    from tokenizers import Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""The commit that the thresholds were fitted to."""
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
FOLDER_VARIABLE = "ONTOVOX_SIMILAR_MODEL"
_MOST_TOKENS = 48
_BATCH = 64
_MOST_CACHED = 32

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        with file_errors(network):
            weights = network.read_bytes()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            editable = Tokenizer.from_file(str(tokenizer))
            editable.padding, editable.truncation = None, Truncation(max_length=_MOST_TOKENS)
            self._tokenizer = editable.compile()
        except Exception as error:  # Neither library has an error class of its own to catch.
            raise OntovoxError(f"this is not an embedding model: {error}", Place(tokenizer.parent)) from error
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._fingerprint = hashlib.sha256(weights + tokenizer.read_bytes()).digest()

    def vectors(self, phrases: Sequence[str]) -> Vectors:
        """One for each phrase, of unit length."""
        rows = [self._tokenizer.encode(phrase).ids for phrase in phrases]
        found: dict[int, Vectors] = {}
        # Phrases of one length need no padding.
        for _, run in groupby(sorted(range(len(rows)), key=lambda at: len(rows[at])), lambda at: len(rows[at])):
            alike = list(run)
            for batch in (alike[first : first + _BATCH] for first in range(0, len(alike), _BATCH)):
                ids = np.array([rows[at] for at in batch], dtype=np.int64)
                given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0]
                found.update(zip(batch, tokens.sum(axis=1), strict=True))
        return unit(np.array([found[at] for at in range(len(rows))]))

    def cached(self, phrases: Sequence[str]) -> Vectors:
        """For a vocabulary, and never for what a user said. Any trouble with the cache only means working again."""
        key = hashlib.sha256(self._fingerprint + repr(list(phrases)).encode()).hexdigest()[:40]
        entry = cache_folder() / "vectors" / f"{key}.npz"
        with suppress(Exception), np.load(entry) as stored:
            vectors: Vectors = stored["vectors"]
            return vectors
        vectors, content = self.vectors(phrases), io.BytesIO()
        np.savez(content, vectors=vectors)
        with suppress(OSError, OntovoxError):
            entry.parent.mkdir(parents=True, exist_ok=True)
            write_file(entry, content.getvalue(), replace=True)
            for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_CACHED]:
                old.unlink()
        return vectors


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled


def open_encoder(may_fetch: bool) -> Encoder:
    if folder := os.environ.get(FOLDER_VARIABLE):
        for name in (name for name in FILES if not is_file(Path(folder, name))):
            raise OntovoxError(f"{FOLDER_VARIABLE} names a folder with no {name}", Place(folder))
        return _shared(*(Path(folder, name) for name in FILES))
    return _shared(*(_fetched(name, may_fetch) for name in FILES))


_shared = lru_cache(maxsize=2)(Encoder)


def _fetched(name: str, may_fetch: bool) -> Path:
    with needs("similar"):
        if found := cached_copy(MODEL, name, REVISION):
            return found
    other_way = f"or set {FOLDER_VARIABLE} to a folder with a copy"
    if not may_fetch:
        raise OntovoxError(
            f"the model of the reader 'similar' is not on this computer, and a plan downloads nothing; "
            f"run `ontovox chat` once with --reader similar, {other_way}"
        )
    return download(MODEL, name, REVISION, other_way)
