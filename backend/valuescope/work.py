"""Long computations that can be paused or abandoned.

Such a computation is a generator. Every few milliseconds it yields the fraction of it that is done,
and at last it returns its result. One calls another with `yield from`.
"""

import sys
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

import joblib

T = TypeVar("T")
Work: TypeAlias = Generator[float, None, T]
SLICE_SECONDS = 0.01
CORES: int = joblib.cpu_count()
"""Those that this process may use, which in a container can be few of the machine's."""
FIT_THREADS = ContextVar[ThreadPoolExecutor | None]("fit threads", default=None)
"""Where this is set, `in_background` shares these threads, and has one task on them at a time."""
MOST_BYTES = ContextVar("most bytes", default=sys.maxsize)
"""A limit on memory whose size shows only once the data is there."""


def affordable(count: int, bytes_each: int) -> int:
    """As many of `count` things as `MOST_BYTES` allows."""
    return min(count, MOST_BYTES.get() // bytes_each)


def next_stride(done: int, seconds: float) -> int:
    """How much to do in the next slice, given how long the last one took."""
    return max(1, min(8 * done, int(done * SLICE_SECONDS / max(seconds, 1e-6))))


def in_slices(do: Callable[[int, int], object], count: int, stride: int = 64) -> Work[None]:
    """Calls `do(start, stop)` over 0 … `count`, until it returns true.

    The cuts depend on the clock, so the result must not depend on them.
    """
    start = 0
    while start < count:
        stop, began = min(count, start + stride), time.perf_counter()
        if do(start, stop):
            return
        start, stride = stop, next_stride(stride, time.perf_counter() - began)
        yield start / count


def _one_by_one(tasks: Sequence[Callable[[], T]], pool: ThreadPoolExecutor) -> Work[list[T]]:
    results: list[T] = []
    for task in tasks:
        future = pool.submit(task)
        try:
            while wait([future], SLICE_SECONDS).not_done:
                yield len(results) / len(tasks)
        finally:
            future.cancel()
        results.append(future.result())
        yield len(results) / len(tasks)
    return results


def in_background(*tasks: Callable[[], T]) -> Work[Sequence[T]]:
    """Runs library calls on all cores. If the work is abandoned, those not begun never are."""
    if shared := FIT_THREADS.get():
        return (yield from _one_by_one(tasks, shared))
    pool = ThreadPoolExecutor(CORES, "fit")
    try:
        futures = [pool.submit(task) for task in tasks]
        pending = set(futures)
        while pending := wait(pending, 2 * SLICE_SECONDS).not_done:
            yield 1 - len(pending) / len(futures)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def part_of(work: Work[T], index: int, parts: int) -> Work[T]:
    """The same work, with its progress counted as one of several equal parts."""
    try:
        while True:
            yield (index + next(work)) / parts
    except StopIteration as end:
        result: T = end.value
        return result


def carry_on(work: Work[T]) -> list[T]:
    """Does one slice of the work. The list holds the result, once there is one."""
    try:
        next(work)
    except StopIteration as end:
        return [end.value]
    return []


def finish(work: Work[T]) -> T:
    """Does all the work at once."""
    while not (results := carry_on(work)):
        pass
    return results[0]
