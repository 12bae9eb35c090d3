"""Piper is under the GPL, so it is never imported. It runs beside us, since loading a voice takes seconds."""

import re
import subprocess
import sys
import weakref
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Timer

from ontovox.errors import OntovoxError
from ontovox.speech.downloads import VOICES, downloaded, fetch

_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_one_at_a_time = Lock()


def is_downloaded(name: str) -> bool:
    return all(downloaded(VOICES, file) for file in _files(name))


def synthesise(line: str, name: str, rate: float, seconds: float) -> bytes:
    """Raises TimeoutError after so many seconds, not counting a download."""
    with _one_at_a_time:
        try:
            return _running(name, rate).say(line, seconds)
        except BaseException:
            _running.cache_clear()  # An interrupted process would answer the next line with this one's speech.
            raise


class _Piper:
    def __init__(self, name: str, rate: float) -> None:
        model, *_ = [Path(name)] if Path(name).is_file() else [fetch(VOICES, file) for file in _files(name)]
        self._name = name
        self._folder = TemporaryDirectory()
        options = ["-m", str(model.absolute()), "--length-scale", str(1 / rate), "-d", self._folder.name]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "piper", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        weakref.finalize(self, _stop, self._process, self._folder)

    def say(self, line: str, seconds: float) -> bytes:
        late = Event()

        def give_up() -> None:
            late.set()
            self._process.kill()

        watchdog = Timer(seconds, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            return self._say(line)
        finally:
            watchdog.cancel()
            if late.is_set():
                raise TimeoutError

    def _say(self, line: str) -> bytes:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):  # Its last message says why it has ended.
            print(line, file=self._process.stdin, flush=True)
        message = ""
        for message in self._process.stdout:
            if self._folder.name in message and (recording := next(Path(self._folder.name).glob("*.wav"), None)):
                content = recording.read_bytes()
                recording.unlink()
                return content
        raise OntovoxError(f"the voice piper:{self._name} failed: {message.strip()}")


_running = lru_cache(maxsize=4)(_Piper)


def _stop(process: subprocess.Popen[str], folder: TemporaryDirectory[str]) -> None:
    process.kill()
    with suppress(BrokenPipeError):
        process.communicate()
    folder.cleanup()


def _files(name: str) -> tuple[str, str]:
    if not (parts := _NAME.fullmatch(name)):
        raise OntovoxError(f"{name!r} is neither a Piper voice, such as en_GB-cori-high, nor an .onnx file")
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
    return model, f"{model}.json"
