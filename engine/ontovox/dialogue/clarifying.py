"""The rules that ask which finding a vague or ambiguous word meant, and take the answer."""

from ontovox.dialogue.games import Ask, Clarify, Confirm
from ontovox.dialogue.update import Update
from ontovox.meaning import Answer, Claim


def open_clarifications(update: Update) -> bool:
    state = update.state
    games = [Clarify(ambiguity.concepts) for ambiguity in update.reading.ambiguities if len(ambiguity.concepts) > 1]
    loose = [ambiguity.concepts[0] for ambiguity in update.reading.ambiguities if len(ambiguity.concepts) == 1]
    games += [Clarify((concept,)) for concept in loose if state.record.changes(Claim(concept, True))]
    for concept in update.vague + [concept for concept in loose if not update.model.items_above(concept)]:
        if candidates := _candidates(update, concept):
            games.append(_narrowing(update, concept, candidates))
            update.raise_topic(concept)
    position = sum(isinstance(game, Confirm) for game in state.agenda)
    state.agenda[position:position] = [game for game in dict.fromkeys(games) if game not in state.agenda]
    update.response.accepted |= bool(games)
    return bool(games)


def _candidates(update: Update, concept: str) -> list[str]:
    """The items still open; failing that, those denied earlier, which the user may be correcting."""
    model, record = update.model, update.state.record
    pending = model.touched_by(update.unconfirmed)
    below = model.items_below(concept)
    if any(item in pending or record.facts.get(item) for item in below):
        return []
    still_open = [item for item in below if item not in record.facts]
    return still_open or [item for item in below if all(claim.turn < update.turn for claim in record.support(item))]


def _narrowing(update: Update, concept: str, candidates: list[str]) -> Clarify:
    model = update.model
    concepts = dict.fromkeys(model.concept_of[item] for item in candidates)
    widest = tuple(c for c in concepts if not any(w != c and w in concepts for w in model.ontology.ancestors(c)))
    just_asked = update.state.game == Ask(candidates[0])
    presumed = len(widest) == 1 and (just_asked or model.differs_by_place(concept, widest[0]))
    name = next((claim.name for claim in update.reading.claims if claim.about == concept), "")
    return Clarify(widest or tuple(concepts), concept, presumed, name)


def resolve_clarification(update: Update) -> bool:
    """Yes takes the one candidate on offer. No only says that it was not meant, which is not to deny it."""
    game, ontology = update.state.game, update.model.ontology
    assert isinstance(game, Clarify)
    affirmed = [claim.about for claim in update.claims if claim.value is True]
    scope = (game.concept,) if game.concept else game.candidates
    narrowed = any(ontology.is_a(concept, wider) and concept != game.concept for concept in affirmed for wider in scope)
    if game.offer and update.reading.answer is Answer.YES and not narrowed:
        claim = Claim(game.offer, True, doubt=update.reading.answer_doubt, turn=update.turn, words=update.reading.text)
        if claim.doubt or not update.model.items_above(game.offer):
            update.claims.append(claim)
        else:
            update.store(claim)
    elif update.reading.answer in (Answer.NO, Answer.UNKNOWN):
        update.state.topics = [topic for topic in update.state.topics if topic != game.concept]
    elif not narrowed:
        return False
    update.claims = [claim._replace(corrects=True) if claim.about in affirmed else claim for claim in update.claims]
    update.close_game()
    return True
