"""Turns a spec into a run, and a run into a result."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from valuescope.algorithms.incremental import Incremental
from valuescope.runs.batch import BatchRun
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.run import Curves, Run
from valuescope.runs.snapshot import CurveUpdate, Frame, Snapshot
from valuescope.runs.spec import Spec, parse


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_blas_thread() -> Any:
    """A context in which solves are repeatable: their last digits depend on the number of threads."""
    return _thread_pools().limit(limits=1, user_api="blas")


def build(spec: Spec) -> Run:
    """A run at its first step. `spec` must be complete."""
    if isinstance(spec.algorithm, Incremental):
        return IncrementalRun(spec, spec.algorithm)
    return BatchRun(spec, spec.algorithm)


def frame(snapshot: Snapshot, curves: Curves, start: int = 0) -> Frame:
    """A snapshot with the points of its curves from index `start` on."""
    updates = {
        name: CurveUpdate(start=start, x=curve["x"][start:], y=curve["y"][start:])
        for name, curve in curves.by_name.items()
    }
    return Frame(**snapshot, curves=updates)


def run(spec: Spec | Mapping[str, Any], watch: Callable[[Run], None] | None = None) -> Frame:
    """Runs a spec to its end and returns the final snapshot, with its curves and exact answers.

    Raises `SpecError` for a spec that cannot run. `watch` is called every few milliseconds.
    """
    with one_blas_thread():
        learning = build(parse(spec))
        while not learning.outcome:
            learning.advance({})
            if watch:
                watch(learning)
        result = frame(learning.snapshot(), learning.curves())
        result["problem"], result["reference"] = learning.problem, learning.reference()
        return result
