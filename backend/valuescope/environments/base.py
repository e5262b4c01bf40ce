"""What every environment provides."""

import math
from abc import abstractmethod
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field, JsonValue

from valuescope import limits
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.world import Dynamics, World, begin_episode
from valuescope.native import Matrix, Vector
from valuescope.native.random import Stream
from valuescope.settings import Settings

Gamma = Annotated[float, Field(ge=0, le=1, description="The discount γ.")]
MaxSteps = Annotated[
    Annotated[int, Field(ge=1, le=limits.STEPS)] | None,
    Field(description="Cuts an episode off. Its return then bootstraps from its last state."),
]
TRAIL = 256
"""How many of an episode's latest states every world remembers."""


class Environment(Settings):
    kind: str
    gamma: Gamma = 1.0
    max_steps: MaxSteps = None

    duration: ClassVar[dict[str, int]]
    """How long an incremental method runs when the spec has no `stop`."""
    step_size: ClassVar[float]
    """An α that suits one-step TD here, with one active feature in ten."""
    exploration: ClassVar[float] = 0.1
    """An ε that suits control here."""

    @property
    @abstractmethod
    def space(self) -> Space: ...

    @property
    @abstractmethod
    def actions(self) -> tuple[str, ...]: ...

    @abstractmethod
    def dynamics(self) -> Dynamics: ...

    def completed(self) -> Self:
        """A copy with the defaults that depend on other settings filled in."""
        return self

    @property
    def terminates(self) -> bool:
        """Whether episodes end by themselves."""
        return True

    @property
    def episodic(self) -> bool:
        return self.terminates or self.max_steps is not None

    def model(self) -> Model | None:
        """The exact model over the states that `grid` lists, if there is one."""
        return None

    def grid(self) -> list[Vector]:
        """For each axis, the coordinates at which value functions are drawn."""
        if self.space.states:
            return self.space.cell_centres(self.space.states)
        return [np.linspace(axis.low, axis.high, 41) for axis in self.space.axes]

    @property
    def drawn_states(self) -> int:
        return math.prod(map(len, self.grid()))

    def scenery(self) -> dict[str, JsonValue]:
        """What a picture of the problem needs to know."""
        return {}

    def uniform_policy(self) -> Matrix:
        return np.full((1, len(self.actions)), 1 / len(self.actions))

    def world(self, rng: Stream, memory: int = 0) -> World:
        """A world at the start of its first episode, which remembers at least `memory` steps."""
        start, move, hidden = self.dynamics()
        rows = max(TRAIL, 1 << memory.bit_length())
        world = World(
            start=start,
            move=move,
            rng=rng,
            gamma=self.gamma,
            max_steps=self.max_steps or -1,
            state=np.zeros(self.space.dimensions),
            hidden=np.zeros(hidden),
            states=np.zeros((rows, self.space.dimensions)),
            actions=np.zeros(rows, np.uint32),
            rewards=np.zeros(rows),
        )
        begin_episode(world)
        return world
