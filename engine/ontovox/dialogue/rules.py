"""Which update rules apply in each game, and in what order."""

from collections.abc import Callable

from ontovox.dialogue import clarifying, confirming, deferring, details, group_rules, member_rules, number_rules, update
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Game, Identify, Pause, Review

Rule = Callable[[update.Update], bool]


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
RULES = {
    game: (
        number_rules.settle_units,
        update.refuse_out_of_range,
        number_rules.query_unlikely_values,
        confirming.doubt_unchanged_corrections,
        update.note_evidence,
        rule,
        update.reopen_named_items,
        update.set_aside_vague_claims,
        details.hold_details,
        update.store_sure_claims,
        details.store_details,
        member_rules.take_updates,
        number_rules.ask_between_values,
        confirming.open_confirmation,
        clarifying.open_clarifications,
        deferring.defer_the_rest,
    )
    for game, rule in _OWN_RULE.items()
}


def apply_rules(turn: update.Update) -> None:
    for rule in RULES[type(turn.state.game)]:
        if rule(turn):
            turn.response.rules.append(rule.__name__)
