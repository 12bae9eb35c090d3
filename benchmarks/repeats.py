"""How often the recogniser repeats an error when a synthetic voice says a number again.

See docs/researchers/simulation.md.

Each take has fresh noise, and another speaking rate or Piper's own variation. The voice and the room stay the same.
"""

import argparse
import json
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

import ontovox
from ontovox.research.user_words import spoken_form
from ontovox.speech import degrade, load_recogniser, speak

NUMBERS = [
    ("diabetes-log", "weight", lambda rng: rng.randint(50, 130)),
    ("diabetes-log", "glucose", lambda rng: rng.randint(40, 160) / 10),
    ("diabetes-log", "systolic", lambda rng: rng.randint(100, 180)),
    ("breast-referral", "age", lambda rng: rng.randint(18, 90)),
]
VOICES = [f"flite:{name}" for name in ("slt", "rms", "awb", "kal16")]
VOICES += ["piper:en_US-ljspeech-medium", "piper:en_US-john-medium"]
ROOMS = [("white", 10), ("babble", 10), ("white", 5), ("babble", 5), ("reverberation", 0)]
RATES = (0.85, 1.0, 1.15)


def record(numbers, recogniser, log):
    domains = {name: ontovox.load(name) for name, _, _ in NUMBERS}
    for number in numbers:
        rng = Random(number)
        (name, item, draw), voice, (noise, level) = map(rng.choice, (NUMBERS, VOICES, ROOMS))
        domain, value, takes = domains[name], draw(rng), []
        dialogue = domain.start(known=domain.model.stand_in, at=item, pace="stepwise")
        for rate in RATES:
            clean = speak(spoken_form(str(value)), voice, 1 if voice.startswith("piper") else rate)
            audio = degrade(clean, noise, level, rng.getrandbits(32))
            heard = recogniser.recognise(audio, dialogue.grammar_tree)
            claims = dialogue.understand(heard, dialogue.expectation).claims
            found = next(((c.value, c.confidence) for c in claims if c.about == domain.model.key(item)), (None, 0))
            takes.append({"value": found[0], "confidence": found[1], "text": heard[0][0] if heard else ""})
        said = {"item": item, "value": value, "voice": voice, "room": f"{noise} {level} dB", "takes": takes}
        print(json.dumps(said), file=log, flush=True)


def kind(take, said):
    return "right" if take["value"] == said["value"] else "lost" if take["value"] is None else "wrong"


def following(sayings, first):
    """What became of every other take of a number, given one take of this kind."""
    return [
        "same" if first == "wrong" and one["value"] == other["value"] else kind(other, said)
        for said in sayings
        for one, other in permutations(said["takes"], 2)
        if kind(one, said) == first
    ]


def share(found, wanted):
    return found.count(wanted) / len(found) if found else float("nan")


def report(sayings):
    groups = defaultdict(list, all=sayings)
    for key in ("room", "voice"):
        for said in sorted(sayings, key=lambda said: said[key]):
            groups[said[key]].append(said)
    print(f"{'':28}{'takes':>6}{'wrong':>6}{'lost':>6}   after a wrong one: same, other, lost, right")
    for name, group in groups.items():
        kinds, after = [kind(take, said) for said in group for take in said["takes"]], following(group, "wrong")
        shares = "".join(f"{share(after, each):7.0%}" for each in ("same", "wrong", "lost", "right"))
        print(f"{name:28}{len(kinds):6}{kinds.count('wrong'):6}{kinds.count('lost'):6}{shares:>45}")
    for first in ("lost", "right"):
        after = following(sayings, first)
        print(f"After a {first} one:", ", ".join(f"{share(after, k):.0%} {k}" for k in ("wrong", "lost", "right")))
    # Takes of one number are not independent, so it is numbers that are drawn again.
    rng = Random(0)
    drawn = [share(following(rng.choices(sayings, k=len(sayings)), "wrong"), "same") for _ in range(1000)]
    low, *_, high = quantiles(drawn, n=40)
    print(f"The same wrong value again, 95% interval: {low:.0%} to {high:.0%}")
    pairs = [(one, other, said) for said in sayings for one, other in permutations(said["takes"], 2)]
    agreed = [kind(one, said) for one, other, said in pairs if one["value"] == other["value"] is not None]
    print(f"Two takes that agree are wrong in {share(agreed, 'wrong'):.1%} of {len(agreed) // 2} pairs")
    for wanted in ("right", "wrong"):
        scores = [take["confidence"] for said in sayings for take in said["takes"] if kind(take, said) == wanted]
        print(f"Mean confidence when {wanted}: {fmean(scores or [float('nan')]):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="what was heard, as JSON lines; a run goes on from where it ends")
    parser.add_argument("--numbers", type=int, default=300, help=f"each is said {len(RATES)} times")
    parser.add_argument("--recogniser", default="neural")
    options = parser.parse_args()
    with options.log.open("a+", encoding="utf-8") as log:
        log.seek(0)
        if numbers := range(len(log.readlines()), options.numbers):
            record(numbers, load_recogniser(options.recogniser), log)
    report([json.loads(line) for line in options.log.read_text("utf-8").splitlines()])


if __name__ == "__main__":
    main()
