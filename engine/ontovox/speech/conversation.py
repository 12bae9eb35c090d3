"""Speaking a prompt and listening for the reply, which may cut the prompt off."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

import numpy as np

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError, needs
from ontovox.speech.activity import CHUNK, LEAST_CHUNKS, VoiceDetector
from ontovox.speech.audio import MAX_SECONDS, RATE, Audio, silence
from ontovox.speech.echo import MEMORY, above_echo, echo_delay, level
from ontovox.speech.recognition import Recogniser
from ontovox.speech.synthesis import speak

Line = Callable[[Audio], Audio]
"""Plays a chunk, and gives the chunk that the microphone took meanwhile."""
Device = Callable[[], AbstractContextManager[Line]]

PATIENCE_SECONDS = 7
PAUSE_SECONDS = 0.9
_LEAD = 14
"""Chunks kept from before a voice was certain."""
_HESITATION = 10
"""Chunks for which a voice is listened to, while the prompt goes on, to learn whether it is the prompt's own."""
_LEAD_OVER_ECHO = 3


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
    played = [*script, *_chunks(silence(PATIENCE_SECONDS))]
    said = list(map(level, played))
    recorded: list[Audio] = []
    heard: list[float] = []
    voiced: list[bool] = []
    delay = None
    for count, chunk in enumerate(played, 1):
        recorded.append(line(chunk))
        heard.append(level(recorded[-1]))
        voiced.append(detector.is_voice(recorded[-1]))
        if not barge_in and count <= len(script):
            continue
        if delay is None and (start := _onset(voiced)) is not None:
            may_be_echo = any(said[max(0, count - MEMORY) : count])
            delay = echo_delay(recorded, played[:count]) if may_be_echo else None
            if delay is None and (count - start >= _HESITATION or not may_be_echo):
                reply = _until_pause(line, detector, recorded[max(0, start + LEAST_CHUNKS - _LEAD) :])
                return Taken(reply, _share(start, script) if barge_in else 1.0)
        if delay is not None and (start := _onset(list(above_echo(heard, said, delay) & voiced))) is not None:
            return Taken(_over_echo(line, detector, recorded, start), _share(start, script) if barge_in else 1.0)
    return Taken(silence(0), 1.0)


def _onset(voiced: list[bool]) -> int | None:
    """Where a voice began, if one was heard lately."""
    starts = range(max(0, len(voiced) - _HESITATION), len(voiced) - LEAST_CHUNKS + 1)
    return next((start for start in starts if all(voiced[start : start + LEAST_CHUNKS])), None)


def _share(start: int, script: list[Audio]) -> float:
    return min(1.0, start / len(script)) if script else 1.0


def _over_echo(line: Line, detector: VoiceDetector, recorded: list[Audio], start: int) -> Audio:
    """Nothing, if the echo was loud enough to hide a first word, which may have been "no"."""
    first = max(0, start - _LEAD_OVER_ECHO)
    reply = _until_pause(line, detector, recorded[first:])
    before = max(map(level, recorded[max(0, first - _LEAD // 2) : first]), default=0.0)
    return reply if 3 * before < max(map(level, _chunks(reply)), default=0.0) else silence(0)


def _until_pause(line: Line, detector: VoiceDetector, reply: list[Audio]) -> Audio:
    quiet = 0
    while quiet * CHUNK < PAUSE_SECONDS * RATE:
        if (len(reply) + 1) * CHUNK > MAX_SECONDS * RATE:
            return silence(0)  # The start of a reply may mean the opposite of the whole.
        reply.append(line(np.zeros(CHUNK, np.float32)))
        quiet = 0 if detector.is_voice(reply[-1]) else quiet + 1
    return np.concatenate(reply)


def _chunks(audio: Audio) -> list[Audio]:
    return list(np.pad(audio, (0, -len(audio) % CHUNK)).reshape(-1, CHUNK))
