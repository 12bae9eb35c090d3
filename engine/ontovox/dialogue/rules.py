"""Which update rules apply in each game, and in what order."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from ontovox.dialogue import clarifying, confirming, deferring, details, group_rules, member_rules, number_rules, update
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Game, Identify, Pause, Review

Rule = Callable[[update.Update], bool]
_UNIT_UNSAID = attrgetter("unit_unsaid")


def resolve_several(turn: update.Update) -> bool:
    is_of_details = details.is_about_details(turn.model, turn.state.game)
    return details.resolve_details(turn) if is_of_details else group_rules.resolve_several(turn)


_OWN_RULE: dict[type[Game], Rule] = {
    Ask: member_rules.resolve_more,
    AskSeveral: resolve_several,
    Confirm: confirming.resolve_confirmation,
    Clarify: clarifying.resolve_clarification,
    Identify: member_rules.resolve_identity,
    Review: update.resolve_review,
    Amend: update.resolve_review,
    Pause: update.resolve_nothing,
}


def _due(turn: update.Update) -> Iterator[Rule]:
    """The rules that may have something to do. Each condition is tested after the rules before it have run."""
    model, state, reading = turn.model, turn.state, turn.reading
    game = state.game
    if any(map(_UNIT_UNSAID, turn.claims)) or (isinstance(game, Ask) and game.held is not None):
        yield number_rules.settle_units
    yield update.refuse_out_of_range
    if model.checked:
        yield number_rules.query_unlikely_values
    if reading.spoken:
        yield confirming.doubt_unchanged_corrections
    if turn.policy:
        yield update.note_evidence
    if model.collections or not isinstance(game, Ask):
        yield _OWN_RULE[type(game)]
    if reading.named:
        yield update.reopen_named_items
    yield update.set_aside_vague_claims
    if model.details:
        yield details.hold_details
    yield update.store_sure_claims
    if state.held:
        yield details.store_details
    if model.collections:
        yield member_rules.take_updates
    if reading.query.namesakes and not model.plan.questions:
        yield number_rules.ask_between_values
    if turn.unconfirmed:
        yield confirming.open_confirmation
    if turn.vague or reading.ambiguities:
        yield clarifying.open_clarifications
    if reading.denies and not reading.beyond_tolerance:
        yield deferring.defer_the_rest


def apply_rules(turn: update.Update) -> None:
    for rule in _due(turn):
        if rule(turn):
            turn.response.rules.append(rule.__name__)
