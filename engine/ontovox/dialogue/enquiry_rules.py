"""On an enquiry line: what a follow-up question leaves unsaid, and which row a description points to."""

from dataclasses import replace

from ontovox.dialogue.enquiry_corrections import corrected
from ontovox.dialogue.games import Ask, Game
from ontovox.dialogue.state import MAX_LISTED, Act, Response, State
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Goals, Moment, Question, is_check
from ontovox.meaning import Answer, Claim, Facts, Reading, Request, Value


def is_further_question(model: DomainModel, state: State, reading: Reading) -> bool:
    """Whether the reply to "anything else?" goes straight on to the next question."""
    questions = model.plan.questions
    assert questions
    asks = reading.namesakes or any(claim.about != model.key(questions.more) for claim in reading.claims)
    amends = isinstance(reading, Question) and (reading.rejected or reading.reverses)
    return bool(asks or amends) and state.game == Ask(questions.more)


def completed(model: DomainModel, state: State, reading: Reading, response: Response) -> Reading:
    """The reading with what the last question supplies: the thing for "is it open?", the goal for "and the bank?"."""
    questions = model.plan.questions
    assert questions
    if reading.request is Request.REPEAT:
        # What the user missed is the answer, more than the question after it.
        state.advised = frozenset()
    if isinstance(state.game, Ask) and (reading.answer or reading.position is not None):
        return _chosen(model, state, state.game.item, reading)
    if isinstance(reading, Question):
        reading = corrected(model, state, _continued(model, state, reading))
        if reading.abandons:
            _forget(model, state, set(), everything=True)
    if isinstance(reading, Question) and state.past_rounds and (reading.other or reading.pick is not None):
        reading = _pointed(model, state, reading)
    said = {model.name_of(claim.about) for claim in reading.claims} | reading.namesakes.keys()
    checks = {claim.about for claim in reading.claims if is_check(claim.value)}
    things = {name for name in said - checks if model.items[name].table and name not in questions.keep}
    doubt = next((claim.doubt for claim in reading.claims if claim.doubt), "")
    carried = _carried(model, state, reading, said, things)
    usual = [goal for name, goals in questions.about.items() if name in said - checks for goal in goals]
    telling = [goal for name, goals in questions.about.items() if name in checks for goal in goals]
    # Of the goals that suit the row, one that tells what is being checked comes first.
    usual = [goal for goal in usual if goal in telling] or usual or telling
    if usual and questions.goal not in state.record.facts:
        carried.setdefault(questions.goal, usual[0])
    claims = [Claim(model.key(name), value, doubt=doubt) for name, value in carried.items() if name not in said]
    if things or (reading.strange and not reading.refers_back):
        _forget(model, state, things, everything=questions.goal in said and questions.goal in state.record.facts)
    if reading.namesakes:
        state.offered = {name: rows for name, rows in {**state.offered, **reading.namesakes}.items() if rows}
        state.record.retract(reading.namesakes)
        response.accepted = True
    if reading.strange:
        response.remark(Act.UNKNOWN_NAME, reading.strange)
    return replace(reading, claims=reading.claims + claims)


def _continued(model: DomainModel, state: State, question: Question) -> Question:
    """A fragment that gives another value for a detail of the last question asks that question again."""
    questions = model.plan.questions
    assert questions
    if not (question.is_fragment and state.past_rounds and state.game == Ask(questions.more)):
        return question
    last = state.past_rounds[-1]
    claims = [claim for claim in question.claims if claim.about != questions.goal]
    said = {claim.about for claim in claims}
    if not (said and all(last.get(name) for name in said)):
        return question
    if any(action.lists for action in model.enactor.enact(last, final=True).actions):
        others = (name for name, value in last.items() if value and name not in said and model.items[name].table)
        claims += [Claim(name, last[name], doubt=claims[0].doubt) for name in others]
    return replace(question, claims=claims)


