"""Keeps a tuned question's grammar, and what is read from a reply to it, within the question's scope."""

from dataclasses import replace
from functools import cache, lru_cache

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import (
    VOID,
    Grammar,
    Node,
    Tagged,
    Words,
    children,
    walk,
    with_children,
)
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.senses import age_item
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Reading, Scope
from ontovox.plan.members import SEX

_RELATED_RULES = ("narrower_finding", "broader_finding", "place", "quality")
_pruned = lru_cache(maxsize=100)(Grammar.pruned)
_NAMING = ("finding", "kind_of", "feature")


def without_numbers(model: DomainModel, vocabulary: Vocabulary, core: Grammar, scope: Scope) -> Grammar:
    """Shuts the rules for the numbers and units of items outside the scope. A full grammar is built on the result."""
    numbers = [item for item in model.all_items.values() if item.is_numeric and _owner(item.path) in scope.items]
    shut = [f"{rule}_unit" for path, rule in vocabulary.item_rules.items() if _owner(path) not in scope.items]
    shut += ["if_numbers"] * all(item.detail_of for item in numbers) + ["if_age"] * (age_item(model) not in numbers)
    return _shut(core, frozenset(shut))


@lru_cache(maxsize=100)
def _shut(grammar: Grammar, rules: frozenset[str]) -> Grammar:
    return replace(grammar, rules={**grammar.rules, **dict.fromkeys(rules, VOID)})


def narrowed(model: DomainModel, vocabulary: Vocabulary, grammar: Grammar, scope: Scope) -> Grammar:
    """Only phrases whose tags name an item or a concept can go, so requests and emergencies stay."""
    whole, sieve = _pruned(grammar), _Sieve(model, vocabulary, scope)
    return replace(whole, rules={name: sieve.sifted(rule) for name, rule in whole.rules.items()}).pruned()


@lru_cache(maxsize=4)
def _prunable_words(vocabulary: Vocabulary) -> frozenset[str]:
    """Those that a setting's words were chosen from. The further words of a full grammar stay."""
    rules = (*_RELATED_RULES, *vocabulary.item_rules.values())
    nodes = (node for rule in rules for node in walk(vocabulary.rules.get(rule, VOID)))
    return frozenset(word for node in nodes if isinstance(node, Words) for word in node.words)


def _owner(path: str) -> str:
    return path.partition(".")[0]


class _Sieve:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, scope: Scope) -> None:
        self._model, self._concepts, self._scope = model, vocabulary.concepts, scope
        items = {item for concept in scope.related for item in model.items_at(concept)}
        self._describing = {part for concept in scope.related for part in vocabulary.composer.own(concept)}
        self._describing |= {c for c, rulings in model.rulings.items() if any(each.item in items for each in rulings)}
        """The places and qualities that the related terms are made of, or that rule their items in or out."""
        self._unwanted = frozenset() if scope.words is None else _prunable_words(vocabulary) - scope.words
        self._treatment = cache(self._treat)

    def sifted(self, node: Node, unwanted: frozenset[str] = frozenset()) -> Node:
        match node:
            case Words():
                return node if unwanted.isdisjoint(node.words) else VOID
            case Tagged(body, tag):
                is_kept, is_limited = self._treatment(tag)
                left = self.sifted(body, self._unwanted if is_limited else frozenset()) if is_kept else VOID
                return left if left is VOID else Tagged(left, tag)
        return with_children(node, [self.sifted(part, unwanted) for part in children(node)])

    def _treat(self, tag: str) -> tuple[bool, bool]:
        """Whether the tag's phrases stay, and whether they must keep to the scope's words."""
        scope, (kind, _, value) = self._scope, tag.partition(":")
        concepts = {self._concepts[handle] for handle in value.split("+") if handle in self._concepts}
        if kind in ("item", "value"):
            return _owner(value.partition("=")[0]) in scope.items, False
        if concepts and kind in _NAMING:
            return not concepts.isdisjoint(scope.concepts), concepts.isdisjoint(scope.asked)
        if concepts and kind == "akin":
            return not concepts.isdisjoint(scope.related), True
        if concepts and kind in ("place", "quality"):
            return scope.words is not None or not concepts.isdisjoint(self._describing), True
        return True, False


def says_what_was_dropped(text: str, whole: Grammar, narrow: Grammar) -> bool:
    return not _dropped(whole, narrow).isdisjoint(tokenize(text, apostrophes=True))


@lru_cache(maxsize=100)
def _dropped(whole: Grammar, narrow: Grammar) -> set[str]:
    return whole.pruned().vocabulary() - narrow.vocabulary()


def within_scope(reading: Reading, scope: Scope | None) -> Reading:
    """What the question did not listen for is confirmed, and the words of what it did not tolerate are kept."""

    def is_outside(claim: Claim) -> bool:
        # A pronoun tells the sex, and is in every grammar.
        if not scope or claim.doubt or claim.corrects or claim.about == SEX:
            return False
        return claim.about not in scope.concepts and _owner(claim.about) not in scope.items

    reading.claims = [
        claim._replace(doubt=Doubt.UNEXPECTED) if is_outside(claim) else claim for claim in reading.claims
    ]
    if reading.beyond_tolerance and reading.text.strip():
        reading.unread = (reading.text.strip(),)
    return reading
