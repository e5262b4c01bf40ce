"""The set of states of a problem."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from valuescope.native import Flags, Matrix, Vector


class Axis(NamedTuple):
    name: str
    low: float
    high: float


@dataclass(frozen=True)
class Space:
    """A box. A finite space is the numbers 1 … `states`, on one axis from ½ to `states` + ½."""

    axes: tuple[Axis, ...]
    states: int | None = None
    ordered: bool = True
    """States with nearby numbers are alike."""
    first: int = 1
    """The number that users give to the first state. Kernels always call it 1."""

    @classmethod
    def finite(cls, states: int, ordered: bool = True, first: int = 1) -> "Space":
        return cls((Axis("state", 0.5, states + 0.5),), states, ordered, first)

    @property
    def dimensions(self) -> int:
        return len(self.axes)

    @property
    def low(self) -> Vector:
        return np.array([axis.low for axis in self.axes], float)

    @property
    def width(self) -> Vector:
        return np.array([axis.high - axis.low for axis in self.axes], float)

    @property
    def centre(self) -> Vector:
        return self.low + self.width / 2

    def from_user(self, states: Matrix) -> Matrix:
        return states + (1 - self.first)

    def to_user(self, states: Matrix) -> Matrix:
        return states - (1 - self.first)

    def unknown(self, states: Matrix) -> Flags:
        """Which of these states a finite space does not have."""
        if not self.states:
            return np.zeros(len(states), bool)
        return np.isin(states[:, 0], np.arange(1, self.states + 1), invert=True)

    @property
    def numbering(self) -> str:
        last = self.first + (self.states or 0) - 1
        return f"states are the whole numbers from {self.first} to {last}"

    def cell_centres(self, cells: int) -> list[Vector]:
        """For each axis, the middles of `cells` equal parts."""
        return [a.low + (np.arange(cells) + 0.5) * ((a.high - a.low) / cells) for a in self.axes]

    def slice(self, plane: tuple[int, ...], coordinates: list[Vector], anchor: Vector) -> Matrix:
        """A grid of states that differ from `anchor` only on the axes of `plane`."""
        points = grid_points(coordinates)
        states = np.tile(anchor, (len(points), 1))
        states[:, plane] = points
        return states


def grid_points(axes: list[Vector]) -> Matrix:
    """Every combination of one coordinate per axis, the last axis varying fastest."""
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
