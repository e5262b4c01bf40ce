"""The inverted pendulum on a cart of Lagoudakis and Parr (2003)."""

import math
from typing import Literal

from pydantic import Field

from valuescope.environments.base import Environment, Gamma, MaxSteps
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import Struct, inline, kernel
from valuescope.native.random import uniform

_SECONDS, _SUBSTEPS = 0.1, 4


class Rod(Struct):
    noise: float
    gravity: float = 9.8
    mass: float = 2.0
    cart_mass: float = 8.0
    length: float = 0.5
    force: float = 50.0


@inline
def acceleration(rod: Rod, theta: float, omega: float, u: float) -> float:
    sin, cos, c = math.sin(theta), math.cos(theta), 1 / (rod.mass + rod.cart_mass)
    cml = c * rod.mass * rod.length
    turning = rod.gravity * sin - cml * omega**2 * sin * cos - c * cos * u
    return turning / (4 * rod.length / 3 - cml * cos**2)


@kernel
def start(_: Rod, world: World) -> None:
    for d in range(2):
        world.state[d] = 0.4 * uniform(world.rng) - 0.2


@kernel
def move(rod: Rod, world: World, action: int) -> None:
    """Holds a noisy force for a tenth of a second, in classical Runge–Kutta steps."""
    u = rod.force * (action - 1) + rod.noise * (2 * uniform(world.rng) - 1)
    theta, omega, h = world.state[0], world.state[1], _SECONDS / _SUBSTEPS
    for _ in range(_SUBSTEPS):
        k1 = acceleration(rod, theta, omega, u)
        k2 = acceleration(rod, theta + h / 2 * omega, omega + h / 2 * k1, u)
        k3 = acceleration(rod, theta + h / 2 * (omega + h / 2 * k1), omega + h / 2 * k2, u)
        k4 = acceleration(rod, theta + h * (omega + h / 2 * k2), omega + h * k3, u)
        theta += h * (omega + h / 6 * (k1 + k2 + k3))
        omega += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    world.state[0], world.state[1] = theta, omega
    world.terminated = abs(theta) > math.pi / 2
    world.reward = -1.0 if world.terminated else 0.0


class Pendulum(Environment):
    """Push a cart with noisy forces to keep a pendulum from falling flat, which costs 1."""

    kind: Literal["pendulum"] = "pendulum"
    gamma: Gamma = 0.95
    max_steps: MaxSteps = 3000
    noise: float = Field(10, ge=0, le=100)
    """Each push of 0 or ±50 N is off by up to this many newtons."""

    duration = {"episodes": 1000}
    step_size = 0.1
    exploration = 0.0  # no true value is positive, so zero weights are optimistic
    samples = {"episodes": 1000}
    test_steps = 3000

    @property
    def space(self) -> Space:
        return Space((Axis("angle", -math.pi / 2, math.pi / 2), Axis("angular velocity", -6, 6)))

    @property
    def actions(self) -> tuple[str, ...]:
        return ("left", "none", "right")

    def dynamics(self) -> Dynamics:
        rod = Rod(noise=self.noise)
        return Dynamics(start.bind(rod), move.bind(rod))

    def test_starts(self) -> int:
        return 20
