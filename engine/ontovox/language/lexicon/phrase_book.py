"""A domain's phrases, by rule and tag, and the rules of a speech grammar that are made from them."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from ontovox.grammar.tree import Grammar, Node, Reference, Tagged, Words, choice, repeat
from ontovox.language.lexicon.english import Name
from ontovox.language.lexicon.sayable import is_word

Tagging = Iterable[tuple[str, Name]]

YIELDING = frozenset({"", "describing", "filler", "trouble", "normal", "ago", "past", "unit", "person", "aged"})
"""The kinds of general word that give way to a domain's own meaning for them."""
# Where a domain phrase and a general one, at cost 1, are the same words, the cheaper is heard.
_COSTS = {"finding": 0.9, "kin": 0.91, "place": 0.92, "value": 0.93, "quality": 0.95, "item": 0.97}
_COSTS |= {"spare": 1.2, "offered": 1.25}


def tagged_choice(tagged: Tagging) -> Node:
    """A rule with one option for each tag."""
    by_tag: dict[str, list[Node]] = {}
    for tag, name in tagged:
        by_tag.setdefault(tag, []).append(Words(name))
    return choice([Tagged(choice(names), tag) for tag, names in by_tag.items()])


def also_taking(grammar: Grammar, root: str, rule: str, tagged: Tagging, in_rows: bool = False) -> Grammar:
    """Under a new `root`, a grammar's own sentences or else one of these phrases, or `in_rows` any row of them."""
    further = repeat(Reference(rule), 1, None) if in_rows else Reference(rule)
    own = {root: choice([Reference(grammar.root), further]), rule: tagged_choice(tagged)}
    return Grammar(grammar.name, root, {**grammar.rules, **own})


class PhraseBook:
    def __init__(self) -> None:
        self.costs: dict[str, float] = {}
        self.forms: dict[str, dict[str, dict[Name, None]]] = {}

    def add(self, role: str, rule: str, tag: str, forms: Iterable[Name]) -> None:
        if kept := dict.fromkeys(filter(None, forms)):
            self.costs[rule] = max(self.costs.get(rule, 0), _COSTS[role])
            self.forms.setdefault(rule, {}).setdefault(tag, {}).update(kept)

    def tagged(self, rule: str) -> list[tuple[str, Name]]:
        return [(tag, form) for tag, forms in self.forms.get(rule, {}).items() for form in forms]


class SaidRules(Mapping[str, Node]):
    """Rules for a speech grammar, each built when it is first wanted.

    The reader takes "tooths", in case it is typed. No recogniser should listen for it.
    """

    def __init__(self, names: Iterable[str], tagged: Callable[[str], Tagging]) -> None:
        self._built: dict[str, Node | None] = dict.fromkeys(names)
        self._tagged = tagged

    def __getitem__(self, rule: str) -> Node:
        if (node := self._built[rule]) is None:
            node = self._built[rule] = tagged_choice(pair for pair in self._tagged(rule) if is_word(pair[1][-1]))
        return node

    def __contains__(self, rule: object) -> bool:
        return rule in self._built

    def __iter__(self) -> Iterator[str]:
        return iter(self._built)

    def __len__(self) -> int:
        return len(self._built)
