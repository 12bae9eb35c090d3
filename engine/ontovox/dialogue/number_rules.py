"""The update rules for numbers that may be in the wrong unit, or too unlikely to take on trust."""

from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import Act
from ontovox.dialogue.update import Update
from ontovox.meaning import Claim, Move
from ontovox.plan.items import Item
from ontovox.plan.units import as_given


def settle_units(update: Update) -> bool:
    """A bare number is in the caller's usual unit, or in the only one that makes it possible. Otherwise, ask."""
    if (
        isinstance(update.state.game, Ask)
        and update.state.game.held is not None
        and (update.claims or update.reading.answer)
    ):
        update.close_game()
    bare = [claim for claim in update.claims if claim.unit_unsaid]
    for claim in bare:
        item, position = update.model.items[claim.about], update.claims.index(claim)
        values = _readings(item, claim, update.state.record.facts.get(item.unit_from))
        update.claims[position : position + 1] = [claim._replace(value=values[0])] if len(values) == 1 else []
        if len(values) > 1:
            update.state.agenda.insert(0, Ask(item.name, held=claim.value, move=Move.CLARIFY))
    return bool(bare)


def _readings(item: Item, claim: Claim, usual: str | None) -> list[float]:
    values = {
        unit: item.converted(claim.value * size, as_given(claim.value, unit)) for unit, size in item.units.items()
    }
    values = {item.unit: claim.value, **values}
    if usual in values:
        return [values[usual]]
    # No meter shows fractions of a unit that is finer than the item's own last decimal place.
    too_fine = {unit for unit, size in item.units.items() if size < 0.1 and claim.value % 1}
    return [value for unit, value in values.items() if item.admits(value) and unit not in too_fine] or [claim.value]


def query_unlikely_values(update: Update) -> bool:
    """A value that meets one of its item's `impossible` rules is checked, unless it has just been said twice."""
    model, game = update.model, update.state.game
    watched = [claim for claim in update.claims if claim.about in model.items and model.items[claim.about].impossible]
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
                update.claims = [c._replace(doubt=rule.say) if c.about in reading else c for c in update.claims]
                update.response.remark(Act.QUERY, rule.say)
                queried = True
                break
    return queried
