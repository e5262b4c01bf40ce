"""Regression trees and their ensembles. scikit-learn grows them, and a kernel reads them."""

import threading
from abc import abstractmethod
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from valuescope.approximators.approximation import Approximation, Bulk
from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction
from valuescope.approximators.regression import FitError, Regression, Regressor, Samples
from valuescope.native import IndexRows, Indices, Matrix, Struct, Vector, inline, kernel
from valuescope.work import Work, in_background

Trees = Annotated[int, Field(ge=1, le=2000, description="How many trees each action has.")]
Depth = Annotated[int, Field(ge=1, le=1000, description="The most splits on the way to a leaf.")]
Leaf = Annotated[int, Field(ge=1, le=10**6, description="The fewest samples in a leaf.")]
_MOST_NODES = 100_000_000
_STATES_AT_ONCE = 3000


class Forest(Struct):
    """The nodes of all the trees. A node's left child is the next one."""

    links: IndexRows
    """The axis that a node splits, and how far on its right child is: 0 at a leaf."""
    numbers: Vector
    """The threshold of a split, or what a leaf adds to the prediction."""
    roots: Indices
    actions: Indices
    """The action of each tree."""


@inline
def leaf_value(forest: Forest, tree: int, state: Vector) -> float:
    node = np.uint64(forest.roots[tree])
    while forest.links[node, 1]:
        # scikit-learn compares in single precision
        left = np.float32(state[forest.links[node, 0]]) <= forest.numbers[node]
        node += np.uint64(1) if left else np.uint64(forest.links[node, 1])
    return float(forest.numbers[node])


@kernel
def forward(forest: Forest, f: ValueFunction, x: Features) -> None:
    for a in range(len(f.q)):
        f.q[a] = 0
    for tree in range(len(forest.roots)):
        f.q[forest.actions[tree]] += leaf_value(forest, tree, x.value[x.start : x.stop])


@kernel
def add_predictions(forest: Forest, states: Matrix, out: Matrix) -> None:
    """Many states go faster tree by tree, which keeps one tree in the cache."""
    for tree in range(len(forest.roots)):
        for i in range(len(states)):
            out[i, forest.actions[tree]] += leaf_value(forest, tree, states[i])


def _predict(forest: Forest, actions: int, states: Matrix) -> Matrix:
    out = np.zeros((len(states), actions))
    add_predictions(forest, states, out)
    return out


class Nodes(NamedTuple):
    links: IndexRows
    numbers: Vector


def _nodes(estimator: Any, scale: float, offset: float = 0) -> Nodes:
    tree = estimator.tree_
    splits = tree.children_right > 0
    links = np.column_stack([tree.feature, tree.children_right - np.arange(tree.node_count)])
    numbers = np.where(splits, tree.threshold, offset + scale * tree.value.ravel())
    return Nodes((links * splits[:, None]).astype(np.uint32), numbers)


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
        nodes = kind.apart * 2 * len(samples.states) // kind.min_samples_leaf
        if nodes > _MOST_NODES:
            raise FitError(
                f"the trees could have {nodes:,} nodes, and the limit is {_MOST_NODES:,}: "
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
        sizes = np.array([len(tree.numbers) for tree in trees])
        forest = Forest(
            links=np.vstack([tree.links for tree in trees]),
            numbers=np.concatenate([tree.numbers for tree in trees]),
            roots=(sizes.cumsum() - sizes).astype(np.uint32),
            actions=actions.repeat([len(part) for part in parts]).astype(np.uint32),
        )
        bulk = Bulk(partial(_predict, forest, self.q.outputs), _STATES_AT_ONCE)
        self.q = self.q.predicting(forward.bind(forest), bulk)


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
        return [_nodes(_grow(tree, X, y), 1)]


class RandomForest(Ensemble):
    """The mean of many trees, each grown on its own bootstrap sample of the data."""

    kind: Literal["random_forest"] = "random_forest"
    trees: Trees = 20

    def grow(self, X: Any, y: Vector, seed: int, abandoned: threading.Event) -> list[Nodes]:
        from sklearn.tree import DecisionTreeRegressor

        drawn = np.random.default_rng(seed).integers(len(y), size=len(y))
        counts = np.bincount(drawn, minlength=len(y)).astype(float)
        tree = DecisionTreeRegressor(min_samples_leaf=self.min_samples_leaf, random_state=seed)
        return [_nodes(_grow(tree, X, y, counts), 1 / self.trees)]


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
        return [_nodes(_grow(tree, X, y), 1 / self.trees)]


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
            _nodes(tree, self.learning_rate, offset=0 if k else float(y.mean()))
            for k, tree in enumerate(model.estimators_[:, 0])
        ]
