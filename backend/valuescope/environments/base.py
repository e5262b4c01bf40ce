"""What every environment provides."""

import math
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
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
    solvable_on_grid: ClassVar[bool] = False
    """It is deterministic, with two state variables."""
    samples: ClassVar[dict[str, int]] = {"steps": 10_000}
    """The `data` of a batch method, when the spec has none."""
    sweeps: ClassVar[int] = 100
    """Enough iterations of fitted Q for values to spread through the space."""
    test_steps: ClassVar[int] = 500
    """Where a test of a policy is cut off, unless `max_steps` is set lower."""
    placeable: ClassVar[bool] = True
    """An episode can start in any state."""
    simulated: ClassVar[bool] = True
    """It has dynamics. Otherwise all that is known of it is a dataset."""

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
        """The exact model over the states that `drawn` lists, if there is one."""
        return None

    @property
    def plane(self) -> tuple[int, ...]:
        """The one or two axes over which value functions are drawn."""
        return (0, 1)[: self.space.dimensions]

    def coordinates(self, d: int) -> Vector:
        """Where along axis `d` value functions are drawn."""
        if states := self.space.states:
            return np.arange(1.0, states + 1)
        return np.linspace(self.space.axes[d].low, self.space.axes[d].high, 41)

    def grid(self) -> list[Vector]:
        return [self.coordinates(d) for d in self.plane]

    def drawn(self) -> Matrix:
        """The states of the grid, with any other axes held at the middle of their ranges."""
        return self.space.slice(self.plane, self.grid(), self.space.centre)

    def on_grid(self, by_state: NDArray[Any]) -> NDArray[Any]:
        """Lays out an array with one row per drawn state as the grid that it is drawn on."""
        return by_state.reshape(*map(len, self.grid()), *by_state.shape[1:])

    @property
    def drawn_states(self) -> int:
        return math.prod(map(len, self.grid()))

    def test_starts(self) -> Matrix | int:
        """The states from which a policy is scored, or how many episodes to start as usual."""
        return 20 if self.space.states else 10

    def scenery(self) -> dict[str, JsonValue]:
        """What a picture of the problem needs to know."""
        return {}

    def scene(self, hidden: Vector) -> dict[str, JsonValue]:
        """What a picture needs to know of a world's hidden state."""
        return {}

    def policies(self) -> tuple[Matrix, Matrix]:
        """The target and behaviour policies that prediction uses by default."""
        return self.uniform_policy(), self.uniform_policy()

    def feature_rows(self) -> tuple[Matrix, Vector]:
        """On a finite problem, the default rows of the `matrix` approximator, and their weights."""
        ramp = np.linspace(0, 1, self.space.states or 0)
        return np.column_stack([np.ones_like(ramp), ramp]), np.zeros(2)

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
