"""An approximator built for one problem: its features, its weights and their values."""

import copy
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import (
    Encoder,
    Features,
    FeatureTable,
    empty_features,
    tabulate,
)
from valuescope.approximators.function import NO_GRADIENT, Nonlinear, ValueFunction, evaluate_table
from valuescope.approximators.traces import trace_gradient
from valuescope.environments.base import Environment
from valuescope.native import Call, Matrix, Vector
from valuescope.native.lanes import aligned
from valuescope.native.random import Purpose, generator
from valuescope.work import Work, finish, in_background, in_slices

_ENTRIES_AT_ONCE, _FEW_STATES = 2**20, 1000


def greatest(q: Matrix) -> Vector:
    """maxₐ q(s, a), with the actions on the last axis. Over so few, `max` is many times slower."""
    best = q[..., 0].copy()
    for action in range(1, q.shape[-1]):
        np.maximum(best, q[..., action], out=best)
    return best


class Bulk(NamedTuple):
    """A faster way for a fitted model to predict many states. Threads may share it."""

    predict: Callable[[Matrix], Matrix]
    states_at_once: int
    private_forward: Callable[[], Call[[ValueFunction, Features]]] | None = None
    """Makes a `forward` for one more thread. None where asking about one state, as a kernel does,
    costs nearly as much as asking about many."""


class Approximation:
    """Copies of one share their working memory, so only one thread may use them at a time."""

    def __init__(self, settings: Approximator, environment: Environment, outputs: int, seed: int):
        space, rng = environment.space, generator(seed, Purpose.APPROXIMATOR)
        self.settings, self.space = settings, space
        untouched = rng.bit_generator.state
        self.size = settings.size(space)
        self.outputs = outputs
        self._encoder = settings.encoder(space, rng)
        self._nonlinear = settings.nonlinear(space, outputs)
        self.bulk: Bulk | None = None
        self._finite = bool(space.states)
        self._drawn_states = environment.drawn()
        self.drawn = self.tabulate(self._drawn_states)
        """The features of the states that are drawn: on a finite problem, all of them."""
        self.f = self._function(settings.first_weights(space, outputs, rng))
        self.seeded = rng.bit_generator.state != untouched
        """Another seed would give other features or first weights."""

    def _function(self, w: Vector) -> ValueFunction:
        forward, backward = self._nonlinear or (NO_GRADIENT, NO_GRADIENT)
        z = np.zeros(len(w))
        if self._nonlinear:
            w, z = aligned(w), aligned(z)
        return ValueFunction(
            encoder=self._encoder,
            rows=self.drawn.rows if self._finite else np.zeros(0, np.uint32),
            features=self.size.features,
            w=w,
            q=np.zeros(self.outputs),
            linear=not self._nonlinear,
            forward=forward,
            backward=backward,
            z=z,
            traced=np.zeros(len(w), np.uint32),
            is_traced=np.zeros(len(w), bool),
        )

    def twin(self) -> ValueFunction:
        """Another function of the same features, with weights of 0."""
        return self._function(np.zeros(len(self.f.w)))

    def with_weights(self, w: Vector) -> Self:
        other = copy.copy(self)
        other.f = other._function(w)
        return other

    def predicting(
        self, forward: Call[[ValueFunction, Features]], bulk: Bulk | None = None
    ) -> Self:
        """A copy whose outputs come from a fitted model."""
        other = copy.copy(self)
        other._nonlinear, other.bulk = Nonlinear(forward, NO_GRADIENT), bulk
        return other.with_weights(self.f.w)

    def with_features(self, encoder: Encoder, size: Size) -> Self:
        """A copy with other features, which is of no use until it is `predicting` from them."""
        other = copy.copy(self)
        other._encoder, other.size = encoder, size
        other.drawn = other.tabulate(self._drawn_states)
        return other

    def new_features(self) -> Features:
        """Somewhere for a kernel to `encode` a state."""
        if self._finite:
            return Features(index=self.drawn.features.index, value=self.drawn.features.value)
        return empty_features(self.size.active)

    def tabulate(self, states: Matrix) -> FeatureTable:
        return finish(self.tabulate_slowly(states))

    def tabulate_slowly(self, states: Matrix) -> Work[FeatureTable]:
        return tabulate(self._encoder, self.size.active, states)

    def weights(self) -> Vector:
        with np.errstate(all="ignore"):
            return self.f.w + self.f.owed * self.f.z if self.f.owed else self.f.w.copy()

    def _states_in(self, table: FeatureTable) -> Matrix:
        """The features of a regressor are the states themselves."""
        return table.features.value.reshape(-1, self.space.dimensions).copy()

    def evaluate(self, table: FeatureTable) -> Matrix:
        """Every output, for each state of a table."""
        if self.bulk:
            return self.bulk.predict(self._states_in(table))
        out = np.empty((len(table.rows) - 1, self.outputs))
        evaluate_table(self.f, table, 0, len(out), out)
        return out

    def evaluate_slowly(self, table: FeatureTable) -> Work[Matrix]:
        """The same, for a table that may be large."""
        if self.bulk and len(table.rows) > _FEW_STATES:
            states = self._states_in(table)
            parts = np.array_split(states, 1 + len(states) // self.bulk.states_at_once)
            return np.vstack(
                (yield from in_background(*(partial(self.bulk.predict, part) for part in parts)))
            )
        if self.bulk:
            return self.evaluate(table)
        out = np.empty((len(table.rows) - 1, self.outputs))
        yield from in_slices(
            lambda start, stop: evaluate_table(self.f, table, start, stop, out), len(out)
        )
        return out

    def at(self, states: Matrix) -> Matrix:
        """Every output, for each of the states."""
        return finish(self.at_slowly(states))

    def at_slowly(self, states: Matrix) -> Work[Matrix]:
        outputs = []
        for part in np.array_split(states, 1 + len(states) * self.size.active // _ENTRIES_AT_ONCE):
            outputs.append(
                (yield from self.evaluate_slowly((yield from self.tabulate_slowly(part))))
            )
        return np.vstack(outputs)

    def gradient(self, state: Vector, a: int) -> Vector:
        """∇ of one output at one state."""
        f = self._function(self.weights())
        trace_gradient(f, self.tabulate(state[None]), a)
        return f.z
