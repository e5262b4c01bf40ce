"""The eligibility trace z, at a cost per step that does not depend on the number of weights.

Fading the trace only changes its common factor `scale`. With linear features, adding a multiple
of it to the weights only changes the common debt `owed`. Both are folded into the arrays when
`scale` strays far from 1, and only at the places that were traced recently. Nothing is cut short:
an entry is forgotten only once it is too small to change a weight's last digit.
"""

import numpy as np

from valuescope.approximators.features import Features, FeatureTable, look_up
from valuescope.approximators.function import ValueFunction, block, dot, value
from valuescope.native import call, inline, kernel

_SMALLEST_SCALE = 1e-4
_NEGLIGIBLE = 1e-20


@inline
def settle(f: ValueFunction) -> None:
    """Folds `owed` into `w` and `scale` into `z`."""
    owed, scale, kept = f.owed, f.scale, 0
    f.owed, f.scale = 0.0, 1.0
    if not f.linear:
        for i in range(len(f.z)):
            f.z[i] = f.z[i] * scale if abs(f.z[i] * scale) > _NEGLIGIBLE else 0.0
    for k in range(f.traced_count):
        i = f.traced[k]
        f.w[i] += owed * f.z[i]
        f.is_traced[i] = keep = abs(f.z[i] * scale) > _NEGLIGIBLE
        f.z[i] = f.z[i] * scale if keep else 0.0
        f.traced[kept] = i
        kept += keep
    f.traced_count = kept


@inline
def fade(f: ValueFunction, factor: float) -> None:
    """z ← factor · z."""
    f.scale *= factor
    if not _SMALLEST_SCALE < f.scale < 1 / _SMALLEST_SCALE:
        settle(f)


@inline
def raise_entry(f: ValueFunction, i: np.uint64, change: float) -> None:
    """Adds to one stored entry, which owes nothing for the steps before it."""
    f.z[i] += change
    f.w[i] -= f.owed * change
    if not f.is_traced[i]:
        f.is_traced[i] = True
        f.traced[f.traced_count] = i
        f.traced_count += 1


@inline
def accumulate(f: ValueFunction, x: Features, a: int, amount: float) -> None:
    """z ← z + amount · ∇(output `a` at x). x must be where `f` was last evaluated."""
    first, stored = block(f, a), amount / f.scale
    if f.linear:
        for k in range(x.start, x.stop):
            raise_entry(f, first + x.index[k], stored * x.value[k])
    else:
        call(f.backward, f, a, stored, f.z)


@inline
def replace(f: ValueFunction, x: Features, a: int, amount: float) -> None:
    """zᵢ ← amount, for each binary feature i that is on."""
    first, stored = block(f, a), amount / f.scale
    for k in range(x.start, x.stop):
        raise_entry(f, first + x.index[k], stored - f.z[first + x.index[k]])


@inline
def overlap(f: ValueFunction, x: Features, a: int) -> float:
    """z · x, for linear features."""
    return f.scale * dot(f.z, block(f, a), x)


@inline
def add_trace(f: ValueFunction, amount: float) -> None:
    """w ← w + amount · z."""
    step = amount * f.scale
    if f.linear:
        f.owed += step
    else:
        for i in range(len(f.w)):
            f.w[i] += step * f.z[i]


@kernel
def trace_gradient(f: ValueFunction, table: FeatureTable, a: int) -> None:
    """z ← z + ∇(output `a`) at the first state of a table."""
    x = look_up(table, 0)
    value(f, x, a)
    accumulate(f, x, a, 1.0)
