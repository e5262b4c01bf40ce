"""The lookup table, as the linear approximator with one-hot features."""

from typing import Literal, Self

import numpy as np

from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Struct, Vector, kernel
from valuescope.settings import require


@kernel
def encode(_: Struct, state: Vector, x: Features) -> None:
    emit(x, int(state[0]) - 1, 1.0)


class Table(Approximator):
    """One weight for each state. Nothing learnt in one state carries to another."""

    kind: Literal["table"] = "table"

    binary = True

    def completed(self, environment: Environment) -> Self:
        finite = environment.space.states
        require(finite, "kind", "these states cannot be listed: `aggregation` is a table of cells")
        return self

    def size(self, space: Space) -> Size:
        return Size(space.states or 0, 1, 1)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return encode.bind(Struct())
