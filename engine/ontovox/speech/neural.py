"""The default recogniser: Moonshine, guided by the turn's grammar."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from os import PathLike

from rapidfuzz.distance import Prefix

from ontovox.grammar.tree import VOID, Grammar
from ontovox.meaning import Heard
from ontovox.speech.acoustics import AcousticModel
from ontovox.speech.activity import speech_in, stretches
from ontovox.speech.audio import Audio
from ontovox.speech.guide import Guide
from ontovox.speech.lexicon import spoken_words
from ontovox.speech.ranking import Ranking, clarity
from ontovox.speech.search import Found, search

Stretch = tuple[Found, bool]
"""What was found in part of a recording, and whether a pause ends it."""

_UNINTELLIGIBLE = -0.9
"""Speech whose `clarity` is no higher than this counts as not heard."""
_OVERLAPPING = 12
"""The most words that two stretches can share."""
_NO_GRAMMAR = Grammar("nothing", "nothing", {"nothing": VOID})

guide_to = lru_cache(maxsize=8)(Guide)


class NeuralRecogniser:
    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        self._model = AcousticModel(model)

    def transcribe(self, audio: Audio) -> str:
        best = hypotheses(self.listen(audio, None), guide_to(_NO_GRAMMAR), 1)
        return " ".join(spoken_words(best[0][0])) if best else ""

    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        guide = guide_to(grammar)
        return hypotheses(self.listen(audio, guide), guide, n)

    def listen(self, audio: Audio, guide: Guide | None) -> list[Stretch]:
        """The costly half of `recognise`, which no fitted weight affects."""
        if (speech := speech_in(audio)) is None:
            return []
        return [(search(self._model, stretch, guide), is_pause) for stretch, is_pause in stretches(speech)]


def hypotheses(heard: Sequence[Stretch], guide: Guide, n: int = 10) -> list[tuple[str, float]]:
    if not _is_clear(heard):
        return []
    if not all(lists := [Ranking(found, guide).hypotheses(n) for found, _ in heard]):
        return []  # Part of a reply may mean the opposite of the whole.
    best = lists[0]
    for before, endings in zip(heard, lists[1:], strict=False):
        longer: defaultdict[Heard, float] = defaultdict(float)
        for (start, chance), (ending, share) in product(best, endings):
            longer[_joined(start, ending, before)] += chance * share
        best = sorted(longer.items(), key=lambda each: -each[1])[:n]
    return [(text, float(f"{confidence:.4g}")) for text, confidence in best]


def _joined(start: Heard, ending: Heard, before: Stretch) -> Heard:
    """`before` is the stretch that the start ends with. Words that were heard twice are taken once."""
    (found, is_pause), left, right = before, start.split(), ending.split()
    if is_pause:
        stop = "." if found.free.written.endswith((".", "?", "!")) else ","
        return Heard(f"{start}{stop} {ending}", start.sureness + ending.sureness)
    tail, head = ([word.rstrip(",.?") for word in words] for words in (left[-_OVERLAPPING:], right[:_OVERLAPPING]))
    # Of two runs that are as long, the one nearer the cut is the overlap.
    runs = (
        (Prefix.similarity(tail[at:], head[to:]), at - to, at, to) for at in range(len(tail)) for to in range(len(head))
    )
    size, _, at, to = max(runs)
    end, begin = (len(left) - len(tail) + at + size // 2, to + size // 2) if size else (len(left), 0)
    return Heard(" ".join(left[:end] + right[begin:]), start.sureness[:end] + ending.sureness[begin:])


def _is_clear(heard: Sequence[Stretch]) -> bool:
    return any(clarity(found.free) > _UNINTELLIGIBLE for found, _ in heard)
