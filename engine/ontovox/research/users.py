"""A simulated user with a hidden case, who first chooses a move and then words it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from ontovox.api import Dialogue, Domain
from ontovox.api.events import Reply
from ontovox.dialogue.expecting import pending_facts, read_back
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Form, Identify, Review
from ontovox.dialogue.state import State
from ontovox.errors import OntovoxError
from ontovox.meaning import Answer, Claim, Facts, Value
from ontovox.plan.items import Item, ItemType
from ontovox.research import user_words as phrases
from ontovox.research.patients import random_details
from ontovox.research.user_members import MemberTalk, agrees, untold
from ontovox.research.user_words import UserWords, spoken_form

MOST_TURNS = 200
"""A user hangs up after this many replies."""
_ABSENCE = re.compile(r"(absen|no |not |non|lack)", re.IGNORECASE)


@dataclass(frozen=True)
class Habits:
    """Each is a chance. None was fitted to real callers."""

    volunteers: float = 0.3
    """Of adding an item to an answer, and then of adding each further one."""
    vague: float = 0.15
    precise: float = 0.25
    asks: float = 0.04
    notices: float = 0.85
    """Of catching an error, each time that it is said back."""
    tells: float = 0.75
    """Of giving each value and each present finding, when invited to tell everything."""
    names: float = 0.7
    """Of naming what is present in a list, where others say only yes."""
    closes: float = 0.5
    """Of adding "nothing else", once every present finding has been told."""

    def __post_init__(self) -> None:
        if self.volunteers > 0.375 or self.notices > 0.9:
            raise OntovoxError("a simulated user gives at most 1.6 items a reply, and misses at least 1 error in 10")


class UserMove(StrEnum):
    ANSWER = "answer"
    VOLUNTEER = "volunteer"
    VAGUE = "vague"
    PRECISE = "precise"
    QUERY = "query"
    ACCEPT = "accept"
    REJECT = "reject"
    CORRECT = "correct"


class Utterance(NamedTuple):
    move: UserMove
    text: str
    values: Mapping[str, Value] = {}
    """The items that it states, where it answers one of the plan's own questions."""
    hinted: Mapping[str, Value] = {}
    """What it points to without stating, as a vague term does."""


class Telling(NamedTuple):
    """What a user means to say to a question about several items: some of them, or else a bare answer."""

    items: Sequence[Item] = ()
    answer: Answer | None = None
    closes: bool = False


