"""Problems that are defined by their model alone, and sampled from it."""

from abc import abstractmethod

import numpy as np
from scipy import sparse

from valuescope.environments.base import Environment
from valuescope.environments.model import Model
from valuescope.environments.world import Dynamics, World
from valuescope.native import Indices, Matrix, Struct, Vector, constant, inline, kernel
from valuescope.native.random import uniform


class Tables(Struct):
    """Sparse rows of chances: row a·S + s for a move, then one row for the start."""

    rows: Indices
    outcomes: Indices
    cumulative: Vector
    """Within each row, the running total of its chances."""
    rewards: Matrix


@inline
def draw(tables: Tables, row: int, u: float) -> int:
    """The state, counted from 1, on which `u` falls in a row; 0 if it falls past the last."""
    low, end = np.int64(tables.rows[row]), np.int64(tables.rows[row + 1])
    high = end
    while low < high:
        middle = (low + high) // 2
        if u < tables.cumulative[middle]:
            high = middle
        else:
            low = middle + 1
    return int(np.int64(tables.outcomes[low])) + 1 if low < end else 0


@kernel
def start(tables: Tables, world: World) -> None:
    world.state[0] = draw(tables, tables.rewards.size, uniform(world.rng))


@kernel
def move(tables: Tables, world: World, action: int) -> None:
    s = int(world.state[0]) - 1
    s_next = draw(tables, action * len(tables.rewards) + s, uniform(world.rng))
    world.reward = tables.rewards[s, action]
    world.terminated = s_next == 0
    if s_next:
        world.state[0] = s_next


def _running_totals(chances: sparse.csr_array) -> Vector:
    totals = np.concatenate([[0], np.cumsum(chances.data)])
    totals = totals[1:] - np.repeat(totals[chances.indptr[:-1]], np.diff(chances.indptr))
    return np.where(totals > 1 - 1e-9, 1.0, totals)  # so that rounding never ends an episode


class Tabular(Environment):
    @abstractmethod
    def model(self) -> Model: ...

    def dynamics(self) -> Dynamics:
        model = self.model()
        chances = sparse.vstack([*model.transitions, sparse.csr_array(model.start[None])], "csr")
        tables = Tables(
            rows=constant(chances.indptr.astype(np.uint32)),
            outcomes=constant(chances.indices.astype(np.uint32)),
            cumulative=constant(_running_totals(chances)),
            rewards=constant(np.array(model.rewards, float, order="C")),
        )
        return Dynamics(start.bind(tables), move.bind(tables))
