"""Unfolds a regular grammar into a finite-state network."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ontovox.errors import OntovoxError
from ontovox.grammar.network import END, Arcs, Network, add, contracted, merged, size, trimmed
from ontovox.grammar.tree import (
    GARBAGE,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    chances,
    choice,
    repeat,
    sequence,
    walk,
)

MAX_ARCS = 3_000_000
_Phrases = list[tuple[tuple[str, ...], float]]


@dataclass(eq=False)
class _List:
    """A choice among plain phrases. It is one label until the network around it is as small as it will get."""

    phrases: _Phrases


def unfolded(grammar: Grammar) -> Network:
    """Unless the grammar says otherwise, alternatives are equally likely and a repeat goes on half the time."""
    plain = replace(grammar, rules={name: _untagged(rule) for name, rule in grammar.rules.items()}).pruned()
    outline = trimmed(_Outline(plain).network)
    while size(smaller := merged(contracted(outline))) < size(outline):
        outline = smaller
    return _Speller(outline).network


def _untagged(node: Node) -> Node:
    match node:
        case Tagged(body):
            return _untagged(body)
        case Choice(options, weights):
            return choice([_untagged(option) for option in options], weights)
        case Sequence(parts):
            return sequence([_untagged(part) for part in parts])
        case Repeat(body, least, most, probability) if node is not GARBAGE:
            return repeat(_untagged(body), least, most, probability)
    return node


def _with_chances(node: Choice) -> Iterator[tuple[Node, float]]:
    return zip(node.options, chances(node), strict=True)


def _uses(rule: Node) -> Iterator[tuple[str, bool, bool]]:
    """Each rule that is named, with whether it comes first and whether it comes last."""
    waiting = [(rule, True, True)]
    for node, first, last in waiting:
        match node:
            case Reference(name):
                yield name, first, last
            case Sequence(parts):
                waiting += [(part, first and not at, last and at == len(parts) - 1) for at, part in enumerate(parts)]
            case Choice(options):
                waiting += [(option, first, last) for option in options]
            case Repeat(body, _, most):
                waiting.append((body, first and most == 1, last and most == 1))


def _left_recursive(grammar: Grammar) -> dict[str, list[str]]:
    """For each rule of a cycle that recurs at its start, the cycle's rules. Recurring at the end needs no care."""
    if not grammar.reach().recursive:
        return {}
    import networkx

    uses = {name: list(_uses(rule)) for name, rule in grammar.rules.items()}
    graph: networkx.DiGraph[str] = networkx.DiGraph([(name, use[0]) for name in uses for use in uses[name]])
    found: dict[str, list[str]] = {}
    for cycle in networkx.strongly_connected_components(graph):
        names = sorted(cycle)
        inner = [(name, first, last) for name in names for other, first, last in uses[name] if other in cycle]
        if all(last for _, _, last in inner):
            continue
        if not all(first for _, first, _ in inner):
            name = next(name for name, _, last in inner if not last)
            raise OntovoxError(
                f"fsg holds only a regular grammar, and the rule {name!r} recurs with words on both sides; "
                "let it recur only at its start or only at its end, or use a repeat",
                grammar.places.get(name),
            )
        found |= dict.fromkeys(names, names)
    return found


def _check(arcs: int) -> None:
    if arcs > MAX_ARCS:
        raise OntovoxError(f"as an automaton, the grammar is larger than the limit of {MAX_ARCS:,} transitions")


