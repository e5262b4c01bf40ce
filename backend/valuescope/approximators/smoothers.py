"""Regressors that average nearby targets. Distances are in fractions of each axis's range.

A state's neighbours and their shares do not depend on the targets, so they serve as its features,
and are found once.
"""

import math
from abc import abstractmethod
from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Size
from valuescope.approximators.features import Box, Features, box, emit
from valuescope.approximators.function import ValueFunction
from valuescope.approximators.nearest import Searcher, find_nearest, replace_farthest, searcher
from valuescope.approximators.regression import FitError, Regression, Regressor, Samples, by_action
from valuescope.environments.base import Environment
from valuescope.native import Indices, Matrix, Struct, Vector, inline, kernel
from valuescope.work import Work, affordable, in_background

_FEATURE_BYTES = 12
_REACH = 4
"""In bandwidths. A sample this far away has 0.03% of the weight of one at no distance."""


class Neighbourhood(Struct):
    search: Searcher
    counts: Vector
    """How many samples lie at each point."""
    bounds: Box
    sharpness: float
    """1/(2 bandwidth²). At 0, the k nearest samples have equal shares."""
    point: Vector


@inline
def weigh(around: Neighbourhood, found: int) -> None:
    """Turns the squared distances of the points found into their weights."""
    search, squares = around.search, around.search.squares
    least, samples = squares[0], 0.0
    for i in range(found):
        least, samples = min(least, squares[i]), samples + around.counts[search.found[i]]
    while not around.sharpness and samples - around.counts[search.found[0]] >= len(squares):
        samples -= around.counts[search.found[0]]  # nearer points hold k samples already
        replace_farthest(search, found, 0, -1.0)
    for i in range(found):
        fading = math.exp(around.sharpness * (least - squares[i])) if around.sharpness else 1.0
        squares[i] = around.counts[search.found[i]] * fading if squares[i] >= 0 else 0.0


@kernel
def encode(around: Neighbourhood, state: Vector, x: Features) -> None:
    """For each action, its points nearest to the state, with shares that add up to 1."""
    search, point = around.search, around.point
    for d in range(len(state)):
        point[d] = (state[d] - around.bounds.low[d]) * around.bounds.scale[d]
    for tree in range(len(search.roots) - 1):
        found, total = find_nearest(search, tree, point), 0.0
        weigh(around, found)
        for i in range(found):
            total += search.squares[i]
        for i in range(found):
            if search.squares[i]:
                emit(x, search.found[i], search.squares[i] / total)


class Targets(Struct):
    values: Vector
    actions: Indices


@kernel
def average(targets: Targets, f: ValueFunction, x: Features) -> None:
    for a in range(len(f.q)):
        f.q[a] = 0
    for k in range(x.start, x.stop):
        f.q[targets.actions[x.index[k]]] += x.value[k] * targets.values[x.index[k]]


class Smoother(Regressor):
    slow_to_score = True

    def regression(
        self, q: Approximation, samples: Samples, rng: np.random.Generator
    ) -> Regression:
        return _Smoothing(q, samples, self)

    @abstractmethod
    def neighbours(self, groups: list[Matrix]) -> tuple[int, float]:
        """How many samples of each action count, and the sharpness of their weights."""


class _Smoothing(Regression):
    def __init__(self, q: Approximation, samples: Samples, kind: Smoother) -> None:
        super().__init__(q, samples)
        self._kind = kind

    def _pool(self) -> Matrix:
        """Samples with the same state and action become one point, so no tie among them is cut."""
        states, actions, space = self.samples.states, self.samples.actions, self.q.space
        order = np.lexsort([*states.T, actions])
        keys = np.column_stack([states, actions])[order]
        new = np.append(True, (keys[1:] != keys[:-1]).any(axis=1))
        self._point_of = np.empty(len(order), int)
        self._point_of[order] = new.cumsum() - 1
        self._counts = np.bincount(self._point_of).astype(float)
        self._actions = actions[order[new]]
        return np.asarray((states[order[new]] - space.low) * (1 / space.width))

    def prepare(self) -> Work[None]:
        space, (points,) = self.q.space, (yield from in_background(self._pool))
        groups = [
            rows for rows in by_action(self._actions, self.q.outputs) if rows.stop > rows.start
        ]
        ((k, sharpness),) = yield from in_background(
            lambda: self._kind.neighbours([points[rows] for rows in groups])
        )
        active = sum(min(k, rows.stop - rows.start) for rows in groups)
        stored = active * max(len(self._point_of), len(self.q.drawn.rows))
        if stored > (most := affordable(limits.STORED_FEATURES, _FEATURE_BYTES)):
            raise FitError(
                f"this needs {stored:,} stored neighbours, and the limit is "
                f"{most:,}: use fewer samples, or a smaller `k` or `bandwidth`"
            )
        (search,) = yield from in_background(lambda: searcher(points, groups, k))
        around = Neighbourhood(
            search=search,
            counts=self._counts,
            bounds=box(space),
            sharpness=sharpness,
            point=np.zeros(space.dimensions),
        )
        self.q = self.q.with_features(encode.bind(around), Size(len(points), active, 1))
        yield from super().prepare()

    def fit(self, targets: Vector) -> Work[None]:
        means = np.bincount(self._point_of, targets) / self._counts
        self.q = self.q.predicting(average.bind(Targets(values=means, actions=self._actions)))
        yield 1


class Neighbors(Smoother):
    """The mean target of the k nearest samples that took the same action."""

    kind: Literal["neighbors"] = "neighbors"
    k: int = Field(5, ge=1, le=limits.ACTIVE_FEATURES)
    """How many neighbours are averaged."""

    def neighbours(self, groups: list[Matrix]) -> tuple[int, float]:
        return self.k, 0


class Kernel(Smoother):
    """Kernel smoothing: a mean of the targets, weighted by a Gaussian of their distance."""

    kind: Literal["kernel"] = "kernel"
    bandwidth: float | None = Field(None, ge=1e-6, le=1000)
    """The Gaussian's σ, as a fraction of each axis's range."""

    def completed(self, environment: Environment) -> Self:
        space = environment.space
        usual = (
            0.2 / space.states if space.states else {1: 0.02, 2: 0.007}.get(space.dimensions, 0.02)
        )
        return self.with_defaults(bandwidth=float(f"{usual:.2g}"))

    def neighbours(self, groups: list[Matrix]) -> tuple[int, float]:
        """As many as are within reach where the samples are densest, judged from 200 of them."""
        from sklearn.neighbors import KDTree

        sigma = self.bandwidth or 1.0
        crowds = (
            KDTree(points).query_radius(
                points[:: 1 + len(points) // 200], _REACH * sigma, count_only=True
            )
            for points in groups
        )
        return max(8, *(int(crowd.max()) for crowd in crowds)), 1 / (2 * sigma**2)
