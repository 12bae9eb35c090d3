"""Puts a dialogue where a stored turn says it stood, when a replay has come to something else.

The stored answers are what the user was told had been recorded, and the stored question is the one that they will
answer. So both win over whatever today's reader, rules or plan would have made of the same replies.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontovox.api.stored_records import claims_of, record_of
from ontovox.api.stored_turns import Latest, Standing, answers_in, as_json, has_the_answers, has_the_question
from ontovox.dialogue.expecting import concerned, items_of, pending_facts
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Close, Confirm, Form, Game, Identify, Review
from ontovox.dialogue.manager import Manager
from ontovox.dialogue.state import Act, Response, State
from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Move
from ontovox.plan.items import Item
from ontovox.plan.members import Roster
from ontovox.plan.scopes import Path
from ontovox.prompts.wording import Wording

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Resumption:
    def __init__(self, model: DomainModel, wording: Wording, manager: Manager, stored: Standing, words: str) -> None:
        self._model, self._wording, self._manager, self._stored = model, wording, manager, stored
        self._state = manager.state
        self._source = Claim("", None, turn=manager.turn, words=words)
        self._offered = pending_facts(model, manager.state)

    def resume(self, before: State) -> bool:
        """False if it cannot be told what the stored question was."""
        model, state, stored = self._model, self._state, self._stored
        if state.record.awaits_pin and not stored.done:
            raise OntovoxError("the caller is not signed in as they were")
        is_same = state.record.awaits_pin or has_the_answers(model, state.record.facts, stored.facts, stored.is_exact)
        is_asked = is_same and has_the_question(model, state, stored)
        if not is_same:
            state.record = record_of(model, stored.facts, (before.record, state.record), self._source)
            state.latest = [claim for claim in state.record.claims.values() if claim.turn == self._source.turn]
        if stored.latest:
            self._follow_the_document(stored.latest)
        game = Close() if stored.done else state.game if is_asked else self._question()
        if not is_asked:
            self._open(game)
        state.echo, state.advised, state.reviewed, state.stopped = [], before.advised, False, stored.done
        self._manager.resume(before, stored.understood)
        self._leave_unsaid_advice(before)
        if game:
            state.game = game
            state.listed = state.listed if isinstance(game, Ask) and self._is_worded(game) else ()
        return game is not None

    def _follow_the_document(self, latest: Latest) -> None:
        state, record = self._state, self._state.record
        for name in self._model.collections:
            roster, is_open = record.facts.get(name), name in latest.open_lists
            if self._stored.facts.get(name) is not None and roster is not None and roster.is_open != is_open:
                roster, is_past = roster.duplicate(), self._stored.move in (Move.REVIEW, Move.CLOSE)
                roster.asking, roster.unsure = is_open and not is_past, is_open and is_past
                record.add(record.claims[name]._replace(value=roster))
        if latest.disputed is not None:
            state.disputed = frozenset(latest.disputed)
        gained = len(latest.rounds) - len(state.past_rounds)
        replayed = [(as_json(facts), facts) for facts in state.past_rounds]
        state.past_rounds = tuple(next((own for same, own in replayed if same == old), old) for old in latest.rounds)
        cyclic = [task.name for task in self._model.plan.tasks.values() if task.repeat]
        if gained and len(cyclic) == 1:
            state.rounds = {cyclic[0]: len(latest.rounds)}

    def _question(self) -> Game | None:
        """Of the games that would ask about the same items, the one that is worded the same."""
        stored = self._stored
        fitting = [game for game in self._games() if game.move is stored.move and self._is_about_the_same(game)]
        if worded := next(filter(self._is_worded, fitting), None):
            return worded
        # Which concept, unit or member a question was about is told only by its words.
        is_plain = stored.move is not Move.CLARIFY or all(isinstance(game, Ask) and game.path for game in fitting)
        return fitting[0] if is_plain and len({getattr(game, "path", ()) for game in fitting}) == 1 else None

    def _games(self) -> Iterator[Game]:
        model, state, stored = self._model, self._state, self._stored
        yield from (Review(), Amend(), Amend(is_guess=True))
        if stored.move is Move.CONFIRM and (claims := self._pending(stored.about)):
            yield from (Confirm(claims), Confirm(claims, by_repeating=True))
        yield from (game for game in (state.game, *state.agenda) if self._is_still_possible(game))
        if stored.about and model.details.keys() >= set(stored.about):
            yield AskSeveral(stored.about, Form.VALUES)
        elif stored.about and stored.about[0] in (model.open_questions if stored.about[1:] else model.all_items):
            yield from self._asks(model.all_items[stored.about[0]])
        if concepts := tuple(model.concept_of[name] for name in stored.about if name in model.concept_of):
            presumed = not stored.pending.keys().isdisjoint(stored.about)
            yield from (Clarify(concepts, wider, presumed) for wider in (None, *model.ontology.ancestors(concepts[0])))

    def _is_still_possible(self, game: Game) -> bool:
        if isinstance(game, Identify):
            return has_the_answers(self._model, {game.told.collection: game.if_same}, self._stored.pending)
        return not isinstance(game, Confirm) and not (isinstance(game, Ask) and game.held is None)

    def _asks(self, item: Item) -> Iterator[Ask]:
        name, *steps = item.path.split(".")
        for path in _unanswered(self._state.record.facts.get(name), steps):
            yield Ask(name, path, self._stored.move)
        for number in _NUMBER.findall(self._stored.say) if item.units and not steps else ():
            yield Ask(name, move=Move.CLARIFY, held=float(number))

    def _is_about_the_same(self, game: Game) -> bool:
        # A check is made from the stored items, and the read-back from the stored answers.
        state = replace(self._state, game=game)
        is_made_from_them = isinstance(game, Confirm | Review)
        return is_made_from_them or concerned(self._model, state, items_of(self._model, state)) == self._stored.about

    def _is_worded(self, game: Game) -> bool:
        question = self._wording.questions.text(replace(self._state, game=game), Response())
        return self._stored.say.casefold().endswith(question.casefold())

    def _pending(self, names: Iterable[str]) -> tuple[Claim, ...]:
        pending = answers_in(self._model, self._stored.pending)
        wanted = {name: pending[name] for name in names if name in pending}
        return tuple(claims_of(self._model, wanted, self._state.record.facts | self._offered, self._source))

    def _open(self, game: Game | None) -> None:
        """What was pending behind the question is checked after it."""
        model, state = self._model, self._state
        is_the_plans = isinstance(game, Review | Close) or (isinstance(game, Ask) and game.item in model.collections)
        state.agenda = [game] if game and not is_the_plans else []
        covered = pending_facts(model, state)
        if rest := self._pending(name for name in self._stored.pending if name not in covered):
            state.agenda.append(Confirm(rest))

    def _leave_unsaid_advice(self, before: State) -> None:
        """Advice that is due only now has not been heard, and is given at the next turn."""
        state, said = self._state, self._stored.say
        if not self._model.plan.questions:
            due = [remark for remark in self._manager.response.remarks if remark.act is Act.ADVICE]
            state.advised -= {
                r.about for r in due if self._wording.remarks.text(r, state, ()) not in said
            } - before.advised


def _unanswered(roster: Roster | None, steps: list[str]) -> Iterator[Path]:
    """The paths at which a member's item could be asked. With no steps, the question is about the whole."""
    if not steps:
        yield ()
        return
    name, *rest = steps
    for position, member in enumerate(roster or ()):
        if name not in member or isinstance(member[name], Roster):
            yield from ((position, name, *path) for path in _unanswered(member.get(name), rest))
