"""What every approximator provides."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeVar

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.features import Encoder
from valuescope.approximators.function import Nonlinear
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Vector
from valuescope.settings import Items, Number, Settings, require, require_within

T = TypeVar("T")
Count = Annotated[int, Field(ge=1, le=limits.WEIGHTS)]
Width = Annotated[float, Field(ge=1e-9, le=1e12)]


class Size(NamedTuple):
    features: int
    active: int
    """The most features that are nonzero in one state."""
    norm: float
    """A typical x(s)·x(s), by which default step sizes are divided."""


class Approximator(Settings):
    kind: str
    initial_weights: Number | Annotated[Items[Number], Field(max_length=limits.WEIGHTS)] | None = (
        None
    )
    """One number for all weights, a list of them, or one action's. Linear ones start at 0."""

    family: ClassVar[Literal["linear", "nonlinear", "regressor"]] = "linear"
    binary: ClassVar[bool] = False
    """Every feature is 0 or 1."""
    slow_to_score: ClassVar[bool] = False
    """Trying its policy takes far longer than a fit."""

    @property
    def linear(self) -> bool:
        return self.family == "linear"

    def completed(self, environment: Environment) -> Self:
        """A copy with its defaults filled in. Raises `SpecError` if it cannot fit the problem."""
        return self

    @abstractmethod
    def size(self, space: Space) -> Size: ...

    @abstractmethod
    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder: ...

    def partitions(self, space: Space, rng: np.random.Generator) -> list[list[Vector]] | None:
        """For features that partition the space: each partition's cell edges along each axis."""
        return None

    def weight_count(self, space: Space, outputs: int) -> int:
        return self.size(space).features * outputs

    def nonlinear(self, space: Space, outputs: int) -> Nonlinear | None:
        return None

    def default_weights(self, space: Space, outputs: int, rng: np.random.Generator) -> Vector:
        return np.zeros(self.weight_count(space, outputs))

    def first_weights(self, space: Space, outputs: int, rng: np.random.Generator) -> Vector:
        if self.initial_weights is None:
            return self.default_weights(space, outputs, rng)
        weights = np.array(self.initial_weights, float)
        return np.resize(weights, self.weight_count(space, outputs))

    def check_size(self, space: Space, outputs: int, drawn_states: int) -> None:
        weights, active = self.weight_count(space, outputs), self.size(space).active
        require_within(weights, limits.WEIGHTS, "", "weights")
        require_within(active, limits.ACTIVE_FEATURES, "", "features active at once")
        require_within(active * drawn_states, limits.STORED_FEATURES, "", "stored features")
        if isinstance(given := self.initial_weights, list):
            wanted = f"give one number, or {weights} of them, not {len(given)}"
            one_block = self.linear and len(given) * outputs == weights
            require(len(given) == weights or one_block, "initial_weights", wanted)


def per_axis(setting: T | list[T], space: Space, field: str) -> list[T]:
    """A setting that is one value for all axes, or one for each, as one for each."""
    if not isinstance(setting, list):
        return [setting] * space.dimensions
    wanted = f"give one number, or one for each of the {space.dimensions} axes"
    require(len(setting) == space.dimensions, field, wanted)
    return setting
