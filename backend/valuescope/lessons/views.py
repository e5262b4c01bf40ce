"""The pictures that a panel can hold, and their options. The page draws them."""

from typing import Literal

from valuescope.lessons.parts import Axis, Name, Part, Range, Text


class Plain(Part):
    """A picture with no options."""

    kind: Literal[
        "cart-pole",
        "features",
        "footprint",
        "hill",
        "matrix",
        "maze",
        "pendulum",
        "policy-map",
        "tilings",
    ]


class Ranged(Part):
    """A picture whose only option is the span of its values."""

    kind: Literal["action-values", "bars", "iterations", "samples"]
    range: Range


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


class Surface(Part):
    kind: Literal["surface"]
    label: Text
    range: Range
    negated: bool = False


class Values(Part):
    kind: Literal["values"]
    range: Range
    best: bool = False


class Weights(Part):
    kind: Literal["weights"]
    range: Range
    per_tiling: bool = False


SharedView = (
    Plain
    | Ranged
    | Curves
    | Eigenvalues
    | Heatmap
    | Links
    | PolicyStrip
    | Surface
    | Values
    | Weights
)
