"""Who is asking, and how much each client may ask."""

import ipaddress
import math
import time
from contextvars import ContextVar
from functools import lru_cache

from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from ontovox.errors import OntovoxError
from ontovox.server.errors import TooMany

OFF = "off"
REQUESTS, STARTS = "300/minute;10000/day", "20/minute;500/day"
"""The limits of a server that other computers can reach."""

client: ContextVar[str] = ContextVar("client", default="")
"""Where the present request came from."""


@lru_cache(maxsize=1024)
def client_at(host: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


class Limit:
    """Counted in this worker's memory."""

    def __init__(self, what: str, rates: str = OFF) -> None:
        self._what = what
        self._rates = [] if rates.lower() == OFF else _parsed(what, rates)
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def count(self) -> None:
        """Refuses the present request if its client is over the limit."""
        for rate in self._rates:
            if not self._counts.hit(rate, client.get()):
                wait = self._counts.get_window_stats(rate, client.get()).reset_time - time.time()
                raise TooMany(f"this address is over its limit of {self._what}, {rate}", max(1, math.ceil(wait)))


def _parsed(what: str, rates: str) -> list[RateLimitItem]:
    """The shortest period comes first, so that what it refuses does not use up a longer one."""
    try:
        parsed = parse_many(rates)
    except ValueError:
        parsed = []
    if not parsed or not all(rate.amount for rate in parsed):
        raise OntovoxError(f"the limit of {what} must be like '{STARTS}', or {OFF}, and not {rates[:80]!r}")
    return sorted(parsed, key=RateLimitItem.get_expiry)
