"""An approximator built for one problem: its features, its weights and their values."""

import numpy as np

from valuescope.approximators.base import Approximator
from valuescope.approximators.features import Features, FeatureTable, empty_features, tabulate
from valuescope.approximators.function import ValueFunction, evaluate_table
from valuescope.approximators.traces import trace_gradient
from valuescope.environments.base import Environment
from valuescope.native import Call, Matrix, Struct, Vector
from valuescope.native.random import Purpose, generator

_ENTRIES_AT_ONCE = 2**20
_NEVER_CALLED: Call[...] = Call(code=0, settings=Struct())


class Approximation:
    def __init__(self, settings: Approximator, environment: Environment, outputs: int, seed: int):
        space, rng = environment.space, generator(seed, Purpose.APPROXIMATOR)
        self.size = settings.size(space)
        self.outputs = outputs
        self._encoder = settings.encoder(space, rng)
        self._nonlinear = settings.nonlinear(space, outputs)
        self._finite = bool(space.states)
        self.drawn = self.tabulate(environment.drawn())
        """The features of the states that are drawn: on a finite problem, all of them."""
        self.f = self._function(settings.first_weights(space, outputs, rng))

    def _function(self, w: Vector) -> ValueFunction:
        forward, backward = self._nonlinear or (_NEVER_CALLED, _NEVER_CALLED)
        return ValueFunction(
            encoder=self._encoder,
            rows=self.drawn.rows if self._finite else np.zeros(0, np.uint32),
            features=self.size.features,
            w=w,
            q=np.zeros(self.outputs),
            linear=not self._nonlinear,
            forward=forward,
            backward=backward,
            z=np.zeros(len(w)),
            traced=np.zeros(len(w), np.uint32),
            is_traced=np.zeros(len(w), bool),
        )

    def twin(self) -> ValueFunction:
        """Another function of the same features, with weights of 0."""
        return self._function(np.zeros(len(self.f.w)))

    def new_features(self) -> Features:
        """Somewhere for a kernel to `encode` a state."""
        if self._finite:
            return Features(index=self.drawn.features.index, value=self.drawn.features.value)
        return empty_features(self.size.active)

    def tabulate(self, states: Matrix) -> FeatureTable:
        return tabulate(self._encoder, self.size.active, states)

    def weights(self) -> Vector:
        with np.errstate(all="ignore"):
            return self.f.w + self.f.owed * self.f.z if self.f.owed else self.f.w.copy()

    def evaluate(self, table: FeatureTable) -> Matrix:
        """Every output, for each state of a table."""
        out = np.empty((len(table.rows) - 1, self.outputs))
        evaluate_table(self.f, table, out)
        return out

    def at(self, states: Matrix) -> Matrix:
        """Every output, for each of the states."""
        parts = np.array_split(states, 1 + len(states) * self.size.active // _ENTRIES_AT_ONCE)
        return np.vstack([self.evaluate(self.tabulate(part)) for part in parts])

    def gradient(self, state: Vector, a: int) -> Vector:
        """∇ of one output at one state."""
        f = self._function(self.weights())
        trace_gradient(f, self.tabulate(state[None]), a)
        return f.z

    def shifted(self, change: Vector) -> Matrix:
        """The drawn outputs if the weights were to change."""
        out = np.empty((len(self.drawn.rows) - 1, self.outputs))
        evaluate_table(self._function(self.weights() + change), self.drawn, out)
        return out
