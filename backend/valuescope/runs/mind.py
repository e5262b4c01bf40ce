"""What an incremental agent has in mind: which states an error reaches, and how it chooses."""

from typing import NotRequired, cast

import numpy as np
from typing_extensions import TypedDict

from valuescope.environments.base import TRAIL
from valuescope.environments.world import recent_states
from valuescope.native import Vector
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.run import Run
from valuescope.runs.snapshot import ByState, Row, Rows
from valuescope.settings import require


class Mind(TypedDict):
    """`credit` is how far the latest error moved each value, as a share of the farthest.

    It is null for nonlinear approximators, and for methods that put off their updates. The rest is
    for control, in the present state, which is the last of `trail`.
    """

    trail: Rows
    credit: ByState | None
    action_values: NotRequired[Row]
    chances: NotRequired[Row]


def _direction(run: IncrementalRun) -> Vector | None:
    """The trace z, or for a one-step method the gradient that stands in its place."""
    algorithm, world, f = run.algorithm, run.world, run.agent.f
    if algorithm.keeps_episodes or not run.spec.approximator.linear:
        return None
    if getattr(algorithm, "trace", None) or not world.t:
        return f.scale * f.z
    if algorithm.backup.n > 1:
        return None
    row = (world.t - 1) % len(world.actions)
    output = int(world.actions[row]) if algorithm.control else 0
    return run.approximation.gradient(world.states[row], output)


def mind(run: Run, with_credit: bool) -> Mind:
    """Without `credit`, the trail is cut to the present state."""
    require(isinstance(run, IncrementalRun), "", "a batch method has no agent")
    run = cast("IncrementalRun", run)
    approximation, credit = run.approximation, None
    trail = recent_states(run.world, TRAIL if with_credit else 1)
    if with_credit and (direction := _direction(run)) is not None:
        moved = approximation.with_weights(direction).evaluate(approximation.drawn).sum(axis=1)
        credit = run.environment.on_grid(moved / (np.abs(moved).max() or 1))
    answer = Mind(trail=trail, credit=credit)
    if run.algorithm.control:
        q, epsilon = approximation.at(trail[-1:])[0], run.agent.epsilon
        best = q == q.max()
        answer["action_values"] = q
        answer["chances"] = epsilon / len(q) + (1 - epsilon) * best / best.sum()
    return answer
