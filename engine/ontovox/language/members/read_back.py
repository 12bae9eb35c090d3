"""Whom a reply to the read-back is about, if it names nobody: the speaker, or one of the family."""

from ontovox.language.lexicon.matching import Match
from ontovox.language.members.closing import agrees_to_all
from ontovox.language.members.outline import LINKING, SIDED, Outline
from ontovox.language.members.reference import gender_of
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.kinship import FEMALE, MALE

_OF_A_RELATIVE = SIDED | {"both", "next_one", "death", "onset"}
_AROUND_A_NUMBER = LINKING | {NUMBER, "aged", "years_old", "but", "about", "hedge"}


def may_be_of_family(model: DomainModel, expectation: Expectation, match: Match) -> bool:
    if expectation.move is not Move.REVIEW or expectation.collection not in model.relatives or not expectation.members:
        return False
    outline = Outline(match.phrases, match.words)
    if agrees_to_all(outline) and not expectation.amending:
        return True
    return model.plan.subject == "you" and (_is_of_a_relative(outline, expectation) or is_anyones(outline, expectation))


def is_anyones(outline: Outline, expectation: Expectation) -> bool:
    """Whether it is a bare number, which is offered as the speaker's own."""
    is_bare = NUMBER in outline.kinds and outline.kinds <= _AROUND_A_NUMBER and not _is_own(outline.rest)
    return is_bare and not _is_of_a_relative(outline, expectation)


def _is_of_a_relative(outline: Outline, expectation: Expectation) -> bool:
    rest, kinds = outline.rest, outline.kinds
    if _is_own(rest):
        return False
    if kinds & _OF_A_RELATIVE or any(gender_of(phrase, outline.words) in (FEMALE, MALE) for phrase in rest):
        return True
    if any(phrase.kind == "detail" and phrase.value != "number" for phrase in rest):
        return True
    if NUMBER in kinds:
        parts = (part for member in expectation.members or () for part in member.values() if isinstance(part, list))
        held = [value for part in parts for entry in part if isinstance(entry, dict) for value in entry.values()]
        is_held = any(phrase.kind == NUMBER and phrase.value.value in held for phrase in rest)
        return is_held or ("not" not in kinds and any(phrase[:2] == ("verb", "was") for phrase in rest))
    return "place" in kinds or ("finding" in kinds and any(phrase[:2] == ("verb", "was") for phrase in rest))


def _is_own(phrases: list[Phrase]) -> bool:
    return any(
        phrase[:2] == ("owner", "my") or (phrase.value == "first" and phrase_at(phrases, at + 1).kind != "think")
        for at, phrase in enumerate(phrases)
    )
