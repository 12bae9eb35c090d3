"""Telephone calls: a VoiceXML platform fetches one document for each turn.

A platform plays nothing of a response that is not a 200. So what can befall a real call is told with that status, and
only a request that no document would make gets a 4xx. After that, the previous document apologises.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from ontovox.api import Dialogue
from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.language.reader import check_breadth
from ontovox.server.errors import MAX_CAUSE, Conflict, NotFound, NotTaken, explained, logger, status_of
from ontovox.server.rescue import Rescue
from ontovox.server.service import Service
from ontovox.store.database import FAILURES
from ontovox.telephony import voicexml


class VoiceXml(Response):
    media_type = f"{voicexml.MEDIA_TYPE}; charset=utf-8"


router = APIRouter(prefix="/vxml", tags=["telephone"], default_response_class=VoiceXml)

_GOODBYE = say("call.cannot_go_on")
_NUMBER = re.compile(r"(?:tel:|sips?:)?([+ ().-]*(?:[0-9][ ().-]*){3,15})(?:[@;].*)?")

_PIN_IN_URL = (
    "this voice platform posts fields in the URL, where a PIN could be logged; "
    "if no log on the way keeps URLs, add pin_in_url=true to the address that starts a call"
)


class _Line(NamedTuple):
    """What the operator chose in the address that starts a call. Each document hands it on to the next."""

    breadth: str = "core"
    pin_in_url: bool = False

    @property
    def query(self) -> str:
        chosen = {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}
        return f"?{urlencode(chosen)}" if chosen else ""


@router.get("/{domain}")
def start_call(
    request: Request,
    domain: str,
    caller: str = "",
    tolerance: int | None = None,
    verify: str = "adaptive",
    pace: str | None = None,
    breadth: str = "core",
    pin_in_url: bool = False,
) -> Response:
    """The first document of a call. `caller` is a phone number, whose PIN is still asked; a withheld one is ignored."""
    service: Service = request.app.state.service
    try:
        check_breadth(breadth)
        number = _NUMBER.fullmatch(caller) if service.domain(domain).model.pin else None
        id, _ = service.start(
            domain, tolerance=tolerance, verify=verify, pace=pace, caller=number and number[1].strip()
        )
        return _current(request, id, _Line(breadth, pin_in_url), keyed=False)
    except OntovoxError as error:
        return _apology(error.cause, status_of(error))
    except (NotTaken, *FAILURES) as error:
        return _apology(explained(error.reason if isinstance(error, NotTaken) else error)[1], 200)


@router.post("/calls/check")
def check_platform(request: Request) -> Response:
    """Fails if the platform posts fields in the URL. A PIN that was refused for being there would already be logged."""
    if request.query_params:
        logger.error("A call was ended: %s", _PIN_IN_URL)
        return _apology(_PIN_IN_URL, 400)
    return Response('<?xml version="1.0"?>\n<safe/>\n', media_type="application/xml")


@router.post("/calls/{id}/{turn}")
async def continue_call(
    request: Request, id: str, turn: int, event: str = "", breadth: str = "core", pin_in_url: bool = False
) -> Response:
    """Takes what a document posts, and gives the next. `event` is noinput, nomatch or hangup."""
    try:
        async with request.form(max_files=0) as form:
            in_body = {name: str(value) for name, value in form.items()}
    except HTTPException:
        return _apology("the post is not a form of text fields", 400)
    in_url = "utterance" not in in_body and "utterance" in request.query_params
    fields = (dict(request.query_params) if in_url else in_body) | ({"event": event} if event else {})
    take = partial(_take, request, id, turn, fields, _Line(breadth, pin_in_url), in_url)

    async def attempt() -> Response | NotTaken:
        try:
            return await rescue.attempt(take, id, turn, partial(_said, fields))
        except NotTaken as refused:
            return refused

    rescue: Rescue = request.app.state.rescue
    answer = await attempt()
    if isinstance(answer, NotTaken) and isinstance(answer.reason, FAILURES) and not answer.urgency.advice:
        # A store that has just come back fails once, on its old connection.
        answer = await attempt()
    return _parting(answer) if isinstance(answer, NotTaken) else answer


def _said(fields: Mapping[str, str], dialogue: Dialogue | None) -> voicexml.Posted:
    return voicexml.read_post(dialogue, fields) if dialogue else voicexml.Posted(fields.get("utterance", ""))


def _parting(refused: NotTaken) -> Response:
    _, cause = explained(refused.reason)
    if refused.say:
        return VoiceXml(voicexml.closing_document(f"{refused.say} {_GOODBYE}"))
    return _apology(cause, 200 if isinstance(refused.reason, NotFound | Conflict) else 400)


def _take(request: Request, id: str, turn: int, fields: Mapping[str, str], line: _Line, in_url: bool) -> Response:
    service: Service = request.app.state.service
    if fields.get("event") == voicexml.HANG_UP:
        service.hang_up(id)
        return VoiceXml(voicexml.closing_document())
    keyed = voicexml.is_keyed(fields)
    check_breadth(line.breadth)
    with service.live(id) as dialogue:
        # Any reply before the sign-in may hold the PIN, since callers give it together with their number.
        is_exposed = in_url and not (dialogue.signed_in or line.pin_in_url)
        latest = len(dialogue.log) - 1
        # Keys mean something only at their own turn, so a retry is not even read.
        posted = voicexml.read_post(dialogue, fields) if turn == latest else None
    if is_exposed:
        logger.error("A call was ended: %s", _PIN_IN_URL)
        raise Conflict(_PIN_IN_URL)
    if not 0 <= turn <= latest:
        raise OntovoxError(f"there is no turn {turn} to answer")
    if posted:
        service.reply(id, posted.said, posted.heard, turn)
    return _current(request, id, line, keyed)


def _current(request: Request, id: str, line: _Line, keyed: bool) -> Response:
    with request.app.state.service.live(id) as dialogue:
        address = request.url_for(continue_call.__name__, id=id, turn=len(dialogue.log) - 1).path
        is_safe = dialogue.signed_in or line.pin_in_url or len(dialogue.log) > 1
        check = "" if is_safe else request.url_for(check_platform.__name__).path
        return VoiceXml(voicexml.turn_document(dialogue, address + line.query, keyed, line.breadth, check))


def _apology(cause: str, status: int) -> Response:
    return VoiceXml(voicexml.error_document(cause[:MAX_CAUSE]), status)
