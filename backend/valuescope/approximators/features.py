"""Feature vectors x(s), stored sparsely, and tables of them."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from valuescope.environments.space import Space
from valuescope.native import (
    Call,
    Indices,
    Matrix,
    Struct,
    Unsigned,
    Vector,
    call,
    constant,
    inline,
    kernel,
)
from valuescope.work import Work, in_slices

AT_ONCE = 8
"""An encoder may write whole blocks of this many features, though the last runs past `stop`."""


class Features(Struct):
    """The nonzero features of one state: x[index[k]] = value[k], for k from `start` to `stop`."""

    index: Indices
    value: Vector
    start: Unsigned = 0
    stop: Unsigned = 0


Encoder = Call[[Vector, Features]]
"""Given a state, emits its features."""


def empty_features(capacity: int) -> Features:
    room = capacity + AT_ONCE - 1
    return Features(index=np.zeros(room, np.uint32), value=np.zeros(room))


def in_blocks(table: ArrayLike) -> Matrix:
    """From a row for each feature to a column for each, padded with zeros to whole blocks."""
    columns = np.array(np.transpose(table), float, order="C")
    return constant(np.pad(columns, ((0, 0), (0, -columns.shape[1] % AT_ONCE))))


@inline
def emit(x: Features, index: int, value: float) -> None:
    k = x.stop
    x.index[k], x.value[k] = index, value
    x.stop = k + 1


class Box(Struct):
    low: Vector
    scale: Vector


def box(space: Space) -> Box:
    return Box(low=constant(space.low), scale=constant(1 / space.width))


@inline
def unit(bounds: Box, state: Vector, d: int) -> float:
    """Coordinate `d` of a state, scaled to [0, 1). A state out of range counts as on the edge."""
    u: float = (state[d] - bounds.low[d]) * bounds.scale[d]
    return min(max(0.0, u), 1 - 1e-12)


class FeatureTable(Struct):
    """The features of many states. Those of state i run from `rows[i]` to `rows[i + 1]`."""

    rows: Indices
    features: Features

    def matrix(self, columns: int) -> sparse.csr_array:
        entries = (
            self.features.value,
            self.features.index.view(np.int32),
            self.rows.view(np.int32),
        )
        return sparse.csr_array(entries, (len(self.rows) - 1, columns))


@inline
def look_up(table: FeatureTable, i: int) -> Features:
    x = table.features
    x.start, x.stop = table.rows[i], table.rows[i + 1]
    return x


@kernel
def fill_table(
    encoder: Encoder, states: Matrix, start: int, stop: int, table: FeatureTable
) -> None:
    x, rows = table.features, table.rows
    for i in range(start, stop):
        x.start = x.stop
        call(encoder, states[i], x)
        rows[i + 1] = x.stop


def tabulate(encoder: Encoder, active: int, states: Matrix) -> Work[FeatureTable]:
    """The features of `states`, of which each has at most `active`."""
    rows, x = np.zeros(len(states) + 1, np.uint32), empty_features(len(states) * active)
    table = FeatureTable(rows=rows, features=x)
    yield from in_slices(lambda i, j: fill_table(encoder, states, i, j, table), len(states))
    used = Features(index=constant(x.index[: x.stop]), value=constant(x.value[: x.stop]))
    return FeatureTable(rows=constant(rows), features=used)
