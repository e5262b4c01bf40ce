"""The pictures that a panel can hold, and their options. The page draws them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from valuescope.lessons.parts import Axis, Name, Part, Range, Text
from valuescope.runs.repeats import MOST_SEEDS

Seeds = Annotated[int, Field(ge=2, le=MOST_SEEDS)]


class Plain(Part):
    """A picture with no options."""

    kind: Literal[
        "bound",
        "cart-pole",
        "cell-counts",
        "choices",
        "circles",
        "coverage",
        "credit",
        "drive",
        "feature-matrix",
        "features",
        "footprint",
        "games",
        "hill",
        "matrix",
        "maze",
        "moves",
        "pendulum",
        "policy-map",
        "return-weights",
        "ring",
        "star",
        "visited-cells",
    ]


class Ranged(Part):
    """A picture whose only option is the span of its values."""

    kind: Literal[
        "action-values",
        "bars",
        "iterations",
        "log-weights",
        "loss-split",
        "network",
        "returns",
        "samples",
        "spectrum",
        "targets",
    ]
    range: Range


class BiasVariance(Part):
    """The error of one fit over many datasets, as a setting of the approximator varies."""

    kind: Literal["bias-variance"]
    datasets: Seeds
    setting: Text
    stops: list[int] = Field(min_length=2)
    x: Axis
    y: Axis


class Contours(Part):
    """The value error over two linear weights."""

    kind: Literal["contours"]
    x: Range | None = None
    y: Range | None = None
    data: bool = False
    """Draws the error on the data that the last run solves for, in place of the true error."""


class Curves(Part):
    kind: Literal["curves"]
    curve: Text
    x: Axis
    y: Axis
    smooth: bool = False
    companions: dict[str, Text] = {}
    """Labels of other curves to draw thinly beside it, by their names."""


class Eigenvalues(Part):
    kind: Literal["eigenvalues"]
    real: Range
    imaginary: Range


class ErrorBound(Part):
    kind: Literal["error-bound"]
    x: Axis
    y: Axis


class Fit(Part):
    """Estimates of a function of one variable."""

    kind: Literal["fit"]
    range: Range
    samples: bool = False
    """Draws the data of a batch method."""
    fields: bool = False
    """Draws where a few binary features are on."""
    limit: bool = False


class Fits(Part):
    """One fit to each of many datasets, behind the run's own."""

    kind: Literal["fits"]
    datasets: Seeds
    range: Range


class Heatmap(Part):
    kind: Literal["heatmap"]
    of: Literal["estimate", "truth"]
    range: Range
    large: bool = False


class Link(Part):
    text: Text
    scene: Name | None = None
    knobs: dict[str, float | str] = {}
    verdict: Literal["yes", "no", "partly"] | None = None


class LinkRow(Part):
    label: Text
    cells: list[Link]


class Links(Part):
    """A table whose cells open other scenes. It needs no run."""

    kind: Literal["links"]
    columns: list[Text]
    rows: list[LinkRow]


class PolicyStrip(Part):
    kind: Literal["policy-strip"]
    large: bool = False


class Line(Part):
    text: Text
    lit: Literal["step", "end"] | None = None


class Pseudocode(Part):
    """For problems whose episodes end by leaving the state space."""

    kind: Literal["pseudocode"]
    lines: list[Line]


class Method(Part):
    label: Text
    algorithm: dict[str, JsonValue]


class SeedCurves(Part):
    """The run's problem under each of some methods, with a curve for every seed."""

    kind: Literal["seed-curves"]
    curve: Text
    methods: list[Method] = Field(min_length=1)
    seeds: Seeds
    x: Axis
    y: Axis


class Spiral(Part):
    """Three values that add up to 0, as the one weight crosses `span`."""

    kind: Literal["spiral"]
    span: Range
    radius: float = Field(gt=0)


class Spread(Part):
    """What an update at one of a row of states does to the others."""

    kind: Literal["spread"]
    state: float


class Surface(Part):
    kind: Literal["surface"]
    label: Text
    range: Range
    negated: bool = False


class Tilings(Part):
    kind: Literal["tilings"]
    apart: bool = False
    value: bool = True
    """Writes the state's value beside its tiles, when they are stacked."""


class Values(Part):
    kind: Literal["values"]
    range: Range
    best: bool = False
    """Adds the best fit."""
    uniform: bool = False
    """Adds the best fit when all states count alike."""
    against: bool = False
    """Shows the last run, before the truth of the first."""


class Weights(Part):
    kind: Literal["weights"]
    range: Range
    per_tiling: bool = False
    limit: bool = True


View = Annotated[
    Plain
    | Ranged
    | BiasVariance
    | Contours
    | Curves
    | Eigenvalues
    | ErrorBound
    | Fit
    | Fits
    | Heatmap
    | Links
    | PolicyStrip
    | Pseudocode
    | SeedCurves
    | Spiral
    | Spread
    | Surface
    | Tilings
    | Values
    | Weights,
    Field(discriminator="kind"),
]
