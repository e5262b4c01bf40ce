"""State aggregation: tile coding with a single tiling."""

from typing import Literal, Self

import numpy as np

from valuescope.approximators.base import Approximator, Size, per_axis
from valuescope.approximators.features import Encoder
from valuescope.approximators.tiles import Counts, Tiles
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Vector


class Aggregation(Approximator):
    """Equal groups of states. Each group shares one weight, which is its value."""

    kind: Literal["aggregation"] = "aggregation"
    groups: Counts | None = None
    """Groups along every axis, or along each."""

    binary = True

    def completed(self, environment: Environment) -> Self:
        space = environment.space
        groups = {1: 10, 2: 14, 3: 10, 4: 10}.get(space.dimensions, 2)
        return self.with_defaults(groups=min(space.states or groups, groups))

    def _tiling(self, space: Space) -> Tiles:
        return Tiles(tilings=1, tiles=per_axis(self.groups or 1, space, "groups"))

    def size(self, space: Space) -> Size:
        return self._tiling(space).size(space)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return self._tiling(space).encoder(space, rng)

    def partitions(self, space: Space, rng: np.random.Generator) -> list[list[Vector]]:
        return self._tiling(space).partitions(space, rng)
