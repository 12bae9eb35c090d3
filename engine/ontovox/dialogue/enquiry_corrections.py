"""On an enquiry line: a correction changes part of a question, and the rest of the question stands.

Nothing on record is put right here. A question that has been answered is over, so what is corrected is asked anew.
"""

from dataclasses import replace

from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Goals, Part
from ontovox.meaning import Answer, Claim, Reading


class QuestionCorrection:
    def __init__(self, model: DomainModel, state: State) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._state, self._questions, self._lookups = model, state, model.plan.questions, model.lookups
        is_new_round = state.past_rounds and state.game == Ask(self._questions.more)
        self._earlier = (state.past_rounds[-1] if is_new_round else {}) | state.record.facts

    def applied(self, reading: Reading) -> Reading:
        if reading.query.reverses:
            return self._reversed(reading)
        if reading.query.rejected:
            reading = self._without_rejected(reading)
        game = self._state.game
        return self._with_pending(game, reading) if isinstance(game, Confirm) else reading

    def _reversed(self, reading: Reading) -> Reading:
        routes, earlier = self._model.plan.routes, self._earlier
        assert routes
        ends = {routes.origin: earlier.get(routes.destination), routes.destination: earlier.get(routes.origin)}
        claims = [Claim(name, row, corrects=True) for name, row in ends.items() if row]
        unknown = {name: () for name, row in ends.items() if not row}
        return reading.asking(reading.claims + claims, namesakes=unknown, refers_back=False)

    def _without_rejected(self, reading: Reading) -> Reading:
        """What was ruled out is replaced by what was said in its place, or else is asked for again."""
        state, rejected = self._state, reading.query.rejected
        wrong = [
            name
            for name, value in self._earlier.items()
            if (self._model.items[name].table or name == self._questions.goal) and value in rejected
        ]
        if reading.claims or reading.query.namesakes:
            is_marked = len(wrong) == 1 and wrong[0] in self._questions.markers
            return self._readdressed(reading, wrong[0]) if is_marked else reading
        if isinstance(state.game, Ask) and not rejected.isdisjoint(state.listed):
            left = tuple(row for row in state.listed if row not in rejected)
            if not left:
                state.record.retract(self._lookups.wanted(state.game.item, self._earlier))
            return reading.asking([], namesakes={state.game.item: left})
        return self._reopened(reading, wrong) if wrong else reading

    def _reopened(self, reading: Reading, wrong: list[str]) -> Reading:
        """The earlier question, less its wrong parts. A wrong row gives way to the others that fit its description."""
        record, lookups, earlier, goal = self._state.record, self._lookups, self._earlier, self._questions.goal
        namesakes: dict[str, tuple[str, ...]] = {goal: ()} if goal in wrong else {}
        stale = set(wrong)
        for item in lookups.rows.keys() & wrong:
            wanted = lookups.wanted(item, earlier)
            fitting = lookups.find(item, wanted, lookups.now(earlier)).sure if wanted else ()
            namesakes[item] = tuple(row for row in fitting if row not in reading.query.rejected)
            stale.update(wanted)
        record.retract(stale)
        settled = {*stale, *record.facts, self._questions.more}
        claims = [
            Claim(self._model.key(name), value) for name, value in earlier.items() if value and name not in settled
        ]
        return reading.asking(claims, namesakes=namesakes)

    def _readdressed(self, reading: Reading, item: str) -> Reading:
        """In "not A, B", B needs no marker to go where A was."""
        if len(reading.claims) != 1 or reading.query.namesakes:
            return reading
        claim = reading.claims[0]
        if claim.about in self._lookups.filters[item]:
            rows = self._lookups.find(item, {claim.about: claim.value}).sure
        elif claim.value in self._lookups.rows[item]:
            rows = [claim.value]
        else:
            return reading
        if len(rows) == 1:
            return reading.asking([claim._replace(about=item, value=rows[0])])
        return reading.asking([], namesakes={item: tuple(rows)})

    def _with_pending(self, game: Confirm, reading: Reading) -> Reading:
        """A new name, in reply to a confirmation, replaces the pending one. The goal was said back and not disputed."""
        said = {self._model.name_of(claim.about) for claim in reading.claims} | reading.query.namesakes.keys()
        if not (reading.query.rejected or any(self._model.items[name].table for name in said)):
            return reading
        if reading.answer is Answer.YES:
            return self._as_further(game, reading)
        standing = self._standing(game, reading, said)
        goal = [claim for claim in standing if claim.about == self._questions.goal]
        if len(standing) < len(game.claims) and not any(claim.doubt for claim in reading.claims):
            goal = [claim._replace(doubt="", confidence=1) for claim in goal]
        self._leave_pending(game, tuple(claim for claim in standing if claim.about != self._questions.goal))
        return replace(reading, claims=reading.claims + goal, answer=None)

    def _standing(self, game: Confirm, reading: Reading, said: set[str]) -> list[Claim]:
        """The pending claims that the reply neither replaces nor denies."""
        markers, replaced = self._questions.markers, set(said)
        for item in self._lookups.rows.keys() - markers.keys():
            if not said.isdisjoint(naming := self._lookups.naming(item)):
                replaced |= naming
        standing = [c for c in game.claims if c.about not in replaced and c.value not in reading.query.rejected]
        if reading.answer is Answer.NO and len(standing) == len(game.claims):
            # The no is not explained by what was replaced, so it may be about any of it.
            return []
        if self._questions.goal in said and any(self._model.items[name].table for name in said - markers.keys()):
            return [claim for claim in standing if claim.about in markers]
        return standing

    def _as_further(self, game: Confirm, reading: Reading) -> Reading:
        """ "Yes, and B?" asks of B as well as of what was pending."""
        goal, pending = self._questions.goal, {claim.about: claim.value for claim in game.claims}
        if goal not in pending:
            return reading
        said = {claim.about: claim.value for claim in reading.claims}
        details = {name: [value] for name, value in said.items() if name != goal}
        is_other = any(pending.get(name, value) != value for name, (value,) in details.items())
        if is_other and not (reading.query.namesakes or any(claim.doubt for claim in reading.claims)):
            further = Part(str(said.get(goal, pending[goal])), details, same_thing=False)
            self._leave_pending(game, ())
            confirmed = [claim._replace(doubt="") for claim in game.claims if claim.about != goal]
            return replace(
                reading, claims=[Claim(goal, Goals(str(pending[goal]), (further,))), *confirmed], answer=None
            )
        return reading if goal in said else reading.asking([*reading.claims, Claim(goal, pending[goal])])

    def _leave_pending(self, game: Confirm, claims: tuple[Claim, ...]) -> None:
        state = self._state
        state.game = state.agenda[state.agenda.index(game)] = Confirm(claims)
