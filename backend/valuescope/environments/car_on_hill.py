"""The car on the hill of Ernst, Geurts and Wehenkel (2005)."""

import math
from typing import Literal

import numpy as np
from pydantic import JsonValue

from valuescope.environments.base import Environment, Gamma, MaxSteps
from valuescope.environments.space import Axis, Space, grid_points
from valuescope.environments.world import Dynamics, World
from valuescope.native import Matrix, Struct, inline, kernel

EDGE, TOP_SPEED = 1.0, 3.0


class Car(Struct):
    engine: float = 4.0
    gravity: float = 9.81
    seconds: float = 0.001
    substeps: int = 100


@inline
def slope_and_bend(p: float) -> tuple[float, float]:
    """H′ and H″, where the height H is p² + p on the left and p/√(1 + 5p²) on the right."""
    if p < 0:
        return 2 * p + 1, 2.0
    shrink = 1 / (1 + 5 * p * p)
    slope = shrink * math.sqrt(shrink)
    return slope, -15 * p * slope * shrink


@kernel
def start(_: Car, world: World) -> None:
    world.state[0], world.state[1] = -0.5, 0.0


@kernel
def move(car: Car, world: World, action: int) -> None:
    p, s, u = world.state[0], world.state[1], car.engine * (2 * action - 1)
    for _ in range(car.substeps):
        slope, bend = slope_and_bend(p)
        acceleration = (u - car.gravity * slope - s * s * slope * bend) / (1 + slope * slope)
        p, s = p + car.seconds * s, s + car.seconds * acceleration
    world.state[0], world.state[1] = p, s
    world.reward = -1.0 if p < -EDGE or abs(s) > TOP_SPEED else 1.0 if p > EDGE else 0.0
    world.terminated = world.reward != 0


class CarOnHill(Environment):
    """Reach the top of the hill (+1) without leaving on the left or going too fast (−1)."""

    kind: Literal["car_on_hill"] = "car_on_hill"
    gamma: Gamma = 0.95
    max_steps: MaxSteps = 1000

    duration = {"episodes": 2000}
    step_size = 0.1
    samples = {"episodes": 1000}
    sweeps = 50
    test_steps = 200
    solvable_on_grid = True

    @property
    def space(self) -> Space:
        return Space((Axis("position", -EDGE, EDGE), Axis("speed", -TOP_SPEED, TOP_SPEED)))

    @property
    def actions(self) -> tuple[str, ...]:
        return ("reverse", "forward")

    def dynamics(self) -> Dynamics:
        return Dynamics(start.bind(Car()), move.bind(Car()))

    def test_starts(self) -> Matrix:
        return grid_points([np.linspace(axis.low, axis.high, 17) for axis in self.space.axes])

    def scenery(self) -> dict[str, JsonValue]:
        p = np.linspace(-EDGE, EDGE, 81)
        height = np.where(p < 0, p**2 + p, p / np.sqrt(1 + 5 * p**2))
        return {"hill": np.column_stack([p, height]).tolist(), "goal": EDGE}
