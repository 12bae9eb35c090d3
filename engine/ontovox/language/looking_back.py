"""Lays the words of correction over a reply's phrases, and parts any answer to the present question from the rest."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from ontovox.grammar.matcher import is_phrase_rule, tagged_phrases
from ontovox.language.bind.corrections import MARKS, CorrectionBinder
from ontovox.language.chunks.literals import read_written, stretches_of
from ontovox.language.lexicon.english import english, read_patterns
from ontovox.language.lexicon.phrase_trie import Mention, Phrases
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.utterance import Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Correction, Expectation, Force, Move, Reading, Term
from ontovox.plan.items import Item, ItemType

_STARRED = re.compile(r"\s*(\*[^*]{1,30}|[^*]{1,30}\*)\s*")
"""In a chat, "*78" and "78*" put right what was just typed."""
_KEPT = frozenset({"but", "the", "who_is"})
_DENYING = frozenset({"no", "nope", "not", "comma"})
_ENDS_AN_ANSWER = frozenset({"stop", "and", "but", "comma"})


@cache
def _marks() -> Phrases:
    patterns = read_patterns("corrections")
    tagged = [
        pair for rule, node in patterns.items() if is_phrase_rule(node) for pair in tagged_phrases(rule, patterns)
    ]
    return Phrases(tagged, hiding={tag for tag, _ in tagged})


def looking_back(
    model: DomainModel,
    vocabulary: Vocabulary,
    valued: list[Item],
    text: str,
    words: list[str],
    expectation: Expectation,
    reading: Reading,
    phrases: list[Phrase],
    read: Callable[[list[str]], Reading],
) -> Correction | None:
    """None for a reply that is plainly an answer, which most are."""
    marks = [own for mark in _marks().find(words) if (own := _in_place(mark, words))]
    if _STARRED.fullmatch(text):
        marks = [Mention(0, 0, frozenset({"back:1"}))]
    may_object = expectation.echoed and words[1:] and english().kind_of(words[0]) in _DENYING
    if not (marks or may_object) and reading and reading.confidence == 1 and expectation.move is not Move.REVIEW:
        return None
    undoing = {phrase.start for phrase in phrases if phrase[:2] == ("fix", "undo")}
    phrases = _overlaid(phrases, marks)
    beside = None
    if expectation.move is Move.ASK and (parts := _parted(phrases)):
        answer, rest = parts
        beside = read(words[answer[0].start : answer[-1].end])
        if not _answers(model, beside, expectation):
            beside = None
        elif undoing.isdisjoint(phrase.start for phrase in rest[:3]):
            phrases = rest
        else:
            # "45, scratch that" takes back its own answer.
            return None
    correction = CorrectionBinder(model, vocabulary, expectation, valued).bind(phrases)
    correction.beside = beside
    if correction.force > Force.NONE:
        correction.terms += _written_terms(model, valued, expectation, words, marks, phrases)
    return correction


def _in_place(mark: Mention, words: list[str]) -> Mention | None:
    """A bare "change" asks for one only at the start of a clause, and "thing" points only after a name."""
    if mark.senses == {"command"}:
        opens = not mark.start or english().kind_of(words[mark.start - 1]) in ("filler", "comma", "stop", "and", "no")
        return mark._replace(senses=frozenset({"change"})) if opens or not words[mark.start - 1].isalnum() else None
    if mark.senses == {"topic"}:
        determiners = words[max(mark.start - 3, 0) : max(mark.start - 1, 0)]
        return mark if "the" in map(english().kind_of, determiners) else None
    return None if mark.senses == {"plain"} else mark


def _written_terms(
    model: DomainModel,
    valued: list[Item],
    expectation: Expectation,
    words: list[str],
    marks: list[Mention],
    phrases: list[Phrase],
) -> Iterator[Term]:
    """Dates and digit strings, each looked for in the stretches that the words of correction leave between them."""
    items = [
        item
        for item in valued
        if item.type in (ItemType.DATE, ItemType.DIGITS)
        and expectation.answered.get(item.path)
        and item.path not in model.unspoken
    ]
    if not items:
        return
    parted = _parting(marks, phrases)
    for is_break, run in groupby(range(len(words)), parted.__contains__):
        stretch = [words[at] for at in run]
        for item in () if is_break else items:
            written = read_written(item, stretch, expectation.answered[item.name])
            if written and item.admits(written.value) and not (written.doubt and item.type is ItemType.DIGITS):
                # "Today" is said in passing.
                is_guess = bool(written.doubt) or not word_values("named_days").keys().isdisjoint(stretch)
                yield Term({item.name: written.value}, is_guess=is_guess)


def _parting(marks: list[Mention], phrases: list[Phrase]) -> set[int]:
    breaks: list[Mention | Phrase] = [
        *marks,
        *(phrase for phrase in phrases if phrase.kind == "but" or "span_joiner" in phrase.classes),
        *(stretch[0] for stretch in stretches_of(phrases) if len(stretch) == 1 and stretch[0].kind in _DENYING),
    ]
    return {at for each in breaks for at in range(each.start, each.end)}


def _overlaid(phrases: list[Phrase], marks: list[Mention]) -> list[Phrase]:
    """A mark takes the place of the phrases inside it, except those that part clauses or point at somebody."""
    kept = [p for p in phrases if p.kind in _KEPT or not any(m.start <= p.start and p.end <= m.end for m in marks)]
    own = [Phrase(*_tag(sense), mark.start, mark.end) for mark in marks for sense in sorted(mark.senses)]
    return sorted([*own, *kept], key=lambda phrase: phrase.start)


def _tag(sense: str) -> tuple[str, str]:
    kind, _, value = sense.partition(":")
    return f"mark:{kind}", value


def _parted(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]] | None:
    """The answer and the correction, in "no, and the last one was 80" or "yes to that one, no to this one"."""
    kinds = [phrase.kind for phrase in phrases]
    if "mark:present" in kinds and (at := kinds.index("mark:present")) and kinds[at - 1] in ("yes", "no", "nope"):
        return phrases[at - 1 : at], phrases[: at - 1] + phrases[at:]
    first_mark = next((at for at, kind in enumerate(kinds) if kind in MARKS), 0)
    end = next((at for at in range(1, first_mark + 1) if kinds[at] in _ENDS_AN_ANSWER), None)
    if end is None:
        return None
    # The no of "no, it was 80" objects, where that of "no, and it was 80" answers.
    # Nor is "oh yes" an answer, where it recalls something.
    objects = (
        kinds[:end] in (["no"], ["nope"], ["filler", "yes"], ["mark:aside", "yes"])
        and kinds[end] == "comma"
        and not {"and", "but"} & set(kinds[end + 1 : end + 3])
    )
    return None if objects else (phrases[:end], phrases[end:])


def _answers(model: DomainModel, reading: Reading, expectation: Expectation) -> bool:
    touched = (item for claim in reading.claims for item in model.items_touched(claim.about, claim.value))
    return (
        bool(reading.answer)
        or any(update.members for update in reading.updates)
        or any(item in expectation.items for item in touched)
    )
