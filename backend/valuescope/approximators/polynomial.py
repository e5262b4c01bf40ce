"""Polynomial features (Sutton and Barto, Section 9.5.1)."""

from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit, unit
from valuescope.approximators.products import Product, multiply, product
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Struct, Vector, inline, kernel


class Polynomials(Struct):
    basis: Product
    orthogonal: bool
    interactions: bool


@inline
def emit_axis(polynomials: Polynomials, u: float) -> None:
    """1, u, u², … or, with t = 2u − 1, Legendre's (n + 1) Pₙ₊₁ = (2n + 1) t Pₙ − n Pₙ₋₁."""
    before, p = 0.0, 1.0
    for n in range(polynomials.basis.order + 1):
        emit(polynomials.basis.axis, n, p)
        if polynomials.orthogonal:
            before, p = p, ((2 * n + 1) * (2 * u - 1) * p - n * before) / (n + 1)
        else:
            p *= u


@kernel
def encode(polynomials: Polynomials, state: Vector, x: Features) -> None:
    basis = polynomials.basis
    emit(x, 0, 1.0)
    for d in range(len(state)):
        emit_axis(polynomials, unit(basis.bounds, state, d))
        if polynomials.interactions:
            multiply(x, basis)
        else:
            for n in range(1, basis.order + 1):
                emit(x, d * basis.order + n, basis.axis.value[n])
            basis.axis.stop = 0


class Polynomial(Approximator):
    """Polynomials in the state's coordinates, each scaled to run from 0 to 1."""

    kind: Literal["polynomial"] = "polynomial"
    degree: int | None = Field(None, ge=0, le=100)
    """The highest power of each coordinate."""
    interactions: bool | None = None
    """Includes every product of powers of different coordinates. By default, up to four axes."""
    orthogonal: bool | None = None
    """Legendre polynomials in place of plain powers: they fit the same functions, far sooner.

    By default they are used up to four axes, unless `degree` is given.
    """

    def completed(self, environment: Environment) -> Self:
        k = environment.space.dimensions
        return self.with_defaults(
            degree={1: 5, 2: 5, 3: 3}.get(k, 1),
            interactions=k <= 4,
            orthogonal=k <= 4 and self.degree is None,
        )

    def size(self, space: Space) -> Size:
        degree, k = self.degree or 0, space.dimensions
        count = (degree + 1) ** k if self.interactions else 1 + degree * k
        return Size(count, count, max(1, count / 3))

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        degree = self.degree or 0
        polynomials = Polynomials(
            basis=product(space, degree, degree + 1),
            orthogonal=bool(self.orthogonal),
            interactions=bool(self.interactions),
        )
        return encode.bind(polynomials)
