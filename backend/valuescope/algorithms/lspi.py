"""Least-squares policy iteration (Lagoudakis and Parr 2003)."""

from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy import sparse
from scipy.linalg import lapack

from valuescope import limits
from valuescope.algorithms.base import Algorithm
from valuescope.algorithms.data import Data
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions
from valuescope.environments.space import Space
from valuescope.native import Matrix, Vector
from valuescope.settings import require, require_within


class SingularError(ArithmeticError):
    """The data does not determine the weights."""


def solve(A: Matrix, b: Vector) -> Vector:
    """A⁻¹b, by one factorisation."""
    factors, pivots, _ = lapack.dgetrf(A)
    if not lapack.dgecon(factors, np.linalg.norm(A, 1))[0] > np.finfo(float).eps:
        raise SingularError(
            "the matrix is singular, so the data does not determine the weights: "
            "raise `ridge`, gather more data or use fewer features"
        )
    return np.asarray(lapack.dgetrs(factors, pivots, b)[0])


class PolicyIteration:
    """Solves Aw = b for the current policy π, then makes π greedy on w, with the same data.

    A = Σ x(s, a) [x(s, a) − γ x(s′, π(s′))]ᵀ + εI and b = Σ x(s, a) r. Since x(s, a) is x(s) placed
    in the block of action a, both are built block by block. Ties go to the lowest action.
    """

    def __init__(self, data: Transitions, approximation: Approximation, gamma: float, ridge: float):
        self._approximation = approximation
        self._next = approximation.tabulate(data.next_states)
        d = approximation.size.features
        X, X_next = approximation.tabulate(data.states).matrix(d), self._next.matrix(d)
        weighted = sparse.diags_array(data.counts) @ X
        if approximation.size.active == d:
            X, X_next, weighted = X.toarray(), X_next.toarray(), weighted.toarray()
        self._X_next, self._weighted, self._gamma = X_next, weighted, gamma
        self._blocks = [slice(a * d, (a + 1) * d) for a in range(approximation.outputs)]
        self._continuing = [
            (data.actions == a) & ~data.terminated for a in range(approximation.outputs)
        ]
        self._fixed = ridge * np.eye(len(approximation.f.w))
        self._b = np.zeros(len(approximation.f.w))
        for a, block in enumerate(self._blocks):
            rows = data.actions == a
            self._fixed[block, block] += weighted[rows].T @ X[rows]
            self._b[block] = weighted[rows].T @ data.rewards[rows]
        self._policy = self._greedy()
        self._seen = {hash(self._policy.tobytes())}

    def _greedy(self) -> NDArray[np.intp]:
        """The greedy action in each next state of the data."""
        return self._approximation.evaluate(self._next).argmax(axis=1)

    def iterate(self) -> str | None:
        """One evaluation and improvement. Returns why there is no point in another, if so."""
        A = self._fixed.copy()
        for block, continuing in zip(self._blocks, self._continuing, strict=True):
            for a_next, block_next in enumerate(self._blocks):
                rows = continuing & (self._policy == a_next)
                A[block, block_next] -= self._gamma * (self._weighted[rows].T @ self._X_next[rows])
        self._approximation.f.w[:] = solve(A, self._b)
        before, self._policy = self._policy, self._greedy()
        if np.array_equal(before, self._policy):
            return "converged"
        key = hash(self._policy.tobytes())
        if key in self._seen:
            return "cycling"
        self._seen.add(key)
        return None


class Lspi(Algorithm):
    """Least-squares policy iteration: solves for a policy's action values, improves it, and repeats."""

    kind: Literal["lspi"] = "lspi"
    data: Data = Data()
    ridge: float = Field(1e-6, ge=0, le=1e12)
    """The ε of εI, which is added to the summed matrix."""

    family = "batch"
    control = True

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require(approximator.linear, "kind", "least squares needs linear features")
        space = environment.space
        weights = approximator.weight_count(space, self.outputs(environment))
        require_within(weights, limits.LEAST_SQUARES_WEIGHTS, "kind", "weights solved for at once")
        stored = self.data.steps * approximator.size(space).active
        require_within(stored, limits.STORED_FEATURES, "data", "stored features")
        return super().completed(environment, approximator)

    def units(self, environment: Environment) -> tuple[str, ...]:
        return ("iterations",)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"iterations": 20}

    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        return self.data.steps * (36 * size.active + 16 * space.dimensions + 24) + 24 * weights**2
