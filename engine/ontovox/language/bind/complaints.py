"""Tells which clauses of a reply to an open question are no part of the speaker's present complaint."""

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context
from ontovox.language.phrases import nearest
from ontovox.language.utterance import BREAKS, Clause


def is_beside_the_complaint(context: Context, clause: Clause) -> bool:
    asked = context.asked
    if not (asked and asked.is_open and not asked.is_choice):
        return False
    return any(test(context, clause) for test in (_is_history, _has_gone, _is_anothers, _denies_anothers))


def _is_history(context: Context, clause: Clause) -> bool:
    """ "I used to get headaches" tells of none now. "When I was out" may be today."""
    phrases = context.phrases[clause.start : clause.end]
    is_past = clause.verb in ("had", "was") or any(phrase.value == "habit" for phrase in phrases)
    return clause.over and is_past and not any("temporal" in phrase.classes for phrase in phrases)


def _has_gone(context: Context, clause: Clause) -> bool:
    """ "I had a cough but that's gone", unless there were two things, or more is said of it."""
    if clause.verb not in ("had", "was") or clause.negative or sum(bool(group.head) for group in clause.groups) != 1:
        return False
    later = [each for each in context.clauses if each.start >= clause.end and each.start < each.end]
    if not later or later[0].subject != "it" or later[0].negative or later[0].groups or later[0].doubt:
        return False
    end = later[0].end
    if context.kinds[end : end + 1] != ["absent"] or nearest(context.phrases, end, 1, {"filler"}).kind not in BREAKS:
        return False
    return all(any(group.head for group in each.groups) for each in later[1:] if each.subject or each.groups)


def _is_anothers(context: Context, clause: Clause) -> bool:
    """ "My son is ill, he's had a fever", but not "my wife, she noticed a rash"."""
    if clause.subject != "third" or clause.inherited_doubt != Doubt.WHOSE or not context.model.plan.is_about_the_user:
        return False
    is_had = clause.verb in ("be", "was", "have", "had") and not clause.perceives
    before = context.kinds[clause.at : next((group.at for group in clause.groups if group.head), clause.at)]
    return is_had and "person" in context.kinds[: clause.at] and {"skipped", "the"}.isdisjoint(before)


def _denies_anothers(context: Context, clause: Clause) -> bool:
    """The end of "I have a cough. My wife has a fever, but I haven't had one" does not take back the cough."""
    if not clause.negative or any(group.head or group.places or group.qualities for group in clause.groups):
        return False
    naming = [each for each in context.clauses if each.end <= clause.start and any(g.head for g in each.groups)]
    return bool(naming) and naming[-1].inert == "person"
