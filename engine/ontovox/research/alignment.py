"""Aligns a hypothesis with its reference as NIST's sclite does, and counts the errors."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import NamedTuple

from ontovox.errors import OntovoxError

MAX_CELLS = 4_000_000
MAX_JOINS = 4 * MAX_CELLS

# sclite's weights. Passing an empty alternative is not quite free, so that words win a tie.
_SUBSTITUTION, _GAP, _EMPTY = 4.0, 3.0, 0.001


@dataclass(frozen=True, slots=True)
class Counts:
    """The errors in some words or concepts. `sum` adds them up."""

    correct: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.correct + other.correct,
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
        )

    def __radd__(self, zero: int) -> "Counts":
        return self if zero == 0 else NotImplemented

    @property
    def words(self) -> int:
        """The length of the reference."""
        return self.correct + self.substitutions + self.deletions

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def error_rate(self) -> float | None:
        """None when the reference is empty. Insertions can take it above 1."""
        return self.errors / self.words if self.words else None

    @property
    def accuracy(self) -> float | None:
        return (self.words - self.errors) / self.words if self.words else None

    def as_json(self) -> dict[str, float | None]:
        names = ("words", "correct", "substitutions", "deletions", "insertions", "errors", "error_rate", "accuracy")
        return {name: getattr(self, name) for name in names}


class Alternatives(NamedTuple):
    """Wordings of which any one is right. An empty one stands for no word."""

    options: Sequence[Sequence["str | Alternatives"]]


Wording = Sequence[str | Alternatives]
Pair = tuple[str | None, str | None]
"""A reference word and the word heard for it. None marks an insertion or a deletion."""


class _Arc(NamedTuple):
    word: str | None
    follows: list[int]


def align(reference: Wording, hypothesis: Wording) -> Counts:
    """Words are compared exactly, so fold their case first."""
    return counts_of(aligned_pairs(reference, hypothesis))


def counts_of(pairs: Iterable[Pair]) -> Counts:
    kinds = [0 if said == heard else 2 if heard is None else 3 if said is None else 1 for said, heard in pairs]
    return Counts(*map(kinds.count, range(4)))


def aligned_pairs(reference: Wording, hypothesis: Wording) -> list[Pair]:
    said, heard = [_Arc(None, [])], [_Arc(None, [])]
    said_ends, heard_ends = _extend(said, reference, [0]), _extend(heard, hypothesis, [0])
    if len(said) * len(heard) > MAX_CELLS:
        raise OntovoxError(
            f"{len(said) - 1:,} words against {len(heard) - 1:,} is past the limit of {MAX_CELLS:,} pairs; "
            "split the utterance"
        )
    if _joins(said, said_ends) * _joins(heard, heard_ends) > MAX_JOINS:
        raise OntovoxError("the alternatives combine in too many ways; split the utterance")
    # Single precision, as in sclite, whose rounding settles some ties.
    costs = [array("f", bytes(4 * len(heard))) for _ in said]
    rounded = array("f", [0])

    def steps(row: int, column: int) -> Iterator[tuple[int, int, float]]:
        """The ways into a cell, in sclite's order of preference."""
        one, other = said[row], heard[column]
        if one.word is not None and other.word is not None:
            for above in one.follows:
                for left in other.follows:
                    yield above, left, 0 if one.word == other.word else _SUBSTITUTION
        for left in other.follows:
            yield row, left, _EMPTY if other.word is None else _GAP
        for above in one.follows:
            yield above, column, _EMPTY if one.word is None else _GAP

    def total(step: tuple[int, int, float]) -> float:
        rounded[0] = costs[step[0]][step[1]] + step[2]
        return rounded[0]

    if all(isinstance(part, str) and part for part in chain(reference, hypothesis)):
        costs[:] = (array("f", row) for row in _plain_costs(reference, hypothesis))
    else:
        for row, column in product(range(len(said)), range(len(heard))):
            costs[row][column] = min(map(total, steps(row, column)), default=0)
    row, column, _ = min(((end, other, 0.0) for end in said_ends for other in heard_ends), key=total)
    pairs: list[Pair] = []
    while row or column:
        above, left, _ = min(steps(row, column), key=total)
        pairs.append((said[row].word if above != row else None, heard[column].word if left != column else None))
        row, column = above, left
    return [pair for pair in reversed(pairs) if pair != (None, None)]


def _plain_costs(reference: Wording, hypothesis: Wording) -> Iterator[list[float]]:
    """Without alternatives a cell has only three ways in, and is filled ten times as fast."""
    above = [column * _GAP for column in range(len(hypothesis) + 1)]
    yield above
    for word in reference:
        row = [cost := above[0] + _GAP]
        for other, diagonal, upper in zip(hypothesis, above, above[1:], strict=False):
            by_gap = (upper if upper < cost else cost) + _GAP
            paired = diagonal if word == other else diagonal + _SUBSTITUTION
            row.append(cost := paired if paired < by_gap else by_gap)
        yield (above := row)


def _joins(arcs: list[_Arc], ends: list[int]) -> int:
    return sum(len(arc.follows) for arc in arcs) + len(ends)


def _extend(arcs: list[_Arc], wording: Wording, ends: list[int]) -> list[int]:
    """Add a wording after the arcs at `ends`, and give the arcs that it ends on."""
    for part in wording:
        if isinstance(part, Alternatives):
            ends = [end for option in part.options for end in _extend(arcs, option or [""], ends)]
        else:
            arcs.append(_Arc(part or None, ends))
            ends = [len(arcs) - 1]
    return ends
