"""A deterministic automaton for a grammar, built only as far as it is walked."""

from collections.abc import Container, Iterable

from ontovox.grammar.tree import Choice, Grammar, Node, Reference, Repeat, Sequence, Tagged, Words

_Rest = tuple["Node | str", "_Rest"] | None
"""What remains to be said: a linked list of nodes and words."""


class State:
    __slots__ = ("accepting", "onward", "steps")

    def __init__(self, accepting: bool, onward: dict[str, list[_Rest]]) -> None:
        self.accepting = accepting
        self.onward = onward
        """For each symbol that may come next, what would remain."""
        self.steps: dict[str, State] = {}


class Automaton:
    """Its symbols are words, and the names of the `whole` rules, which it steps over without entering."""

    def __init__(self, grammar: Grammar, whole: Container[str] = ()) -> None:
        self._rules = grammar.rules
        self._whole = whole
        self._states: dict[frozenset[_Rest], State] = {}
        self.start = self._state([(Reference(grammar.root), None)])

    def step(self, state: State, symbol: str) -> State | None:
        following = state.steps.get(symbol)
        if following is None and symbol in state.onward:
            following = state.steps[symbol] = self._state(state.onward[symbol])
        return following

    def accepts(self, symbols: Iterable[str]) -> bool:
        state = self.start
        for symbol in symbols:
            if (following := self.step(state, symbol)) is None:
                return False
            state = following
        return state.accepting

    def _state(self, remainders: list[_Rest]) -> State:
        key = frozenset(remainders)
        if key not in self._states:
            self._states[key] = self._expand(key)
        return self._states[key]

    def _expand(self, remainders: frozenset[_Rest]) -> State:
        onward: dict[str, list[_Rest]] = {}
        waiting = list(remainders)
        seen: set[_Rest] = set()
        while waiting:
            remainder = waiting.pop()
            if remainder in seen:
                continue
            seen.add(remainder)
            if remainder is None:
                continue
            node, rest = remainder
            match node:
                case Reference(rule) if rule not in self._whole:
                    waiting.append((self._rules[rule], rest))
                case Reference(symbol) | str(symbol):
                    onward.setdefault(symbol, []).append(rest)
                case Words(parts) | Sequence(parts):
                    for part in reversed(parts):
                        rest = (part, rest)
                    waiting.append(rest)
                case Choice(options):
                    waiting += [(option, rest) for option in options]
                case Tagged(body):
                    waiting.append((body, rest))
                case Repeat(body, least):
                    waiting.append((body, (node.remainder, rest)))
                    if not least:
                        waiting.append(rest)
        return State(None in seen, onward)
