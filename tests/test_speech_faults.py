"""Synthesisers that hang, models that change, recordings that are cut off, and rooms that echo."""

import io
import re

import pytest

from ontovox import OntovoxError

pytest.importorskip("onnxruntime", reason="needs the speech extra")

import huggingface_hub
import numpy as np
import soundfile

from ontovox.speech import RATE, downloads, piper, read_audio, speak, synthesis, voices
from ontovox.speech.acoustics import DEFAULT_MODEL
from ontovox.speech.activity import CHUNK
from ontovox.speech.conversation import take_reply

PROMPT = "Does the patient have a breast lump? Please say yes or no."

needs_flite = pytest.mark.skipif("flite:slt" not in voices(), reason="needs the system package flite")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(synthesis, "_SECONDS_TO_START", 1)
    monkeypatch.setattr(synthesis, "_installed", lambda _: True)


def test_a_program_that_hangs_is_stopped(impatient, tmp_path, monkeypatch):
    (tmp_path / "flite").write_text("#!/bin/sh\nexec /bin/sleep 600\n")
    (tmp_path / "flite").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OntovoxError, match="flite:slt was stopped after 1 seconds"):
        speak("no", "flite:slt")


def test_a_piper_that_hangs_is_stopped_and_the_next_line_gets_a_new_one(impatient, tmp_path, monkeypatch):
    (tmp_path / "voice.onnx").touch()
    (tmp_path / "piper.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(OntovoxError, match="was stopped after 1 seconds"):
        speak("no", f"piper:{tmp_path / 'voice.onnx'}")
    (tmp_path / "piper.py").write_text("raise SystemExit('the voice is damaged')")
    monkeypatch.setattr(synthesis, "_SECONDS_TO_START", 60)
    with pytest.raises(OntovoxError, match="failed: the voice is damaged"):
        speak("no", f"piper:{tmp_path / 'voice.onnx'}")


@pytest.mark.parametrize(
    ("model", "revision"), [(DEFAULT_MODEL, "[0-9a-f]{40}"), (piper.VOICES, "[0-9a-f]{40}"), ("some/model@v2", "v2")]
)
def test_a_model_is_looked_for_and_fetched_at_one_revision(monkeypatch, model, revision):
    asked = []

    def note(repository, name, revision):
        asked.append(f"{repository}@{revision}")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", note)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *given, **named: note(*given, **named) or "file")
    downloads.fetch(model, "config.json")
    assert asked[0] == asked[1]
    assert re.fullmatch(f"{model.partition('@')[0]}@{revision}", asked[0])


@pytest.mark.parametrize(("kind", "subtype"), [("OGG", "VORBIS"), ("OGG", "OPUS"), ("MP3", None)])
def test_a_compressed_recording_that_is_cut_off_is_refused(kind, subtype):
    file = io.BytesIO()
    soundfile.write(file, np.random.default_rng(0).normal(0, 0.1, 4 * RATE), RATE, subtype, format=kind)
    content = file.getvalue()
    assert len(read_audio(content)) == 4 * RATE
    for tenths in range(3, 10):
        with pytest.raises(OntovoxError, match="cut off"):
            read_audio(content[: len(content) * tenths // 10])


def room(loudness, ringing=0.5, direct=1.0, reply=(), at=0):
    """A line whose microphone takes a reply, and the loudspeaker with a reverberation of so many seconds."""
    rng = np.random.default_rng(0)
    response = rng.normal(size=int(ringing * RATE)) * np.logspace(0, -3, int(ringing * RATE))
    response[0] = direct * np.linalg.norm(response)
    response *= loudness / np.linalg.norm(response)
    air, now = rng.normal(0, 1e-3, 20 * RATE), 0
    air[at : at + len(reply)] += reply

    def exchange(chunk):
        nonlocal now
        if chunk.any():
            air[now + 2400 :][: CHUNK + len(response) - 1] += np.convolve(chunk, response)
        now += CHUNK
        return air[now - CHUNK : now].astype(np.float32)

    return exchange


@needs_flite
@pytest.mark.parametrize("loudness", [0.05, 1])
@pytest.mark.parametrize(("ringing", "direct"), [(0.2, 3), (0.5, 1), (0.9, 0.3)])
def test_a_rooms_echo_is_not_taken_for_a_reply(loudness, ringing, direct):
    taken = take_reply(room(loudness, ringing, direct), speak(PROMPT, "flite:slt"))
    assert (len(taken.audio), taken.played) == (0, 1)


@needs_flite
@pytest.mark.parametrize(
    ("loudness", "seconds_after", "is_taken"), [(0.05, -1.5, True), (1, 0.5, True), (1, -0.7, False)]
)
def test_a_reply_beside_an_echo_is_taken_whole_or_not_at_all(loudness, seconds_after, is_taken):
    prompt, reply = speak(PROMPT, "flite:slt"), speak("no she does not have one", "flite:awb")
    taken = take_reply(room(loudness, reply=reply, at=len(prompt) + int(seconds_after * RATE)), prompt)
    assert np.sum(taken.audio**2) == pytest.approx(np.sum(reply**2) * is_taken, rel=0.05)
