"""On an enquiry line: what a follow-up question leaves unsaid, and the last question supplies."""

from dataclasses import replace

from ontovox.dialogue.enquiry_corrections import QuestionCorrection
from ontovox.dialogue.games import Ask
from ontovox.dialogue.state import MAX_LISTED, Act, Response, State
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Goals, Moment, is_check
from ontovox.meaning import Answer, Claim, Facts, Reading, Request
from ontovox.plan.model import Action


def is_further_question(model: DomainModel, state: State, reading: Reading) -> bool:
    """Whether the reply to "anything else?" goes straight on to the next question."""
    questions, query = model.plan.questions, reading.query
    assert questions
    asks = query.namesakes or any(claim.about != model.key(questions.more) for claim in reading.claims)
    return bool(asks or query.rejected or query.reverses) and state.game == Ask(questions.more)


def completed(model: DomainModel, state: State, reading: Reading, response: Response) -> Reading:
    """The reading with what the last question supplies: the thing for "is it open?", the goal for "and the bank?"."""
    if reading.request is Request.REPEAT:
        # What the user missed is the answer, more than the question after it.
        state.advised = frozenset()
    follow_up = _FollowUp(model, state)
    only_points = state.listed or not (reading.claims or reading.query.namesakes)
    if isinstance(state.game, Ask) and (reading.answer or (reading.query.position is not None and only_points)):
        return follow_up.chosen(state.game.item, reading)
    reading = QuestionCorrection(model, state).applied(follow_up.continued(reading))
    if reading.query.abandons:
        follow_up.forget_all()
    reading = follow_up.filled_in(follow_up.pointed(reading))
    if namesakes := reading.query.namesakes:
        state.offered = {name: rows for name, rows in {**state.offered, **namesakes}.items() if rows}
        state.record.retract(namesakes)
        response.accepted = True
    if reading.query.strange:
        response.remark(Act.UNKNOWN_NAME, reading.query.strange)
    return reading


