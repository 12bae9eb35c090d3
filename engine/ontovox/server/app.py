"""Puts the server together."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import cache, partial
from importlib.metadata import version
from os import PathLike
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from ontovox.api import Domain, load
from ontovox.api.loading import bundled_domains
from ontovox.errors import OntovoxError
from ontovox.server import api, clinic, clinic_api, inspector, page, telephone
from ontovox.server.bodies import complaint
from ontovox.server.errors import error_response, logger
from ontovox.server.gate import DOCS, Gate, Limits
from ontovox.server.guards import Access
from ontovox.server.hearing import DEFAULT_RECOGNISER, Hearing
from ontovox.server.rescue import Rescue
from ontovox.server.service import Service
from ontovox.store import Store
from ontovox.store.expiry import Expiry
from ontovox.store.notifying import Notifier, Notifying

ROUTERS = [
    api.router,
    page.router,
    inspector.router,
    telephone.router,
    clinic.router,
    clinic_api.router,
]

LAST_TRY_SECONDS = 5

Domains = Mapping[str, Domain] | Iterable[Domain | str | PathLike[str]]


def create_app(
    domains: Domains = (),
    store_url: str | None = None,
    access: Access | None = None,
    recogniser: str = DEFAULT_RECOGNISER,
    model: str | None = None,
    notifying: Notifying | None = None,
    readers: Sequence[str] | None = None,
    retention_days: int | None = None,
) -> FastAPI:
    """By default it serves the bundled domains from the user's own store, with the environment's tokens."""
    access = access or Access.from_environment()
    limits = Limits(access)
    notifier = Notifier(notifying or Notifying())
    service = Service(load_domains(domains, readers), Store(store_url))
    rescue = Rescue(service)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        notifier.start(service.store)
        expiry = Expiry(service.store, retention_days)
        yield
        expiry.stop()
        if not rescue.backlog.drain(LAST_TRY_SECONDS):
            logger.error("The store is not available, so alerts that were waiting for it are lost")
        notifier.stop()
        service.store.close()

    app = FastAPIOffline(
        title="Ontovox",
        version=version("ontovox"),
        docs_url=DOCS,
        redoc_url=None,
        lifespan=lifespan,
        # Traces would carry dialogue ids and callers' words to whatever collector the environment names.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service, app.state.access, app.state.rescue = service, access, rescue
    app.state.notifier = notifier
    app.state.hearing = Hearing(service, rescue, recogniser, model)
    app.add_middleware(Gate, access=access, limits=limits)
    app.exception_handler(HTTPException)(_no_route)
    app.exception_handler(RequestValidationError)(_bad_parameter)
    for router in ROUTERS:
        app.include_router(router)
    app.openapi = cache(partial(_described, app.openapi, list(service.domains)))  # type: ignore[method-assign]
    return app


def _described(describe: Callable[[], dict[str, Any]], domains: list[str]) -> dict[str, Any]:
    """The example that /docs offers to send names a domain that is served."""
    described = deepcopy(describe())
    start = described["paths"]["/api/dialogues"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    start["examples"], start["properties"]["domain"]["enum"] = [{"domain": domains[0]}], domains
    return described


def load_domains(domains: Domains, readers: Sequence[str] | None = None) -> dict[str, Domain]:
    loaded: dict[str, Domain] = {}
    for given in (domains.values() if isinstance(domains, Mapping) else list(domains)) or bundled_domains():
        domain = given if isinstance(given, Domain) else load(given, readers=readers)
        if loaded.setdefault(domain.name, domain) is not domain:
            raise OntovoxError(f"two of the domains are named {domain.name!r}")
    return loaded


async def _no_route(_: Request, error: HTTPException) -> Response:
    return error_response(error.status_code, str(error.detail), error.headers)


async def _bad_parameter(_: Request, error: RequestValidationError) -> Response:
    return error_response(400, complaint(error.errors()[0]))
