"""A short run, repeated over seeds, with each seed's own results."""

import time
from contextlib import closing

import numpy as np
from typing_extensions import TypedDict

from valuescope.runs.launch import build
from valuescope.runs.snapshot import ByState, Curve
from valuescope.runs.spec import Spec
from valuescope.settings import require, require_within

MOST_SEEDS = 100
_MOST_SECONDS, _MOST_VALUES = 10, 1_000_000


class Repeat(TypedDict):
    values: ByState
    curves: dict[str, Curve]


class Repeats(TypedDict):
    """With exact values to compare, the mean squared error is `bias_squared` + `variance`.

    Both are means over the drawn states, all alike.
    """

    runs: list[Repeat]
    mean: ByState
    bias_squared: float | None
    variance: float


def repeat(spec: Spec, seeds: int) -> Repeats:
    """Runs a complete spec to its end for each seed, counting up from its own."""
    require_within(seeds * spec.environment.drawn_states, _MOST_VALUES, "seeds", "values")
    deadline, runs, truth = time.monotonic() + _MOST_SECONDS, [], None
    too_long = f"this takes over {_MOST_SECONDS} seconds: launch a study instead"
    for seed in range(spec.seed, spec.seed + seeds):
        with closing(build(spec.model_copy(update={"seed": seed}))) as run:
            while not run.outcome:
                require(time.monotonic() < deadline, "seeds", too_long)
                run.advance({})
            runs.append(Repeat(values=run.snapshot()["values"], curves=run.curves().by_name))
            truth = run.exact.values
    values = np.array([run["values"] for run in runs])
    mean = values.mean(axis=0)
    return Repeats(
        runs=runs,
        mean=mean,
        bias_squared=None if truth is None else float(np.mean((mean.ravel() - truth) ** 2)),
        variance=float(values.var(axis=0).mean()),
    )
