"""An environment in motion: the one object through which learners act."""

from typing import NamedTuple

import numpy as np

from valuescope.native import (
    Call,
    Indices,
    Matrix,
    Struct,
    Vector,
    call,
    inline,
    keep_rolled,
    kernel,
)
from valuescope.native.random import Stream


class World(Struct):
    """The current state, the step that led to it, and the recent past of this episode."""

    start: Call[["World"]]
    move: Call[["World", int]]
    rng: Stream
    gamma: float
    max_steps: int

    state: Vector
    hidden: Vector
    """Whatever the dynamics keep that the agent does not see."""
    reward: float = 0.0
    terminated: bool = False
    """The episode reached its true end, after which nothing has any value."""
    over: bool = False
    """The episode terminated or was cut off."""

    t: int = 0
    """Steps taken in this episode."""
    episode_return: float = 0.0
    steps: int = 0
    episodes: int = 0
    until: int = 0
    """The count of steps at which a learner must hand back control."""

    states: Matrix
    """Sₜ, in row `slot(world, t)` of a ring whose length is a power of two."""
    actions: Indices
    """Aₜ, likewise."""
    rewards: Vector
    """Rₜ₊₁, likewise."""


class Dynamics(NamedTuple):
    start: Call[[World]]
    """Draws a first `state`."""
    move: Call[[World, int]]
    """Applies an action: sets `state` and `reward`, and `terminated` if the episode ends."""
    hidden: int = 0
    """The length of `World.hidden`."""


@inline
def copy_state(source: Vector, to: Vector) -> None:
    for d in range(np.uint64(len(to))):
        keep_rolled()
        to[d] = source[d]


@inline
def slot(world: World, t: int) -> np.uint64:
    return np.uint64(t & (len(world.rewards) - 1))


@inline
def running(world: World) -> bool:
    return not world.over and world.steps < world.until


@inline
def begin(world: World) -> None:
    world.t = 0
    world.episode_return = 0.0
    world.terminated = world.over = False
    call(world.start, world)


@kernel
def begin_episode(world: World) -> None:
    begin(world)


@inline
def act(world: World, action: int) -> None:
    """Takes one step and remembers it."""
    row = slot(world, world.t)
    copy_state(world.state, world.states[row])
    world.actions[row] = action
    call(world.move, world, action)
    world.rewards[row] = world.reward
    world.episode_return += world.reward
    world.t += 1
    world.steps += 1
    world.over = world.terminated or world.t == world.max_steps


def recent_states(world: World, count: int) -> Matrix:
    """Up to `count` states of this episode, ending with the current one."""
    earlier = np.arange(max(0, world.t - count + 1), world.t) % len(world.states)
    return np.vstack([world.states[earlier], world.state])


def double_memory(world: World) -> None:
    """Makes room for a longer episode. The ring must not have wrapped."""
    for name in ("states", "actions", "rewards"):
        ring = getattr(world, name)
        setattr(world, name, np.concatenate([ring, np.zeros_like(ring)]))
