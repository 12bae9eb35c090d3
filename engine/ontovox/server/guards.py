"""Who may ask for what: hosts, origins and credentials."""

import base64
import hmac
import ipaddress
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from fastapi import Request
from starlette.datastructures import Headers

from ontovox.api import Domain
from ontovox.errors import OntovoxError
from ontovox.server.errors import Forbidden, Unauthorised
from ontovox.store.clinic_rules import MAX_TEXT

TOKEN, OPERATOR_TOKEN = "ONTOVOX_TOKEN", "ONTOVOX_OPERATOR_TOKEN"
MIN_TOKEN = 16
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class Access:
    token: str | None = field(default=None, repr=False)
    """If set, every request needs it or the operator's."""
    operator_token: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()
    """The names that the server answers to, besides those of loopback."""
    rate_limit: str | None = None
    start_limit: str | None = None
    """Of each client's requests and new dialogues. By default there are some only if other computers can get in."""

    def __post_init__(self) -> None:
        for name, token in ((TOKEN, self.token), (OPERATOR_TOKEN, self.operator_token)):
            if token is not None and not re.fullmatch(f"[!-~]{{{MIN_TOKEN},}}", token):
                raise OntovoxError(f"{name} must have at least {MIN_TOKEN} characters, all ASCII and none a space")
        if self.token and self.token == self.operator_token:
            raise OntovoxError(f"{OPERATOR_TOKEN} must differ from {TOKEN}, which callers hold")
        if not self.token and (outside := [host for host in self.hosts if not is_loopback(host)]):
            raise OntovoxError(f"serving on {outside[0]} lets other computers in; set {TOKEN} to a long secret first")

    @classmethod
    def from_environment(cls, hosts: Iterable[str] = ()) -> "Access":
        return cls(os.environ.get(TOKEN) or None, os.environ.get(OPERATOR_TOKEN) or None, tuple(map(str.lower, hosts)))

    @property
    def is_public(self) -> bool:
        return not all(map(is_loopback, self.hosts))

    def is_operator(self, headers: Headers) -> bool:
        return _presents(headers, self.operator_token)

    def admit(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._answers_to(host):
            raise OntovoxError(f"this server does not answer to the Host {host[:80]!r}; see --allow-host")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Forbidden(f"requests from the Origin {origin[:80]!r} are not allowed")
        # An image or a frame on another site sends no Origin. A link that the user follows is let through.
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if elsewhere and headers.get("sec-fetch-dest") != "document":
            raise Forbidden("requests from other sites are not allowed")
        if self.token and not (_presents(headers, self.token) or _presents(headers, self.operator_token)):
            raise Unauthorised("this server needs its token, as a Bearer token or a Basic password")

    def _answers_to(self, host: str) -> bool:
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        # Only a name can be rebound to this server by someone else's DNS.
        return is_loopback(name) or name in self.hosts or bool(self.token and _address(name))


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _presents(headers: Headers, token: str | None) -> bool:
    scheme, _, credential = headers.get("authorization", "").partition(" ")
    given = credential.strip().encode()
    if scheme.lower() == "basic":
        try:
            given = base64.b64decode(given).partition(b":")[2]
        except ValueError:
            return False
    return token is not None and scheme.lower() in ("basic", "bearer") and hmac.compare_digest(given, token.encode())


def is_operator(request: Request) -> bool:
    access: Access = request.app.state.access
    return access.is_operator(request.headers)


def demand_operator(request: Request, what: str) -> None:
    if request.app.state.access.operator_token is None:
        raise Forbidden(f"{what} needs the operator's credential; start the server with {OPERATOR_TOKEN} set")
    if not is_operator(request):
        raise Unauthorised(f"{what} needs the operator's credential, as a Bearer token or a Basic password")


def check_known(request: Request, domain: Domain, known: Mapping[str, object]) -> None:
    """In a plan with a PIN, naming the patient skips it, and external items set such things as alert limits."""
    if not (pin := domain.model.pin):
        return
    for name, value in known.items():
        if name in domain.model.unspoken:
            demand_operator(request, f"giving {name} as known")
        if name == pin.identifies:
            if not (type(value) in (str, int) and re.fullmatch(r"[^\0\s][^\0]*", str(value))):
                raise OntovoxError(f"{name} must be a patient's id")
            if len(str(value)) > MAX_TEXT:
                raise OntovoxError(f"{name} has {len(str(value)):,} characters; the limit is {MAX_TEXT}")
