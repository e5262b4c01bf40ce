"""Fits a network to samples by minibatch gradient descent, with Adam (Kingma and Ba 2015)."""

import math
from collections.abc import Callable

import numpy as np
from pydantic import Field

from valuescope.algorithms.backups import Backups
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.features import FeatureTable, look_up
from valuescope.approximators.function import ValueFunction, greatest, value
from valuescope.approximators.regression import Regression
from valuescope.native import Indices, Struct, Vector, call, inline, kernel
from valuescope.native.lanes import aligned
from valuescope.native.random import Stream, uniform
from valuescope.settings import Settings
from valuescope.work import Work, in_slices

_BATCH, _MOMENTUM, _MEMORY = 32, 0.9, 0.999


class DescentSettings(Settings):
    alpha: float = Field(0.003, gt=0, le=1e6)
    """For a network: Adam's step size at the start of each iteration. It then falls to 0."""
    updates: int = Field(1000, ge=1, le=10**7)
    """For a network: how many minibatches of 32 samples one iteration takes."""


class Adam(Struct):
    f: ValueFunction
    here: FeatureTable
    there: FeatureTable
    actions: Indices
    targets: Vector
    discounts: Vector
    """Where this is not 0, the target has γ maxₐ q(s′, a) added, and is differentiated too."""
    rng: Stream
    alpha: float
    gradient: Vector
    mean: Vector
    square: Vector
    updates: int = 0


@inline
def add_sample(adam: Adam, i: int) -> None:
    """Adds −∇ ½δ² to the gradient."""
    f, a, gamma = adam.f, int(np.int64(adam.actions[i])), adam.discounts[i]
    future = gamma * greatest(f, look_up(adam.there, i)) if gamma else 0.0
    delta = adam.targets[i] + future - value(f, look_up(adam.here, i), a)
    call(f.backward, f, a, delta, adam.gradient)
    if gamma:
        best = greatest(f, look_up(adam.there, i))
        for a_next in range(len(f.q)):
            if f.q[a_next] == best:
                call(f.backward, f, a_next, -gamma * delta, adam.gradient)
                break


@kernel
def descend(adam: Adam, start: int, stop: int, total: int) -> None:
    w, g, mean, square = adam.f.w, adam.gradient, adam.mean, adam.square
    for update in range(start, stop):
        for _ in range(_BATCH):
            add_sample(adam, int(uniform(adam.rng) * len(adam.targets)))
        adam.updates += 1
        warmed = math.sqrt(1 - _MEMORY**adam.updates) / (1 - _MOMENTUM**adam.updates)
        alpha = adam.alpha * warmed * (1 - update / total)
        for j in range(len(w)):
            # the tiny constants keep the means of an idle weight from becoming slow subnormals
            mean[j] = _MOMENTUM * mean[j] + (1 - _MOMENTUM) * g[j] + 1e-100
            square[j] = _MEMORY * square[j] + (1 - _MEMORY) * g[j] ** 2 + 1e-100
            w[j] += alpha * mean[j] / (math.sqrt(square[j]) + 1e-8)
            g[j] = 0


class Descent(Regression):
    """Each fit carries on from the last one's weights."""

    def __init__(
        self,
        q: Approximation,
        backups: Backups,
        settings: Callable[[], DescentSettings],
        rng: np.random.Generator,
    ) -> None:
        super().__init__(q, backups)
        self._settings, self._seed = settings, int(rng.integers(2**63))

    def prepare(self) -> Work[None]:
        yield from super().prepare()
        self.here = yield from self.q.tabulate_slowly(self.samples.states)
        blank, (gradient, mean, square) = np.zeros(0), np.zeros((3, len(self.q.f.w)))
        self._adam = Adam(
            f=self.q.f, here=self.here, there=self._next, actions=self.samples.actions,
            targets=blank, discounts=blank, rng=Stream(state=self._seed),
            alpha=0.0, gradient=aligned(gradient), mean=mean, square=square,
        )  # fmt: skip

    def fit(self, targets: Vector, discounts: Vector | None = None) -> Work[None]:
        adam, q, total = self._adam, self.q.with_weights(self.q.weights()), self._settings().updates
        adam.f, adam.targets, adam.alpha = q.f, targets, self._settings().alpha
        adam.discounts = np.zeros(len(targets)) if discounts is None else discounts
        yield from in_slices(lambda start, stop: descend(adam, start, stop, total), total)
        self.q = q
