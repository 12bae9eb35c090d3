"""What a plan listens for at every turn, whatever it has asked: emergencies, and a request for a person."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.errors import Place, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.meaning import HANDOVER, Severity
from ontovox.plan.templates import filled, placeholders

_LISTENING = ("signs", "hints", "alone", "at", "unless", "ontology", "spoken", "like", "unlike")
ALARM_KEYS = (*_LISTENING, "say", "alert", "severity", "pause", "records")
HANDOVER_KEYS = ("say", "alert", "severity")
_CONTACT_VARIABLE = "ONTOVOX_CONTACT_"


class Link(StrEnum):
    """How the two halves of a sign stand to each other in a reply."""

    NEAR = "+"
    THEN = ">"


class Sign(NamedTuple):
    """Concepts that must be named together. Each term is a choice of concepts."""

    terms: tuple[tuple[str, ...], ...]
    links: tuple[Link, ...]
    place: Place


@dataclass(frozen=True, kw_only=True, eq=False)
class Alarm:
    name: str
    place: Place
    say: str
    alert: str
    severity: Severity
    signs: tuple[tuple[Sign, ...], ...] = ()
    """It is heard when a reply asserts every sign of any one group."""
    hints: tuple[tuple[Sign, ...], ...] = ()
    """Weaker groups, which `unless` cancels from anywhere in the reply."""
    alone: tuple[Sign, ...] = ()
    """These count when a clause says nothing else."""
    at: str = ""
    """The only question at which `alone` counts, if there is one."""
    unless: tuple[Sign, ...] = ()
    ontology: tuple[str, Place] | None = None
    """Where its concepts are, if not in the plan's ontologies."""
    pauses: bool = False
    records: str = ""
    """A yes/no item that it answers with yes."""
    spoken: tuple[str, ...] = ()
    """Sentences for speech grammars, which cannot hold everything that the signs match."""
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()
    """For a reader that compares meanings: sentences that tell of it, and harmless ones on the same topic."""


def default_handover(place: Place) -> Alarm:
    said, alert = say("trouble.no_handover"), say("alerts.handover")
    return Alarm(name=HANDOVER, place=place, say=said, alert=alert, severity=Severity.URGENT)


def read_contacts(node: Node) -> dict[str, str]:
    """An operator's environment overrules the plan, since numbers to call differ from place to place."""
    return {
        key.text(): os.environ.get(_CONTACT_VARIABLE + key.text().upper(), "").strip() or value.text()
        for key, value in node.pairs()
    }


def read_handover(node: Node, contacts: Mapping[str, str]) -> Alarm:
    fields = node.fields(HANDOVER_KEYS, required=["say"]) if node.is_mapping else {"say": node}
    usual = default_handover(node.place)
    return Alarm(
        name=HANDOVER,
        place=node.place,
        say=_worded(fields["say"], contacts),
        alert=_worded(fields["alert"], contacts) if "alert" in fields else usual.alert,
        severity=read_severity(fields, usual.severity),
    )


def read_alarm(name: str, definitions: list[Node], contacts: Mapping[str, str]) -> Alarm:
    """A plan may define again what it includes. Its own keys win, and the lists add up."""
    each = [node.fields(ALARM_KEYS) for node in definitions]
    fields = {key: node for own in reversed(each) for key, node in own.items()}

    def entries(key: str) -> list[Node]:
        return [entry for own in each if key in own for entry in own[key].entries()]

    def groups(key: str) -> tuple[tuple[Sign, ...], ...]:
        if empty := [group for group in entries(key) if not group.entries()]:
            raise empty[0].fail("a sign cannot be empty")
        return tuple(tuple(map(_read_sign, group.entries())) for group in entries(key))

    if name == HANDOVER:
        raise definitions[0].fail(f"give the wording for {HANDOVER!r} under a key of that name, at the top level")
    if "say" not in fields or not (entries("signs") or entries("alone")):
        raise definitions[0].fail(f"{name!r} needs `say`, and `signs` to listen for")
    return Alarm(
        name=name,
        place=definitions[0].place,
        say=_worded(fields["say"], contacts),
        alert=_worded(fields["alert"], contacts)
        if "alert" in fields
        else say("alerts.alarm", name=name.replace("_", " ")),
        severity=read_severity(fields, Severity.EMERGENCY),
        signs=groups("signs"),
        hints=groups("hints"),
        alone=tuple(map(_read_sign, entries("alone"))),
        at=fields["at"].text() if "at" in fields else "",
        unless=tuple(map(_read_sign, entries("unless"))),
        ontology=(fields["ontology"].text(), fields["ontology"].place) if "ontology" in fields else None,
        pauses="pause" in fields and fields["pause"].flag(),
        records=fields["records"].text() if "records" in fields else "",
        like=tuple(entry.text() for entry in entries("like")),
        unlike=tuple(entry.text() for entry in entries("unlike")),
        spoken=tuple(entry.text() for entry in entries("spoken")),
    )


def read_severity(fields: Mapping[str, Node], default: Severity) -> Severity:
    return Severity(fields["severity"].word("severity", list(map(str, Severity)))) if "severity" in fields else default


def _worded(node: Node, contacts: Mapping[str, str]) -> str:
    for name in placeholders(node.text()):
        if name not in contacts:
            raise node.fail(unknown("contact", name, contacts))
    return filled(node.text(), contacts.__getitem__)


def _read_sign(node: Node) -> Sign:
    parts = re.split(r"(?<!\S)([+>])(?!\S)", node.text())
    terms = tuple(tuple(name.strip() for name in part.split("|")) for part in parts[::2])
    if not all(all(term) for term in terms):
        raise node.fail(f"a concept is missing from the sign {node.text()[:80]!r}")
    return Sign(terms, tuple(map(Link, parts[1::2])), node.place)
