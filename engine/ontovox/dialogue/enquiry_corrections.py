"""On an enquiry line: a correction changes part of a question, and the rest of the question stands."""

from dataclasses import replace

from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Goals, Part, Question
from ontovox.meaning import Answer, Claim, Facts


def corrected(model: DomainModel, state: State, question: Question) -> Question:
    assert model.plan.questions
    is_new_round = state.game == Ask(model.plan.questions.more)
    earlier = {**(state.past_rounds[-1] if is_new_round and state.past_rounds else {}), **state.record.facts}
    if question.reverses:
        return _reversed(model, earlier, question)
    if question.rejected:
        question = _without_rejected(model, state, earlier, question)
    return _with_pending(model, state, question)


def _reversed(model: DomainModel, earlier: Facts, question: Question) -> Question:
    routes, questions = model.plan.routes, model.plan.questions
    assert routes and questions
    ends = {routes.origin: earlier.get(routes.destination), routes.destination: earlier.get(routes.origin)}
    claims = [Claim(name, row, corrects=True) for name, row in ends.items() if row]
    unknown = {name: () for name, row in ends.items() if not row}
    return replace(question, claims=question.claims + claims, namesakes=unknown, refers_back=False)


def _without_rejected(model: DomainModel, state: State, earlier: Facts, question: Question) -> Question:
    """What was ruled out is replaced by what was said in its place, or else is asked for again."""
    questions, lookups = model.plan.questions, model.lookups
    assert questions and lookups
    says_more = bool(question.claims or question.namesakes)
    if isinstance(state.game, Ask) and not says_more and not question.rejected.isdisjoint(state.listed):
        left = tuple(row for row in state.listed if row not in question.rejected)
        if not left:
            state.record.retract(lookups.wanted(state.game.item, earlier))
        return replace(question, namesakes={state.game.item: left})
    own = {name: value for name, value in earlier.items() if model.items[name].table or name == questions.goal}
    wrong = [name for name, value in own.items() if value in question.rejected]
    if says_more:
        return (
            _readdressed(model, question, wrong[0]) if len(wrong) == 1 and wrong[0] in questions.markers else question
        )
    if not wrong:
        return question
    stale = {*wrong, *(name for item in wrong if item in lookups.rows for name in lookups.wanted(item, earlier))}
    state.record.retract(stale)
    standing = [name for name in earlier if name not in {*stale, *state.record.facts, questions.more}]
    claims = [Claim(model.key(name), earlier[name]) for name in standing if earlier[name]]
    namesakes: dict[str, tuple[str, ...]] = {questions.goal: ()} if questions.goal in wrong else {}
    for item in lookups.rows.keys() & wrong:
        wanted = lookups.wanted(item, earlier)
        fitting = lookups.find(item, wanted, lookups.now(earlier)).sure if wanted else ()
        namesakes[item] = tuple(row for row in fitting if row not in question.rejected)
    return replace(question, claims=claims, namesakes=namesakes)


def _readdressed(model: DomainModel, question: Question, item: str) -> Question:
    """In "not A, B", B needs no marker to go where A was."""
    lookups = model.lookups
    assert lookups
    if len(question.claims) != 1 or question.namesakes:
        return question
    claim = question.claims[0]
    if claim.about in lookups.filters[item]:
        rows = lookups.find(item, {claim.about: claim.value}).sure
    elif claim.value in lookups.rows[item]:
        rows = [claim.value]
    else:
        return question
    if len(rows) == 1:
        return replace(question, claims=[claim._replace(about=item, value=rows[0])])
    return replace(question, claims=[], namesakes={item: tuple(rows)})


def _with_pending(model: DomainModel, state: State, question: Question) -> Question:
    """A new name, in reply to a confirmation, replaces the pending one. The goal was said back and not disputed."""
    questions, lookups, game = model.plan.questions, model.lookups, state.game
    assert questions and lookups
    if not isinstance(game, Confirm):
        return question
    said = {model.name_of(claim.about) for claim in question.claims} | question.namesakes.keys()
    things = {name for name in said if model.items[name].table}
    if not (things or question.rejected):
        return question
    if question.answer is Answer.YES:
        return _as_further(model, state, game, question)
    for item in lookups.rows.keys() - questions.markers.keys():
        # A name and a kind both stand for the row.
        kinds = model.plan.lookups[model.items[item].table].kinds
        naming = {item, *(name for name, column in lookups.filters[item].items() if column in kinds)}
        said |= naming if naming & things else set()
    standing = [c for c in game.claims if c.about not in said and c.value not in question.rejected]
    if question.answer is Answer.NO and len(standing) == len(game.claims):
        # The no is not explained by what was replaced, so it may be about any of it.
        standing = []
    elif questions.goal in said and things.difference(questions.markers):
        standing = [claim for claim in standing if claim.about in questions.markers]
    goal = [claim for claim in standing if claim.about == questions.goal]
    if len(standing) < len(game.claims) and not any(claim.doubt for claim in question.claims):
        goal = [claim._replace(doubt="", confidence=1) for claim in goal]
    _leave_pending(state, game, tuple(claim for claim in standing if claim.about != questions.goal))
    return replace(question, claims=question.claims + goal, answer=None)


def _as_further(model: DomainModel, state: State, game: Confirm, question: Question) -> Question:
    """ "Yes, and B?" asks of B as well as of what was pending."""
    assert model.plan.questions
    goal, pending = model.plan.questions.goal, {claim.about: claim.value for claim in game.claims}
    if goal not in pending:
        return question
    said = {claim.about: claim.value for claim in question.claims}
    details = {name: [value] for name, value in said.items() if name != goal}
    is_other = any(pending.get(name, value) != value for name, (value,) in details.items())
    if is_other and not (question.namesakes or any(claim.doubt for claim in question.claims)):
        further = Part(said.get(goal, pending[goal]), details, same_thing=False)
        _leave_pending(state, game, ())
        claim = Claim(goal, Goals(pending[goal]).having(further=(further,)))
        return replace(
            question, claims=[claim, *(c._replace(doubt="") for c in game.claims if c.about != goal)], answer=None
        )
    return question if goal in said else replace(question, claims=[*question.claims, Claim(goal, pending[goal])])


def _leave_pending(state: State, game: Confirm, claims: tuple[Claim, ...]) -> None:
    state.game = state.agenda[state.agenda.index(game)] = Confirm(claims)
