"""Changes that wait for the store together."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from listening import eventually
from serving import rows
from sqlalchemy import event
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ontovox.server.errors import Conflict
from ontovox.server.service import Service
from ontovox.store.schema import patients, turns


@contextmanager
def held_up(store):
    """Gives threads to commit from, while an earlier batch is still being written."""
    begun, may_end = threading.Event(), threading.Event()
    with ThreadPoolExecutor(9) as pool:
        pool.submit(store.commit, lambda _: (begun.set(), may_end.wait()), shares_rows=False)
        begun.wait()
        try:
            yield pool
        finally:
            may_end.set()


@pytest.mark.parametrize("first", [None, "reply", "hang_up"])
def test_waiting_turns_share_statements_and_one_that_is_overtaken_fails_alone(store, referral, first):
    service, other = (Service({referral.name: referral}, store) for _ in range(2))
    ids, statements = [service.start(referral.name)[0] for _ in range(8)], []
    if first:
        other.reply(ids[3], "she is 70") if first == "reply" else other.hang_up(ids[3])
    event.listen(store.engine, "before_cursor_execute", lambda *arguments: statements.append(arguments[2]))
    with held_up(store) as pool:
        outcomes = [pool.submit(service.reply, id, f"she is {30 + n}", turn=0) for n, id in enumerate(ids)]
        eventually(lambda: len(store._batches._waiting) == 8)
    assert first or len(statements) == 2
    ages = [30 + n for n in range(8)]
    if first:
        assert isinstance(outcomes.pop(3).exception(), Conflict)
        ages[3] = 70 if first == "reply" else None
    assert not any(outcome.exception() for outcome in outcomes)
    assert [other.document(id)["facts"].get("age") for id in ids] == ages
    assert len(rows(store, turns)) == 16 - (first == "hang_up")


def test_a_change_that_gives_up_waiting_is_never_made(store):
    with held_up(store), pytest.raises(PoolTimeout):
        store._batches._patience = 0.1
        store.commit(lambda _: None, [(patients.insert(), {"id": "1", "pin_hash": ""})], shares_rows=False)
    store._batches._patience = 60
    store.commit(lambda _: None, [(patients.insert(), {"id": "2", "pin_hash": ""})], shares_rows=False)
    assert [row.id for row in rows(store, patients)] == ["2"]
