"""Text to speech. Every synthesiser runs as a separate program, and the text is never part of its command."""

import re
import subprocess
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from ontovox.errors import OntovoxError, unknown
from ontovox.files.writing import write_file
from ontovox.speech import piper
from ontovox.speech.audio import Audio, read_audio, silence

MAX_CHARACTERS = 10_000
_ACCENTS = {
    "piper:en_US-ljspeech-medium": "American",
    "piper:en_US-john-medium": "American",
    "piper:en_GB-cori-high": "British",
    "say:Samantha": "American",
    "say:Daniel": "British",
    "flite:slt": "American",
    "flite:rms": "American",
    "flite:awb": "Scottish",
    "flite:kal16": "American",
    "espeak-ng:en-gb": "British",
    "espeak-ng:en-us": "American",
    "espeak-ng:en-gb-scotland": "Scottish",
    "espeak-ng:en-029": "Caribbean",
}
_INSTALL = {
    "piper": "run: pip install 'ontovox[piper]'",
    "flite": "install the system package flite",
    "espeak-ng": "install the system package espeak-ng",
    "say": "it comes with macOS",
}
_WORDS_A_MINUTE = 170
_LONGEST_SECONDS = 1800
_SECONDS_TO_START = 30
_SECONDS_A_CHARACTER = 0.1
"""Longer than it takes to say one, so only a synthesiser that is stuck runs out of time."""


def voices() -> list[str]:
    """The voices that work here without a download, best first."""
    return [voice for voice in _ACCENTS if _ready(*voice.split(":"))]


def accent(voice: str) -> str:
    return _ACCENTS.get(voice, "unknown")


def speak(text: str, voice: str | None = None, rate: float = 1.0) -> Audio:
    """A Piper voice is fetched if need be. It is `piper:` and a name, or the path of an .onnx file."""
    if not 0.25 <= rate <= 4:
        raise OntovoxError(f"the speaking rate lies between 0.25 and 4, not {rate}")
    if len(text) > MAX_CHARACTERS:
        raise OntovoxError(f"the text has {len(text):,} characters; the limit for speech is {MAX_CHARACTERS:,}")
    voice = voice or default_voice()
    program, _, name = voice.partition(":")
    if program != "piper" and voice not in _ACCENTS:
        raise OntovoxError(unknown("voice", voice, _ACCENTS))
    if not _installed(program):
        raise OntovoxError(f"the voice {voice} needs {program}; {_INSTALL[program]}")
    if not any(map(str.isalnum, text)):
        return silence(0)
    # Double square brackets would be read as phonemes or as commands.
    line = re.sub(r"[\[\]\s\x00-\x1f]+", " ", text)
    seconds = _SECONDS_TO_START + _SECONDS_A_CHARACTER * len(line) / rate
    try:
        if program == "piper":
            return read_audio(piper.synthesise(line, name, rate, seconds), _LONGEST_SECONDS)
        return _by_program(line, program, name, rate, seconds)
    except (TimeoutError, subprocess.TimeoutExpired):
        raise OntovoxError(f"the voice {voice} was stopped after {seconds:.0f} seconds with no speech") from None


def _by_program(line: str, program: str, name: str, rate: float, seconds: float) -> Audio:
    with TemporaryDirectory() as folder:
        script, recording = Path(folder, "text.txt"), Path(folder, "speech.wav")
        write_file(script, f"{line}\n".encode(errors="replace"))
        command = _command(program, name, rate, str(script), str(recording))
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds)
        if done.returncode or not recording.exists():
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise OntovoxError(f"the voice {program}:{name} failed: {cause}")
        return read_audio(recording, _LONGEST_SECONDS)


def default_voice() -> str:
    if usable := voices():
        return usable[0]
    if _installed("piper"):
        return next(iter(_ACCENTS))
    raise OntovoxError(f"there is no voice to speak with; {_INSTALL['piper']}, or {_INSTALL['flite']}")


def _installed(program: str) -> bool:
    return bool(find_spec("piper") if program == "piper" else which(program))


def _ready(program: str, name: str) -> bool:
    return _installed(program) and (program != "piper" or piper.is_downloaded(name))


def _command(program: str, name: str, rate: float, script: str, recording: str) -> list[str]:
    pace = str(round(_WORDS_A_MINUTE * rate))
    if program == "flite":
        stretching = ["--setf", f"duration_stretch={1 / rate}"] if rate != 1 else []
        return [program, "-voice", name, *stretching, "-f", script, "-o", recording]
    if program == "espeak-ng":
        return [program, "-v", name, "-s", pace, "-f", script, "-w", recording]
    return [program, "-v", name, "-r", pace, "-f", script, "-o", recording, "--data-format=LEI16@16000"]
