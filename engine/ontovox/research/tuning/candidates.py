"""The settings that are tried for a question."""

from collections import Counter
from collections.abc import Sequence

from ontovox.api import Domain
from ontovox.plan.members import SEX
from ontovox.plan.tuning import Setting
from ontovox.research.study.replies import Sample

_BORROWED = 30
"""What is volunteered at a question is counted as if it also had this many average replies."""
_OFTEN = 0.03
_NEAR = 0.2
_WORD_RATES = (0, 0.001, 0.003, 0.01)
"""A word is kept if the question's own replies have it, or more than this share of all replies."""


class Candidates:
    def __init__(self, domain: Domain, samples: Sequence[Sample], by_words: bool) -> None:
        self._domain, self._samples = domain, samples
        self._volunteered = Counter(name for sample in samples for name in _volunteered(sample))
        self._said = Counter(word for sample in samples for word in set(sample.spoken.split()))
        self._rates = _WORD_RATES if by_words else ()

    def at(self, question: str, prunable: set[str]) -> list[Setting]:
        """A position holds the same kind of setting for every question, and the first is no setting at all."""
        replies, own = [sample for sample in self._samples if sample.asked == question], (question,)
        often, said = self._often(question, replies), {word for sample in replies for word in sample.spoken.split()}
        lists = [
            tuple(sorted(word for word in prunable if word in said or self._said[word] > rate * len(self._samples)))
            for rate in self._rates
        ]
        return [
            Setting(),
            Setting(1),
            Setting(2),
            Setting(also=(), related=own, distance=1),
            Setting(also=(), related=own),
            Setting(also=often, related=own),
            Setting(related=own),
            Setting(also=often),
            Setting(distance=0),
            Setting(distance=1),
            Setting(ic_distance=_NEAR),
            *(Setting(words=words) for words in lists),
            *(Setting(also=often, words=words) for words in lists[1:]),
        ]

    def _often(self, question: str, replies: Sequence[Sample]) -> tuple[str, ...]:
        here = Counter(name for sample in replies for name in _volunteered(sample))

        def rate(name: str) -> float:
            return (here[name] + _BORROWED * self._volunteered[name] / len(self._samples)) / (len(replies) + _BORROWED)

        return tuple(name for name in self._domain.model.items if name != question and rate(name) >= _OFTEN)


def _volunteered(sample: Sample) -> set[str]:
    said = {*(sample.expect or ()), *(sample.allow.keys() - {SEX} if sample.vague else ())}
    return {name.partition(".")[0] for name in said}
