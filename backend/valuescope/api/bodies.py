"""What requests carry, and how a run is described in a reply."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.runs.snapshot import Progress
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
    """Deletes the run once nobody has streamed it for a minute."""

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


class States(Settings):
    states: Items[State] = Field(max_length=limits.QUERY_STATES)


class OneState(Settings):
    state: State


class Slice(Settings):
    plane: tuple[NonNegativeInt, NonNegativeInt]
    """The two axes to draw over, counted from 0."""
    state: State | None = None
    """Where to hold the other axes. By default, in the middle of their ranges."""


class RunInfo(Progress):
    id: str
    spec: Spec
    pace: float | None


class Health(TypedDict):
    """`ready` is false during a first start, while `compiled` counts up to `kernels`."""

    status: Literal["ok"]
    version: str
    ready: bool
    compiled: int
    kernels: int
