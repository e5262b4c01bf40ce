"""The experience that batch methods learn from."""

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.algorithms.policies import Policy, behave
from valuescope.environments.sampling import Transitions, empty_transitions, record_step
from valuescope.environments.world import World, begin
from valuescope.native import kernel
from valuescope.native.random import Stream
from valuescope.settings import Settings


class Data(Settings):
    """Where the transitions come from."""

    steps: int = Field(10_000, ge=1, le=limits.SAMPLES)
    """This many steps of the behaviour policy."""


@kernel
def follow(world: World, policy: Policy, rng: Stream, out: Transitions) -> None:
    """Fills `out` by following a policy. No transition joins two episodes."""
    for i in range(len(out.rewards)):
        if world.over:
            begin(world)
        record_step(world, behave(policy, world.state, rng), out, i)
        world.episodes += world.over


def gather(data: Data, world: World, policy: Policy, rng: Stream) -> Transitions:
    out = empty_transitions(data.steps, len(world.state))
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
