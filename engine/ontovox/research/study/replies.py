"""Test replies, from a corpus or a simulated user, and how well one was understood."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from ontovox.api import Dialogue, Domain
from ontovox.api.events import MAX_REPLY_CHARACTERS, Reply
from ontovox.authoring.case_tables import json_values
from ontovox.dialogue.games import Ask
from ontovox.dialogue.record import Record
from ontovox.errors import OntovoxError, Place, located, unknown
from ontovox.files import read_text
from ontovox.files.notation import Notation
from ontovox.meaning import QUESTIONS, Claim, CollectionUpdate, Facts, MemberUpdate, Pace, Reading, Value
from ontovox.plan.given_values import checked
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import SEX, plain
from ontovox.research.alignment import Counts
from ontovox.research.measures import concept_counts
from ontovox.research.patients import random_case
from ontovox.research.user_words import spoken_form
from ontovox.research.users import MOST_TURNS, Habits, SimulatedUser, UserMove
from ontovox.scripts.written import typed

MAX_CORPUS_MEGABYTES = 20
_KEYS = ("asked", "text", "expect", "allow", "known", "clarify")
_ROUGHLY = "_between"
_NOTATION = Notation(number_remedy="write it with no quotation marks")
_PREVALENCE = 0.5
_WORDY = Habits(vague=0.2, precise=0.5)
"""Test replies need more related terms than an ordinary case gives, or no limit would make a difference to them."""
_MOST_CASES = 300


@dataclass(frozen=True)
class Sample:
    """One reply to one question."""

    text: str
    asked: str | None = None
    known: Facts = field(default_factory=dict)
    expect: Facts | None = None
    """All that it says; None if it has not been labelled."""
    allow: Facts = field(default_factory=dict)
    """What may be taken from it, but need not be."""
    vague: bool = False
    query: bool = False

    @property
    def spoken(self) -> str:
        return spoken_form(self.text)

    def opened(self, domain: Domain, tolerance: int | None) -> Dialogue:
        return domain.start(tolerance, "none", domain.model.stand_in | self.known, self.asked, pace=Pace.STEPWISE)


class Verdict(NamedTuple):
    concepts: Counts
    correct: bool
    false_alarm: bool
    """Whether something that was not said was taken from the reply, to be stored or confirmed."""


def judge(sample: Sample, dialogue: Dialogue, heard: Reply) -> Verdict:
    """Give what was heard to the sample's opened dialogue, and compare what that changes with the label."""
    before, expect = dialogue.turn.facts, sample.expect or {}
    turn, items = dialogue.reply(heard), dialogue.model.items

    def changed(facts: Facts) -> Facts:
        return {n: value for n, value in facts.items() if not items[n].derive and before.get(n, ...) != value}

    taken = changed(turn.facts | turn.pending)
    optional = [name for name in taken if name not in expect and sample.allow.get(name, ...) == taken[name]]
    optional += [name for name in taken if name not in expect and items[name].detail_of]
    required = {name: value for name, value in taken.items() if name not in optional}
    counts = concept_counts(_reading(items, changed(expect)), _reading(items, required))
    narrowed = (
        not sample.vague
        or turn.move in ("clarify", "confirm")
        or any(name in sample.allow for name in set(optional) - {SEX})
    )
    answered = not sample.query or dialogue.reading.request in QUESTIONS
    return Verdict(counts, not counts.errors and narrowed and answered, counts.substitutions + counts.insertions > 0)


def _reading(items: Mapping[str, Item], facts: Facts) -> Reading:
    listed = {name: value for name, value in facts.items() if items[name].members and value}
    changes = [_member_update(items[name], member) for name, members in listed.items() for member in members]
    claims = [Claim(name, value) for name, value in facts.items() if name not in listed]
    return Reading(claims, updates=[CollectionUpdate("members", members=changes)])


def _member_update(item: Item, member: Facts) -> MemberUpdate:
    """What is derived is left out, and so is text that only keeps the user's words for another value."""
    parts = (part for part in item.members.values() if part.type is not ItemType.TEXT or part is item.key)
    given = [part for part in parts if not part.derive and member.get(part.name) is not None]
    return MemberUpdate(
        {part.name: member[part.name] for part in given if not part.members},
        [_member_update(part, entry) for part in given if part.members for entry in member[part.name]],
    )


def samples_for(
    domain: Domain, corpus: Sequence[Path], most: int | None, seed: int, at: str | None = None
) -> list[Sample]:
    """The corpus in a seeded order, cut to `most` replies. Without one, that many replies of simulated users."""
    at = at and domain.model.plan.item(at).name
    if not corpus:
        return list(islice(_simulated(domain, seed, at), most))
    # A file that is named twice would put the same replies among those tuned on and those held out.
    files = {path.resolve(): path for path in corpus}.values()
    samples = [sample for path in files for sample in read_corpus(domain, path) if not at or sample.asked == at]
    if not samples:
        raise OntovoxError(f"the corpus has no reply to the question of {at}")
    Random(seed).shuffle(samples)
    return samples[:most]


