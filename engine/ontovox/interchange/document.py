"""A dialogue as one plain document, which needs neither its plan nor its ontology to be read."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from ontovox.api import Dialogue
from ontovox.api.events import Exchange
from ontovox.api.result import Reason, Result
from ontovox.catalogue import table
from ontovox.interchange.form_answers import form_answers
from ontovox.linking import DomainModel
from ontovox.linking.stems import is_scale, points_of
from ontovox.meaning import UNDECIDED, Claim, Facts, Value
from ontovox.plan.conditions import bounds
from ontovox.plan.genes.estimates import Estimate, estimate
from ontovox.plan.genes.model import RISK
from ontovox.plan.items import Item
from ontovox.plan.templates import filled

KIND = "ontovox-dialogue"
VERSION = 1
COMPLETED, STOPPED, IN_PROGRESS = STATUSES = ("completed", "stopped", "in-progress")
_OF_A_REASON = [field.name for field in fields(Reason)]

Document = dict[str, Any]
Description = dict[str, Any]
"""What a document says of an item."""


def saved(dialogue: Dialogue) -> Document:
    """The dialogue so far, as JSON values."""
    document = Scribe(dialogue, described(dialogue.model)).standing()
    for number in range(len(dialogue.log)):
        for name, added in entries(dialogue, number).items():
            document[name] += added
    return document


def entries(dialogue: Dialogue, number: int) -> dict[str, list[dict[str, Any]]]:
    """What one turn adds to the lists that grow with the dialogue."""
    exchange = dialogue.log[number]
    observed = [{"turn": number, **exchange.observed.as_json()}] if exchange.observed else []
    return {"transcript": list(_lines(number, exchange)), "turns": observed}


def described(model: DomainModel) -> dict[str, Description]:
    items = _described(model, model.items)
    return {name: item | _how_asked(model, model.items[name]) for name, item in items.items()}


class Scribe:
    """Writes one dialogue down again and again, without working out what has not changed."""

    def __init__(self, dialogue: Dialogue, items: dict[str, Description]) -> None:
        """`items` is what `described` gives. The documents share it."""
        self._dialogue = dialogue
        self._items = items
        self._optional = {
            name for name, item in dialogue.model.items.items() if item.external or item.detail_of or item.rest_of
        }
        self._explained: dict[str, tuple[Claim, str]] = {}
        self._concluded: tuple[object, dict[str, Any]] | None = None

    def standing(self) -> Document:
        """The document, less its `entries`."""
        dialogue, items = self._dialogue, self._items
        model, state, turn = dialogue.model, dialogue.manager.state, dialogue.turn
        if not_given := self._optional.difference(turn.facts):
            items = {name: item for name, item in items.items() if name not in not_given}
        facts = {name: storable(turn.facts[name]) for name in items if name in turn.facts}
        recorded = state.record.facts
        return {
            "format": KIND,
            "version": VERSION,
            "domain": model.plan.name,
            "title": model.plan.title,
            "saved_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "status": STOPPED if state.stopped else COMPLETED if turn.done else IN_PROGRESS,
            "settings": {
                "tolerance": dialogue.tolerance,
                "verify": str(dialogue.manager.verify),
                "pace": dialogue.options["pace"],
                "strict": dialogue.strict,
                **({"readers": list(readers)} if (readers := dialogue.options.get("readers")) else {}),
            },
            "items": items,
            "facts": facts,
            "open_lists": [name for name in model.collections if getattr(recorded.get(name), "is_open", False)],
            "pending": storable(turn.pending if dialogue.signed_in else {}),
            "sources": self._sources(facts),
            **self._conclusion(),
            "alerts": [alert._asdict() for alert in dialogue.alerts.values()],
            "transcript": [],
            "turns": [],
        }

    def _conclusion(self) -> dict[str, Any]:
        state = self._dialogue.manager.state
        facts = state.record.facts
        # Two lists can be equal, though only one is still open.
        lists = [id(facts.get(name)) for name in self._dialogue.model.collections]
        remarked = self._dialogue.unread, state.disputed, list(self._dialogue.manager.alarms)
        grounds = (facts.copy(), lists, list(state.past_rounds), remarked)
        if not self._concluded or self._concluded[0] != grounds:
            result = self._dialogue.result
            self._concluded = (
                grounds,
                {
                    "result": _result(self._dialogue.model, result),
                    "unread": [said._asdict() for said in result.unread],
                    "disputed": list(result.disputed),
                    **self._estimates(result),
                    **form_answers(self._dialogue),
                },
            )
        return self._concluded[1]

    def _estimates(self, result: Result) -> dict[str, Any]:
        model = self._dialogue.model
        if not (genes := [gene for gene in model.plan.genes.values() if gene.family in result.facts]):
            return {}
        facts = self._dialogue.manager.state.record.facts
        closed = (gene for gene in genes if not getattr(facts[gene.family], "is_open", True))
        found = (estimate(gene, model.enactor.scopes.build(facts, [], {})) for gene in closed)
        curves = [_by_age(each) for each in found if isinstance(each, Estimate) and each.figure(RISK) is not None]
        return {"estimates": curves} if curves else {}

    def _sources(self, facts: Facts) -> dict[str, str]:
        """A fact that a claim about it gave outright keeps its source for as long as that claim stands."""
        claims, key = self._dialogue.manager.state.record.claims, self._dialogue.model.key
        sources = {}
        for path, value in leaves(self._items, facts):
            claim, earlier = claims.get(key(path)), self._explained.get(path)
            if claim is None or claim.value != value:
                sources[path] = self._dialogue.explain(path)
            elif earlier and earlier[0] is claim:
                sources[path] = earlier[1]
            else:
                sources[path] = self._dialogue.explain(path)
                self._explained[path] = claim, sources[path]
        return sources


def saved_at(document: Document) -> datetime:
    return datetime.fromisoformat(document["saved_at"]).astimezone(UTC)


def replies(document: Document) -> Iterator[tuple[int, str]]:
    """Each turn's typed text or best hypothesis. A line that is damaged is passed over."""
    lines = document.get("transcript")
    for line in lines if isinstance(lines, list) else ():
        match line:
            case {"speaker": "user", "turn": int(turn), "nbest": [{"text": str(text)}, *_]}:
                yield turn, text
            case {"speaker": "user", "turn": int(turn), "text": str(text)}:
                yield turn, text


