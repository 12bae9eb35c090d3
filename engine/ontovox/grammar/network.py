"""Finite-state networks with probabilities, and the ways to make one smaller without changing its language."""

from collections import Counter, defaultdict
from collections.abc import Hashable

Label = Hashable
"""A word, something that stands for words, `END`, or None for a step that takes no word."""
Arcs = dict[tuple[Label, int], float]
"""The probability of each way out of a state: its label, and the state that it leads to."""
Network = list[Arcs]
"""It starts at state 0. A sentence ends by an arc labelled `END`, to a state with no way out."""

END = ""
_FEW = 3
"""So many arcs cost less to copy than to reach by an empty step."""
_WORTH_SHARING = 30


def size(network: Network) -> int:
    return sum(map(len, network))


def add(arcs: Arcs, label: Label, target: int, probability: float) -> None:
    arcs[label, target] = arcs.get((label, target), 0) + probability


def _rounded(probability: float) -> float:
    return float(f"{probability:.5g}") if probability != 1 else 1


def _renumbered(network: Network, block: list[int]) -> Network:
    """One state for each block that the start leads to."""
    numbers, order, result = {block[0]: 0}, [0], []
    for state in order:
        arcs: Arcs = {}
        for (label, target), probability in network[state].items():
            if block[target] not in numbers:
                numbers[block[target]] = len(order)
                order.append(target)
            add(arcs, label, numbers[block[target]], probability)
        result.append(arcs)
    return result


def _sources(network: Network) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in network]
    for state, arcs in enumerate(network):
        for _, target in arcs:
            sources[target].append(state)
    return sources


def trimmed(network: Network) -> Network:
    """Without the states from which no sentence can end."""
    sources, order = _sources(network), [at for at, arcs in enumerate(network) for label, _ in arcs if label == END]
    live = set(order)
    for state in order:
        order += (new := set(sources[state]) - live)
        live |= new
    kept = [{arc: p for arc, p in arcs.items() if arc[1] in live or arc[0] == END} for arcs in network]
    return _renumbered(kept, list(range(len(kept))))


def contracted(network: Network) -> Network:
    """Replaces an empty step by the arcs beyond it, where they are few or nothing else leads to them."""
    entries = Counter(target for arcs in network for _, target in arcs)
    entries[0] += 1
    result = list(network)
    for state in reversed(range(len(result))):
        arcs: Arcs = {}
        waiting, seen = [(*arc, p, True) for arc, p in result[state].items()], {state}
        for label, target, probability, is_only_way in waiting:
            is_only_way = is_only_way and entries[target] == 1
            if label is not None or not (is_only_way or target in seen or len(result[target]) <= _FEW):
                add(arcs, label, target, probability)
            elif target not in seen:
                seen.add(target)
                waiting += [(*arc, probability * p, is_only_way) for arc, p in result[target].items()]
        result[state] = arcs
    return _renumbered(result, list(range(len(result))))


def merged(network: Network, weighted: bool = True) -> Network:
    """Merges the states that have the same future. A deterministic network is then the smallest for its language."""
    sources, block, sizes = _sources(network), [0] * len(network), [len(network)]
    labelled = [[((w, _rounded(p)) if weighted else w, to) for (w, to), p in arcs.items()] for arcs in network]
    changed = set(range(len(network)))
    while changed:
        groups: dict[int, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
        for state in changed:
            ways = [(label, block[target]) for label, target in labelled[state]]
            groups[block[state]][frozenset(Counter(ways).items() if weighted else ways)].append(state)
        changed = set()
        for old, by_future in groups.items():
            parts = sorted(by_future.values(), key=len)
            # Only a state that leads to a moved one needs looking at again. If all were looked at, most can stay.
            for part in parts[:-1] if sum(map(len, parts)) == sizes[old] else parts:
                sizes[old] -= len(part)
                for state in part:
                    block[state] = len(sizes)
                    changed.update(sources[state])
                sizes.append(len(part))
    return _renumbered(network, block)


def _closure(network: Network, state: int) -> Arcs:
    """The arcs with words that a state has, or reaches by empty steps."""
    arcs: Arcs = {}
    waiting, seen = [(state, 1.0)], {state}
    for at, chance in waiting:
        for (label, target), probability in network[at].items():
            if label is not None:
                add(arcs, label, target, chance * probability)
            elif target not in seen:
                seen.add(target)
                waiting.append((target, chance * probability))
    return arcs


def determinised(network: Network, weighted: bool, budget: int) -> Network | None:
    """None if that takes over `budget` steps: the result can be exponentially larger, and with weights endless.

    Unless it is `weighted`, a state that can be reached in several ways has the probabilities of the shortest.
    """
    closures: dict[int, Arcs] = {}
    order, result = [{0: 1.0}], []
    numbers: dict[Hashable, int] = {0: 0}
    for subset in order:
        onward: dict[Label, dict[int, float]] = defaultdict(dict)
        for state, share in subset.items():
            if state not in closures:
                closures[state] = _closure(network, state)
            budget -= len(closures[state])
            for (label, target), probability in closures[state].items():
                onward[label][target] = onward[label].get(target, 0) + max(share * probability, 1e-30)
        if budget < 0:
            return None
        arcs: Arcs = {}
        for label, shares in onward.items():
            total = sum(shares.values())
            key: Hashable = frozenset(shares) if len(shares) > 1 else next(iter(shares))
            if weighted and len(shares) > 1:
                key = frozenset((state, _rounded(share / total)) for state, share in shares.items())
            if numbers.setdefault(key, len(order)) == len(order):
                order.append({state: share / total for state, share in shares.items()})
            arcs[label, numbers[key]] = total
        result.append(normalised(arcs))
    return result


def normalised(arcs: Arcs) -> Arcs:
    total = sum(arcs.values())
    return {arc: weight / total for arc, weight in arcs.items()}


def shared(network: Network) -> Network:
    """Arcs that the same states all have are written once, in a new state that those reach by an empty step."""
    users: dict[tuple[Label, int], list[int]] = defaultdict(list)
    for state, arcs in enumerate(network):
        for arc in arcs:
            users[arc].append(state)
    bundles: dict[Hashable, list[tuple[Label, int]]] = defaultdict(list)
    for arc, states in users.items():
        if states[1:] and arc[0] not in (None, END):
            first = network[states[0]][arc]
            bundles[tuple((state, round(network[state][arc] / first, 4)) for state in states)].append(arc)
    result = [dict(arcs) for arcs in network]
    for bundle in bundles.values():
        states = users[bundle[0]]
        if (len(states) - 1) * (len(bundle) - 1) >= _WORTH_SHARING:
            for state in states:
                result[state][None, len(result)] = sum(result[state].pop(arc) for arc in bundle)
            result.append(normalised({arc: network[states[0]][arc] for arc in bundle}))
    return result