class SimulatedUser:
    """Behaves alike at every tolerance, but keeps to the point when a question has to be asked again."""

    def __init__(self, domain: Domain, case: Facts, rng: Random, habits: Habits | None = None) -> None:
        self.case, self.habits = case, habits or Habits()
        self._model, self._rng = domain.model, rng
        self.truth = case | random_details(domain.model, case)
        """The case with the details of its findings, which are told only when asked for."""
        self.words = UserWords(domain, case, rng)
        self._members = MemberTalk(self.words, rng)
        self._last_question: Ask | AskSeveral | None = None

    def converse(self, dialogue: Dialogue, channel: Callable[[str], Reply] = str) -> list[Utterance]:
        """Talk to the end of a dialogue. The channel turns what is said into what is heard."""
        said: list[Utterance] = []
        while not dialogue.turn.done and len(said) < MOST_TURNS:
            said.append(self.reply(dialogue))
            dialogue.reply(channel(said[-1].text))
        return said

    def reply(self, dialogue: Dialogue) -> Utterance:
        utterance = self._choose(dialogue)
        return utterance._replace(text=spoken_form(utterance.text))

    def errors(self, facts: Facts) -> list[str]:
        """The items of a finished record that are wrong, left unknown or short of a member."""
        items = self._model.items
        return [n for n in self.truth if n in facts and not agrees(items[n], facts[n], self.truth[n], whole=True)]

    def _choose(self, dialogue: Dialogue) -> Utterance:
        state, facts, pick = dialogue.manager.state, dialogue.turn.facts, self.words.pick
        game = state.game
        if not isinstance(game, Review) and (wrong := self._noticed(self._misheard(state.echo))):
            return self._correct(wrong, facts)
        match game:
            case Ask():
                again, self._last_question = game == self._last_question, game
                return self._answer(game, dialogue, plainly=again and not (game.item in facts and game.path == ()))
            case AskSeveral():
                return self._tell(game, state)
            case Confirm(claims, by_repeating=True) if all(claim.about in self.truth for claim in claims):
                return self._repeat([self._model.items[claim.about] for claim in claims])
            case Confirm(claims) if self._noticed(self._misheard(self._read_out(claim, facts) for claim in claims)):
                return Utterance(UserMove.REJECT, pick(*phrases.DISAGREE))
            case Clarify():
                return self._clarify(game)
            case Identify():
                return Utterance(UserMove.ANSWER, pick("yes", "the same one"))
            case Review() | Amend() if wrong := self._to_change(state):
                return self._correct(wrong, facts)
        return Utterance(UserMove.ACCEPT, pick(*phrases.AGREE))

    def _to_change(self, state: State) -> str | None:
        """What is read back includes what has only been assumed. Asked what to change, the user names something."""
        facts = read_back(state)
        if isinstance(state.game, Review):
            return self._noticed(self.errors(facts))
        return next(iter(self.errors(facts) or [name for name in self.case if name in facts]), None)

    def _telling(self, game: AskSeveral, state: State) -> Telling:
        again, self._last_question = game == self._last_question, game
        if details := [
            self._model.details[name] for name in game.items if name in self.truth.keys() - self.case.keys()
        ]:
            return Telling(details)
        items = [item for item in self._worth_saying() if item.name in game.items and self.case[item.name] is not False]
        if game.form is Form.EVERYTHING:
            items = [item for item in items if self._chance(self.habits.tells)]
        elif game.form is Form.ANY and items and not (again or self._chance(self.habits.names)):
            return Telling(answer=Answer.YES)
        if not items:
            return Telling(answer=Answer.NO if game.is_of_findings else Answer.UNKNOWN)
        return Telling(items, closes=not again and self._ends_with(items, state) and self._chance(self.habits.closes))

    def _ends_with(self, items: list[Item], state: State) -> bool:
        """Whether these include the last of the present findings."""
        told = {*state.record.facts, *pending_facts(self._model, state), *(item.name for item in items)}
        is_all = all(name in told for name in self._model.concept_of if self.case.get(name) is True)
        return is_all and any(self.case[item.name] is True for item in items)

    def _tell(self, game: AskSeveral, state: State) -> Utterance:
        plainly, words = game == self._last_question, self.words
        items, answer, closes = self._telling(game, state)
        if answer:
            return Utterance(UserMove.ANSWER, words.pick(*phrases.TO_SEVERAL[answer]))
        if game.is_of_findings and (plainly or game.form is Form.WHICH):
            parts = [Utterance(UserMove.ANSWER, words.as_listed(item), {item.name: True}) for item in items]
        else:
            parts = [self._mention(item, asked=bool(item.detail_of)) for item in items]
        said = self._joined(parts, UserMove.ANSWER)
        return said._replace(text=f"{said.text} {words.pick(*phrases.CLOSING)}") if closes else said

    def _joined(self, parts: list[Utterance], usual: UserMove) -> Utterance:
        return Utterance(
            next((part.move for part in parts if part.move is not UserMove.ANSWER), usual),
            f" {self.words.pick(*phrases.JOINING)} ".join(part.text for part in parts),
            {name: value for part in parts for name, value in part.values.items()},
            {name: value for part in parts for name, value in part.hinted.items()},
        )

    def _repeat(self, items: list[Item]) -> Utterance:
        parts = [self._mention(item, asked=len(items) == 1) for item in items]
        values = {item.name: self.truth[item.name] for item in items}
        return Utterance(UserMove.ANSWER, " and ".join(part.text for part in parts), values)

    def _read_out(self, claim: Claim, facts: Facts) -> Claim:
        """Of a collection, a confirmation speaks only of the members that would change."""
        if claim.about not in self._model.collections or not claim.value:
            return claim
        return claim._replace(value=[member for member in claim.value if member not in (facts.get(claim.about) or ())])

    def _misheard(self, claims: Iterable[Claim]) -> list[str]:
        model = self._model
        stated = [(name, claim.value) for claim in claims for name in model.items_touched(claim.about, claim.value)]
        return [n for n, value in stated if n in self.truth and not agrees(model.items[n], value, self.truth[n])]

    def _noticed(self, wrong: list[str]) -> str | None:
        return wrong[0] if wrong and self._chance(self.habits.notices) else None

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _correct(self, name: str, facts: Facts) -> Utterance:
        item, value = self._model.items[name], self.truth[name]
        if item.members:
            return Utterance(UserMove.CORRECT, self._members.correction(item, facts.get(name) or [], value))
        if item.is_literal or (item.type is ItemType.FINDING and not (item.concept or item.label)):
            return Utterance(UserMove.CORRECT, f"the {self._model.label(name)} is wrong")
        text = f"{self.words.pick(*phrases.CORRECTING)} {self.words.statement(item, value)}"
        text += f" {self.words.unit(item)}" if item.detail_of and item.unit else ""
        return Utterance(UserMove.CORRECT, text, {name: value})

    def _clarify(self, game: Clarify) -> Utterance:
        meant = [concept for concept in game.candidates if self._holds(concept)]
        if game.offer or not meant:
            return Utterance(UserMove.ANSWER, self.words.pick(*(phrases.YES if meant else phrases.NO)))
        return Utterance(UserMove.ANSWER, self.words.indefinite(self.words.name(meant[0])))

    def _holds(self, concept: str) -> bool:
        if implied := self._model.items_above(concept):
            return all(self.case.get(name) for name in implied) and self._is_on_own_lists(concept)
        return any(self.case.get(name) for name in self._model.items_below(concept))

    def _is_on_own_lists(self, concept: str) -> bool:
        """Somebody whose own list has one kind of a finding does not say that they have another."""
        for item in (self._model.items[name] for name in self.case):
            if item.mirrors and item.key and (kind := self._model.choices[item.key.path].value(concept)):
                return any(entry[item.key_name] == kind for entry in self.case[item.name])
        return True

    def _answer(self, game: Ask, dialogue: Dialogue, plainly: bool) -> Utterance:
        item, words = self._model.items[game.item], self.words
        value, heard = self.case.get(item.name), dialogue.turn.facts | dialogue.turn.pending
        if game.held is not None:
            return Utterance(UserMove.ANSWER, f"{words.bare(item, value)} {words.unit(item)}")
        if item.rest_of:
            # A case holds only what could change an outcome.
            return Utterance(UserMove.ANSWER, words.pick(*phrases.UNKNOWN))
        if item.members:
            return self._about_members(item, game, heard.get(item.name) or [], 0 if plainly else 0.45)
        if plainly or item.is_literal or value is None:
            return Utterance(UserMove.ANSWER, words.bare(item, value), {item.name: value})
        if self._chance(self.habits.asks):
            return Utterance(UserMove.QUERY, words.pick(*phrases.QUERIES))
        parts = [self._mention(item, asked=True)]
        untouched = [other for other in self._worth_saying() if other.name not in heard and other is not item]
        while untouched and self._chance(self.habits.volunteers):
            parts.append(self._mention(self._next_extra(untouched), asked=False))
        return self._joined(parts, UserMove.VOLUNTEER if parts[1:] else UserMove.ANSWER)

    def _next_extra(self, untouched: list[Item], invited: tuple[str, ...] = ()) -> Item:
        """Takes it off the list. People bring up what they have far more readily than what they have not."""
        among = [other for other in untouched if other.name in invited] or untouched
        weights = [1 if self.case[other.name] is False else 8 for other in among]
        untouched.remove(extra := self._rng.choices(among, weights)[0])
        return extra

    def _about_members(self, item: Item, game: Ask, recorded: list[Facts], detail: float) -> Utterance:
        true = self.case[item.name]
        if game.path or not (waiting := untold(item, recorded, true)):
            text = self._members.answer(item, recorded, true, game.path, detail)
            return Utterance(UserMove.ANSWER, text, {} if recorded or game.path else {item.name: []})
        text, said = self._members.describe(item, waiting[0], detail)
        return Utterance(UserMove.ANSWER, text, {item.name: [said]})

    def _worth_saying(self) -> list[Item]:
        items = (self._model.items[name] for name in self.case)
        named = (item for item in items if item.type is not ItemType.FINDING or item.concept)
        return [
            item for item in named if not (item.members or item.is_literal or item.of or self.case[item.name] == [])
        ]

    def _mention(self, item: Item, asked: bool) -> Utterance:
        value, words, habits = self.truth[item.name], self.words, self.habits
        nameable = item.type is not ItemType.FINDING or (item.concept and not item.of)
        if value is True and nameable:
            roll, concept = self._rng.random(), self._model.key(item.name)
            if roll < habits.vague and (wider := self._wider(concept)):
                term = self._at_any_distance(wider, self._model.ontology.ancestors(concept))
                return Utterance(UserMove.VAGUE, words.finding(term, True), hinted={item.name: True})
            if roll > 1 - habits.precise and (narrower := self._narrower(concept)):
                concept = self._at_any_distance(narrower, self._model.ontology.descendants(concept))
                implied = dict.fromkeys(self._model.items_above(concept), True)
                return Utterance(UserMove.PRECISE, words.finding(concept, True), implied)
        short = asked and (not nameable or self._chance(0.7))
        text = words.bare(item, value) if short else words.statement(item, value)
        if item.unit and (item.units or item.detail_of or (short and self._chance(0.5))):
            text += f" {words.unit(item)}"
        return Utterance(UserMove.ANSWER, text, {item.name: value})

    def _at_any_distance(self, concepts: list[str], distances: Mapping[str, int]) -> str:
        """Each distance is as likely as another, however many concepts lie at it."""
        distance = self._rng.choice(sorted({distances[concept] for concept in concepts}))
        return self.words.pick(*(concept for concept in concepts if distances[concept] == distance))

    def _wider(self, concept: str) -> list[str]:
        model = self._model
        above = [wider for wider, distance in model.ontology.ancestors(concept).items() if distance in (1, 2)]
        return [wider for wider in above if model.ontology.parents(wider) and not model.items_above(wider)]

    def _narrower(self, concept: str) -> list[str]:
        ontology, rulings = self._model.ontology, self._model.rulings
        return [
            kind
            for kind in list(ontology.descendants(concept))[1:]
            if self._holds(kind)
            and not _ABSENCE.match(ontology[kind].label)
            and rulings.keys().isdisjoint(ontology.ancestors(kind))
        ]
