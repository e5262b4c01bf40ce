"""Polynomial features (Sutton and Barto, Section 9.5.1)."""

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
def encode_products(basis: Product, state: Vector, x: Features) -> None:
    emit(x, 0, 1.0)
    for d in range(len(state)):
        u, power = unit(basis.bounds, state, d), 1.0
        for n in range(basis.order + 1):
            emit(basis.axis, n, power)
            power *= u
        multiply(x, basis)


@kernel
def encode_powers(basis: Product, state: Vector, x: Features) -> None:
    emit(x, 0, 1.0)
    for d in range(len(state)):
        power = u = unit(basis.bounds, state, d)
        for n in range(basis.order):
            emit(x, 1 + d * basis.order + n, power)
            power *= u


class Polynomial(Approximator):
    """Powers of the state's coordinates, each scaled to run from 0 to 1."""

    kind: Literal["polynomial"] = "polynomial"
    degree: int | None = Field(None, ge=0, le=100)
    """The highest power of each coordinate."""
    interactions: bool | None = None
    """Includes every product of powers of different coordinates. By default, up to four axes."""

    def completed(self, environment: Environment) -> Self:
        k = environment.space.dimensions
        return self.with_defaults(degree={1: 5, 2: 4, 3: 2, 4: 2}.get(k, 1), interactions=k <= 4)

    def size(self, space: Space) -> Size:
        degree, k = self.degree or 0, space.dimensions
        count = (degree + 1) ** k if self.interactions else 1 + degree * k
        return Size(count, count, max(1, count / 3))

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        degree = self.degree or 0
        encode = encode_products if self.interactions else encode_powers
        return encode.bind(product(space, degree, degree + 1))
