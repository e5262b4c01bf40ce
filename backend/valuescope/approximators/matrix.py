"""A user's own features, one row per state."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Matrix, Struct, Vector, constant, kernel
from valuescope.settings import Items, Number, require

Row = Annotated[Items[Number], Field(min_length=1, max_length=limits.WEIGHTS)]


class Rows(Struct):
    X: Matrix


@kernel
def encode(rows: Rows, state: Vector, x: Features) -> None:
    row = rows.X[int(state[0]) - 1]
    for i in range(len(row)):
        if row[i]:
            emit(x, i, row[i])


class FeatureMatrix(Approximator):
    """Your own features: a row of numbers for each state."""

    kind: Literal["matrix"] = "matrix"
    rows: Items[Row] | None = Field(None, max_length=limits.STATES)
    """rows[s] is x(s). By default Baird's features on `baird`, and a straight line elsewhere."""

    def completed(self, environment: Environment) -> Self:
        states = environment.space.states
        require(states, "kind", "these states cannot be listed, so they cannot each have a row")
        if self.rows is None:
            X, weights = environment.feature_rows()
            return self.with_defaults(rows=X.tolist(), initial_weights=weights.tolist())
        require(len(self.rows) == states, "rows", f"give {states} rows, one for each state")
        require(
            len(set(map(len, self.rows))) == 1, "rows", "every row must be as long as the first"
        )
        return self

    def size(self, space: Space) -> Size:
        X = np.array(self.rows)
        active, norm = np.count_nonzero(X, axis=1).max(), np.square(X).sum(axis=1).max()
        return Size(X.shape[1], max(1, int(active)), max(1e-6, float(norm)))

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return encode.bind(Rows(X=constant(np.array(self.rows, float))))
