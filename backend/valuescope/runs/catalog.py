"""Every kind of part, its settings, and what it combines with."""

import inspect
import json
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, get_args

import numpy as np
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.algorithms import AnyAlgorithm
from valuescope.algorithms.batch import Batch, BatchControl
from valuescope.algorithms.descent import DescentSettings
from valuescope.approximators import AnyApproximator
from valuescope.datasets import Dataset
from valuescope.environments import AnyEnvironment
from valuescope.runs.datasets import Finder, read_file
from valuescope.runs.spec import parse
from valuescope.settings import Settings, SpecError

PARTS: dict[str, dict[str, type[Settings]]] = {
    part: {model.model_fields["kind"].default: model for model in get_args(union)}
    for part, union in [
        ("environment", AnyEnvironment),
        ("approximator", AnyApproximator),
        ("algorithm", AnyAlgorithm),
    ]
}


class Kind(TypedDict):
    """`combines_with` lists, for each of the other two parts, the kinds that can run with this."""

    family: str
    description: str
    schema: dict[str, Any]
    combines_with: dict[str, list[str]]


class Example(TypedDict):
    """Specs to run side by side."""

    id: str
    title: str
    runs: list[dict[str, Any]]


class OnDatasets(TypedDict):
    """The approximators and algorithms that run together on a dataset, by its kind of state."""

    numbered: list[list[str]]
    continuous: list[list[str]]


class Idle(TypedDict):
    """An algorithm's settings that do nothing: with each family of approximator, on a dataset,
    and while each switch in `without` is off."""

    with_family: dict[str, list[str]]
    on_dataset: list[str]
    without: dict[str, list[str]]


class Catalog(TypedDict):
    """Each of `combinations` is an environment, approximator and algorithm that run together.
    `idle` is by the kind of algorithm."""

    environments: dict[str, Kind]
    approximators: dict[str, Kind]
    algorithms: dict[str, Kind]
    combinations: list[list[str]]
    on_datasets: OnDatasets
    idle: dict[str, Idle]
    examples: list[Example]
    limits: dict[str, float]


def _runs(kinds: tuple[str, ...], find: Finder = read_file, **algorithm: object) -> bool:
    spec: dict[str, Any] = {part: {"kind": kind} for part, kind in zip(PARTS, kinds, strict=True)}
    spec["algorithm"] |= algorithm
    try:
        parse(spec, find)
    except SpecError:
        return False
    return True


def _on_dataset(states: list[float]) -> list[list[str]]:
    """Tried on two transitions between these states."""
    column, two = np.array(states, float)[:, None], np.arange(2)
    tiny = Dataset(column, two, ("0", "1"), np.ones(2), column, two > 0, two == 0, ("state",), two)
    pairs = product(PARTS["approximator"], PARTS["algorithm"])
    return [[*p] for p in pairs if _runs(("dataset", *p), lambda _: tiny, data={"dataset": "tiny"})]


def _idle(method: type[Batch]) -> Idle:
    """A ridge is for solving linear systems, and descent for the other models that have weights."""
    descent = [name for name in DescentSettings.model_fields if issubclass(method, DescentSettings)]
    regathers = "regather" in method.model_fields
    return Idle(
        with_family={"linear": descent, "nonlinear": ["ridge"], "regressor": ["ridge", *descent]},
        on_dataset=["behavior"] * issubclass(method, BatchControl) + ["regather"] * regathers,
        without={"regather": ["epsilon"]} if regathers else {},
    )


def _describe(part: str, kind: str, combinations: list[dict[str, str]]) -> Kind:
    model, ours = PARTS[part][kind], [c for c in combinations if c[part] == kind]
    return Kind(
        family=getattr(model, "family", part),
        description=inspect.getdoc(model) or "",
        schema=model.model_json_schema(),
        combines_with={
            f"{p}s": list(dict.fromkeys(c[p] for c in ours)) for p in PARTS if p != part
        },
    )


@cache
def catalog() -> Catalog:
    triples = [list(kinds) for kinds in product(*PARTS.values()) if _runs(kinds)]
    named = [dict(zip(PARTS, kinds, strict=True)) for kinds in triples]
    environments, approximators, algorithms = (
        {kind: _describe(part, kind, named) for kind in kinds} for part, kinds in PARTS.items()
    )
    return Catalog(
        environments=environments,
        approximators=approximators,
        algorithms=algorithms,
        combinations=triples,
        on_datasets=OnDatasets(numbered=_on_dataset([1, 2]), continuous=_on_dataset([0.5, 1.5])),
        idle={kind: _idle(m) for kind, m in PARTS["algorithm"].items() if issubclass(m, Batch)},
        examples=json.loads(files("valuescope").joinpath("lessons/examples.json").read_bytes()),
        limits={name.lower(): n for name, n in vars(limits).items() if name.isupper()},
    )
