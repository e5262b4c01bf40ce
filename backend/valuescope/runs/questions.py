"""Questions about states that a user names."""

from collections.abc import Sequence

import numpy as np

from valuescope import limits
from valuescope.environments.space import Space
from valuescope.native import Matrix
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Answers, Picture, Probe
from valuescope.settings import require, require_within

State = float | list[float]


def _as_rows(states: Sequence[State], space: Space, field: str) -> Matrix:
    rows = [state if isinstance(state, list) else [state] for state in states]
    names = ", ".join(axis.name for axis in space.axes)
    require(all(len(row) == space.dimensions for row in rows), field, f"a state is [{names}]")
    table = np.array(rows, float).reshape(-1, space.dimensions)
    if space.states:
        known = np.isin(table, np.arange(1, space.states + 1)).all()
        require(known, field, f"states are the whole numbers from 1 to {space.states}")
    return table


def query(run: Run, states: Sequence[State]) -> Answers:
    entries = len(states) * run.approximation.size.active
    require_within(entries, limits.STORED_FEATURES, "states", "features")
    q = run.approximation.at(_as_rows(states, run.environment.space, "states"))
    if not run.spec.algorithm.control:
        return Answers(values=q[:, 0])
    return Answers(values=q.max(axis=1), action_values=q, actions=q.argmax(axis=1))


def probe(run: Run, state: State) -> Probe:
    approximation, rows = run.approximation, _as_rows([state], run.environment.space, "state")
    table = approximation.tabulate(rows)
    q = approximation.evaluate(table)[0]
    best = int(q.argmax())
    gradient = approximation.gradient(rows[0], best)
    nudge = max(1.0, abs(q[best])) * (1 if run.spec.approximator.linear else 1e-6)
    moved = (
        approximation.shifted(nudge * gradient / (gradient @ gradient or 1)) - run.drawn_outputs()
    )
    return Probe(
        value=float(q[best]),
        count=approximation.size.features,
        index=table.features.index,
        activation=table.features.value,
        footprint=run.on_grid(moved[:, best] / nudge),
    )


def slice_through(run: Run, plane: tuple[int, int], state: State | None) -> Picture:
    """The value function over two axes, with the others held where `state` has them."""
    environment, space = run.environment, run.environment.space
    valid = plane[0] != plane[1] and max(plane) < space.dimensions
    require(valid, "plane", f"name two different axes, from 0 to {space.dimensions - 1}")
    anchor = space.centre if state is None else _as_rows([state], space, "state")[0]
    axes = [environment.coordinates(d) for d in plane]
    return run.picture(run.approximation.at(space.slice(plane, axes, anchor)), axes)
