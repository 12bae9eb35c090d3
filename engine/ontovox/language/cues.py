"""Hears a yes/no item that takes a sentence or several to say, by the patterns in its `cues` grammar.

"The tap still drips, though we changed the washer" names no one concept, and comes at any question.
"""

import re
from collections.abc import Callable, Container
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.grammar.tree import Choice, Grammar, Node, Repeat, Sequence, Tagged, Words, alternatives
from ontovox.language import doubts
from ontovox.language.lexicon.english import english, word_class
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Move, Reading

GAP = "gap"
"""The rule that stands for a few other words of the same statement."""
_LONGEST_GAP = 7
_DENYING = frozenset({"no", "not", "deny", "none"})
_ENDS_STATEMENT = frozenset({"stop", "query", "but"})
_STOPPING_GAPS = _DENYING | _ENDS_STATEMENT | {"person"}
_PARTING = frozenset({"comma", "colon", "and", "so"})
_SUBJECTS = frozenset({"who", "who_is"})
_SMALL = _ENDS_STATEMENT | _PARTING | _SUBJECTS | {"a", "the", "in", "with", "it", "it_is", "verb", "filler"}


class Cue(StrEnum):
    """The tags of a cue grammar."""

    YES = "yes"
    MAYBE = "maybe"
    PART = "part"
    """The item is said when every part is, as in `{part:drips}` and `{part:mended}`. Most of them offer it."""
    NO = "no"
    RIVAL = "rival"
    """Something else that would explain the other cues, and so makes them less sure."""
    OTHER = "other"
    """Words that only look like a cue, and are passed over."""


class _Found(NamedTuple):
    tag: str
    span: range
    doubt: str = ""


