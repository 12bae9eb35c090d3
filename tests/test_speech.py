import io
import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from rapidfuzz.distance import Levenshtein

import ontovox
from ontovox import OntovoxError
from ontovox.grammar.automaton import Automaton

pytest.importorskip("onnxruntime", reason="needs the speech extra")

# Imported before the tests' private cache is set, so that downloaded models are found where they are.
import huggingface_hub.constants
import numpy as np
import soundfile
import soxr

from ontovox.speech import NOISES, RATE, RECOGNISERS, degrade, load_recogniser, read_audio, speak, voices, wav_bytes
from ontovox.speech.acoustics import DEFAULT_MODEL, MODEL_FILES
from ontovox.speech.activity import CHUNK, stretches
from ontovox.speech.audio import silence
from ontovox.speech.conversation import Conversation, take_reply
from ontovox.speech.downloads import downloaded
from ontovox.speech.lexicon import spoken_words
from ontovox.speech.noise import babble

VOICE = "flite:rms"
MAY_DOWNLOAD = bool(os.environ.get("ONTOVOX_FORBID_SKIPS"))

pytestmark = pytest.mark.skipif(VOICE not in voices(), reason="needs the system package flite")


@pytest.fixture(scope="module")
def neural():
    if not MAY_DOWNLOAD and not all(downloaded(DEFAULT_MODEL, file) for file in MODEL_FILES):
        pytest.skip(f"needs {DEFAULT_MODEL}; `ontovox hear` fetches it")
    return load_recogniser()


@pytest.fixture(scope="module", params=RECOGNISERS)
def recogniser(request):
    return request.getfixturevalue("neural") if request.param == "neural" else load_recogniser(request.param)


@pytest.fixture(scope="module")
def grammar(referral):
    return referral.start(at="skin_ulcer").grammar_tree


