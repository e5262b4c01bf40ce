"""The forward and backward passes of a fully connected network.

Each layer's weights are a row of biases, then a row for each input. Only nonzero inputs are read,
so a unit that is off, as about half of all ReLU units are, costs nothing. A layer's units are taken
32 at a time, then 8, 2 and 1, by the same code: `like` says how many.
"""

import numpy as np

from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction
from valuescope.native import IndexRows, Indices, Matrix, Struct, Vector, inline, kernel
from valuescope.native.exponential import exp
from valuescope.native.lanes import (
    WIDEST,
    Lanes,
    add,
    at_least,
    divide,
    load,
    lowest_bit,
    multiply,
    multiply_add,
    nonzero,
    store,
    total,
    width,
    zeros,
)

RELU, SIGMOID, TANH = range(3)


class Layers(Struct):
    """Row k of each matrix is about what flows into layer k. They are padded with zeros."""

    activation: int
    frozen: bool
    widths: Indices
    """Of the nonzero features, then of each layer."""
    biases: Indices
    """Where each layer's biases begin among the weights."""
    rows: IndexRows
    """Where each input's row of weights begins."""
    h: Matrix
    errors: Matrix
    """The output's derivative with respect to each of `h`, times the amount to add."""


@inline
def activate(activation: int, z: Lanes) -> Lanes:
    if activation == RELU:
        return at_least(z, 0.0)
    scale = 1.0 if activation == SIGMOID else 2.0  # tanh z = 2 σ(2z) − 1
    return add(divide(scale, add(1.0, exp(multiply(z, -scale)))), 1 - scale)


@inline
def through(activation: int, h: Lanes, errors: Lanes) -> Lanes:
    """From errors at units' outputs h to those at their sums. A ReLU that is off was given none."""
    if activation == RELU:
        return errors
    if activation == SIGMOID:
        return multiply(errors, multiply(h, multiply_add(h, -1.0, 1.0)))
    return multiply(errors, multiply_add(multiply(h, -1.0), h, 1.0))


@inline
def inputs_on(net: Layers, layer: int, first: int) -> int:
    """A bit for each nonzero input from `first` on. Features are nonzero, and need no look."""
    if layer == 0:
        return int((1 << min(WIDEST, net.widths[0] - first)) - 1)
    return int(nonzero(load(net.h[layer], first, zeros(WIDEST))))


@inline
def sum_inputs(net: Layers, f: ValueFunction, layer: int, j: int, like: Lanes) -> int:
    """Works out units from j on, for as many whole blocks as there are. Returns the next unit."""
    h, rows = net.h[layer], net.rows[layer]
    while j + width(like) <= net.widths[layer + 1]:
        z = load(f.w, net.biases[layer] + j, like)
        for first in range(0, net.widths[layer], WIDEST):
            on = inputs_on(net, layer, first)
            while on:
                k, on = np.uint64(first + lowest_bit(on)), on & (on - 1)
                z = multiply_add(h[k], load(f.w, rows[k] + j, like), z)
        if layer + 1 == len(net.biases):
            store(f.q, j, z)
        else:
            store(net.h[layer + 1], j, activate(net.activation, z))
        j += width(like)
    return j


@kernel
def forward(net: Layers, f: ValueFunction, x: Features) -> None:
    for k in range(x.stop - x.start):
        net.h[0, k] = x.value[x.start + k]
        net.rows[0, k] = (x.index[x.start + k] + 1) * net.widths[1]
    for layer in range(len(net.biases)):
        j = sum_inputs(net, f, layer, 0, zeros(WIDEST))
        j = sum_inputs(net, f, layer, j, zeros(8))
        j = sum_inputs(net, f, layer, j, zeros(3))
        j = sum_inputs(net, f, layer, j, zeros(2))
        sum_inputs(net, f, layer, j, zeros(1))


@inline
def pass_back(net: Layers, w: Vector, out: Vector, layer: int, j: int, deltas: Lanes) -> None:
    """For units from j on: adds h · deltas to `out`, and w · deltas to the errors of the inputs."""
    h, rows, errors, bias = net.h[layer], net.rows[layer], net.errors[layer], net.biases[layer] + j
    store(out, bias, add(deltas, load(out, bias, deltas)))
    for first in range(0, net.widths[layer], WIDEST):
        on = inputs_on(net, layer, first)
        while on:
            k, on = np.uint64(first + lowest_bit(on)), on & (on - 1)
            row, h_k = rows[k] + j, h[k]
            if layer:
                errors[k] += total(multiply(load(w, row, deltas), deltas))
            store(out, row, multiply_add(h_k, deltas, load(out, row, deltas)))


@inline
def pass_blocks(net: Layers, w: Vector, out: Vector, layer: int, j: int, like: Lanes) -> int:
    while j + width(like) <= net.widths[layer + 1]:
        h, errors = load(net.h[layer + 1], j, like), load(net.errors[layer + 1], j, like)
        pass_back(net, w, out, layer, j, through(net.activation, h, errors))
        j += width(like)
    return j


@inline
def clear_errors(net: Layers, layer: int) -> None:
    for first in range(0, net.widths[layer], WIDEST):
        store(net.errors[layer], first, zeros(WIDEST))


@kernel
def backward(net: Layers, f: ValueFunction, a: int, amount: float, out: Vector) -> None:
    """Adds to `out`, which may be the weights. In the output layer only unit `a` has a part."""
    last = len(net.biases) - 1
    clear_errors(net, last)
    pass_back(net, f.w, out, last, a, add(zeros(1), amount))
    for layer in range(last - 1, last - 1 if net.frozen else -1, -1):
        clear_errors(net, layer)
        j = pass_blocks(net, f.w, out, layer, 0, zeros(WIDEST))
        j = pass_blocks(net, f.w, out, layer, j, zeros(8))
        j = pass_blocks(net, f.w, out, layer, j, zeros(2))
        pass_blocks(net, f.w, out, layer, j, zeros(1))
