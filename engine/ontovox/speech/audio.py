"""Reading and writing recordings."""

from io import BytesIO
from os import PathLike
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_bytes

Audio = NDArray[np.float32]

RATE = 16_000
MAX_MEGABYTES = 100
MAX_SECONDS = 60
"""The longest reply."""
_LEAST_RATE = 4000


def read_audio(source: str | PathLike[str] | bytes, max_seconds: float = MAX_SECONDS) -> Audio:
    """A WAV, FLAC, Ogg, MP3 or AIFF recording, given by its path or its content."""
    place = None if isinstance(source, bytes) else Place(source)
    content = source if isinstance(source, bytes) else read_bytes(Path(source), MAX_MEGABYTES)
    try:
        with soundfile.SoundFile(BytesIO(content)) as file:
            rate = file.samplerate
            channels = file.read(int(max_seconds * rate) + 1, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".") if content else "the file is empty"
        raise OntovoxError(f"this is not a WAV, FLAC, Ogg, MP3 or AIFF recording: {cause}", place) from error
    if rate < _LEAST_RATE:
        raise OntovoxError(f"the sample rate is {rate} Hz; speech needs at least {_LEAST_RATE}", place)
    check(channels, rate, max_seconds, place)
    return resample(channels.mean(axis=1), rate)


def check(samples: Audio, rate: int = RATE, max_seconds: float = MAX_SECONDS, place: Place | None = None) -> None:
    if len(samples) > max_seconds * rate:
        raise OntovoxError(f"the recording is longer than the limit of {max_seconds:g} seconds", place)
    if not np.isfinite(samples).all():
        raise OntovoxError("the recording is damaged: some samples are not numbers", place)


def resample(samples: Audio, rate: int, to: int = RATE) -> Audio:
    return np.asarray(samples if rate == to else soxr.resample(samples, rate, to), np.float32)


def pcm(audio: Audio) -> bytes:
    return (np.clip(audio, -1, 1) * 32767).round().astype(np.int16).tobytes()


def wav_bytes(audio: Audio) -> bytes:
    file = BytesIO()
    soundfile.write(file, np.clip(audio, -1, 1), RATE, "PCM_16", format="WAV")
    return file.getvalue()


def silence(seconds: float) -> Audio:
    return np.zeros(round(seconds * RATE), np.float32)