class _FollowUp:
    def __init__(self, model: DomainModel, state: State) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._state, self._questions, self._lookups = model, state, model.plan.questions, model.lookups
        self._last = state.past_rounds[-1] if state.past_rounds else {}
        self._known = {name: value for name, value in self._last.items() if value}
        self._nearest = model.plan.routes.nearest if model.plan.routes else ""

    def chosen(self, item: str, reading: Reading) -> Reading:
        """A reply to "do you mean A or B?". If it fits no such question, it is not understood."""
        state = self._state
        if reading.answer is Answer.NO and state.listed:
            self.forget_all()
            # The row is asked for afresh, so that a list does not go ahead without it.
            state.offered = {}
            if item not in state.progress.open_items:
                state.agenda.insert(0, Ask(item))
            return reading
        position = 0 if reading.answer is Answer.YES and len(state.listed) == 1 else reading.query.position
        rows = state.listed[position:][:1] if position is not None and len(state.listed) <= MAX_LISTED else ()
        claims = [*reading.claims, Claim(item, rows[0], doubt=reading.answer_doubt)] if rows else []
        return replace(reading, answer=None).asking(claims, position=None)

    def continued(self, reading: Reading) -> Reading:
        """A fragment that gives another value for a detail of the last question asks that question again."""
        if not (reading.query.is_fragment and self._state.game == Ask(self._questions.more)):
            return reading
        claims = [claim for claim in reading.claims if claim.about != self._questions.goal]
        said = {claim.about for claim in claims}
        if not (said and said <= self._known.keys()):
            return reading
        if any(action.lists for action in self._last_answers()):
            others = (name for name in self._known if name not in said and self._model.items[name].table)
            claims += [Claim(name, self._known[name], doubt=claims[0].doubt) for name in others]
        return reading.asking(claims)

    def pointed(self, reading: Reading) -> Reading:
        """ "The second one" is in the last list, and "the other one" fits its description but was not the answer."""
        query = reading.query
        if not (self._state.past_rounds and (query.other or query.position is not None)):
            return reading
        filters = self._filters()
        if not reading.claims and (
            short := {name: query.short_for[name] for name in filters if name in query.short_for}
        ):
            # After "the first term", "the second" may well be the second term.
            claims = [Claim(name, value, doubt="it was implied, not said") for name, value in (filters | short).items()]
            return reading.asking(claims, namesakes={}, refers_back=False)
        found = ((action.look_up, self._pointed_rows(action, reading)) for action in self._last_answers())
        namesakes = {**query.namesakes, **{item: tuple(rows) for item, rows in found if rows is not None}}
        # With nothing to point at, the row is asked for, and is not taken to be the last answer's.
        namesakes = namesakes or {next(iter(self._lookups.rows)): ()}
        return reading.asking(reading.claims, namesakes=namesakes, refers_back=False)

    def _pointed_rows(self, action: Action, reading: Reading) -> list[str] | None:
        lookups, item, position = self._lookups, action.look_up, reading.query.position
        now = lookups.now(self._state.record.facts)
        if action.lists and position is not None:
            told = lookups.find(item, lookups.wanted(item, self._last, with_checks=True), now).sure
            # The end of a long list was not told.
            return told[:MAX_LISTED][position:][:1] if position >= 0 or len(told) <= MAX_LISTED else []
        said = {claim.about: claim.value for claim in reading.claims}
        described = lookups.wanted(item, said) or lookups.wanted(item, self._last)
        if reading.query.other and described and not action.lists:
            return [name for name in lookups.find(item, described, now).sure if name != self._last.get(item)]
        return None

    def filled_in(self, reading: Reading) -> Reading:
        """With the thing and the goal that it leaves out. What it replaces is dropped from the record."""
        model, goal, query = self._model, self._questions.goal, reading.query
        said = {model.name_of(claim.about) for claim in reading.claims} | query.namesakes.keys()
        checks = {claim.about for claim in reading.claims if is_check(claim.value)}
        things = {name for name in said - checks if model.items[name].table and name not in self._questions.keep}
        has_goal = goal in self._state.record.facts
        carried = {} if has_goal else self._usual_goal(said - checks, checks) | self._carried(reading, said, things)
        is_new_question = has_goal and goal in said
        if things or (not query.refers_back and (query.strange or (is_new_question and self._asks_for_list(reading)))):
            self._forget_replaced(things, is_new_question)
        doubt = next((claim.doubt for claim in reading.claims if claim.doubt), "")
        claims = [Claim(model.key(name), value, doubt=doubt) for name, value in carried.items() if name not in said]
        return reading.asking(reading.claims + claims)

    def _asks_for_list(self, reading: Reading) -> bool:
        said = {self._model.name_of(claim.about): claim.value for claim in reading.claims}
        return any(action.lists for action in self._model.enactor.enact(said).actions)

    def _usual_goal(self, named: set[str], checks: set[str]) -> Facts:
        """Of the goals that suit what was named, one that tells what is being checked comes first."""
        suiting, telling = (
            [goal for name, goals in self._questions.about.items() if name in items for goal in goals]
            for items in (named, checks)
        )
        usual = [goal for goal in suiting if goal in telling] or suiting or telling
        return {self._questions.goal: usual[0]} if usual else {}

    def _carried(self, reading: Reading, said: set[str], things: set[str]) -> Facts:
        asks = reading.query.namesakes or any(claim.value for claim in reading.claims)
        if not (asks and said - {self._questions.more} and self._state.past_rounds):
            return {}
        carried = self._carried_thing(reading, said, things)
        return carried if self._questions.goal in said else carried | self._carried_goal(things)

    def _carried_thing(self, reading: Reading, said: set[str], things: set[str]) -> Facts:
        query, last, rows = reading.query, self._known, self._lookups.rows
        if things:
            # "Which of those are…?" narrows the last list.
            narrows = query.refers_back and things.isdisjoint(rows) and last.keys().isdisjoint(rows)
            return self._referents() if narrows else {}
        if query.strange and not query.refers_back:
            return {}
        if self._nearest in said or (self._nearest in last and said <= self._questions.markers.keys()):
            return self._filters()
        if query.refers_back or self._questions.goal not in said:
            return self._referents()
        self._state.recalled = {name: value for name, value in last.items() if value in rows.get(name, ())}
        return {}

    def _carried_goal(self, things: set[str]) -> Facts:
        """The last goal, with the time that it was asked of."""
        last = self._known
        carried = {name: value for name, value in last.items() if isinstance(value, Moment) and value.checks}
        if things.isdisjoint(self._lookups.rows) and self._nearest in last:
            carried[self._nearest] = last[self._nearest]
        goal = last.get(self._questions.goal)
        if not goal or any(action.lists and action.look_up in things for action in self._last_answers()):
            # One row is not a list.
            return carried
        if isinstance(goal, Goals):
            goal = replace(goal, further=tuple(part for part in goal.further if part.same_thing))
        return {self._questions.goal: goal} | carried

    def _last_answers(self) -> list[Action]:
        return [action for action in self._model.enactor.enact(self._last, final=True).actions if action.look_up]

    def _filters(self) -> Facts:
        """The description in the last question."""
        return {
            name: value
            for name, value in self._known.items()
            if self._model.items[name].table and name not in self._lookups.rows and not is_check(value)
        }

    def _referents(self) -> Facts:
        """The rows last spoken of, and those that their cells name. After a list, it is the list's description."""
        rows = self._lookups.rows
        named = {name: row for name, row in self._known.items() if row in rows.get(name, ()) and not is_check(row)}
        return self._lookups.linked(named) | named or self._filters()

    def _forget_replaced(self, things: set[str], is_new_question: bool) -> None:
        """A new description replaces the row that an earlier one led to, and a new question replaces both."""
        if is_new_question:
            self.forget_all()
        else:
            self._forget([name for name, filters in self._lookups.filters.items() if not things.isdisjoint(filters)])

    def forget_all(self) -> None:
        self._forget([name for name, item in self._model.items.items() if item.table])

    def _forget(self, stale: list[str]) -> None:
        state, keep = self._state, self._questions.keep
        state.record.retract(name for name in stale if name not in keep)
        state.offered, state.recalled = {name: rows for name, rows in state.offered.items() if name in keep}, {}