@pytest.fixture(autouse=True)
def shared_models(monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", huggingface_hub.constants.HF_HUB_CACHE)


def microphone(sound, echo=0.0):
    """A fake line whose microphone takes the sound, and some of what was played a tenth of a second before."""
    played = [silence(0.1)]

    def exchange(chunk):
        start = (len(played) - 1) * CHUNK
        played.append(chunk)
        part = sound[start : start + CHUNK]
        return np.pad(part, (0, CHUNK - len(part))) + echo * np.concatenate(played)[start : start + CHUNK]

    return exchange


def noises():
    time = np.arange(2 * RATE) / RATE
    hiss = np.random.default_rng(0).standard_normal(len(time))
    yield from {"nothing": time[:0], "silence": time * 0, "faint hiss": hiss / 1000, "hiss": hiss / 5}.items()
    yield "hum", sum(np.sin(2 * np.pi * 50 * n * time) / n for n in range(1, 8)) / 5
    yield "clicks", (np.arange(len(time)) % 5000 < 10) * 0.9
    yield "burst", hiss * (abs(time - 1) < 0.15) / 4
    for hertz in (150, 440, 1000):
        yield f"tone {hertz}", np.sin(2 * np.pi * hertz * time) / 3
        yield f"beeps {hertz}", np.sin(2 * np.pi * hertz * time) * (time % 0.6 < 0.3) / 3
    for seed in range(8):
        yield f"babble {seed}", np.pad(babble(RATE * (1 + seed % 3), seed, talkers=4 + seed), seed % 2 * RATE)


def test_silence_and_noise_are_never_an_answer(recogniser, grammar):
    heard = {name: recogniser.recognise(sound.astype(np.float32), grammar) for name, sound in noises()}
    assert {name: hypotheses for name, hypotheses in heard.items() if hypotheses} == {}


@pytest.mark.parametrize("text", ["no", "yes", "she is thirty five and has a breast lump"])
def test_a_sentence_of_the_grammar_is_recognised(recogniser, grammar, text):
    hypotheses = recogniser.recognise(speak(text, VOICE), grammar, n=3)
    confidences = [confidence for _, confidence in hypotheses]
    assert hypotheses[0][0] == text
    assert confidences == sorted(confidences, reverse=True)
    assert len(confidences) <= 3 and 0 < sum(confidences) <= 1.0001


def test_a_short_word_survives_the_telephone(neural, grammar):
    assert neural.recognise(degrade(speak("no", VOICE), "telephone"), grammar)[0][0] == "no"


def test_clear_speech_outside_the_grammar_is_stored(neural, referral):
    dialogue = referral.start(at="breast_lump")
    text = "yes i found a breast lump when i examined her"
    hypotheses = neural.recognise(speak(text, VOICE), dialogue.grammar_tree)
    turn = dialogue.reply(hypotheses)
    assert not Automaton(referral.start(at="breast_lump").grammar_tree).accepts(text.split())
    assert hypotheses[0][0].replace(",", "") == text
    assert turn.facts["breast_lump"] is True and not turn.pending


def test_the_grammar_mends_a_term_in_a_reply_that_is_outside_it(neural, grammar):
    audio = speak("Yes. Also has green nipple discharge bilaterally.", "flite:awb")
    assert "bilaterally" not in neural.transcribe(audio)
    assert neural.recognise(audio, grammar)[0][0].endswith("bilaterally")


def test_a_no_that_may_stand_apart_denies_nothing_unconfirmed(neural, referral):
    dialogue = referral.start(at="skin_ulcer", verify="none")
    turn = dialogue.reply(neural.recognise(speak("No. Lump in the left breast", "flite:slt"), dialogue.grammar_tree))
    assert turn.facts.get("breast_lump") is not False


def test_long_speech_loses_no_word_where_it_is_cut(neural):
    text = "she came to the clinic last week and the nurse who saw her could not find anything wrong with her skin"
    more = " and then her daughter took her home on the bus because it was raining and the car would not start"
    text += more + " so they came back in the morning to see the doctor who had known the family for many years"
    audio = speak(text, VOICE)
    assert [is_pause for _, is_pause in stretches(audio)] == [False, True]
    assert neural.transcribe(audio) == text


def converse(dialogue, recogniser, answers):
    @contextmanager
    def device():
        turn = dialogue.turn
        text = "yes" if turn.move in ("confirm", "review") else answers.get(turn.about[0] if turn.about else "", "no")
        if isinstance(text, list):
            text = text.pop(0) if text else "no"
        yield microphone(np.concatenate([speak(turn.say, "flite:kal16") * 0, silence(0.4), speak(text, VOICE)]))

    conversation = Conversation(dialogue, recogniser, "flite:kal16", device=device)
    while not dialogue.turn.done:
        assert len(dialogue.log) < 30, dialogue.log
        dialogue.reply(*conversation.listen())
    return dialogue.turn


def test_a_whole_spoken_referral(neural, referral):
    answers = {"age": "she is fifty two", "sex": "female", "breast_lump": "yes she has a lump"}
    turn = converse(referral.start(pace="stepwise"), neural, answers)
    assert (turn.outcome, turn.facts["age"], turn.facts["sex"]) == ("urgent", 52, "female")
    assert [item for item, value in turn.facts.items() if value is True] == ["breast_lump"]


def test_a_whole_spoken_family_history(neural, genetics):
    answers = {"age": "i am forty two", "sex": "female", "relatives": ["my mother had breast cancer at thirty five"]}
    turn = converse(genetics.start(), neural, answers)
    cancer = {"site": "breast", "age": 35, "bilateral": False}
    assert turn.facts["relatives"] == [{"relation": "mother", "side": "maternal", "cancers": [cancer]}]
    assert turn.outcome == "refer"


def test_a_reply_cuts_the_prompt_off(neural):
    dialogue = ontovox.load("breast-referral").start()

    @contextmanager
    def device():
        yield microphone(np.concatenate([silence(0.5), speak("she is sixty", VOICE)]))

    hypotheses, heard = Conversation(dialogue, neural, "flite:slt", device=device).listen()
    assert hypotheses[0][0] == "she is sixty"
    assert 0 < heard < len(dialogue.turn.say) / 2


@pytest.mark.parametrize(("echo", "barge_in"), [(0, True), (0.4, True), (0.4, False)])
def test_the_prompt_is_not_taken_for_a_reply(echo, barge_in):
    prompt = speak("Does the patient have a breast lump? Please say yes or no.", "flite:slt")
    taken = take_reply(microphone(silence(0), echo), prompt, barge_in)
    assert (len(taken.audio), taken.played) == (0, 1)


@pytest.mark.parametrize(
    ("rate", "channels", "subtype", "container"),
    [(8000, 1, "ULAW", "WAV"), (11025, 1, "PCM_U8", "WAV"), (44100, 2, "PCM_24", "FLAC"), (48000, 6, "FLOAT", "WAVEX")],
)
def test_recordings_of_any_usual_kind_are_read_alike(rate, channels, subtype, container):
    tone = np.sin(np.arange(RATE) / 5, dtype=np.float32) / 2
    file = io.BytesIO()
    soundfile.write(file, np.tile(soxr.resample(tone, RATE, rate)[:, None], channels), rate, subtype, format=container)
    assert np.abs(read_audio(file.getvalue()) - tone)[100:-100].max() < 0.03


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: read_audio(b""), "empty"),
        (lambda: read_audio(b"not a recording at all"), "not a WAV"),
        (lambda: read_audio(wav_bytes(silence(61))), "limit of 60 seconds"),
        (lambda: speak("hello", "flite:nobody"), "unknown voice"),
        (lambda: load_recogniser("neural", Path(__file__).parent), "folder with Moonshine"),
        (lambda: load_recogniser("pocketsphinx", Path(__file__).parent), "acoustic model"),
    ],
)
def test_unusable_input_is_explained(attempt, message):
    with pytest.raises(OntovoxError, match=message):
        attempt()


