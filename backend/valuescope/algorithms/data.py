"""The experience that batch methods learn from."""

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.algorithms.agent import Policy, behave
from valuescope.environments.world import World, act, begin
from valuescope.native import Flags, Indices, Matrix, Struct, Vector, kernel
from valuescope.native.random import Stream
from valuescope.settings import Settings


class Data(Settings):
    """Where the transitions come from."""

    steps: int = Field(10_000, ge=1, le=limits.SAMPLES)
    """This many steps of the behaviour policy."""


class Transitions(Struct):
    states: Matrix
    actions: Indices
    rewards: Vector
    next_states: Matrix
    terminated: Flags
    counts: Vector
    """How many times each was seen."""


@kernel
def follow(world: World, policy: Policy, rng: Stream, out: Transitions) -> None:
    """Fills `out` by following a policy. No transition joins two episodes."""
    for i in range(len(out.rewards)):
        if world.over:
            begin(world)
        for d in range(len(world.state)):
            out.states[i, d] = world.state[d]
        action = behave(policy, world.state, rng)
        act(world, action)
        for d in range(len(world.state)):
            out.next_states[i, d] = world.state[d]
        out.actions[i], out.rewards[i], out.terminated[i] = action, world.reward, world.terminated
        world.episodes += world.over


def gather(data: Data, world: World, policy: Policy, rng: Stream) -> Transitions:
    n, shape = data.steps, (data.steps, len(world.state))
    out = Transitions(
        states=np.empty(shape),
        actions=np.empty(n, np.uint32),
        rewards=np.empty(n),
        next_states=np.empty(shape),
        terminated=np.empty(n, bool),
        counts=np.ones(n),
    )
    follow(world, policy, rng, out)
    return out


def merge_repeats(data: Transitions, states: int) -> Transitions:
    """On a finite problem, each distinct transition once, with its count and its mean reward."""
    arrivals = np.where(data.terminated, 0, data.next_states[:, 0])
    keys = (data.actions * (states + 1.0) + data.states[:, 0]) * (states + 1) + arrivals
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    counts = np.bincount(which, data.counts)
    return Transitions(
        states=data.states[first],
        actions=data.actions[first],
        rewards=np.bincount(which, data.counts * data.rewards) / counts,
        next_states=data.next_states[first],
        terminated=data.terminated[first],
        counts=counts,
    )
