"""The grammar tree. Nodes compare by identity, which keeps automaton states cheap to hash."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place, unknown


@dataclass(eq=False, slots=True)
class Words:
    words: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Sequence:
    parts: tuple["Node", ...]
    language: str = ""
    """How the parts are pronounced, where that differs from the rest of the grammar."""


@dataclass(eq=False, slots=True)
class Choice:
    options: tuple["Node", ...]
    weights: tuple[float, ...] = ()
    """One for each option, or none at all."""


@dataclass(eq=False)
class Repeat:
    body: "Node"
    least: int
    most: int | None
    probability: float | None = None
    """The chance of each round that may be left out."""

    @cached_property
    def remainder(self) -> "Node":
        """What is left after the body has been said once."""
        if self.most is None:
            return replace(self, least=self.least - 1) if self.least else self
        return replace(self, least=max(self.least - 1, 0), most=self.most - 1) if self.most > 1 else NULL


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
ANY_WORD = "any word"
GARBAGE = Repeat(Words((ANY_WORD,)), 0, None)
ANY_PUBLIC = "any public rule"
"""The root that stands for several rules at once. No format allows the name, so no author's rule has it."""
HEADER = "the header"
"""Stands among the rules' `places` for all that comes before them."""
LEAST_WEIGHT = 1e-6
"""Stands for an SRGS weight of zero, which makes an option unlikely but not impossible."""


def chances(node: Choice) -> list[float]:
    """The chance of each option. Even a weight of 0 leaves a small one, and without weights all are equal."""
    top = max(node.weights, default=0) or 1
    weights = [max(weight / top, LEAST_WEIGHT) for weight in node.weights] or [1.0] * len(node.options)
    total = sum(weights)
    return [weight / total for weight in weights]


def choice(options: Iterable[Node], weights: Iterable[float] = ()) -> Node:
    if weights:
        pairs = [pair for pair in zip(options, weights, strict=True) if pair[0] is not VOID]
        return Choice(*zip(*pairs, strict=True)) if pairs else VOID
    kept = tuple(option for option in options if option is not VOID)
    return VOID if not kept else kept[0] if len(kept) == 1 else Choice(kept)


def sequence(parts: Iterable[Node], language: str = "") -> Node:
    kept = tuple(part for part in parts if part is not NULL)
    if VOID in kept:
        return VOID
    return NULL if not kept else kept[0] if len(kept) == 1 and not language else Sequence(kept, language)


def repeat(body: Node, least: int, most: int | None, probability: float | None = None) -> Node:
    if body is VOID and least:
        return VOID
    return NULL if body is VOID or body is NULL or most == 0 else Repeat(body, least, most, probability)


def alternatives(node: Node) -> tuple[Node, ...]:
    return node.options if isinstance(node, Choice) else (node,)


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Choice):
        return node.options
    if isinstance(node, Sequence):
        return node.parts
    return (node.body,) if isinstance(node, (Tagged, Repeat)) else ()


def with_children(node: Node, parts: list[Node] | tuple[Node, ...]) -> Node:
    """A node of the same sort with other children, less whatever is then empty or impossible."""
    match node:
        case Choice(_, weights):
            return choice(parts, weights)
        case Sequence(_, language):
            return sequence(parts, language)
        case Repeat(_, least, most, probability):
            return repeat(parts[0], least, most, probability)
        case Tagged(_, tag):
            return VOID if parts[0] is VOID else Tagged(parts[0], tag)
    return node


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        if type(node) is not Words:
            waiting += children(node)[::-1]


def references(node: Node) -> list[str]:
    """The rules that a node names, outermost first."""
    nodes, names = [node], []
    for node in nodes:
        if type(node) is Words:
            continue
        if type(node) is Tagged:
            nodes.append(node.body)
        elif type(node) is Choice:
            nodes += node.options
        elif type(node) is Reference:
            names.append(node.rule)
        else:
            nodes += children(node)
    return names


def free_name(name: str, taken: Container[str], first: int = 1) -> str:
    return next(free for n in count(first) if (free := name if n == 1 else f"{name}_{n}") not in taken)


def _rewritten(node: Node, replacements: Mapping[str, Node]) -> Node:
    """The node with references replaced, and with what is then empty or impossible taken out."""
    if isinstance(node, Tagged):
        body = _rewritten(node.body, replacements)
        return VOID if body is VOID else node if body is node.body else Tagged(body, node.tag)
    if type(node) is Choice and len(node.options) > 1:
        for option in node.options:
            if type(option) is not Words:
                break
        else:
            return node
    if isinstance(node, Reference):
        return replacements.get(node.rule, node)
    if isinstance(node, Words):
        return node
    before = children(node)
    after = tuple([_rewritten(part, replacements) for part in before])
    if after == before and VOID not in after and NULL not in after:
        return node
    return with_children(node, after)


