"""What was asked of an enquiry line and what it told. Its facts hold only the last question, so this reads the talk."""

import re
from itertools import pairwise
from typing import NamedTuple

from ontovox.interchange.document import COMPLETED, Document
from ontovox.meaning import Move

_LAST_SENTENCE = re.compile(r"(?:^|(?<=[.?!] )|(?<=^OK, ))(?:(?![.?!] |OK, ).)+$")


class Enquiry(NamedTuple):
    asked: str
    details: list[tuple[str, str]]
    """What the line asked in return, and the replies."""
    told: str = ""


def enquiries(document: Document) -> list[Enquiry] | None:
    """None if the document is not an enquiry line's."""
    opening, following = (_question(document, key) for key in ("opens", "follows_answers"))
    if not following:
        return None
    lines, found = document["transcript"], []
    turns = document.get("turns", ())
    asides = {turn["turn"] for turn in turns if turn["request"] or not turn["understood"]}
    agreed = {turn["turn"] for turn in turns if turn["move"] == Move.CONFIRM and not turn["corrects"]}
    current: Enquiry | None = None
    prompts = [line for line in lines if line["speaker"] == "system"]
    said = (line for line in lines if line["speaker"] == "user")
    replies = {line["turn"]: (line.get("nbest") or [line])[0].get("text", "") for line in said}
    for before, prompt in pairwise(prompts):
        reply, text = replies.get(prompt["turn"], ""), prompt.get("text", "")
        # The line may give a question up, and the next one must not be joined to it.
        is_over = text.lower().endswith((following, opening or following))
        told = _told(document, text, following, prompt is prompts[-1])
        if prompt["turn"] in asides and not (current and is_over):
            continue
        # A check of the yes or no to "Anything else?" quotes that question, and is no enquiry.
        if not current and any(f'"{following}"' in line.get("text", "").lower() for line in (before, prompt)):
            continue
        if current:
            current.details.extend([(_last_sentence(before.get("text", "")), reply)] * (prompt["turn"] not in agreed))
        elif told or not (is_over or (prompt is prompts[-1] and document["status"] == COMPLETED)):
            current = Enquiry(reply, [])
        if current and (told or is_over):
            found.append(current._replace(told=told))
            current = None
    return [*found, current] if current else found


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
