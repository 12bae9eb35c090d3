"""How a document's values and outcome are put into words, alike in every format."""

import html
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from ontovox.interchange.document import IN_PROGRESS, STOPPED, Description, Document, details_of
from ontovox.meaning import UNDECIDED, Value
from ontovox.plan.items import ItemType
from ontovox.prompts.phrasing import listed

NOT_KNOWN, NOT_ANSWERED = "not known", "not answered"
MAY_BE_MORE = "There may be others: the list was not said to be complete."
DISPUTED = "The answers were read back and said to be wrong, and were not put right."
UNFINISHED = {STOPPED: "The interview was stopped before the end.", IN_PROGRESS: "The interview is not finished."}

_SUPPORTING = ("for", "confirming")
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
    if any(reason["candidate"] == least and reason["stance"] in _SUPPORTING for reason in result["reasons"]):
        return least
    names = list(result["labels"])
    later = set(names[names.index(least) + 1 :])
    return least if later and later.isdisjoint(result["possible"]) else None


def reasons(document: Document) -> list[tuple[str, str]]:
    """Each argument that holds, and its source. Those for the outcome come first; others name what they bear on."""
    result = document["result"]
    leading, others = [], []
    for reason in result["reasons"]:
        supports = reason["stance"] in _SUPPORTING
        if supports and reason["candidate"] in (*chosen(document), result["at_least"]):
            leading.append((reason["because"], reason["source"]))
        else:
            bearing = f"{'for' if supports else 'against'} {candidate(document, reason['candidate'])}"
            others.append((f"{bearing}: {reason['because']}", reason["source"]))
    return leading + others


def unread(said: Mapping[str, Any]) -> str:
    return f'Turn {said["turn"]}: "{said["words"]}"'


def alert(raised: Mapping[str, Any]) -> str:
    return f"{raised['severity'].capitalize()}{'' if raised['confirmed'] else ', unconfirmed'}: {raised['text']}"


def missing(document: Document) -> str:
    """The unknown items that could change the outcome."""
    labels = []
    for path in document["result"]["missing"]:
        item: Description = {"members": document["items"]}
        for step in [path] if path in document["items"] else path.split("."):
            item = item.get("members", {}).get(step, item)
        labels.append(label(item) if "label" in item else path)
    return listed(list(dict.fromkeys(labels)))
