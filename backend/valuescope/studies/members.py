"""Runs the members of a study, on this machine or on a worker of a cluster."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import numpy as np

from valuescope.native.cache import source_digest
from valuescope.runs.launch import one_blas_thread
from valuescope.runs.repeats import each_seed, restarts
from valuescope.runs.run import Outcome, Run
from valuescope.runs.snapshot import Curve
from valuescope.studies.plan import Variant


class Member(NamedTuple):
    seed: int
    outcome: Outcome
    curves: dict[str, Curve]


class Done(NamedTuple):
    members: list[Member]
    seconds_each: float


def _comparable(run: Run) -> dict[str, Curve]:
    """Curves whose points fall at the same places for every seed."""
    curves, stop = run.curves(), run.stop.counts()
    if run.unit == "steps":
        whole = run.counts()[run.curve_unit] == stop.get(run.curve_unit)
        cut = slice(None if whole else curves.settled)
        return {name: Curve(x=c["x"][cut], y=c["y"][cut]) for name, c in curves.by_name.items()}
    rest = np.arange(run.position, stop["iterations"]) + 1.0  # one that has settled stays so
    return {
        name: Curve(x=np.append(c["x"], rest), y=np.append(c["y"], c["y"][-1:].repeat(len(rest))))
        for name, c in curves.by_name.items()
    }


def run_members(variant: Variant, seeds: range, cancelled: Callable[[], bool]) -> Done:
    """Each gives exactly what a run with its seed would. If cancelled, it returns nothing."""
    members: list[Member] = []
    spec, began = variant.spec(seeds[0]), time.perf_counter()
    for seed, run in zip(seeds, each_seed(spec, seeds, variant.edits), strict=True):
        if not members and restarts(run):  # the others will not have to be built
            began = time.perf_counter()
        with closing(run):
            while not (outcome := run.outcome):
                if cancelled():
                    return Done([], 0)
                run.advance({})
        members.append(
            Member(seed, outcome, _comparable(run) if outcome.status == "finished" else {})
        )
    return Done(members, (time.perf_counter() - began) / len(seeds))


def run_remotely(variant: Variant, seeds: range, build_digest: str) -> Done:
    if build_digest != source_digest():
        raise RuntimeError(
            "a worker has another version of Valuescope, so its numbers could differ"
        )
    one_blas_thread()  # never undone, as the worker's other threads rely on it
    return run_members(variant, seeds, lambda: False)
