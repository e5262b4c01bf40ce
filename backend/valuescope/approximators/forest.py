"""Reads scikit-learn's trees from inside a kernel.

A processor cannot guess which way a split goes, so several walks go down together without branches.
"""

from typing import Any, NamedTuple

import numpy as np

from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction
from valuescope.native import Call, IndexRows, Indices, Matrix, Struct, Vector, inline, kernel

_TOGETHER = 16


class Nodes(NamedTuple):
    """One tree, depth first, so that a node's left child is the next one."""

    links: IndexRows
    """The axis that a node splits, and how far on its right child is: 0 at a leaf."""
    thresholds: Vector
    """NaN at a leaf, so that nothing goes left from there."""
    values: Vector
    """What a leaf adds to the prediction."""


class Forest(Struct):
    """The `Nodes` of many trees, end to end."""

    links: IndexRows
    thresholds: Vector
    values: Vector
    roots: Indices
    actions: Indices
    """The action of each tree."""


class Walker(Struct):
    forest: Forest
    walks: Indices


def nodes_of(estimator: Any, scale: float, offset: float = 0) -> Nodes:
    tree = estimator.tree_
    splits, links = tree.children_right > 0, np.zeros((tree.node_count, 2), np.uint32)
    links[:, 0] = tree.feature * splits
    links[:, 1] = (tree.children_right - np.arange(len(links))) * splits
    return Nodes(
        links, np.where(splits, tree.threshold, np.nan), offset + scale * tree.value.ravel()
    )


def forest_of(trees: list[Nodes], actions: Indices) -> Forest:
    sizes = np.array([len(tree.values) for tree in trees])
    links, thresholds, values = (np.concatenate(column) for column in zip(*trees, strict=True))
    return Forest(
        links=links,
        thresholds=thresholds,
        values=values,
        roots=(sizes.cumsum() - sizes).astype(np.uint32),
        actions=actions,
    )


@inline
def descend(forest: Forest, walks: Indices, k: np.uint64, state: Vector) -> int:
    """Moves walk k down one level, and returns 0 if it was at its leaf already."""
    node = np.uint64(walks[k])
    right = np.int64(forest.links[node, 1])
    # scikit-learn compares in single precision
    left = np.int64(np.float32(state[forest.links[node, 0]]) <= forest.thresholds[node])
    walks[k] = np.int64(node) + right + left * (1 - right)
    return int(right)


@kernel
def forward(walker: Walker, f: ValueFunction, x: Features) -> None:
    state, forest, walks = x.value[x.start : x.stop], walker.forest, walker.walks
    for a in range(len(f.q)):
        f.q[a] = 0
    for first in range(0, len(forest.roots), _TOGETHER):
        count, moving = min(_TOGETHER, len(forest.roots) - first), 1
        for k in range(count):
            walks[k] = forest.roots[first + k]
        while moving:
            moving = 0
            for k in range(count):
                moving |= descend(forest, walks, np.uint64(k), state)
        for k in range(count):
            f.q[forest.actions[first + k]] += forest.values[walks[k]]


def walker(forest: Forest) -> Call[[ValueFunction, Features]]:
    return forward.bind(Walker(forest=forest, walks=np.zeros(_TOGETHER, np.uint32)))


@kernel
def add_predictions(forest: Forest, states: Matrix, walks: Indices, out: Matrix) -> None:
    """Many states go faster tree by tree, which keeps one tree in the cache."""
    for tree in range(len(forest.roots)):
        for first in range(0, len(states), _TOGETHER):
            count, moving = min(_TOGETHER, len(states) - first), 1
            for k in range(count):
                walks[k] = forest.roots[tree]
            while moving:
                moving = 0
                for k in range(count):
                    moving |= descend(forest, walks, np.uint64(k), states[np.uint64(first + k)])
            for k in range(count):
                out[first + k, forest.actions[tree]] += forest.values[walks[k]]


def predict(forest: Forest, actions: int, states: Matrix) -> Matrix:
    """Threads may share the forest."""
    out = np.zeros((len(states), actions))
    add_predictions(forest, states, np.zeros(_TOGETHER, np.uint32), out)
    return out
