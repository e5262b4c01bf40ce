"""Any run, with about ten times its states, weights and samples."""

from contextlib import suppress
from typing import Any

from valuescope.runs.catalog import PARTS
from valuescope.runs.spec import parse
from valuescope.settings import SpecError

Table = dict[str, Any]
TIMES = 10

_COUNTS = ("features", "trees")
_SIDES = ("groups", "tiles", "per_dimension", "order", "degree", "intervals")


def _scaled(size: Any, factor: float) -> Any:
    return [_scaled(n, factor) for n in size] if isinstance(size, list) else round(size * factor)


def _grown(part: Table, names: tuple[str, ...], factor: float) -> Table:
    return {name: _scaled(part[name], factor) for name in names if part.get(name)}


def _parts_of(launch: Table) -> Table:
    return {part: launch[part] for part in PARTS}


def enlarged(launch: Table, weights: bool = True) -> Table:
    """Each part grows if it can: a problem on a plane has no states to add, for example."""
    parsed = parse(_parts_of(launch))
    environment, approximator, algorithm = (parsed.model_dump()[part] for part in PARTS)
    side = TIMES ** (1 / parsed.environment.space.dimensions)
    data = _grown(algorithm.get("data") or {}, ("steps", "episodes", "uniform"), TIMES)
    changes = {
        "environment": _grown(environment, ("states", "jump"), TIMES),
        "approximator": _grown(approximator, _COUNTS, TIMES)
        | _grown(approximator, _SIDES, side)
        | _grown(approximator, ("hidden",), TIMES**0.5),
        "algorithm": {"data": data} if data else {},
    }
    if not weights:
        del changes["approximator"]
    for part, change in changes.items():
        tried = launch | {part: launch[part] | change}
        with suppress(SpecError):
            parse(_parts_of(tried))
            launch = tried
    return launch
