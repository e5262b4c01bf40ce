"""The random walk of Sutton and Barto, Example 9.1."""

from typing import Literal, Self

import numpy as np
from pydantic import Field, JsonValue, model_validator
from scipy import sparse

from valuescope import limits
from valuescope.environments.base import Environment
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.world import Dynamics, World
from valuescope.native import Matrix, Struct, Vector, kernel
from valuescope.native.random import below
from valuescope.settings import require_within


class Walk(Struct):
    last: float
    jump: int
    middle: int


@kernel
def start(walk: Walk, world: World) -> None:
    world.state[0] = walk.middle


@kernel
def move(walk: Walk, world: World, action: int) -> None:
    s = world.state[0] + (2 * action - 1) * (1 + below(world.rng, walk.jump))
    world.state[0], world.reward = s, 0.0
    if not 1 <= s <= walk.last:
        world.reward, world.terminated = -1.0 if s < 1 else 1.0, True


class RandomWalk(Environment):
    """From the middle, jump left or right until falling off an end: −1 left, +1 right."""

    kind: Literal["random_walk"] = "random_walk"
    states: int = Field(1000, ge=1, le=limits.STATES)
    """How many states lie between the ends."""
    jump: int = Field(100, ge=1, le=limits.STATES)
    """The longest jump. Every length from 1 to this is as likely."""

    duration = {"episodes": 30_000, "steps": 5_000_000}  # a policy may pace for ever
    step_size = 1e-3
    exploration = 0.8  # a greedier walk seldom sees the left half

    @model_validator(mode="after")
    def _limit_model(self) -> Self:
        entries = 2 * self.states * min(self.jump, self.states)
        require_within(entries, limits.MODEL_ENTRIES, "jump", "transition probabilities")
        return self

    @property
    def space(self) -> Space:
        return Space.finite(self.states)

    @property
    def actions(self) -> tuple[str, ...]:
        return ("left", "right")

    @property
    def middle(self) -> int:
        return (self.states + 1) // 2

    def dynamics(self) -> Dynamics:
        walk = Walk(last=self.states, jump=self.jump, middle=self.middle)
        return Dynamics(start.bind(walk), move.bind(walk))

    def model(self) -> Model:
        n, lengths = self.states, np.arange(1, min(self.jump, self.states) + 1)
        band = np.full((len(lengths), n), 1 / self.jump)
        left, right = (sparse.dia_array((band, side * lengths), (n, n)).tocsr() for side in (-1, 1))
        falls_left = np.maximum(0, self.jump - np.arange(n)) / self.jump
        return Model(
            transitions=[left, right],
            rewards=np.column_stack([-falls_left, falls_left[::-1]]),
            move_rewards=np.zeros((n, 2)),
            start=np.eye(1, n, self.middle - 1)[0],
        )

    def feature_rows(self) -> tuple[Matrix, Vector]:
        """The line's ramp is 0 in the middle, so that its slope is learnt apart from its height."""
        ramp = np.linspace(-1, 1, self.states)
        return np.column_stack([np.ones_like(ramp), ramp]), np.zeros(2)

    def scenery(self) -> dict[str, JsonValue]:
        return {"start": self.middle}
