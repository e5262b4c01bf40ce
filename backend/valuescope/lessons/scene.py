"""A scene: runs, the pictures of them, the knobs that change them, and the words."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Self

from pydantic import Field, PositiveFloat, model_validator

from valuescope.lessons.knobs import Knob, Place, Setting, Slider
from valuescope.lessons.parts import Index, Name, Part, Text
from valuescope.lessons.views import View
from valuescope.runs.spec import Amount
from valuescope.settings import listing, require


class SceneRun(Part):
    label: Text
    spec: dict[str, Any]
    """A run spec, which the knobs complete."""


class Panel(Part):
    area: Name
    title: Text
    view: View
    runs: list[Index] | None = None
    """The runs that it shows, counted from 0. All of them by default."""
    aspect: PositiveFloat | None = None
    """Width over height, on a phone."""
    half: bool = False
    """Whether it takes only half the width of a phone."""


class Layout(Part):
    """CSS grid tracks, and the panel that fills each cell."""

    columns: Text
    rows: Text
    areas: list[Text]

    @model_validator(mode="after")
    def _check(self) -> Self:
        columns, rows = len(self.columns.split()), len(self.rows.split())
        fits = [len(row.split()) for row in self.areas] == [columns] * rows
        require(fits, "areas", f"the tracks call for {rows} lines of {columns} names")
        return self


class Moment(Part):
    seconds: float = Field(ge=0)
    pace: PositiveFloat


class Speed(Part):
    unit: Text
    range: tuple[PositiveFloat, PositiveFloat]
    """The slider's span. Past its top lies full speed."""
    ramp: list[Moment]
    """The pace at moments of play. With none, the runs go at full speed."""


class Question(Part):
    text: Text
    choices: list[Text] = Field(min_length=2)
    correct: int
    """The right choice, counted from 1."""
    answer: Text
    """Why."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        count = len(self.choices)
        require(1 <= self.correct <= count, "correct", f"choices count from 1 to {count}")
        return self


class Thumbnail(Part):
    """The panel that stands for the scene in the gallery, and how much it has learnt by then."""

    area: Name
    stop: Amount | None = None


class Scene(Part):
    title: Text
    teaser: Text
    """One line for the gallery."""
    text: Text
    formulas: list[Text] = []
    """TeX, one entry per line."""
    note: str = ""
    """The small print under the pictures."""
    correction: Text | None = None
    """Where the slides say otherwise, and what is right."""
    question: Question | None = None
    runs: list[SceneRun] = Field([], max_length=4)
    knobs: list[Knob] = []
    cursor: list[float] | None = None
    """Where the draggable state starts, if there is one."""
    speed: Speed = Speed(unit="steps", range=(1, 1e6), ramp=[])
    step: Amount | None = None
    """What the step button does."""
    panels: list[Panel] = Field(min_length=1)
    layout: Layout
    squarish_layout: Layout | None = None
    """For 4:3 screens, if the other does not suit them."""
    thumbnail: Thumbnail

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        areas = [panel.area for panel in self.panels]
        known = f"the panels are {listing(areas)}"
        counted = f"there are {len(self.runs)} runs, counted from 0"
        for name, layout in {
            "layout": self.layout,
            "squarish_layout": self.squarish_layout,
        }.items():
            placed = set(" ".join(layout.areas).split()) - {"."} if layout else set(areas)
            require(sorted(placed) == sorted(areas), f"{name}.areas", known)
        require(self.thumbnail.area in areas, "thumbnail.area", known)
        for i, panel in enumerate(self.panels):
            require(all(k < len(self.runs) for k in panel.runs or []), f"panels.{i}.runs", counted)
        divisors = [k.id for k in self.knobs if isinstance(k, Slider) and k.stops[0] > 0]
        for i, knob in enumerate(self.knobs):
            if isinstance(knob, Slider) and knob.per:
                require(knob.per in divisors, f"knobs.{i}.per", "name a slider that stays above 0")
        for i, knob in enumerate(self.knobs):
            for setting in knob.extremes():
                for place, _ in knob.writes(self.settings(**{knob.id: setting})):
                    require(place.panel in [None, *areas], f"knobs.{i}.sets", known)
                    require(not place.run or place.run < len(self.runs), f"knobs.{i}.sets", counted)
        return self

    def settings(self, **turned: Setting) -> dict[str, Setting]:
        return {knob.id: knob.initial for knob in self.knobs} | turned

    def specs(self, **turned: Setting) -> list[dict[str, Any]]:
        """What the page launches, with these knobs turned and the others as they start."""
        specs = [deepcopy(run.spec) for run in self.runs]
        for place, value in self._writes(turned):
            for i, spec in enumerate(specs):
                if place.panel is None and place.run in (None, i):
                    _write(spec, place.path, deepcopy(value))
        return specs

    def _writes(self, turned: dict[str, Setting]) -> Iterator[tuple[Place, Any]]:
        for knob in self.knobs:
            yield from knob.writes(self.settings(**turned))


def _write(tree: Any, path: str, value: object) -> None:
    """A number in the path picks an item of a list."""
    *branches, leaf = path.split(".")
    try:
        for key in branches:
            tree = tree[int(key)] if isinstance(tree, list) else tree.setdefault(key, {})
        tree[int(leaf) if isinstance(tree, list) else leaf] = value
    except (AttributeError, IndexError, TypeError, ValueError):
        require(False, "knobs", f"the spec has no place for `{path}`")
