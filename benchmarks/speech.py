"""Word accuracy, speed and rejection of the recognisers, on synthetic voices. See docs/researchers/speech.md."""

import argparse
import time
from collections import Counter

import numpy as np
from rapidfuzz.distance import Levenshtein

import ontovox
from ontovox.grammar.automaton import Automaton
from ontovox.speech import NOISES, degrade, load_recogniser, speak
from ontovox.speech.lexicon import spoken_words

REPLIES = {
    "tuning": {
        ("breast-referral", "age"): "she is thirty five|fifty two|she is sixty seven years old|nineteen|eighty",
        ("breast-referral", "sex"): "female|male|she is a woman",
        ("breast-referral", "skin_ulcer"): "yes|no|i don't know|no she doesn't|yes she has an ulcer|go back|"
        "she has a cyst|no but she has a lump in her left breast|there is bloodstained nipple discharge|"
        "she has asymmetric nodularity|she has an axillary lump|she has a breast abscess|there is nipple eczema|"
        "what do you mean|she has no skin dimpling|she has intractable pain",
        ("genetic-risk", "relatives"): "my mother had breast cancer at forty five|my sister had ovarian cancer|nobody|"
        "my aunt on my father's side had bowel cancer|my grandfather had prostate cancer at seventy|"
        "my brother had pancreatic cancer in his fifties",
    },
    "test": {
        ("breast-referral", "age"): "she is forty eight|twenty nine|the patient is seventy three|"
        "she is fifty six and has a breast lump|in her forties",
        ("breast-referral", "sex"): "the patient is female|he is a man",
        ("breast-referral", "breast_lump"): "yes she does|no|yes|no she does not|i'm not sure|say that again|"
        "yes and she has nipple retraction|she has a lump in her armpit|there is no discharge|she has a skin nodule|"
        "no but there is skin tethering|why do you ask|she has an inverted nipple|she has a breast cyst and an ulcer",
        ("genetic-risk", "age"): "i am thirty eight|i'm sixty one years old",
        ("genetic-risk", "relatives"): "my father had prostate cancer at sixty two|my daughter had a sarcoma|"
        "my grandmother on my mother's side had ovarian cancer|my cousin had breast cancer at thirty nine|"
        "my uncle had lung cancer|my sister was diagnosed with breast cancer at fifty|no one",
    },
}
VOICES = ["flite:slt", "flite:rms", "flite:awb", "piper:en_US-ljspeech-medium", "piper:en_US-john-medium"]


def turns(replies):
    for (domain, item), texts in REPLIES[replies].items():
        grammar = ontovox.load(domain).start(at=item).grammar_tree
        automaton = Automaton(grammar)
        for text in texts.split("|"):
            if automaton.accepts(text.split()):
                yield grammar, text
            else:
                print(f"left out, as it is not in the grammar: {text}")


def measure(recogniser, spoken, noise, verbose):
    words, errors, wall, cpu, unconfirmed = Counter(), Counter(), [], [], 0
    for seed, (grammar, text, voice, clean) in enumerate(spoken):
        audio = degrade(clean, noise, seed=seed)
        started = time.perf_counter(), time.process_time()
        hypotheses = recogniser.recognise(audio, grammar)
        wall.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])
        best, confidence = hypotheses[0] if hypotheses else ("", 0)
        wrong = Levenshtein.distance(text.split(), spoken_words(best))
        words[voice] += len(text.split())
        errors[voice] += wrong
        unconfirmed += bool(wrong) and confidence >= 0.7
        if wrong and verbose:
            print(f"    {voice}: {text} -> {best} ({confidence:.2f})")
    each = " ".join(f"{100 - 100 * errors[voice] / words[voice]:.0f}" for voice in words)
    print(
        f"{noise:14}{100 - 100 * errors.total() / words.total():5.1f}% of {words.total()} words (by voice: {each}); "
        f"{unconfirmed} of {len(wall)} turns wrong at 0.7 or more; "
        f"95th percentile {np.percentile(wall, 95):.2f} s, or {np.percentile(cpu, 95):.2f} s of CPU",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recogniser", default="neural")
    parser.add_argument("--replies", choices=REPLIES, default="test")
    parser.add_argument("--voices", nargs="+", default=VOICES)
    parser.add_argument("--each", type=int, default=3, help="how many of the voices say each reply, in rotation")
    parser.add_argument("--noises", nargs="+", choices=NOISES, default=NOISES)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    spoken = [
        (grammar, text, voice, speak(text, voice))
        for number, (grammar, text) in enumerate(turns(options.replies))
        for voice in (options.voices * 2)[number % len(options.voices) :][: min(options.each, len(options.voices))]
    ]
    print(*dict.fromkeys(voice for _, _, voice, _ in spoken))
    for noise in options.noises:
        measure(load_recogniser(options.recogniser), spoken, noise, options.verbose)


if __name__ == "__main__":
    main()
