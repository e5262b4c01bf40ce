"""Questions about a run's states and data."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.approximators.approximation import Approximation, greatest
from valuescope.environments.sampling import empty_transitions
from valuescope.environments.space import Space
from valuescope.native import Matrix
from valuescope.runs.batch import BatchRun
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Answers, Picture, Probe, Row, Rows, WholeRow
from valuescope.settings import require, require_within
from valuescope.work import Work, finish

State = float | list[float]
_MOST_MOVES = 200


class Moves(TypedDict):
    """Some of a batch of transitions, evenly spread through it."""

    states: Rows
    actions: WholeRow
    rewards: Row
    next_states: Rows


def _as_rows(states: Sequence[State], space: Space, field: str) -> Matrix:
    rows = [state if isinstance(state, list) else [state] for state in states]
    names = ", ".join(axis.name for axis in space.axes)
    require(all(len(row) == space.dimensions for row in rows), field, f"a state is [{names}]")
    table = space.from_user(np.array(rows, float).reshape(-1, space.dimensions))
    require(not space.unknown(table).any(), field, space.numbering)
    return table


def query(run: Run, states: Sequence[State]) -> Answers:
    return finish(_answers(run, run.approximation, states))


def query_slowly(run: Run, states: Sequence[State]) -> Work[Answers]:
    """About the run as it is now, however much it learns between the slices."""
    return _answers(run, run.approximation.with_weights(run.approximation.weights()), states)


def _answers(run: Run, function: Approximation, states: Sequence[State]) -> Work[Answers]:
    entries = len(states) * function.size.active
    require_within(entries, limits.STORED_FEATURES, "states", "features")
    q = yield from function.at_slowly(_as_rows(states, run.environment.space, "states"))
    if not run.spec.algorithm.control:
        return Answers(values=q[:, 0])
    actions, names = q.argmax(axis=1), run.environment.actions
    return Answers(
        values=greatest(q),
        action_values=q,
        actions=actions,
        action_names=[names[a] for a in actions],
    )


def probe(run: Run, state: State) -> Probe:
    approximation, rows = run.approximation, _as_rows([state], run.environment.space, "state")
    weighted = run.spec.approximator.family != "regressor"
    require(weighted, "state", "a regressor has no features to show, and no updates")
    table = approximation.tabulate(rows)
    q = approximation.evaluate(table)[0]
    best = int(q.argmax())
    gradient = approximation.gradient(rows[0], best)
    nudge = max(1.0, abs(q[best])) * (1 if run.spec.approximator.linear else 1e-6)
    w = approximation.weights() + nudge * gradient / (gradient @ gradient or 1)
    moved = approximation.with_weights(w).evaluate(approximation.drawn) - run.drawn_outputs()
    return Probe(
        value=float(q[best]),
        count=approximation.size.features,
        index=table.features.index,
        activation=table.features.value,
        footprint=run.environment.on_grid(moved[:, best] / nudge),
    )


def slice_through(run: Run, plane: tuple[int, int], state: State | None) -> Picture:
    """The value function over two axes, with the others held where `state` has them."""
    environment, space = run.environment, run.environment.space
    valid = plane[0] != plane[1] and max(plane) < space.dimensions
    require(valid, "plane", f"name two different axes, from 0 to {space.dimensions - 1}")
    anchor = space.centre if state is None else _as_rows([state], space, "state")[0]
    axes = [environment.coordinates(d) for d in plane]
    return run.picture(run.approximation.at(space.slice(plane, axes, anchor)), axes)


def moves(run: Run) -> Moves:
    """From the latest batch. There are none until the first has been gathered."""
    require(isinstance(run, BatchRun), "", "an incremental method holds no transitions")
    held = cast("BatchRun", run).source.held
    batch = held[-1] if held else empty_transitions(0, run.environment.space.dimensions)
    rows = slice(None, None, math.ceil(len(batch.rewards) / _MOST_MOVES) or 1)
    return Moves(
        states=batch.states[rows].copy(),
        actions=batch.actions[rows].astype(int),
        rewards=batch.rewards[rows].copy(),
        next_states=batch.next_states[rows].copy(),
    )
