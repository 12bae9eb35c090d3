"""Reading and writing recordings."""

import re
from io import BytesIO
from os import PathLike
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from ontovox.errors import OntovoxError, Place
from ontovox.files import MEGABYTE, read_bytes

Audio = NDArray[np.float32]

RATE = 16_000
MAX_MEGABYTES = 100
MAX_SECONDS = 60
"""The longest reply."""
MIN_RATE, MAX_RATE = 4000, 384_000
MAX_CHANNELS = 64
_LOUDEST = 2.0**32
"""Some programs write floating-point samples on the scale of whole numbers."""
_SOUND_BYTES = re.compile(r"(?:data|SSND|Riff size) : (\d+) \(should be (\d+)\)")
_MISCOUNTED_BYTES = 256
_MP3_LENGTH = re.compile(rb"\xff[\xe0-\xff].{2,4}\0{7,32}(?:Xing|Info)", re.DOTALL)
"""A first frame that states the length. Without one, the length is only a guess."""
_MISCOUNTED_SAMPLES = 2304
_OGG_PAGE, _OGG_HEADER_BYTES = b"OggS", 27


class _Content(BytesIO):
    def seek(self, offset: int, whence: int = 0) -> int:
        """A damaged header can point anywhere, and soundfile would print the error as a traceback."""
        try:
            return super().seek(offset, whence)
        except (ValueError, OverflowError):
            return -1


def read_audio(source: str | PathLike[str] | bytes, max_seconds: float = MAX_SECONDS) -> Audio:
    """A WAV, FLAC, Ogg, MP3 or AIFF recording, given by its path or its content."""
    place = None if isinstance(source, bytes) else Place(source)
    content = source if isinstance(source, bytes) else read_bytes(Path(source), MAX_MEGABYTES)
    if _ends_within_ogg_page(content):
        raise OntovoxError("the recording is cut off: its last page is not whole", place)
    try:
        with soundfile.SoundFile(_Content(content)) as file:
            _check_header(file, place)
            rate, seconds = file.samplerate, [silence(0)]
            while len(seconds) <= max_seconds + 1 and len(second := file.read(rate, "float32", always_2d=True)):
                check(second, rate, 1, place)
                seconds.append(second.mean(axis=1))
            promised = file.frames if file.format == "MP3" and _MP3_LENGTH.search(content) else 0
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".") if content else "the file is empty"
        raise OntovoxError(f"this is not a WAV, FLAC, Ogg, MP3 or AIFF recording: {cause}", place) from error
    check(samples := np.concatenate(seconds), rate, max_seconds, place)
    if len(samples) + _MISCOUNTED_SAMPLES < promised:
        cause = f"the recording is cut off: it has {len(samples) / rate:.1f} of its {promised / rate:.1f} seconds"
        raise OntovoxError(cause, place)
    return resample(samples, rate)


def _ends_within_ogg_page(content: bytes) -> bool:
    """A page's header ends with its number of segments, and their sizes follow."""
    at = 0
    while at < len(content) and _OGG_PAGE.startswith(content[at : at + len(_OGG_PAGE)]):
        sizes = at + _OGG_HEADER_BYTES
        segments = sum(content[sizes - 1 : sizes])
        at = sizes + segments + sum(content[sizes : sizes + segments])
    return at > len(content)


def _check_header(file: soundfile.SoundFile, place: Place | None) -> None:
    if not MIN_RATE <= file.samplerate <= MAX_RATE:
        cause = f"the sample rate is {file.samplerate} Hz; it must lie between {MIN_RATE:,} and {MAX_RATE:,}"
        raise OntovoxError(cause, place)
    if file.channels > MAX_CHANNELS:
        raise OntovoxError(f"the recording has {file.channels} channels; the limit is {MAX_CHANNELS}", place)
    # The start of a reply may mean the opposite of the whole. A program that writes to a pipe promises gigabytes.
    for promised, found in _SOUND_BYTES.findall(file.extra_info):
        if int(found) + _MISCOUNTED_BYTES < int(promised) <= MAX_MEGABYTES * MEGABYTE:
            raise OntovoxError(f"the recording is cut off: it has {found} of its {promised} bytes", place)


def check(samples: Audio, rate: int = RATE, max_seconds: float = MAX_SECONDS, place: Place | None = None) -> None:
    if len(samples) > max_seconds * rate:
        raise OntovoxError(f"the recording is longer than the limit of {max_seconds:g} seconds", place)
    if not (np.abs(samples) <= _LOUDEST).all():
        raise OntovoxError("the recording is damaged: some samples are not numbers, or are far too large", place)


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
