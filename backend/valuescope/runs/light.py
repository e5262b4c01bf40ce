"""Light frames for a crowded network: rounded, deflated, and without what is not drawn."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Literal

import numpy as np

from valuescope.approximators.approximation import greatest
from valuescope.runs.encoding import to_msgpack

_FEW = 256
"""An array with no more numbers than this is always sent, and is not rounded."""
_DRAWN = ("values", "action_values", "policy", "basis", "targets", "fitted")
_STATES = ("trail", "states")


def _rounded(array: Any, bits: int, by_column: bool = False) -> object:
    """Whole numbers n that stand for `low` + n · `step`. Those two repeat along the last axis.

    Each n is sent as its difference from the last of the same `low`, which deflates far better.
    """
    if not isinstance(array, np.ndarray) or array.size <= _FEW:
        return array
    table = array.reshape(-1, array.shape[-1] if by_column else 1)
    low, span = table.min(axis=0), np.ptp(table, axis=0)
    if array.dtype.kind == "i":  # actions, which fit a byte
        bits, step = 8, np.ones(1)
    else:
        step = np.where(span > 0, span / (2**bits - 1), 1)
    levels = np.rint((table - low) / step).astype(int)
    data = np.diff(levels, axis=0, prepend=0).astype(f"<u{bits // 8}").tobytes()
    return {"shape": array.shape, "data": data, "low": low.tolist(), "step": step.tolist()}


def _thinned(curve: Mapping[str, Any]) -> dict[str, Any]:
    """Its first points and its last, and between them points evenly spread on a log axis."""
    count = len(curve["x"])
    kept = np.unique(np.geomspace(1, count, _FEW).round().astype(int)) - 1 if count > _FEW else ...
    return {**curve, "x": curve["x"][kept], "y": curve["y"][kept]}


def _lightened(part: Mapping[str, Any], bits: int, brief: bool) -> dict[str, Any]:
    light = dict(part)
    for name, item in part.items():
        if brief and name.endswith("weights") and np.size(item) > _FEW:
            light[name] = []
        elif brief and name == "action_values" and np.ndim(item) == 3:
            light[name] = _rounded((item == greatest(item)[..., None]).astype(int), bits)
        elif name in _DRAWN or name in _STATES:
            light[name] = _rounded(item, bits, by_column=name in _STATES)
        elif name in ("agent", "samples", "problem"):
            light[name] = _lightened(item, bits, brief)
        elif name == "reference" and item:
            light[name] = {key: _rounded(x, 16) for key, x in _lightened(item, 16, brief).items()}
    return light


def lightened(frame: Mapping[str, Any], bits: Literal[8, 16], brief: bool) -> object:
    """`axes` never change, so they go only with the `problem`.

    A `brief` frame has no weights, unless they are few. On a grid, its action values are 1 for the
    greatest and 0 for the others.
    """
    light = _lightened(frame, bits, brief)
    if "problem" not in light:
        del light["axes"]
    if "fitting" in light:  # a batch method, whose curves are whole in every frame
        light["curves"] = {name: _thinned(curve) for name, curve in light["curves"].items()}
    return light


def _is_numeric(item: object) -> bool:
    return all(map(_is_numeric, item)) if isinstance(item, list) else type(item) in (int, float)


def compacted(content: object) -> object:
    """Any JSON, with its long tables of numbers cut to four digits, which deflate well."""
    if isinstance(content, dict):
        return {name: compacted(item) for name, item in content.items()}
    if not isinstance(content, list):
        return content
    with suppress(ValueError, OverflowError):  # the rows differ in length, or a number is huge
        if _is_numeric(content) and (table := np.array(content, float)).size > _FEW:
            fraction, exponent = np.frexp(table)
            is_whole = (table == np.rint(table)).all()
            return table if is_whole else np.ldexp(np.rint(fraction * 2**14), exponent - 14)
    return [compacted(item) for item in content]


def deflated(content: object, effort: int = 6) -> bytes:
    return zlib.compress(to_msgpack(content), effort)


@cache
def light_encoder(brief: bool) -> Callable[[Any], bytes]:
    """For a visitor's own run. Few share its frames, so they are not worth deflating hard."""
    return lambda frame: deflated(lightened(frame, 16, brief), effort=1)
