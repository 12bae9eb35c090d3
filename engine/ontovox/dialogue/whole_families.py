"""Keeps each person in either a family or its rest, and asks once for the rest at a brief pace."""

from ontovox.dialogue.games import Ask
from ontovox.dialogue.state import State
from ontovox.dialogue.update import Update
from ontovox.linking import DomainModel
from ontovox.meaning import Move
from ontovox.plan.items import Item
from ontovox.plan.members import Member, Roster


def with_the_rest(family: Roster, rest: Roster, turn: int) -> Roster:
    """The family, and then those of its rest who were told of before this turn, who may be about to join it."""
    if any(member.is_of_the_rest for member in family):
        return family
    whole = family.duplicate()
    for member in rest:
        if not member.sources or any(source.turn < turn for source in member.sources.values()):
            whole.append(member.duplicate())
            whole[-1].was, whole[-1].is_of_the_rest = member, True
    return whole


def _moved(family: Roster, rest: Roster) -> list[tuple[Member, Member]]:
    """Each member who is also among the rest, with their entry there."""
    pairs, left = [], list(rest)
    for member in family:
        is_unique = member.kin and member.kin.most == 1
        if same := [other for other in left if other == member.was or (is_unique and other.kin == member.kin)]:
            pairs.append((member, same[0]))
            left.remove(same[0])
    return pairs


def without_members(rest: Roster, family: Roster) -> Roster:
    others = rest.duplicate()
    if moved := [other for _, other in _moved(family, rest)]:
        others[:], others.focus = others.without(moved), None
    return others


def keep_apart(update: Update, item: Item) -> None:
    """Whoever has joined the family leaves its rest, and keeps what was said of them."""
    record = update.state.record
    family, rest = record.facts.get(item.name) or Roster(), record.facts.get(item.rest) or Roster()
    if not (_moved(family, rest) or any(member.was for member in family)):
        return
    joined = family.duplicate()
    for member, other in _moved(joined, rest):
        member.update({name: value for name, value in other.items() if name not in member})
        member.sources = other.sources | member.sources
    for member in joined:
        member.was = None
    record.add(record.claims[item.name]._replace(value=joined))
    others = without_members(rest, family)
    if rest and not others and others.is_volunteered:
        record.retract([item.rest])
    elif others != rest:
        record.add(record.claims[item.rest]._replace(value=others))


def question_of_the_rest(model: DomainModel, state: State) -> Ask | None:
    """It is due once the family has been gone through, unless nothing is known of the family."""
    facts = state.record.facts
    for item in (model.items[name] for name in model.relatives):
        if not item.rest_of or facts.get(item.rest_of) is None or state.progress.cut_short:
            continue
        rest = facts.get(item.name)
        if item.name not in facts or (rest is not None and rest.is_volunteered):
            return Ask(item.name)
        if rest and not rest.unsure and (path := model.enactor.scopes.next_question(item.name, rest)):
            return Ask(item.name, path, Move.CLARIFY)
    return None
