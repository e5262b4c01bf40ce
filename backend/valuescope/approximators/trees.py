"""Regression trees and their ensembles. scikit-learn grows them."""

import threading
from abc import abstractmethod
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from valuescope.approximators.approximation import Approximation, Bulk
from valuescope.approximators.forest import Nodes, forest_of, nodes_of, predict, walker
from valuescope.approximators.regression import FitError, Regression, Regressor, Samples
from valuescope.native import Vector
from valuescope.work import Work, affordable, in_background

Trees = Annotated[int, Field(ge=1, le=2000, description="How many trees each action has.")]
Depth = Annotated[int, Field(ge=1, le=1000, description="The most splits on the way to a leaf.")]
Leaf = Annotated[int, Field(ge=1, le=10**6, description="The fewest samples in a leaf.")]
_MOST_NODES, _NODE_BYTES = 50_000_000, 24
_STATES_AT_ONCE = 1500


class Ensemble(Regressor):
    min_samples_leaf: Leaf = 2

    def regression(
        self, q: Approximation, samples: Samples, rng: np.random.Generator
    ) -> Regression:
        return _Growing(q, samples, self, rng)

    @property
    def apart(self) -> int:
        """How many parts of one action's model can grow at the same time."""
        return int(getattr(self, "trees", 1))

    def most_nodes(self, samples: int) -> int:
        """In one action's model."""
        return self.apart * 2 * samples // self.min_samples_leaf

    @abstractmethod
    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        """One part."""


class _Growing(Regression):
    def __init__(
        self, q: Approximation, samples: Samples, kind: Ensemble, rng: np.random.Generator
    ):
        super().__init__(q, samples)
        self._kind, self._rng = kind, rng
        self._X = {
            a: (rows, np.asfortranarray(samples.states[rows], np.float32))
            for a, rows in enumerate(samples.by_action(q.outputs))
            if rows.stop > rows.start
        }
        nodes = sum(kind.most_nodes(len(X)) for _, X in self._X.values())
        if nodes > (most := affordable(_MOST_NODES, _NODE_BYTES)):
            raise FitError(
                f"the trees could have {nodes:,} nodes, and the limit is {most:,}: "
                "raise `min_samples_leaf`, or use fewer trees or samples"
            )

    def fit(self, targets: Vector) -> Work[None]:
        actions, abandoned = np.repeat(list(self._X), self._kind.apart), threading.Event()
        seeds = self._rng.integers(2**32, size=len(actions)).tolist()
        tasks = [
            partial(self._kind.grow, self._X[a][1], targets[self._X[a][0]], seed, abandoned)
            for a, seed in zip(actions, seeds, strict=True)
        ]
        try:
            parts = yield from in_background(*tasks)
        finally:
            abandoned.set()
        trees = [tree for part in parts for tree in part]
        forest = forest_of(trees, actions.repeat([len(part) for part in parts]).astype(np.uint32))
        bulk = Bulk(
            partial(predict, forest, self.q.outputs), _STATES_AT_ONCE, partial(walker, forest)
        )
        self.q = self.q.predicting(walker(forest), bulk)


def _grow(estimator: Any, X: Any, y: Vector, counts: Vector | None = None) -> Any:
    """Skips scikit-learn's checks of its input, which hold up the other threads."""
    from sklearn import config_context

    with config_context(skip_parameter_validation=True):
        return estimator.fit(X, y, counts, check_input=False)


class Tree(Ensemble):
    """One regression tree for each action: boxes that the data chooses, each with one value."""

    kind: Literal["tree"] = "tree"
    min_samples_leaf: Leaf = 5
    max_depth: Depth | None = None

    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        from sklearn.tree import DecisionTreeRegressor

        tree = DecisionTreeRegressor(
            min_samples_leaf=self.min_samples_leaf, max_depth=self.max_depth, random_state=seed
        )
        return [nodes_of(_grow(tree, X, y), 1)]


class RandomForest(Ensemble):
    """The mean of many trees, each grown on its own bootstrap sample of the data."""

    kind: Literal["random_forest"] = "random_forest"
    trees: Trees = 20

    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        from sklearn.tree import DecisionTreeRegressor

        drawn = np.random.default_rng(seed).integers(len(y), size=len(y))
        counts = np.bincount(drawn, minlength=len(y)).astype(float)
        tree = DecisionTreeRegressor(min_samples_leaf=self.min_samples_leaf, random_state=seed)
        return [nodes_of(_grow(tree, X, y, counts), 1 / self.trees)]


class ExtraTrees(Ensemble):
    """The mean of many trees whose thresholds are drawn at random (Geurts and others 2006)."""

    kind: Literal["extra_trees"] = "extra_trees"
    trees: Trees = 50
    min_samples_split: int = Field(5, ge=2, le=10**6)
    """The fewest samples in a node that is split."""

    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        from sklearn.tree import ExtraTreeRegressor

        tree = ExtraTreeRegressor(
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf,
            random_state=seed,
        )
        return [nodes_of(_grow(tree, X, y), 1 / self.trees)]


class Boosting(Ensemble):
    """Gradient boosting: a sum of shallow trees, each fitted to what the earlier ones missed."""

    kind: Literal["boosting"] = "boosting"
    trees: Trees = 30
    max_depth: Depth = 8
    learning_rate: float = Field(0.3, gt=0, le=1)
    """The share of each tree's prediction that is added."""

    @property
    def apart(self) -> int:
        return 1

    def most_nodes(self, samples: int) -> int:
        return self.trees * min(super().most_nodes(samples), 2 << self.max_depth)

    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        from sklearn.ensemble import GradientBoostingRegressor

        model = GradientBoostingRegressor(
            n_estimators=self.trees,
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            learning_rate=self.learning_rate,
            random_state=seed,
        ).fit(X, y, monitor=lambda *_: abandoned.is_set())
        return [
            nodes_of(tree, self.learning_rate, offset=0 if k else float(y.mean()))
            for k, tree in enumerate(model.estimators_[:, 0])
        ]
