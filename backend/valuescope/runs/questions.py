"""Questions about states that a user names."""

from collections.abc import Sequence

import numpy as np

from valuescope import limits
from valuescope.environments.space import Space
from valuescope.native import Matrix
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Answers, Probe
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
    require_within(
        len(states) * run.approximation.size.active, limits.STORED_FEATURES, "states", "features"
    )
    q = run.approximation.at(_as_rows(states, run.environment.space, "states"))
    if not run.spec.algorithm.control:
        return Answers(values=q[:, 0])
    return Answers(values=q.max(axis=1), action_values=q, actions=q.argmax(axis=1))


def probe(run: Run, state: State) -> Probe:
    approximation, count = run.approximation, run.approximation.size.features
    table = approximation.tabulate(_as_rows([state], run.environment.space, "state"))
    x = table.matrix(count).toarray()[0]
    return Probe(
        value=float(approximation.evaluate(table).max()),
        count=count,
        index=table.features.index,
        activation=table.features.value,
        footprint=run.on_grid(approximation.drawn.matrix(count) @ x / (x @ x or 1)),
    )