class _Outline:
    """A state is a node with the state that follows it, so a rule is copied only once for each way to go on."""

    def __init__(self, grammar: Grammar) -> None:
        self._rules, self._cycles = grammar.rules, _left_recursive(grammar)
        for name in (name for name, rule in grammar.rules.items() if GARBAGE in walk(rule)):
            raise OntovoxError("fsg has no way to write GARBAGE", grammar.places.get(name))
        self.network: Network = [{}, {(END, 2): 1}, {}]
        self._states: dict[tuple[Node, int, int], int] = {}
        self._waiting: list[tuple[Node, int, int]] = []
        self._choices: dict[Choice, list[tuple[Node | _List, float]]] = {}
        self._ends: list[dict[str, int]] = [{}]
        """For each copy of a left-recursive cycle, the state after each of its rules. Copy 0 is outside them all."""
        self.network[0][None, self._before(Reference(grammar.root), 1, 0)] = 1
        for key in self._waiting:
            self._fill(self.network[self._states[key]], *key)

    def _new(self, arcs: Arcs) -> int:
        self.network.append(arcs)
        _check(len(self.network) * 3)
        return len(self.network) - 1

    def _before(self, node: Node, after: int, copy: int) -> int:
        if isinstance(node, Reference) and node.rule not in self._cycles:
            node, copy = self._rules[node.rule], 0
        if (node, after, copy) not in self._states:
            self._states[node, after, copy] = self._new({})
            self._waiting.append((node, after, copy))
        return self._states[node, after, copy]

    def _fill(self, arcs: Arcs, node: Node, after: int, copy: int) -> None:
        match node:
            case Words(words):
                for word in reversed(words):
                    after = self._new({(word, after): 1})
                arcs[None, after] = 1
            case Sequence(parts):
                for part in reversed(parts):
                    after = self._before(part, after, copy)
                arcs[None, after] = 1
            case Choice():
                for option, chance in self._options(node):
                    if isinstance(option, _List):
                        add(arcs, option, after, chance)
                    else:
                        add(arcs, None, self._before(option, after, copy), chance)
            case Repeat(body, least, most, probability):
                again = 1 if least else min(max(0.5 if probability is None else probability, 1e-6), 1 - 1e-6)
                rest = after if most == 1 else self._before(node.remainder, after, copy)
                arcs |= {} if least else {(None, after): 1 - again}
                add(arcs, None, self._before(body, rest, copy), again)
            case Reference(rule) if rule in self._ends[copy]:
                add(self.network[self._ends[copy][rule]], None, after, 1)
            case Reference(rule) if rule in self._cycles:
                self._ends.append(ends := {name: self._new({}) for name in self._cycles[rule]})
                self.network[ends[rule]][None, after] = 1
                for name, end in ends.items():
                    add(arcs, None, self._before(self._rules[name], end, len(self._ends) - 1), 1)
            case Reference():
                arcs[None, self._before(node, after, copy)] = 1

    def _options(self, node: Choice) -> list[tuple[Node | _List, float]]:
        """Its own phrases and those of the choices written inside it are one list."""
        if node not in self._choices:
            phrases: _Phrases = []
            others: list[tuple[Node | _List, float]] = []
            waiting = list(_with_chances(node))
            for option, chance in waiting:
                if isinstance(option, Choice):
                    waiting += [(inner, chance * share) for inner, share in _with_chances(option)]
                elif isinstance(option, Words) and option.words:
                    phrases.append((option.words, chance))
                else:
                    others.append((option, chance))
            total = sum(chance for _, chance in phrases)
            listed = _List([(words, chance / total) for words, chance in phrases])
            self._choices[node] = [(listed, total), *others] if phrases else others
        return self._choices[node]


class _Speller:
    """Puts words in place of lists. Phrases share their beginnings, and states that end alike are one."""

    def __init__(self, outline: Network) -> None:
        self.network: Network = [{} for _ in outline]
        self._arcs = 0
        self._states: dict[frozenset[object], int] = {}
        entries: dict[tuple[frozenset[tuple[_List, float]], int], int] = {}
        for state, arcs in enumerate(outline):
            lists: dict[int, dict[_List, float]] = defaultdict(dict)
            for (label, target), probability in arcs.items():
                if isinstance(label, _List):
                    lists[target][label] = probability
                else:
                    self.network[state][label, target] = probability
            for target, shares in lists.items():
                total = sum(shares.values())
                key = frozenset((each, round(p / total, 6)) for each, p in shares.items()), target
                if key not in entries:
                    phrases = [(words, p * share) for each, p in shares.items() for words, share in each.phrases]
                    entries[key] = self._spell(phrases, 0, target)
                add(self.network[state], None, entries[key], total)

    def _spell(self, phrases: _Phrases, at: int, after: int) -> int:
        """The state from which the phrases go on at their word `at`."""
        if len(phrases) == 1:
            for word in reversed(phrases[0][0][at:]):
                after = self._state({(word, after): 1})
            return after
        by_word: dict[str | None, _Phrases] = defaultdict(list)
        for phrase in phrases:
            by_word[phrase[0][at] if at < len(phrase[0]) else None].append(phrase)
        total = sum(chance for _, chance in phrases)
        arcs: Arcs = {
            (word, after if word is None else self._spell(rest, at + 1, after)): sum(p for _, p in rest) / total
            for word, rest in by_word.items()
        }
        return after if list(by_word) == [None] else self._state(arcs)

    def _state(self, arcs: Arcs) -> int:
        key = frozenset([(arc, round(p, 9)) for arc, p in arcs.items()])
        if key not in self._states:
            self._states[key] = len(self.network)
            self.network.append(arcs)
            self._arcs += len(arcs)
            _check(self._arcs)
        return self._states[key]
