"""The cart-pole of Barto, Sutton and Anderson (1983), with Gymnasium's constants and steps."""

import math
from typing import Literal

from pydantic import JsonValue

from valuescope.environments.base import Environment, Gamma, MaxSteps
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import Struct, kernel
from valuescope.native.random import uniform

TRACK, LEAN, HALF_POLE = 2.4, math.radians(12), 0.5


class Cart(Struct):
    gravity: float = 9.8
    pole_mass: float = 0.1
    total_mass: float = 1.1
    force: float = 10.0
    seconds: float = 0.02


@kernel
def start(_: Cart, world: World) -> None:
    for d in range(4):
        world.state[d] = 0.1 * uniform(world.rng) - 0.05


@kernel
def move(cart: Cart, world: World, action: int) -> None:
    s = world.state
    x, v, theta, omega = s[0], s[1], s[2], s[3]
    sin, cos, m, M = math.sin(theta), math.cos(theta), cart.pole_mass, cart.total_mass
    push = (cart.force * (2 * action - 1) + m * HALF_POLE * omega**2 * sin) / M
    turn = (cart.gravity * sin - cos * push) / (HALF_POLE * (4 / 3 - m * cos**2 / M))
    s[0] = x + cart.seconds * v
    s[1] = v + cart.seconds * (push - m * HALF_POLE * turn * cos / M)
    s[2] = theta + cart.seconds * omega
    s[3] = omega + cart.seconds * turn
    world.reward = 1.0
    world.terminated = abs(s[0]) > TRACK or abs(s[2]) > LEAN


class CartPole(Environment):
    """Push a cart left or right to keep its pole upright. Every step pays 1."""

    kind: Literal["cart_pole"] = "cart_pole"
    gamma: Gamma = 0.99
    max_steps: MaxSteps = 500

    duration = {"episodes": 1000}
    step_size = 0.5
    exploration = 0.1

    @property
    def space(self) -> Space:
        """The velocities have no bounds. Features cover the ranges of a standing pole."""
        return Space(
            (
                Axis("position", -TRACK, TRACK),
                Axis("velocity", -3, 3),
                Axis("angle", -LEAN, LEAN),
                Axis("angular velocity", -3.5, 3.5),
            )
        )

    @property
    def plane(self) -> tuple[int, ...]:
        return (2, 3)

    @property
    def actions(self) -> tuple[str, ...]:
        return ("left", "right")

    def dynamics(self) -> Dynamics:
        return Dynamics(start.bind(Cart()), move.bind(Cart()))

    def scenery(self) -> dict[str, JsonValue]:
        return {"track": TRACK, "lean": LEAN, "pole": 2 * HALF_POLE}
