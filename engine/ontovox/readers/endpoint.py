"""A chat-completions endpoint that the operator has named. Nothing is sent to any other address."""

import json
import math
import os
import socket
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Timer
from time import monotonic
from typing import Any, Self
from urllib.parse import urlsplit

from ontovox.errors import OntovoxError

URL, NAME, KEY, TIMEOUT, PARAMETERS = (
    f"ONTOVOX_MODEL_{name}" for name in ("URL", "NAME", "KEY", "TIMEOUT", "PARAMETERS")
)
SECONDS, MOST_SECONDS = 10.0, 600
MOST_BYTES, MOST_TOKENS = 256_000, 600
_CONNECTIONS = {"http": HTTPConnection, "https": HTTPSConnection}
_ROUTE = "/chat/completions"


@dataclass(frozen=True)
class Endpoint:
    """Its errors quote nothing that a server sent, which may repeat the key or the reply."""

    url: str = field(repr=False)
    """Where the API starts, such as http://127.0.0.1:8080/v1."""
    name: str = ""
    key: str = field(default="", repr=False)
    timeout: float = SECONDS
    """For the whole exchange, in seconds."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of the request. `None` takes one out."""

    def __post_init__(self) -> None:
        if not _is_address(self.url):
            raise OntovoxError(
                f"the model's address ({URL}) must be like http://127.0.0.1:8080/v1, with no user name or password"
            )
        if self.key and not _is_one_word(self.key):
            raise OntovoxError(f"the model's key ({KEY}) must be printable ASCII, with no spaces")
        if not 0 < self.timeout <= MOST_SECONDS:
            raise OntovoxError(
                f"the model's time limit ({TIMEOUT}) must be in seconds, over 0 and up to {MOST_SECONDS}"
            )
        if not isinstance(self.parameters, Mapping):
            raise OntovoxError(f'the model\'s parameters ({PARAMETERS}) must be a JSON object, like {{"seed": 1}}')

    @classmethod
    def from_environment(cls) -> Self:
        given = {name: os.environ.get(name, "").strip() for name in (URL, NAME, KEY, TIMEOUT, PARAMETERS)}
        if not given[URL]:
            raise OntovoxError(
                f"the reader 'model' has no address; set {URL} to an OpenAI-compatible endpoint that may see "
                "people's replies, such as http://127.0.0.1:8080/v1"
            )
        # What cannot be parsed is left as a value that the constructor refuses.
        timeout = math.nan
        parameters: Any = None
        with suppress(ValueError):
            timeout = float(given[TIMEOUT] or SECONDS)
            parameters = json.loads(given[PARAMETERS] or "{}")
        return cls(given[URL], given[NAME], given[KEY], timeout, parameters)

    def complete(self, messages: Sequence[Mapping[str, str]], schema: Mapping[str, Any]) -> object:
        """The JSON that the model wrote. Not every server enforces the schema."""
        request = {
            "model": self.name or None,
            "temperature": 0,
            "max_completion_tokens": MOST_TOKENS,
            **self.parameters,
            "messages": messages,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
        }
        body = self._post(json.dumps({name: value for name, value in request.items() if value is not None}).encode())
        try:
            return json.loads(json.loads(body)["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError, RecursionError):
            raise OntovoxError("the model's answer is not a chat completion that holds whole JSON") from None

    def _post(self, body: bytes) -> bytes:
        """`http.client` follows no redirect and uses no proxy."""
        address, deadline = urlsplit(self.url), monotonic() + self.timeout
        path = address.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE + (f"?{address.query}" if address.query else "")
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self.key}"} if self.key else {})
        try:
            with closing(_CONNECTIONS[address.scheme](address.netloc, timeout=self.timeout)) as connection:
                connection.connect()
                with _cut_off(connection.sock, deadline):
                    connection.request("POST", path, body, headers)
                    return _received(connection)
        except TimeoutError:
            raise OntovoxError(f"the model did not answer within {self.timeout:g} seconds; see {TIMEOUT}") from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise OntovoxError(f"the model's endpoint could not be reached or read: {cause}") from None


@contextmanager
def _cut_off(line: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own time limit starts again with every byte, so an answer that trickles would never reach it."""

    def cut() -> None:
        with suppress(OSError):
            socket.socket.shutdown(line, socket.SHUT_RDWR)

    timer = Timer(deadline - monotonic(), cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if monotonic() >= deadline:
            raise TimeoutError


def _received(connection: HTTPConnection) -> bytes:
    with connection.getresponse() as response:
        if response.status != HTTPStatus.OK:
            raise OntovoxError(f"the model's endpoint answered with HTTP status {response.status}")
        body = response.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        raise OntovoxError(f"the model's answer is over {MOST_BYTES:,} bytes")
    return body


def _is_one_word(text: str) -> bool:
    return text.isascii() and text.isprintable() and " " not in text


def _is_address(url: str) -> bool:
    try:
        address = urlsplit(url)
        has_host = bool(address.hostname) and address.port != 0 and "@" not in address.netloc
    except ValueError:
        return False
    return has_host and address.scheme in _CONNECTIONS and _is_one_word(url)
