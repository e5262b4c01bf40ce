"""Transitions drawn from an environment, apart from any learner."""

import numpy as np

from valuescope.environments.world import World, act, copy_state
from valuescope.native import Call, Flags, Indices, Matrix, Struct, Vector, call, inline, kernel


class Transitions(Struct):
    states: Matrix
    actions: Indices
    rewards: Vector
    next_states: Matrix
    terminated: Flags
    truncated: Flags
    """The episode, or the record of it, was cut off after this step."""

    def part(self, start: int, stop: int) -> "Transitions":
        return Transitions(**{name: getattr(self, name)[start:stop] for name in _COLUMNS})


_COLUMNS = tuple(Transitions.__annotations__)


def empty_transitions(count: int, dimensions: int) -> Transitions:
    return Transitions(
        states=np.empty((count, dimensions)),
        actions=np.empty(count, np.uint32),
        rewards=np.empty(count),
        next_states=np.empty((count, dimensions)),
        terminated=np.empty(count, bool),
        truncated=np.empty(count, bool),
    )


@inline
def write_outcome(world: World, action: int, t: int, out: Transitions, i: int) -> None:
    copy_state(world.state, out.next_states[i])
    out.actions[i], out.rewards[i], out.terminated[i] = action, world.reward, world.terminated
    out.truncated[i] = t == world.max_steps and not world.terminated


@inline
def record_step(world: World, action: int, out: Transitions, i: int) -> None:
    """Takes a step and writes it into row i."""
    copy_state(world.state, out.states[i])
    act(world, action)
    write_outcome(world, action, world.t, out, i)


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


class Tape(Struct):
    move: Call[[World, int]]
    out: Transitions
    rows: int = 0


@kernel
def move_on_tape(tape: Tape, world: World, action: int) -> None:
    out, i = tape.out, tape.rows
    copy_state(world.state, out.states[i])
    call(tape.move, world, action)
    write_outcome(world, action, world.t + 1, out, i)
    tape.rows += 1


def tape_moves(world: World) -> Tape:
    """From now on, every step in this world is written down, whoever takes it."""
    tape = Tape(move=world.move, out=empty_transitions(0, len(world.state)))
    world.move = move_on_tape.bind(tape)
    return tape
