"""The features of a set of samples, and the sums of products that least squares is made of."""

from functools import cached_property
from typing import Any

import numpy as np

from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Size
from valuescope.approximators.features import FeatureTable
from valuescope.native import Matrix, Vector, kernel
from valuescope.work import Work, in_slices

_DENSE_OPERATIONS = 2**27
"""Of one dense product. Its parts are fixed, since their sums round differently."""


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

    @cached_property
    def X(self) -> Any:
        X = self._table.matrix(self._columns)
        return X.toarray() if self._dense else X

    def products(self, other: "Design", weights: Vector) -> Work[Matrix]:
        """Σᵢ weights[i] · xᵢ yᵢᵀ, where yᵢ is row i of `other`."""
        out = np.zeros((self._columns, self._columns))
        if not self._dense:
            X, Y = self._table, other._table
            yield from in_slices(lambda i, j: add_products(X, Y, weights, i, j, out), len(weights))
            return out
        counted, stride = np.flatnonzero(weights), max(256, _DENSE_OPERATIONS // out.size)
        for start in range(0, len(counted), stride):
            rows = counted[start : start + stride]
            out += (self.X[rows] * weights[rows, None]).T @ other.X[rows]
            yield start / len(counted)
        return out


def design(approximation: Approximation, states: Matrix) -> Work[Design]:
    return Design((yield from approximation.tabulate_slowly(states)), approximation.size)
