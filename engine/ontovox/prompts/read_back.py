"""Words the read-back. In a brief interview it is in parts, so that what is present stands out."""

from ontovox.catalogue import say
from ontovox.dialogue.expecting import read_back
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Pace, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Roster
from ontovox.prompts.phrasing import Phrasing, capitalised, listed, sentence

_PRESENT, _ABSENT, _UNKNOWN = "read_back.present", "read_back.absent", "read_back.unknown"
_MOST_LINES = 12


def review(model: DomainModel, phrasing: Phrasing, state: State) -> str:
    facts = read_back(state)
    lines = []
    if any(_is_an_answer(model, phrasing, name) for name in facts):
        lined = [name for name in model.items if _is_an_answer(model, phrasing, name) or _takes_a_line(model, name)]
        lines = _lines(model, phrasing, state, {name: facts.pop(name) for name in lined if name in facts})
    elif state.pace is Pace.STEPWISE:
        return say("ask.review", record=phrasing.record(facts))
    return say("read_back.whole", parts=" ".join([*lines, *_in_parts(model, phrasing, facts)]))


def _in_parts(model: DomainModel, phrasing: Phrasing, facts: Facts) -> list[str]:
    parts: dict[str, list[str]] = {_PRESENT: [], _ABSENT: [], _UNKNOWN: []}
    for name in [name for name in model.items if name in facts and name not in model.unspoken]:
        if part := _part_for(model.items[name], facts[name]):
            value = facts.pop(name)
            parts[part].append(
                phrasing.detailed([(name, value)], facts)[0] if part == _PRESENT else phrasing.bare(name)
            )
    families = {name: facts.pop(name) for name in model.relatives if facts.get(name)}
    rest = phrasing.record(facts)
    sentences = [rest and sentence(rest), *(say(key, things=listed(things)) for key, things in parts.items() if things)]
    for name, family in families.items():
        told = [family] if model.items[name].rest_of else [Roster([member]) for member in family]
        sentences += [sentence(phrasing.brief(name, each)) for each in told]
    return [*filter(None, sentences)]


def summary(model: DomainModel, phrasing: Phrasing, facts: Facts) -> str:
    answers = [name for name in model.items if name in facts and _is_an_answer(model, phrasing, name)]
    record = phrasing.record({name: value for name, value in facts.items() if name not in answers})
    if not answers:
        return say("remarks.summary", record=record)
    lines = [*(_line(phrasing, name, facts[name]) for name in answers), record and sentence(record)]
    return say("remarks.summary_in_lines", parts=" ".join(filter(None, lines)))


def _is_an_answer(model: DomainModel, phrasing: Phrasing, name: str) -> bool:
    return phrasing.is_nameless(name) and name not in model.unspoken


def _line(phrasing: Phrasing, name: str, value: Value) -> str:
    return say("scales.line", topic=capitalised(phrasing.topic(name)), answer=phrasing.answer(name, value))


def _takes_a_line(model: DomainModel, name: str) -> bool:
    item = model.items[name]
    return not (item.type is ItemType.FINDING or item.detail_of or item.is_family or name in model.unspoken)


def _lines(model: DomainModel, phrasing: Phrasing, state: State, answers: Facts) -> list[str]:
    """A line for each of a questionnaire's answers. Of a long one, only those not yet said back, or left unknown."""
    listing = list(answers)
    if len(answers) > _MOST_LINES:
        unheard = {model.name_of(claim.about) for claim in (*state.deferred, *state.latest)}
        given = (name for name in answers if not any(claim.turn for claim in state.record.support(name)))
        unheard.update(given)
        listing = [name for name in answers if name in unheard or answers[name] is None or name in model.collections]
        listing = listing if len(answers) - len(listing) > 1 else list(answers)
    lines = [_line(phrasing, name, answers[name]) for name in listing]
    unlisted = len(answers) - len(listing)
    return [*lines, say("scales.unlisted", count=unlisted)] if unlisted else lines


def _part_for(item: Item, value: Value) -> str:
    """Empty for what is no named finding, and for a no that has words of its own."""
    if item.type is not ItemType.FINDING or (item.question and not (item.concept or item.label)):
        return ""
    if value is None:
        return _UNKNOWN
    return _PRESENT if value or item.of else "" if item.denial else _ABSENT
