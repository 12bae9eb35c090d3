"""Starts the workers."""

import gc
import json
import os
import socket
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

import uvicorn
from fastapi import FastAPI

from ontovox.errors import OntovoxError
from ontovox.server.app import create_app
from ontovox.server.guards import Access

_SETTINGS = "ONTOVOX_WORKER_SETTINGS"


@dataclass(frozen=True)
class Settings:
    domains: list[str]
    store: str | None
    hosts: list[str]
    recogniser: str
    model: str | None
    policies: list[str] = field(default_factory=list)

    def app(self) -> FastAPI:
        app = create_app(self.domains, self.store, Access.from_environment(self.hosts), self.recogniser, self.model)
        for policy in self.policies:
            app.state.service.follow(policy)
        return app


def _warmed(app: FastAPI) -> FastAPI:
    """No caller should wait for a vocabulary to be built."""
    for domain in app.state.service.domains.values():
        _ = domain.listener
    # Every caller waits for a full collection, so make them rare, and keep the ontologies out of them.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 500)
    return app


def worker_app() -> FastAPI:
    return _warmed(Settings(**json.loads(os.environ[_SETTINGS])).app())


def run(settings: Settings, host: str, port: int, workers: int, announce: Callable[[str, FastAPI], None]) -> None:
    """Whatever is wrong with the settings is found here, once, before any worker starts."""
    app = settings.app()
    port = _free_port(host, port)
    served = _warmed(app) if workers == 1 else f"{__name__}:{worker_app.__name__}"
    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}", app)
    if workers > 1:
        app.state.service.store.close()
        os.environ[_SETTINGS] = json.dumps(asdict(settings))
    uvicorn.run(
        served,
        factory=workers > 1,
        host=host,
        port=port,
        workers=workers,
        ws="none",
        # Paths hold dialogue ids.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )


def _free_port(host: str, port: int) -> int:
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise OntovoxError(f"cannot listen on port {port} of {host}: {cause}") from error
