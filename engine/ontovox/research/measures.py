"""The measures of understanding, of a grammar and of task success. docs/researchers/evaluation.md defines each."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.meaning import MemberUpdate, Reading, Value
from ontovox.research.alignment import Counts

Concept = tuple[str, Hashable]
"""An attribute and its value."""


def concepts_of(reading: Reading) -> Counter[Concept]:
    """What a reading means, leaving aside how sure it is and how it was worded."""
    found = [(".".join(map(str, (*claim.subject, claim.about))), comparable(claim.value)) for claim in reading.claims]
    found += [("(one of)", frozenset(ambiguity.concepts)) for ambiguity in reading.ambiguities]
    found += [("(named)", name) for name in reading.named]
    found += [(kind, value) for kind, value in (("(answer)", reading.answer), ("(request)", reading.request)) if value]
    concepts = Counter(set(found))
    for told in reading.updates:
        concepts.update(_member_concepts(told.members, told.collection))
        concepts.update((f"{told.collection}.(no more)", side) for side in told.covered_sides)
    return concepts


def _member_concepts(changes: Sequence[MemberUpdate], path: str, owner: str = "") -> Iterator[Concept]:
    for change in changes:
        # Each detail is tied to its member's relation, so that swapping two people's ages is an error.
        relation = next((value for value in change.values.values() if isinstance(value, str)), "")
        who = owner or relation
        for name, value in change.values.items():
            yield f"{path}.{name}" + ("" if value == who else f" of {who}"), comparable(value)
        if change.withdrawn:
            yield f"{path}.(withdrawn)", who or change.position
        yield from _member_concepts(change.parts, f"{path}.part", who)


def comparable(value: Value) -> Hashable:
    """A form that can be counted, in which yes is not 1 and the order of several choices does not matter."""
    if isinstance(value, Mapping):
        return frozenset((name, comparable(part)) for name, part in value.items())
    if isinstance(value, list | tuple):
        return frozenset(value) if all(isinstance(part, str) for part in value) else tuple(map(comparable, value))
    return ("boolean", value) if isinstance(value, bool) else value


def concept_counts(reference: Reading, hypothesis: Reading) -> Counts:
    """Order does not count. A wrong value of the right attribute is a substitution."""
    said, heard = concepts_of(reference), concepts_of(hypothesis)
    missed = Counter(attribute for attribute, _ in (said - heard).elements())
    added = Counter(attribute for attribute, _ in (heard - said).elements())
    changed = (missed & added).total()
    return Counts((said & heard).total(), changed, missed.total() - changed, added.total() - changed)


def words_of(sentence: str | Sequence[str]) -> Sequence[str]:
    """Text loses its case, accents, apostrophes and punctuation."""
    return (
        [word for word in tokenize(sentence) if any(map(str.isalnum, word))] if isinstance(sentence, str) else sentence
    )


def unknown_words(grammar: Grammar, sentences: Iterable[str | Sequence[str]]) -> tuple[int, int]:
    """How many running words the grammar lacks, and how many there are."""
    vocabulary = grammar.pruned().vocabulary()
    words = [word for sentence in sentences for word in words_of(sentence)]
    return sum(word not in vocabulary for word in words), len(words)


class Surprise(NamedTuple):
    bits: float
    choices: int
    """The words, and one more for the end of the sentence."""


def surprise(automaton: Automaton, sentence: str | Sequence[str]) -> Surprise | None:
    """With every next word, and the end, equally likely. None for a sentence outside the grammar."""
    state, bits, words = automaton.start, 0.0, words_of(sentence)
    for word in words:
        if (following := automaton.step(state, word)) is None:
            return None
        bits += math.log2(len(state.onward) + state.accepting)
        state = following
    return Surprise(bits + math.log2(len(state.onward) + 1), len(words) + 1) if state.accepting else None


def perplexity_of(surprises: Sequence[Surprise]) -> float | None:
    choices = sum(each.choices for each in surprises)
    return 2 ** (sum(each.bits for each in surprises) / choices) if choices else None


def paradise_kappa(cells: Sequence[tuple[str, Hashable, Hashable]]) -> float | None:
    """From each attribute with its true and its recorded value. Chance comes from the true values alone."""
    keys = Counter((attribute, true) for attribute, true, _ in cells)
    if len(keys) < 2:
        return None
    agreement = sum(true == recorded for _, true, recorded in cells) / len(cells)
    chance = sum((count / len(cells)) ** 2 for count in keys.values())
    return (agreement - chance) / (1 - chance)
