"""Where members run: on this machine's cores, or on a Dask cluster."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from valuescope.native.cache import source_digest
from valuescope.studies.members import Done, run_members, run_remotely
from valuescope.studies.plan import Variant
from valuescope.work import CORES

_CONNECT_SECONDS = 10


class ClusterError(RuntimeError):
    pass


class Workers(NamedTuple):
    submit: Callable[[Variant, range], Future[Done]]
    threads: int


# Kernels release the GIL, so threads use every core. All studies share them.
_THREADS = ThreadPoolExecutor(CORES, "study")


@contextmanager
def _local() -> Iterator[Workers]:
    over = threading.Event()
    try:
        yield Workers(
            lambda variant, seeds: _THREADS.submit(run_members, variant, seeds, over.is_set), CORES
        )
    finally:
        over.set()


@contextmanager
def taking_turns(
    turns: Callable[[], AbstractContextManager[Callable[[], None]]],
) -> Iterator[Workers]:
    """One thread, which works within `turns`, and between slices calls what that gives it."""
    over, thread = threading.Event(), ThreadPoolExecutor(1, "study")

    def members(variant: Variant, seeds: range) -> Done:
        with turns() as give_way:

            def cancelled() -> bool:
                give_way()
                return over.is_set()

            return run_members(variant, seeds, cancelled)

    try:
        yield Workers(lambda variant, seeds: thread.submit(members, variant, seeds), 1)
    finally:
        over.set()
        thread.shutdown(wait=False, cancel_futures=True)


@contextmanager
def on_cluster(address: str, most_threads: int = sys.maxsize) -> Iterator[Workers]:
    """Dask gives the work of a worker that dies to another."""
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError("a cluster needs Dask: pip install distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS)
        except TimeoutError:
            raise ClusterError(f"the Dask scheduler at {address} has no workers") from None
        executor = client.get_executor(pure=False)
        threads = min(most_threads, sum(client.nthreads().values()))
        try:
            yield Workers(
                lambda *task: executor.submit(run_remotely, *task, source_digest()), threads
            )
        finally:
            executor.shutdown(wait=False)


def workers(scheduler: str | None) -> AbstractContextManager[Workers]:
    """Leaving the context abandons whatever they are still doing."""
    return on_cluster(scheduler) if scheduler else _local()
