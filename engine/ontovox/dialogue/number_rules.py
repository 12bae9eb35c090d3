"""The update rules for numbers that may be in the wrong unit, or too unlikely to take on trust."""

from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import Act
from ontovox.dialogue.update import Update
from ontovox.meaning import Move
from ontovox.plan.items import Item
from ontovox.plan.units import as_given


def settle_units(update: Update) -> bool:
    """A bare number is in the caller's usual unit or, if they have none, the only one that fits. Otherwise, ask."""
    if (
        isinstance(update.state.game, Ask)
        and update.state.game.held is not None
        and (update.claims or update.reading.answer)
    ):
        update.close_game()
    bare = [claim for claim in update.claims if claim.unit_unsaid]
    for claim in bare:
        item, position = update.model.items[claim.about], update.claims.index(claim)
        values, usual = in_each_unit(item, claim.value), update.state.record.facts.get(item.unit_from)
        has_usual = usual in (item.unit, *item.units)
        if usual in values or (len(values) < 2 and not (has_usual and values)):
            value = values[usual] if usual in values else next(iter(values.values()), claim.value)
            update.claims[position] = claim._replace(value=value)
        else:
            del update.claims[position]
            update.state.agenda.insert(0, Ask(item.name, held=claim.value, move=Move.CLARIFY))
    return bool(bare)


def ask_between_values(update: Update) -> bool:
    """An answer that lies across two bands of a scale is asked for again, between those."""
    for name, values in update.reading.query.namesakes.items():
        others = [game for game in update.state.agenda if not (isinstance(game, Ask) and game.item == name)]
        update.state.agenda[:] = [Ask(name, move=Move.CLARIFY, among=values), *others]
    return True


def in_each_unit(item: Item, number: float) -> dict[str, float]:
    """What a bare number comes to in each unit in which it is possible."""
    # No meter shows fractions of a unit that is finer than the item's own last decimal place.
    sizes = {unit: size for unit, size in item.units.items() if not (size < 0.1 and number % 1)}
    values = {unit: item.converted(number * size, as_given(number, unit)) for unit, size in sizes.items()}
    return {unit: value for unit, value in {item.unit: number, **values}.items() if item.admits(value)}


def query_unlikely_values(update: Update) -> bool:
    """A value that meets one of its item's `impossible` rules is checked, unless it has just been said twice."""
    model, game = update.model, update.state.game
    watched = [claim for claim in update.claims if claim.about in model.checked]
    if not watched:
        return False
    facts = update.state.record.facts | {
        claim.about: claim.value for claim in update.claims if claim.about in model.items
    }
    scope = model.enactor.scope(facts, update.state.progress)
    repeated = {(claim.about, repr(claim.value)) for claim in game.claims} if isinstance(game, Confirm) else set()
    queried = False
    for claim in watched:
        for rule in model.items[claim.about].impossible:
            if (claim.about, repr(claim.value)) not in repeated and rule.when.expression.evaluate(scope):
                pairs = ({item.name, item.over} for item in model.paired)
                reading = next((pair for pair in pairs if claim.about in pair), {claim.about})
                update.claims = [
                    c._replace(doubt=c.doubt or rule.say) if c.about in reading else c for c in update.claims
                ]
                update.response.remark(Act.QUERY, rule.say)
                queried = True
                break
    return queried
