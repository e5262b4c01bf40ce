"""One step of learning, taken apart. It is taken again, by the same kernel, with the lens open."""

from typing import Any, NotRequired

import numpy as np
from typing_extensions import TypedDict

from valuescope.algorithms.lens import lens_rows
from valuescope.environments.world import World
from valuescope.native import Matrix, Vector
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.run import Run
from valuescope.runs.snapshot import ActionByState, ByState, ByStateAndAction, Row, Rows, WholeRow

_MOST_UPDATES, _MOST_ENTRIES = 1000, 4096


class Sparse(TypedDict):
    """The nonzero entries of a vector. Of more than 4,096, the largest."""

    count: int
    index: WholeRow
    value: Row


class Difference(TypedDict):
    """After minus before. `policy` is 1 where the greedy action changed."""

    weights: Sparse
    values: ByState
    action_values: NotRequired[ByStateAndAction]
    policy: NotRequired[ActionByState]


class Transition(TypedDict):
    """Step `t` of an episode, counted from 0. The values are all the outputs, before the update."""

    t: int
    state: Row
    action: int
    reward: float
    next_state: Row
    next_action: int | None
    terminated: bool
    truncated: bool
    values: Row
    next_values: Row | None


class Updates(TypedDict):
    """The updates made in one step, a column each: none, one, or an episode's last 1,000.

    `output` is the action whose value moved, or 0. `correction` is h·x for `tdc`, and V − V_old for
    `true_online`. Monte Carlo and λ-returns have their importance ratios in the target.
    """

    count: int
    t: WholeRow
    state: Rows
    output: WholeRow
    estimate: Row
    target: Row
    delta: Row
    alpha: Row
    rho: Row
    correction: Row


class Update(TypedDict):
    """What the step or iteration at `position` did, under the settings in `algorithm`.

    `rule` names the kernel, or the batch method. `features` are those of the last state updated.
    """

    position: int
    rule: str
    algorithm: dict[str, Any]
    change: Difference
    transition: NotRequired[Transition]
    updates: NotRequired[Updates]
    features: NotRequired[Sparse]
    trace: NotRequired[Sparse]


def _sparse(vector: Vector) -> Sparse:
    index = np.flatnonzero(vector)
    count = len(index)
    index = np.sort(index[np.argsort(-np.abs(vector[index]))[:_MOST_ENTRIES]])
    return Sparse(count=count, index=index, value=vector[index])


def numbers_of(run: Run) -> tuple[Vector, Matrix]:
    return run.approximation.weights(), run.drawn_outputs()


def last_iteration(run: Run, before: tuple[Vector, Matrix]) -> Update:
    """`before` holds the `numbers_of` the run one iteration earlier."""
    algorithm = run.edits.in_force(run.position - 1)
    settings, change = algorithm.model_dump(mode="json"), _change(run, *before)
    return Update(position=run.position, rule=algorithm.kind, algorithm=settings, change=change)


def _change(run: Run, weights: Vector, outputs: Matrix) -> Difference:
    now, on_grid = run.drawn_outputs(), run.environment.on_grid
    change = Difference(
        weights=_sparse(run.approximation.weights() - weights),
        values=on_grid(now.max(axis=1) - outputs.max(axis=1)),
    )
    if run.spec.algorithm.control:
        change["action_values"] = on_grid(now - outputs)
        change["policy"] = on_grid(1 * (now.argmax(axis=1) != outputs.argmax(axis=1)))
    return change


def _updates(rows: Matrix, count: int, world: World) -> Updates:
    """`rows` is a ring that the kernel has written `count` times."""
    kept = rows[np.arange(max(0, count - len(rows)), count) % len(rows)]
    t, action, estimate, delta, alpha, rho, correction = kept.T.copy()
    return Updates(
        count=count,
        t=t.astype(int),
        state=world.states[t.astype(int) % len(world.states)],
        output=action.astype(int),
        estimate=estimate,
        target=estimate + delta,
        delta=delta,
        alpha=alpha,
        rho=rho,
        correction=correction,
    )


def next_update(run: IncrementalRun) -> Update:
    """Advances `run` by one step."""
    approximation, agent, world = run.approximation, run.agent, run.world
    before = approximation.with_weights(approximation.weights())
    outputs = run.drawn_outputs()
    agent.lens.rows, agent.lens.seen = lens_rows(_MOST_UPDATES), 0
    run.replay(world.steps + 1)
    updates = _updates(agent.lens.rows, agent.lens.seen, world)
    agent.lens.rows = lens_rows(0)
    update = Update(
        position=world.steps,
        rule=run.rule,
        algorithm=run.algorithm.model_dump(mode="json"),
        change=_change(run, before.f.w, outputs),
    )
    if world.t:  # expected updates take no step in the world
        row = (world.t - 1) % len(world.actions)
        state, ended = world.states[row].copy(), world.terminated
        update["updates"], update["trace"] = updates, _sparse(agent.f.scale * agent.f.z)
        update["transition"] = Transition(
            t=world.t - 1,
            state=state,
            action=int(world.actions[row]),
            reward=world.reward,
            next_state=world.state.copy(),
            next_action=agent.action
            if run.algorithm.control and run.rule != "q_learning" and not ended
            else None,
            terminated=ended,
            truncated=world.over and not ended,
            values=before.at(state[None])[0],
            next_values=None if ended else before.at(world.state[None])[0],
        )
        x = approximation.tabulate(updates["state"][-1:] if updates["count"] else state[None])
        update["features"] = _sparse(x.matrix(approximation.size.features).toarray()[0])
    return update
