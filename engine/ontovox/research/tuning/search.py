"""Chooses a setting for each question, from the errors that each setting makes on each reply."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, takewhile
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple, TypeVar

from ontovox.api import Domain
from ontovox.api.events import Reply
from ontovox.grammar.tree import Grammar
from ontovox.plan.tuning import WIDEST, Setting
from ontovox.research.study.channels import words_in
from ontovox.research.study.replies import Sample, Verdict, judge
from ontovox.research.study.runner import Progress
from ontovox.research.tuning.candidates import Candidates
from ontovox.research.tuning.scoring import Bench

Thing = TypeVar("Thing")

FEWEST_REPLIES = 10
"""A question with fewer is left as it is."""
_FOLDS = 5
_BORROWINGS = (100, 1000, 10_000)
"""A question is judged as if it also had this many replies like those to the average question."""
_PRICES = tuple(100 * 1.25**step for step in range(30, -1, -1))
"""How many words of vocabulary one error in every reply is worth."""


class Tried(NamedTuple):
    """One reply under every candidate."""

    question: str
    concepts: int
    lost: Sequence[Sequence[int]]
    """For each candidate and recogniser, the errors beyond those made with no setting."""


class _Option(NamedTuple):
    words: int
    losses: Sequence[tuple[float, float]]
    """With each recogniser, the share of concept accuracy and its standard error."""
    chosen: Mapping[str, int]

    def is_within(self, allowed: float) -> bool:
        """With a standard error to spare, or half the allowance if that is less, since noise alone may exceed it."""
        return all(loss + min(error, allowed / 2) <= allowed for loss, error in self.losses)


class Search:
    def __init__(self, bench: Bench, samples: Sequence[Sample], by_words: bool, progress: Progress) -> None:
        """Candidates are made from replies, so each reply is tried with those made from the other folds."""
        self._bench, self._channels = bench, [hearing.channel(most=1) for hearing in bench.hearings]
        counts = Counter(sample.asked for sample in samples)
        examples = {s.asked: s for s in samples if s.asked and counts[s.asked] >= FEWEST_REPLIES}
        whole = Candidates(bench.domain, samples, by_words)
        folds = [Candidates(bench.domain, _without(samples, fold), by_words) for fold in range(_FOLDS)]
        self._menus: dict[str, list[Setting]] = {}
        self.sizes: dict[str, list[int]] = {}
        """For each question that can be tuned, the vocabulary under each candidate."""
        tried: list[list[Tried]] = [[] for _ in folds]
        for done, name in enumerate(name for name in bench.domain.model.items if name in examples):
            progress(done, len(examples))
            grammar = cache(partial(self._grammar, examples[name]))
            prunable = examples[name].opened(bench.domain, WIDEST).grammar_tree.pruned().vocabulary()
            self._menus[name] = whole.at(name, prunable)
            self.sizes[name] = [len(words_in(grammar(setting))) for setting in self._menus[name]]
            for fold, candidates in enumerate(folds):
                menu = [(setting.tolerance, grammar(setting)) for setting in candidates.at(name, prunable)]
                tested = (n for n in range(fold, len(samples), _FOLDS) if samples[n].asked == name)
                tried[fold] += [self._try(samples[n], n, menu) for n in tested]
        progress(len(examples), len(examples))
        self._tried = list(chain(*tried))
        self._paths = [list(self._weigh(tried, borrowed)) for borrowed in _BORROWINGS if self._tried]

    def _grammar(self, sample: Sample, setting: Setting) -> Grammar:
        return sample.opened(self._bench.domain.tuned({str(sample.asked): setting}), None).grammar_at(
            self._bench.breadth
        )

    def _try(self, sample: Sample, number: int, menu: Sequence[tuple[int, Grammar]]) -> Tried:
        verdict, luck = _judging(sample, self._bench.domain), f"{self._bench.seed}/tuning/{number}"
        verdicts = [
            [verdict(tolerance, hear(sample.text, grammar, Random(luck))) for hear in self._channels]
            for tolerance, grammar in menu
        ]
        lost = [[_errors(now) - _errors(was) for was, now in zip(verdicts[0], own, strict=True)] for own in verdicts]
        return Tried(str(sample.asked), verdicts[0][0].concepts.words, lost)

    def best(self, loss: float) -> dict[str, Setting]:
        """The smallest grammars that should cost at most this share of concept accuracy, with each recogniser."""
        # A bolder choice that passes after a more careful one has failed was only lucky.
        safe = chain(*(takewhile(lambda option: option.is_within(loss), path) for path in self._paths))
        chosen = min(safe, key=lambda option: option.words, default=_Option(0, (), {})).chosen
        return {name: self._menus[name][position] for name, position in chosen.items() if position}

    def described(self, question: str, settings: Mapping[str, Setting]) -> dict[str, str | int]:
        setting, sizes = settings.get(question, Setting()), self.sizes[question]
        limits = [key for key, value in setting._asdict().items() if value is not None and key != "tolerance"]
        return {
            "question": question,
            "replies": sum(each.question == question for each in self._tried),
            "tolerance": setting.tolerance,
            "limits": ", ".join(limits),
            "before": sizes[0],
            "after": sizes[self._menus[question].index(setting)],
        }

    def _weigh(self, folds: Sequence[Sequence[Tried]], borrowed: int) -> Iterator[_Option]:
        """Ever bolder choices, each with what choosing in that way loses on folds that it was not made from."""
        whole = _expected_losses(self._tried, borrowed)
        partial_losses = [_expected_losses(list(chain(*_without(folds, n))), borrowed) for n in range(_FOLDS)]
        concepts = max(1, sum(each.concepts for each in self._tried))
        for price in _PRICES:
            lost = []
            for tested, losses in zip(folds, partial_losses, strict=True):
                chosen = _choose(self.sizes, losses, price)
                lost += [each.lost[chosen.get(each.question, 0)] for each in tested]
            each_way = zip(*lost, strict=True)
            loss = [(sum(own) / concepts, pstdev(own) * math.sqrt(len(own)) / concepts) for own in each_way]
            chosen = _choose(self.sizes, whole, price)
            yield _Option(sum(self.sizes[each.question][chosen[each.question]] for each in self._tried), loss, chosen)


def _judging(sample: Sample, domain: Domain) -> Callable[[int, Reply], Verdict]:
    """Most settings lead to the same words, and only the tolerance changes what is taken from those."""
    seen: dict[tuple[int, str], Verdict] = {}

    def verdict(tolerance: int, heard: Reply) -> Verdict:
        if (key := (tolerance, repr(heard))) not in seen:
            seen[key] = judge(sample, sample.opened(domain, tolerance), heard)
        return seen[key]

    return verdict


def _errors(verdict: Verdict) -> int:
    """A question back or a vague term holds no concept, so failing to take one up counts as an error."""
    return verdict.concepts.errors or int(not verdict.correct)


def _expected_losses(tried: Sequence[Tried], borrowed: int) -> dict[str, list[float]]:
    """For each question and candidate, the errors added to a reply, drawn towards those of all questions.

    A gain with one recogniser does not make up for a loss with another.
    """

    def totals(some: Sequence[Tried]) -> list[list[int]]:
        return [list(map(sum, zip(*own, strict=True))) for own in zip(*(each.lost for each in some), strict=True)]

    usual, losses = totals(tried), {}
    for name in dict.fromkeys(each.question for each in tried):
        own = [each for each in tried if each.question == name]
        losses[name] = [
            fmean(max(0, mine + borrowed * all_ / len(tried)) for mine, all_ in zip(*pair, strict=True))
            / (len(own) + borrowed)
            for pair in zip(totals(own), usual, strict=True)
        ]
    return losses


def _choose(words: Mapping[str, Sequence[int]], losses: Mapping[str, Sequence[float]], price: float) -> dict[str, int]:
    costs = {
        name: [size + price * loss for size, loss in zip(words[name], own, strict=True)] for name, own in losses.items()
    }
    return {name: own.index(min(own)) for name, own in costs.items()}


def _without(things: Sequence[Thing], fold: int) -> list[Thing]:
    return [thing for position, thing in enumerate(things) if position % _FOLDS != fold]