def test_figures_become_the_words_that_were_said():
    assert " ".join(spoken_words("No, 120/85; 5.6, in her 40s.")) == (
        "no one hundred and twenty over eighty five five point six in her forties"
    )


@pytest.mark.parametrize("noise", NOISES[1:4])
def test_noise_is_added_at_the_stated_ratio(noise):
    clean = speak("she has a lump", VOICE) / 4
    added = degrade(clean, noise, snr_db=10) - clean
    assert 10 * np.log10((clean**2).sum() / (added**2).sum()) == pytest.approx(10, abs=0.1)


def test_piper_is_understood(neural):
    voice = "piper:en_US-ljspeech-medium"
    if not MAY_DOWNLOAD and voice not in voices():
        pytest.skip(f"needs the piper extra and the voice {voice}")
    text = "thank you for your help with this, and please tell me how old the patient is"
    # Piper says it differently each time, so a word or two may be lost.
    assert Levenshtein.distance(neural.transcribe(speak(text, voice)).split(), text.replace(",", "").split()) <= 4


def test_hear_prints_a_line_for_each_file(neural, cli, tmp_path):
    (tmp_path / "reply.wav").write_bytes(wav_bytes(speak("she has a breast lump", VOICE)))
    (tmp_path / "quiet.wav").write_bytes(wav_bytes(silence(1)))
    done = cli("hear", "breast-referral", "reply.wav", "quiet.wav", "--at", "skin_ulcer", "--json")
    reply, quiet = map(json.loads, done.stdout.splitlines())
    assert (reply["nbest"][0]["text"], quiet) == ("she has a breast lump", {"nbest": []})
    assert len(reply["nbest"][0]["sureness"]) == 5


def test_demo_writes_a_spoken_dialogue(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))  # With no Piper voice there, the quicker system voices speak.
    assert cli("demo", "homey-1", "--audio", "demo.wav").returncode == 0
    spoken = read_audio(tmp_path / "demo.wav", max_seconds=600)
    assert len(spoken) > 5 * RATE and spoken.std() > 0.01
    assert "exists" in cli("demo", "homey-1", "--audio", "demo.wav").stderr


FAKE_SOUND_CARD = """
import contextlib, numpy, soundfile

class PortAudioError(Exception): ...

class Stream(contextlib.nullcontext):
    def __init__(self, *_, **__):
        super().__init__(self)
        self.sound = soundfile.read("reply.wav", dtype="float32")[0]

    def write(self, chunk): ...

    def read(self, frames):
        part, self.sound = self.sound[:frames], self.sound[frames:]
        return numpy.pad(part, (0, frames - len(part)))[:, None], False
"""


def test_chat_listens_to_the_sound_card(neural, cli, tmp_path):
    (tmp_path / "sounddevice.py").write_text(FAKE_SOUND_CARD)
    (tmp_path / "reply.wav").write_bytes(wav_bytes(np.concatenate([silence(1), speak("she is sixty", VOICE)])))
    (tmp_path / "age.yaml").write_text(
        "name: age\ndata:\n  age: {type: integer, range: [0, 120]}\ntasks:\n  - {enquiry: history, ask: [age]}\n"
    )
    done = cli("chat", "age.yaml", "--voice", "--speaker", "flite:slt", "--verify", "none", "--json")
    last = json.loads(done.stdout.splitlines()[-1])
    assert (done.returncode, last["done"], last["facts"]) == (0, True, {"age": 60})
