"""What was asked of an enquiry line and what it told. Its facts hold only the last question, so this reads the talk."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ontovox.interchange.document import COMPLETED, Document, replies
from ontovox.meaning import Move

_LAST_SENTENCE = re.compile(r"(?:^|(?<=[.?!] )|(?<=^OK, ))(?:(?![.?!] |OK, ).)+$")


class Enquiry(NamedTuple):
    asked: str
    details: list[tuple[str, str]]
    """What the line asked in return, and the replies."""
    told: str = ""


class _Exchange(NamedTuple):
    """A reply, between the prompt that it answered and the one that followed."""

    before: str
    reply: str
    after: str
    is_aside: bool
    """Whether it was a request, or was not understood."""
    agrees: bool
    """Whether it only passed a check."""
    is_last: bool


def enquiries(document: Document) -> list[Enquiry] | None:
    """None if the document is not an enquiry line's."""
    opening, following = (_question(document, key) for key in ("opens", "follows_answers"))
    return list(_enquiries(document, opening or following, following)) if following else None


def _enquiries(document: Document, opening: str, following: str) -> Iterator[Enquiry]:
    current: Enquiry | None = None
    for before, reply, after, is_aside, agrees, is_last in _exchanges(document):
        # The line may give a question up, and the next one must not be joined to it.
        is_over = after.lower().endswith((following, opening))
        told = _told(document, after, following, is_last)
        if is_aside and not (current and is_over):
            continue
        if current:
            current.details.extend([] if agrees else [(_last_sentence(before), reply)])
        elif f'"{following}"' in f"{before}\n{after}".lower():
            # A check of the yes or no to "Anything else?" quotes that question, and is no enquiry.
            continue
        elif told or not (is_over or (is_last and document["status"] == COMPLETED)):
            current = Enquiry(reply, [])
        if current and (told or is_over):
            yield current._replace(told=told)
            current = None
    if current:
        yield current


def _exchanges(document: Document) -> Iterator[_Exchange]:
    turns, said = document.get("turns", ()), dict(replies(document))
    asides = {turn["turn"] for turn in turns if turn["request"] or not turn["understood"]}
    agreed = {turn["turn"] for turn in turns if turn["move"] == Move.CONFIRM and not turn["corrects"]}
    prompts = [line for line in document["transcript"] if line["speaker"] == "system"]
    for before, after in pairwise(prompts):
        turn = after["turn"]
        texts = before.get("text", ""), said.get(turn, ""), after.get("text", "")
        yield _Exchange(*texts, turn in asides, turn in agreed, after is prompts[-1])


def _question(document: Document, key: str) -> str:
    return next((item[key].lower() for item in document["items"].values() if key in item), "")


def _told(document: Document, text: str, following: str, is_last: bool) -> str:
    if text.lower().endswith(following):
        told = text[: -len(following)].strip()
        return "" if told == "OK," else told
    # An answer may come in the same breath as the goodbye.
    *answers, _ = document["result"]["advice"] or [""]
    return " ".join(answer for answer in answers if answer in text) if is_last else ""


def _last_sentence(text: str) -> str:
    found = _LAST_SENTENCE.search(text)
    return found[0] if found else text
