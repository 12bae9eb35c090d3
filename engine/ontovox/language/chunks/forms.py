"""A pasted form, whose line breaks may be lost: "cough: no fever: yes", "[x] cough [ ] fever"."""

from itertools import pairwise, takewhile

from ontovox.grammar.tokens import PUNCTUATION
from ontovox.language.lexicon.matching import Match
from ontovox.language.phrases import kinds_of, phrase_at
from ontovox.language.utterance import BREAKS, HEADS, NOMINALS, NUMBER, SKIPPED, Phrase

_AFTER_LABEL = ("colon", "query")
_MARKS = frozenset(mark for mark, kind in PUNCTUATION.items() if kind in _AFTER_LABEL)
_IN_A_LABEL = NOMINALS | {"item", "aged", "word", "any", "person"}
_NAMING = HEADS | {"item", "aged", "feature"}
_ANSWERS = frozenset({"yes", "no", "nope", "none", "unknown", "absent", "normal", "hedge", "value", "unit", NUMBER})


def with_form_breaks(match: Match) -> Match:
    """Puts a stop before each label that follows another's answer, so that no answer runs on to the next label."""
    if "box" in kinds_of(match.phrases):
        match = match.with_phrases(_with_boxes_read(match.phrases))
    phrases = match.phrases
    if _MARKS.isdisjoint(match.words):
        return match
    marks = [at for at, phrase in enumerate(phrases) if phrase.kind in _AFTER_LABEL]
    if len(marks) < 2:
        return match
    starts = {start for one, other in pairwise(marks) if (start := _next_label(phrases, one + 1, other))}
    parted: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if at in starts:
            parted.append(Phrase("stop", "", phrase.start, phrase.start))
        if starts and phrase.kind == "query" and phrase_at(phrases, at + 1).kind in _ANSWERS:
            # In a form, the question mark of "cough? no" is a colon.
            phrase = phrase._replace(kind="colon")
        elif phrase.kind in _ANSWERS - {"value"} and _follows_unknown_label(parted):
            phrase = phrase._replace(kind=SKIPPED, value="")
        parted.append(phrase)
    return match.with_phrases(parted)


def _with_boxes_read(phrases: list[Phrase]) -> list[Phrase]:
    """The boxes come before their labels unless the last ends the form. One that is empty may only have been left."""
    leads = next(phrase for phrase in reversed(phrases) if phrase.kind not in BREAKS).kind != "box"
    read: list[Phrase] = []
    for phrase in phrases:
        if phrase.kind != "box":
            read.append(phrase)
            continue
        stop = Phrase("stop", "", phrase.start, phrase.start)
        answer = [] if phrase.value else [phrase._replace(kind="deny" if leads else "absent", value="unticked")]
        read += [stop, *answer] if leads else [*answer, stop]
    return read


def _follows_unknown_label(earlier: list[Phrase]) -> bool:
    """The answer to such a label is no answer to the question."""
    if phrase_at(earlier, len(earlier) - 1).kind != "colon":
        return False
    label = [phrase.kind for phrase in takewhile(lambda phrase: phrase.kind not in BREAKS, reversed(earlier[:-1]))]
    return (SKIPPED in label or "unit" in label) and _NAMING.isdisjoint(label)


def _next_label(phrases: list[Phrase], start: int, end: int) -> int | None:
    """Where a label starts among the phrases between two colons, if an answer comes before it."""
    answers = [at for at in range(start, end - 1) if phrases[at].kind in _ANSWERS]
    if not answers:
        return None
    label = phrases[answers[-1] + 1 : end]
    is_label = label[0].kind in _IN_A_LABEL and label[-1].kind in _IN_A_LABEL
    return answers[-1] + 1 if is_label and not any(p.kind in ("stop", "comma") for p in label) else None
