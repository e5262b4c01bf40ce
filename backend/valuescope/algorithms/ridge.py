"""Ridge regression on linear features, for new targets at the same samples."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import reverse_cuthill_mckee

from valuescope.algorithms.backups import Backups
from valuescope.algorithms.systems import SINGULAR
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.design import Square, design, with_ridge
from valuescope.approximators.regression import FitError, Regression
from valuescope.native import Matrix, Vector
from valuescope.work import Work, in_background


class _Cholesky(NamedTuple):
    """Local features overlap only their neighbours, so in the right order the matrix is a band."""

    order: Any
    band: Matrix

    def solve(self, b: Vector) -> Vector:
        w = np.empty(len(b))
        w[self.order] = lapack.dpbtrs(self.band, b[self.order], lower=1)[0]
        return w


def _factor(A: Square) -> _Cholesky:
    A = sparse.csr_array(A)
    order = reverse_cuthill_mckee(A, symmetric_mode=True)
    entries = sparse.tril(A[order][:, order], format="coo")
    rows, columns = entries.coords
    band = np.zeros((1 + (rows - columns).max(initial=0), len(order)), order="F")
    band[rows - columns, columns] = entries.data
    factor, failed = lapack.dpbtrf(band, lower=1)
    if failed or not np.all(factor[0] ** 2 > len(order) * np.finfo(float).eps * band[0]):
        raise FitError(SINGULAR)
    return _Cholesky(order, factor)


class RidgeRegression(Regression):
    """For each action, w = (Σ xxᵀ + εI)⁻¹ Σ xy. The matrix is factored once."""

    def __init__(self, q: Approximation, backups: Backups, ridge: float) -> None:
        super().__init__(q, backups)
        self._ridge = ridge
        self._parts: list[tuple[slice, Any, _Cholesky]] = []

    def prepare(self) -> Work[None]:
        samples = self.samples
        there = (yield from design(self.q, samples.next_states)).X.T
        self._there = np.ascontiguousarray(there) if isinstance(there, np.ndarray) else there
        for rows in samples.by_action(self.q.outputs):
            here = yield from design(self.q, samples.states[rows])
            A = yield from here.products(here, samples.weights[rows])
            (factors,) = yield from in_background(partial(_factor, with_ridge(A, self._ridge)))
            self._parts.append((rows, here.X.T, factors))

    def fit(self, targets: Vector) -> Work[None]:
        y = self.samples.weights * targets
        blocks = [factors.solve(X_T @ y[rows]) for rows, X_T, factors in self._parts]
        self.q = self.q.with_weights(np.concatenate(blocks))
        yield 1

    def ahead(self) -> Work[Matrix]:
        yield 1
        return np.asarray(self.q.f.w.reshape(self.q.outputs, -1) @ self._there).T
