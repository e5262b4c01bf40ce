"""What a run looks like from outside. In Python the arrays are NumPy's; in JSON, nested lists."""

from typing import Annotated, Any, Literal, NotRequired

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, GetPydanticSchema, JsonValue
from pydantic_core import core_schema
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.settings import Items


def _described_as(lists: Any) -> GetPydanticSchema:
    """The schema is that of nested lists, and what is read by it becomes an array."""
    return GetPydanticSchema(
        lambda _, describe: core_schema.no_info_after_validator_function(np.array, describe(lists))
    )


_Finite = Annotated[float, Field(allow_inf_nan=False)]
_Whole = Annotated[int, Field(ge=0, le=limits.STEPS)]
Measure = Annotated[str, Field(pattern="^[a-z_]{1,40}$")]
"""The name of a curve or a metric."""
Row = Annotated[NDArray[Any], _described_as(Items[_Finite])]
Rows = Annotated[NDArray[Any], _described_as(Items[Items[_Finite]])]
WholeRow = Annotated[NDArray[Any], _described_as(Items[_Whole])]
ByState = Annotated[NDArray[Any], _described_as(Items[_Finite] | Items[Items[_Finite]])]
"""One number for each state, or the rows of a grid."""
ActionByState = Annotated[NDArray[Any], _described_as(Items[_Whole] | Items[Items[_Whole]])]
ByStateAndAction = Annotated[
    NDArray[Any], _described_as(Items[Items[_Finite]] | Items[Items[Items[_Finite]]])
]

Status = Literal["queued", "running", "paused", "finished", "stopped", "diverged", "failed"]


class Dimension(TypedDict):
    name: str
    low: float
    high: float


class Tiling(TypedDict):
    """One partition of the space. Its features start at `first`, the last axis varying fastest."""

    first: int
    edges: list[Row]


class Problem(TypedDict):
    """What stays the same throughout a run. Values are drawn over the dimensions in `plane`.

    `basis` is by feature, then state. Unless states are `ordered`, their numbers are only names.
    Snapshots number states from 1. In files and queries the first is `first_state`.
    """

    dimensions: list[Dimension]
    plane: list[int]
    states: int | None
    first_state: int
    ordered: bool
    actions: list[str]
    curve_unit: Literal["episodes", "steps", "iterations"]
    scenery: dict[str, JsonValue]
    tilings: list[Tiling] | None
    basis: Rows | None


class Reference(TypedDict, total=False):
    """Exact answers, or `numerical` ones from a grid. `note` says why any are null.

    `best_*` is the best fit under μ and `uniform_*` the best with all states alike. `limit_*` is
    where this algorithm is heading, if it is `stable`. The errors are √VE; `bound_error` is the
    most that TD's can be.
    """

    values: ByState | None
    distribution: ByState | None
    best_weights: Row | None
    best_values: ByState | None
    best_error: float | None
    uniform_weights: Row | None
    uniform_values: ByState | None
    limit_weights: Row | None
    limit_values: ByState | None
    limit_error: float | None
    stable: bool | None
    bound_error: float | None
    numerical: bool
    action_values: ByStateAndAction
    optimal: Rows
    note: str


class Agent(TypedDict):
    """Where the agent is, the action that took it there, and this episode's latest states."""

    state: Row
    action: int | None
    trail: Rows
    scene: dict[str, JsonValue]


class Iteration(TypedDict):
    iteration: int
    action_values: ByStateAndAction
    policy: ActionByState


class Spectrum(TypedDict):
    real: Row
    imaginary: Row


class LinearSystem(TypedDict):
    """The matrix A + εI of a least-squares method, which has `size` rows and sums `samples`.

    Past 64 rows, `matrix` holds the means of its blocks. Past 256, `eigenvalues` is null and
    `condition` an estimate.
    """

    matrix: Rows
    size: int
    samples: int
    condition: float
    eigenvalues: Spectrum | None


class Fitted(TypedDict):
    """Up to 600 samples of the latest regression: its frozen targets, and what it made of them."""

    states: Rows
    actions: WholeRow
    targets: Row
    fitted: Row


class Curve(TypedDict):
    x: Row
    y: Row


class CurveUpdate(Curve):
    """The points of a curve from index `start` on."""

    start: int


class Progress(TypedDict):
    status: Status
    reason: str | None
    steps: _Whole
    episodes: _Whole
    iterations: _Whole


class Edit(TypedDict):
    """New values of live settings, and how far the run had got when they took over."""

    steps: _Whole
    episodes: _Whole
    iterations: _Whole
    algorithm: dict[str, _Finite | None]


class Picture(TypedDict):
    """A value function: `values[i][j]` is at (`axes[0][i]`, `axes[1][j]`). For control, max q."""

    values: ByState
    axes: list[Row] | None
    action_values: NotRequired[ByStateAndAction]
    policy: NotRequired[ActionByState]


class Snapshot(Progress, Picture):
    """A run at one moment. `fitting` is how far along the present phase of an iteration is."""

    weights: Row
    metrics: dict[Measure, _Finite]
    agent: NotRequired[Agent]
    history: NotRequired[list[Iteration]]
    fitting: NotRequired[float | None]
    system: NotRequired[LinearSystem]
    samples: NotRequired[Fitted]


class Frame(Snapshot):
    """A snapshot with its curves. A stream sends the rest at first, and again after an edit."""

    curves: dict[str, CurveUpdate]
    problem: NotRequired[Problem]
    reference: NotRequired[Reference | None]
    edits: NotRequired[list[Edit]]


class Answers(TypedDict):
    """One entry for each state that was asked about."""

    values: Row
    action_values: NotRequired[Rows]
    actions: NotRequired[Row]
    action_names: NotRequired[list[str]]


class Probe(TypedDict):
    """One state's features, and what an update there changes everywhere (1 at the state)."""

    value: float
    count: int
    index: Row
    activation: Row
    footprint: ByState