def _pointed(model: DomainModel, state: State, question: Question) -> Reading:
    """ "The second one" is in the last list, and "the other one" fits the description but was not the last answer."""
    lookups, last = model.lookups, state.past_rounds[-1]
    assert lookups and model.plan.questions
    said = {claim.about: claim.value for claim in question.claims}
    for name, value in last.items():
        # After "the first term", "the second" may well be the second term.
        siblings = [own for own in model.items[name].values if own.casefold().startswith(f"{question.ordinal} ")]
        if question.ordinal and _is_filter(model, name, value) and len(siblings) == 1 and not said:
            kept = {n: v for n, v in last.items() if _is_filter(model, n, v)} | {name: siblings[0]}
            claims = [Claim(n, v, doubt="it was implied, not said") for n, v in kept.items()]
            return replace(question, claims=claims, namesakes={}, refers_back=False)
    now, rows = lookups.now(state.record.facts), {}
    for action in (action for action in model.enactor.enact(last, final=True).actions if action.look_up):
        item = action.look_up
        described = lookups.wanted(item, said) or lookups.wanted(item, last, with_checks=action.lists)
        if question.other and described and not action.lists:
            rows[item] = [name for name in lookups.find(item, described, now).sure if name != last.get(item)]
        elif question.pick is not None and action.lists:
            told = lookups.find(item, lookups.wanted(item, last, with_checks=True), now).sure
            rows[item] = told[:MAX_LISTED][question.pick :][: question.pick >= 0 or len(told) <= MAX_LISTED]
    namesakes = {**question.namesakes, **{item: tuple(names) for item, names in rows.items()}}
    # With nothing to point at, the row is asked for, and is not taken to be the last answer's.
    return replace(question, namesakes=namesakes or {next(iter(lookups.rows)): ()}, refers_back=False)


def _chosen(model: DomainModel, state: State, item: str, reading: Reading) -> Reading:
    """A reply to "do you mean A or B?". If it fits no such question, it is not understood."""
    if reading.answer is Answer.NO and state.listed:
        _forget(model, state, set(), everything=True)
        # The row is asked for afresh, so that a list does not go ahead without it.
        state.offered = {}
        if item not in state.progress.open_items:
            state.agenda.insert(0, Ask(item))
        return reading
    position = 0 if reading.answer is Answer.YES and len(state.listed) == 1 else reading.position
    rows = state.listed[position:][:1] if position is not None and len(state.listed) <= MAX_LISTED else ()
    claims = [Claim(item, name, doubt=reading.answer_doubt) for name in rows]
    return replace(reading, claims=claims, answer=None, position=None)


def _carried(model: DomainModel, state: State, reading: Reading, said: set[str], things: set[str]) -> Facts:
    questions, lookups = model.plan.questions, model.lookups
    assert questions and lookups
    asks = reading.namesakes or any(claim.value for claim in reading.claims)
    if questions.goal in state.record.facts or not (asks and said - {questions.more} and state.past_rounds):
        return {}
    last = {name: value for name, value in state.past_rounds[-1].items() if value}
    nearest = model.plan.routes.nearest if model.plan.routes else ""
    carried: Facts = {}
    if not things and (reading.refers_back or not reading.strange):
        if nearest in said or (nearest in last and said <= set(questions.markers)):
            carried = {name: value for name, value in last.items() if _is_filter(model, name, value)}
        elif reading.refers_back or questions.goal not in said:
            carried = _referents(model, last)
        else:
            state.recalled = {name: value for name, value in last.items() if value in lookups.rows.get(name, ())}
    elif reading.refers_back and things.isdisjoint(lookups.rows) and last.keys().isdisjoint(lookups.rows):
        # "Which of those are…?"
        carried = _referents(model, last)
    if questions.goal not in said:
        again = [questions.goal, *[nearest] * things.isdisjoint(lookups.rows)]
        again += [name for name, value in last.items() if isinstance(value, Moment) and value.checks]
        if any(action.lists and action.look_up in things for action in model.enactor.enact(last, final=True).actions):
            # One row is not a list.
            again.remove(questions.goal)
        carried |= {name: last[name] for name in again if name in last}
        if isinstance(goal := carried.get(questions.goal), Goals):
            carried[questions.goal] = goal.having(further=tuple(part for part in goal.further if part.same_thing))
    return carried


