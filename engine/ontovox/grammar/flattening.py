"""Spreads a grammar's lists of tagged phrases, for recognisers that read JSGF.

Each bracket there is two states, and pocketsphinx links the end of every phrase to every bracket that may follow it.
With no brackets around phrases, a wide grammar loads many times faster.
"""

from collections.abc import Iterator
from dataclasses import replace

from ontovox.grammar.tree import Choice, Grammar, Node, Repeat, Sequence, Tagged, Words, chances, sequence


def flattened(grammar: Grammar) -> Grammar:
    """The same sentences, with the same tags in the same order. A tag may then follow only its phrase's last word."""
    return replace(grammar, rules={name: _flat(rule) for name, rule in grammar.pruned().rules.items()})


def _flat(node: Node) -> Node:
    if isinstance(node, Repeat):
        return replace(node, body=_flat(node.body))
    if isinstance(node, Sequence):
        return replace(node, parts=tuple(map(_flat, node.parts)))
    if not isinstance(node, (Choice, Tagged)) or not (options := list(_options(node, 1.0))):
        return node
    if len(options) == 1:
        return options[0][0]
    weighted = any(isinstance(each, Choice) and each.weights for each in _lists(node))
    shares = tuple(float(f"{1000 * share:.3g}") for _, share in options) if weighted else ()
    return Choice(tuple(option for option, _ in options), shares)


def _lists(node: Node) -> Iterator[Node]:
    yield node
    for option in node.options if isinstance(node, Choice) else (node.body,) if isinstance(node, Tagged) else ():
        yield from _lists(option)


def _options(node: Node, share: float) -> Iterator[tuple[Node, float]]:
    if isinstance(node, Choice):
        for option, chance in zip(node.options, chances(node), strict=True):
            yield from _options(option, share * chance)
    elif isinstance(node, Tagged):
        yield from ((_tagged_last(option, node.tag), own) for option, own in _options(node.body, share))
    else:
        yield _flat(node), share


def _tagged_last(node: Node, tag: str) -> Node:
    if isinstance(node, Words) and len(node.words) > 1:
        return Sequence((Words(node.words[:-1]), Tagged(Words(node.words[-1:]), tag)))
    if isinstance(node, Sequence) and not isinstance(node.parts[-1], Repeat):
        return sequence([*node.parts[:-1], _tagged_last(node.parts[-1], tag)])
    return Tagged(node, tag)