def leaves(items: Mapping[str, Description], facts: Facts, prefix: str = "") -> Iterator[tuple[str, Value]]:
    """Every single value, by its path, as in `relatives.0.side`."""
    for name, value in facts.items():
        if value and (members := items.get(name, {}).get("members")):
            for position, member in enumerate(value):
                yield from leaves(members, member, f"{prefix}{name}.{position}.")
        else:
            yield prefix + name, value


def details_of(document: Document, finding: str) -> dict[str, Value]:
    """The details that were given for a finding, by their names among the items. None is "don't know"."""
    items, facts = document["items"], document["facts"]
    return {name: facts[name] for name, item in items.items() if item.get("detail_of") == finding and name in facts}


def _described(model: DomainModel, items: Mapping[str, Item]) -> dict[str, Description]:
    """Derived items without a label are the plan's own working, and are left out."""
    return {
        name: _description(model, item)
        for name, item in items.items()
        if not item.identifies and (not item.derive or (item.label and item.path in model.items))
    }


def _description(model: DomainModel, item: Item) -> Description:
    description: Description = {"label": model.label(item.path), "type": str(item.type)}
    if item.detail_of:
        description |= {"detail_of": item.detail_of, "detail": item.detail}
        description |= {"most": item.range[1]} if math.isfinite(item.range[1]) else {}
    if item.link_id:
        description["link_id"] = item.link_id
        description["label"] = item.label or filled(item.question, lambda _: "...") or description["label"]
    if item.note:
        description["note"] = item.note
    if item.of and item.denial:
        description["denial"] = item.denial
    if item.unit:
        description["unit"] = item.unit
    choice = model.choices.get(item.path)
    if concept := choice.root if choice else model.concept_of.get(item.path) or model.member_concepts.get(item.path):
        description |= {"concept": concept, "concept_label": model.ontology[concept].label}
    if item.takes_unlisted:
        description["open"] = True
    if item.is_choice:
        description["values"] = _values(model, item)
    if item.members:
        description["members"] = _described(model, item.members) | _of_life(item)
    if item.rest_of:
        description["rest_of"] = item.rest_of
    return description


