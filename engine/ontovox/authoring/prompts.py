"""Finds prompts that would read badly, are left in jargon, or offer what cannot be said."""

import re
from collections.abc import Iterator

from ontovox.errors import Problems
from ontovox.language import PatternReader
from ontovox.language.lexicon.english import english
from ontovox.linking import DomainModel
from ontovox.linking.speaking import is_jargon
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import Item, ItemType
from ontovox.prompts.phrasing import Phrasing, capitalised
from ontovox.prompts.wording import Wording

MAX_VALUES_TRIED = 200
_LONGEST_LABEL = 8
_NOT_A_NOUN = re.compile(
    r"^(is|has|have|had|does|did|was|can|num|n|no)\b|^(days|weeks|months|years|times|number) \w+$|(ed|smoker)$"
)
_CODE = re.compile(r"[_:/()\[\]]|\d{3}|[a-z][A-Z]|^\w$|^[a-z]{1,2}\d+$")


def _asked(model: DomainModel) -> Iterator[Item]:
    for name, item in model.items.items():
        if item.detail_of:
            continue
        is_unlinked = item.type is ItemType.FINDING and name not in model.concept_of
        if not (item.derive or item.members or item.external or item.is_event or is_unlinked):
            yield item


def check_prompts(model: DomainModel, problems: Problems) -> None:
    wording = Wording(model)
    spoken = wording.phrasing.spoken
    for item in _asked(model):
        name = spoken.usual(item.name) or model.label(item.name)
        for fault in _prompt_faults(item, name, is_for_clinicians=spoken.keeps_terms):
            question = capitalised(wording.questions.plain(item.name))
            problems.warn(f'the prompt "{question}" {fault}', item.place)


def _prompt_faults(item: Item, name: str, is_for_clinicians: bool) -> Iterator[str]:
    bad = "would read badly:"
    if item.stem or item.link_id:
        return
    if item.question:
        if not item.question.endswith(("?", ".")):
            yield f"{bad} it does not end as a sentence; if it has a comma, put it in quotes"
    elif item.label:
        return
    elif item.type is ItemType.FINDING and item.concept and is_jargon(name) and not is_for_clinicians:
        yield f"is left in jargon: no everyday name for {name!r} is known; give {item.name} a `label` in plain words"
    elif _CODE.search(name) or not 0 < len(name.split()) <= _LONGEST_LABEL:
        yield f"{bad} {name!r} is not how people speak; give {item.name} a `label` or a `question`"
    elif _NOT_A_NOUN.search(name) or english().kind_of(name.split()[0]) in ("no", "not", "wh"):
        yield f"{bad} {name!r} does not fit the sentence; give {item.name} a `question`"


def check_values(model: DomainModel, problems: Problems) -> None:
    """Each value of a choice is said back as a prompt would offer it."""
    choices = [item for item in _asked(model) if item.is_choice and not (item.table or item.grammar)]
    if not choices or model.plan.questions:
        return
    reader, phrasing = PatternReader(model), Wording(model).phrasing
    for item in choices:
        for value in item.values[:MAX_VALUES_TRIED]:
            if not _can_be_said(reader, phrasing, item, value):
                cause = f"the value {value[:80]!r} of {item.name} cannot be said: that reply does not choose it"
                problems.warn(f"{cause}; spell it in words that mean nothing else here", item.place)


def _can_be_said(reader: PatternReader, phrasing: Phrasing, item: Item, value: str) -> bool:
    reading = reader.read(phrasing.value(item.name, value), Expectation(Move.ASK, 4, (item.name,)))
    heard = [claim.value for claim in reading.claims if claim.about == item.name]
    return not reading.request and heard == [item.selection([value]) if item.type is ItemType.MULTIPLE else value]
