"""A plan and its ontology, ready to interview or decide."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontovox.api import starting
from ontovox.api.dialogue import Dialogue
from ontovox.api.events import Reply, day_of
from ontovox.api.further import FurtherReader, open_readers
from ontovox.api.result import Result
from ontovox.dialogue.manager import Manager
from ontovox.dialogue.policy_file import PolicySource, policy_data, read_policy
from ontovox.dialogue.state import Verify
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Pace, Reader, Value
from ontovox.plan.clock import Clock
from ontovox.plan.tuning import WIDEST, Setting
from ontovox.prompts.wording import Wording
from ontovox.readers import Maker
from ontovox.register import Register
from ontovox.register.samples import SampleRegister

if TYPE_CHECKING:
    from ontovox.grammar.tree import Grammar
    from ontovox.language import PatternReader

TOLERANCES = (1, 2, 3, 4)


class _Nobody(SampleRegister):
    def patient(self, id: str) -> None:
        return None


class Domain:
    """Immutable once loaded, and shared by any number of dialogues."""

    def __init__(self, model: DomainModel, readers: Sequence[str | Reader | Maker] | None = ()) -> None:
        self.model = model
        self.name = model.plan.name
        self.wording = Wording(model)
        self.readers_given = readers
        """None if the plan chose them."""
        self.readers = open_readers(readers, model, lambda: self.reader)
        """The further readers, in the order in which they are consulted."""

    @cached_property
    def reader(self) -> "PatternReader":
        from ontovox.language import PatternReader

        return PatternReader(self.model)

    def start(
        self,
        tolerance: int | None = None,
        verify: str = "adaptive",
        known: Mapping[str, Value] | None = None,
        at: str | None = None,
        strict: bool = False,
        register: Register | None = None,
        caller: str | None = None,
        policy: PolicySource | None = None,
        warm: bool = True,
        reader: Reader | None = None,
        readers: Sequence[str] | None = None,
        pace: str | None = None,
    ) -> Dialogue:
        """Open a dialogue. `known` items are not asked, and `at` names the item to ask first.

        A `tolerance` holds for every question, in place of the plan's `tuning`. Without either, it is 4.
        For a plan with a PIN, `register` holds the callers, and `caller` is an id or phone number still to be checked.
        `policy` is a file from `ontovox learn`, or its contents.
        Without `warm`, the vocabulary is built when first needed, and the opening prompt does not wait for it.
        A `reader` reads the replies in place of the domain's own.
        `pace` is `stepwise` or `brief`. It is the plan's by default, and `stepwise` under a policy.
        `readers` names those of the domain's further readers that are to be consulted. The default is all of them.
        """
        if tolerance is None and not self.model.tuning:
            tolerance = WIDEST
        if tolerance not in (*TOLERANCES, None) or isinstance(tolerance, bool):
            raise OntovoxError(f"tolerance must be 1, 2, 3 or 4, not {tolerance!r}")
        if verify not in list(Verify):
            raise OntovoxError(unknown("verification mode", verify, map(str, Verify)))
        if policy is not None and verify != Verify.ADAPTIVE:
            raise OntovoxError(f"a policy decides what to confirm, so it cannot be used with {verify} verification")
        if pace is None:
            pace = self.model.plan.pace if policy is None else Pace.STEPWISE
        speed = starting.checked_pace(pace, has_policy=policy is not None)
        learned = None if policy is None else read_policy(policy, self.model, tolerance or WIDEST)
        first = starting.first_item(self.model, at, known) if at else None
        register, further = register or SampleRegister(), self._chosen(readers)
        with Clock() as clock:
            known = starting.with_clock(self.model, starting.with_record(self.model, known or {}, register))
            manager = Manager(
                self.model, starting.record_of(self.model, known, caller), Verify(verify), first, learned, speed
            )
            options = {
                "tolerance": tolerance,
                "verify": verify,
                "known": starting.known_as_json(self.model, known),
                "at": at,
                "strict": strict,
                "pace": str(speed),
                "caller": caller,
                **({"policy": policy_data(learned)} if learned else {}),
                **({"readers": [each.name for each in further]} if self.readers else {}),
            }
            if warm:
                self.warm()
            return Dialogue(
                self.model, lambda: self.reader, self.wording, manager, options, register, clock, reader, further
            )

    def _chosen(self, names: Sequence[str] | None) -> Sequence[FurtherReader]:
        if names is None:
            return self.readers
        if not isinstance(names, list | tuple):
            raise OntovoxError(f"readers must be a list of names, not {names!r:.80}")
        loaded = [each.name for each in self.readers]
        for name in (name for name in names if name not in loaded):
            raise OntovoxError(f"{self.name} was not loaded with the reader {name!r:.80}")
        return [each for each in self.readers if each.name in names]

    def tuned(self, settings: Mapping[str, Setting]) -> "Domain":
        """A copy with another `tuning`, which shares this one's vocabulary."""
        self.warm()
        other = copy(self)
        other.model = self.model.tuned(settings)
        return other

    def warm(self) -> None:
        self.reader.vocabulary.matcher.warm()

    def replay(self, options: Mapping[str, Any], events: Iterable[Mapping[str, Any]]) -> Dialogue:
        """Rebuild a dialogue from its `options` and `events`. Give it a `register` before it takes a new PIN."""
        events = list(events)
        dialogue = self.reopen(options, events)
        for event in events:
            dialogue.apply(event)
        return dialogue

    def reopen(self, options: Mapping[str, Any], events: Sequence[Mapping[str, Any]]) -> Dialogue:
        """A dialogue as it stood before the first of its events, on that event's day."""
        if isinstance(names := options.get("readers"), list):
            # Events hold their readings, so a dialogue opens without the readers that it had.
            options = {**options, "readers": [each.name for each in self.readers if each.name in names]}
        with Clock(day_of(events[0]) if events else None):
            # The options already hold the caller's record, which no sample's may add to. Older ones name no pace.
            dialogue = self.start(**{"register": _Nobody(), "warm": False, "pace": Pace.STEPWISE, **options})
        dialogue.register = options.get("register") or SampleRegister()
        return dialogue

    def emergency_advice(self, said: Reply) -> str:
        """The advice for any emergency in a reply that no dialogue can take. It is empty if there is none."""
        alarms = self.model.plan.alarms
        return " ".join(alarms[name].say for name in self.reader.overhear(said).alarms if name != HANDOVER)

    def asking(self, at: str | None, tolerance: int | None = None, pace: str | None = None) -> Dialogue:
        """A dialogue at an item's question, even one that comes after a PIN."""
        known: dict[str, Value] = {**self.model.stand_in} if at and at not in self.model.unspoken else {}
        known |= {self.model.details[at].detail_of: True} if at in self.model.details else {}
        return self.start(tolerance, known=known, at=at, pace=pace, warm=False)

    @cached_property
    def files(self) -> set[Path]:
        """The plan's files, with its tables and grammars but not its ontologies."""
        plan = self.model.plan
        places = [row.place for sheet in plan.lookups.values() for row in sheet.rows[:1]]
        places += [link.place for link in plan.routes.links[:1]] if plan.routes else []
        for grammar in self.reader.vocabulary.own_grammars.values():
            places += grammar.places.values()
        return {*plan.sources, *(Path(place.file) for place in places)}

    def targets(self, record: Mapping[str, Value]) -> dict[str, list[float | None]]:
        """For each item with a target, the value that readings should be from, and the one they should be under."""
        scope = self.model.enactor.scope(dict(record))
        return {
            name: [end.expression.evaluate(scope) if end else None for end in item.target]
            for name, item in self.model.items.items()
            if any(item.target)
        }

    def clock(self, now: datetime) -> dict[str, Value]:
        """What to add to `known` so that an enquiry line can tell what is open. Empty for a plan with no clock."""
        return starting.clock_facts(self.model, now)

    def decide(self, values: Mapping[str, Value]) -> Result:
        """Run the plan alone. An item that is left out is unknown, not no."""
        facts = starting.record_of(self.model, starting.with_clock(self.model, values)).facts
        facts.pop(self.model.pin.name if self.model.pin else "", None)
        progress = self.model.enactor.enact(facts, final=True)
        return Result.of(facts, progress, self.wording.advice(progress))

    def concepts(self) -> list[dict[str, Any]]:
        """The plan's concepts and those within its limits, each with why it is in."""
        ontology, ic_measure = self.model.ontology, self.model.plan.limits.ic_measure
        return [
            {
                "id": concept,
                "label": ontology[concept].label,
                "why": inclusion.reason(),
                "relation": str(inclusion.relation),
                "item": inclusion.item,
                "distance": inclusion.distance,
                "information_content": round(ontology.information_content(concept, ic_measure), 3),
            }
            for concept, inclusion in self.model.expansion.items()
        ]

    def grammar(
        self,
        format: str = "jsgf",
        tolerance: int | None = None,
        at: str | None = None,
        pace: str | None = None,
        breadth: str = "core",
        corpus: Iterable[str] | None = None,
    ) -> str:
        """The grammar of the opening question, or of an item's, in any format of `Dialogue.grammar`.

        It is weighted by the replies of a `corpus`, if one is given.
        """
        from ontovox.api.grammars import turn_grammar, with_weights

        if at and "." in at and at not in self.model.all_items:
            raise OntovoxError(unknown("item", at, self.model.all_items))
        asked = at if at in self.model.items else at and at.partition(".")[0]
        expectation = self.asking(asked, tolerance, pace).expectation
        return turn_grammar(
            format,
            self.model,
            expectation,
            breadth,
            lambda own: with_weights(self.grammar_tree(tolerance, at, pace, own), corpus),
        )

    def grammar_tree(
        self, tolerance: int | None = None, at: str | None = None, pace: str | None = None, breadth: str = "core"
    ) -> "Grammar":
        """The grammar of the opening question, or of an item's. A member's item is named as in `rooms.area`."""
        from ontovox.api.grammars import at_member_item, pronounced

        if not at or "." not in at or at in self.model.details:
            return self.asking(at, tolerance, pace).grammar_at(breadth)
        asked = {path: item for path, item in self.model.all_items.items() if not item.derive}
        if at not in asked:
            raise OntovoxError(unknown("item", at, asked))
        opening = self.asking(at.partition(".")[0], tolerance, pace).expectation
        grammar = self.reader.grammar(at_member_item(self.model, opening, at, tolerance or WIDEST), breadth)
        return pronounced(grammar, self.model.plan)
