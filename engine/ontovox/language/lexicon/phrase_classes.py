"""Sorts the phrases that the reader knows into the classes that the shapes of `grammars/full` name."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from ontovox.grammar.size import phrase_count
from ontovox.grammar.tree import (
    VOID,
    Choice,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    alternatives,
    choice,
    phrases,
    references,
    repeat,
    sequence,
)
from ontovox.language.lexicon.english import Name, english, phrase_rules, read_patterns
from ontovox.language.lexicon.phrase_trie import longest_first
from ontovox.language.lexicon.sayable import is_said, keeping

_MOST_LISTED = 40
"""A pattern that has more phrases than this keeps its shape."""
_CLASSES = ("kind_", "tag_")
_CHANCE = 0.3
"""Of each part of a shape that may be left out."""
_KINDS_BY_RULE = {"control": "control", "query": "query", "define": "define"}
"""Requests all have one kind of tag, though not all are heard at every tolerance."""


class PhraseClasses:
    def __init__(self) -> None:
        self._classes: dict[str, dict[str, dict[Name | Node, None]]] = defaultdict(lambda: defaultdict(dict))
        self.tag_of: dict[Name, str] = {}

    def add(self, tagged: Iterable[tuple[str, Name | Node]], kind: str = "") -> None:
        """A phrase is in the class of its tag, and of its tag's kind unless another `kind` is given."""
        for tag, said in tagged:
            own = [f"kind_{kind}"] if kind else [f"kind_{tag.partition(':')[0]}", f"tag_{tag.replace(':', '_')}"]
            for name in own if said else ():
                self._classes[name][tag][said] = None
            if isinstance(said, tuple) and not kind:
                self.tag_of.setdefault(said, tag)

    def add_patterns(self, folder: str) -> None:
        for rule, tag, said in said_patterns(folder):
            self.add([(tag, said)], _KINDS_BY_RULE.get(rule.removeprefix("more_"), ""))

    def keep(self, name: str, tags: Iterable[str]) -> None:
        own = self._classes[name]
        for tag in own.keys() - tags:
            del own[tag]

    def filling(self, shapes: Mapping[str, Node]) -> dict[str, Node]:
        """The shapes as rules, with the classes that they name."""
        named = (name for shape in shapes.values() for name in references(shape) if name.startswith(_CLASSES))
        rules = {name: choice(self._options(name)) for name in named}
        return rules | {name: self._filled(shape, shapes) for name, shape in shapes.items()}

    def _filled(self, node: Node, shapes: Mapping[str, Node]) -> Node:
        match node:
            case Words(words):
                return sequence(self._looked_up(words))
            case Repeat(body, least, most):
                return repeat(self._filled(body, shapes), least, most, _CHANCE)
            case Sequence(parts):
                return sequence(self._filled(part, shapes) for part in parts)
            case Choice(options, weights):
                listed = [self._listed(option, shapes) for option in options]
                shares = [round(w / len(own), 6) for w, own in zip(weights, listed, strict=False) for _ in own]
                return choice([option for own in listed for option in own], shares)
        return node

    def _listed(self, node: Node, shapes: Mapping[str, Node]) -> list[Node]:
        """A choice among classes becomes one list, which recognisers load faster."""
        if isinstance(node, Reference) and node.rule.startswith(_CLASSES):
            return self._options(node.rule)
        return [self._filled(node, shapes)]

    def _looked_up(self, words: Name) -> Iterator[Node]:
        known = ChainMap(self.tag_of, _general_tags())
        for name in longest_first(words, known.__contains__, len(words)):
            yield Tagged(Words(name), known[name]) if name in known else VOID

    def _options(self, name: str) -> list[Node]:
        """One option for each tag."""
        by_tag = self._classes.get(name, {}).items()
        return [Tagged(choice(Words(s) if isinstance(s, tuple) else s for s in said), tag) for tag, said in by_tag]


@cache
def said_patterns(folder: str) -> list[tuple[str, str, Name | Node]]:
    """The rule and tag of each phrase in a folder of `grammars/` that can be said aloud."""
    rules = read_patterns(folder)
    return [
        (name, option.tag, said)
        for name in phrase_rules(folder)
        for option in alternatives(rules[name])
        if isinstance(option, Tagged)
        for said in _said(option.body, rules)
    ]


@cache
def _general_tags() -> dict[Name, str]:
    return {words: tag for rule in reversed(phrase_rules("")) for tag, words in english().tagged(rule)}


def _said(node: Node, rules: Mapping[str, Node]) -> Iterator[Name | Node]:
    for option in alternatives(keeping(node, is_said, rules)):
        if option is not VOID:
            yield from phrases(option, {}) if phrase_count(option) <= _MOST_LISTED else [option]
