"""Numbers that some pictures need and a snapshot lacks. Asking never changes a run."""

from collections.abc import Sequence

import numpy as np
from typing_extensions import TypedDict

from valuescope.algorithms.backups import to_the_end
from valuescope.algorithms.incremental import Incremental
from valuescope.algorithms.lstd import Lsmc
from valuescope.approximators.coarse import Coarse
from valuescope.environments.maze import CAUGHT, CLEARED, LAYOUTS, Maze
from valuescope.environments.sampling import Transitions, steps_from
from valuescope.native import Vector
from valuescope.native.random import Purpose, generator, stream
from valuescope.runs.launch import build
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Edit, Row, Rows, WholeRow
from valuescope.runs.spec import Spec, parse
from valuescope.settings import SpecError, require

MOST_STEPS = 200_000
"""These answers come from taking a run's steps again, so they are for short runs."""
_EVERY_STEP, _LATER_STEPS = 150, 150
_MOST_RETURNS = 1000
_DECIMALS = 4
"""Finer than a pixel, and a third of the bytes."""
_GAMES = 100


class Returns(TypedDict):
    """Up to 1,000 of `count` samples, evenly spaced. `batch` counts from 1 when each was gathered.

    Steps of an episode that has not reached its end have no return, and are left out.
    """

    count: int
    states: Rows
    returns: Row
    batch: WholeRow


class Fields(TypedDict):
    """The receptive fields of a coarse coding, in the state's own units."""

    centres: Rows
    radii: Row


class Games(TypedDict):
    """The shares of games in one maze that were won and lost. The rest ran out of time."""

    layout: str
    won: float
    lost: float


class Move(TypedDict):
    state: Row
    terminated: bool


def _incremental(spec: Spec, edits: Sequence[Edit]) -> Run:
    require(isinstance(spec.algorithm, Incremental), "", "this needs a run that learns as it acts")
    return build(spec, edits)


def _require_short(samples: int) -> None:
    require(samples <= MOST_STEPS, "", f"this is for runs of up to {MOST_STEPS:,} samples")


def _take_to(run: Run, step: int) -> Run:
    while run.behind(step):
        run.replay(step)
    return run


def weight_path(spec: Spec, edits: Sequence[Edit], step: int) -> Rows:
    """Both weights after each of the first 150 steps, and then at 150 moments up to `step`.

    Descent on fixed data gives its first 150 iterations, whatever `step` is.
    """
    if isinstance(spec.algorithm, Lsmc) and spec.algorithm.descent:
        _require_short(spec.algorithm.source.expected_samples())
        again, moments = build(spec, edits), list(range(_EVERY_STEP + 1))
    else:
        later = np.geomspace(_EVERY_STEP, MOST_STEPS, _LATER_STEPS).astype(int).tolist()
        moments = [k for k in (*range(_EVERY_STEP), *later) if k < step] + [step]
        again = _incremental(spec, edits)
    require(len(again.approximation.weights()) == 2, "", "this needs a run with two weights")
    return np.round([_take_to(again, k).approximation.weights() for k in moments], _DECIMALS)


def steps_taken(spec: Spec, edits: Sequence[Edit], step: int) -> list[Transitions]:
    """An incremental run's first steps, in one batch."""
    again = _take_to(_incremental(spec, edits), step)
    parts = list(again.transitions()) if again.position else []
    columns = Transitions.__annotations__ if parts else ()
    joined = {name: np.concatenate([getattr(part, name) for part in parts]) for name in columns}
    return [Transitions(**joined)] if parts else []


def _returns(data: Transitions, gamma: float) -> Vector:
    """NaN where the return would have to bootstrap, as its episode was cut off."""
    backups = to_the_end(data, gamma)
    return np.where(backups.discounts == 0, backups.rewards, np.nan)


def returns_in(batches: Sequence[Transitions], gamma: float) -> Returns:
    sizes = [len(batch.rewards) for batch in batches]
    _require_short(sum(sizes))
    returns = np.concatenate([np.zeros(0), *(_returns(batch, gamma) for batch in batches)])
    states = np.concatenate([batch.states for batch in batches] or [np.zeros((0, 1))])
    known = np.flatnonzero(np.isfinite(returns))
    shown = known[:: max(1, -(-len(known) // _MOST_RETURNS))]
    numbers = np.repeat(np.arange(len(sizes)) + 1, sizes)
    return Returns(
        count=len(known),
        states=states[shown].round(_DECIMALS),
        returns=returns[shown].round(_DECIMALS),
        batch=numbers[shown],
    )


def fields(spec: Spec) -> Fields:
    coding, space = spec.approximator, spec.environment.space
    if not isinstance(coding, Coarse):
        raise SpecError("", "this needs a run with `coarse` features")
    rng = generator(spec.seed, Purpose.APPROXIMATOR)
    centres = space.low + space.width * coding.centres(space, rng).T
    return Fields(centres=centres, radii=np.ones(space.dimensions) * np.array(coding.radius))


def games(spec: Spec, weights: Vector) -> list[Games]:
    """Plays 100 greedy games in every maze, with these weights held still."""
    require(isinstance(spec.environment, Maze), "", "this needs a run in a `maze`")
    written = spec.model_dump(mode="json")
    written["approximator"]["initial_weights"] = weights.tolist()
    written["algorithm"] = {"kind": "q_learning", "alpha": 1e-300, "epsilon": 0}
    written["stop"] = {"episodes": _GAMES, "steps": MOST_STEPS}
    results = []
    for layout in LAYOUTS:
        written["environment"]["layout"] = layout
        trial = build(parse(written, model=Spec))
        while not trial.outcome:
            trial.advance({})
        rewards = np.concatenate([part.rewards for part in trial.transitions()])
        won, lost = (float(np.sum(rewards == ending)) / _GAMES for ending in (CLEARED, CAUGHT))
        results.append(Games(layout=layout, won=won, lost=lost))
    return results


def move(spec: Spec, state: list[float], action: int) -> Move:
    """One step of the run's problem, in a world of its own."""
    environment, space = spec.environment, spec.environment.space
    continuous = environment.placeable and environment.simulated and not space.states
    require(continuous, "", "this needs a simulated problem with continuous states")
    inside = len(state) == space.dimensions and all(
        axis.low <= x <= axis.high for x, axis in zip(state, space.axes, strict=True)
    )
    require(inside, "state", "it is not in the state space")
    count = len(environment.actions)
    require(action < count, "action", f"actions count from 0 to {count - 1}")
    world = environment.world(stream(spec.seed, Purpose.ENVIRONMENT))
    out = steps_from(world, np.array([state]), np.array([action], np.uint32))
    return Move(state=out.next_states[0], terminated=bool(out.terminated[0]))
