"""The mountain car of Sutton and Barto, Example 10.1."""

import math
from typing import Literal

import numpy as np
from pydantic import JsonValue

from valuescope.environments.base import Environment, MaxSteps
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import Struct, kernel
from valuescope.native.random import uniform

WALL, GOAL, TOP_SPEED = -1.2, 0.5, 0.07


class Car(Struct):
    engine: float = 0.001
    gravity: float = 0.0025


@kernel
def start(_: Car, world: World) -> None:
    world.state[0] = -0.6 + 0.2 * uniform(world.rng)
    world.state[1] = 0.0


@kernel
def move(car: Car, world: World, action: int) -> None:
    x, v = world.state[0], world.state[1]
    v += car.engine * (action - 1) - car.gravity * math.cos(3 * x)
    v = min(max(v, -TOP_SPEED), TOP_SPEED)
    x = min(x + v, GOAL)
    if x <= WALL:
        x, v = WALL, 0.0
    world.state[0], world.state[1] = x, v
    world.reward = -1.0
    world.terminated = x == GOAL


class MountainCar(Environment):
    """A car too weak to climb its hill must rock back and forth. Every step costs 1."""

    kind: Literal["mountain_car"] = "mountain_car"
    max_steps: MaxSteps = 10_000

    duration = {"episodes": 500, "steps": 1_000_000}  # the steps end a run that is not learning
    step_size = 0.4
    samples = {"uniform": 10_000}
    sweeps = 200
    solvable_on_grid = True
    exploration = 0.0  # every true value is negative, so zero weights are optimistic

    @property
    def space(self) -> Space:
        return Space((Axis("position", WALL, GOAL), Axis("velocity", -TOP_SPEED, TOP_SPEED)))

    @property
    def actions(self) -> tuple[str, ...]:
        return ("reverse", "coast", "forward")

    def dynamics(self) -> Dynamics:
        return Dynamics(start.bind(Car()), move.bind(Car()))

    def scenery(self) -> dict[str, JsonValue]:
        x = np.linspace(WALL, GOAL, 86)
        return {"hill": np.column_stack([x, np.sin(3 * x)]).tolist(), "goal": GOAL}
