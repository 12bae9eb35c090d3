"""Tells people of the store's alerts, through Apprise, on threads that no turn waits for."""

import hashlib
import logging
import re
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ontovox.errors import OntovoxError, needs
from ontovox.store.database import Store, kind_of
from ontovox.store.outbox import AlertRow, Outbox

POLL_SECONDS = 0.5
MAX_DETAILED = 20

logger = logging.getLogger("ontovox.notify")


@dataclass(frozen=True)
class Notifying:
    urls: Sequence[str] = field(default=(), repr=False)
    link: str = "http://127.0.0.1:8000"
    """The server, as staff reach it."""
    detail: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", self.link):
            raise OntovoxError("--notify-link is the server's address with no password, such as https://clinic.example")

    def message(self, alerts: Sequence[AlertRow]) -> tuple[str, str]:
        """A title and a body. The most severe alert comes first."""
        worst, page = alerts[0], f"{self.link.rstrip('/')}/clinic"
        if len(alerts) == 1:
            what, page = f"An alert is waiting. Severity: {worst.severity}.", f"{page}#alert-{worst.id}"
        else:
            counts = Counter(alert.severity for alert in alerts)
            what = f"{len(alerts)} alerts are waiting: {', '.join(f'{n} {name}' for name, n in counts.items())}."
        details = map(_detail, alerts[:MAX_DETAILED]) if self.detail else ()
        # An SMS may be cut short, so the link comes before any detail.
        return f"Ontovox: {worst.severity} alert", "\n".join([f"{what} {page}", *details])


class Notifier:
    """Each destination has a thread, so one that is down holds up no other."""

    def __init__(self, notifying: Notifying) -> None:
        """A URL that cannot be used is refused here."""
        self._notifying = notifying
        urls = dict.fromkeys(url.strip() for url in notifying.urls)
        self._destinations = {url: _destination(url, number) for number, url in enumerate(urls, 1)}
        self._stopping = threading.Event()
        self._senders: list[tuple[threading.Thread, Outbox]] = []

    def link_to(self, server: str) -> None:
        self._notifying = replace(self._notifying, link=server)

    def start(self, store: Store) -> None:
        for number, (url, destination) in enumerate(self._destinations.items(), 1):
            outbox = Outbox(store, _digest(url))
            thread = threading.Thread(target=self._keep_sending, args=(outbox, destination, number), daemon=True)
            self._senders.append((thread, outbox))
            thread.start()

    def has_sent_all(self) -> bool:
        return all(outbox.is_empty() for _, outbox in self._senders)

    def stop(self, seconds: float = 5) -> None:
        """What is not sent stays owed."""
        self._stopping.set()
        for thread, _ in self._senders:
            thread.join(seconds / len(self._senders))

    def _keep_sending(self, outbox: Outbox, destination: Any, number: int) -> None:
        reported = ""
        while not self._stopping.is_set():
            try:
                if not (claim := outbox.claim()):
                    self._stopping.wait(POLL_SECONDS)
                    continue
                title, body = self._notifying.message(claim.alerts)
                sent = bool(destination.notify(body, title, body_format="text"))
                outbox.settle(claim, sent)
                trouble = "" if sent else "it did not take the message"
            except Exception as error:
                trouble = kind_of(error)
                self._stopping.wait(POLL_SECONDS)
            if trouble and trouble != reported:
                logger.error("Alerts cannot be sent to notification URL %d (%s); they will be retried", number, trouble)
            reported = trouble


def _destination(url: str, number: int) -> Any:
    with needs("notify"):
        import apprise
    # Its messages can quote the URL.
    logging.getLogger("apprise").propagate = False
    if (service := apprise.Apprise.instantiate(url)) is None or not service.enabled:
        raise OntovoxError(
            f"notification URL {number} is not one that Apprise can use, such as mailtos://USER:PASSWORD@HOST or "
            "jsons://HOST/PATH; it is not shown, as it may hold a secret"
        )
    return apprise.Apprise(service)


def _digest(url: str) -> str:
    """A slow one, since the URL's password may be easy to guess."""
    return hashlib.scrypt(ascii(url).encode(), salt=b"ontovox destination", n=2**14, r=8, p=1, dklen=16).hex()


def _detail(alert: AlertRow) -> str:
    who = f"Patient {alert.patient}" if alert.patient else "Caller not signed in"
    return f"{who}, {alert.domain}{'' if alert.confirmed else ', unconfirmed'}: {alert.text}"
