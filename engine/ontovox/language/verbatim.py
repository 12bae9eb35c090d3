"""Reads the answers that no stage can: free text, and the sentences of an author's own grammar."""

import re

from ontovox.doubts import Doubt
from ontovox.grammar.tree import Grammar
from ontovox.language.chunks.literals import without_objection
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.meaning import Answer, Claim, Expectation, Move, Reading
from ontovox.plan.items import Item, ItemType

_OF_REACH = frozenset({Doubt.PAST, Doubt.CONFLICT, Doubt.SCOPE, Doubt.PARTIAL, Doubt.WHOSE})
_TRUTHS = {"yes": True, "no": False, "nope": False, "none": False, "unknown": None}


def read_verbatim(
    item: Item, key: str, vocabulary: Vocabulary, text: str, expectation: Expectation, general: Reading
) -> Reading:
    """A request, "I don't know" or a yes to a confirmation keeps its `general` meaning, if it stands alone."""
    checking = expectation.move is Move.CONFIRM
    is_general = bool(general.request) or [claim.value for claim in general.claims] == [None]
    if general.confidence == 1 and (is_general or (checking and general.answer is Answer.YES)):
        return general
    value = without_objection(text) if checking else text
    if item.grammar:
        claim = _by_grammar(vocabulary.own_grammars[item.name], item, key, value)
        return Reading([claim._replace(corrects=checking)]) if claim else general
    if value.strip() and not (checking and general.answer and value == text):
        return Reading([Claim(item.name, value.strip(), corrects=checking)])
    return general


def with_whole_reply(item: Item, text: str, reading: Reading) -> Reading:
    """The answer to an open question is kept whole. All that was read in it is put to the user at once."""
    said = [claim for claim in reading.claims if claim.about != item.name and _is_worth_offering(claim)]
    if not (said or reading.updates or reading.unread or reading.ambiguities or reading.answer):
        # A greeting, a request or "I don't know".
        return reading
    reading.claims = [Claim(item.name, text.strip()), *(c._replace(doubt=c.doubt or Doubt.VOLUNTEERED) for c in said)]
    for update in reading.updates:
        update.doubt = update.doubt or Doubt.VOLUNTEERED
    reading.answer, reading.request, reading.named = None, None, []
    return reading


def _is_worth_offering(claim: Claim) -> bool:
    """A denial in a story that may not reach the item is best left to the item's own question."""
    return claim.value is not None and (claim.value is not False or claim.doubt not in _OF_REACH)


def _by_grammar(grammar: Grammar, item: Item, key: str, text: str) -> Claim | None:
    from ontovox.grammar.parsing import literal_value, parse

    said = " ".join(re.sub(r"[,.!?]+(\s|$)", " ", text).split())
    if (tags := parse(grammar, said)) is None:
        return None
    value = literal_value(tags) or said
    if item.is_numeric:
        is_number = re.fullmatch(r"-?\d{1,12}(\.\d+)?", value)
        return Claim(item.name, float(value) if "." in value else int(value)) if is_number else None
    if item.type is ItemType.FINDING:
        kind = english().kind_of(value.casefold())
        return Claim(key, _TRUTHS[kind]) if kind in _TRUTHS else Claim(key, True, doubt=Doubt.INFERRED)
    return Claim(item.name, next((own for own in item.values if own.casefold() == value.casefold()), value))
