"""The phrases of some replies that went unread, with the nearest concepts, as synonyms for a plan."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ontovox.api import Domain
from ontovox.api.events import checked_reply
from ontovox.authoring.case_tables import json_value
from ontovox.errors import OntovoxError, Place, located
from ontovox.files import is_folder, read_text
from ontovox.linking import DomainModel
from ontovox.plan.items import ItemType
from ontovox.readers import Setting
from ontovox.readers.meanings import FOREIGN, Match
from ontovox.readers.similar import SimilarReader
from ontovox.readers.wording import Wording, wordings
from ontovox.research.logs import read_logs
from ontovox.research.recordings import COLUMNS
from ontovox.research.sheets import read_sheet

MAX_MEGABYTES = 20
LIKELY = 0.5
"""A phrase that is further than this from every concept is only listed."""
_NEAREST = 3


class Said(NamedTuple):
    text: str
    at: str
    place: Place


class Near(NamedTuple):
    item: str
    value: bool | str
    score: float


@dataclass
class Suggestion:
    phrase: str
    nearest: list[Near]
    is_likely: bool
    """Whether it is near enough to the first, and nearer than to anything that the plan lacks."""
    count: int = 0


def read_replies(path: Path) -> list[Said]:
    """The name gives the format. Of saved dialogues, only what went unread is taken."""
    suffix = path.suffix.lower()
    if is_folder(path) or suffix == ".json":
        logs = read_logs([path]).items()
        return [Said(said["words"], "", Place(file)) for file, log in logs for said in log.get("unread", ())]
    if suffix in (".csv", ".tsv"):
        rows, _ = read_sheet(path, COLUMNS, ["transcript"])
        return [Said(cells["transcript"], cells.get("at", ""), place) for place, cells in rows]
    lines = enumerate(StringIO(read_text(path, MAX_MEGABYTES), newline=None), 1)
    said = [Said(line.strip(), "", Place(path, number)) for number, line in lines if line.strip()]
    if binary := next((each for each in said if "\0" in each.text), None):
        raise OntovoxError("this is not UTF-8 text; save the file as UTF-8", binary.place)
    if not said:
        raise OntovoxError("the file has no replies", Place(path))
    return [_from_json(line.text, line.place) for line in said] if suffix in (".jsonl", ".ndjson") else said


def _from_json(line: str, place: Place) -> Said:
    with located(place):
        row, end = json_value(line)
        if end < len(line) or not isinstance(row, dict) or not isinstance(row.get("text"), str):
            raise OntovoxError('each line is one JSON object, such as {"asked": "age", "text": "forty"}')
        return Said(row["text"], str(row.get("asked") or row.get("at") or ""), place)


def suggestions(domain: Domain, replies: Iterable[Said]) -> list[Suggestion]:
    """The commonest first."""
    model = domain.model
    reader = SimilarReader(Setting(model, lambda: domain.reader, by_operator=True))
    expectation_at = cache(lambda at: domain.asking(_question(model, at)).expectation)
    found: dict[str, Suggestion] = {}
    for given, at, place in replies:
        text = normalize("NFC", given)
        with located(place):
            checked_reply(text)
            expectation = expectation_at(at)
        for wording in wordings(text, domain.reader.read(text, expectation).unread):
            suggestion = _suggestion(reader, wording, expectation.items)
            found.setdefault(suggestion.phrase, suggestion).count += 1
    return sorted(found.values(), key=lambda each: (-each.count, [-near.score for near in each.nearest]))


def _suggestion(reader: SimilarReader, wording: Wording, asked: Sequence[str]) -> Suggestion:
    """What is pasted is the phrase alone, so it must be near the same item as its clause is."""
    whole = _nearest(reader, wording, asked)[:1]
    phrase = wording.phrase(denied=any(match.is_denied for match in whole))
    alone = _nearest(reader, next(wordings(phrase, [phrase]), wording), asked)
    nearest = [Near(m.meaning.about, m.meaning.value, round(m.score, 2)) for m in alone if m.meaning.about != FOREIGN]
    agrees = bool(nearest) and nearest[0].item == alone[0].meaning.about == whole[0].meaning.about
    return Suggestion(phrase, nearest, agrees and nearest[0].score >= LIKELY and wording.may_complain)


def _nearest(reader: SimilarReader, wording: Wording, asked: Sequence[str]) -> list[Match]:
    embedded = reader.embed([wording])
    ranked = reader.findings.ranked(embedded)[0] + reader.choices.ranked(embedded, among=asked)[0]
    return sorted(ranked, key=lambda match: -match.score)[:_NEAREST]


def _question(model: DomainModel, at: str) -> str | None:
    """Text takes any reply whole, so a reply to it, or to no known question, is read at the first other item."""
    if at and model.plan.item(at).type is not ItemType.TEXT:
        return at
    plain = (
        item for item in model.items.values() if not (item.is_literal or item.derive or item.is_event or item.detail_of)
    )
    return next((item.name for item in plain if item.name not in model.unspoken), None)


def as_yaml(model: DomainModel, found: list[Suggestion]) -> Iterator[str]:
    """An item with no concept keeps its synonyms under `data`, which every plan has already, so those are comments."""
    by_concept: dict[str, list[str]] = {}
    by_item: dict[str, list[str]] = {}
    far = []
    for each in found:
        nearest = ", ".join(f"{_named(near)} {near.score:.2f}" for near in each.nearest)
        line = f"- {_quoted(each.phrase)}  # said {each.count}; nearest: {nearest or 'nothing'}"
        if not each.is_likely:
            far.append(line)
        elif (best := each.nearest[0]).value is True and (concept := model.items[best.item].concept):
            by_concept.setdefault(concept, []).append(line)
        else:
            by_item.setdefault(_named(best), []).append(line)
    if not found:
        yield "# Nothing went unread."
    if by_concept:
        yield "# Delete what is wrong, and paste the rest into the plan. If it has `concepts`, add to that."
        yield "concepts:"
    for concept, lines in by_concept.items():
        yield from (f"  {_quoted(concept)}:", "    synonyms:", *(f"      {line}" for line in lines))
    for name, lines in by_item.items():
        yield from (f"# For the `synonyms` of {name}, under `data`:", *(f"#   {line}" for line in lines))
    if far:
        yield from ("# Near no concept:", *(f"#   {line}" for line in far))


def _named(near: Near) -> str:
    return near.item if near.value is True else f"{near.item} = {_quoted(str(near.value))}"


def _quoted(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False)
