"""The approximate value function: v̂(s, w), or q̂(s, a, w) with one output per action."""

import numpy as np

from valuescope.approximators.features import Encoder, Features, FeatureTable, look_up
from valuescope.native import Indices, Matrix, Struct, Vector, call, inline, kernel


class ValueFunction(Struct):
    encoder: Encoder
    rows: Indices
    """On a finite problem, where each state's features lie in the table. Otherwise empty."""
    features: int
    w: Vector
    """One block of `features` weights per output."""
    q: Vector
    """Where `evaluate` leaves the outputs."""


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
def dot(weights: Vector, first: np.uint64, x: Features) -> float:
    total = 0.0
    for k in range(x.start, x.stop):
        total += weights[first + x.index[k]] * x.value[k]
    return total


@inline
def value(f: ValueFunction, x: Features, a: int) -> float:
    """Output `a` at x."""
    return dot(f.w, block(f, a), x)


@inline
def evaluate(f: ValueFunction, x: Features) -> None:
    """f.q ← every output at x."""
    for a in range(len(f.q)):
        f.q[a] = value(f, x, a)


@inline
def add_gradient(f: ValueFunction, x: Features, a: int, amount: float) -> None:
    """w ← w + amount · ∇(output `a` at x)."""
    first = block(f, a)
    for k in range(x.start, x.stop):
        f.w[first + x.index[k]] += amount * x.value[k]


@kernel
def evaluate_table(f: ValueFunction, table: FeatureTable, out: Matrix) -> None:
    """out[i, a] ← output `a` at state i of a feature table."""
    for i in range(len(out)):
        evaluate(f, look_up(table, i))
        for a in range(len(f.q)):
            out[i, a] = f.q[a]
