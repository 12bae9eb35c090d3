"""Says where each fact came from."""

from typing import Any

from ontovox.catalogue import say
from ontovox.dialogue.record import Record
from ontovox.linking import DomainModel
from ontovox.meaning import Claim
from ontovox.plan.genes.estimates import Figure
from ontovox.plan.members import Member
from ontovox.prompts.phrasing import Phrasing, listed

NOT_ANSWERED = say("provenance.unanswered")


def explain_fact(model: DomainModel, phrasing: Phrasing, record: Record, path: str) -> str:
    name, *steps = [path] if path in model.details else path.split(".")
    if derive := model.plan.item(name).derive:
        names = derive.expression.inputs if isinstance(derive.expression, Figure) else derive.names
        sources = [phrasing.bare(source) for source in names if source in model.items]
        return say("provenance.derived", sources=listed(sources))
    if steps:
        return _explain_member(record.facts.get(name), steps)
    if not (support := record.support(name)):
        return NOT_ANSWERED
    claim = support[0]
    if claim.about == model.key(name):
        return _origin(claim)
    return say("provenance.implied", claim=phrasing.brief(claim.about, claim.value), origin=_origin(claim))


def _explain_member(holder: Any, steps: list[str]) -> str:
    try:
        for step in steps[:-1]:
            holder = holder[int(step) if isinstance(holder, list) else step]
    except (LookupError, TypeError, ValueError):
        return NOT_ANSWERED
    if not isinstance(holder, Member) or steps[-1] not in holder:
        return NOT_ANSWERED
    return _origin(holder.sources.get(steps[-1]))


def _origin(claim: Claim | None) -> str:
    if not claim or not claim.turn:
        return say("provenance.known")
    if claim.reader:
        return say("provenance.found", turn=claim.turn, words=claim.words, reader=claim.reader)
    return say("provenance.said" if claim.words else "provenance.given_up", turn=claim.turn, words=claim.words)
