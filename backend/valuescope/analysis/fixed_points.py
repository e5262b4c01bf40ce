"""Where linear methods end up. The mean update of each is w ← w + α (b − Aw)."""

from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from valuescope.algorithms.incremental import MONTE_CARLO, Backup
from valuescope.analysis.evaluation import Evaluation
from valuescope.analysis.markov import NoExactAnswerError
from valuescope.analysis.mean_updates import Linear, mean_update
from valuescope.approximators.design import densified
from valuescope.native import Vector

_MOST_ENTRIES = 25_000_000
_MOST_OPERATIONS = 3e10


class UnstableError(NoExactAnswerError):
    pass


class LinearFit:
    """Exact answers for the features X, one row per state.

    Learning moves the weights only within the span of the features that it meets. Each answer is
    sought there, from `start`, so among weights that give the same values it is the nearest.
    """

    def __init__(self, evaluation: Evaluation, X: sparse.csr_array, start: Vector) -> None:
        rows, columns = X.shape
        if (
            max(X.shape) * columns > _MOST_ENTRIES
            or rows * columns * min(X.shape) > _MOST_OPERATIONS
        ):
            raise NoExactAnswerError("there are too many states and features to solve for weights")
        self._evaluation, self._X, self._start = evaluation, X, start
        self._disjoint = np.diff(X.indptr).max() <= 1

    def _basis(self, weighting: Vector) -> Linear:
        """Orthogonal directions in weight space whose values are orthonormal under `weighting`."""
        scaled = sparse.diags_array(np.sqrt(weighting)) @ self._X
        if self._disjoint:
            lengths = np.sqrt((scaled * scaled).sum(axis=0))
            met = np.flatnonzero(lengths)
            return sparse.csr_array(
                (1 / lengths[met], (met, np.arange(len(met)))), (len(lengths), len(met))
            )
        if self._X.nnz < np.prod(self._X.shape) / 2:  # local features bear being squared
            wide = scaled.shape[1] > scaled.shape[0]
            gram = scaled @ scaled.T if wide else scaled.T @ scaled
            squares, directions = linalg.eigh(gram.toarray(), driver="evd")
            met = np.flatnonzero(squares > 1e-13 * squares[-1])
            if wide:
                return np.asarray(scaled.T @ (directions[:, met] / squares[met]))
            return np.asarray(directions[:, met] / np.sqrt(squares[met]))
        _, lengths, directions = linalg.svd(scaled.toarray(), full_matrices=False)
        met = np.flatnonzero(lengths > 1e-11 * lengths[0])
        return np.asarray(directions[met].T / lengths[met])

    @cached_property
    def _on_policy_basis(self) -> Linear:
        return self._basis(self._evaluation.mu)

    def best(self, weighting: Vector) -> Vector:
        """The weights with the least squared error under `weighting`."""
        same = np.allclose(weighting, self._evaluation.mu, rtol=1e-12, atol=0)
        B = self._on_policy_basis if same else self._basis(weighting)
        error = self._evaluation.values - self._X @ self._start
        return np.asarray(self._start + B @ (B.T @ (self._X.T @ (weighting * error))))

    def limit(self, backup: Backup, alpha: float | None) -> Vector:
        """The weights at which the mean update is zero, if steps of size `alpha` lead there.

        A method that solves for them takes no steps, and has None.
        """
        ev, B = self._evaluation, self._on_policy_basis
        if backup.rule == "replacing" and not self._disjoint:
            raise NoExactAnswerError("replacing traces on overlapping features have no formula")
        short = (alpha or 0) * (self._X * self._X).sum(axis=1).max() <= 0.5
        if backup.rule == "first_visit":
            return self.best(ev.chance_of_visit())
        if short and (not ev.P.nnz or (backup == MONTE_CARLO and ev.horizon is None)):
            return self.best(ev.mu)
        Phi = self._X @ B
        L, c = mean_update(ev, backup, Phi)
        A = densified(L @ Phi)
        if alpha is not None and backup.rule != "corrected" and not (short and ev.on_policy):
            _require_stable(A, np.sqrt((B * B).sum(axis=0)), alpha)
        try:
            return np.asarray(self._start + B @ np.linalg.solve(A, c - L @ (self._X @ self._start)))
        except np.linalg.LinAlgError:
            raise NoExactAnswerError("the mean update has no single fixed point") from None


def _require_stable(A: Linear, basis_lengths: Vector, alpha: float) -> None:
    rates = linalg.eigvals(A / np.outer(basis_lengths, basis_lengths))
    if rates.real.min(initial=0) < -1e-10 * np.abs(rates).max(initial=0):
        raise UnstableError("the mean update is unstable at any step size: it has no limit")
    if np.abs(1 - alpha * rates).max(initial=0) > 1 + 1e-10:
        raise UnstableError("the mean update is unstable at this step size: use a smaller α")


def error_bound(evaluation: Evaluation, backup: Backup, best_error: float) -> float | None:
    """The most √VE that on-policy TD can settle at, on a discounted problem that never ends.

    VE ≤ min VE / (1 − κ), where κ is the rate at which the backup contracts: γ for TD(0).
    """
    ev, gamma = evaluation, evaluation.gamma
    endless = ev.horizon is None and ev.mu @ ev.P.sum(axis=1) > 1 - 1e-10
    if not (
        endless and gamma < 1 and ev.on_policy and backup.rule in ("semi_gradient", "corrected")
    ):
        return None
    kappa = (
        gamma**backup.n if backup.lam == 1 else gamma * (1 - backup.lam) / (1 - gamma * backup.lam)
    )
    return float(best_error / np.sqrt(1 - kappa))
