"""Values and visits of a Markov chain. Rows of P that add up to less than 1 can end it."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.sparse.linalg import splu

from valuescope.environments.model import endless_classes
from valuescope.native import Flags, Vector

_MOST_BAND_PER_ENTRY = 3


class NoExactAnswerError(ArithmeticError):
    """The answer does not exist, or would take too long to compute. The message says which."""


def geometric_sum(M: sparse.csr_array, b: NDArray[np.float64]) -> NDArray[np.float64]:
    """b + Mb + M²b + … = (I − M)⁻¹b."""
    if not M.nnz:
        return b
    A = sparse.coo_array(sparse.eye_array(len(b)) - M)
    depth = A.row - A.col
    below, above = int(depth.max(initial=0)), -int(depth.min(initial=0))
    if (below + above + 1) * len(b) > _MOST_BAND_PER_ENTRY * A.nnz:
        return np.asarray(splu(A.tocsc()).solve(b))
    band = np.zeros((below + above + 1, len(b)))  # a walk's, on which this is ten times quicker
    band[above + depth, A.col] = A.data
    return np.asarray(linalg.solve_banded((below, above), band, b, check_finite=False))


def _only_from(states: Flags, P: sparse.csr_array) -> sparse.csr_array:
    return P if states.all() else sparse.csr_array(sparse.diags_array(states * 1.0) @ P)


def values(P: sparse.csr_array, rewards: Vector, gamma: float) -> Vector:
    """The solution of v = r + γPv."""
    if gamma < 1:
        return geometric_sum(gamma * P, rewards)
    _, endless = endless_classes(P)
    if rewards[endless].any():
        raise NoExactAnswerError("rewards never stop and γ is 1, so values are not finite")
    return geometric_sum(_only_from(~endless, P), rewards)


def long_run_distribution(P: sparse.csr_array, start: Vector) -> Vector:
    """The share of time spent in each state, restarting from `start` whenever the chain ends."""
    label, endless = endless_classes(P)
    visits = geometric_sum(sparse.csr_array(_only_from(~endless, P).T), start).clip(0)
    if visits[endless].sum() == 0:
        return np.asarray(visits / visits.sum())
    # The chain is caught for good, in each endless class with the chance of arriving there. Within
    # a class, time is shared like the visits between two returns to any one of its states.
    caught = np.bincount(label, visits * endless)
    anchors = np.zeros(len(start), bool)
    anchors[np.unique(label, return_index=True)[1]] = True
    between = _only_from(endless & ~anchors, sparse.csr_array(_only_from(endless, P).T))
    cycle = geometric_sum(between, (anchors & endless).astype(float)).clip(0)
    shares = cycle * caught[label] / np.bincount(label, cycle)[label].clip(1)
    return np.asarray(shares / shares.sum())
