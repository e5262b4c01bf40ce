"""One spec, run again for each of some seeds."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TypeGuard

import numpy as np
from typing_extensions import TypedDict

from valuescope.algorithms.incremental import Incremental
from valuescope.environments.world import begin_episode
from valuescope.native.random import Purpose, first_state
from valuescope.runs.anatomy import thinned
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.launch import build
from valuescope.runs.run import Outcome, Run
from valuescope.runs.snapshot import ByState, Curve, Edit, Row
from valuescope.runs.spec import Spec
from valuescope.settings import require, require_within

MOST_SEEDS = 100
_MOST_SECONDS, _MOST_VALUES = 10, 1_000_000
_STRIDE, _DIGITS = 4, 4


class _Repeater(IncrementalRun):
    """A run that starts again with another seed in far less time than building one takes.

    Nobody looks at it while it learns, so it keeps no checkpoints.
    """

    def __init__(self, spec: Spec, edits: Sequence[Edit]) -> None:
        super().__init__(spec, edits)
        self.reusable = not (edits or self.approximation.seeded)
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


def restarts(run: Run | None) -> TypeGuard[_Repeater]:
    """Whether `each_seed` will use this run for the next seed too."""
    return isinstance(run, _Repeater) and run.reusable


def each_seed(spec: Spec, seeds: range, edits: Sequence[Edit] = ()) -> Iterator[Run]:
    """A run at its first step for each seed. Be done with one before asking for the next.

    One that diverges does not go back to its last finite numbers.
    """
    run: Run | None = None
    for seed in seeds:
        if restarts(run):
            run.restart(seed)
        else:
            make = _Repeater if isinstance(spec.algorithm, Incremental) else build
            run = make(spec.model_copy(update={"seed": seed}), edits)
        yield run


class Repeat(TypedDict):
    values: ByState
    curves: dict[str, Curve]


class Repeats(TypedDict):
    """With exact values to compare, the mean squared error is `bias_squared` + `variance`.

    Both are means over the drawn states, all alike. Where states are continuous, `values` and
    `mean` are sketches: to four digits, and only at `axes`, which has every fourth drawn point.
    """

    runs: list[Repeat]
    mean: ByState
    axes: list[Row] | None
    bias_squared: float | None
    variance: float


def _finish(run: Run, deadline: float) -> Outcome:
    too_long = f"this takes over {_MOST_SECONDS} seconds: launch a study instead"
    with closing(run):
        while not (outcome := run.outcome):
            require(time.monotonic() < deadline, "seeds", too_long)
            run.advance({})
    return outcome


def _sketch(values: ByState) -> ByState:
    whole_digits = math.ceil(math.log10(np.abs(values).max() or 1))
    return thinned(values, _STRIDE).round(_DIGITS - max(whole_digits, -15))


def repeat(spec: Spec, seeds: int) -> Repeats:
    """Runs a complete spec to its end for each seed, counting up from its own."""
    environment = spec.environment
    require_within(seeds * environment.drawn_states, _MOST_VALUES, "seeds", "values")
    deadline, values, curves = time.monotonic() + _MOST_SECONDS, [], []
    for k, first in enumerate(each_seed(spec, range(spec.seed, spec.seed + seeds))):
        run = first
        if _finish(run, deadline).status == "diverged" and isinstance(run, _Repeater):
            run = build(spec.model_copy(update={"seed": spec.seed + k}))  # for its last numbers
            _finish(run, deadline)
        values.append(run.snapshot()["values"])
        curves.append(run.curves().by_name)
    mean, truth, finite = np.mean(values, axis=0), run.exact.values, environment.space.states
    shown = np.asarray if finite else _sketch
    return Repeats(
        runs=[Repeat(values=shown(v), curves=c) for v, c in zip(values, curves, strict=True)],
        mean=shown(mean),
        axes=None if finite else [_sketch(axis) for axis in environment.grid()],
        bias_squared=None if truth is None else float(np.mean((mean.ravel() - truth) ** 2)),
        variance=float(np.var(values, axis=0).mean()),
    )
