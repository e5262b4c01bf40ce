"""What a run looks like from outside. In Python the arrays are NumPy's; in JSON, nested lists."""

from typing import Annotated, Any, Literal, NotRequired

from numpy.typing import NDArray
from pydantic import GetPydanticSchema, JsonValue
from typing_extensions import TypedDict


def _described_as(lists: Any) -> GetPydanticSchema:
    return GetPydanticSchema(lambda _, describe: describe(lists))


Row = Annotated[NDArray[Any], _described_as(list[float])]
Rows = Annotated[NDArray[Any], _described_as(list[list[float]])]
ByState = Annotated[NDArray[Any], _described_as(list[float] | list[list[float]])]
"""One number for each state, or the rows of a grid."""
ByStateAndAction = Annotated[
    NDArray[Any], _described_as(list[list[float]] | list[list[list[float]]])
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
    policy: ByState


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
    actions: Row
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
    steps: int
    episodes: int
    iterations: int


class Picture(TypedDict):
    """A value function: `values[i][j]` is at (`axes[0][i]`, `axes[1][j]`). For control, max q."""

    values: ByState
    axes: list[Row] | None
    action_values: NotRequired[ByStateAndAction]
    policy: NotRequired[ByState]


class Snapshot(Progress, Picture):
    """A run at one moment. `fitting` is how far along the present phase of an iteration is."""

    weights: Row
    metrics: dict[str, float]
    agent: NotRequired[Agent]
    history: NotRequired[list[Iteration]]
    fitting: NotRequired[float | None]
    system: NotRequired[LinearSystem]
    samples: NotRequired[Fitted]


class Frame(Snapshot):
    """A snapshot with its curves. A stream sends `problem` and `reference` in its first frame."""

    curves: dict[str, CurveUpdate]
    problem: NotRequired[Problem]
    reference: NotRequired[Reference | None]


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
