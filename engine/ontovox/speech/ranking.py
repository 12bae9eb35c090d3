"""Ranks the texts that a search found, and says how likely each text and each of its words is to be right.

The weights are fitted by benchmarks/calibrate.py.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from math import exp
from operator import mul
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ontovox.grammar.number_words import number_words
from ontovox.language.claim_confidence import chance, log_odds
from ontovox.meaning import Heard
from ontovox.speech.guide import Guide
from ontovox.speech.lexicon import spoken_words
from ontovox.speech.search import Found, Text

_CHUNK = re.compile(r"(\S*[\w%])(\S*)")
_OPENS_A_CLAUSE = frozenset({"and", "but", "he", "he's", "i", "i'm", "it", "it's", "she", "she's", "there", "there's"})
_FAINTEST = -8.0
_NUMERALS = frozenset(map(number_words, range(100)))


class TextSigns(NamedTuple):
    """The evidence for one text. The same fields hold the weights by which it is summed."""

    sound: float
    """The model's log probability."""
    strange: float
    paired: float
    is_sentence: float
    words: float
    core_words: float
    unsaid: float
    """The letters by which it falls short of the free text."""
    is_cut: float
    """Whether it lacks the free text's last words."""
    usual: float = 0.0
    added: float = 0.0
    """The letters by which it exceeds the free text."""


class WordSigns(NamedTuple):
    """The evidence that a word is right. `prior` is always 1, so its weight is the intercept."""

    prior: float
    sound: float
    """The log odds that the model gave it."""
    agreement: float
    """The log odds of the texts that have it."""
    is_strange: float
    is_paired: float
    is_sentence: float
    clarity: float


class ListSigns(NamedTuple):
    """The evidence that the right text is among the hypotheses at all."""

    prior: float
    shakiest: float
    """The log odds of the best text's shakiest word."""
    clarity: float


TEXT_WEIGHTS = TextSigns(
    sound=0.6, strange=-2.3, paired=0.18, is_sentence=0.42, words=-1.75, core_words=0.82, unsaid=-0.55, is_cut=-1.5
)
TEXT_WEIGHTS_WITH_EXAMPLES = TextSigns(
    sound=0.62,
    strange=-0.97,
    paired=0,
    is_sentence=0,
    words=-0.12,
    core_words=0,
    unsaid=-0.7,
    is_cut=0,
    usual=0.35,
    added=-0.49,
)
WORD_WEIGHTS = WordSigns(
    prior=0.12, sound=0.11, agreement=0.58, is_strange=-1.39, is_paired=0.3, is_sentence=0.15, clarity=1.89
)
LIST_WEIGHTS = ListSigns(prior=0.99, shakiest=0.69, clarity=1.58)


class Word(NamedTuple):
    said: str
    stop: str
    """The punctuation after it, without which "no, a lump" would deny the lump."""
    score: float


class Candidate(NamedTuple):
    words: list[Word]
    signs: TextSigns

    @property
    def said(self) -> list[str]:
        return [word.said for word in self.words]


def clarity(text: Text) -> float:
    """The mean log probability of a piece."""
    return text.score / len(text.scores) if text.scores else _FAINTEST


