"""Spoken answers, from a recording that Chromium plays as its microphone."""

import io
import shutil
import subprocess
import wave

import pytest
from browsing import Visitor, chromium, expect
from serving import Server

SPEAK, STOP = "Speak your answer", "Stop and send"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not shutil.which("flite"):
        pytest.skip("needs flite; on Debian: apt-get install flite")
    voice = tmp_path_factory.mktemp("voice") / "voice.wav"
    subprocess.run(
        ["flite", "-voice", "slt", "-t", "she is sixty seven and has a breast lump", "-o", voice], check=True
    )
    with chromium("--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={voice}%noloop") as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pytest.importorskip("pocketsphinx", reason="needs the speech extra")
    with Server(
        tmp_path_factory.mktemp("speech"), "breast-referral", "--pace", "stepwise", "--recogniser", "pocketsphinx"
    ) as server:
        yield server


@pytest.mark.parametrize("button", [STOP, "Send"])
def test_a_spoken_answer_goes_to_the_server_as_wav(browser, server, button):
    with Visitor(browser, server, permissions=["microphone"]) as visitor:
        page = visitor.page
        expect(visitor.prompts).to_have_count(1)
        page.evaluate("""() => {
            const send = fetch;
            window.fetch = (path, options) => {
                window.sent ??= options.body;
                return send(path, options);
            };
        }""")
        visitor.button(SPEAK).click()
        expect(visitor.button(STOP)).to_be_visible()
        page.wait_for_timeout(4000)
        visitor.tap(button)
        expect(visitor.replies).to_contain_text("breast lump")
        turn = visitor.stored["turn"]
        assert (turn["facts"] | turn["pending"])["breast_lump"] is True
        sent = bytes(page.evaluate("async () => [...new Uint8Array(await sent.arrayBuffer())]"))
    with wave.open(io.BytesIO(sent)) as recording:
        assert (recording.getnchannels(), recording.getsampwidth(), recording.getframerate()) == (1, 2, 16_000)
        assert recording.getnframes() * 2 == len(sent) - 44


@pytest.mark.parametrize("interruption", ["escape", "typing", "too long"])
def test_an_interrupted_recording_is_not_sent(browser, server, interruption):
    with Visitor(browser, server, permissions=["microphone"]) as visitor:
        page = visitor.page
        page.clock.install()
        visitor.button(SPEAK).click()
        expect(visitor.button(STOP)).to_be_visible()
        page.wait_for_timeout(500)
        if interruption == "escape":
            page.keyboard.press("Escape")
        elif interruption == "too long":
            page.clock.fast_forward(31_000)
            expect(page.locator("#notice")).to_contain_text("at most 30 seconds")
        visitor.say("35")
        expect(visitor.button(SPEAK)).to_be_visible()
        visitor.say("female")
        expect(visitor.replies).to_have_text(["You: 35", "You: female"])


def test_a_refused_microphone_is_explained(browser, server):
    with Visitor(browser, server, permissions=[]) as visitor:
        visitor.button(SPEAK).click()
        expect(visitor.page.locator("#notice")).to_contain_text("not allowed to use the microphone")


def test_a_missing_speech_extra_is_named(browser, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['soundfile'] = None\n")
    with (
        Server(tmp_path, "breast-referral", "--pace", "stepwise", env={"PYTHONPATH": str(tmp_path)}) as server,
        Visitor(browser, server, permissions=["microphone"]) as visitor,
    ):
        visitor.button(SPEAK).click()
        expect(visitor.page.locator("#notice")).to_contain_text("pip install 'ontovox[speech]'")
        visitor.say("35")
