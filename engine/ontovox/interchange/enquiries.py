"""What was asked of an enquiry line and what it told. Its facts hold only the last question, so this reads the talk."""

import re
from itertools import pairwise
from typing import NamedTuple

from ontovox.interchange.document import COMPLETED, Document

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
    asides = {turn["turn"] for turn in document["turns"] if turn["request"] or not turn["understood"]}
    current: Enquiry | None = None
    prompts = [line for line in lines if line["speaker"] == "system"]
    replies = {line["turn"]: (line.get("nbest") or [line])[0].get("text", "") for line in lines if line not in prompts}
    for before, prompt in pairwise(prompts):
        reply, text = replies.get(prompt["turn"], ""), prompt["text"]
        # The line may give a question up, and the next one must not be joined to it.
        is_over = text.lower().endswith((following, opening or following))
        told = _told(document, text, following, prompt is prompts[-1])
        if prompt["turn"] in asides and not (current and is_over):
            continue
        if current:
            current.details.append((_last_sentence(before["text"]), reply))
        elif told or not (is_over or (prompt is prompts[-1] and document["status"] == COMPLETED)):
            current = Enquiry(reply, [])
        if current and (told or is_over):
            found.append(current._replace(told=told))
            current = None
    return [*found, current] if current else found


def _question(document: Document, key: str) -> str:
    return next((str(item[key]).lower() for item in document["items"].values() if key in item), "")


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
