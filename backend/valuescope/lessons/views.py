"""The pictures that a panel can hold, and their options. The page draws them."""

from typing import Literal

from valuescope.lessons.parts import Axis, Name, Part, Range, Text


class Plain(Part):
    """A picture with no options."""

    kind: Literal[
        "bound",
        "cart-pole",
        "cell-counts",
        "circles",
        "coverage",
        "drive",
        "features",
        "footprint",
        "games",
        "hill",
        "matrix",
        "maze",
        "pendulum",
        "policy-map",
    ]


class Ranged(Part):
    """A picture whose only option is the span of its values."""

    kind: Literal[
        "action-values", "bars", "iterations", "returns", "samples", "spectrum", "targets"
    ]
    range: Range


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


class Fit(Part):
    """Estimates of a function of one variable."""

    kind: Literal["fit"]
    range: Range
    samples: bool = False
    """Draws the data of a batch method."""
    fields: bool = False
    """Draws where a few binary features are on."""
    limit: bool = False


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


SharedView = (
    Plain
    | Ranged
    | Contours
    | Curves
    | Eigenvalues
    | Fit
    | Heatmap
    | Links
    | PolicyStrip
    | Pseudocode
    | Spread
    | Surface
    | Tilings
    | Values
    | Weights
)
