"""The yes, no or "don't know" that a reply about a collection of things may open with."""

from itertools import takewhile
from typing import NamedTuple

from ontovox.language import doubts
from ontovox.language.members.lists.bystanders import BREAKS
from ontovox.language.members.lists.mentions import MENTION
from ontovox.language.members.lists.numbers import LABEL
from ontovox.language.members.lists.words import DETAIL
from ontovox.language.phrases import QUIET
from ontovox.language.utterance import Phrase
from ontovox.meaning import Answer
from ontovox.plan.items import Item, ItemType

_ANSWERS = {"yes": Answer.YES, "no": Answer.NO, "nope": Answer.NO, "none": Answer.NO, "unknown": Answer.UNKNOWN}
_CHECKED = {"ok": Answer.YES, "wrong": Answer.NO}
_LEADING = QUIET | {"who", "who_is", "fix", "think"}
_SHORT = frozenset({"who", "who_is", "it", "it_is", "there", "there_is", "verb", "not", "think", "hedge", "any"})


class Opening(NamedTuple):
    answer: Answer | None = None
    length: int = 0
    """How many phrases it takes up."""
    objects: bool = False
    """Whether it is a no that may be to what was last heard, as in "no, 600"."""
    doubt: str = ""


def opening_answer(phrases: list[Phrase], checking: bool, part: Item | None) -> Opening:
    is_polar = not part or part.type is ItemType.FINDING
    clause = list(takewhile(lambda phrase: phrase.kind not in ("and", "but"), phrases))
    if is_polar and (short := _short_answer(clause)):
        return short
    at = next((at for at, phrase in enumerate(phrases) if phrase.kind not in _LEADING), len(phrases))
    if at == len(phrases):
        return Opening()
    first, rest = phrases[at], phrases[at + 1 :]
    if first.kind == "done" and not part:
        return Opening(Answer.YES if checking else Answer.NO, at + 1)
    answer = (_ANSWERS | _CHECKED if checking else _ANSWERS).get(first.kind)
    if answer is None or (rest and _leads_into(first, rest, part)):
        return Opening()
    if is_polar and (short := _short_answer(rest)):
        return Opening(answer, len(phrases), doubt=short.doubt if short.answer is answer else doubts.CONFLICT)
    said = [phrase for phrase in rest if phrase.kind not in QUIET]
    if len(said) == 2 and said[0].kind == "fix" and said[1].kind in _ANSWERS:
        return opening_answer(said[1:], checking, part)._replace(length=len(phrases))
    onward = said[0].kind if said else ""
    doubted = first.value == "hedged" or any(phrase.kind == "think" for phrase in phrases[:at])
    doubted |= any(_ANSWERS.get(phrase.kind, answer) is not answer for phrase in rest[-1:])
    objects = answer is Answer.NO and onward not in ("", "and", "but", "done", "in", "only")
    return Opening(answer, at + 1, objects, doubts.HEDGED if doubted else "")


def _short_answer(phrases: list[Phrase]) -> Opening | None:
    """ "I do", "it isn't", "maybe"."""
    kinds = [phrase.kind for phrase in phrases if phrase.kind not in QUIET]
    if not _SHORT.issuperset(kinds) or ({"verb", "not", "hedge"}.isdisjoint(kinds) and kinds[-1:] != ["it_is"]):
        return None
    # "Not with me" and "not at the moment" deny less than was asked.
    narrowed = "not" in kinds and any(phrase.kind == "filler" and not phrase.value for phrase in phrases)
    doubt = doubts.HEDGED if narrowed or "think" in kinds or "hedge" in kinds or kinds.count("not") > 1 else ""
    return Opening(Answer.NO if "not" in kinds else Answer.YES, len(phrases), doubt=doubt)


def _leads_into(first: Phrase, rest: list[Phrase], part: Item | None) -> bool:
    """Whether it is part of what follows: "no receipt", "yes for the TV", "I don't know its weight"."""
    if first.kind == "unknown":
        return any(phrase.kind in (MENTION, DETAIL, LABEL, "measure") for phrase in rest)
    if first.kind == "none":
        return any(phrase.kind == DETAIL for phrase in takewhile(lambda phrase: phrase.kind not in BREAKS, rest))
    if first.kind == "nope":
        return rest[0].kind in (MENTION, DETAIL)
    if rest[0].kind == "in":
        return bool(part and part.type is ItemType.FINDING) and any(phrase.kind == MENTION for phrase in rest[:2])
    bare = rest[0].kind == MENTION and not (rest[0].value.definite or rest[0].value.indefinite or rest[0].value.every)
    return first.kind == "no" and (rest[0].kind == DETAIL or (bare and not rest[0].value.count))
