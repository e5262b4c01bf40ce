"""The loop that drives a learner through its episodes, and the curves that it records.

A curve has a point for each of the first 1,000 episodes (or steps, where there are no episodes)
and then points 1% apart, each the mean since the last. So it only ever grows at its end, and the
longest run has about 3,000 points.
"""

import math

import numpy as np

from valuescope import limits
from valuescope.algorithms.agent import Agent
from valuescope.approximators.features import FeatureTable, look_up
from valuescope.approximators.function import greatest
from valuescope.environments.world import begin
from valuescope.native import Call, Matrix, Struct, Vector, call, constant, inline, kernel

COLUMNS = ("x", "episode_steps", "episode_return", "value_error", "rms_error")
_EVERY_POINT = 1000
_MOST_POINTS = _EVERY_POINT + 10 + math.ceil(math.log(limits.STEPS / _EVERY_POINT, 1.01))


class Truth(Struct):
    """The true values of the states in a feature table, and two ways to weight their errors."""

    table: FeatureTable
    values: Vector
    mu: Vector
    even: Vector


class Recorder(Struct):
    agent: Agent
    learner: Call[[]]
    truth: Truth
    episodic: bool
    keeps_episodes: bool
    points: Matrix
    count: int = 0
    due: int = 1
    """The episode, or step, of the next point."""
    episodes: int = 0
    """Since the last point, as are the next two."""
    steps: int = 0
    returns: float = 0.0


def empty_points() -> Matrix:
    """Points are only ever added, so checkpoints need no copies of them."""
    return constant(np.zeros((_MOST_POINTS, len(COLUMNS))))


@inline
def position(recorder: Recorder) -> int:
    world = recorder.agent.world
    return world.episodes if recorder.episodic else world.steps


@inline
def measure(recorder: Recorder) -> None:
    """Writes the present into the row after the last point."""
    f, truth, point = recorder.agent.f, recorder.truth, recorder.points[recorder.count]
    weighted = unweighted = 0.0
    for s in range(len(truth.values)):
        squared = (greatest(f, look_up(truth.table, s)) - truth.values[s]) ** 2
        weighted += truth.mu[s] * squared
        unweighted += truth.even[s] * squared
    point[0] = position(recorder)
    point[1], point[2] = recorder.steps / recorder.episodes, recorder.returns / recorder.episodes
    point[3], point[4] = math.sqrt(weighted), math.sqrt(unweighted)


@kernel
def measure_now(recorder: Recorder) -> None:
    measure(recorder)


@kernel
def drive(recorder: Recorder, steps: int, episodes: int) -> None:
    """Learns until a count of steps or episodes, divergence, or an episode too long to keep."""
    agent, world = recorder.agent, recorder.agent.world
    while world.steps < steps and world.episodes < episodes and not agent.diverged:
        if world.over:
            begin(world)
        world.until = steps if recorder.episodic else min(steps, recorder.due)
        if recorder.keeps_episodes:
            if world.t == len(world.rewards):
                return
            world.until = min(world.until, world.steps + len(world.rewards) - world.t)
        call(recorder.learner)
        if world.over:
            world.episodes += 1
            recorder.episodes += 1
            recorder.steps += world.t
            recorder.returns += world.episode_return
        if position(recorder) == recorder.due:
            measure(recorder)
            recorder.count += 1
            recorder.due += 1 if recorder.due < _EVERY_POINT else recorder.due // 100 + 1
            recorder.episodes, recorder.steps, recorder.returns = 0, 0, 0.0
