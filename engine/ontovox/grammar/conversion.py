"""Fits a grammar to a format: legal names, and an account of what the format cannot hold."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ontovox.errors import OntovoxError
from ontovox.grammar.document import LANGUAGE_CODE
from ontovox.grammar.parsing import LITERALS, SCRIPTS
from ontovox.grammar.tree import Choice, Grammar, Header, Reference, Repeat, Sequence, Tagged, alternatives, free_name

LANGUAGE = "en-GB"
"""Of generated grammars, and of a JSGF file without a locale when it becomes SRGS."""


def in_language(grammar: Grammar, language: str) -> Grammar:
    if not re.fullmatch(LANGUAGE_CODE, language):
        raise OntovoxError(f"{language[:40]!r} is not a language code such as en or en-GB")
    return replace(grammar, header=(grammar.header or Header())._replace(language=language))


def with_legal_names(grammar: Grammar, is_legal: Callable[[str], bool]) -> Grammar:
    names = {name: name for name in grammar.rules if is_legal(name)}
    if len(names) == len(grammar.rules):
        return grammar
    taken, alike = set(names), Counter[str]()
    for name in grammar.rules:
        if name not in names:
            plain = "".join(letter if is_legal(f"a{letter}") else "_" for letter in name)
            alike[plain] += 1
            names[name] = free_name(plain if is_legal(plain) else f"rule_{plain}", taken, alike[plain])
            taken.add(names[name])
    return grammar.renamed(names)


def for_jsgf(grammar: Grammar) -> Grammar:
    """JSGF has no root, only public rules. The root goes first, since some recognisers hear only that one."""
    name = ".".join(re.sub(r"\W|^(?=\d)|^$", "_", part) for part in grammar.name.split("."))
    rules = {grammar.root: grammar.rules[grammar.root], **grammar.rules}
    if _root_only_gathers(grammar):
        del rules[grammar.root]
        return replace(grammar, name=name, root=grammar.public[0], rules=rules)
    return replace(grammar, name=name, rules=rules, public=(grammar.root, *grammar.public))


def srgs_header(grammar: Grammar) -> Header:
    if not grammar.header:
        return Header(LANGUAGE, tag_format=SCRIPTS)
    header = grammar.header
    if header.language or header.mode == "dtmf":
        return header
    return header._replace(language=LANGUAGE)


def caveats(grammar: Grammar, format: str) -> list[str]:
    """What an author should know about a hand-written grammar in this format."""
    header = grammar.header or Header(LANGUAGE)
    if format == "fsg":
        return ["fsg has no way to write tags"] * any(isinstance(node, Tagged) for node in grammar.nodes())
    if not format.startswith("jsgf"):
        assumed = srgs_header(grammar).language != header.language
        return [*header.caveats, *[f"SRGS needs a language, so {LANGUAGE} is assumed; see --language"] * assumed]
    nodes = list(grammar.nodes())
    repeats = [node for node in nodes if isinstance(node, Repeat)]
    lost = {
        "DTMF mode": header.mode == "dtmf",
        "a root apart from the public rules": set(grammar.public) - {grammar.root} and not _root_only_gathers(grammar),
        "repeat probabilities": any(node.probability is not None for node in repeats),
        "a second language": any(isinstance(node, Sequence) and node.language for node in nodes),
        "a tag format": header.tag_format not in ("", LITERALS),
        "header tags": header.tags,
        "lexicons": header.lexicons,
    }
    if format == "jsgf-plain":
        lost["tags"] = any(isinstance(node, Tagged) for node in nodes)
        lost["weights"] = any(isinstance(node, Choice) and node.weights for node in nodes)
        lost["endless repeats"] = any(node.most is None for node in repeats)
    found = [f"{format} has no way to write {feature}" for feature, used in lost.items() if used]
    if _recurs_before_the_end(grammar):
        found.append("a rule recurs before its end, and JSGF recognisers need support only right recursion")
    return [*header.caveats, *found]


def _root_only_gathers(grammar: Grammar) -> bool:
    """Whether the root is private, unused, and no more than a choice among the public rules."""
    body = grammar.rules[grammar.root]
    names = {option.rule if isinstance(option, Reference) else "" for option in alternatives(body)}
    if (
        not names
        or names != set(grammar.public)
        or grammar.root in names
        or (isinstance(body, Choice) and body.weights)
    ):
        return False
    return not any(isinstance(node, Reference) and node.rule == grammar.root for node in grammar.nodes())


def _recurs_before_the_end(grammar: Grammar) -> bool:
    early: list[tuple[str, str]] = []
    late: list[tuple[str, str]] = []
    for name, rule in grammar.rules.items():
        waiting = [(rule, True)]
        for node, last in waiting:
            match node:
                case Reference(other):
                    (late if last else early).append((name, other))
                case Sequence(parts):
                    waiting += [(part, last and part is parts[-1]) for part in parts]
                case Choice(options):
                    waiting += [(option, last) for option in options]
                case Repeat(body) | Tagged(body):
                    waiting.append((body, last and getattr(node, "most", 1) == 1))
    used = {other for _, other in early + late}
    if not any(name in used for name, _ in early):
        return False
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph(early + late)
    cycle_of = {name: n for n, names in enumerate(networkx.strongly_connected_components(graph)) for name in names}
    return any(cycle_of[name] == cycle_of[other] for name, other in early)
