"""The controls of a scene, and what each writes into its runs and panels."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from valuescope.lessons.parts import Index, Name, Part, Text
from valuescope.settings import listing, require

Setting = int | float | str


class Place(Part):
    path: Text
    """Dotted, such as `algorithm.alpha` in a run or `view.range` in a panel."""
    run: Index | None = None
    """The run, counted from 0. Every run by default."""
    panel: Name | None = None
    """The area of a panel to write to, in place of the runs."""


class Target(Place):
    """Where a knob's setting goes."""

    times: float | None = None
    """Writes this multiple of the setting."""
    divides: float | None = None
    """Writes this number divided by the setting."""


class Assignment(Place):
    value: JsonValue = None


Writes = Iterator[tuple[Place, JsonValue]]


class _Knob(Part):
    id: Name
    """Its name in the scene's address."""
    label: Text
    sets: list[Target] = []
    live: bool = False
    """Changes the runs as they learn, without a restart. For α, ε, λ, β and the ridge."""


class _Numeric(_Knob):
    def _scaled(self, setting: float, divisor: float = 1) -> Writes:
        for target in self.sets:
            times = 1 if target.times is None else target.times
            value = target.divides / setting if target.divides else setting * times / divisor
            yield target, int(value) if value.is_integer() else value


class Slider(_Numeric):
    kind: Literal["slider"]
    initial: float
    stops: list[float] = Field(min_length=2)
    integer: bool = False
    per: Name | None = None
    """Another slider, whose setting divides this one's."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(self.stops == sorted(set(self.stops)), "stops", "they must ascend")
        require(self.stops[0] <= self.initial <= self.stops[-1], "initial", "it is past the stops")
        divides = any(target.divides for target in self.sets)
        require(not (divides and 0 in self.stops), "stops", "`divides` cannot divide by 0")
        return self

    def extremes(self) -> list[Setting]:
        return [self.stops[0], self.stops[-1]]

    def writes(self, settings: Mapping[str, Setting]) -> Writes:
        return self._scaled(float(settings[self.id]), float(settings[self.per]) if self.per else 1)


class Integer(_Numeric):
    """A field for a whole number, such as the seed."""

    kind: Literal["integer"]
    initial: int
    range: tuple[int, int] = (0, 2**31 - 1)

    def extremes(self) -> list[Setting]:
        return list(self.range)

    def writes(self, settings: Mapping[str, Setting]) -> Writes:
        return self._scaled(float(settings[self.id]))


class Choice(_Knob):
    """The chosen option is written, as a word, to the knob's `sets`."""

    kind: Literal["choice"]
    initial: Text
    options: list[Text] = Field(min_length=2)
    cases: dict[Text, list[Assignment]] = {}
    """Whatever else each option writes: any values, up to a whole part of a spec."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        known = f"the options are {listing(self.options)}"
        require(self.initial in self.options, "initial", known)
        for option in self.cases:
            require(option in self.options, f"cases.{option}", known)
        return self

    def extremes(self) -> list[Setting]:
        return list(self.options)

    def writes(self, settings: Mapping[str, Setting]) -> Writes:
        option = str(settings[self.id])
        for target in self.sets:
            yield target, option
        for assignment in self.cases.get(option, []):
            yield assignment, assignment.value


Knob = Annotated[Slider | Integer | Choice, Field(discriminator="kind")]
