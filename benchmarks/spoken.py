"""Has a synthetic voice say labelled replies, and scores what the dialogue makes of them.

See docs/researchers/speech.md.
"""

import argparse
import hashlib
import json
import re
import sys
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import ontovox
from ontovox.speech import NOISES, degrade, speak
from ontovox.speech.neural import NeuralRecogniser, guide_to, hypotheses
from ontovox.speech.search import Found, Text

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from scoring import judge_family, judge_monitoring, judge_referral, read_cases, shares

VOICES = ["flite:slt", "flite:rms", "flite:awb", "flite:kal16", "piper:en_US-ljspeech-medium"]
SNR_DB = 15
UNSAYABLE = re.compile(r"[^\w\s.,'-]|\d[a-z]|[A-Z]{2}|\b[b-df-hj-np-tv-xz]{2,}\b")

load, recogniser = cache(ontovox.load), cache(NeuralRecogniser)


def said(cases, voices, noises):
    """Voices and noises take the replies in rotation."""
    return [case | {"voice": voices[n % len(voices)], "noise": noises[n % len(noises)]} for n, case in enumerate(cases)]


def is_sayable(case):
    """A voice does not say a misspelling, an abbreviation or a sign as it is written."""
    return case.get("kind") != "typo" and not UNSAYABLE.search(case["text"])


def listen(case, guide, folder):
    key = repr((case.get("asked"), case["text"], case["voice"], case["noise"]))
    kept = folder and folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
    if kept and kept.exists():
        stretches = json.loads(kept.read_text())
        return [(Found(Text(*free), [Text(*text) for text in guided]), pause) for (free, guided), pause in stretches]
    audio = degrade(speak(case["text"], case["voice"]), case["noise"], SNR_DB, zlib.crc32(case["text"].encode()))
    stretches = recogniser().listen(audio, guide)
    if kept:
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(stretches))
    return stretches


def judge(case, reply):
    """The verdict of the tests' scorer, when `reply(dialogue)` takes the place of typing the text."""
    name, scorer = (
        (case["domain"], judge_monitoring)
        if "domain" in case
        else ("genetic-risk", judge_family)
        if "relatives" in case
        else ("breast-referral", judge_referral)
    )

    def start(**options):
        dialogue = load(name).start(**options)
        return SimpleNamespace(reply=lambda _: reply(dialogue))

    return scorer(SimpleNamespace(start=start, model=load(name).model), case)


def measure(case, folder, verbose):
    heard = []

    def reply(dialogue):
        guide = guide_to(dialogue.grammar_tree)
        heard.extend(hypotheses(listen(case, guide, folder), guide))
        return dialogue.reply(heard)

    typed, spoken = judge(case, lambda dialogue: dialogue.reply(case["text"])), judge(case, reply)
    if verbose and (spoken["wrong"] or not spoken["understood"]):
        fault = "WRONG" if spoken["wrong"] else "missed" if typed["understood"] else "missed, typed too"
        print(f"{fault}: {case['voice']}, {case['noise']}: {case['text']} -> {heard[0][0] if heard else ''}")
    return typed, spoken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="files in the form of tests/replies")
    parser.add_argument("--voice", nargs="+", default=VOICES, help="several take the replies in rotation")
    parser.add_argument("--noise", nargs="+", choices=NOISES, default=["clean"], help=f"at {SNR_DB} dB")
    parser.add_argument("--cache", type=Path, help="a folder for what the search found; empty it if the search changes")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    cases = [case for path in options.corpus for case in said(read_cases(path), options.voice, options.noise)]
    typed, spoken = zip(*(measure(case, options.cache, options.verbose) for case in cases), strict=True)
    rows = {"typed": typed, "spoken": spoken}
    for condition in ("voice", "noise"):
        if len(levels := Counter(case[condition] for case in cases)) > 1:
            rows |= {each: [v for v, c in zip(spoken, cases, strict=True) if c[condition] == each] for each in levels}
    if sayable := [verdict for verdict, case in zip(spoken, cases, strict=True) if is_sayable(case)]:
        rows["spoken, without shorthand and typos"] = sayable
    for name, verdicts in rows.items():
        figures = ", ".join(f"{share:.1%} {kind}" for kind, share in shares(verdicts).items())
        print(f"{name}: {len(verdicts)} replies, {figures}")


if __name__ == "__main__":
    main()
