"""A study under way: it hands its members out, and tallies them as they come back."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from typing import Any, Literal

from typing_extensions import TypedDict

from valuescope.runs.datasets import Finder, read_file
from valuescope.runs.launch import one_blas_thread
from valuescope.runs.spec import PythonSpec
from valuescope.studies.members import Done
from valuescope.studies.plan import StudySpec, Variant, read_study, variants_of
from valuescope.studies.tally import BAND, StudyResult, Tally
from valuescope.studies.workers import Workers, workers

StudyStatus = Literal["running", "paused", "finished", "stopped", "failed"]
_TASK_SECONDS, _MOST_IN_A_TASK, _TASKS_AHEAD = 0.06, 100, 4


class Findings(TypedDict):
    """`low` and `high` are the ends of the `band`. There is a result for each combination."""

    status: StudyStatus
    done: int
    total: int
    band: str
    results: list[StudyResult]


class Study:
    """One thread fills it in, and any may read it."""

    def __init__(self, spec: StudySpec, saved: list[dict[str, Any]] | None = None) -> None:
        self.spec, self.combinations = spec, spec.combinations()
        self.total = spec.seeds * len(self.combinations)
        self._tallies = (
            [Tally.restored(s) for s in saved] if saved else [Tally() for _ in self.combinations]
        )
        self.done = sum(tally.done for tally in self._tallies)
        self._lock = threading.Lock()

    def findings(self, status: StudyStatus, curves: bool = True) -> Findings:
        with self._lock:
            results = [
                t.result(s, curves) for t, s in zip(self._tallies, self.combinations, strict=True)
            ]
            return Findings(
                status=status, done=self.done, total=self.total, band=BAND, results=results
            )

    def saved(self) -> tuple[int, list[dict[str, Any]]]:
        with self._lock:
            return self.done, [tally.saved() for tally in self._tallies]

    def _tasks(self, costs: dict[int, float], threads: int) -> Iterator[tuple[int, range]]:
        """Takes the combinations in turns, so that all their curves fill in together.

        A task is a few hundredths of a second of members, and shorter toward the end.
        """
        handed = {
            k: tally.done for k, tally in enumerate(self._tallies) if tally.done < self.spec.seeds
        }
        left = self.total - self.done
        while handed:
            for k, first in list(handed.items()):
                cost = costs.get(k) or next(reversed(costs.values()), math.inf)
                size = min(_TASK_SECONDS / cost, _MOST_IN_A_TASK, left / (2 * threads))
                handed[k] = last = min(self.spec.seeds, first + max(1, int(size)))
                left -= last - first
                if last == self.spec.seeds:
                    del handed[k]
                yield k, range(first, last)

    def fill(self, variants: list[Variant], pool: Workers) -> Iterator[None]:
        """Yields at least ten times a second, until every member is done."""
        costs: dict[int, float] = {}
        tasks = self._tasks(costs, pool.threads)
        pending: deque[tuple[int, Future[Done]]] = deque()
        while self.done < self.total:
            while len(pending) < _TASKS_AHEAD * pool.threads and (task := next(tasks, None)):
                k, members = task
                first = variants[k].first_seed
                seeds = range(first + members.start, first + members.stop)
                pending.append((k, pool.submit(variants[k], seeds)))
            k, oldest = pending[0]
            if wait([oldest], 0.1).done:
                pending.popleft()
                finished, costs[k] = oldest.result()
                with self._lock:
                    for member in finished:
                        self._tallies[k].add(member)
                    self.done += len(finished)
            yield


def run_study(
    written: Mapping[str, Any], scheduler: str | None, find: Finder, report: Callable[[Study], None]
) -> Findings:
    spec = read_study(written)
    variants, under_way = variants_of(spec, find, PythonSpec), Study(spec)
    with one_blas_thread(), workers(scheduler) as pool:
        for _ in under_way.fill(variants, pool):
            report(under_way)
    return under_way.findings("finished")


def study(spec: Mapping[str, Any], dask_scheduler: str | None = None) -> Findings:
    """Runs a study to its end, on this machine's cores or on a Dask cluster.

    Raises `SpecError` for one that cannot run.
    """
    return run_study(spec, dask_scheduler, read_file, lambda _: None)
