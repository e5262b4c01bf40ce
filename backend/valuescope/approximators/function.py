"""The approximate value function: v̂(s, w), or q̂(s, a, w) with one output per action."""

from typing import NamedTuple

import numpy as np

from valuescope.approximators.features import Encoder, Features, FeatureTable, look_up
from valuescope.native import Call, Flags, Indices, Matrix, Struct, Vector, call, inline, kernel


class ValueFunction(Struct):
    """The true weights are `w` + `owed` · `z`, and the true trace `scale` · `z`: see `traces`."""

    encoder: Encoder
    rows: Indices
    """On a finite problem, where each state's features lie in the table. Otherwise empty."""
    features: int
    w: Vector
    """For linear features, one block of `features` weights per output."""
    q: Vector
    """Where `evaluate` leaves the outputs."""

    linear: bool
    forward: Call[["ValueFunction", Features]]
    backward: Call[["ValueFunction", int, float, Vector]]

    z: Vector
    scale: float = 1.0
    owed: float = 0.0
    traced: Indices
    """Its first `traced_count` entries are the places where `z` may be nonzero."""
    traced_count: int = 0
    is_traced: Flags


class Nonlinear(NamedTuple):
    """How an approximator that is not linear in its weights turns features into outputs."""

    forward: Call[[ValueFunction, Features]]
    """Sets `q`."""
    backward: Call[[ValueFunction, int, float, Vector]]
    """Adds a multiple of one output's gradient, at the last `forward`, to a vector."""


NO_GRADIENT: Call[...] = Call(code=0, settings=Struct())
"""Stands in where a kernel is never called."""


@inline
def encode(f: ValueFunction, state: Vector, x: Features) -> None:
    """x ← x(state)."""
    if len(f.rows):
        s = np.uint64(np.int64(state[0]))
        x.start, x.stop = f.rows[s - np.uint64(1)], f.rows[s]
    else:
        x.start = x.stop = 0
        call(f.encoder, state, x)


@inline
def block(f: ValueFunction, a: int) -> np.uint64:
    """Where the weights of output `a` begin."""
    return np.uint64(a * f.features)


@inline
def is_single(x: Features) -> bool:
    """One active feature, as in a table, is common, and costs less than entering a loop."""
    return x.stop - x.start == 1


@inline
def dot(weights: Vector, first: np.uint64, x: Features) -> float:
    total = 0.0
    for k in range(x.start, x.stop):
        total += weights[first + x.index[k]] * x.value[k]
    return total


@inline
def weight(f: ValueFunction, i: np.uint64) -> float:
    return float(f.w[i] + f.owed * f.z[i] if f.owed else f.w[i])


@inline
def linear_value(f: ValueFunction, x: Features, a: int) -> float:
    first = block(f, a)
    if is_single(x):
        return float(weight(f, first + x.index[x.start]) * x.value[x.start])
    v = 0.0
    for k in range(x.start, x.stop):
        v += weight(f, first + x.index[k]) * x.value[k]
    return v


@inline
def value(f: ValueFunction, x: Features, a: int) -> float:
    """Output `a` at x."""
    if f.linear:
        return linear_value(f, x, a)
    call(f.forward, f, x)
    return float(f.q[a])


@inline
def three_values(f: ValueFunction, x: Features, a: int) -> tuple[float, float, float]:
    """Linear outputs a, a + 1 and a + 2. Their sums overlap, and take little longer than one."""
    first, second, third = block(f, a), block(f, a + 1), block(f, a + 2)
    q0 = q1 = q2 = 0.0
    for k in range(x.start, x.stop):
        i, x_i = x.index[k], x.value[k]
        q0 += weight(f, first + i) * x_i
        q1 += weight(f, second + i) * x_i
        q2 += weight(f, third + i) * x_i
    return q0, q1, q2


@inline
def evaluate(f: ValueFunction, x: Features) -> None:
    """f.q ← every output at x."""
    if f.linear:
        q, a = f.q, 0
        while a + 3 <= len(q):
            q[a], q[a + 1], q[a + 2] = three_values(f, x, a)
            a += 3
        while a < len(q):
            q[a] = linear_value(f, x, a)
            a += 1
    else:
        call(f.forward, f, x)


@inline
def greatest(f: ValueFunction, x: Features) -> float:
    """The largest output at x."""
    evaluate(f, x)
    best: float = f.q[0]
    for a in range(1, len(f.q)):
        best = max(best, f.q[a])
    return best


@inline
def add_gradient(f: ValueFunction, x: Features, a: int, amount: float) -> None:
    """w ← w + amount · ∇(output `a` at x). x must be where `f` was last evaluated."""
    w, first = f.w, block(f, a)
    if not f.linear:
        call(f.backward, f, a, amount, w)
    elif is_single(x):
        w[first + x.index[x.start]] += amount * x.value[x.start]
    else:
        for k in range(x.start, x.stop):
            w[first + x.index[k]] += amount * x.value[k]


@kernel
def evaluate_table(
    f: ValueFunction, table: FeatureTable, start: int, stop: int, out: Matrix
) -> None:
    """out[i, a] ← output `a` at state i of a feature table, for i from `start` to `stop`."""
    for i in range(start, stop):
        evaluate(f, look_up(table, i))
        for a in range(len(f.q)):
            out[i, a] = f.q[a]
