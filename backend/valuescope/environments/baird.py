"""Baird's counterexample (Sutton and Barto, Section 11.2)."""

from typing import Literal

import numpy as np
from scipy import sparse

from valuescope.environments.base import Gamma
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.tabular import Tabular
from valuescope.native import Matrix, Vector


class Baird(Tabular):
    """Seven states and no rewards, where off-policy linear TD still diverges.

    `dashed` leads to any of states 1 to 6 and `solid` to state 7. The target policy always takes
    `solid`; the behaviour takes it one time in seven.
    """

    kind: Literal["baird"] = "baird"
    gamma: Gamma = 0.99

    duration = {"steps": 1000}
    step_size = 0.05

    @property
    def space(self) -> Space:
        return Space.finite(7, ordered=False)

    @property
    def actions(self) -> tuple[str, ...]:
        return ("dashed", "solid")

    @property
    def terminates(self) -> bool:
        return False

    def model(self) -> Model:
        arrivals = ([1 / 6] * 6 + [0], [0.0] * 6 + [1])
        transitions = [sparse.csr_array(np.tile(row, (7, 1))) for row in arrivals]
        return Model(transitions, np.zeros((7, 2)), np.zeros((7, 2)), start=np.full(7, 1 / 7))

    def policies(self) -> tuple[Matrix, Matrix]:
        return np.array([[0.0, 1.0]]), np.array([[6 / 7, 1 / 7]])

    def feature_rows(self) -> tuple[Matrix, Vector]:
        """An upper state's value is 2wᵢ + w₈, and the lower state's w₇ + 2w₈."""
        own, shared = np.diag([2.0] * 6 + [1]), [1] * 6 + [2]
        return np.column_stack([own, shared]), np.array([1.0] * 6 + [10, 1])
