"""Cuts a reply into clauses, which keep the user's own words."""

import re
from functools import cache
from typing import NamedTuple

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import folder_phrases

# A stop or comma between digits is part of a number.
_WORD_OR_MARK = re.compile(r"(?P<mark>(?:(?<!\d)[.,]|[.,](?!\d)|[;!?\n()]|\s[-\u2013\u2014]+\s)+)|[\w'\u2019]+")
_SENTENCE_END = re.compile(r"(?<!\.)\.(?!\.)|[!?\n;]")


class Clause(NamedTuple):
    start: int
    end: int
    """Where it lies in the reply, with the punctuation that ends it."""
    words: list[str]
    sentence: int
    joint: str
    """How it follows the clause before: by `and`, `but`, a `mark`, or a new `subject`."""


@cache
def framing_words(tag: str) -> frozenset[str]:
    return frozenset(words[0] for own, words in folder_phrases("framing") if own == tag and len(words) == 1)


def clauses_of(text: str) -> list[Clause]:
    joints = {word: kind for kind in ("and", "but") for word in framing_words(f"joint:{kind}")}
    subjects, embedding = framing_words("subject"), framing_words("embedding")
    cuts, sentence, previous = [(0, 0, "")], 0, ""
    for found in _WORD_OR_MARK.finditer(text):
        word = re.sub("['\u2019]", "", found[0].casefold())
        if found["mark"]:
            sentence += bool(_SENTENCE_END.search(word))
            cuts.append((found.end(), sentence, "mark"))
            word = ""
        elif word in joints:
            cuts.append((found.start(), sentence, joints[word]))
        elif word in subjects and previous and previous not in embedding and previous not in joints:
            cuts.append((found.start(), sentence, "subject"))
        previous = word
    ends = [start for start, _, _ in cuts[1:]] + [len(text)]
    clauses = []
    for (start, sentence, joint), end in zip(cuts, ends, strict=True):
        if words := [word for word in tokenize(text[start:end]) if word[0].isalnum()]:
            clauses.append(Clause(start, end, words, sentence, joint))
    return clauses


def without(text: str, clauses: list[Clause]) -> str:
    """The reply with these of its clauses taken out."""
    for clause in sorted(clauses, reverse=True):
        before = text[: clause.start].rstrip()
        text = f"{before}{',' * before[-1:].isalnum()} {text[clause.end :]}"
    return text.strip(", ")
