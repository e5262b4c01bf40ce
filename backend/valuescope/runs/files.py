"""A run as a file: its recipe and its results. The results are what count in another version."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Final, Literal, cast

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from valuescope import limits
from valuescope.algorithms.batch import Batch
from valuescope.runs.datasets import Finder, csv_parts, read_bytes
from valuescope.runs.encoding import require_encodable
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Curve, Edit, Measure, Snapshot
from valuescope.runs.spec import Spec
from valuescope.settings import Items, SpecError, require
from valuescope.version import __version__

FORMAT: Final = "valuescope-run"
Name = Annotated[str, Field(max_length=200)]
_TOLERANCE = 1e-6
"""Of each array's largest number. It allows for the rounding of another machine."""


class Results(Snapshot):
    curves: dict[Measure, Curve]


class RunFile(Results):
    """`dataset` is the CSV text of the transitions that the spec names, if it names any."""

    format: Literal["valuescope-run"]
    version: Literal[1]
    made_by: Name
    name: Name | None
    spec: dict[str, Any]
    edits: Annotated[Items[Edit], Field(max_length=limits.EDITS)]
    dataset: str | None


_RESULTS, _RUN_FILE = TypeAdapter(Results), TypeAdapter(RunFile)


def results_of(run: Run) -> Results:
    return cast("Results", {**run.snapshot(), "curves": run.curves().by_name})


def read_results(content: bytes) -> Results:
    return _RESULTS.validate_json(content)


def run_file(spec: Spec, edits: list[Edit], results: Results, name: str | None = None) -> RunFile:
    logged = spec.algorithm.source.logged if isinstance(spec.algorithm, Batch) else None
    recipe = {
        "format": FORMAT,
        "version": 1,
        "made_by": __version__,
        "name": name,
        "spec": spec.model_dump(mode="json"),
        "edits": edits,
    }
    dataset = b"".join(csv_parts([logged], spec.environment)).decode() if logged else None
    return cast("RunFile", {**recipe, **results, "dataset": dataset})


def is_run_file(content: object) -> bool:
    return isinstance(content, dict) and content.get("format") == FORMAT


def read_run_file(content: Any) -> RunFile:
    require(is_run_file(content), "format", "this is not a run that Valuescope exported")
    newer = "a newer Valuescope exported this run: upgrade to open it"
    require(
        not isinstance(content.get("version"), int) or content["version"] <= 1, "version", newer
    )
    try:
        file = _RUN_FILE.validate_python(content)
    except ValidationError as error:
        raise SpecError.from_pydantic(error.errors()[0]) from None
    require_encodable(file)
    return file


def own_dataset(file: RunFile) -> Finder:
    """Whatever the spec names, a file brings its transitions with it."""
    return lambda _: read_bytes((file["dataset"] or "").encode())


def _numbers(results: Mapping[str, Any]) -> dict[str, Any]:
    """A condition number is left out: where it is large, rounding decides it."""
    numbers = {k: results[k] for k in ("weights", "values", "action_values") if k in results}
    numbers |= {f"metrics.{name}": value for name, value in results["metrics"].items()}
    for name, curve in results["curves"].items():
        numbers |= {f"curves.{name}.{axis}": curve[axis] for axis in "xy"}
    return {name: array for name, array in numbers.items() if "condition" not in name}


def check_shapes(results: Results, blank: Run) -> None:
    """Refuses results that cannot be those of the run `blank`, which need not have learnt."""
    ours = blank.snapshot()
    for name in ("weights", "values", "action_values", "policy"):
        shapes = [np.shape(cast("Any", found.get(name))) for found in (results, ours)]
        require(shapes[0] == shapes[1], name, f"the spec gives this the shape {shapes[1]}")
    axes = [[len(axis) for axis in found["axes"] or []] for found in (results, ours)]
    require(axes[0] == axes[1], "axes", f"the spec gives these the lengths {axes[1]}")
    for name, curve in results["curves"].items():
        require(len(curve["x"]) == len(curve["y"]), f"curves.{name}", "x and y differ in length")


def differences(claimed: Results, run: Run) -> Iterator[str]:
    """The names of the results that `run`, replayed to the same moment, does not bear out."""
    found = results_of(run)
    counts: list[Literal["steps", "episodes", "iterations"]] = [run.unit]
    for unit in [*counts, "episodes"] if run.unit == "steps" else counts:
        if found[unit] != claimed[unit]:
            yield unit
    if claimed["status"] == "finished" and found["status"] != "finished":
        yield "status"
    ours, theirs = _numbers(found), _numbers(claimed)
    for name in sorted(ours.keys() | theirs.keys()):
        a, b = np.asarray(ours.get(name, np.nan)), np.asarray(theirs.get(name, np.nan))
        if a.shape != b.shape or not np.all(
            np.abs(a - b) <= _TOLERANCE * np.abs(a).max(initial=1e-6)
        ):
            yield name
