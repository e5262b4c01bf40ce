"""Where linear methods end up. The expected update of each is w ← w + α (b − Aw)."""

import math
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from valuescope.algorithms.base import MONTE_CARLO, Backup
from valuescope.analysis.evaluation import Evaluation, afford
from valuescope.analysis.markov import NoExactAnswerError, geometric_sum
from valuescope.native import Matrix, Vector

_MOST_ENTRIES = 20_000_000
_MOST_OPERATIONS = 3e10


def expected_traces(evaluation: Evaluation, backup: Backup, X: Matrix) -> Matrix:
    """Z = Σₖ (γλPᵀ)ᵏ D X over k < n, so that the expected update is Zᵀ times the expected δ."""
    decayed = sparse.csr_array(evaluation.gamma * backup.lam * evaluation.P.T)
    n = min(backup.n, evaluation.horizon or math.inf)
    if math.isinf(n):
        return geometric_sum(decayed, evaluation.mu[:, None] * X)
    afford(n, decayed, X.shape[1])
    shares = evaluation.lookahead_weights(int(n))
    Z = next(shares)[:, None] * X
    for share in shares:
        Z = share[:, None] * X + decayed @ Z
    return Z


class LinearFit:
    """Exact answers for the features X, one row per state.

    Learning moves the weights only within the span of the features that it meets. Each answer is
    sought there, from `start`, so among weights that give the same values it is the nearest.
    """

    def __init__(self, evaluation: Evaluation, X: sparse.csr_array, start: Vector) -> None:
        rows, columns = X.shape
        if rows * columns > _MOST_ENTRIES or rows * columns * min(X.shape) > _MOST_OPERATIONS:
            raise NoExactAnswerError("there are too many states and features to solve for weights")
        self.evaluation, self.X, self.start = evaluation, X, start

    def _basis(self, weighting: Vector) -> Matrix:
        """Directions in weight space whose value functions are orthonormal under `weighting`."""
        scaled = sparse.diags_array(np.sqrt(weighting)) @ self.X
        if np.diff(self.X.indptr).max() <= 1:  # features that never overlap are orthogonal already
            lengths = np.sqrt((scaled * scaled).sum(axis=0))
            met = np.flatnonzero(lengths)
            entries = (1 / lengths[met], (met, np.arange(len(met))))
            return sparse.csr_array(entries, (len(lengths), len(met))).toarray()
        _, lengths, directions = linalg.svd(scaled.toarray(), full_matrices=False)
        met = np.flatnonzero(lengths > 1e-11 * lengths[0])
        return np.asarray(directions[met].T / lengths[met])

    @cached_property
    def _on_policy_basis(self) -> Matrix:
        return self._basis(self.evaluation.mu)

    def best(self, weighting: Vector | None = None) -> Vector:
        """The weights with the least squared error under `weighting`, by default μ."""
        B = self._on_policy_basis if weighting is None else self._basis(weighting)
        share = self.evaluation.mu if weighting is None else weighting
        error = self.evaluation.values - self.X @ self.start
        return np.asarray(self.start + B @ ((self.X @ B).T @ (share * error)))

    def limit(self, backup: Backup) -> Vector:
        """The weights at which the expected update is zero."""
        ev, B = self.evaluation, self._on_policy_basis
        if backup == MONTE_CARLO and ev.horizon is None:
            return self.best()
        Phi, v = self.X @ B, self.X @ self.start
        Z = expected_traces(ev, backup, Phi)
        A = Z.T @ (Phi - ev.gamma * (ev.P @ Phi))
        b = Z.T @ (ev.r + ev.gamma * (ev.P @ v) - v)
        try:
            return np.asarray(self.start + B @ np.linalg.solve(A, b))
        except np.linalg.LinAlgError:
            raise NoExactAnswerError("the expected update has no single fixed point") from None
