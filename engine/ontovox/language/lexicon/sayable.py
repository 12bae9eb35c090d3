"""Tells the words that can be said from those that are only typed, or that a rule of inflection made up."""

from collections.abc import Callable, Mapping
from functools import cache

from ontovox.grammar.tree import (
    VOID,
    Node,
    Reference,
    Words,
    children,
    with_children,
)
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.spelling import Coined, english_words


def is_word(word: str) -> bool:
    """An author's own words are all words, whatever the dictionary has."""
    return type(word) is not Coined or word in _said()


def is_said(word: str) -> bool:
    """For general English, whose lists also have shorthand and slips."""
    return word in _said() or (word.endswith("'s") and word[:-2] in _said())


@cache
def _said() -> frozenset[str]:
    return (english_words() - word_class("only_typed", "misspelling")) | word_class("said_too")


def keeping(node: Node, is_kept: Callable[[str], bool], rules: Mapping[str, Node] | None = None) -> Node:
    """The node less every phrase that has some other word. References to the `rules` are spelt out."""
    match node:
        case Words(words):
            return node if all(map(is_kept, words)) else VOID
        case Reference(rule):
            return keeping(rules[rule], is_kept, rules) if rules else node
    return with_children(node, [keeping(part, is_kept, rules) for part in children(node)])
