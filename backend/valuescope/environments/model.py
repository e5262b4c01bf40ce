"""The exact model of a finite problem."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from valuescope.native import Flags, Matrix, Vector


def endless_classes(P: sparse.csr_array) -> tuple[NDArray[np.int32], Flags]:
    """Each state's communicating class, and whether that class is one that nothing ever leaves."""
    count, label = connected_components(P, connection="strong")
    source, target = P.tocoo().coords
    leaks = np.zeros(count, bool)
    leaks[label[source[label[source] != label[target]]]] = True
    leaks[label[P.sum(axis=1) < 1 - 1e-10]] = True
    return label, ~leaks[label]


@dataclass(frozen=True)
class Model:
    transitions: list[sparse.csr_array]
    """P[a][s, s′]. What a row lacks of 1 is the chance that the episode ends."""
    rewards: Matrix
    """The expected reward, by state and action."""
    move_rewards: Matrix
    """The reward of a step that does not end the episode, by state and action."""
    start: Vector
    terminal: Flags | None = None
    """States that only mark an end. Nothing leads to them in `transitions`."""

    @property
    def even(self) -> Vector:
        """Equal shares for all the states but the terminal ones."""
        counted = np.ones(len(self.start)) if self.terminal is None else ~self.terminal
        return np.asarray(counted / counted.sum())

    def under(self, policy: Matrix) -> sparse.csr_array:
        """Σₐ policy[s, a] P[a][s, s′]. The policy may be one row, for all states."""
        by_action = zip(
            np.broadcast_to(policy, self.rewards.shape).T, self.transitions, strict=True
        )
        first, *rest = (sparse.diags_array(chances) @ P for chances, P in by_action)
        mixed = sparse.csr_array(sum(rest, first))
        mixed.eliminate_zeros()
        return mixed

    def action_values(self, v: Vector, gamma: float) -> Matrix:
        """r(s, a) + γ Σ P(s′|s, a) v(s′)."""
        futures: Matrix = np.column_stack([P @ v for P in self.transitions])
        return self.rewards + gamma * futures

    def always_ends(self, policy: Matrix) -> bool:
        P = self.under(policy)
        reached = dijkstra(P, indices=np.flatnonzero(self.start), min_only=True) < np.inf
        return not (endless_classes(P)[1] & reached).any()
