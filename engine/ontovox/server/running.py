"""Starts the workers."""

import gc
import json
import os
import socket
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace

import uvicorn
from fastapi import FastAPI

from ontovox.errors import OntovoxError
from ontovox.server.app import create_app
from ontovox.server.guards import Access, is_loopback
from ontovox.store.notifying import Notifying

_SETTINGS = "ONTOVOX_WORKER_SETTINGS"


@dataclass(frozen=True)
class Settings:
    domains: list[str]
    store: str | None
    hosts: list[str]
    recogniser: str
    model: str | None
    policies: list[str] = field(default_factory=list)
    notify: list[str] = field(default_factory=list, repr=False)
    notify_link: str | None = None
    notify_detail: bool = False
    readers: Sequence[str] | None = None
    pace: str | None = None

    def app(self) -> FastAPI:
        notifying = Notifying(self.notify, self.notify_link or Notifying.link, self.notify_detail)
        access = Access.from_environment(self.hosts)
        app = create_app(self.domains, self.store, access, self.recogniser, self.model, notifying, self.readers)
        if self.pace is not None:
            app.state.service.set_pace(self.pace, has_policy=bool(self.policies))
        for policy in self.policies:
            app.state.service.follow(policy)
        return app


def _warmed(app: FastAPI) -> FastAPI:
    """No caller should wait for a vocabulary to be built."""
    for domain in app.state.service.domains.values():
        domain.warm()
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
    if settings.notify and not settings.notify_link:
        settings = replace(settings, notify_link=_link(host, port, settings.hosts))
        app.state.notifier.link_to(settings.notify_link)
    served = _warmed(app) if workers == 1 else f"{__name__}:{worker_app.__name__}"
    announce(_url(host, port), app)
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


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _link(host: str, port: int, hosts: list[str]) -> str:
    """A server on loopback that has another name is behind a proxy."""
    if name := next((name for name in hosts if name != host), None):
        return f"https://{name}" if is_loopback(host) else _url(name, port)
    if host in ("0.0.0.0", "::"):
        raise OntovoxError(f"staff cannot open a link to {host}; give the server's address as --notify-link")
    return _url(host, port)


def _free_port(host: str, port: int) -> int:
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise OntovoxError(f"cannot listen on port {port} of {host}: {cause}") from error
