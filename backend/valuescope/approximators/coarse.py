"""Coarse coding (Sutton and Barto, Section 9.5.3)."""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.base import Approximator, Size, Width, per_axis
from valuescope.approximators.features import Box, Encoder, Features, box, emit, unit
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Matrix, Struct, Vector, constant, kernel
from valuescope.settings import Items

Widths = Width | Annotated[Items[Width], Field(max_length=limits.DIMENSIONS)]
"""One for every axis, or one for each."""


class Fields(Struct):
    """Lengths are in fractions of each range."""

    bounds: Box
    centres: Matrix
    """By axis, then by field."""
    radii: Vector
    squared: Vector


@kernel
def encode(fields: Fields, state: Vector, x: Features) -> None:
    squared = fields.squared
    squared[:] = 0
    for d in range(len(state)):
        u, reach = unit(fields.bounds, state, d), 1 / fields.radii[d]
        for i in range(len(squared)):
            squared[i] += ((u - fields.centres[d, i]) * reach) ** 2
    for i in range(len(squared)):
        if squared[i] < 1:
            emit(x, i, 1.0)


def _ball_volume(dimensions: int) -> float:
    return float(math.pi ** (dimensions / 2) / math.gamma(dimensions / 2 + 1))


def _spread(count: int, dimensions: int, rng: np.random.Generator) -> Matrix:
    """Points that cover the unit cube evenly: multiples of square roots, wrapped round."""
    if dimensions == 1:
        return ((np.arange(count) + 0.5) / count)[None]
    primes = [n for n in range(2, 400) if all(n % k for k in range(2, n))][:dimensions]
    return np.asarray(
        (rng.random((dimensions, 1)) + np.outer(np.sqrt(primes), np.arange(count))) % 1
    )


class Coarse(Approximator):
    """Overlapping intervals, circles or ellipses. Each feature is on inside its own."""

    kind: Literal["coarse"] = "coarse"
    features: int | None = Field(None, ge=1, le=limits.ACTIVE_FEATURES)
    """How many there are, spread evenly over the space."""
    radius: Widths | None = None
    """For every axis or each, in the state's own units. By default a corner is in about 8."""

    binary = True

    def completed(self, environment: Environment) -> Self:
        space, k = environment.space, environment.space.dimensions
        count = self.features or {1: 50, 2: 250}.get(k, 1000)
        share = 2 * (8 / count / _ball_volume(k)) ** (1 / k)
        return self.with_defaults(features=count, radius=(share * space.width).tolist())

    def _radii(self, space: Space) -> Vector:
        return np.asarray(per_axis(self.radius or 1.0, space, "radius") / space.width)

    def size(self, space: Space) -> Size:
        count = self.features or 1
        covered = min(1, _ball_volume(space.dimensions) * self._radii(space).clip(max=1).prod())
        return Size(count, count, max(1, count * covered))

    def centres(self, space: Space, rng: np.random.Generator) -> Matrix:
        """By axis, then by field, in fractions of each range."""
        return _spread(self.features or 1, space.dimensions, rng)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        centres = constant(self.centres(space, rng))
        radii, squared = constant(self._radii(space)), np.zeros(centres.shape[1])
        return encode.bind(Fields(bounds=box(space), centres=centres, radii=radii, squared=squared))
