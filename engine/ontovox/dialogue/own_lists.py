"""Keeps the subject's own list in step with the findings that its entries imply."""

from ontovox.dialogue.rosters import new_member
from ontovox.dialogue.update import Update
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Facts
from ontovox.plan.items import Item
from ontovox.plan.members import Member, Roster


def implied_by(model: DomainModel, item: Item, roster: Roster | None) -> Facts:
    """Yes goes up from an entry's kind, as it does from any concept."""
    entries = roster or () if item.mirrors else ()
    return {name: True for entry in entries for name in _findings(model, item, entry)}


def every_kind(item: Item) -> Roster:
    return Roster(Member({item.key_name: value}) for value in (item.key.values if item.key else ()))


def _findings(model: DomainModel, item: Item, entry: Member) -> list[str]:
    assert item.key
    concept = model.choices[item.key.path].concepts.get(entry.get(item.key.name, ""))
    return model.items_above(concept) if concept else []


def keep_in_step(update: Update, item: Item) -> None:
    model, state = update.model, update.state
    assert item.key
    if (roster := state.record.facts.get(item.name)) is None:
        return
    stored = {model.name_of(claim.about): claim for claim in state.latest}
    touched = {name for claim in state.latest for name in model.items_touched(claim.about, claim.value)}
    for name in implied_by(model, item, every_kind(item)):
        holds, is_implied = state.record.facts.get(name), name in implied_by(model, item, roster)
        may_be_implied = is_implied or any(entry.get(item.key.name) is None for entry in roster)
        source = Claim(model.key(name), True, turn=update.turn, words=update.reading.text)
        if item.name in stored and is_implied and not holds:
            update.store(source._replace(turn=stored[item.name].turn, words=stored[item.name].words))
        elif name in touched and holds and not may_be_implied:
            # The yes is to something that has not been described yet.
            _replace(update, item, [*roster, new_member(item)])
        elif name in touched and holds is False and item.name not in stored:
            _replace(update, item, [entry for entry in roster if entry and name not in _findings(model, item, entry)])
        elif item.name in stored and holds and not roster and stored[item.name].turn < update.turn:
            # The user has confirmed that the list is empty.
            update.store(source._replace(value=False))
            _replace(update, item, [])
        elif item.name in stored and holds and not may_be_implied:
            update.unconfirmed.append(source._replace(value=False, doubt="nothing in the list bears it out"))


def _replace(update: Update, item: Item, entries: list[Member]) -> None:
    record = update.state.record
    if not entries:
        record.retract([item.name])
    elif entries != record.facts[item.name]:
        record.add(record.claims[item.name]._replace(value=Roster(entries)))
