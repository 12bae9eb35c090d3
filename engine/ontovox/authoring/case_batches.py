"""Decides a table of cases in batches, which several processes share if the table is large."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from threading import Thread
from typing import Any

from ontovox.authoring.case_sheets import Report
from ontovox.authoring.case_tables import Row
from ontovox.authoring.cases import Cases, RowDecider
from ontovox.errors import OntovoxError

Forms = Mapping[str, Callable[[list[Report]], Any]]
"""By name, what to make of a batch's reports. Sending text back from a worker is far quicker than sending them."""

_BATCH_CELLS = 20_000
_CELLS_WORTH_SHARING = 150_000
_LEAST_WIDTH = 15
"""However few cells a row has, deciding it takes about as long as reading this many."""

_worker_decider: RowDecider


def decide_in_batches(cases: Cases, forms: Forms, workers: int) -> dict[str, list[Any]]:
    """Each form of each batch, in the table's order. If rows cannot be read, the error is that of the first."""
    rows, width = cases.rows, max(len(cases.rows[0].cells), _LEAST_WIDTH)
    size = _BATCH_CELLS // width
    batches = [rows[first : first + size] for first in range(0, len(rows), size)]
    if workers == 1 or len(rows) * width < _CELLS_WORTH_SHARING:
        made = [_decide(cases.decider, forms, batch) for batch in batches]
    else:
        pool = ProcessPoolExecutor(min(workers, len(batches)), initializer=_start_worker, initargs=(cases.decider,))
        try:
            made = list(pool.map(partial(_decide_in_worker, forms), batches))
        except BrokenExecutor as error:
            raise OntovoxError("a worker process was ended, perhaps for want of memory; try --workers 1") from error
        finally:
            pool.shutdown(cancel_futures=True)
    return {name: [each[name] for each in made] for name in forms}


def _decide(decider: RowDecider, forms: Forms, batch: list[Row]) -> dict[str, Any]:
    reports = list(map(decider.report, batch))
    return {name: make(reports) for name, make in forms.items()}


def _decide_in_worker(forms: Forms, batch: list[Row]) -> dict[str, Any]:
    return _decide(_worker_decider, forms, batch)


def _start_worker(decider: RowDecider) -> None:
    global _worker_decider
    _worker_decider = decider
    # Ctrl-C reaches every process, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
