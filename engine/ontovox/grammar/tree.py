"""The grammar tree. Nodes compare by identity, which keeps automaton states cheap to hash."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(eq=False, slots=True)
class Words:
    words: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Sequence:
    parts: tuple["Node", ...]


@dataclass(eq=False, slots=True)
class Choice:
    options: tuple["Node", ...]


@dataclass(eq=False)
class Repeat:
    body: "Node"
    least: int
    most: int | None

    @cached_property
    def remainder(self) -> "Node":
        """What is left after the body has been said once."""
        if self.most is None:
            return Repeat(self.body, self.least - 1, None) if self.least else self
        return Repeat(self.body, max(self.least - 1, 0), self.most - 1) if self.most > 1 else NULL


@dataclass(eq=False, slots=True)
class Reference:
    rule: str


@dataclass(eq=False, slots=True)
class Tagged:
    body: "Node"
    tag: str


Node = Words | Sequence | Choice | Repeat | Reference | Tagged

NULL = Words(())
VOID = Choice(())


def choice(options: Iterable[Node]) -> Node:
    kept = tuple(option for option in options if option is not VOID)
    return VOID if not kept else kept[0] if len(kept) == 1 else Choice(kept)


def sequence(parts: Iterable[Node]) -> Node:
    kept = tuple(part for part in parts if part is not NULL)
    if VOID in kept:
        return VOID
    return NULL if not kept else kept[0] if len(kept) == 1 else Sequence(kept)


def repeat(body: Node, least: int, most: int | None) -> Node:
    if body is VOID and least:
        return VOID
    return NULL if body is VOID or body is NULL or most == 0 else Repeat(body, least, most)


def alternatives(node: Node) -> tuple[Node, ...]:
    return node.options if isinstance(node, Choice) else (node,)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sequence(parts):
            return parts
        case Choice(options):
            return options
        case Repeat(body) | Tagged(body):
            return (body,)
    return ()


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(children(node))


@dataclass(frozen=True)
class Grammar:
    name: str
    root: str
    rules: Mapping[str, Node]

    def pruned(self) -> "Grammar":
        """The same language with no unreachable, empty or impossible rule, which recognisers mishandle."""
        rules: dict[str, Node] = {}

        def prune(node: Node) -> Node:
            match node:
                case Words():
                    return node
                case Tagged(body, tag):
                    body = prune(body)
                    return VOID if body is VOID else node if body is node.body else Tagged(body, tag)
                case Choice(options):
                    return choice(map(prune, options))
                case Sequence(parts):
                    return sequence(map(prune, parts))
                case Repeat(body, least, most):
                    return repeat(prune(body), least, most)
            if node.rule not in rules:
                rules[node.rule] = node
                rules[node.rule] = prune(self.rules[node.rule])
            return rules[node.rule] if rules[node.rule] in (VOID, NULL) else node

        prune(Reference(self.root))
        reached = [self.root]
        seen = {self.root}
        for name in reached:
            for node in walk(rules[name]):
                if isinstance(node, Reference) and node.rule not in seen:
                    seen.add(node.rule)
                    reached.append(node.rule)
        return Grammar(self.name, self.root, {name: rules[name] for name in reached})

    def vocabulary(self) -> set[str]:
        nodes = (node for rule in self.rules.values() for node in walk(rule))
        return {word for node in nodes if isinstance(node, Words) for word in node.words}


def phrases(node: Node, rules: Mapping[str, Node]) -> list[tuple[str, ...]]:
    """Every word sequence of a node that has no endless repeat."""
    match node:
        case Words(words):
            return [words]
        case Choice(options):
            return [phrase for option in options for phrase in phrases(option, rules)]
        case Sequence(parts):
            found: list[tuple[str, ...]] = [()]
            for part in parts:
                endings = phrases(part, rules)
                found = [start + ending for start in found for ending in endings]
            return found
        case Repeat(body, least, most):
            assert most is not None, "an endless repeat cannot be listed"
            return [phrase for n in range(least, most + 1) for phrase in phrases(Sequence((body,) * n), rules)]
        case Tagged(body):
            return phrases(body, rules)
    return phrases(rules[node.rule], rules)
