"""B-splines on evenly spaced knots."""

from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope.approximators.base import Approximator, Count, Size
from valuescope.approximators.features import Encoder, Features, emit, unit
from valuescope.approximators.products import Product, multiply, product
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Vector, kernel


@kernel
def encode(basis: Product, state: Vector, x: Features) -> None:
    """By the Cox–de Boor recursion, on the degree + 1 splines that cover the state's interval."""
    emit(x, 0, 1.0)
    b = basis.axis.value
    for d in range(len(state)):
        position = unit(basis.bounds, state, d) * (basis.functions - basis.order)
        interval, t = int(position), position % 1
        for j in range(basis.order + 1):
            emit(basis.axis, interval + j, 1.0 if j == 0 else 0.0)
        for p in range(1, basis.order + 1):
            for j in range(p, -1, -1):
                b[j] = ((t + p - j) * (b[j - 1] if j else 0.0) + (j + 1 - t) * b[j]) / p
        multiply(x, basis)


class Spline(Approximator):
    """B-splines: smooth bumps, each nonzero over only a few intervals, that add up to 1."""

    kind: Literal["spline"] = "spline"
    intervals: Count | None = None
    """Each axis is cut into this many equal pieces."""
    degree: int | None = Field(None, ge=0, le=10)
    """0 gives steps, 1 straight lines, 3 cubics."""

    def completed(self, environment: Environment) -> Self:
        intervals, degree = {1: (8, 3), 2: (8, 2), 3: (5, 2), 4: (4, 2)}.get(
            environment.space.dimensions, (1, 1)
        )
        return self.with_defaults(intervals=intervals, degree=degree)

    def size(self, space: Space) -> Size:
        degree, k = self.degree or 0, space.dimensions
        norm = max(1, degree) ** (-k / 2)  # about its largest
        return Size(((self.intervals or 1) + degree) ** k, (degree + 1) ** k, norm)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        degree = self.degree or 0
        return encode.bind(product(space, degree, (self.intervals or 1) + degree))
