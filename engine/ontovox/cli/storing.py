"""`ontovox chat --store`."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ontovox.cli.clinic import opened_store
from ontovox.errors import OntovoxError, Place

if TYPE_CHECKING:
    from ontovox.store.clinic_calls import StoredCall
    from ontovox.store.notifying import Notifier

LINGER_SECONDS = 10
"""How long the command stays after the interview, for the store and then for delivery."""


@contextmanager
def stored_call(url: str, domain: str, notify: Sequence[str], link: str | None, detail: bool) -> Iterator["StoredCall"]:
    with opened_store(url) as store:
        from ontovox.store.clinic_calls import StoredCall
        from ontovox.store.notifying import Notifier, Notifying

        call, notifier = StoredCall(store, domain), Notifier(Notifying(notify, link or Notifying.link, detail))
        notifier.start(store)
        try:
            yield call
        finally:
            saved = call.backlog.drain(LINGER_SECONDS)
            sent = saved and _has_sent_all(notifier)
            notifier.stop()
            if not saved:
                raise OntovoxError(
                    "the store failed, so the last answers and their alerts were not saved", Place(store.name)
                )
            if not sent:
                print(
                    "ontovox: an alert is saved but has not been sent, so nobody may have been told; "
                    "the next `serve` or `chat` with --notify on this store will send it",
                    file=sys.stderr,
                )


def _has_sent_all(notifier: "Notifier") -> bool:
    from ontovox.store.database import FAILURES

    deadline = time.monotonic() + LINGER_SECONDS
    while time.monotonic() < deadline:
        with suppress(*FAILURES):
            if notifier.has_sent_all():
                return True
        time.sleep(0.1)
    return False
