"""Holds one simulated dialogue, as moves or as words. Its course depends on the setup and its number alone."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from ontovox.api import Dialogue, Domain
from ontovox.dialogue.expecting import items_of
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Confirm, Review
from ontovox.dialogue.manager import Manager
from ontovox.dialogue.policy import Policy
from ontovox.dialogue.policy_file import read_policy
from ontovox.dialogue.state import State
from ontovox.meaning import Claim, Facts, Reading, Request
from ontovox.research.patients import plausible_case, random_case
from ontovox.research.simulation.channel import ErrorChannel, Hearings
from ontovox.research.simulation.moves import MoveUser, Said
from ontovox.research.simulation.remembering import remembering
from ontovox.research.user_members import agrees
from ontovox.research.user_words import CLOSING, TO_SEVERAL, UserWords, spoken_form
from ontovox.research.users import MOST_TURNS, UserMove
from ontovox.research.workers import domain_within

PATIENTS = 1000
"""A plausible case is slow to draw, so a monitoring plan's callers call more than once."""
_TOO_FAINT = 0.25
_FAINT = "it was heard faintly"


@dataclass(frozen=True)
class Setup:
    domain: str
    channel: ErrorChannel = field(default_factory=ErrorChannel)
    seed: int | str = 0
    tolerance: int = 4
    verify: str = "adaptive"
    policy: Mapping[str, Any] | None = None
    words: bool = False
    readers: tuple[str, ...] | None = None
    pace: str | None = None
    """By default the plan's own, or stepwise with a policy."""


@dataclass(slots=True)
class Course:
    acts: list[tuple[str, str]] = field(default_factory=list)
    """Each of the system's questions, and the user's move in reply."""
    concepts: int = 0
    channel_errors: int = 0
    answers: int = 0
    items: int = 0
    """How many were given in those answers."""
    misheard: set[str] = field(default_factory=set)
    """The items that were at some time stored or pending with a wrong value."""
    wrong: list[str] = field(default_factory=list)
    success: bool = False
    cut_short: bool = False
    put: Counter[str] = field(default_factory=Counter)
    """How often each question has been put."""
    states: list[State] = field(default_factory=list)
    """After each reply."""
    case: Facts = field(default_factory=dict)
    hearings: Hearings = field(default_factory=dict)


