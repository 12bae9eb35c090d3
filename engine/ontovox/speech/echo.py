"""Tells a reply from the prompt itself, when the microphone can hear the loudspeaker and the room."""

import numpy as np
from numpy.typing import NDArray

from ontovox.speech.activity import CHUNK
from ontovox.speech.audio import Audio

MEMORY = 64
"""In chunks: two seconds, by when an echo has come and gone."""
_PEAK = 10
_FADING = 0.85
"""What is left of a sound a chunk later, in a room that rings for longer than most."""
_MARGIN = 3
"""About 10 dB."""


def level(chunk: Audio) -> float:
    return float(chunk.std())


def echo_delay(recorded: list[Audio], played: list[Audio]) -> int | None:
    """In chunks, if the microphone holds a copy of the prompt, going by their whitened cross-correlation."""
    heard, said = np.concatenate(recorded[-MEMORY:]), np.concatenate(played[-MEMORY:])
    size = 2 * len(heard)
    shared = np.fft.rfft(heard * _tapered(len(heard)), size) * np.fft.rfft(said * _tapered(len(said)), size).conj()
    match = np.abs(np.fft.irfft(shared / (np.abs(shared) + 1e-9), size))
    delay = int(match[: len(heard)].argmax())
    return delay // CHUNK if match[delay] > _PEAK * np.sqrt(np.mean(match**2)) else None


def above_echo(heard: list[float], said: list[float], delay: int) -> NDArray[np.bool_]:
    """For each chunk, whether its level is clearly more than the echo and the room's own noise can account for."""
    ringing, envelope = 0.0, np.zeros(len(heard))
    for position in range(delay, len(heard)):
        envelope[position] = ringing = max(said[position - delay], ringing * _FADING)
    if not (strong := envelope > envelope.max() / 3).any():
        return np.ones(len(heard), bool)
    gain = np.percentile(np.array(heard)[strong] / envelope[strong], 70)
    return np.asarray(np.array(heard) > _MARGIN * (gain * envelope + np.percentile(heard, 5)))


def _tapered(length: int) -> NDArray[np.float64]:
    """Two sounds that are cut at the same instants would match there."""
    edge = np.minimum(np.arange(length), np.arange(length)[::-1])
    return np.asarray(np.sin(np.minimum(edge / CHUNK, 1) * np.pi / 2) ** 2)