class Ranking:
    """The texts for one stretch of speech, best first."""

    def __init__(self, found: Found, guide: Guide) -> None:
        self._guide, self._clarity = guide, clarity(found.free)
        free = spoken_words(found.free.written)
        texts = {text.written.lower(): text for text in (found.free, *found.guided)}.values()
        candidates = [each for text in texts if (each := _candidate(text, guide, free)).words]
        self.candidates = sorted(candidates, key=lambda each: -self._merit(each))
        weights = [exp(self._merit(each) - self._merit(self.candidates[0])) for each in self.candidates]
        self.shares = [weight / sum(weights) for weight in weights]

    def hypotheses(self, n: int) -> list[tuple[Heard, float]]:
        shares: dict[str, float] = {}
        best: dict[str, Candidate] = {}
        for candidate, share in zip(self.candidates, self.shares, strict=True):
            best.setdefault(text := _written(candidate), candidate)
            shares[text] = shares.get(text, 0) + share
        listed = chance(self.list_signs(), LIST_WEIGHTS) if best else 0
        return [
            (Heard(text, self._sureness(best[text])), listed * shares[text])
            for text in sorted(shares, key=lambda text: -shares[text])[:n]
        ]

    def list_signs(self) -> ListSigns:
        return ListSigns(1, log_odds(min(self._sureness(self.candidates[0]))), self._clarity)

    def word_signs(self, candidate: Candidate) -> Iterator[WordSigns]:
        said, guide = candidate.said, self._guide
        agreement = [0.0] * len(said)
        for other, share in zip(self.candidates, self.shares, strict=True):
            for at in shared_words(said, other.said):
                agreement[at] += share
        for at, word in enumerate(candidate.words):
            is_paired = any(tuple(said[start : start + 2]) in guide.pairs for start in (at - 1, at))
            odds = log_odds(exp(word.score)), log_odds(agreement[at])
            yield WordSigns(1, *odds, not guide.knows(word.said), is_paired, candidate.signs.is_sentence, self._clarity)

    def _merit(self, candidate: Candidate) -> float:
        return float(sum(map(mul, candidate.signs, TEXT_WEIGHTS_WITH_EXAMPLES if self._guide.usage else TEXT_WEIGHTS)))

    def _sureness(self, candidate: Candidate) -> list[float]:
        return [round(chance(signs, WORD_WEIGHTS), 3) for signs in self.word_signs(candidate)]


def shared_words(words: Sequence[str], others: Sequence[str]) -> Iterator[int]:
    """The positions of the words that the others have in the same place."""
    for block in Levenshtein.opcodes(words, others).as_matching_blocks():
        yield from range(block.a, block.a + block.size)


def _candidate(text: Text, guide: Guide, free: list[str]) -> Candidate:
    words = list(_abbreviated(_words(text, guide), guide))
    if words and words[0].said == "know":
        words[0] = words[0]._replace(said="no")  # They sound the same, and only one opens a reply.
    said = [word.said for word in words]
    fit, unsaid = guide.ended(guide.after(guide.start, said)), max(0, len("".join(free)) - len("".join(said)) - 2)
    added = max(0, len("".join(said)) - len("".join(free)) - 2) if free else 0
    is_cut = len(said) < len(free) and said[-1:] == free[len(said) - 1 : len(said)] != free[-1:]
    # Counting a number's words would favour "forty" over "forty eight".
    plain = [word for word in said if word not in _NUMERALS]
    counts = len(plain), sum(word in guide.core for word in plain), unsaid, is_cut
    return Candidate(words, TextSigns(text.score, fit.strange, fit.paired, fit.is_sentence, *counts, fit.usual, added))


def _words(text: Text, guide: Guide) -> Iterator[Word]:
    ends = list(accumulate(map(len, text.pieces)))
    for chunk in _CHUNK.finditer(text.written):
        score = sum(text.scores[bisect_right(ends, chunk.start()) : bisect_left(ends, chunk.end(1)) + 1])
        # A hyphenated word is one word if the grammar has it so.
        joined = re.sub(r"(?<=[a-z])-(?=[a-z])", "", chunk[1].lower())
        said = spoken_words(joined if joined in guide.vocabulary else chunk[1])
        stop = "?" if "?" in chunk[2] else "." if set(chunk[2]) & set(".!") else "," * bool(set(chunk[2]) & set(",;:"))
        yield from (Word(word, stop * (at == len(said)), score) for at, word in enumerate(said, 1))


def _abbreviated(words: Iterable[Word], guide: Guide) -> Iterator[Word]:
    """Letters that spell one of the grammar's words are that word: "m. m." is "mm", and not two men."""
    for is_letter, group in groupby(words, lambda word: len(word.said) == 1 and word.said not in "ai"):
        run = list(group)
        if is_letter and run[1:] and (spelt := "".join(word.said for word in run)) in guide.vocabulary:
            run = [Word(spelt, run[-1].stop.strip("."), sum(word.score for word in run))]
        yield from run


def _written(candidate: Candidate) -> str:
    """Without the stops that can change nothing: the last, and those before a new clause of a grammar's sentence."""
    following = [*candidate.said[1:], ""]
    return " ".join(
        word.said + word.stop * bool(after and not (candidate.signs.is_sentence and after in _OPENS_A_CLAUSE))
        for word, after in zip(candidate.words, following, strict=True)
    )