def _how_asked(model: DomainModel, item: Item) -> Description:
    """The questions that a summary needs, where the item's name would tell a reader nothing."""
    question, stem = (filled(text, lambda _: "...").strip() for text in (item.question, item.stem))
    if (line := model.plan.questions) and question and item.name in (line.goal, line.more):
        return {"opens" if item.name == line.goal else "follows_answers": question}
    if stem and question:
        return {"stem": stem, "question": question}
    return {"question": question} if question and not item.label and (is_scale(item) or points_of(item)) else {}


def _values(model: DomainModel, item: Item) -> dict[str, Description]:
    values: dict[str, Description] = {value: {"label": value.replace("_", " ")} for value in item.values}
    for value, concept in model.choices[item.path].concepts.items() if item.path in model.choices else ():
        values[value] = {"label": model.ontology[concept].label, "concept": concept}
    for value, option in item.options.items():
        values[value] |= {"coding": option.coding(value)} if option.code else {}
    return values


def _of_life(family: Item) -> dict[str, Description]:
    """These are marked, so that a reader does not take them for something that a member has had."""
    return {
        name: {"label": table("lives.labels")[name], "type": str(item.type), "of_life": True}
        | ({"values": {value: {"label": value.replace("_", " ")} for value in item.values}} if item.values else {})
        for name, item in family.life.items()
    }


def _result(model: DomainModel, result: Result) -> dict[str, Any]:
    candidates = (candidate for decision in model.plan.decisions() for candidate in decision.candidates)
    labels = {candidate.name: candidate.label or candidate.name.replace("_", " ") for candidate in candidates}
    return {
        "outcome": result.outcome,
        "at_least": result.at_least,
        "possible": [name for name in result.possible if name],
        "labels": {UNDECIDED: UNDECIDED} | labels,
        "reasons": [{name: getattr(reason, name) for name in _OF_A_REASON} for reason in result.reasons],
        "missing": list(result.missing),
        "advice": list(result.advice),
        **({} if model.plan.cite is None else {"cite": list(model.plan.cite)}),
    } | ({"rounds": storable(list(result.rounds))} if result.rounds else {})


def _by_age(found: Estimate) -> dict[str, Any]:
    gene, now = found.gene, int(found.ages[0])
    ages = [now, *(age for age in range(now + 1, gene.until) if age % 2 == 0), gene.until]
    rows = [
        {"age": age, "risk": [*bounds(found.risk_by(age))], "usual_risk": [*bounds(found.risk_by(age, is_usual=True))]}
        for age in ages
    ]
    return {"condition": gene.condition, "population": gene.population, "note": gene.note, "by_age": rows}


def _lines(turn: int, exchange: Exchange) -> Iterator[dict[str, Any]]:
    if exchange.reply is not None:
        line: dict[str, Any] = {"turn": turn, "speaker": "user"}
        if isinstance(exchange.reply, str):
            line["text"] = exchange.reply
        else:
            line["nbest"] = [
                {"text": text, "confidence": None if confidence is None else float(confidence)}
                for text, confidence in exchange.reply
            ]
        yield line if exchange.heard is None else line | {"heard": exchange.heard}
    yield {"turn": turn, "speaker": "system", "text": exchange.say}


def storable(value: Value) -> Value:
    """A copy in which the open end of a range is None, as JSON has no infinity."""
    if type(value) in (bool, int, str):
        return value
    if isinstance(value, dict):
        return {name: storable(part) for name, part in value.items()}
    if isinstance(value, list):
        parts = [storable(part) for part in value]
        return None if parts == [None, None] else parts
    return None if isinstance(value, float) and not math.isfinite(value) else value
