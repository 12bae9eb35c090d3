"""How a document's values and outcome are put into words, alike in every format."""

import html
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ontovox.interchange.document import IN_PROGRESS, STOPPED, Description, Document, details_of
from ontovox.meaning import UNDECIDED, Facts, Value
from ontovox.plan.items import ItemType
from ontovox.plan.members import SEX
from ontovox.plan.model import Stance
from ontovox.prompts.phrasing import alternatives, listed

NOT_KNOWN, NOT_ANSWERED = "not known", "not answered"
MAY_BE_MORE = "There may be others: the list was not said to be complete."
DISPUTED = "The answers were read back and said to be wrong, and were not put right."
UNREAD = "Said, but not understood or not confirmed"
UNFINISHED = {STOPPED: "The interview was stopped before the end.", IN_PROGRESS: "The interview is not finished."}

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    """Without the characters that XML, and so FHIR, cannot hold."""
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def escaped(text: str) -> str:
    return html.escape(legible(text))


def file_stem(document: Document) -> str:
    """The domain and the day, and nothing of the person. It is plain enough for any header or file system."""
    domain = re.sub(r"[^A-Za-z0-9_]+", "-", document["domain"]).strip("-") or "interview"
    return f"{domain}-{datetime.fromisoformat(document['saved_at']).astimezone():%Y-%m-%d}"


def number(value: Value, between: str = " to ") -> str:
    match value:
        case [low, None]:
            return f"{number(low)} or more"
        case [None, high]:
            return f"{number(high)} or less"
        case [low, high]:
            return f"{number(low)}{between}{number(high)}"
    return f"{value:.15g}"


def answer(item: Description, value: Value) -> str:
    if value is None:
        return NOT_KNOWN
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        own = value if item["type"] == ItemType.TEXT else value.replace("_", " ")
        return str(item.get("values", {}).get(value, {}).get("label", own))
    if item["type"] == ItemType.MULTIPLE and value:
        return ", ".join(answer(item, chosen) for chosen in value)
    if isinstance(value, list) and value[1:] == [item.get("most")]:
        value = [value[0], None]
    return "none" if value == [] else f"{number(value)} {item.get('unit', '')}".rstrip()


def details(document: Document, finding: str) -> str:
    """ "left, 20 mm, duration not known". Empty if the finding has none."""
    parts = []
    for name, value in details_of(document, finding).items():
        item = document["items"][name]
        is_plain = value is not None and (isinstance(value, str) or "unit" in item)
        parts.append(answer(item, value) if is_plain else f"{item.get('detail', name)} {answer(item, value)}")
    return ", ".join(parts)


def member(
    items: Mapping[str, Description], values: Facts, between: str, before_parts: str, life: Sequence[str] = ()
) -> str:
    """A member's values, and then the members of its own lists. `life` is what goes before them all."""
    phrases, parts = [*life, *([values[SEX]] if values.get(SEX) and SEX not in items else [])], []
    for name, item in items.items():
        if name not in values:
            continue
        value = values[name]
        if "members" in item and value:
            parts += [member(item["members"], part, between, before_parts) for part in value]
        elif isinstance(value, bool):
            phrases.append(label(item) if value else f"{label(item)}: no")
        elif isinstance(value, str) and ("concept" in item or item["type"] in (ItemType.RELATION, ItemType.SIDE)):
            phrases.append(answer(item, value))
        else:
            phrases.append(f"{label(item)} {answer(item, value)}")
    return before_parts.join(filter(None, [", ".join(phrases), between.join(parts)])) or "no details"


def label(item: Description) -> str:
    """Without the article that a plan gives it for use in sentences."""
    return re.sub(r"^(an?|any) ", "", item["label"])


def candidate(document: Document, name: str) -> str:
    return str(document["result"]["labels"].get(name, name))


def chosen(document: Document) -> list[str]:
    """The outcome as a list, as that of a multiple-choice decision already is."""
    outcome = document["result"]["outcome"]
    return outcome if isinstance(outcome, list) else [outcome] * bool(outcome)


def outcome(document: Document) -> str:
    result = document["result"]
    if isinstance(result["outcome"], list):
        return ", ".join(candidate(document, name) for name in result["outcome"])
    if result["outcome"] != UNDECIDED:
        return candidate(document, result["outcome"])
    if least := floor(document):
        return f"undecided, but at least {candidate(document, least)}"
    return UNDECIDED


def floor(document: Document) -> str | None:
    """`at_least`, unless it is the plan's fall-back, which release 0.2.0 saved there.

    A document does not name the fall-back. It is the candidate with no argument for it that the plan lists last,
    or that is ranked below one which the plan lists later.
    """
    result = document["result"]
    least: str | None = result["at_least"]
    if result["outcome"] != UNDECIDED or least not in result["labels"]:
        return least
    if any(reason["candidate"] == least and supports(reason) for reason in result["reasons"]):
        return least
    names = list(result["labels"])
    later = set(names[names.index(least) + 1 :])
    return least if later and later.isdisjoint(result["possible"]) else None


def reasons(document: Document) -> list[tuple[str, str]]:
    """Each argument that holds, and its source. Those for the outcome come first; others name what they bear on."""
    leading, others = [], []
    for reason in document["result"]["reasons"]:
        if is_for_outcome(document, reason):
            leading.append((reason["because"], reason["source"]))
        else:
            bearing = f"{'for' if supports(reason) else 'against'} {candidate(document, reason['candidate'])}"
            others.append((f"{bearing}: {reason['because']}", reason["source"]))
    return leading + others


def supports(reason: Mapping[str, Any]) -> bool:
    return reason["stance"] in (Stance.FOR, Stance.CONFIRMING)


def is_for_outcome(document: Document, reason: Mapping[str, Any]) -> bool:
    return supports(reason) and reason["candidate"] in (*chosen(document), document["result"]["at_least"])


def disputed_mark(document: Document, name: str) -> str:
    return " (disputed)" if name in document.get("disputed", ()) else ""


def unread(said: Mapping[str, Any]) -> str:
    return f'Turn {said["turn"]}: "{said["words"]}"'


def alert(raised: Mapping[str, Any]) -> str:
    return f"{raised['severity'].capitalize()}{'' if raised['confirmed'] else ', unconfirmed'}: {raised['text']}"


def still_possible(document: Document) -> str:
    """A sentence that names the outcomes which an undecided interview could yet have."""
    result = document["result"]
    if result["outcome"] != UNDECIDED or not result["possible"]:
        return ""
    return f"Still possible: {alternatives([candidate(document, name) for name in result['possible']])}."


def missing(document: Document) -> str:
    """A sentence that names the unknown items that could change the outcome, if there are any."""
    labels = []
    for path in document["result"]["missing"]:
        item: Description = {"members": document["items"]}
        for step in [path] if path in document["items"] else path.split("."):
            item = item.get("members", {}).get(step, item)
        labels.append(label(item) if "label" in item else path)
    return f"Missing answers that could change this: {listed(list(dict.fromkeys(labels)))}." if labels else ""
