"""The pictures that the second lecture adds, and their options."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from valuescope.lessons.parts import Axis, Part, Range, Text
from valuescope.runs.repeats import MOST_SEEDS

Seeds = Annotated[int, Field(ge=2, le=MOST_SEEDS)]


class PlainSecond(Part):
    """A picture with no options."""

    kind: Literal[
        "choices",
        "credit",
        "feature-matrix",
        "moves",
        "return-weights",
        "ring",
        "star",
        "visited-cells",
    ]


class RangedSecond(Part):
    """A picture whose only option is the span of its values."""

    kind: Literal["log-weights", "loss-split", "network"]
    range: Range


class BiasVariance(Part):
    """The error of one fit over many datasets, as a setting of the approximator varies."""

    kind: Literal["bias-variance"]
    datasets: Seeds
    setting: Text
    stops: list[int] = Field(min_length=2)
    x: Axis
    y: Axis


class ErrorBound(Part):
    kind: Literal["error-bound"]
    x: Axis
    y: Axis


class Fits(Part):
    """One fit to each of many datasets, behind the run's own."""

    kind: Literal["fits"]
    datasets: Seeds
    range: Range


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


SecondView = PlainSecond | RangedSecond | BiasVariance | ErrorBound | Fits | SeedCurves | Spiral
