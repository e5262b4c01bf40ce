"""Finds a point's nearest samples from inside a kernel, in a k-d tree that scikit-learn builds."""

import numpy as np

from valuescope.native import IndexRows, Indices, Matrix, Struct, Vector, inline

_LEAF_SIZE = 6


class Searcher(Struct):
    """One tree for each group of points. Within a tree, node i has children 2i + 1 and 2i + 2."""

    points: Matrix
    """In the order of the leaves."""
    samples: Indices
    """Where each point was in the order given."""
    spans: IndexRows
    """By node: its first point, and one past its last."""
    lows: Matrix
    highs: Matrix
    roots: Indices
    """Each tree's first node, and then the count of all nodes."""

    stack: Indices
    gaps: Vector
    found: Indices
    """The result: samples, as a heap with the farthest first."""
    squares: Vector
    """Their squared distances."""


def searcher(points: Matrix, groups: list[slice], k: int) -> Searcher:
    """No group may be empty."""
    from sklearn.neighbors import KDTree

    trees = [KDTree(points[rows], _LEAF_SIZE).get_arrays() for rows in groups]
    starts = [rows.start for rows in groups]
    order = np.concatenate([first + tree[1] for first, tree in zip(starts, trees, strict=True)])
    spans = [
        first + np.column_stack([tree[2]["idx_start"], tree[2]["idx_end"]])
        for first, tree in zip(starts, trees, strict=True)
    ]
    lows, highs = np.concatenate([tree[3] for tree in trees], axis=1)
    return Searcher(
        points=points[order],
        samples=order.astype(np.uint32),
        spans=np.vstack(spans).astype(np.uint32),
        lows=lows,
        highs=highs,
        roots=np.cumsum([0, *map(len, spans)]).astype(np.uint32),
        stack=np.zeros(64, np.uint32),
        gaps=np.zeros(64),
        found=np.zeros(k, np.uint32),
        squares=np.zeros(k),
    )


@inline
def gap(search: Searcher, node: int, point: Vector) -> float:
    """The squared distance to a node's box."""
    total = 0.0
    for d in range(len(point)):
        total += max(0.0, search.lows[node, d] - point[d], point[d] - search.highs[node, d]) ** 2
    return total


@inline
def replace_farthest(search: Searcher, k: int, sample: int, square: float) -> None:
    found, squares, i = search.found, search.squares, 0
    for _ in range(k):
        left = 2 * i + 1
        if left >= k:
            break
        child = left + 1 if left + 1 < k and squares[left + 1] > squares[left] else left
        if squares[child] <= square:
            break
        found[i], squares[i], i = found[child], squares[child], child
    found[i], squares[i] = sample, square


@inline
def find_nearest(search: Searcher, tree: int, point: Vector) -> int:
    """Fills the start of `found` and `squares` from one tree, and returns how many there are."""
    root, stack, gaps = int(np.int64(search.roots[tree])), search.stack, search.gaps
    nodes = np.int64(search.roots[tree + 1]) - root
    k = min(len(search.found), int(np.int64(search.spans[root, 1] - search.spans[root, 0])))
    for i in range(k):
        search.found[i], search.squares[i] = search.samples[search.spans[root, 0]], np.inf
    stack[0], gaps[0], depth = 0, 0.0, 1
    while depth:
        depth -= 1
        if gaps[depth] >= search.squares[0]:
            continue
        node = int(np.int64(stack[depth]))
        left = 2 * node + 1
        if left < nodes:
            to_left, to_right = gap(search, root + left, point), gap(search, root + left + 1, point)
            stack[depth], gaps[depth] = left + (to_left <= to_right), max(to_left, to_right)
            stack[depth + 1], gaps[depth + 1] = left + (to_left > to_right), min(to_left, to_right)
            depth += 2
            continue
        for i in range(search.spans[root + node, 0], search.spans[root + node, 1]):
            square = 0.0
            for d in range(len(point)):
                square += (search.points[i, d] - point[d]) ** 2
            if square < search.squares[0]:
                replace_farthest(search, k, search.samples[i], square)
    return k
