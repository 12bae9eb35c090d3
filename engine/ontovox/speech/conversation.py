"""Speaking a prompt and listening for the reply, which may cut the prompt off."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

import numpy as np

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError, needs
from ontovox.speech.activity import CHUNK, LEAST_CHUNKS, VoiceDetector
from ontovox.speech.audio import MAX_SECONDS, RATE, Audio, silence
from ontovox.speech.recognisers import Recogniser
from ontovox.speech.synthesis import speak

Line = Callable[[Audio], Audio]
"""Plays a chunk, and gives the chunk that the microphone took meanwhile."""
Device = Callable[[], AbstractContextManager[Line]]

PATIENCE_SECONDS = 7
PAUSE_SECONDS = 0.9
_LEAD = 14
"""Chunks kept from before a voice was certain."""
_ECHO_CHUNKS = 32
_ECHO_PEAK = 10


class Taken(NamedTuple):
    audio: Audio
    played: float
    """The share of the prompt that was spoken before the reply began."""


@contextmanager
def sound_card() -> Iterator[Line]:
    try:
        with needs("speech"):
            import sounddevice
    except OSError as error:
        raise OntovoxError("the microphone needs PortAudio; install the system package libportaudio2") from error

    def exchange(chunk: Audio) -> Audio:
        stream.write(chunk)
        return np.asarray(stream.read(CHUNK)[0][:, 0])

    try:
        with sounddevice.Stream(RATE, CHUNK, channels=1, dtype="float32") as stream:
            stream.write(silence(0.1))  # Keeps playback ahead while each chunk is being read.
            yield exchange
    except sounddevice.PortAudioError as error:
        raise OntovoxError(f"could not use the default microphone and loudspeaker: {error}") from error


class Conversation:
    def __init__(
        self,
        dialogue: Dialogue,
        recogniser: Recogniser,
        voice: str | None = None,
        barge_in: bool = True,
        device: Device = sound_card,
    ) -> None:
        self._dialogue = dialogue
        self._recogniser = recogniser
        self._voice = voice
        self._barge_in = barge_in
        self._device = device

    def listen(self) -> tuple[list[tuple[str, float]], int | None]:
        """Speaks the turn's prompt, and gives the arguments of `Dialogue.reply`."""
        text = self._dialogue.turn.say
        prompt = speak(text, self._voice)
        with self._device() as line:
            taken = take_reply(line, prompt, self._barge_in)
        hypotheses = self._recogniser.recognise(taken.audio, self._dialogue.grammar_tree)
        return hypotheses, None if taken.played == 1 else int(len(text) * taken.played)

    def close(self) -> None:
        prompt = np.concatenate([speak(self._dialogue.turn.say, self._voice), silence(0.3)])
        with self._device() as line:
            for chunk in _chunks(prompt):
                line(chunk)


def take_reply(line: Line, prompt: Audio, barge_in: bool = True) -> Taken:
    detector, script = VoiceDetector(), _chunks(prompt)
    played: list[Audio] = []
    recorded: list[Audio] = []
    run = 0
    for chunk in [*script, *_chunks(silence(PATIENCE_SECONDS))]:
        played.append(chunk)
        recorded.append(line(chunk))
        attending = barge_in or len(played) > len(script) + LEAST_CHUNKS
        run = run + 1 if detector.is_voice(recorded[-1]) and attending else 0
        if run >= LEAST_CHUNKS:
            if not _is_echo(recorded[-_LEAD:], played[-_ECHO_CHUNKS:]):
                share = min(1.0, (len(played) - run) / len(script)) if script else 1.0
                return Taken(_until_pause(line, detector, recorded[-_LEAD:]), share)
            run = 0
    return Taken(silence(0), 1.0)


def _until_pause(line: Line, detector: VoiceDetector, reply: list[Audio]) -> Audio:
    quiet = 0
    while quiet * CHUNK < PAUSE_SECONDS * RATE:
        if (len(reply) + 1) * CHUNK > MAX_SECONDS * RATE:
            return silence(0)  # The start of a reply may mean the opposite of the whole.
        reply.append(line(np.zeros(CHUNK, np.float32)))
        quiet = 0 if detector.is_voice(reply[-1]) else quiet + 1
    return np.concatenate(reply)


def _is_echo(recorded: list[Audio], played: list[Audio]) -> bool:
    """Whether the microphone holds a delayed copy of the prompt, going by their whitened cross-correlation."""
    size = (_ECHO_CHUNKS + _LEAD) * CHUNK
    heard, said = (np.concatenate(chunks) for chunks in (recorded, played))
    shared = np.fft.rfft(heard * np.hanning(len(heard)), size) * np.fft.rfft(said, size).conj()
    match = np.abs(np.fft.irfft(shared / (np.abs(shared) + 1e-9), size))
    return bool(match.max() > _ECHO_PEAK * np.sqrt(np.mean(match**2)))


def _chunks(audio: Audio) -> list[Audio]:
    return list(np.pad(audio, (0, -len(audio) % CHUNK)).reshape(-1, CHUNK))
