"""The features of a set of samples, and the sums of products that least squares is made of."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from scipy import linalg, sparse

from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Size
from valuescope.approximators.features import FeatureTable
from valuescope.native import Matrix, Vector, kernel
from valuescope.work import Work, in_slices

Square: TypeAlias = Any
"""A matrix of sums of products. It is a sparse array where few of many features are active."""
_DENSE_ENTRIES, _SPARSE_ROWS = 2**15, 2**16
"""Of one part of a product, to fit the cache. Parts are fixed, as their sums round differently."""


@kernel
def add_products(
    X: FeatureTable, Y: FeatureTable, weights: Vector, start: int, stop: int, out: Matrix
) -> None:
    x, y = X.features, Y.features
    for i in range(start, stop):
        if weights[i]:
            for j in range(X.rows[i], X.rows[i + 1]):
                row, factor = out[x.index[j]], weights[i] * x.value[j]
                for k in range(Y.rows[i], Y.rows[i + 1]):
                    row[y.index[k]] += factor * y.value[k]


class Design:
    """Row i of `X` is x(sᵢ), for linear features. It is sparse unless most features are active."""

    def __init__(self, table: FeatureTable, size: Size) -> None:
        self._table = table
        self._columns = size.features
        self._dense = 2 * size.active > self._columns
        self._sparse = self._columns > max(256, 40 * size.active**2)

    @cached_property
    def X(self) -> Any:
        X = self._table.matrix(self._columns)
        return X.toarray() if self._dense else X

    def _sparse_products(self, other: "Design", weights: Vector) -> Work[Square]:
        counted, out = np.flatnonzero(weights), sparse.csr_array((self._columns, self._columns))
        for start in range(0, len(counted), _SPARSE_ROWS):
            rows = counted[start : start + _SPARSE_ROWS]
            X = self.X[rows]
            X.data *= weights[rows].repeat(np.diff(X.indptr))
            out += X.T @ other.X[rows]
            yield start / len(counted)
        return out

    def products(self, other: "Design", weights: Vector) -> Work[Square]:
        """Σᵢ weights[i] · xᵢ yᵢᵀ, where yᵢ is row i of `other`."""
        if self._sparse:
            return (yield from self._sparse_products(other, weights))
        out = np.zeros((self._columns, self._columns))
        if not self._dense:
            X, Y = self._table, other._table
            yield from in_slices(lambda i, j: add_products(X, Y, weights, i, j, out), len(weights))
            return out
        counted, stride = np.flatnonzero(weights), max(256, _DENSE_ENTRIES // self._columns)
        for start in range(0, len(counted), stride):
            rows = counted[start : start + stride]
            out += (self.X[rows] * weights[rows, None]).T @ other.X[rows]
            yield start / len(counted)
        return out


def is_sparse(A: Square) -> bool:
    return not isinstance(A, np.ndarray)


def densified(A: Square) -> Matrix:
    return np.asarray(A.toarray() if is_sparse(A) else A)


def from_blocks(blocks: list[list[Square]]) -> Square:
    return sparse.block_array(blocks, format="csr") if is_sparse(blocks[0][0]) else np.block(blocks)


def block_diagonal(blocks: list[Square]) -> Square:
    return sparse.block_diag(blocks, "csr") if is_sparse(blocks[0]) else linalg.block_diag(*blocks)


def with_ridge(A: Square, ridge: float) -> Square:
    """A + εI."""
    if is_sparse(A):
        return A + ridge * sparse.eye_array(A.shape[0])
    A = A.copy()
    A.flat[:: len(A) + 1] += ridge
    return A


def design(approximation: Approximation, states: Matrix) -> Work[Design]:
    return Design((yield from approximation.tabulate_slowly(states)), approximation.size)