def _forget(model: DomainModel, state: State, things: set[str], everything: bool) -> None:
    """A new description replaces the row that an earlier one led to, and a new question replaces both."""
    assert model.plan.questions and model.lookups
    keep = model.plan.questions.keep
    stale = [name for name, filters in model.lookups.filters.items() if not things.isdisjoint(filters)]
    if everything:
        stale = [name for name, item in model.items.items() if item.table]
    state.record.retract(name for name in stale if name not in keep)
    state.offered, state.recalled = {name: rows for name, rows in state.offered.items() if name in keep}, {}


def _is_filter(model: DomainModel, name: str, value: Value) -> bool:
    assert model.lookups
    return bool(model.items[name].table) and not is_check(value) and name not in model.lookups.rows


def _referents(model: DomainModel, last: Facts) -> Facts:
    """The rows last spoken of, and those that their cells name. After a list, it is the list's description."""
    assert model.lookups and model.plan.questions
    rows = model.lookups.rows
    named = {name: value for name, value in last.items() if value in rows.get(name, ()) and not is_check(value)}
    return model.lookups.linked(named) | named or {n: value for n, value in last.items() if _is_filter(model, n, value)}


def narrowed(model: DomainModel, state: State, game: Game) -> Game | None:
    """The question to put in place of this one; None if what was said leaves one row or none, which is then stored."""
    lookups, routes, facts = model.lookups, model.plan.routes, state.record.facts
    state.listed = ()
    if lookups and isinstance(game, Ask):
        lists = [action for action in state.progress.actions if action.lists]
        for name in (name for action in lists for name in lookups.filters[action.look_up]):
            if (name in state.offered or game == Ask(name)) and name not in facts:
                # A list waits for a filter that was named ambiguously, though no enquiry asks for it.
                state.progress = replace(state.progress, actions=[a for a in state.progress.actions if a not in lists])
                game = Ask(name)
    if not (lookups and isinstance(game, Ask) and game.item in lookups.rows):
        return game
    item, wanted = game.item, lookups.wanted(game.item, facts)
    if item in state.recalled and not wanted:
        _settle(state, item, state.recalled[item])
        return None
    if model.plan.questions and not (wanted or item in state.offered) and (linked := lookups.linked(facts).get(item)):
        # "How do I write to whoever teaches it?" names one row by another.
        _settle(state, item, linked)
        return None
    if not (wanted or item in state.offered):
        return game
    sure, possible = lookups.find(item, wanted, lookups.now(facts))
    rows = [name for name in sure + possible if name in state.offered.get(item, (name,))]
    if routes and item == routes.destination and facts.get(routes.nearest) and rows[1:]:
        if routes.origin not in facts:
            return narrowed(model, state, Ask(routes.origin))
        if origin := facts[routes.origin]:
            distances = lookups.streets.distances(origin, (name for name in rows if name != origin))
            least = min((far for name, far in distances.items() if name in sure), default=None)
            # A row that has no known route might be nearer still.
            rows = [n for n in rows if n != origin and (least is None or distances.get(n, least) <= least)]
    if not rows or (len(rows) == 1 and rows[0] in sure):
        _settle(state, item, rows[0] if rows else None)
        return None
    state.listed = tuple(rows)
    return game


def _settle(state: State, item: str, row: str | None) -> None:
    source = max(state.record.claims.values(), key=lambda claim: claim.turn, default=Claim(item, row))
    state.record.add(Claim(item, row, turn=source.turn, words=source.words))
    state.recalled = {name: value for name, value in state.recalled.items() if name != item}