def effort(node: Node, efforts: Mapping[str, float]) -> float:
    """The fewest nodes and words by which a node can be said, given that figure for each rule."""
    match node:
        case Words(words):
            return 1.0 + len(words)
        case Reference(rule):
            return 1 + efforts[rule]
        case Repeat(body, least):
            return 1 + least * effort(body, efforts) if least else 1.0
    inner = [effort(child, efforts) for child in children(node)]
    return 1 + (min(inner, default=math.inf) if isinstance(node, Choice) else sum(inner))


class Header(NamedTuple):
    """What a grammar file declares besides its rules."""

    language: str = ""
    mode: str = "voice"
    tag_format: str = ""
    tags: tuple[str, ...] = ()
    lexicons: tuple[tuple[str, str], ...] = ()
    """Address and media type."""
    meta: tuple[tuple[str, str, str], ...] = ()
    """Kind (`name` or `http-equiv`), name and content."""
    caveats: tuple[str, ...] = ()
    """What may be lost when the file and those it refers to are written as one."""


class Reach(NamedTuple):
    rules: dict[str, list[str]]
    """The references of each rule. Recursion aside, a rule comes after those it refers to."""
    recursive: set[str]
    """At least one rule of every cycle."""


@dataclass(frozen=True, eq=False)
class Grammar:
    name: str
    root: str
    rules: Mapping[str, Node]
    public: tuple[str, ...] = ()
    header: Header | None = None
    """Only a grammar read from a file has one. Its tags are then its author's, and not meaning tags."""
    places: Mapping[str, Place] = field(default_factory=dict)
    """Where each rule of a file was written."""

    def activated(self, names: Iterable[str] = ()) -> "Grammar":
        """The grammar that starts from the named rules, or else from its root and every public rule."""
        allowed = dict.fromkeys(name for name in (self.root, *self.public) if name != ANY_PUBLIC)
        chosen = list(dict.fromkeys(names) or allowed)
        for name in chosen:
            if name not in allowed:
                raise OntovoxError(unknown("root or public rule", name, allowed))
        if len(chosen) == 1:
            return replace(self, root=chosen[0])
        return replace(self, root=ANY_PUBLIC, rules={**self.rules, ANY_PUBLIC: choice(map(Reference, chosen))})

    def renamed(self, names: str | Mapping[str, str]) -> "Grammar":
        """The same grammar with a prefix on every rule's name, or with a new name for each."""
        new = {name: names + name if isinstance(names, str) else names[name] for name in self.rules}
        changed = {old: Reference(name) for old, name in new.items() if name != old}
        rules = {new[name]: _rewritten(rule, changed) if changed else rule for name, rule in self.rules.items()}
        public = tuple(new[name] for name in self.public)
        places = {new.get(name, name): place for name, place in self.places.items()}
        return replace(self, root=new[self.root], rules=rules, public=public, places=places)

    def reach(self, whole: Container[str] = ()) -> Reach:
        """The rules that the root leads to, without entering the `whole` ones."""
        found = Reach({}, set())
        entered = {self.root: references(self.rules[self.root])}
        trail = [(self.root, iter(entered[self.root]))]
        while trail:
            name = next(trail[-1][1], None)
            if name is None:
                done = trail.pop()[0]
                found.rules[done] = entered.pop(done)
            elif name in entered:
                found.recursive.add(name)
            elif name not in found.rules and name not in whole:
                entered[name] = references(self.rules[name])
                trail.append((name, iter(entered[name])))
        return found

    def efforts(self) -> dict[str, float]:
        """The `effort` of each rule that the root leads to. It is infinite if the rule can never end."""
        reached = self.reach().rules
        users: dict[str, dict[str, None]] = {name: {} for name in reached}
        for name, used in reached.items():
            for other in used:
                users[other][name] = None
        efforts = dict.fromkeys(reached, math.inf)
        waiting, queued = list(reached), set(reached)
        for name in waiting:
            queued.remove(name)
            if (least := effort(self.rules[name], efforts)) < efforts[name]:
                efforts[name] = least
                waiting += [user for user in users[name] if user not in queued]
                queued.update(users[name])
        return efforts

    def pruned(self) -> "Grammar":
        """The root's language with no unreachable, empty or impossible rule, which recognisers mishandle."""
        reached, recursive = self.reach()
        endless = [name for name, least in self.efforts().items() if least == math.inf] if recursive else []
        gone: dict[str, Node] = dict.fromkeys(endless, VOID)
        rules = {}
        for name in reached:
            rules[name] = gone.get(name) or _rewritten(self.rules[name], gone)
            if rules[name] is not self.rules[name]:
                reached[name] = references(rules[name])
            if rules[name] in (VOID, NULL):
                gone[name] = rules[name]
        order, seen = [self.root], {self.root}
        for name in order:
            order += [other for other in dict.fromkeys(reached[name]) if other not in seen]
            seen.update(reached[name])
        public = tuple(name for name in self.public if name in seen)
        return replace(self, rules={name: rules[name] for name in order}, public=public)

    def nodes(self) -> Iterator[Node]:
        return (node for rule in self.rules.values() for node in walk(rule))

    def vocabulary(self) -> set[str]:
        return {word for node in self.nodes() if isinstance(node, Words) for word in node.words} - {ANY_WORD}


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
