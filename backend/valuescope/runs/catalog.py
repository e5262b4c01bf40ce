"""Every kind of part, its settings, and what it combines with."""

import inspect
from functools import cache
from itertools import product
from typing import Any, get_args

from typing_extensions import TypedDict

from valuescope import limits
from valuescope.algorithms import AnyAlgorithm
from valuescope.approximators import AnyApproximator
from valuescope.environments import AnyEnvironment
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


class Catalog(TypedDict):
    """Each of `combinations` is an environment, approximator and algorithm that run together."""

    environments: dict[str, Kind]
    approximators: dict[str, Kind]
    algorithms: dict[str, Kind]
    combinations: list[list[str]]
    limits: dict[str, float]


def _runs(kinds: tuple[str, ...]) -> bool:
    try:
        parse({part: {"kind": kind} for part, kind in zip(PARTS, kinds, strict=True)})
    except SpecError:
        return False
    return True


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
        limits={name.lower(): n for name, n in vars(limits).items() if name.isupper()},
    )
