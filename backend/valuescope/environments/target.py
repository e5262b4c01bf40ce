"""Supervised learning, as episodes of one step: the reward is a noisy sample of a function."""

import math
from typing import Literal, get_args

import numpy as np
from pydantic import Field
from scipy import sparse

from valuescope.environments.base import Environment, Gamma
from valuescope.environments.model import Model
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import Matrix, Struct, Vector, inline, kernel
from valuescope.native.random import normal, uniform

Function = Literal["waves", "pulse", "step", "bump", "ridges", "constant"]
WAVES, PULSE, STEP, BUMP, RIDGES, CONSTANT = range(6)


class Sampler(Struct):
    function: int
    noise: float


@inline
def height(function: int, state: Vector) -> float:
    x, y = state[0], state[1] if len(state) > 1 else 0.5
    if function == WAVES:
        return math.sin(2 * math.pi * x) * math.cos(2 * math.pi * (y - 0.5))
    if function == PULSE:
        return 1.0 if max(abs(x - 0.5), abs(y - 0.5)) < 0.25 else 0.0
    if function == STEP:
        return 1.0 if x + y > 1 else 0.0
    if function == BUMP:
        return math.exp(-((x - 0.5) ** 2 + (y - 0.5) ** 2) / (2 * 0.15**2))
    if function == RIDGES:
        return math.sin(6 * math.pi * x)
    return 1.0


@kernel
def heights(function: int, states: Matrix, out: Vector) -> None:
    for i in range(len(states)):
        out[i] = height(function, states[i])


@kernel
def start(_: Sampler, world: World) -> None:
    for d in range(len(world.state)):
        world.state[d] = uniform(world.rng)


@kernel
def move(sampler: Sampler, world: World, _: int) -> None:
    world.reward = height(sampler.function, world.state) + sampler.noise * normal(world.rng)
    world.terminated = True


class Target(Environment):
    """A function to fit on the unit interval or square. Each episode is one noisy sample of it."""

    kind: Literal["target"] = "target"
    gamma: Gamma = 0.0
    function: Function = "waves"
    """The shape to fit. `ridges` varies along the first axis only."""
    dimensions: int = Field(1, ge=1, le=2)
    """An interval or a square."""
    noise: float = Field(0.1, ge=0, le=1000)
    """The standard deviation of the Gaussian noise on each sample."""

    samples = {"steps": 1000}
    duration = {"episodes": 50_000}
    step_size = 0.02

    @property
    def space(self) -> Space:
        return Space(tuple(Axis(name, 0, 1) for name in "xy"[: self.dimensions]))

    @property
    def actions(self) -> tuple[str, ...]:
        return ("sample",)

    def dynamics(self) -> Dynamics:
        sampler = Sampler(function=get_args(Function).index(self.function), noise=self.noise)
        return Dynamics(start.bind(sampler), move.bind(sampler))

    def coordinates(self, d: int) -> Vector:
        return self.space.cell_centres(400 if self.dimensions == 1 else 64)[d]

    def model(self) -> Model:
        """The problem restricted to its grid, so that integrals are by the midpoint rule."""
        states = self.drawn()
        n, rewards = len(states), np.empty(len(states))
        heights(get_args(Function).index(self.function), states, rewards)
        return Model(
            [sparse.csr_array((n, n))], rewards[:, None], np.zeros((n, 1)), np.full(n, 1 / n)
        )
