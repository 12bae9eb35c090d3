"""The routes of the author's inspector."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from ontovox.api import Dialogue
from ontovox.server import inspection
from ontovox.server.bodies import Body
from ontovox.server.errors import Conflict, Forbidden
from ontovox.server.guards import demand_operator, is_operator
from ontovox.server.reloading import Watcher
from ontovox.server.replaying import kept, replay, stored_options
from ontovox.server.service import Service

MAX_GRAMMAR_SHOWN = 50_000
_GRAMMAR_FILES = {"jsgf": ("JSGF", ".jsgf"), "srgs-xml": ("SRGS XML", ".grxml"), "srgs-abnf": ("SRGS ABNF", ".gram")}


def may_inspect(request: Request) -> bool:
    """A server with no token is on loopback. Any other may have strangers as callers."""
    return request.app.state.access.token is None or is_operator(request)


def _author(request: Request) -> None:
    if not may_inspect(request):
        demand_operator(request, "the inspector")


@asynccontextmanager
async def _watching(app: FastAPI) -> AsyncIterator[None]:
    domains = app.state.service.domains
    app.state.watchers = {name: Watcher(domains, name) for name in domains}
    yield


router = APIRouter(
    prefix="/inspector/dialogues/{id}", dependencies=[Depends(_author)], lifespan=_watching, include_in_schema=False
)


class Settings(Body):
    tolerance: int | None = None
    verify: str | None = None
    pace: str | None = None


class Replay(Settings):
    earlier: list[str] = Field(default_factory=list)
    agreeing: bool = False


@contextmanager
def _signed_in(request: Request, id: str) -> Iterator[Dialogue]:
    with request.app.state.service.live(id) as dialogue:
        if not dialogue.signed_in:
            raise Forbidden("nothing is shown until the caller signs in")
        yield dialogue


def _json(content: dict[str, Any]) -> Response:
    """In ASCII, as a reply may hold half a surrogate pair."""
    return Response(json.dumps(content), media_type="application/json")


@router.get("")
def state(request: Request, id: str) -> Response:
    """A dialogue that its plan has left behind has only its settings, with which it can be replayed."""
    service: Service = request.app.state.service
    options = stored_options(service, id)
    settings = {name: options.get(name) for name in Settings.model_fields}
    try:
        with service.live(id) as dialogue:
            turns = service.turns(id, len(dialogue.log) - 1)
            shown = inspection.state(dialogue, turns) if dialogue.signed_in else {}
            return _json({"settings": settings, "signed_in": dialogue.signed_in, **shown})
    except Conflict:
        return _json({"settings": settings, "left_behind": True})


@router.get("/kept")
def kept_replies(request: Request, id: str, earlier: Annotated[list[str], Query()]) -> Response:
    return _json(kept(request.app.state.service, id, earlier))


@router.get("/concepts")
def concepts(request: Request, id: str) -> Response:
    with _signed_in(request, id) as dialogue:
        return _json({"concepts": inspection.concepts(dialogue)})


@router.get("/grammar")
def grammar(request: Request, id: str) -> Response:
    with _signed_in(request, id) as dialogue:
        text, tree = dialogue.grammar("jsgf"), dialogue.grammar_tree.pruned()
    downloads = [
        {"title": title, "url": f"api/dialogues/{id}/grammar?format={format}", "name": f"turn{suffix}"}
        for format, (title, suffix) in _GRAMMAR_FILES.items()
    ]
    shown = {"text": text[:MAX_GRAMMAR_SHOWN], "cut": len(text) > MAX_GRAMMAR_SHOWN, "downloads": downloads}
    return _json({"vocabulary": len(tree.vocabulary()), **shown})


@router.get("/script")
def script(request: Request, id: str) -> Response:
    with _signed_in(request, id) as dialogue:
        return _json(inspection.script(request.app.state.service.domain(dialogue.model.plan.name), dialogue))


@router.post("/reload")
def reload(request: Request, id: str) -> Response:
    """Load the dialogue's domain afresh if its files have changed."""
    service: Service = request.app.state.service
    watcher: Watcher = request.app.state.watchers[service.domain(service.head(id).domain).name]
    reloaded = watcher.look()
    return _json({"reloaded": reloaded, "edition": watcher.edition, "problems": watcher.problems})


@router.post("/replay")
async def replay_replies(request: Request, id: str) -> Response:
    given = Replay.read(await request.body())
    # A tolerance of null stands for the plan's tuning.
    settings = given.model_dump(include=set(Settings.model_fields), exclude_none=True)
    settings |= given.model_dump(include={"tolerance"}, exclude_unset=True)
    made = await run_in_threadpool(replay, request.app.state.service, id, settings, given.earlier, given.agreeing)
    return _json(made._asdict())
