"""Runs the members of a study, on this machine or on a worker of a cluster."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import numpy as np

from valuescope.algorithms.incremental import Incremental
from valuescope.environments.world import begin_episode
from valuescope.native.cache import source_digest
from valuescope.native.random import Purpose, first_state
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.launch import build, one_blas_thread
from valuescope.runs.run import Outcome, Run
from valuescope.runs.snapshot import Curve
from valuescope.runs.spec import Spec
from valuescope.studies.plan import Variant


class Member(NamedTuple):
    seed: int
    outcome: Outcome
    curves: dict[str, Curve]


class Done(NamedTuple):
    members: list[Member]
    seconds_each: float


class _Repeater(IncrementalRun):
    """A run that starts again with another seed in far less time than building one takes.

    Nobody looks at a member while it learns, so it keeps no checkpoints.
    """

    def __init__(self, spec: Spec, variant: Variant) -> None:
        super().__init__(spec, variant.edits)
        self.reusable = not (variant.edits or self.approximation.seeded)
        self._reset = self._recorder.restorer()

    def restart(self, seed: int) -> None:
        self._reset()
        self._ending = None
        self.world.rng.state = first_state(seed, Purpose.ENVIRONMENT)
        self.agent.rng.state = first_state(seed, Purpose.AGENT)
        begin_episode(self.world)

    def _checkpoint(self) -> None:
        pass

    def _end_diverged(self) -> None:
        self._ending = Outcome("diverged", self._cause_of_divergence())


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
    spec, members, repeater, began = variant.spec(seeds[0]), [], None, time.perf_counter()
    for seed in seeds:
        if repeater and repeater.reusable:
            repeater.restart(seed)
            run: Run = repeater
        elif isinstance(spec.algorithm, Incremental):
            run = repeater = _Repeater(spec.model_copy(update={"seed": seed}), variant)
            began = time.perf_counter() if repeater.reusable else began
        else:
            run = build(spec.model_copy(update={"seed": seed}), variant.edits)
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
