"""Fits the weights of speech/ranking.py and language/claim_confidence.py, and prints them.

See docs/researchers/speech.md.

Each stage is fitted with the weights of those before it. Needs scikit-learn.
The replies must not be among the plan's examples. TEXT_WEIGHTS is fitted by taking `examples` out of the plan.
"""

import argparse
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from spoken import VOICES, is_sayable, judge, listen, read_cases, said

from ontovox.language import claim_confidence, nbest
from ontovox.speech import NOISES, ranking
from ontovox.speech.lexicon import spoken_words
from ontovox.speech.neural import guide_to, hypotheses

MIXED = ["clean", "clean", "telephone", "clean", "white", "telephone", "clean", "babble"]
OF_THE_GRAMMAR = ("paired", "is_sentence", "core_words")
BANDS = (0, 0.8, 0.9, 0.95, 0.99, 1.001)


class Recording:
    def __init__(self, case, folder):
        self.case, self.words = case, spoken_words(case["text"])
        judge(case, self._open)
        self.guide = guide_to(self.dialogue.grammar_tree)
        self.stretches = listen(case, self.guide, folder)

    def _open(self, dialogue):
        self.dialogue = dialogue
        return dialogue.turn

    def ranking(self):
        return ranking.Ranking(self.stretches[0][0], self.guide)

    def claims(self, rivals=False):
        """The signs of each claim that only mishearing could keep from being stored, and whether it is right.

        The chosen meaning is seldom wrong, so its `rivals` supply most of the errors that there are to learn from.
        """
        heard, expectation = hypotheses(self.stretches, self.guide), self.dialogue.expectation
        read = partial(self.dialogue.understand, expectation=expectation)
        pool, seen = nbest.Pool(heard, read, bool), set()
        pool.meanings.pop(frozenset(), None)
        chosen = read(heard).text
        for meaning in sorted(pool.meanings.values(), key=lambda meaning: meaning.reading.text != chosen):
            grounds, is_rival = pool.grounds(meaning), meaning.reading.text != chosen
            for claim in meaning.reading.claims if rivals or not is_rival else ():
                if not claim.doubt and (part := nbest.part_of(claim)) not in seen:
                    seen.add(part)
                    yield (*pool.signs(part, grounds, self._answers), is_rival), self._is_right(claim, read)

    def _answers(self, reading):
        (claim,) = reading.claims
        return self.case["asked"] in self.dialogue.model.items_touched(claim.about, claim.value)

    def _is_right(self, claim, read):
        labels = self.case["allow"] | self.case["expect"]
        items = list(self.dialogue.model.items_touched(claim.about, claim.value))
        if items and all(labels.get(item, ...) == claim.value for item in items):
            return True
        return nbest.part_of(claim) in map(nbest.part_of, read(self.case["text"]).claims)


def fit_texts(recordings):
    """Makes the texts with fewest wrong words as likely as can be.

    Keeping to the grammar never counts against a text: the corpus lacks its commands and emergencies.
    Nor does losing the last words count for one.
    """
    lists = []
    for recording in recordings:
        candidates = recording.ranking().candidates
        errors = np.array([Levenshtein.distance(recording.words, each.said) for each in candidates])
        lists.append((np.array([each.signs for each in candidates], float), errors == errors.min()))

    signs, is_best = (np.concatenate(each) for each in zip(*lists, strict=True))
    starts = np.cumsum([0, *(len(best) for _, best in lists[:-1])])

    def loss(weights):
        merits = signs @ weights
        missed = np.logaddexp.reduceat(merits, starts) - np.logaddexp.reduceat(merits - 1e3 * ~is_best, starts)
        return missed.sum() + weights @ weights / 10

    bounds = [
        (0 if name in OF_THE_GRAMMAR else None, 0 if name == "is_cut" else None) for name in ranking.TextSigns._fields
    ]
    return minimize(loss, ranking.TEXT_WEIGHTS, bounds=bounds).x


def words_of(recording):
    ranked = recording.ranking()
    best = ranked.candidates[0]
    right = set(ranking.shared_words(best.said, recording.words))
    return [(signs, at in right) for at, signs in enumerate(ranked.word_signs(best))]


def list_of(recording):
    ranked = recording.ranking()
    return ranked.list_signs(), any(each.said == recording.words for each in ranked.candidates[:10])


def logistic(examples):
    signs, right = zip(*examples, strict=True)
    return LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.array(signs, float), right).coef_[0]


def adopt(module, name, weights):
    setattr(module, name, type(getattr(module, name))(*(round(float(weight), 2) for weight in weights)))
    print(f"{name} = {getattr(module, name)}")


def fit(recordings):
    heard = [each for each in recordings if len(each.stretches) == 1 and hypotheses(each.stretches, each.guide)]
    exact = [each for each in heard if is_sayable(each.case)]
    adopt(ranking, "TEXT_WEIGHTS_WITH_EXAMPLES" if exact[0].guide.usage else "TEXT_WEIGHTS", fit_texts(exact))
    adopt(ranking, "WORD_WEIGHTS", logistic(word for each in exact for word in words_of(each)))
    adopt(ranking, "LIST_WEIGHTS", logistic(map(list_of, exact)))
    *weights, _of_being_a_rival = logistic(claim for each in recordings for claim in each.claims(rivals=True))
    adopt(claim_confidence, "WEIGHTS", weights)


def print_reliability(recordings):
    claims = [claim for each in recordings for claim in each.claims()]
    stated = np.array([claim_confidence.chance(signs, claim_confidence.WEIGHTS) for signs, _ in claims])
    right = np.array([is_right for _, is_right in claims])
    print("| Confidence | Claims | Mean confidence | Right |\n|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if (band := (low <= stated) & (stated < high)).any():
            print(f"| {low} to {min(high, 1)} | {band.sum()} | {stated[band].mean():.1%} | {right[band].mean():.1%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="files of referral replies, as in tests/replies")
    parser.add_argument("--check", action="store_true", help="fit nothing, and tabulate the weights that are in use")
    parser.add_argument("--voice", nargs="+", default=VOICES)
    parser.add_argument("--noise", nargs="+", choices=NOISES, default=MIXED)
    parser.add_argument("--cache", type=Path, help="a folder for what the search found")
    options = parser.parse_args()
    cases = [case for path in options.corpus for case in said(read_cases(path), options.voice, options.noise)]
    recordings = [Recording(case, options.cache) for case in cases]
    if not options.check:
        fit(recordings)
    print_reliability(recordings)


if __name__ == "__main__":
    main()
