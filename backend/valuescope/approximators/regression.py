"""Supervised learning of action values: the step that fitted Q-iteration repeats."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from pydantic import Field

from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit
from valuescope.approximators.function import NO_GRADIENT, Nonlinear, ValueFunction
from valuescope.environments.space import Space
from valuescope.native import Indices, Matrix, Struct, Vector, kernel
from valuescope.settings import Number
from valuescope.work import Work


class FitError(ArithmeticError):
    """These samples cannot be fitted. The message says what to change."""


def by_action(taken: Indices, actions: int) -> list[slice]:
    """Where each action's rows are, if they are sorted by action."""
    edges = np.searchsorted(taken, np.arange(actions + 1)).tolist()
    return [slice(*pair) for pair in pairwise(edges)]


@dataclass(frozen=True)
class Samples:
    """Where a function is fitted, and where it is then read. They are sorted by action."""

    states: Matrix
    actions: Indices
    weights: Vector
    next_states: Matrix

    def by_action(self, actions: int) -> list[slice]:
        return by_action(self.actions, actions)


class Regression(ABC):
    """Fits new targets at the same samples. Whatever does not depend on them is computed once."""

    def __init__(self, q: Approximation, samples: Samples) -> None:
        self.q = q
        """The latest fit. All fits have the same features, so they can share a feature table."""
        self.samples = samples

    def prepare(self) -> Work[None]:
        """Called once, before the first fit."""
        self._next = yield from self.q.tabulate_slowly(self.samples.next_states)

    @abstractmethod
    def fit(self, targets: Vector) -> Work[None]:
        """Replaces `q`. The function that it replaces is left as it was."""

    def ahead(self) -> Work[Matrix]:
        """q(s′, ·) for each sample."""
        return self.q.evaluate_slowly(self._next)


@kernel
def encode(_: Struct, state: Vector, x: Features) -> None:
    for d in range(len(state)):
        emit(x, d, state[d])


class Level(Struct):
    value: float


@kernel
def level(flat: Level, f: ValueFunction, _: Features) -> None:
    for a in range(len(f.q)):
        f.q[a] = flat.value


class Regressor(Approximator):
    """A model with no weights to adjust: each fit builds a new one for each action."""

    initial_weights: Number | None = Field(None, title="Initial value")
    """The value of every state before the first fit. By default 0."""

    family = "regressor"

    def size(self, space: Space) -> Size:
        """Its features are the state as it is."""
        return Size(space.dimensions, space.dimensions, 1)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return encode.bind(Struct())

    def weight_count(self, space: Space, outputs: int) -> int:
        return 0

    def nonlinear(self, space: Space, outputs: int) -> Nonlinear:
        return Nonlinear(level.bind(Level(value=self.initial_weights or 0.0)), NO_GRADIENT)

    @abstractmethod
    def regression(
        self, q: Approximation, samples: Samples, rng: np.random.Generator
    ) -> Regression:
        """`q` is the function before any fit."""
