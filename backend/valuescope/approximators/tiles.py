"""Tile coding (Sutton and Barto, Section 9.5.4), without hashing."""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.base import Approximator, Count, Size, per_axis
from valuescope.approximators.features import AT_ONCE, Box, Encoder, Features, box, in_blocks, unit
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Matrix, Struct, Vector, kernel
from valuescope.native.lanes import add, floor, load, multiply, multiply_add, store, zeros
from valuescope.settings import Items

Counts = Count | Annotated[Items[Count], Field(max_length=limits.DIMENSIONS)]
"""One for every axis, or one for each."""


class Tilings(Struct):
    """Arrays are by axis, then by tiling."""

    bounds: Box
    tiles: Matrix
    """Tiles per range. It is 0 along a stripe."""
    shifts: Matrix
    """In fractions of a tile."""
    strides: Matrix
    first: Vector
    """Each tiling's first feature."""
    count: int


@kernel
def encode(tilings: Tilings, state: Vector, x: Features) -> None:
    block = zeros(AT_ONCE)
    for t in range(0, tilings.count, AT_ONCE):
        feature = load(tilings.first, t, block)
        for d in range(len(state)):
            across = multiply(unit(tilings.bounds, state, d), load(tilings.tiles[d], t, block))
            cell = floor(add(across, load(tilings.shifts[d], t, block)))
            feature = multiply_add(cell, load(tilings.strides[d], t, block), feature)
        store(x.index, x.start + t, feature)
        store(x.value, x.start + t, add(block, 1.0))
    x.stop = x.start + tilings.count


class Tiles(Approximator):
    """Overlapping grids, each shifted by a fraction of a tile. One tile of each is on."""

    kind: Literal["tiles"] = "tiles"
    tilings: int = Field(8, ge=1, le=limits.ACTIVE_FEATURES)
    """How many grids overlap."""
    tiles: Counts | None = None
    """Tiles across the range of every axis, or of each."""
    offsets: Literal["asymmetric", "uniform", "random"] = "asymmetric"
    """Tiling i is shifted by i × (1, 3, 5, …) or i × (1, 1, …) of tile/tilings, or at random."""
    stripes: bool = False
    """Each tiling divides one axis only, taking the axes in turn."""

    binary = True

    def completed(self, environment: Environment) -> Self:
        space = environment.space
        return self.with_defaults(tiles={1: 8, 2: 8, 3: 6, 4: 6}.get(space.dimensions, 1))

    def _tiles(self, space: Space) -> list[list[int]]:
        """By tiling, then axis."""
        tiles = per_axis(self.tiles or 1, space, "tiles")
        if not self.stripes:
            return [tiles] * self.tilings
        turns = (t % space.dimensions for t in range(self.tilings))
        return [[n * (d == turn) for d, n in enumerate(tiles)] for turn in turns]

    def _cells(self, space: Space) -> list[list[int]]:
        """A shifted grid overhangs the space, so it needs one more cell on each axis."""
        return [[max(1, n + (self.tilings > 1)) for n in row] for row in self._tiles(space)]

    def _shifts(self, space: Space, rng: np.random.Generator) -> Matrix:
        if self.offsets == "random" and self.tilings > 1:
            return rng.random((self.tilings, space.dimensions))
        steps = 1 + 2 * np.arange(space.dimensions) * (self.offsets == "asymmetric")
        return np.outer(np.arange(self.tilings), steps) % self.tilings / self.tilings

    def size(self, space: Space) -> Size:
        return Size(sum(map(math.prod, self._cells(space))), self.tilings, self.tilings)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        cells = np.array(self._cells(space))
        sizes = cells.prod(axis=1)
        tilings = Tilings(
            bounds=box(space),
            tiles=in_blocks(self._tiles(space)),
            shifts=in_blocks(self._shifts(space, rng)),
            strides=in_blocks(sizes[:, None] // cells.cumprod(axis=1)),
            first=in_blocks((sizes.cumsum() - sizes)[:, None])[0],
            count=self.tilings,
        )
        return encode.bind(tilings)

    def partitions(self, space: Space, rng: np.random.Generator) -> list[list[Vector]]:
        def edges(d: int, tiles: int, cells: int, shift: float) -> Vector:
            fractions = (np.arange(cells + 1) - shift) / tiles if tiles else np.arange(2.0)
            return np.asarray(space.low[d] + fractions * space.width[d])

        rows = zip(self._tiles(space), self._cells(space), self._shifts(space, rng), strict=True)
        return [[edges(d, *axis) for d, axis in enumerate(zip(*row, strict=True))] for row in rows]
