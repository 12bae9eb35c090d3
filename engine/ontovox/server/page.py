"""The web page: its files, and the view of a dialogue that a respondent sees."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from ontovox.api import Dialogue, ticks
from ontovox.catalogue import pattern, say
from ontovox.dialogue.expecting import pending_facts
from ontovox.dialogue.games import Ask, AskSeveral, Clarify, Confirm, Form, Identify, Review
from ontovox.interchange import Document, formats_for
from ontovox.interchange.document import IN_PROGRESS, STOPPED
from ontovox.interchange.summary import own_summary
from ontovox.plan.items import ItemType
from ontovox.prompts.options import BETWEEN
from ontovox.server.api import list_domains
from ontovox.server.errors import Conflict, NotFound
from ontovox.server.inspector import may_inspect
from ontovox.server.progress import progress
from ontovox.server.service import Service
from ontovox.server.trial import SAMPLE, is_on_trial, is_trial
from ontovox.store.database import FAILURES

router = APIRouter(include_in_schema=False)

STATIC = Path(__file__).with_name("static")
SILENCE = "(nothing heard)"
YES, NO, DONT_KNOW = "Yes", "No", "Don't know"
NONE_OF_THESE, NOTHING_ELSE = "None of these", "Nothing else"
_ENDED = "The clinic has ended this session. Nothing that you sent after that was saved as a reading."

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ASSETS = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
_HEADINGS = {say(f"read_back.{kind}", things="").removesuffix("."): kind for kind in ("present", "absent", "unknown")}
_OPENING, _, _CLOSING = say("read_back.whole", parts="|").partition("|")
_SO_FAR = say("remarks.summary_in_lines", parts="")
_PART = re.compile(rf"(?<= )(?={'|'.join(map(re.escape, [*_HEADINGS, _CLOSING.strip()]))})")
_TOLD = pattern("scales.told_at_the_end")
_SENTENCE_END = re.compile(r"(?<=[^.]\. )(?=[A-Z0-9])")
_ANSWER_LINE = re.compile(r'([^"]+: )((?:"[^"]*"|[^":])+\. )')
# CanRisk is left out, as it needs birth years that no interview asks for.
_DOWNLOADS = {
    "html": "Summary to print",
    "pedigree": "Pedigree",
    "json": "Full record (JSON)",
    "fhir": "Answers (FHIR)",
    "fhir-family": "Family history (FHIR)",
}


@router.get("/")
def page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@router.get("/static/{name}")
def asset(name: str) -> FileResponse:
    if name not in _ASSETS:
        raise NotFound("there is no such file")
    return FileResponse(_ASSETS[name], media_type=_MEDIA_TYPES[_ASSETS[name].suffix])


@router.get("/page/setup")
def setup(request: Request) -> dict[str, Any]:
    service: Service = request.app.state.service
    trials = []
    with suppress(*FAILURES):
        trials = [name for name, domain in service.domains.items() if is_on_trial(domain, service.store.engine)]
    return {
        "domains": list_domains(request),
        "trials": trials,
        "speech": all(map(find_spec, ("soundfile", "soxr"))),
        "inspector": may_inspect(request),
    }


@router.get("/page/dialogues/{id}")
def view(request: Request, id: str) -> dict[str, Any]:
    service: Service = request.app.state.service
    document = service.document(id)
    turn, done = document["transcript"][-1]["turn"], document["status"] != IN_PROGRESS
    emergencies = {stored.number for stored in service.turns(id, turn) if stored.turn.get("emergency")}
    try:
        with service.live(id) as dialogue:
            if len(dialogue.log) - 1 > turn:
                return view(request, id)
            signed_in, asks_pin, quick, notice = dialogue.signed_in, _asks_pin(dialogue), quick_answers(dialogue), ""
            several = {"ticks": _ticks(dialogue), "options": _buttons(dialogue), "ending": _ending(dialogue)}
            several |= {"aloud": _aloud(dialogue), "way_back": _way_back(dialogue)}
            several["progress"] = None if done else progress(dialogue)
    except Conflict as change:
        signed_in, asks_pin, quick, notice = bool(document["facts"]), False, [], "" if done else change.cause
        done, several = True, {}
    if is_ended := document["status"] == STOPPED and service.was_ended_by_clinic(id):
        document, notice = _with_advice_given(document), _ENDED
    return {
        "id": id,
        "title": document["title"],
        "trial": SAMPLE if is_trial(id) else None,
        "turn": turn,
        "transcript": [_line(line, emergencies) for line in document["transcript"]],
        "done": done,
        "ended_by_clinic": is_ended,
        "notice": notice,
        "signed_in": signed_in,
        "asks_pin": asks_pin,
        "quick": quick,
        **several,
        "summary": _summary(id, document) if done and signed_in else None,
    }


def _with_advice_given(document: Document) -> Document:
    """Without the closing words of a call that never got to them."""
    said = " ".join(line["text"] for line in document["transcript"] if line["speaker"] == "system")
    result = document["result"]
    return document | {"result": result | {"advice": [advice for advice in result["advice"] if advice in said]}}


def quick_answers(dialogue: Dialogue) -> list[str]:
    match dialogue.manager.state.game:
        case Confirm() | Review() | Identify():
            return [YES, NO]
        case Clarify(offer=str()):
            return [YES, NO, DONT_KNOW]
        case Ask(name, path, held=None) if dialogue.signed_in:
            item = dialogue.model.item_at(name, path)
            closed = item.type is ItemType.FINDING or (item.members and not path)
            return [YES, NO, DONT_KNOW] if closed else _beside_the_options(dialogue)
        case AskSeveral(form=Form.VALUES):
            return [DONT_KNOW]
        case AskSeveral() as game if game.is_of_findings:
            return [NONE_OF_THESE, DONT_KNOW, *([NOTHING_ELSE] if _saves_a_list(dialogue, game) else [])]
    return []


def _beside_the_options(dialogue: Dialogue) -> list[str]:
    """Those that the question does not offer in words of its own."""
    turn, answers = dialogue.turn, {NONE_OF_THESE: "scales.own_none"} if dialogue.turn.multiple else {}
    answers[DONT_KNOW] = "scales.own_unknown"
    return [answer for answer, own in answers.items() if not any(map(pattern(own).match, turn.options))]


def _buttons(dialogue: Dialogue) -> list[str]:
    return [] if dialogue.turn.multiple or not dialogue.signed_in else list(dialogue.turn.options)


def _saves_a_list(dialogue: Dialogue, game: AskSeveral) -> bool:
    """Whether "nothing else" has something to be else than, and would settle more than "none of these"."""
    model, state = dialogue.model, dialogue.manager.state
    if game.form is not Form.ANY or not any(map(state.record.facts.get, model.concept_of)):
        return False
    settled = {name for listed in game.items for name in model.items_touched(model.key(listed), False)} | model.watched
    return any(model.items[name].is_listable and name not in settled for name in state.progress.open_items)


def _ticks(dialogue: Dialogue) -> dict[str, Any] | None:
    if dialogue.turn.multiple:
        return {"options": dialogue.turn.options, "between": BETWEEN}
    if not (names := ticks.options(dialogue.wording.phrasing, dialogue.manager.state.game)):
        return None
    words = {",".join(map(str, places)): said for said, places in ticks.choices(names).items()}
    return {"options": [name[0].upper() + name[1:] for name in names], "words": words}


def _ending(dialogue: Dialogue) -> str | None:
    """What may be added to a typed reply to the invitation."""
    game = dialogue.manager.state.game
    invited = game.items if isinstance(game, AskSeveral) and game.form is Form.EVERYTHING else ()
    return NOTHING_ELSE if any(dialogue.model.items[name].is_listable for name in invited) else None


def _asks_pin(dialogue: Dialogue) -> bool:
    pin = dialogue.model.pin
    return pin is not None and dialogue.manager.state.game == Ask(pin.name)


def _way_back(dialogue: Dialogue) -> str | None:
    """What to call the button that leaves the PIN for the question before it."""
    pin = dialogue.model.pin
    if not (pin and _asks_pin(dialogue)) or dialogue.options.get("caller"):
        return None
    return f"Change the {dialogue.model.label(pin.identifies)}"


def _aloud(dialogue: Dialogue) -> str:
    """The prompt, to be spoken. A number that is said back before sign-in may be a PIN given too early."""
    text, pin, state = dialogue.turn.say, dialogue.model.pin, dialogue.manager.state
    if pin and not dialogue.signed_in:
        for facts in (state.record.facts, pending_facts(dialogue.model, state)):
            if digits := facts.get(pin.identifies):
                text = re.sub(r"\W*".join(map(re.escape, digits)), "as shown", text)
    return text


def _line(line: dict[str, Any], emergencies: set[int]) -> dict[str, Any]:
    """A spoken reply is shown as its best hypothesis."""
    best = line["nbest"][0] if line.get("nbest") else line
    marked = {"emergency": True} if line["speaker"] == "system" and line["turn"] in emergencies else {}
    text = best.get("text") or SILENCE
    parts = (_read_back(text) or _with_options_unseen(text)) if line["speaker"] == "system" else []
    return (
        {"speaker": line["speaker"], "turn": line["turn"], "text": text} | marked | ({"parts": parts} if parts else {})
    )


def _with_options_unseen(text: str) -> list[dict[str, str]]:
    """The buttons show the options, so the sentence that tells them is left for a screen reader."""
    if not (told := _TOLD.search(text)):
        return []
    return [{"kind": "", "text": text[: told.start()]}, {"kind": "unseen", "text": told[0]}]


def _read_back(text: str) -> list[dict[str, str]]:
    """The same words in parts, if they read back what is present and what is absent, or a questionnaire."""
    if not ((text.endswith(_CLOSING) and _OPENING[1:] in text) or _SO_FAR in text):
        return []
    parts = []
    for part in _PART.split(text):
        if heading := next(filter(part.startswith, _HEADINGS), ""):
            parts.append({"kind": _HEADINGS[heading], "heading": heading, "text": part.removeprefix(heading)})
        else:
            parts += map(_answer_line, _SENTENCE_END.split(part))
    return parts if any(part["kind"] for part in parts) else []


def _answer_line(sentence: str) -> dict[str, str]:
    if line := _ANSWER_LINE.fullmatch(sentence):
        return {"kind": "answer", "heading": "", "text": line[1], "answer": line[2]}
    return {"kind": "", "heading": "", "text": sentence}


def _summary(id: str, document: Document) -> dict[str, Any]:
    available = formats_for(document)
    downloads = [
        {"title": title, "url": f"api/dialogues/{id}/exports/{format}"}
        for format, title in _DOWNLOADS.items()
        if format in available
    ]
    letter = f"api/dialogues/{id}/exports/letter" if "letter" in available else None
    return {"page": own_summary(document), "downloads": downloads, "letter": letter}
