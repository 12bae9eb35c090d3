"""A pasted form, whose line breaks may be lost: "cough: no fever: yes", "[x] cough [ ] fever"."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from ontovox.grammar.tokens import PUNCTUATION
from ontovox.language.lexicon.matching import Match
from ontovox.language.phrases import kinds_of, nearest, next_position, phrase_at
from ontovox.language.utterance import BREAKS, HEADS, NOMINALS, NUMBER, PEOPLE, SKIPPED, Phrase

_AFTER_LABEL = ("colon", "query")
_MARKS = frozenset(mark for mark, kind in PUNCTUATION.items() if kind in _AFTER_LABEL)
_IN_A_LABEL = NOMINALS | {"item", "aged", "word", "any", "person", "filler", PEOPLE}
_NAMING = HEADS | {"item", "aged", "feature"}
_ANSWERS = frozenset({"yes", "no", "nope", "none", "unknown", "absent", "normal", "hedge", "value", "unit", NUMBER})


def with_form_breaks(match: Match) -> Match:
    """Puts a stop before each label that follows another's answer, so that no answer runs on to the next label."""
    if "box" in kinds_of(match.phrases):
        match = match.with_phrases(_with_boxes_read(match.phrases))
    if _MARKS.isdisjoint(match.words):
        return match
    phrases = list(_with_headings_read(match.phrases))
    marks = [at for at, phrase in enumerate(phrases) if phrase.kind in _AFTER_LABEL]
    if len(marks) < 2:
        return match.with_phrases(phrases)
    starts = {start for one, other in pairwise(marks) if (start := _next_label(phrases, one + 1, other))}
    parted: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if at in starts:
            parted.append(_stop_before(phrase))
        if starts and phrase.kind == "query" and phrase_at(phrases, at + 1).kind in _ANSWERS:
            # In a form, the question mark of "cough? no" is a colon.
            phrase = phrase._replace(kind="colon")
        elif phrase.kind in _ANSWERS - {"value"} and _follows_unknown_label(parted):
            phrase = phrase._replace(kind=SKIPPED, value="")
        elif phrase.kind == "colon" and _is_blank(phrases, at):
            del parted[len(parted) - len(_label_before(parted)) :]
        parted.append(phrase)
    return match.with_phrases(parted)


def _stop_before(phrase: Phrase) -> Phrase:
    return Phrase("stop", "", phrase.start, phrase.start)


def _with_boxes_read(phrases: list[Phrase]) -> list[Phrase]:
    """The boxes come before their labels unless the last ends the form. One that is empty may only have been left."""
    leads = nearest(phrases, len(phrases), -1, BREAKS).kind != "box"
    read: list[Phrase] = []
    for phrase in phrases:
        if phrase.kind != "box":
            read.append(phrase)
            continue
        answer = [] if phrase.value else [phrase._replace(kind="deny" if leads else "absent", value="unticked")]
        read += [_stop_before(phrase), *answer] if leads else [*answer, _stop_before(phrase)]
    return read


def _with_headings_read(phrases: list[Phrase]) -> Iterator[Phrase]:
    """ "Absent: cough, fever" denies all that it heads, and the plus of "cough: +" is a yes."""
    for at, phrase in enumerate(phrases):
        before, after = phrase_at(phrases, at - 1), phrase_at(phrases, at + 1)
        if _is_heading(phrases, at):
            yield _stop_before(phrase)
            yield phrase._replace(kind="filler" if phrase.kind in ("seen", "yes") else "deny", value="")
        elif before.kind == "colon" and phrase[:2] == ("and", "adding") and after.kind != NUMBER:
            yield phrase._replace(kind="yes", value="")
        elif not _is_heading(phrases, at - 1):
            yield phrase


def _is_heading(phrases: list[Phrase], at: int) -> bool:
    is_label = phrase_at(phrases, at + 1).kind == "colon" and phrase_at(phrases, at - 1).kind != "colon"
    return is_label and "heading" in phrase_at(phrases, at).classes


def _is_blank(phrases: list[Phrase], colon: int) -> bool:
    """Whether a label's line ends with no answer, and the next line, if any, has a label of its own."""
    start = next_position(phrases, colon, 1, {"stop"})
    following = next_position(phrases, start - 1, 1, _IN_A_LABEL | {"in"})
    return start == len(phrases) or (start > colon + 1 and phrase_at(phrases, following).kind in _AFTER_LABEL)


def _label_before(earlier: list[Phrase]) -> list[str]:
    return list(takewhile(lambda kind: kind not in BREAKS, kinds_of(reversed(earlier))))


def _follows_unknown_label(earlier: list[Phrase]) -> bool:
    """The answer to such a label is no answer to the question."""
    if phrase_at(earlier, len(earlier) - 1).kind != "colon":
        return False
    label = _label_before(earlier[:-1])
    return (SKIPPED in label or "unit" in label) and _NAMING.isdisjoint(label)


def _next_label(phrases: list[Phrase], start: int, end: int) -> int | None:
    """Where a label starts among the phrases between two colons, if an answer comes before it."""
    answers = [at for at in range(start, end - 1) if phrases[at].kind in _ANSWERS]
    if not answers:
        return None
    label = phrases[answers[-1] + 1 : end]
    is_label = label[0].kind in _IN_A_LABEL and label[-1].kind in _IN_A_LABEL
    return answers[-1] + 1 if is_label and not any(p.kind in ("stop", "comma") for p in label) else None