class Heard(NamedTuple):
    value: bool
    doubt: str = ""
    positions: Container[int] = ()
    """The words that affirm it."""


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
        self._parts = {tag for tag in patterns if tag.startswith(Cue.PART)}

    def hear(self, words: list[str]) -> Heard | None:
        found = self._find(words)
        # The "not" of a cue such as "not mended" has done its work, and denies no other cue.
        spent = {at for cue in found if cue.tag != Cue.NO for at in cue.span}
        said: dict[str, _Found] = {}
        denied: set[str] = set()
        for cue in found:
            if _is_denied(words, cue.span.start, () if cue.tag == Cue.NO else spent):
                denied.add(cue.tag)
            elif (doubt := _remoteness(words, cue.span.start)) is not None:
                said[cue.tag] = cue._replace(doubt=doubt)
        tags = [Cue.YES] if Cue.YES in said else self._parts if self._parts <= said.keys() else ()
        whole = [said[tag] for tag in tags]
        if Cue.NO in said and all(said[Cue.NO].span.stop >= cue.span.stop for cue in whole):
            return Heard(False)
        if whole:
            has_rival = Cue.RIVAL in said and not any(said[Cue.RIVAL].span.start in cue.span for cue in whole)
            doubt = doubts.CONFLICT if has_rival or Cue.NO in said else max(cue.doubt for cue in whole)
            return Heard(True, doubt, spent)
        near = {tag for tag, cue in said.items() if not cue.doubt}
        if (Cue.MAYBE in near or 2 * len(self._parts & near) > len(self._parts)) and Cue.RIVAL not in said:
            return Heard(True, doubts.INFERRED, spent)
        return Heard(False) if denied & {Cue.YES, Cue.MAYBE} else None

    def _find(self, words: list[str]) -> list[_Found]:
        text = " " + "".join((word.strip() or ".") + ("\n" if _stops_gap(word) else " ") for word in words)
        text = self._other.sub(self._passed_over, text) if self._other else text
        return [
            _Found(tag, range(*(len(text[:end].split()) for end in found.span())))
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


def _kind(word: str) -> str:
    return PUNCTUATION.get(word) or english().kind_of(word)


def _stops_gap(word: str) -> bool:
    """What follows such a word may be denied, supposed or someone else's, or be a new statement."""
    is_speaker = english().tag_of.get(word, "").endswith(":first")
    return is_speaker or _kind(word) in _STOPPING_GAPS or word in word_class("conditional")


def _is_denied(words: list[str], start: int, spent: Container[int]) -> bool:
    for at in reversed(range(start)):
        kind, following = _kind(words[at]), _kind(words[at + 1])
        # In "no the tap leaks" and "no smell the tap leaks", the no has ended before "the".
        if following in _SUBJECTS or (following in ("the", "it", "it_is") and kind in ("no", "")):
            return False
        if kind in _DENYING and at not in spent:
            return not (kind == "no" and following in ("a", "only"))
        if kind in _ENDS_STATEMENT or kind in _PARTING:
            return False
    return False


def _remoteness(words: list[str], start: int) -> str | None:
    """None if what starts here is supposed or is someone else's, and a doubt if it only may be."""
    is_parted, has_subject = False, _kind(words[start]) in _SUBJECTS
    for word in reversed(words[:start]):
        kind = _kind(word)
        if kind in _ENDS_STATEMENT:
            break
        if word in word_class("conditional"):
            return doubts.HEDGED if is_parted else None
        if kind == "person" and not has_subject:
            return doubts.WHOSE if is_parted else None
        is_parted |= kind in _PARTING
        has_subject |= kind in _SUBJECTS
    return ""


class CueReader:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self._cues = {name: read_cues(item.cues) for name, item in model.items.items() if item.cues}

    def add_to(
        self, reading: Reading, words: list[str], expectation: Expectation, read: Callable[[list[str]], Reading]
    ) -> None:
        """`reading` is what `read` made of the words. A no counts only as an answer, or to query a yes on record."""
        heard_at: list[Container[int]] = []
        for name, cues in self._cues.items():
            key = self._model.key(name)
            is_open = name in expectation.items and expectation.move is not Move.REVIEW
            is_named = reading.confidence == 1 and any(claim.about == key for claim in reading.claims)
            if is_named or (is_open and reading.answer) or not (heard := cues.hear(words)):
                continue
            reading.claims = [claim for claim in reading.claims if claim.about != key]
            if heard.value or is_open:
                reading.claims.append(Claim(key, heard.value, doubt=heard.doubt))
            elif expectation.answered.get(name):
                reading.claims.append(Claim(key, False, doubt=doubts.WHICH))
            heard_at += [heard.positions] if heard.value and not is_open else []
        if heard_at and expectation.move is Move.ASK and expectation.concept:
            rest = ["." if any(at in own for own in heard_at) else word for at, word in enumerate(words)]
            self._drop_false_answers(reading, read(rest), expectation.items)

    def not_heard(self, parts: list[str], text: str) -> list[str]:
        """Those parts of a reply that have more in them than its cues and small words."""
        words = tokenize(text) if parts and self._cues else []
        heard = [heard.positions for cues in self._cues.values() if (heard := cues.hear(words))]
        used = {word for at, word in enumerate(words) if any(at in own for own in heard)}
        if not used:
            return parts
        return [part for part in parts if any(w not in used and _kind(w) not in _SMALL for w in tokenize(part))]

    def _drop_false_answers(self, reading: Reading, without_cues: Reading, asked: tuple[str, ...]) -> None:
        """The "it hasn't" of "it hasn't been mended" is part of a cue, and no answer to the question."""
        model = self._model
        standing = {(claim.about, claim.value) for claim in without_cues.claims if claim.about in model.ontology}
        reading.claims = [
            claim
            for claim in reading.claims
            if set(asked).isdisjoint(model.items_touched(claim.about, claim.value)) or claim[:2] in standing
        ]


def read_cues(path: Path) -> Cues:
    from ontovox.grammar.readers import read_grammar

    return Cues(read_grammar(path))
