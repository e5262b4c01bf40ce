"""Steps a Gymnasium environment from inside a kernel."""

from typing import Any

import numpy as np

from valuescope.environments.space import Space
from valuescope.environments.world import Dynamics, World, copy_state
from valuescope.native import Indices, Struct, Vector, kernel
from valuescope.native.callbacks import Callback, call_python, callback
from valuescope.native.random import uniform


class Episode(Struct):
    """Its seed and actions determine it, so a checkpoint needs nothing of the environment."""

    seed: int = -1
    actions: Indices
    t: int = 0
    state: Vector
    reward: float = 0.0
    terminated: bool = False
    truncated: bool = False


class Bridge(Struct):
    episode: Episode
    reset: Callback
    step: Callback
    max_steps: int


@kernel
def start(bridge: Bridge, world: World) -> None:
    call_python(bridge.reset, int(uniform(world.rng) * 2**53))
    copy_state(bridge.episode.state, world.state)
    if bridge.episode.truncated:
        world.max_steps, bridge.episode.truncated = bridge.max_steps, False


@kernel
def move(bridge: Bridge, world: World, action: int) -> None:
    episode = bridge.episode
    call_python(bridge.step, action)
    copy_state(episode.state, world.state)
    world.reward, world.terminated = episode.reward, episode.terminated
    if episode.truncated:  # for this episode only, the limit is here
        bridge.max_steps, world.max_steps = world.max_steps, world.t + 1


class _Player:
    def __init__(self, env: Any, space: Space) -> None:
        self.episode = Episode(actions=np.zeros(256, np.uint32), state=np.zeros(space.dimensions))
        self._env, self._space = env, space
        self._first_action = int(env.action_space.start)
        self._at = (-1, 0)

    def _observe(self, observation: Any) -> None:
        state, space = self.episode.state, self._space
        if not space.states:
            state[:] = np.ravel(observation)
        elif 0 <= observation - space.first < space.states:
            state[0] = observation - space.first + 1
        else:
            raise ValueError(f"the environment returned {observation}, but {space.numbering}")
        if not np.isfinite(state.sum() + self.episode.reward):
            raise ValueError("the environment returned a state or a reward that is not finite")

    def reset(self, seed: int) -> None:
        self.episode.seed, self.episode.t = self._at = seed, 0
        self._observe(self._env.reset(seed=seed)[0])

    def step(self, action: int) -> None:
        episode = self.episode
        seed, t = episode.seed, episode.t
        if self._at != (seed, t):  # a checkpoint has been restored
            self._env.reset(seed=seed)
            for earlier in episode.actions[:t].tolist():
                self._env.step(self._first_action + earlier)
        if t == len(episode.actions):
            episode.actions = np.tile(episode.actions, 2)
        episode.actions[t], episode.t, self._at = action, t + 1, (seed, t + 1)
        observation, reward, terminated, truncated, _ = self._env.step(self._first_action + action)
        episode.reward = float(reward)
        episode.terminated, episode.truncated = bool(terminated), bool(truncated)
        self._observe(observation)


def bridged(env: Any, space: Space) -> Dynamics:
    player = _Player(env, space)
    reset, step = callback(player.reset), callback(player.step)
    bridge = Bridge(episode=player.episode, reset=reset, step=step, max_steps=-1)
    return Dynamics(start.bind(bridge), move.bind(bridge))
