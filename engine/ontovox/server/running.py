"""Starts the workers."""

import gc
import json
import os
import socket
import ssl
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors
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
    rate_limit: str | None = None
    start_limit: str | None = None
    retention_days: int | None = None
    tls_cert: str | None = None
    tls_key: str | None = None

    def app(self) -> FastAPI:
        notifying = Notifying(self.notify, self.notify_link or Notifying.link, self.notify_detail)
        access = replace(Access.from_environment(self.hosts), rate_limit=self.rate_limit, start_limit=self.start_limit)
        app = create_app(
            self.domains, self.store, access, self.recogniser, self.model, notifying, self.readers, self.retention_days
        )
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
    _check_tls(settings.tls_cert, settings.tls_key)
    app, scheme = settings.app(), "https" if settings.tls_cert else "http"
    port = _free_port(host, port)
    if settings.notify and not settings.notify_link:
        settings = replace(settings, notify_link=_link(scheme, host, port, settings.hosts))
        app.state.notifier.link_to(settings.notify_link)
    served = _warmed(app) if workers == 1 else f"{__name__}:{worker_app.__name__}"
    announce(_url(scheme, host, port), app)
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
        # The faster parser puts no limit on the size of headers.
        http="h11" if not is_loopback(host) else "auto",
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
        # Paths hold dialogue ids.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )


def _check_tls(cert: str | None, key: str | None) -> None:
    if key and not cert:
        raise OntovoxError("--tls-key needs --tls-cert")
    if not cert:
        return
    for path in map(Path, filter(None, (cert, key))):
        with file_errors(path):
            path.open().close()
    try:
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        cause = "TLS needs a certificate and its own private key, both PEM, the key with no passphrase"
        raise OntovoxError(cause, Place(cert)) from error


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _link(scheme: str, host: str, port: int, hosts: list[str]) -> str:
    """A server on loopback that has another name is behind a proxy."""
    if name := next((name for name in hosts if name != host), None):
        return f"https://{name}" if is_loopback(host) else _url(scheme, name, port)
    if host in ("0.0.0.0", "::"):
        raise OntovoxError(f"staff cannot open a link to {host}; give the server's address as --notify-link")
    return _url(scheme, host, port)


def _free_port(host: str, port: int) -> int:
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise OntovoxError(f"cannot listen on port {port} of {host}: {cause}") from error
