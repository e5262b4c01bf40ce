"""An approximator built for one problem: its features, its weights and their values."""

import numpy as np

from valuescope.approximators.base import Approximator
from valuescope.approximators.features import Features, FeatureTable, empty_features, tabulate
from valuescope.approximators.function import ValueFunction, evaluate_table
from valuescope.environments.base import Environment
from valuescope.environments.space import grid_points
from valuescope.native import Matrix, Vector
from valuescope.native.random import Purpose, generator

_ENTRIES_AT_ONCE = 2**20


class Approximation:
    def __init__(self, settings: Approximator, environment: Environment, outputs: int, seed: int):
        space = environment.space
        self.size = settings.size(space)
        self.outputs = outputs
        self._encoder = settings.encoder(space, generator(seed, Purpose.APPROXIMATOR))
        self.drawn = self.tabulate(grid_points(environment.grid()))
        """The features of the states that are drawn: on a finite problem, all of them."""
        self._finite = bool(space.states)
        self.f = ValueFunction(
            encoder=self._encoder,
            rows=self.drawn.rows if self._finite else np.zeros(0, np.uint32),
            features=self.size.features,
            w=settings.first_weights(space, outputs),
            q=np.zeros(outputs),
        )

    def new_features(self) -> Features:
        """Somewhere for a kernel to `encode` a state."""
        if self._finite:
            return Features(index=self.drawn.features.index, value=self.drawn.features.value)
        return empty_features(self.size.active)

    def tabulate(self, states: Matrix) -> FeatureTable:
        return tabulate(self._encoder, self.size.active, states)

    def weights(self) -> Vector:
        return self.f.w.copy()

    def evaluate(self, table: FeatureTable) -> Matrix:
        """Every output, for each state of a table."""
        out = np.empty((len(table.rows) - 1, self.outputs))
        evaluate_table(self.f, table, out)
        return out

    def at(self, states: Matrix) -> Matrix:
        """Every output, for each of the states."""
        parts = np.array_split(states, 1 + len(states) * self.size.active // _ENTRIES_AT_ONCE)
        return np.vstack([self.evaluate(self.tabulate(part)) for part in parts])
