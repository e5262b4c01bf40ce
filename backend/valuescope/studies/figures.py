"""The figures of Sutton and Barto's textbook, defined in `lessons/figures.json`."""

from collections.abc import Callable
from contextlib import closing
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, NotRequired

import numpy as np
from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from valuescope.runs import questions
from valuescope.runs.datasets import read_file
from valuescope.runs.launch import build, one_blas_thread
from valuescope.runs.snapshot import ByState, Problem, Reference, Row
from valuescope.runs.spec import Amount, parse
from valuescope.settings import Settings, SpecError, listing
from valuescope.studies.plan import StudySpec
from valuescope.studies.study import Findings, Study, run_study

_BOOK = "the book"


class Published(Settings):
    """A number to compare with, and how to take ours. `line` is a `label`, or that of a run."""

    what: str
    value: float
    source: str = _BOOK
    take: Literal["last_mean", "least_average", "highest_cost", "value_error", "last_weight"]
    line: str | None = None
    moment: int = -1


class StudyPanel(Settings):
    """`curves` draws each result's mean curve. `averages` draws them against the setting `against`,
    with a line for each `label`."""

    title: str
    plot: Literal["curves", "averages"]
    study: StudySpec
    curve: str
    y_label: str
    y_range: tuple[float, float]
    log_y: bool = False
    against: str | None = None
    x_label: str
    x_times: float = 1
    """The axis shows this multiple of `against`."""
    published: list[Published] = []


class RunsPanel(Settings):
    """Single runs, by label, looked at in each of `moments` or, with none, at their end."""

    title: str
    plot: Literal["values", "cost_to_go", "weights", "footprints"]
    runs: dict[str, dict[str, Any]]
    moments: list[Amount] = []
    probes: list[list[float]] = []
    """The states whose footprints are drawn."""
    published: list[Published] = []


class Figure(Settings):
    id: str
    title: str
    text: str
    panels: list[Annotated[StudyPanel | RunsPanel, Field(discriminator="plot")]]


class Moment(TypedDict):
    steps: int
    episodes: int
    weights: Row
    values: ByState
    metrics: dict[str, float]


class Watched(TypedDict):
    """One run of a panel."""

    label: str
    problem: Problem
    reference: Reference | None
    axes: list[Row] | None
    moments: list[Moment]
    footprints: list[ByState]


class Comparison(TypedDict):
    what: str
    published: float
    ours: float


class Drawn(TypedDict):
    title: str
    runs: NotRequired[list[Watched]]
    study: NotRequired[Findings]
    comparisons: list[Comparison]


@cache
def figures() -> dict[str, Figure]:
    content = files("valuescope").joinpath("lessons/figures.json").read_bytes()
    return {figure.id: figure for figure in TypeAdapter(list[Figure]).validate_json(content)}


def find_figure(name: str) -> Figure:
    if name not in figures():
        raise SpecError("figure", f"there are {listing(figures())}")
    return figures()[name]


def _watch(panel: RunsPanel, label: str) -> Watched:
    with closing(build(parse(panel.runs[label]))) as run:
        moments = []
        for goal in [moment.counts() for moment in panel.moments] or [{}]:
            while not (run.outcome or run.reached(goal)):
                run.advance(goal)
            seen = run.snapshot()
            moments.append(
                Moment(
                    steps=seen["steps"],
                    episodes=seen["episodes"],
                    weights=seen["weights"],
                    values=seen["values"],
                    metrics=seen["metrics"],
                )
            )
        return Watched(
            label=label,
            problem=run.problem,
            reference=run.reference(run.position),
            axes=seen["axes"],
            moments=moments,
            footprints=[questions.probe(run, state)["footprint"] for state in panel.probes],
        )


def _of_runs(runs: list[Watched], number: Published) -> float:
    run = next(run for run in runs if number.line in (None, run["label"]))
    moment = run["moments"][number.moment]
    if number.take == "value_error":
        return moment["metrics"]["value_error"]
    return float(
        -moment["values"].min() if number.take == "highest_cost" else moment["weights"][-1]
    )


def _of_study(findings: Findings, curve: str, number: Published) -> float:
    """The end of a curve is read as the mean of its last tenth, as an eye would smooth it."""
    results = [r for r in findings["results"] if number.line in (None, r["settings"].get("label"))]
    if number.take == "least_average":
        return min(r["averages"][curve]["mean"] for r in results if not r["diverged"]["count"])
    band = results[0]["curves"][curve]
    return float(np.mean(band["mean"][band["x"] > 0.9 * band["x"][-1]]))


def _beside(number: Published, ours: float) -> Comparison:
    source = "" if number.source == _BOOK else f", beside {number.source}"
    return Comparison(what=number.what + source, published=number.value, ours=ours)


def compare_study(panel: StudyPanel, findings: Findings) -> list[Comparison]:
    return [_beside(number, _of_study(findings, panel.curve, number)) for number in panel.published]


def draw(
    panel: StudyPanel | RunsPanel,
    scheduler: str | None = None,
    report: Callable[[Study], None] = lambda _: None,
) -> Drawn:
    if isinstance(panel, StudyPanel):
        findings = run_study(panel.study.model_dump(), scheduler, read_file, report)
        return Drawn(title=panel.title, comparisons=compare_study(panel, findings), study=findings)
    with one_blas_thread():
        runs = [_watch(panel, label) for label in panel.runs]
    comparisons = [_beside(number, _of_runs(runs, number)) for number in panel.published]
    return Drawn(title=panel.title, comparisons=comparisons, runs=runs)
