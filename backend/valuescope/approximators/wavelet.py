"""Haar wavelets."""

from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit, unit
from valuescope.approximators.products import Product, multiply, product
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Vector, kernel


@kernel
def encode(basis: Product, state: Vector, x: Features) -> None:
    emit(x, 0, 1.0)
    for d in range(len(state)):
        u = unit(basis.bounds, state, d)
        emit(basis.axis, 0, 1.0)
        for level in range(basis.order):
            half = int(u * (2 << level))
            emit(basis.axis, (1 << level) + half // 2, 1.0 - 2 * (half % 2))
        multiply(x, basis)


class Wavelet(Approximator):
    """Haar wavelets: a constant, and steps from +1 to −1 over the range, its halves, and so on."""

    kind: Literal["wavelet"] = "wavelet"
    levels: int | None = Field(None, ge=0, le=20)
    """How many times each axis is halved."""

    def completed(self, environment: Environment) -> Self:
        return self.with_defaults(
            levels={1: 5, 2: 4, 3: 3, 4: 3}.get(environment.space.dimensions, 1)
        )

    def size(self, space: Space) -> Size:
        levels, k = self.levels or 0, space.dimensions
        return Size(2 ** (levels * k), (levels + 1) ** k, (levels + 1) ** k)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        levels = self.levels or 0
        return encode.bind(product(space, levels, 2**levels))
