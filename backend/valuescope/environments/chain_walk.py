"""The chain of Lagoudakis and Parr (2003)."""

from typing import Literal, Self

import numpy as np
from pydantic import Field, JsonValue, model_validator
from scipy import sparse

from valuescope import limits
from valuescope.environments.base import Gamma
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.tabular import Tabular
from valuescope.settings import Items, Probability, require


class ChainWalk(Tabular):
    """Step left or right along a slippery chain between walls. Leaving a goal state pays 1."""

    kind: Literal["chain_walk"] = "chain_walk"
    gamma: Gamma = 0.9
    states: int = Field(50, ge=2, le=limits.STATES)
    """The length of the chain."""
    success: Probability = 0.9
    """The chance that a step goes the way it was meant to, and not the other."""
    goals: Items[int] | None = Field(None, max_length=limits.STATES)
    """The paying states. By default there are two, a fifth of the way in from each end."""

    duration = {"steps": 1_000_000}
    step_size = 0.005
    exploration = 0.9  # nothing restarts the walk, so a greedier one never leaves its first goal

    @model_validator(mode="after")
    def _check_goals(self) -> Self:
        inside = all(1 <= goal <= self.states for goal in self.goals or [])
        require(inside, "goals", f"states are numbered from 1 to {self.states}")
        return self

    def completed(self) -> Self:
        near = max(self.states // 5, min(2, self.states // 2))
        return self.with_defaults(goals=[near, self.states + 1 - near])

    @property
    def space(self) -> Space:
        return Space.finite(self.states)

    @property
    def actions(self) -> tuple[str, ...]:
        return ("left", "right")

    @property
    def terminates(self) -> bool:
        return False

    def model(self) -> Model:
        n, s = self.states, np.arange(self.states)
        neighbours = np.column_stack([s - 1, s + 1]).clip(0, n - 1).ravel()
        chances = [self.success, 1 - self.success]
        transitions = [
            sparse.csr_array((np.tile(p, n), neighbours, 2 * np.arange(n + 1)), (n, n))
            for p in (chances, chances[::-1])
        ]
        rewards = np.zeros((n, 2))
        rewards[np.array(self.goals, int) - 1] = 1
        return Model(transitions, rewards, move_rewards=rewards, start=np.full(n, 1 / n))

    def scenery(self) -> dict[str, JsonValue]:
        return {"goals": [*(self.goals or [])]}
