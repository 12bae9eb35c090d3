"""What every request passes through: access, the limits, security headers, and failures."""

import re

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ontovox.server.clients import OFF, REQUESTS, STARTS, Limit, client, client_at
from ontovox.server.errors import TooLarge, response_to
from ontovox.server.guards import Access

MAX_BODY = 256 * 1024
MAX_AUDIO = 12 * 1024 * 1024
DOCS = "/docs"
_START = re.compile(r"POST /api/dialogues|GET /vxml/[^/]+")

_POLICY = (
    b"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' blob:; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_HEADERS = {
    b"content-security-policy": _POLICY,
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
# Swagger UI starts from an inline script, on a page that holds no one's text.
_DOCS_HEADERS = _HEADERS | {b"content-security-policy": _POLICY + b"; script-src 'self' 'unsafe-inline'"}


class Limits:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._requests = Limit("requests", access.rate_limit or (REQUESTS if access.is_public else OFF))
        self._starts = Limit("new dialogues", access.start_limit or (STARTS if access.is_public else OFF))

    def count(self, scope: Scope, headers: Headers) -> None:
        """Staff are not limited, so that a flood from their own network cannot keep them from an alert."""
        if not self._access.is_operator(headers):
            self._requests.count()
            if _START.fullmatch(f"{scope['method']} {scope['path']}"):
                self._starts.count()


class Gate:
    def __init__(self, app: ASGIApp, access: Access, limits: Limits) -> None:
        self._app = app
        self._access = access
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, own = True, list(message.get("headers", ()))
                defaults, named = _DOCS_HEADERS if scope["path"] == DOCS else _HEADERS, dict(own)
                message["headers"] = own + [header for header in defaults.items() if header[0] not in named]
            await send(message)

        try:
            headers = Headers(scope=scope)
            client.set(client_at(scope["client"][0]) if scope.get("client") else "")
            self._limits.count(scope, headers)
            self._access.admit(headers)
            limit = MAX_AUDIO if scope["path"].endswith("/audio") else MAX_BODY
            await self._app(scope, await _read_within(limit, headers, receive), send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = response_to(error)
            if not started:
                await response(scope, receive, send_with_headers)


async def _read_within(limit: int, headers: Headers, receive: Receive) -> Receive:
    """The whole body is read first, so that no route acts on a request that turns out to be too large."""
    body, more = bytearray(), True
    declared = int(headers.get("content-length", 0))
    while more and max(declared, len(body)) <= limit:
        message = await receive()
        if message["type"] != "http.request":
            raise ClientDisconnect
        body += message.get("body", b"")
        more = message.get("more_body", False)
    if max(declared, len(body)) > limit:
        raise TooLarge(f"the request is larger than the limit of {limit:,} bytes")
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
