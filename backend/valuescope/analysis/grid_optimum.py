"""A numerical optimum for a deterministic problem with two state variables.

Value iteration on a fine grid gives a policy. Interpolating between grid points blurs its values,
so the values reported are the returns that this policy really earns in the environment.
"""

from functools import lru_cache

import numpy as np

from valuescope.approximators.features import Box, box, unit
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions, place, steps_from
from valuescope.environments.space import grid_points
from valuescope.environments.world import World, act, copy_state
from valuescope.native import Matrix, Struct, Vector, constant, inline, kernel
from valuescope.native.random import Purpose, stream

POINTS = 241
_MOST_SWEEPS, _LONGEST_EPISODE = 2000, 1000


class Grid(Struct):
    bounds: Box
    v: Matrix
    actions: int


@inline
def interpolate(grid: Grid, state: Vector) -> float:
    x, y = unit(grid.bounds, state, 0) * (POINTS - 1), unit(grid.bounds, state, 1) * (POINTS - 1)
    i, j, v = int(x), int(y), grid.v
    near = v[i, j] + (y - j) * (v[i, j + 1] - v[i, j])
    far = v[i + 1, j] + (y - j) * (v[i + 1, j + 1] - v[i + 1, j])
    return float(near + (x - i) * (far - near))


@kernel
def value_iteration(grid: Grid, steps: Transitions, gamma: float) -> None:
    """Sweeps in place, forward and backward in turn, so that values travel far in each sweep."""
    for sweep in range(_MOST_SWEEPS):
        change = 0.0
        for k in range(POINTS**2):
            s, best = POINTS**2 - 1 - k if sweep % 2 else k, -np.inf
            for row in range(s * grid.actions, (s + 1) * grid.actions):
                future = 0.0 if steps.terminated[row] else interpolate(grid, steps.next_states[row])
                best = max(best, steps.rewards[row] + gamma * future)
            i, j = divmod(s, POINTS)
            change = max(change, abs(best - grid.v[i, j]) / max(0.1, abs(best)))
            grid.v[i, j] = best
        if change < 1e-4:
            return


@inline
def best_action(grid: Grid, world: World, state: Vector) -> int:
    best, highest = 0, -np.inf
    for a in range(grid.actions):
        place(world, state)
        act(world, a)
        q = world.reward + (
            0.0 if world.terminated else world.gamma * interpolate(grid, world.state)
        )
        if q > highest:
            best, highest = a, q
    return best


@kernel
def roll_out(grid: Grid, world: World, states: Matrix, returns: Vector) -> None:
    """Follows the greedy policy from each state, which is overwritten on the way."""
    for i in range(len(states)):
        state = states[i]
        for t in range(_LONGEST_EPISODE):
            action = best_action(grid, world, state)
            place(world, state)
            act(world, action)
            returns[i] += world.gamma**t * world.reward
            copy_state(world.state, state)
            if world.terminated:
                break


def grid_optimum(environment: Environment) -> Vector:
    """The optimal value of each drawn state, as nearly as the grid finds it.

    Where episodes are cut off plays no part, so problems that differ only in that share the answer.
    """
    return _solved(environment.model_copy(update={"max_steps": None}))


@lru_cache(maxsize=8)
def _solved(environment: Environment) -> Vector:
    space, actions = environment.space, len(environment.actions)
    world = environment.world(stream(0, Purpose.ENVIRONMENT))
    points = grid_points([np.linspace(axis.low, axis.high, POINTS) for axis in space.axes])
    every_action = np.tile(np.arange(actions, dtype=np.uint32), len(points))
    grid = Grid(bounds=box(space), v=np.zeros((POINTS, POINTS)), actions=actions)
    value_iteration(
        grid, steps_from(world, points.repeat(actions, axis=0), every_action), environment.gamma
    )
    returns = np.zeros(environment.drawn_states)
    roll_out(grid, world, environment.drawn(), returns)
    return constant(returns)
