"""Turns a spec into a run, and a run into a result."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from valuescope.algorithms.incremental import Incremental
from valuescope.runs import questions
from valuescope.runs.batch import BatchRun
from valuescope.runs.datasets import csv_parts
from valuescope.runs.encoding import to_json
from valuescope.runs.files import RunFile, differences, own_dataset, results_of, run_file
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.run import Curves, Run
from valuescope.runs.snapshot import Answers, CurveUpdate, Edit, Frame, Snapshot
from valuescope.runs.spec import Spec, parse


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_blas_thread() -> Any:
    """A context in which solves repeat: their last digits depend on the number of threads."""
    return _thread_pools().limit(limits=1, user_api="blas")


def build(spec: Spec, edits: Sequence[Edit] = ()) -> Run:
    """A run at its first step. `spec` must be complete."""
    if isinstance(spec.algorithm, Incremental):
        return IncrementalRun(spec, edits)
    return BatchRun(spec, edits)


def frame(snapshot: Snapshot, curves: Curves, start: int = 0) -> Frame:
    """A snapshot with the points of its curves from index `start` on."""
    updates = {
        name: CurveUpdate(start=start, x=curve["x"][start:], y=curve["y"][start:])
        for name, curve in curves.by_name.items()
    }
    return cast("Frame", {**snapshot, "curves": updates})


class Result(dict[str, Any]):
    """The final snapshot of a run, with its curves and exact answers."""

    def __init__(self, ended: Run) -> None:
        super().__init__(frame(ended.snapshot(), ended.curves()))
        self.update(problem=ended.problem, reference=ended.reference(ended.position))
        self._run = ended

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        """A pickle or a copy is a plain dictionary."""
        return dict, (dict(self),)

    def query(self, states: ArrayLike) -> Answers:
        """The values of these states and, for control, their action values and greedy actions."""
        return questions.query(self._run, np.asarray(states, float).tolist())

    def save(self, path: str | Path) -> None:
        """Writes the whole run as JSON, which a server opens and `valuescope run` checks."""
        ended = self._run
        spec = ended.spec.model_copy(update={"stop": ended.stop})
        Path(path).write_bytes(to_json(run_file(spec, ended.edits.made, results_of(ended))))

    def save_transitions(self, path: str | Path) -> None:
        """Writes what the run learnt from as a CSV file."""
        parts = csv_parts(self._run.transitions(), self._run.environment)
        with Path(path).open("wb") as file:
            file.writelines(parts)


def run_to_end(spec: Spec, report: Callable[[Run], None] = lambda _: None) -> Result:
    """`report` is called every few milliseconds."""
    with one_blas_thread(), closing(build(spec)) as learning:
        while not learning.outcome:
            learning.advance({})
            report(learning)
        return Result(learning)


def replay(file: RunFile, report: Callable[[Run], None]) -> Result:
    """Learns an exported run again. The result's `differences` name what it does not bear out."""
    with (
        one_blas_thread(),
        closing(build(parse(file["spec"], own_dataset(file)), file["edits"])) as again,
    ):
        while again.behind(file[again.unit]):
            again.replay(file[again.unit])
            report(again)
        result = Result(again)
        result["differences"] = list(differences(file, again))
        return result


def run(spec: Mapping[str, Any]) -> Result:
    """Runs a spec to its end. Raises `SpecError` for one that cannot run."""
    return run_to_end(parse(spec))
