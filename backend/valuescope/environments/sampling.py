"""Transitions drawn from an environment, apart from any learner."""

import numpy as np

from valuescope.environments.world import World, act, copy_state
from valuescope.native import Flags, Indices, Matrix, Struct, Vector, inline, kernel


class Transitions(Struct):
    states: Matrix
    actions: Indices
    rewards: Vector
    next_states: Matrix
    terminated: Flags
    counts: Vector
    """How many times each was seen."""


def empty_transitions(count: int, dimensions: int) -> Transitions:
    return Transitions(
        states=np.empty((count, dimensions)),
        actions=np.empty(count, np.uint32),
        rewards=np.empty(count),
        next_states=np.empty((count, dimensions)),
        terminated=np.empty(count, bool),
        counts=np.ones(count),
    )


@inline
def record_step(world: World, action: int, out: Transitions, i: int) -> None:
    """Takes a step and writes it into row i."""
    copy_state(world.state, out.states[i])
    act(world, action)
    copy_state(world.state, out.next_states[i])
    out.actions[i], out.rewards[i], out.terminated[i] = action, world.reward, world.terminated


@inline
def place(world: World, state: Vector) -> None:
    """Starts an episode in a given state."""
    copy_state(state, world.state)
    world.t = 0
    world.terminated = world.over = False


@kernel
def step_from_each(world: World, out: Transitions) -> None:
    for i in range(len(out.states)):
        place(world, out.states[i])
        record_step(world, int(np.int64(out.actions[i])), out, i)


def steps_from(world: World, states: Matrix, actions: Indices) -> Transitions:
    """One step from each state, with the action beside it."""
    out = empty_transitions(*states.shape)
    out.states[:], out.actions[:] = states, actions
    step_from_each(world, out)
    return out
