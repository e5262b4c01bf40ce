"""Gymnasium's environments: those in its registry, and a user's own from Python."""

import copy
import difflib
from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, PrivateAttr

from valuescope import limits
from valuescope.environments.base import Environment, Gamma
from valuescope.environments.gym_bridge import bridged
from valuescope.environments.space import Axis, Space
from valuescope.environments.world import Dynamics
from valuescope.native import Matrix
from valuescope.settings import Items, Number, Object, SpecError, listing, require, require_within

Bounds = Annotated[Items[Number], Field(max_length=limits.DIMENSIONS)] | None
_UNBOUNDED, _SURVEY_STEPS = 1e9, 2000


class Survey(NamedTuple):
    space: Space
    actions: tuple[str, ...]
    max_steps: int | None


def _random_states(env: Any) -> Matrix:
    rng, states = np.random.default_rng(0), [env.reset(seed=0)[0]]
    for action in env.action_space.start + rng.integers(env.action_space.n, size=_SURVEY_STEPS):
        state, _, terminated, truncated, _ = env.step(int(action))
        states.append(np.array(state))
        if terminated or truncated:
            states.append(np.array(env.reset()[0]))
    return np.array(states, float).reshape(len(states), -1)


def _box(env: Any) -> Space:
    """A missing bound is set half as far again from the middle as random actions take the state."""
    low, high = (
        np.ravel(b).astype(float) for b in (env.observation_space.low, env.observation_space.high)
    )
    if max(-low.min(), high.max()) >= _UNBOUNDED:
        seen = _random_states(env)
        margin = np.ptp(seen, axis=0) / 4
        low = np.where(low > -_UNBOUNDED, low, seen.min(axis=0) - margin)
        high = np.where(high < _UNBOUNDED, high, seen.max(axis=0) + margin)
    bounds = zip(low.tolist(), np.where(high > low, high, low + 1).tolist(), strict=True)
    return Space(tuple(Axis(f"state_{d}", *pair) for d, pair in enumerate(bounds)))


def _survey(env: Any, field: str) -> Survey:
    from gymnasium.spaces import Box, Discrete

    states, actions = env.observation_space, env.action_space
    require(isinstance(actions, Discrete), field, f"actions must be Discrete, not {actions}")
    require_within(int(actions.n), limits.ACTIONS, field, "actions")
    if isinstance(states, Discrete):
        require_within(int(states.n), limits.STATES, field, "states")
        space = Space.finite(int(states.n), ordered=False, first=int(states.start))
    else:
        require(isinstance(states, Box), field, f"states must be Discrete or a Box, not {states}")
        require_within(states.low.size, limits.DIMENSIONS, field, "numbers in a state")
        space = _box(env)
    names = tuple(str(actions.start + a) for a in range(actions.n))
    return Survey(space, names, env.spec.max_episode_steps if env.spec else None)


class Gym(Environment):
    gamma: Gamma = 0.99
    low: Bounds = None
    """Where the range that features cover begins, on each axis. By default, the environment's own
    bound or, if it has none, a little past where random actions lead."""
    high: Bounds = None
    """Where that range ends."""

    _survey: Survey = PrivateAttr()

    duration = {"episodes": 500}
    step_size = 0.1
    test_steps = 1000
    placeable = False

    @abstractmethod
    def make(self) -> Any:
        """A new environment of its own."""

    @abstractmethod
    def survey(self) -> Survey: ...

    def completed(self) -> Self:
        survey = self.survey()
        space, done = survey.space, self.with_defaults(max_steps=survey.max_steps)
        if space.states:
            require(self.low is None and self.high is None, "low", "numbered states have no range")
        else:
            low = [a.low for a in space.axes] if self.low is None else self.low
            high = [a.high for a in space.axes] if self.high is None else self.high
            for field, bounds in {"low": low, "high": high}.items():
                wanted = f"give {space.dimensions} numbers, one for each axis"
                require(len(bounds) == space.dimensions, field, wanted)
            require(np.subtract(high, low).min() > 1e-9, "high", "each must be above its `low`")
            space = Space(tuple(map(Axis, (a.name for a in space.axes), low, high)))
            done = done.with_defaults(low=low, high=high)
        done._survey = survey._replace(space=space)
        return done

    @property
    def space(self) -> Space:
        return self._survey.space

    @property
    def actions(self) -> tuple[str, ...]:
        return self._survey.actions

    def test_starts(self) -> int:
        return 10

    def dynamics(self) -> Dynamics:
        return bridged(self.make(), self.space)


def _make(name: str, **options: Any) -> Any:
    """Only the registry is consulted: `gymnasium.make` would import the module in `module:name`."""
    import gymnasium

    if name not in gymnasium.registry:
        near = difflib.get_close_matches(name, gymnasium.registry) or ["CartPole-v1"]
        raise SpecError("id", f"this is not in Gymnasium's registry; there are {listing(near)}")
    try:
        return gymnasium.make(gymnasium.registry[name], disable_env_checker=True, **options)
    except Exception as error:
        raise SpecError("id", f"Gymnasium cannot make it here: {error}") from error


@lru_cache(maxsize=64)
def _survey_registered(name: str) -> Survey:
    with _make(name) as env:
        return _survey(env, "id")


class Registered(Gym):
    """Any environment in Gymnasium's registry with discrete actions and a discrete or box state."""

    kind: Literal["gymnasium"] = "gymnasium"
    id: str = Field(
        "CartPole-v1",
        max_length=200,
        examples=[
            "CartPole-v1",
            "Acrobot-v1",
            "MountainCar-v0",
            "FrozenLake-v1",
            "CliffWalking-v1",
        ],
    )
    """Its name in the registry."""

    def make(self) -> Any:
        return _make(self.id, max_episode_steps=-1)  # `max_steps` stands in for its time limit

    def survey(self) -> Survey:
        return _survey_registered(self.id)


class OwnEnvironment(Gym):
    """A Gymnasium environment given as a Python object. Each use has its own copy."""

    kind: Literal["python"] = "python"
    env: Object

    def make(self) -> Any:
        return copy.deepcopy(self.env)

    def survey(self) -> Survey:
        require(hasattr(self.env, "observation_space"), "env", "give a `gymnasium.Env` object")
        return _survey(self.make(), "env")
