"""A problem that is known only from a dataset of its transitions."""

from typing import Literal, Self

import numpy as np
from pydantic import PrivateAttr

from valuescope import limits
from valuescope.datasets import Dataset
from valuescope.environments.base import Environment, Gamma
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics
from valuescope.settings import SpecError, require


def space_of(dataset: Dataset) -> Space:
    """One column of whole numbers from 0 up is a finite space. Otherwise it is their box."""
    seen = np.vstack([dataset.states, dataset.next_states[~dataset.terminated]])
    low, high = seen.min(axis=0), seen.max(axis=0)
    if len(low) == 1 and low[0] >= 0 and high[0] < limits.STATES and not (seen % 1).any():
        first = min(1, int(low[0]))
        return Space.finite(int(high[0]) - first + 1, first=first)
    flat = (low == high) * np.maximum(0.5, np.abs(low) / 2)
    axes = zip(dataset.state_columns, (low - flat).tolist(), (high + flat).tolist(), strict=True)
    return Space(tuple(Axis(*axis) for axis in axes))


class Logged(Environment):
    """Whatever problem a file of transitions came from. Policies are not scored."""

    kind: Literal["dataset"] = "dataset"
    gamma: Gamma = 0.99

    _space: Space = PrivateAttr(Space(()))
    _actions: tuple[str, ...] = PrivateAttr(())

    simulated = placeable = False

    def describing(self, space: Space, actions: tuple[str, ...]) -> Self:
        described = self.model_copy()
        described._space, described._actions = space, actions
        return described

    def completed(self) -> Self:
        wanted = "name an environment, or give a batch method a dataset in `algorithm.data`"
        require(self._actions, "kind", wanted)
        return self

    @property
    def space(self) -> Space:
        return self._space

    @property
    def actions(self) -> tuple[str, ...]:
        return self._actions

    def dynamics(self) -> Dynamics:
        raise SpecError("environment", "a dataset cannot be acted in")
