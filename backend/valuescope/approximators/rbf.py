"""Gaussian radial basis functions (Sutton and Barto, Section 9.5.5)."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.base import Approximator, Size, per_axis
from valuescope.approximators.coarse import Widths
from valuescope.approximators.features import AT_ONCE, Encoder, Features, in_blocks
from valuescope.environments.base import Environment
from valuescope.environments.space import Space, grid_points
from valuescope.native import Matrix, Struct, Vector, constant, kernel
from valuescope.native.exponential import exp
from valuescope.native.lanes import add, load, multiply, multiply_add, store, zeros
from valuescope.settings import Items, Number, require, require_within

Point = Number | Annotated[Items[Number], Field(max_length=limits.DIMENSIONS)]


class Gaussians(Struct):
    centres: Matrix
    """By axis, then by feature."""
    inverse_sigma: Vector
    constant: bool
    count: int


@kernel
def encode(gaussians: Gaussians, state: Vector, x: Features) -> None:
    """xᵢ = exp(−‖(s − cᵢ)/σ‖²/2), after the constant if there is one."""
    index, value, block = x.index[x.start :], x.value[x.start :], zeros(AT_ONCE)
    value[0] = 1.0
    for i in range(0, gaussians.count, AT_ONCE):
        squared = block
        for d in range(len(state)):
            offset = add(load(gaussians.centres[d], i, block), -state[d])
            scaled = multiply(offset, gaussians.inverse_sigma[d])
            squared = multiply_add(scaled, scaled, squared)
        store(value, gaussians.constant + i, exp(multiply(squared, -0.5)))
    for i in range(gaussians.constant + gaussians.count):
        index[i] = i
    x.stop = x.start + gaussians.constant + gaussians.count


class Rbf(Approximator):
    """Gaussian bumps: each feature fades smoothly with the distance from its centre."""

    kind: Literal["rbf"] = "rbf"
    per_dimension: int | None = Field(None, ge=1, le=limits.ACTIVE_FEATURES)
    """Each axis is cut into this many equal cells, with a centre in the middle of each."""
    sigma: Widths | None = None
    """The width, for every axis or for each, in the state's own units. By default, one cell."""
    constant: bool = True
    """Adds a first feature that is always 1."""
    centers: Items[Point] | None = Field(None, min_length=1, max_length=limits.ACTIVE_FEATURES)
    """Points to use as centres, in place of the grid."""

    def completed(self, environment: Environment) -> Self:
        space = environment.space
        if self.centers is None:
            cells = self.per_dimension or {1: 10, 2: 8, 3: 5, 4: 4}.get(space.dimensions, 2)
            require_within(
                cells**space.dimensions, limits.ACTIVE_FEATURES, "per_dimension", "centres"
            )
            return self.with_defaults(per_dimension=cells, sigma=(space.width / cells).tolist())
        require(self.per_dimension is None, "centers", "give this or `per_dimension`, not both")
        fits = all(np.size(centre) == space.dimensions for centre in self.centers)
        require(fits, "centers", f"each centre needs {space.dimensions} coordinates")
        cells_wide = len(self.centers) ** (1 / space.dimensions)
        return self.with_defaults(sigma=(space.width / cells_wide).tolist())

    def _centres(self, space: Space) -> Matrix:
        if self.centers is None:
            return grid_points(space.cell_centres(self.per_dimension or 1))
        return np.array([np.ravel(centre) for centre in self.centers], float)

    def _sigma(self, space: Space) -> Vector:
        return np.array(per_axis(self.sigma or 1.0, space, "sigma"), float)

    def size(self, space: Space) -> Size:
        scaled = self._centres(space) / self._sigma(space)
        innermost = scaled[np.square(scaled - scaled.mean(axis=0)).sum(axis=1).argmin()]
        overlap = np.exp(-np.square(scaled - innermost).sum(axis=1)).sum()
        count = len(scaled) + self.constant
        return Size(count, count, float(overlap) + self.constant)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        centres = self._centres(space)
        gaussians = Gaussians(
            centres=in_blocks(centres),
            inverse_sigma=constant(1 / self._sigma(space)),
            constant=self.constant,
            count=len(centres),
        )
        return encode.bind(gaussians)
