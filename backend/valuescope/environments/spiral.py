"""The three-state chain of Tsitsiklis and Van Roy (1997)."""

from typing import Literal

import numpy as np
from scipy import sparse

from valuescope.environments.base import Gamma
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.tabular import Tabular


class Ring(Tabular):
    """Three states in a ring and no rewards, where TD with the `spiral` approximator diverges."""

    kind: Literal["spiral"] = "spiral"
    gamma: Gamma = 0.9

    duration = {"steps": 20_000}
    step_size = 0.02

    @property
    def space(self) -> Space:
        return Space.finite(3, ordered=False)

    @property
    def actions(self) -> tuple[str, ...]:
        return ("go",)

    @property
    def terminates(self) -> bool:
        return False

    def model(self) -> Model:
        stay_or_go_back = (np.eye(3) + np.roll(np.eye(3), -1, axis=1)) / 2
        nothing = np.zeros((3, 1))
        return Model([sparse.csr_array(stay_or_go_back)], nothing, nothing, np.full(3, 1 / 3))