class Simulator:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.domain = setup, domain_within(setup.domain, None, None, setup.readers)
        self._model = self.domain.model
        self._opening = self.start().manager
        self.policy = None if setup.policy is None else read_policy(setup.policy, self._model, setup.tolerance)
        self.in_words = setup.words or bool(self._model.collections)

    def start(self) -> Dialogue:
        setup, known = self.setup, self.domain.model.stand_in
        return self.domain.start(setup.tolerance, setup.verify, known, policy=setup.policy, pace=setup.pace)

    def hold(self, number: int) -> Course:
        return self.as_words(number, self.start()) if self.in_words else self.as_moves(number, self.policy)

    def try_out(self, number: int, policy: Policy) -> Course:
        """A question gets the same luck whatever came before it, so two policies compare closely."""
        if not self.in_words:
            return self.as_moves(number, policy, aligned=True)
        dialogue = self.start()
        dialogue.manager.policy = policy
        return self.as_words(number, dialogue, aligned=True)

    def as_moves(self, number: int, policy: Policy | None, aligned: bool = False) -> Course:
        (user, rng), course, model = self._caller(number), Course(), remembering(self._model)
        opening = self._opening.state
        manager = Manager(model, opening.record.copy(), self._opening.verify, policy=policy, pace=opening.pace)
        while not manager.done and manager.turn < MOST_TURNS:
            if aligned:
                self._align(rng, number, course, manager.state)
            manager.take(self._reading(self._heard(user, manager.state, rng, course), manager.state))
            self._note_errors(course, user, manager.state)
        return self._judged(course, user, manager)

    def as_words(
        self, number: int, dialogue: Dialogue, after_reply: Callable[[], None] = lambda: None, aligned: bool = False
    ) -> Course:
        (user, rng), course, manager = self._caller(number), Course(), dialogue.manager
        words = UserWords(self.domain, user.case, Random(f"{self.setup.seed}/words/{number}"))
        while not manager.done and manager.turn < MOST_TURNS:
            if aligned:
                self._align(rng, number, course, manager.state)
            if self._model.collections:
                text, confidence = self._garbled(user, dialogue, rng, course)
            else:
                heard = self._heard(user, manager.state, rng, course)
                text = self._worded(heard, manager.state, words)
                confidence = min([heard.confidence, *(claim.confidence for claim in heard.claims)])
            dialogue.reply([(text, confidence)] if text else [])
            self._note_errors(course, user, manager.state)
            after_reply()
        return self._judged(course, user, manager)

    def _align(self, rng: Random, number: int, course: Course, state: State) -> None:
        question = f"{state.game.move}/{() if isinstance(state.game, Review) else items_of(self._model, state)}"
        course.put[question] += 1
        rng.seed(f"{self.setup.seed}/{number}/{question}/{course.put[question]}")

    def _caller(self, number: int) -> tuple[MoveUser, Random]:
        domain, seed = self.domain, self.setup.seed
        rng = Random(f"{seed}/dialogue/{number}")
        case = _patient(domain, seed, number % PATIENTS) if self._model.alerting else random_case(domain, rng)
        return MoveUser(domain, case, rng), rng

    def _heard(self, user: MoveUser, state: State, rng: Random, course: Course) -> Said:
        said = user.move(state)
        heard, errors = self.setup.channel.hear(said, self._model, user.case, rng, course.hearings)
        course.acts.append((_act(state), str(said.move)))
        course.concepts += (len(said.claims) or 1) + bool(said.denies)
        course.channel_errors += errors
        if said.claims and not said.claims[0].corrects:
            course.answers += 1
            course.items += len(said.claims)
        return heard

    def _garbled(self, user: MoveUser, dialogue: Dialogue, rng: Random, course: Course) -> tuple[str, float]:
        """A description of members has no list of concepts, so the reply counts as one, and an error hits a word."""
        said, channel, state = user.reply(dialogue), self.setup.channel, dialogue.manager.state
        is_yes_or_no = said.move in (UserMove.ACCEPT, UserMove.REJECT)
        earlier = [] if is_yes_or_no else course.hearings.setdefault((items_of(self._model, state), said.text), [])
        text, is_wrong = channel.as_before(earlier, lambda: self._spoilt(said.text, dialogue, rng), rng)
        course.acts.append((_act(state), said.move.value))
        course.concepts += 1
        course.channel_errors += is_wrong
        return text, channel.confidence(not is_wrong, rng)

    def _spoilt(self, text: str, dialogue: Dialogue, rng: Random) -> tuple[str, bool]:
        channel, words = self.setup.channel, text.split()
        if is_wrong := rng.random() < channel.rate:
            at, kind = rng.randrange(len(words)), rng.random()
            other = rng.choice(sorted(dialogue.grammar_tree.vocabulary()))
            lost = [] if kind < channel.substituted + channel.dropped else [words[at], other]
            words[at : at + 1] = [other] if kind < channel.substituted else lost
        return " ".join(words), is_wrong

    def _reading(self, heard: Said, state: State) -> Reading:
        """What the listener would make of it at this tolerance."""
        tolerance = self.setup.tolerance
        claims = [c if c.confidence >= _TOO_FAINT else c._replace(doubt=_FAINT) for c in heard.claims]
        kept = claims if tolerance > 2 else [claim for claim in claims if self._tolerated(claim, state)]
        refused = tolerance < 4 and heard.request is Request.EXPLAIN
        return Reading(
            kept,
            answer=heard.answer,
            answer_doubt=_FAINT if heard.answer and heard.confidence < _TOO_FAINT else "",
            request=None if refused else heard.request,
            named=list(heard.named),
            denies=heard.denies,
            beyond_tolerance=refused or len(kept) < len(claims),
            spoken=True,
        )

    def _tolerated(self, claim: Claim, state: State) -> bool:
        model = self._model
        if (name := model.name_of(claim.about)) not in model.items:
            return False
        if self.setup.tolerance > 1 or isinstance(state.game, Review | Amend):
            return True
        return name in items_of(model, state) or any(claim.about == old.about for old in state.echo or state.latest)

    def _worded(self, heard: Said, state: State, words: UserWords) -> str:
        parts, model = [TO_SEVERAL[heard.answer][0]] if heard.answer else [], self._model
        if heard.request:
            parts.append(f"the {model.label(heard.named[0])} is wrong" if heard.named else "what do you mean")
        for claim in heard.claims:
            if (item := model.items.get(model.name_of(claim.about))) is None:
                text = words.finding(claim.about, claim.value)
            else:
                asked = isinstance(state.game, Ask) and state.game.item == item.name and not (parts or claim.corrects)
                asked |= bool(item.detail_of) and not claim.corrects
                text = words.bare(item, claim.value) if asked else words.statement(item, claim.value)
                text += f" {words.unit(item)}" if item.units or (item.unit and item.detail_of) else ""
            parts.append(f"actually {text}" if claim.corrects else text)
        return spoken_form(" and ".join([*parts, CLOSING[0]] if heard.denies else parts))

    def _note_errors(self, course: Course, user: MoveUser, state: State) -> None:
        model, case = self._model, user.truth
        course.states.append(state)
        for claim in (*state.latest, *state.deferred, *(state.game.claims if isinstance(state.game, Confirm) else ())):
            for name in model.items_touched(claim.about, claim.value):
                if name in case and not agrees(model.items[name], claim.value, case[name]):
                    course.misheard.add(name)

    def _judged(self, course: Course, user: MoveUser, manager: Manager) -> Course:
        state = manager.state
        course.case, course.wrong = user.case, user.errors(state.record.facts)
        course.success = manager.done and not (state.stopped or course.wrong)
        course.cut_short = state.progress.cut_short and any(action.alert for action in state.progress.actions)
        return course


def _act(state: State) -> str:
    if isinstance(state.game, Confirm) and state.game.by_repeating:
        return "ask_to_repeat"
    if isinstance(state.game, AskSeveral):
        return f"ask_{state.game.form.name.lower()}"
    return "ask_several" if state.invited else type(state.game).__name__.lower()


@lru_cache(maxsize=4 * PATIENTS)
def _patient(domain: Domain, seed: int | str, number: int) -> Facts:
    return plausible_case(domain, Random(f"{seed}/case/{number}"))
