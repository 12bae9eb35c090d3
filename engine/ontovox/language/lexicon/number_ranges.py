"""The ways to say the whole numbers of a range, as part of a grammar."""

import math
from itertools import groupby

from ontovox.grammar.tree import Node, Reference, Tagged, Words, choice, repeat, sequence
from ontovox.language.lexicon.english import english

_HIGHEST = 999


def numbers_within(low: float, high: float) -> Node:
    """From 2 to 999, since "one" is often a pronoun. The core grammar has every other number."""
    whole = range(math.ceil(min(max(low, 2), _HIGHEST + 1)), math.floor(max(min(high, _HIGHEST), 0)) + 1)
    options = [_below_hundred([number for number in whole if number < 100])]
    ends = {first: [n % 100 for n in own] for first, own in groupby((n for n in whole if n >= 100), lambda n: n // 100)}
    for own, alike in groupby(ends, ends.__getitem__):
        rest = sequence([repeat(Reference("and"), 0, 1), _below_hundred([end for end in own if end])])
        hundreds = choice(map(_numeral, alike))
        options.append(sequence([hundreds, Reference("hundred"), rest if own[0] else repeat(rest, 0, 1)]))
    return choice(options)


def _below_hundred(numbers: list[int]) -> Node:
    options = [_numeral(number) for number in numbers if number < 20]
    ends = {first: [n % 10 for n in own] for first, own in groupby((n for n in numbers if n >= 20), lambda n: n // 10)}
    for own, alike in groupby(ends, ends.__getitem__):
        ones = choice(_numeral(end) for end in own if end)
        options.append(sequence([choice(_numeral(10 * ten) for ten in alike), ones if own[0] else repeat(ones, 0, 1)]))
    return choice(options)


def _numeral(number: int) -> Node:
    return Tagged(Words(english().spell(str(number))), f"numeral:{number}")
