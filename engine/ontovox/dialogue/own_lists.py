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
    if (roster := state.record.facts.get(item.name)) is None:
        return
    stored = {model.name_of(claim.about): claim for claim in state.latest}.get(item.name)
    is_described = None not in [entry.get(item.key_name) for entry in roster]
    touched = model.touched_by(state.latest)
    for name in implied_by(model, item, every_kind(item)):
        holds, is_implied = state.record.facts.get(name), name in implied_by(model, item, roster)
        is_unfounded = holds and not is_implied and is_described
        if stored and is_implied and not holds:
            update.store(Claim(model.key(name), True, turn=stored.turn, words=stored.words))
        elif name in touched and is_unfounded:
            # The yes is to something that has not been described yet.
            _replace(update, item, [*roster, new_member(item)])
        elif name in touched and holds is False and not stored:
            _deny(update, item, name, roster)
        elif stored and is_unfounded:
            _take_back(update, item, name, is_confirmed=not roster and stored.turn < update.turn)


def _deny(update: Update, item: Item, name: str, roster: Roster) -> None:
    _replace(update, item, [entry for entry in roster if entry and name not in _findings(update.model, item, entry)])


def _take_back(update: Update, item: Item, name: str, is_confirmed: bool) -> None:
    """A yes that the list no longer bears out is checked, unless the user has just confirmed that the list is empty."""
    denial = Claim(update.model.key(name), False, turn=update.turn, words=update.reading.text)
    if is_confirmed:
        update.store(denial)
        _replace(update, item, [])
    else:
        update.unconfirmed.append(denial._replace(doubt="nothing in the list bears it out"))


def _replace(update: Update, item: Item, entries: list[Member]) -> None:
    record = update.state.record
    if not entries:
        record.retract([item.name])
    elif entries != record.facts[item.name]:
        record.add(record.claims[item.name]._replace(value=Roster(entries)))
