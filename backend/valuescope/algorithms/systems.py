"""The linear systems of least squares: building them from data, and solving them."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.sparse.linalg import LinearOperator, onenormest, splu

from valuescope.algorithms.backups import Backups
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.design import (
    Design,
    Square,
    block_diagonal,
    densified,
    design,
    from_blocks,
    is_sparse,
    with_ridge,
)
from valuescope.native import Matrix, Vector
from valuescope.work import Work, in_background, part_of

SINGULAR = (
    "The matrix is singular, so the data does not determine the weights: "
    "raise `ridge`, gather more data or use fewer features."
)
SMALL = 256
"""Up to this many rows, a matrix's whole spectrum takes only a few milliseconds."""
_WORST_CONDITION = 1e18
_SPARSE_SHARE = 0.02
"""With more of its entries filled than this, a matrix is factored faster as a dense one."""


def _dense_solution(A: Matrix, b: Vector) -> tuple[Vector, float]:
    lu, pivots, _ = lapack.dgetrf(A)
    return lapack.dgetrs(lu, pivots, b)[0], lapack.dgecon(lu, np.linalg.norm(A, 1))[0]


def _sparse_solution(A: Square, b: Vector) -> tuple[Vector, float]:
    try:
        lu: Any = splu(A.tocsc())
    except RuntimeError:  # a pivot is 0
        return b, 0
    inverse = LinearOperator(A.shape, matvec=lu.solve, rmatvec=partial(lu.solve, trans="T"))
    return lu.solve(b), 1 / (onenormest(inverse, t=1) * abs(A).sum(axis=0).max())


def _solve(A: Square, b: Vector) -> tuple[Vector | None, float]:
    """By one factorisation, which also gives an estimate of 1 / the condition number."""
    if is_sparse(A) and A.nnz < _SPARSE_SHARE * len(b) ** 2:
        w, reciprocal = _sparse_solution(A, b)
    else:
        w, reciprocal = _dense_solution(densified(A), b)
    if not reciprocal > np.finfo(float).eps:
        return None, 1 / max(1 / _WORST_CONDITION, reciprocal)
    condition = np.linalg.cond(A) if len(b) <= SMALL else 1 / reciprocal
    return w, min(_WORST_CONDITION, float(condition))


@dataclass(frozen=True)
class System:
    """Aw = b, summed over some samples. `w` is None if A is singular."""

    A: Square
    samples: int
    w: Vector | None
    condition: float
    """The largest singular value over the smallest; past `SMALL` rows, an estimate of it."""

    @property
    def size(self) -> int:
        return int(self.A.shape[0])

    @cached_property
    def eigenvalues(self) -> Any:
        small = self.size <= SMALL and np.isfinite(self.A).all()
        return np.sort_complex(np.linalg.eigvals(self.A)) if small else None


def solve(A: Square, b: Vector, ridge: float, samples: int) -> Work[System]:
    """(A + εI) w = b."""
    A = with_ridge(A, ridge)
    if len(b) <= SMALL:
        return System(A, samples, *_solve(A, b))
    return System(A, samples, *(yield from in_background(lambda: _solve(A, b)))[0])


class Part(NamedTuple):
    """The samples that took one action, and where that action's weights are."""

    backups: Backups
    here: Design
    there: Design
    block: slice


class Equations:
    """A = Σ x (x − γx′)ᵀ and b = Σ x r, where x is x(s, a) and x′ is Σₐ′ π(a′|s′) x(s′, a′).

    x(s, a) is x(s) placed in the block of action a, so both are built a block at a time.
    """

    def __init__(self, parts: list[Part], fixed: Square, b: Vector) -> None:
        self.parts, self.b = parts, b
        self.fixed = fixed
        """Σ xxᵀ, which no policy changes."""

    def next_values(self, w: Vector) -> list[Matrix]:
        """For each part, q(s′, ·)."""
        W = np.ascontiguousarray(w.reshape(len(self.parts), -1).T)
        return [part.there.X @ W for part in self.parts]

    def greedy(self, w: Vector) -> list[Matrix]:
        """For each part, π(·|s′) for the greedy policy on w. Ties go to the lowest action."""
        actions = np.arange(len(self.parts))
        return [q.argmax(axis=1)[:, None] == actions for q in self.next_values(w)]

    def coupling(self, policy: list[Matrix]) -> Work[Square]:
        """Σ γ x x′ᵀ."""
        blocks: list[list[Square]] = [[] for _ in self.parts]
        n = len(self.parts)
        for a, (part, chances) in enumerate(zip(self.parts, policy, strict=True)):
            discounted = part.backups.weights * part.backups.discounts
            for a_next in range(n):
                products = part.here.products(part.there, discounted * chances[:, a_next])
                blocks[a].append((yield from part_of(products, a * n + a_next, n * n)))
        return from_blocks(blocks)

    def A(self, policy: list[Matrix]) -> Work[Square]:
        return self.fixed - (yield from self.coupling(policy))


def equations(q: Approximation, backups: Backups) -> Work[Equations]:
    backups, d = backups.merged(q.space.states), q.size.features
    parts, fixed, b = [], [], np.zeros(len(q.f.w))
    for a, rows in enumerate(backups.by_action(q.outputs)):
        taken, block = backups[rows], slice(a * d, (a + 1) * d)
        here = yield from design(q, taken.states)
        parts.append(Part(taken, here, (yield from design(q, taken.next_states)), block))
        fixed.append((yield from here.products(here, taken.weights)))
        b[block] = here.X.T @ (taken.weights * taken.rewards)
    return Equations(parts, block_diagonal(fixed), b)
