"""What requests carry, and how a run is described in a reply."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, JsonValue, NonNegativeInt
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.runs.files import Name
from valuescope.runs.repeats import MOST_SEEDS
from valuescope.runs.snapshot import Edit, Progress
from valuescope.runs.spec import Amount, Spec
from valuescope.settings import Items, Number, Settings

PerSecond = Annotated[
    Annotated[float, Field(ge=1e-3, le=1e12)] | None,
    Field(description="Steps, or iterations, per second. Null is full speed."),
]
State = Number | Annotated[Items[Number], Field(max_length=limits.DIMENSIONS)]


class Launch(Spec):
    """A spec, and how to play it. Nothing but the spec affects the numbers."""

    pace: PerSecond = None
    paused: bool = False
    ephemeral: bool = False
    """Pauses the run once nobody has watched it for five seconds, and deletes it after a minute."""
    name: Name | None = None

    model_config = {
        "json_schema_extra": {
            "examples": [
                {
                    "environment": {"kind": "random_walk"},
                    "approximator": {"kind": "aggregation", "groups": 10},
                    "algorithm": {"kind": "td", "alpha": 2e-4},
                    "stop": {"episodes": 100_000},
                }
            ]
        }
    }


class Change(Settings):
    """What is left out stays as it is."""

    pace: PerSecond = None
    stop: Amount | None = None
    algorithm: Annotated[dict[str, JsonValue], Field(max_length=20)] | None = None
    """New values of `alpha`, `epsilon`, `lambda`, `beta` or `ridge`, from the next step on."""
    name: Name | None = None
    ephemeral: Literal[False] | None = None
    """False keeps a run that would have been thrown away."""


class Fork(Change):
    """Where the new run parts from the old, and how. Its pace is full speed unless one is given."""

    step: int | None = Field(None, ge=0, le=limits.STEPS)
    iteration: int | None = Field(None, ge=0, le=limits.STEPS)
    paused: bool = False
    ephemeral: bool = False  # type: ignore[assignment]
    """As at a launch."""


class States(Settings):
    states: Items[State] = Field(max_length=limits.QUERY_STATES)


class OneState(Settings):
    state: State


class Slice(Settings):
    plane: tuple[NonNegativeInt, NonNegativeInt]
    """The two axes to draw over, counted from 0."""
    state: State | None = None
    """Where to hold the other axes. By default, in the middle of their ranges."""


class Repeated(Spec):
    seeds: int = Field(30, ge=1, le=MOST_SEEDS)
    """How many. They count up from `seed`."""


class Profiled(Spec):
    weight: NonNegativeInt = 0
    """The weight to move, counted from 0."""
    span: tuple[Number, Number]


class RunInfo(Progress):
    """`spec` is as it began, but for `stop`. `unsaved` says why saving has failed, if it has.

    `controls` says whether the caller may change it, and `live` which settings can be changed.
    """

    id: str
    spec: Spec
    edits: list[Edit]
    pace: float | None
    name: str | None
    ephemeral: bool
    parent: str | None
    created: float
    unsaved: str | None
    controls: bool
    live: list[str]


class Keyed(TypedDict):
    """On a shared server, a visitor's `key` goes in `Authorization: Bearer` from then on."""

    key: NotRequired[str]


class NewRun(RunInfo, Keyed):
    pass


class Health(TypedDict):
    """`ready` is false during a first start, while `compiled` counts up to `kernels`.

    `storing` is false if the data folder cannot be written, so that runs end with the server.
    """

    status: Literal["ok"]
    version: str
    ready: bool
    storing: bool
    shared: bool
    compiled: int
    kernels: int
