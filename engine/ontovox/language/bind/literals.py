"""Binds the dates and digit strings of a reply, and decides how they stand beside whatever else it says."""

from ontovox.language.doubts import Doubt
from ontovox.language.utterance import NUMBER, Utterance, Written
from ontovox.language.weigh import Policy, Verdict, weigh
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Reading
from ontovox.plan.items import Item, ItemType

_DISOWNING = frozenset({"no", "nope", "wrong"})
_TAKING_BACK = _DISOWNING | {"fix", "request"}


def bind_written(item: Item, utterance: Utterance) -> Claim | None:
    """The last date or digit string that is not denied, unless it is disowned or has a rival."""
    kinds = [phrase.kind for phrase in utterance.phrases]
    meant = _asserted(utterance)
    if not meant or (meant[1:] and _TAKING_BACK.isdisjoint(kinds[meant[-2] : meant[-1]])):
        return None
    value, doubt = utterance.phrases[meant[-1]].value
    after = kinds[meant[-1] + 1 :]
    if not value or not _DISOWNING.isdisjoint(after) or after[-1:] == ["not"]:
        return None
    holds = {
        Doubt.SCOPE: "not" in kinds and meant[-1] not in utterance.contrasts.values(),
        Doubt.CORRECTED: not _TAKING_BACK.isdisjoint(after),
        Doubt.SKIPPED: NUMBER in after or any(clause.doubt or clause.inert for clause in utterance.clauses),
    }
    verdict, reason = weigh(Policy.LITERAL, [doubt, *(each for each in holds if holds[each])])
    return None if verdict is Verdict.DROP else Claim(item.name, value, doubt=reason)


def _asserted(utterance: Utterance) -> list[int]:
    said = (each for clause in utterance.clauses if not clause.inert for each in clause.said if not each.denied)
    return [each.at for each in said if isinstance(utterance.phrases[each.at].value, Written)]


def beside_written(
    model: DomainModel, asked: Item, own: Claim | None, general: Reading, kinds: set[str]
) -> Reading | None:
    """News of other items while a date or digits are asked for. A bare number is an attempt at those.

    `kinds` are those of the reply's phrases, less any name of the item that is asked for.
    """
    others = [claim for claim in general.claims if set(model.items_touched(claim.about, claim.value)) - {asked.name}]
    own = own if own and asked.admits(own.value) else None
    if any(claim.about in model.items and model.items[claim.about].is_numeric for claim in others):
        is_meant = "item" in kinds or (not own and not kinds.isdisjoint({"unit", *_TAKING_BACK, "not"}))
        return general if is_meant else None
    if not others or (own and asked.type is ItemType.DIGITS):
        return None
    return Reading([own, *others]) if own else general
