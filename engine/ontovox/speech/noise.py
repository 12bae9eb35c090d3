"""Spoils clean speech in repeatable ways, for measuring recognisers."""

from functools import cache

import numpy as np

from ontovox.errors import OntovoxError, unknown
from ontovox.speech.audio import RATE, Audio, resample
from ontovox.speech.synthesis import default_voice, speak, voices

NOISES = ("clean", "white", "babble", "reverberation", "telephone")
_TALKERS = 8
_CHATTER = (
    "The train was late again this morning so we walked along the river and bought some bread at the market. "
    "Everyone agreed that the garden looked better after the rain although the path was covered with leaves. "
    "Bring the blue folder to the meeting on Thursday and remember to lock the window before you leave."
)
_DECAY_SECONDS = 0.4
_MU = 255


def degrade(audio: Audio, noise: str, snr_db: float = 10, seed: int = 0) -> Audio:
    """`snr_db` is the ratio of speech to added noise, or of direct to reflected sound. A telephone has neither."""
    if noise not in NOISES:
        raise OntovoxError(unknown("noise", noise, NOISES))
    if noise == "clean" or not len(audio):
        return audio
    if noise == "telephone":
        return _telephone(audio)
    random = np.random.default_rng(seed)
    if noise == "white":
        added = random.standard_normal(len(audio), np.float32)
    else:
        added = babble(len(audio), seed) if noise == "babble" else _reflections(audio, random)
    mixed = audio + added * (_level(audio) / (_level(added) or 1) * 10 ** (-snr_db / 20))
    return np.asarray(mixed / max(1, np.abs(mixed).max()), np.float32)


def babble(samples: int, seed: int = 0, talkers: int = _TALKERS) -> Audio:
    """Several people talking at once."""
    random, chatter = np.random.default_rng(seed), _chatter()
    crowd = np.zeros(samples, np.float32)
    for talker in range(talkers):
        talk = chatter[talker % len(chatter)]
        crowd += talk.take(np.arange(samples) + random.integers(len(talk)), mode="wrap") / _level(talk)
    return np.asarray(crowd * 0.05 / talkers**0.5, np.float32)


@cache
def _chatter() -> list[Audio]:
    quick = [voice for voice in voices() if not voice.startswith("piper")]
    return [speak(_CHATTER, voice) for voice in quick[:4] or [default_voice()]]


def _level(audio: Audio) -> float:
    return float(np.sqrt(np.mean(audio**2)))


def _reflections(audio: Audio, random: np.random.Generator) -> Audio:
    times = np.arange(int(_DECAY_SECONDS * RATE)) / RATE
    room = random.standard_normal(len(times)) * 1000 ** (-times / _DECAY_SECONDS) * (times > 0.005)
    size = len(audio) + len(room)
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(room, size), size)[: len(audio)].astype(np.float32)


def _telephone(audio: Audio) -> Audio:
    """300 to 3,400 Hz, sampled at 8 kHz in eight-bit mu-law."""
    hertz = np.fft.rfftfreq(len(audio), 1 / RATE)
    band = np.fft.irfft(np.fft.rfft(audio) * np.interp(hertz, (250, 300, 3400, 3500), (0, 1, 1, 0)), len(audio))
    narrow = np.clip(resample(band.astype(np.float32), RATE, 8000), -1, 1)
    codes = np.round(np.log1p(_MU * np.abs(narrow)) / np.log1p(_MU) * 127) / 127
    wide = resample((np.sign(narrow) * np.expm1(codes * np.log1p(_MU)) / _MU).astype(np.float32), 8000)
    return np.pad(wide, (0, 2))[: len(audio)]
