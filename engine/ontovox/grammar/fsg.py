"""Writes a regular grammar in Sphinx's finite-state format."""

import re

from ontovox.errors import OntovoxError
from ontovox.grammar.network import END, Network, contracted, determinised, merged, normalised, shared, size
from ontovox.grammar.tree import Choice, Grammar, Repeat
from ontovox.grammar.unfolding import unfolded

FSG = "fsg"
_BUDGET = 300_000
"""Steps, under a second's worth, in which to find the deterministic form."""
_SMALL = 2000
_LEAST_PROBABILITY = 1e-20


def _has_weights(grammar: Grammar) -> bool:
    return any(
        (isinstance(node, Choice) and node.weights) or (isinstance(node, Repeat) and node.probability is not None)
        for node in grammar.nodes()
    )


def minimised(grammar: Grammar) -> Network:
    """The minimal deterministic automaton, unless that is large and a non-deterministic one is smaller."""
    network = merged(contracted(unfolded(grammar)))
    if not network[0]:
        raise OntovoxError("the grammar accepts no sentence, so it has no automaton")
    weighted = _has_weights(grammar)
    if deterministic := determinised(network, weighted, _BUDGET):
        smallest = merged(deterministic, weighted)
        if size(smallest) <= max(_SMALL, size(network)):
            return smallest
    return shared([normalised(arcs) for arcs in network])


def write_fsg(grammar: Grammar) -> str:
    network = minimised(grammar)
    end = network.index({})
    # Sphinx has one final state. If there is a state at which a sentence can only end, that is it.
    final = next((state for state, arcs in enumerate(network) if list(arcs) == [(END, end)]), end)
    numbers = {state: n for n, state in enumerate(at for at in range(len(network)) if at != end or at == final)}
    numbers[end] = numbers[final]
    name = re.sub(r"\s", "_", grammar.name) or "grammar"
    lines = [f"FSG_BEGIN {name}", f"NUM_STATES {len(network) - (final != end)}", "START_STATE 0"]
    lines.append(f"FINAL_STATE {numbers[final]}")
    for state, arcs in enumerate(network):
        lines += [
            f"TRANSITION {numbers[state]} {numbers[target]} {max(p, _LEAST_PROBABILITY):.6g} {word or ''}".rstrip()
            for (word, target), p in arcs.items()
            if word or numbers[state] != numbers[target]
        ]
    return "\n".join([*lines, "FSG_END", ""])
