"""Runs jobs in this process, in several, or on a Dask cluster."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing import get_context
from typing import Any, TypeVar

from ontovox.api import Domain, load
from ontovox.errors import OntovoxError, needs

Found = TypeVar("Found")
_CONNECTING_SECONDS = 10


@lru_cache(maxsize=4)
def domain_within(
    name: str, distance: int | None, ic_distance: float | None, readers: tuple[str, ...] | None = None
) -> Domain:
    """Each worker loads a domain once, for all its jobs."""
    return load(name, distance, ic_distance, readers)


@contextmanager
def pool_of(workers: int, scheduler: str | None = None) -> Iterator[Executor | None]:
    """None stands for this process."""
    if scheduler:
        with _dask_client(scheduler) as client:
            # A cluster outlives a run, and the plan may have been edited since the last one.
            client.run(_forget_domains)
            yield client.get_executor(pure=False)
    elif workers > 1:
        # Workers collect garbage as seldom as this process does, since they keep many objects.
        pool = ProcessPoolExecutor(workers, get_context("spawn"), gc.set_threshold, gc.get_threshold())
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield None


def finished(
    pool: Executor | None, function: Callable[..., Found], jobs: Sequence[tuple[Any, ...]]
) -> Iterator[tuple[int, Found]]:
    """Each job's position and result, as soon as it has one."""
    if pool is None:
        yield from enumerate(function(*job) for job in jobs)
    else:
        running = {pool.submit(function, *job): position for position, job in enumerate(jobs)}
        yield from ((running[future], future.result()) for future in as_completed(running))


def _forget_domains() -> None:
    domain_within.cache_clear()


def _dask_client(address: str) -> Any:
    with needs("dask"):
        import distributed
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OntovoxError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    if not client.nthreads():
        client.close()
        raise OntovoxError(f"the Dask scheduler at {address} has no workers")
    return client
