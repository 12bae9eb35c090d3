"""How well a domain's prompts survive being spoken and then recognised."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from ontovox.api import Domain
from ontovox.research.alignment import aligned_pairs, counts_of
from ontovox.research.measures import words_of
from ontovox.research.patients import askable
from ontovox.research.statistics import bootstrap, ratio

_MOST_PARTS = 4


def prompts_of(domain: Domain, terms: bool = False) -> list[str]:
    """The opening turn at each item. With `terms`, also the label of every concept that may be read back."""
    prompts = [domain.asking(name).turn.say for name in askable(domain.model)]
    # Every opening turn starts with the same greeting, which is heard once.
    sentences = (
        sentence for prompt in prompts for sentence in prompt.replace("? ", "?\n").replace(". ", ".\n").split("\n")
    )
    return list(dict.fromkeys([*sentences, *(row["label"] for row in domain.concepts() if terms)]))


def intelligibility(prompts: Sequence[str], round_trip: Callable[[str], str], seed: int = 0) -> dict[str, Any]:
    """A prompt with a numeral is left out, since its spoken words are not in its text."""
    rows: list[dict[str, Any]] = []
    said: Counter[str] = Counter()
    mistaken: dict[str, list[str]] = defaultdict(list)
    with_numerals = [prompt for prompt in prompts if any(map(str.isdigit, prompt))]
    for prompt in (prompt for prompt in prompts if prompt not in with_numerals):
        words, heard = words_of(prompt), round_trip(prompt)
        pairs = aligned_pairs(words, _rejoined(words_of(heard), set(words)))
        said.update(words)
        for word, other in pairs:
            if word and word != other:
                mistaken[word].append(other or "(nothing)")
        rows.append({"prompt": prompt, "heard": heard, **counts_of(pairs).as_json()})
    value, low, high = bootstrap([(row["words"] - row["errors"], row["words"]) for row in rows], ratio, seed)
    worst_first = sorted(mistaken, key=lambda word: (-len(mistaken[word]) / said[word], -said[word], word))
    return {
        "intelligibility": {"value": value, "low": low, "high": high, "n": len(rows)},
        "suspects": [
            {"word": word, "said": said[word], "missed": len(mistaken[word]), "heard_as": sorted(set(mistaken[word]))}
            for word in worst_first
        ],
        "prompts": rows,
        "left_out": with_numerals,
    }


def _rejoined(heard: Sequence[str], expected: set[str]) -> list[str]:
    """Spaces are not spoken, so "blood stained" is a right hearing of "bloodstained"."""
    words: list[str] = []
    position = 0
    while position < len(heard):
        runs = (heard[position : position + size] for size in range(1, _MOST_PARTS + 1))
        run = max((run for run in runs if "".join(run) in expected), key=len, default=heard[position : position + 1])
        words.append("".join(run))
        position += len(run)
    return words
