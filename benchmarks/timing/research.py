"""Scoring, simulation, learning, the study and recognition."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from serving import Server

import ontovox
from ontovox.speech import RATE, load_recogniser, speak
from ontovox.speech.audio import wav_bytes
from timing import COMMAND, HTTP, PYTHON, Row, command, duration, median, once, process
from timing.inputs import made_up_terms
from timing.talkers import Served


def scoring(folder: Path, seed: int) -> Iterator[Row]:
    rng, words = random.Random(seed), " ".join(made_up_terms(500, seed)).split()
    reference, hypothesis = folder / "said.trn", folder / "heard.trn"
    for count in (100, 20_000):
        said = [rng.choices(words, k=rng.randint(3, 20)) for _ in range(count)]
        heard = [[word if rng.random() < 0.85 else rng.choice(words) for word in text[1:]] for text in said]
        for path, texts in ((reference, said), (hypothesis, heard)):
            path.write_text("".join(f"{' '.join(text)} (s_{number})\n" for number, text in enumerate(texts)))
        peer = process("sctk", "sclite", "-r", reference, "trn", "-h", hypothesis, "trn", "-i", "spu_id")
        own = command("score", reference, hypothesis)
        yield Row("`score`", f"{count:,} utterances", COMMAND, str(own), f"sclite: {peer}")


def hearing(folder: Path, seed: int) -> Iterator[Row]:
    recogniser, grammar = load_recogniser("neural"), ontovox.load("breast-referral").start().grammar_tree
    age = random.Random(seed).choice(["thirty", "forty", "sixty"])
    with Server(folder, "breast-referral") as server:
        served = Served(server)
        for text in (
            f"{age} two",
            f"she is {age} two and has a breast lump and some nipple discharge but no skin ulcer",
        ):
            audio, path = speak(text, "flite:slt"), folder / "reply.wav"
            path.write_bytes(wav_bytes(audio))
            size, posted = f"{len(text.split())} words", []
            yield Row("Recognising", size, PYTHON, duration(median(partial(recogniser.recognise, audio, grammar))))
            yield Row("Recognising", size, COMMAND, str(command("hear", "breast-referral", path, times=1)))
            for _ in range(3):
                served.start()
                post = partial(server.client.post, f"{served.path}/audio?turn=0", content=path.read_bytes())
                posted.append(once(lambda post=post: post().raise_for_status()))
            yield Row("Recognising", size, HTTP, duration(sorted(posted)[1]))
    path.write_bytes(wav_bytes(speak(f"{text}. " * 20, "flite:slt")[: 60 * RATE]))
    yield Row("Recognising", "60 seconds", COMMAND, str(command("hear", "breast-referral", path, times=1)))


def rows(folder: Path, seed: int) -> Iterator[Row]:
    yield from scoring(folder, seed)
    for count in (1000, 100_000):
        run = command("simulate", "diabetes-log", "--dialogues", count, "--seed", seed, times=1)
        target = ("30 s", run.seconds <= 30) if count > 1000 else ()
        yield Row("`simulate`", f"{count:,} `diabetes-log` dialogues", COMMAND, str(run), "", *target)
    learning = command("learn", "diabetes-log", "--seed", seed, "--out", folder / "policy.json", times=1)
    yield Row("`learn`", "`diabetes-log`", COMMAND, str(learning))
    study = command("study", "breast-referral", "--seed", seed, "--out", folder / "study", times=1)
    yield Row("`study`", "`breast-referral`, as text", COMMAND, str(study))
    tuning = command("tune", "breast-referral", "--seed", seed, "--out", folder / "tuning.yaml", "--force", times=1)
    yield Row("`tune`", "`breast-referral`, simulated replies", COMMAND, str(tuning))
    yield from hearing(folder, seed)
