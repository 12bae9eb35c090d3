"""The HTTP API."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from ontovox.api.events import Exchange, reply_from_json
from ontovox.api.untaken import words_in_json
from ontovox.errors import OntovoxError
from ontovox.interchange import FORMATS, export_with_notes, formats_for, questionnaire
from ontovox.interchange.family import years_of
from ontovox.interchange.words import file_stem
from ontovox.server.bodies import Answer, Exporting, Happened, Refused, Said, Start
from ontovox.server.guards import check_known, demand_operator
from ontovox.server.service import Service
from ontovox.store.dialogues import StoredTurn

router = APIRouter(prefix="/api", tags=["dialogues"], responses={"4XX": {"model": Refused}, 503: {"model": Refused}})

_KEY, _MAX_KEY = "Idempotency-Key", 255
# FastAPI takes longer over a declared parameter than the store does over a turn, so these two are only described to it.
_ID_AND_KEY = {
    "parameters": [
        {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}},
        {
            "name": _KEY,
            "in": "header",
            "description": "Any text that is new for each reply of a dialogue.",
            "schema": {"type": "string", "maxLength": _MAX_KEY},
        },
    ]
}
Pairs = Annotated[list[str] | None, Query()]

_GRAMMAR_TYPES = {
    "srgs-xml": "application/srgs+xml",
    "srgs-abnf": "application/srgs",
    "json-schema": "application/schema+json",
}
_LATER_FIELDS: dict[str, Any] = {"emergency": None, "options": [], "multiple": False}
_RECORDING = {"required": True, "content": {"audio/*": {"schema": {"type": "string", "format": "binary"}}}}


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def _id_and_key(request: Request) -> tuple[str, str | None]:
    key = request.headers.get(_KEY)
    if key and len(key) > _MAX_KEY:
        raise OntovoxError(f"the {_KEY} has {len(key):,} characters; the limit is {_MAX_KEY}")
    return request.path_params["id"], key


def _answer(id: str, stored: StoredTurn, **more: Any) -> Response:
    # The turns of earlier releases lack these.
    turn = stored.turn | {name: stored.turn.get(name, usual) for name, usual in _LATER_FIELDS.items()}
    answer = {"id": id, "number": stored.number, "turn": turn, **more}
    return Response(json.dumps(answer), media_type="application/json")


@router.get("/domains")
def list_domains(request: Request) -> list[dict[str, str]]:
    """The name and title of each served domain."""
    domains = _service(request).domains
    return [{"name": name, "title": domain.model.plan.title} for name, domain in domains.items()]


@router.get("/domains/{name}/questionnaire", response_class=Response)
def export_questionnaire(request: Request, name: str) -> Response:
    """The domain as a FHIR Questionnaire. What that cannot hold is a JSON list in the `Ontovox-Notes` header."""
    text, notes = questionnaire(_service(request).domain(name))
    headers = {"Ontovox-Notes": json.dumps(list(notes))} if notes else {}
    return Response(text, media_type=FORMATS["fhir"].media_type, headers=headers)


@router.post("/dialogues", response_model=Answer, openapi_extra=Start.described())
async def start_dialogue(request: Request) -> Response:
    service, body = _service(request), Start.read(await request.body())
    check_known(request, service.domain(body.domain), body.known or {})
    id, turn = await run_in_threadpool(service.start, body.domain, **body.model_dump(exclude={"domain"}))
    return _answer(id, StoredTurn(0, {}, turn))


@router.post("/dialogues/{id}/replies", response_model=Answer, openapi_extra=Said.described() | _ID_AND_KEY)
async def reply(request: Request) -> Response:
    """Give `text` or `nbest`. The reply is stored before it is answered."""
    id, key = _id_and_key(request)
    body, rescue = Said.read(await request.body()), request.app.state.rescue
    message = body.model_dump(exclude_none=True)
    try:
        said, heard = reply_from_json(message)
    except OntovoxError as error:
        raise await rescue.refusal(error, id, body.turn, lambda _: (words_in_json(message), None)) from error
    return _answer(id, await rescue.take(id, said, heard, body.turn, key))


@router.get("/dialogues/{id}", response_model=Answer)
def latest_turn(request: Request, id: str) -> Response:
    return _answer(id, _service(request).latest(id))


@router.post("/dialogues/{id}/audio", response_model=Answer, openapi_extra={"requestBody": _RECORDING} | _ID_AND_KEY)
async def reply_by_audio(
    request: Request, turn: int | None = None, heard: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The body is a WAV, FLAC, Ogg, MP3 or AIFF recording. The answer also has the `nbest` heard, unless a PIN's."""
    id, key = _id_and_key(request)
    stored = await request.app.state.hearing.reply(id, await request.body(), heard, turn, key)
    return _answer(id, stored, nbest=stored.event.get("nbest"))


