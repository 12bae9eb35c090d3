"""The patterns of an item's `cues` grammar, which are looked for anywhere in a reply."""

import re
from functools import lru_cache
from pathlib import Path

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Choice, Grammar, Node, Repeat, Sequence, Tagged, Words, alternatives
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.senses import Cue

GAP = "gap"
"""The rule that stands for a few other words of the same statement."""
_LONGEST_GAP = 7
_STOPPING_GAPS = frozenset({"no", "not", "deny", "none", "stop", "query", "but", "person"})


class Cues:
    """One item's patterns."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        if recursive := grammar.activated().reach().recursive:
            raise OntovoxError("a cue cannot refer to itself", grammar.places.get(min(recursive)))
        patterns: dict[str, list[str]] = {}
        for rule in grammar.public:
            for option in alternatives(grammar.rules[rule]):
                tag = option.tag.strip() if isinstance(option, Tagged) else ""
                if tag.partition(":")[0] not in list(Cue):
                    raise OntovoxError(unknown("cue tag", tag, list(map(str, Cue))), grammar.places.get(rule))
                patterns.setdefault(tag, []).append(self._pattern(option))
        self._patterns = {tag: re.compile(rf"(?<=\s)(?:{'|'.join(own)})") for tag, own in patterns.items()}
        self._other = self._patterns.pop(Cue.OTHER, None)
        self.parts = frozenset(tag for tag in patterns if tag.startswith(Cue.PART))

    def find(self, words: list[str]) -> list[tuple[str, range]]:
        """The tag of each cue, and the positions of its words."""
        text = " " + "".join((word.strip() or ".") + ("\n" if _stops_gap(word) else " ") for word in words)
        text = self._other.sub(self._passed_over, text) if self._other else text
        return [
            (tag, range(*(len(text[:end].split()) for end in found.span())))
            for tag, pattern in self._patterns.items()
            for found in pattern.finditer(text)
        ]

    def _passed_over(self, other: re.Match[str]) -> str:
        """As many full stops as words, unless a yes starts with those very words and goes on."""
        yes = self._patterns[Cue.YES].match(other.string, other.start()) if Cue.YES in self._patterns else None
        return other[0] if yes and yes.end() > other.end() else ".\n" * len(other[0].split())

    def _pattern(self, node: Node) -> str:
        """A regular expression over words that are each followed by a space, or by a newline if they stop a gap."""
        match node:
            case Words(words):
                return "".join(rf"{re.escape(word)}\s" for word in tokenize(" ".join(words)))
            case Sequence(parts):
                return "".join(map(self._pattern, parts))
            case Choice(options):
                return f"(?:{'|'.join(map(self._pattern, options)) or '(?!)'})"
            case Repeat(body, least, most):
                return f"(?:{self._pattern(body)}){{{least},{most or _LONGEST_GAP}}}"
            case Tagged(body):
                return self._pattern(body)
        if node.rule != GAP:
            return self._pattern(self._grammar.rules[node.rule])
        return rf"(?:\S+ ){{0,{_LONGEST_GAP}}}?"


@lru_cache(4096)
def _stops_gap(word: str) -> bool:
    """What follows such a word may be denied, supposed or someone else's, or be a new statement."""
    is_speaker = english().tag_of.get(word, "").endswith(":first")
    return is_speaker or english().kind_or_mark(word) in _STOPPING_GAPS or word in word_class("conditional")


def read_cues(path: Path) -> Cues:
    from ontovox.grammar.readers import read_grammar

    return Cues(read_grammar(path))
