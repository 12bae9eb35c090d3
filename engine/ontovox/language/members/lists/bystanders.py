"""Finds what a reply names without saying it of a member: "I weigh 80 kg", "50 with the bed", "nobody said so"."""

from collections.abc import Iterator

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english
from ontovox.language.members.lists.mentions import MENTION
from ontovox.language.members.lists.words import DETAIL, KIND
from ontovox.language.phrases import nearest, next_position, phrase_at
from ontovox.language.utterance import NUMBER, SKIPPED, Phrase
from ontovox.plan.items import Item

BREAKS = frozenset({"comma", "stop", "and", "but", "query", "fix"})
_QUIET = frozenset({"filler"})
_BEFORE_VALUE = _QUIET | {"about", "not", "hedge", "only", "also"}


def _clauses(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    start = 0
    for at, phrase in enumerate(phrases):
        if phrase.kind in BREAKS and phrase.value != "adding":
            yield phrases[start:at]
            start = at
    yield phrases[start:]


def with_disclaimers(phrases: list[Phrase]) -> list[Phrase]:
    """ "Nobody" and "nothing else" end the list only if they are not the subject of a detail or a kind."""
    found = []
    for clause in _clauses(phrases):
        at = next((at for at, phrase in enumerate(clause) if phrase.kind == "done"), len(clause))
        subject, said = phrase_at(clause, at), {phrase.kind for phrase in clause[at:]}
        if subject.value == "nobody" and (DETAIL in said or {"verb", KIND} <= said):
            clause[at] = subject._replace(kind="wrong", value="unsaid")
        elif subject.value == "else" and DETAIL in said:
            clause[at:] = [subject._replace(kind=SKIPPED, value="", end=clause[-1].end)]
        elif subject.value == "else" and [phrase.kind for phrase in clause[at + 1 :]] == [KIND]:
            clause[-1] = clause[-1]._replace(kind=SKIPPED, value="")
        found += clause
    return found


def without_bystanders(phrases: list[Phrase], words: list[str], part: Item | None) -> list[Phrase]:
    """Words that are not understood stand in for a yardstick, and for a value that is not one member's."""
    found = []
    for clause in _clauses(phrases):
        numbers = sum(phrase.kind == NUMBER for phrase in clause)
        links = {
            at: nearest(clause, at, -1, _QUIET)
            for at, phrase in enumerate(clause)
            if phrase.kind == MENTION and phrase.value.definite
        }
        # "The sofa is 50 plus the bed is 30" has a number for each.
        shared = numbers == 1 and any(link.kind == "with" or link.value == "adding" for link in links.values())
        for at, phrase in enumerate(clause):
            if at in links:
                apart = links[at].kind == "than" or (numbers > 0 and links[at].kind == "deny")
            else:
                apart = phrase.kind == NUMBER and shared
                apart |= phrase.kind in (NUMBER, DETAIL) and _is_the_speakers(clause, at, words, part)
            found.append(phrase._replace(kind=SKIPPED, value="") if apart else phrase)
    return found


def _is_the_speakers(clause: list[Phrase], at: int, words: list[str], part: Item | None) -> bool:
    """The question may itself be about the speaker: "are you allergic to it?"."""
    at = next_position(clause, at, -1, _BEFORE_VALUE)
    link = phrase_at(clause, at)
    if link.value in ("be", "was") or (link.kind == "measure" and link.value.startswith("weight")):
        link = nearest(clause, at, -1, _BEFORE_VALUE)
    elif link.kind != "who_is" or words[link.start].endswith("ve"):
        return False
    if link.kind not in ("who", "who_is") or link.value not in ("first", "second"):
        return False
    return not (part and any(english().kind_of(word) == "who" for word in tokenize(part.question)))
