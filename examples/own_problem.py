"""Your own environment, features and regressor, watched live: `python examples/own_problem.py`."""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesRegressor

import valuescope

State = NDArray[np.float64]


class Thermostat(gymnasium.Env[State, np.int64]):
    """Keep a room at 20 °C with a radiator that is slow to warm up and slow to cool."""

    observation_space = gymnasium.spaces.Box(
        np.array([10, 10]), np.array([30, 60]), dtype=np.float64
    )
    action_space = gymnasium.spaces.Discrete(2)  # off, on

    def reset(
        self, *, seed: int | None = None, options: Any = None
    ) -> tuple[State, dict[str, Any]]:
        super().reset(seed=seed)
        self.room, self.radiator = self.np_random.uniform([10, 10], [30, 60])
        return np.array([self.room, self.radiator]), {}

    def step(self, action: np.int64) -> tuple[State, float, bool, bool, dict[str, Any]]:
        self.radiator += 0.2 * ((60 if action else self.room) - self.radiator)
        self.room += 0.04 * (self.radiator - self.room) + 0.06 * (10 - self.room)
        return np.array([self.room, self.radiator]), -abs(self.room - 20), False, False, {}


def features(state: State) -> list[float]:
    room, radiator = (state[0] - 20) / 10, (state[1] - 35) / 25
    return [1, room, radiator, room * radiator, room**2, radiator**2]


thermostat = {"kind": "python", "env": Thermostat(), "gamma": 0.9, "max_steps": 20}
quick = "--quick" in sys.argv

# Your own regressor, live in the browser, at two iterations a second.
trees = valuescope.watch(
    {
        "environment": thermostat,
        "approximator": ExtraTreesRegressor(10, min_samples_leaf=5),
        "algorithm": {"kind": "fitted_q"},
        "stop": {"iterations": 20},
    },
    pace=None if quick else 2,
    browser=not quick,
)

# Your own features, with no page.
linear = valuescope.run(
    {"environment": thermostat, "approximator": features, "algorithm": {"kind": "lspi"}}
)

for name, result in {"Extra trees": trees, "LSPI": linear}.items():
    cold, warm = (("off", "on")[a] for a in result.query([[15, 30], [25, 40]])["actions"])
    score = result["metrics"]["greedy_return"]
    print(f"{name}: too cold: {cold}, too warm: {warm}, return {score:.1f}")
input("Press Enter to close the page. ")