def simulated_user(domain: Domain, seed: int, number: int) -> SimulatedUser:
    rng = Random(f"{seed}/user/{number}")
    return SimulatedUser(domain, random_case(domain, rng), rng)


def _simulated(domain: Domain, seed: int, at: str | None) -> Iterator[Sample]:
    """Replies to the plan's own questions. Follow-ups are left out, as they would differ with the tolerance."""
    last_asked = 0
    for number in count():
        if number > last_asked + _MOST_CASES:
            raise OntovoxError(f"no simulated user was asked about {at or 'any item'}; give replies with --corpus")
        rng = Random(f"{seed}/user/{number}")
        user = SimulatedUser(domain, random_case(domain, rng, _PREVALENCE), rng, _WORDY)
        dialogue = domain.start(verify="none", known=domain.model.stand_in, pace=Pace.STEPWISE)
        if dialogue.turn.done:
            raise OntovoxError("the plan asks no question, so there is nothing to study", Place(domain.model.plan.path))
        while not dialogue.turn.done and len(dialogue.log) <= MOST_TURNS:
            game, facts, said = dialogue.manager.state.game, dialogue.turn.facts, user.reply(dialogue)
            if isinstance(game, Ask) and game.item not in facts and game.held is None and at in (None, game.item):
                last_asked = number
                known = {name: user.case[name] for name in facts if name in user.case}
                allow = _implied(domain, said.hinted) | ({SEX: user.case[SEX]} if user.words.pronoun else {})
                expect, vague = _implied(domain, said.values), any(name not in known for name in said.hinted)
                yield Sample(said.text, game.item, known, expect, allow, vague, said.move is UserMove.QUERY)
            dialogue.reply(said.text)


def _implied(domain: Domain, values: Mapping[str, Value]) -> Facts:
    return {name: plain(value) for name, value in Record.of(domain.model, values).facts.items()}


def read_corpus(domain: Domain, path: Path) -> list[Sample]:
    samples = []
    for place, row in json_values(StringIO(read_text(path, MAX_CORPUS_MEGABYTES), newline=None).read(), path):
        with located(place):
            if not isinstance(row, dict):
                raise OntovoxError('each reply is a JSON object, such as {"asked": "age", "text": "forty"}')
            _check_keys(row, [*_KEYS, *domain.model.collections])
            samples.append(_sample(domain, row))
    if not samples:
        raise OntovoxError("the corpus has no replies", Place(path))
    return samples


def _check_keys(row: Facts, keys: Sequence[str]) -> None:
    """Other keys are passed over, but a misspelt one would silently take a reply's label away."""
    for key in row:
        if key not in keys and get_close_matches(key.strip().lower(), set(keys) - row.keys(), cutoff=0.8):
            raise OntovoxError(unknown("key", key, keys))
    if not isinstance(row.get("text"), str):
        raise OntovoxError('"text" must hold the words of the reply')
    if row.get("clarify") not in (True, False, None):
        raise OntovoxError('"clarify" is true or false, with no quotation marks')


def _sample(domain: Domain, row: Facts) -> Sample:
    model = domain.model
    if len(row["text"]) > MAX_REPLY_CHARACTERS or len(spoken_form(row["text"])) > MAX_REPLY_CHARACTERS:
        raise OntovoxError(f"the reply is longer than the limit of {MAX_REPLY_CHARACTERS:,} characters")
    if collection := next((name for name in model.collections if name in row), None):
        row = {"asked": collection, "expect": {collection: row[collection]}} | row
    if not isinstance(row.get("asked"), str):
        raise OntovoxError('"asked" must name the item whose question the reply answers')
    asked = model.plan.item(row["asked"])
    if asked.derive or asked.is_event or asked.name in model.unspoken:
        raise OntovoxError(f"{asked.name} is not an item whose question can be tried")
    known, expect, allow = (_values(domain, row, key) for key in ("known", "expect", "allow"))
    # A question about a kind or a feature of something is asked only once that thing is present.
    presupposed = [name for name in (*model.items_touched(model.key(asked.name), True), asked.of) if name]
    known = dict.fromkeys((name for name in presupposed if name != asked.name), True) | known
    sample = Sample(
        row["text"], asked.name, known, expect if "expect" in row else None, allow, bool(row.get("clarify"))
    )
    if sample.opened(domain, 1).turn.done:
        raise OntovoxError('"known" leaves no question to ask')
    return sample


def _values(domain: Domain, row: Facts, key: str) -> Facts:
    if not isinstance(given := row.get(key, {}), dict):
        raise OntovoxError(f'"{key}" is a mapping from item to value')
    items = ((name, domain.model.plan.item(name), _ranged(value)) for name, value in given.items())
    return {name: plain(checked(item, typed(item, value, _NOTATION))) for name, item, value in items}


def _ranged(value: Value) -> Value:
    """A member's `age_between` is another way to write its `age` as a range."""
    if isinstance(value, list):
        return [_ranged(part) for part in value]
    return {k.removesuffix(_ROUGHLY): _ranged(part) for k, part in value.items()} if isinstance(value, dict) else value
