"""Transitions as the equations that batch methods fit: q(s, a) ≈ r + discount · q(s′, ·)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from valuescope.approximators.approximation import greatest
from valuescope.approximators.regression import Samples
from valuescope.environments.sampling import Transitions
from valuescope.native import Flags, Matrix, Vector, kernel


@dataclass(frozen=True)
class Backups(Samples):
    """After the end of an episode the discount is 0, and s stands in for s′."""

    rewards: Vector
    discounts: Vector

    def __getitem__(self, rows: Any) -> "Backups":
        return Backups(**{name: column[rows] for name, column in vars(self).items()})

    def _picked(self, rows: Any) -> "Backups":
        """For states of several numbers, ten times faster than indexing."""
        return Backups(**{name: column.take(rows, axis=0) for name, column in vars(self).items()})

    def targets(self, q_next: Matrix) -> Vector:
        """r + γ maxₐ q(s′, a)."""
        return self.rewards + self.discounts * greatest(q_next)

    def of_states(self) -> "Backups":
        """For state values, where all actions share one output."""
        return replace(self, actions=np.zeros_like(self.actions))

    def in_order(self) -> "Backups":
        """Sorted by action."""
        return self._picked(np.argsort(self.actions.astype(np.uint16), kind="stable"))

    def merged(self, states: int | None) -> "Backups":
        """Sorted by action and, on a finite problem, with repeats turned into weights."""
        if not states:
            return self.in_order()
        keys = (self.actions * (states + 1.0) + self.states[:, 0]) * (states + 1)
        keys += self.next_states[:, 0]
        order = np.argsort(keys)
        differs = np.zeros(len(keys) - 1, bool)
        for column in (keys, self.rewards, self.discounts):
            differs |= np.diff(column[order]) != 0
        firsts = np.flatnonzero(np.append(True, differs))
        weights = np.add.reduceat(self.weights[order], firsts)
        return replace(self._picked(order[firsts]), weights=weights)


def one_step(data: Transitions, gamma: float) -> Backups:
    return Backups(
        states=data.states,
        actions=data.actions,
        weights=np.ones(len(data.rewards)),
        next_states=np.where(data.terminated[:, None], data.states, data.next_states),
        rewards=data.rewards,
        discounts=np.where(data.terminated, 0.0, gamma),
    )


@kernel
def run_back(ends: Flags, rho: Vector, G: Vector, discounts: Vector, last: Matrix) -> None:
    """Gₜ = ρₜ (Rₜ₊₁ + γGₜ₊₁), in place. `discounts` and `last` follow each episode to its end."""
    for t in range(len(G) - 1, -1, -1):
        if not ends[t]:
            G[t] += discounts[t] * G[t + 1]
            discounts[t] *= discounts[t + 1]
            for d in range(last.shape[1]):
                last[t, d] = last[t + 1, d]
        G[t] *= rho[t]
        discounts[t] *= rho[t]


def to_the_end(data: Transitions, gamma: float, rho: Vector | None = None) -> Backups:
    """Monte Carlo returns. One that is cut off bootstraps from its episode's last state."""
    backups = replace(one_step(data, gamma), rewards=data.rewards.copy())
    rho = np.ones(len(data.rewards)) if rho is None else rho
    ends = data.terminated | data.truncated
    run_back(ends, rho, backups.rewards, backups.discounts, backups.next_states)
    return backups
