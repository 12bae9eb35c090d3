"""A deterministic automaton for a grammar, built only as far as it is walked."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ontovox.errors import OntovoxError
from ontovox.grammar.limits import MAX_STEPS
from ontovox.grammar.tree import ANY_WORD, GARBAGE, Choice, Grammar, Node, Reference, Repeat, Sequence, Tagged, Words

_LONG_LIST = 8


class Tag(NamedTuple):
    text: str


class Derivation(NamedTuple):
    """How a rule matched: its words, its tags and the rules it used, in order."""

    rule: str
    parts: list["str | Tag | Derivation"]


@dataclass(eq=False, slots=True)
class _Return:
    """The end of a rule that was entered once for all who wanted it at that point, which makes recursion finite."""

    callers: dict["_Rest", "_Rest"] = field(default_factory=dict)
    """For each way to go on, the reference that leads to it."""


class _Rest:
    """What remains to be said: a linked list, in which equal lists are one object."""

    __slots__ = ("head", "tail")

    def __init__(self, head: Node | str | Tag | _Return | None, tail: "_Rest | None" = None) -> None:
        self.head = head
        self.tail = tail or self


_END = _Rest(None)
_Origins = dict[_Rest, _Rest | None]


class State:
    __slots__ = ("accepting", "onward", "steps")

    def __init__(self, accepting: bool, onward: dict[str, list[_Rest]]) -> None:
        self.accepting = accepting
        self.onward = onward
        """For each symbol that may come next, what would remain."""
        self.steps: dict[str, State] = {}

    def after(self, symbol: str) -> list[_Rest]:
        return self.onward.get(symbol, []) + self.onward.get(ANY_WORD, [])


class _Expander:
    """Follows what remains to be said as far as the next symbol: earlier options first, and repeats greedily."""

    def __init__(self, rules: Mapping[str, Node], whole: Container[str], shared: Container[str]) -> None:
        self._rules = rules
        self._whole = whole
        self._shared = shared
        self._links: dict[tuple[object, _Rest], _Rest] = {}
        self.work = 0

    def link(self, head: Node | str | Tag, tail: _Rest) -> _Rest:
        return self._links.get((head, tail)) or self._links.setdefault((head, tail), _Rest(head, tail))

    def options(self, node: Choice) -> Iterable[Node]:
        return node.options

    def words(self, node: Words) -> Iterable[str]:
        return node.words

    def after_tagged(self, node: Tagged, tail: _Rest) -> _Rest:
        return tail

    def expand(self, remainders: list[_Rest], limit: int) -> tuple[State, _Origins]:
        onward: dict[str, list[_Rest]] = {}
        origins: _Origins = {}
        returns: dict[str, tuple[_Return, _Rest]] = {}
        waiting: list[tuple[_Rest, _Rest | None]] = [(rest, None) for rest in reversed(remainders)]
        while waiting:
            rest, origin = waiting.pop()
            self.work += 1
            if self.work > limit:
                raise too_much_work()
            if rest in origins:
                continue
            origins[rest] = origin
            head, tail = rest.head, rest.tail
            if isinstance(head, str):
                onward.setdefault(head, []).append(tail)
            elif not isinstance(head, Reference):
                waiting += [(following, rest) for following in reversed(self._inside(head, tail))]
            elif head.rule in self._whole:
                onward.setdefault(head.rule, []).append(tail)
            elif head.rule not in self._shared:
                waiting.append((self.link(self._rules[head.rule], tail), rest))
            else:
                if head.rule not in returns:
                    returns[head.rule] = (back := _Return()), (end := _Rest(back))
                    waiting.append((self.link(self._rules[head.rule], end), rest))
                back, end = returns[head.rule]
                back.callers.setdefault(tail, rest)
                if end in origins:
                    waiting.append((tail, end))
        return State(_END in origins, onward), origins

    def _inside(self, head: Node | Tag | _Return | None, tail: _Rest) -> list[_Rest]:
        if isinstance(head, Words | Sequence):
            parts: list[Node | str] = [*(self.words(head) if isinstance(head, Words) else head.parts)]
            self.work += len(parts)
            for part in reversed(parts):
                tail = self.link(part, tail)
            return [tail]
        if isinstance(head, Choice):
            return [self.link(option, tail) for option in self.options(head)]
        if isinstance(head, Tagged):
            return [self.link(head.body, self.after_tagged(head, tail))]
        if isinstance(head, Repeat):
            again = self.link(head.body, self.link(head.remainder, tail))
            return [again] if head.least else [tail, again] if head is GARBAGE else [again, tail]
        return list(head.callers) if isinstance(head, _Return) else [tail]


class Automaton:
    """Its symbols are words, and the names of the `whole` rules, which it steps over without entering."""

    def __init__(self, grammar: Grammar, whole: Container[str] = ()) -> None:
        self._expander = _Expander(grammar.rules, whole, grammar.reach(whole).recursive)
        self._states: dict[frozenset[_Rest], State] = {}
        self.start = self._state([_Rest(Reference(grammar.root), _END)])

    @property
    def work(self) -> int:
        """The steps taken so far in building states."""
        return self._expander.work

    def step(self, state: State, symbol: str) -> State | None:
        if symbol not in state.onward:
            symbol = ANY_WORD
        following = state.steps.get(symbol)
        if following is None and symbol in state.onward:
            following = state.steps[symbol] = self._state(state.after(symbol))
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
            self._states[key] = self._expander.expand(remainders, self.work + MAX_STEPS)[0]
        return self._states[key]


class Tracer:
    """Walks the automaton for one text at a time and keeps the way it came. Words are compared after `fold`."""

    def __init__(self, grammar: Grammar, fold: Callable[[str], str]) -> None:
        self.root = grammar.root
        self.rules = grammar.rules
        self.fold = fold
        self._lists: dict[Choice, dict[str, list[int]]] = {}

    def trace(self, words: list[str]) -> Derivation | None:
        expander = _Lookahead(self)
        remainders = [_Rest(Reference(self.root), _END)]
        history = []
        for word in [*words, ""]:
            expander.ahead = word
            state, origins = expander.expand(remainders, MAX_STEPS)
            history.append(origins)
            if word and not (remainders := state.after(word)):
                return None
        return _retrace(history, words, expander) if state.accepting else None

    def options_for(self, node: Choice, word: str) -> list[Node]:
        """The options that can begin with the word, so that a long list costs no more than a short one."""
        if node not in self._lists:
            positions: dict[str, list[int]] = {}
            for position, option in enumerate(node.options):
                for opening in self._openings(option):
                    positions.setdefault(opening, []).append(position)
            self._lists[node] = positions
        positions = self._lists[node]
        return [node.options[at] for at in sorted({*positions.get(word, ()), *positions.get(ANY_WORD, ())})]

    def _openings(self, node: Node) -> list[str]:
        match node:
            case Words(words) if words:
                return [self.fold(words[0])]
            case Tagged(first) | Sequence((first, *_)):
                return self._openings(first)
            case Choice(options):
                return [opening for option in options for opening in self._openings(option)]
        return [ANY_WORD]


class _Lookahead(_Expander):
    def __init__(self, tracer: Tracer) -> None:
        super().__init__(tracer.rules, (), tracer.rules)
        self._tracer = tracer
        self.ahead = ""

    def options(self, node: Choice) -> Iterable[Node]:
        return self._tracer.options_for(node, self.ahead) if len(node.options) > _LONG_LIST else node.options

    def words(self, node: Words) -> Iterable[str]:
        return map(self._tracer.fold, node.words)

    def after_tagged(self, node: Tagged, tail: _Rest) -> _Rest:
        return self.link(Tag(node.tag), tail)


def _retrace(history: list[_Origins], words: list[str], expander: _Expander) -> Derivation:
    """Goes from the end of an accepted text back to its start."""
    parts: list[str | Tag | Derivation] = []
    outer: list[tuple[_Rest, list[str | Tag | Derivation]]] = []
    rest, position = _END, len(words)
    for _ in range(MAX_STEPS):  # Rules that match nothing can still nest to an exponential size.
        origin = history[position][rest]
        if origin is None:
            position -= 1
            parts.append(words[position])
            origin = expander.link(words[position], rest)
            if origin not in history[position]:
                origin = expander.link(ANY_WORD, rest)
        elif isinstance(origin.head, Tag):
            parts.append(origin.head)
        elif isinstance(origin.head, _Return):
            outer.append((origin.head.callers[rest], parts))
            parts = []
        elif isinstance(origin.head, Reference):
            derivation = Derivation(origin.head.rule, parts[::-1])
            origin, parts = outer.pop()
            if not outer:
                return derivation
            parts.append(derivation)
        rest = origin
    raise too_much_work()


def too_much_work() -> OntovoxError:
    return OntovoxError(f"the grammar takes more than the limit of {MAX_STEPS:,} steps; simplify its repeats and rules")
