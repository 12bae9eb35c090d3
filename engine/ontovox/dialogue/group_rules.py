"""The update rules for a question about several items at once."""

from ontovox.dialogue.deferring import defer_denials
from ontovox.dialogue.games import Ask, AskSeveral, Form
from ontovox.dialogue.update import Update
from ontovox.doubts import MILD
from ontovox.meaning import Answer, Claim, Value


def resolve_several(update: Update) -> bool:
    """A no settles just what the question named, and a yes is narrowed. Whatever is left open is asked again."""
    game, state, answer = update.state.game, update.state, update.reading.answer
    assert isinstance(game, AskSeveral)
    if game.is_of_findings:
        update.claims = [_as_listed(update, game, claim) for claim in update.claims]
    touched = update.model.touched_by(update.claims)
    left = [name for name in game.items if name not in touched]
    if game.form is Form.WHICH and (answer or len(left) < len(game.items) or _names_one(update, game)):
        update.close_game()
    if game.form is Form.EVERYTHING:
        state.is_opened = update.response.accepted = True
    elif answer is Answer.UNKNOWN:
        update.claims += _each(update, left, None)
    elif game.form is Form.VALUES:
        state.singly |= set(left)
    elif answer is Answer.NO or (game.form is Form.WHICH and _names_one(update, game)):
        _deny(update, game, left)
    elif answer is Answer.YES and not _names_one(update, game):
        _narrow(update, game, left)
    return True


def _as_listed(update: Update, game: AskSeveral, claim: Claim) -> Claim:
    """ "A lump" is the one lump that the question named, if only its place sets it apart. "Pain" is not severe pain."""
    model = update.model
    if claim.value is not True or claim.about == game.concept or model.items_above(claim.about):
        return claim
    below = model.items_below(claim.about)
    listed = [name for name in game.items if name in below]
    if len(listed) != 1 or any(map(update.state.record.facts.get, below)):
        return claim
    kind = model.key(listed[0])
    is_meant = model.differs_by_place(claim.about, kind) and below.keys().isdisjoint(model.items_above(kind)[1:])
    return claim._replace(about=kind) if is_meant else claim


def _names_one(update: Update, game: AskSeveral) -> bool:
    """Whether the reply affirms one of the findings, or something more general that will be narrowed anyway."""
    model = update.model
    affirmed = (claim.about for claim in update.claims if claim.value is True)
    named = (name for about in affirmed for name in (*model.items_touched(about, True), *model.items_below(about)))
    return bool(update.reading.ambiguities) or not set(game.items).isdisjoint(named)


def _deny(update: Update, game: AskSeveral, left: list[str]) -> None:
    model, doubt = update.model, update.reading.answer_doubt
    vague = (c.about for c in update.claims if c.value is True and not model.items_above(c.about))
    unsettled = {name for concept in vague for name in model.items_below(concept)}
    denied = [name for name in left if name not in unsettled]
    if _names_one(update, game) and (doubt in MILD or update.reading.answer is not Answer.NO):
        # "Just the cough", or "the cough" when asked which. What an alert depends on is asked again.
        defer_denials(update, [name for name in denied if name not in model.watched])
    else:
        update.claims += _each(update, denied, False)


def _narrow(update: Update, game: AskSeveral, left: list[str]) -> None:
    if len(left) == 1:
        update.claims += _each(update, left, True)
    elif game.form is Form.WHICH:
        # A yes is no answer to "which?", so each is asked by itself.
        update.state.agenda[:0] = map(Ask, left)
    elif left:
        update.state.agenda.append(AskSeveral(tuple(left), Form.WHICH, game.concept))
        update.response.accepted = True


def _each(update: Update, names: list[str], value: Value) -> list[Claim]:
    doubt, text = update.reading.answer_doubt, update.reading.text
    return [Claim(update.model.key(name), value, doubt=doubt, turn=update.turn, words=text) for name in names]