@router.post("/dialogues/{id}/events", response_model=Answer, openapi_extra=Happened.described() | _ID_AND_KEY)
async def report_event(request: Request) -> Response:
    """Report that one of the plan's events has happened. In a plan with a PIN, this is for the operator."""
    id, key = _id_and_key(request)
    service, body = _service(request), Happened.read(await request.body())
    domain = service.domains.get((await run_in_threadpool(service.head, id)).domain)
    if domain and domain.model.pin:
        demand_operator(request, "an event in a plan with a PIN")
    return _answer(id, await run_in_threadpool(service.take, id, Exchange(None, None, "", body.event), body.turn, key))


@router.get("/dialogues/{id}/grammar", response_class=Response)
def grammar(request: Request, id: str, format: str = "jsgf", breadth: str = "core") -> Response:
    """The latest turn's grammar, as jsgf, jsgf-plain, srgs-xml, srgs-abnf or json-schema."""
    with _service(request).live(id) as dialogue:
        return Response(dialogue.grammar(format, breadth), media_type=_GRAMMAR_TYPES.get(format, "text/plain"))


@router.get("/dialogues/{id}/exports")
def list_exports(request: Request, id: str) -> list[dict[str, str]]:
    """The formats that this dialogue can be exported in."""
    names = formats_for(_service(request).document(id))
    return [{"format": name, "title": FORMATS[name].title, "media_type": FORMATS[name].media_type} for name in names]


@router.get("/dialogues/{id}/exports/{format}", response_class=Response)
def export(request: Request, id: str, format: str, born: Pairs = None, detail: Pairs = None) -> Response:
    """The result so far. `born` is like `self=1980`, and CanRisk's `detail` like `aunt2.side=paternal`.

    What the format could not hold is a JSON list in the `Ontovox-Notes` header.
    """
    if detail and format == "letter":
        raise OntovoxError("a letter's details name people, and URLs are logged: POST them as JSON, under `details`")
    return _exported(request, id, format, years_of(_pairs("born", born)), _pairs("detail", detail))


@router.post("/dialogues/{id}/exports/{format}", response_class=Response, openapi_extra=Exporting.described())
async def export_with_details(request: Request, id: str, format: str) -> Response:
    """The same export, with its options in the body. This is how a letter's patient and referrer are given."""
    body = Exporting.read(await request.body())
    return await run_in_threadpool(_exported, request, id, format, body.born or {}, body.details or {})


def _exported(
    request: Request, id: str, format: str, birth_years: Mapping[str, int], details: Mapping[str, str | int]
) -> Response:
    document = _service(request).document(id)
    text, notes = export_with_notes(document, format, birth_years, details)
    headers = {"Content-Disposition": f'inline; filename="{file_stem(document)}{FORMATS[format].suffix}"'}
    headers |= {"Ontovox-Notes": json.dumps(list(notes))} if notes else {}
    return Response(text, media_type=FORMATS[format].media_type, headers=headers)


@router.post("/dialogues/{id}/hang-up", status_code=204)
def hang_up(request: Request, id: str) -> None:
    """End the dialogue where it stands."""
    _service(request).hang_up(id)


@router.delete("/dialogues/{id}", status_code=204)
def delete_dialogue(request: Request, id: str) -> None:
    """Delete its transcript, facts and exports. Readings and alerts are the clinic's record, and stay."""
    _service(request).delete(id)


def _pairs(parameter: str, values: list[str] | None) -> dict[str, str]:
    pairs = {name: value for name, _, value in (given.partition("=") for given in values or [])}
    if len(pairs) < len(values or []) or not all(pairs.values()):
        raise OntovoxError(f"each {parameter} is NAME=VALUE, with no name given twice")
    return pairs
