"""What a study asks for, and the runs that follow from that."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any

from pydantic import Field, JsonValue, ValidationError

from valuescope import limits
from valuescope.algorithms.batch import Batch
from valuescope.datasets import Dataset
from valuescope.runs.datasets import Finder
from valuescope.runs.edits import Edits
from valuescope.runs.snapshot import Edit
from valuescope.runs.spec import Spec, parse, within
from valuescope.settings import Items, Settings, SpecError, require, require_within

Values = Annotated[Items[JsonValue], Field(min_length=1, max_length=limits.STUDY_RESULTS)]
_PARTS = ("environment", "approximator", "algorithm", "stop")


class StudySpec(Settings):
    """A run, repeated over seeds for every combination of the settings that vary."""

    run: dict[str, Any]
    """A run's spec. What it leaves out gets its default afresh for each combination."""
    seeds: int = Field(100, ge=1, le=limits.STUDY_RUNS)
    """How many. They count up from the run's own seed."""
    vary: dict[str, Values] = Field({}, max_length=16)
    """The values to try for each setting, named by its path, such as `algorithm.alpha`."""
    variants: Annotated[
        Items[dict[str, JsonValue]], Field(min_length=1, max_length=limits.STUDY_RESULTS)
    ] = [{}]
    """Settings that go together, by path, with an optional `label`. Each is crossed with `vary`."""
    edits: Annotated[Items[Edit], Field(max_length=limits.EDITS)] = []
    """Changes that every run makes as it learns."""

    def combinations(self) -> list[dict[str, JsonValue]]:
        """The last setting of `vary` changes fastest."""
        count = len(self.variants) * math.prod(map(len, self.vary.values()))
        require_within(count, limits.STUDY_RESULTS, "vary", "combinations")
        require_within(count * self.seeds, limits.STUDY_RUNS, "seeds", "runs")
        crossed = [
            dict(zip(self.vary, values, strict=True)) for values in product(*self.vary.values())
        ]
        return [variant | values for variant in self.variants for values in crossed]

    def written(self, settings: dict[str, JsonValue]) -> dict[str, Any]:
        spec = self.run
        for path, value in settings.items():
            if path != "label":
                field = f"{'vary' if path in self.vary else 'variants'}.{path}"
                keys = path.split(".")
                known = keys[0] in _PARTS and len(keys) <= 3
                require(known, field, "give a setting's path, such as `algorithm.alpha`")
                spec = _with(spec, keys, value, field)
        return spec


def _with(settings: object, keys: list[str], value: JsonValue, field: str) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise SpecError(field, "this path goes through something that has no settings")
    key, *deeper = keys
    return settings | {
        key: _with(settings.get(key) or {}, deeper, value, field) if deeper else value
    }


@dataclass(frozen=True)
class Variant:
    """One combination. It holds only what can be sent to another process."""

    settings: dict[str, JsonValue]
    written: dict[str, Any]
    edits: list[Edit]
    dataset: Dataset | None
    first_seed: int
    curve_unit: str
    nbytes: int

    def spec(self, seed: int) -> Spec:
        return parse(self.written | {"seed": seed}, lambda _: self.dataset)  # type: ignore[arg-type, return-value]


def _variant(
    study: StudySpec,
    settings: dict[str, JsonValue],
    read: Callable[[dict[str, Any]], Spec],
    find: Finder,
) -> Variant:
    written = study.written(settings)
    try:
        spec = read(written)
    except SpecError as error:
        varied = [p for p in settings if f"{error.field}.".startswith(f"{p}.")]
        field = f"{'vary' if varied[0] in study.vary else 'variants'}" if varied else "run"
        with_these = f" (with {settings})" if settings else ""
        raise SpecError(
            f"{field}.{error.field}".strip("."), error.message + with_these[:300]
        ) from None
    require(spec.seed + study.seeds <= 2**53, "seeds", "the last seed would pass 2⁵³")
    batch = spec.algorithm if isinstance(spec.algorithm, Batch) else None
    with within("edits"):
        Edits(spec, spec.algorithm.unit, study.edits)
    dataset = find(name) if batch and (name := batch.source.dataset) else None
    return Variant(
        settings, written, study.edits, dataset, spec.seed, spec.curve_unit, spec.nbytes()
    )


def read_study(written: object) -> StudySpec:
    try:
        return StudySpec.model_validate(written)
    except ValidationError as error:
        raise SpecError.from_pydantic(error.errors()[0]) from None


def variants_of(
    study: StudySpec,
    find: Finder,
    model: type[Spec],
    check: Callable[[Spec], None] = lambda _: None,
) -> list[Variant]:
    """Raises `SpecError` if any combination cannot run. `model` says what a spec may hold."""
    found: dict[str, Dataset] = {}

    def find_once(name: str) -> Dataset:
        require(not found or name in found, "dataset", "all the runs of a study share one dataset")
        found[name] = found[name] if found else find(name)
        return found[name]

    def read(written: dict[str, Any]) -> Spec:
        spec = parse(written, find_once, model)
        check(spec)
        return spec

    return [_variant(study, settings, read, find_once) for settings in study.combinations()]
