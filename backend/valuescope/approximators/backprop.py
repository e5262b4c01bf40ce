"""The forward and backward passes of a fully connected network.

Each layer's weights are a row of biases, then a row for each input. Layers pass on only their
nonzero outputs, so a unit that is off, as about half of all ReLU units are, costs nothing.
"""

import math

import numpy as np

from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction
from valuescope.native import IndexRows, Indices, Matrix, Struct, Vector, inline, kernel
from valuescope.native.lanes import LANES, load, multiply_add, spread, store, total

RELU, SIGMOID, TANH = range(3)


class Layers(Struct):
    """The matrices have a row for each layer, and describe what flows into it."""

    activation: int
    frozen: bool
    widths: Indices
    firsts: Indices
    """Where each layer's weights begin."""
    sources: IndexRows
    """The inputs that are not 0."""
    inputs: Matrix
    """Their values."""
    counts: Indices
    sums: Matrix
    """Forward, each unit's summed input. Backward, the output's derivative with respect to it."""


@inline
def weighted_sums(w: Vector, sources: Indices, inputs: Vector, out: Vector) -> None:
    """out ← biases + Σₖ inputs[k] · (the row of sources[k]), where `w` begins with the biases."""
    n = len(out)
    wide = n - n % LANES
    for j in range(0, wide, LANES):
        lanes = load(w, j)
        for k in range(len(sources)):
            lanes = multiply_add(spread(inputs[k]), load(w, (sources[k] + 1) * n + j), lanes)
        store(out, j, lanes)
    for j in range(wide, n):
        summed = w[j]
        for k in range(len(sources)):
            summed += inputs[k] * w[np.uint64((sources[k] + 1) * n + j)]
        out[j] = summed


@inline
def activate(net: Layers, layer: int, sums: Vector) -> None:
    """Turns the sums of the layer before into the inputs of this one."""
    sources, inputs, count = net.sources[layer], net.inputs[layer], np.uint64(0)
    if net.activation == RELU:
        for j in range(len(sums)):
            sources[count], inputs[count] = j, sums[j]
            count += np.uint64(not sums[j] <= 0)
    else:
        for j in range(len(sums)):
            if net.activation == SIGMOID:
                sources[j], inputs[j] = j, 1 / (1 + math.exp(-sums[j]))
            else:
                sources[j], inputs[j] = j, 2 / (1 + math.exp(-2 * sums[j])) - 1
        count = np.uint64(len(sums))
    net.counts[layer] = count


@inline
def slope(activation: int, h: float) -> float:
    """The activation's derivative at a unit that is on, from its output."""
    return 1.0 if activation == RELU else h * (1 - h) if activation == SIGMOID else 1 - h * h


@kernel
def forward(net: Layers, f: ValueFunction, x: Features) -> None:
    net.counts[0] = x.stop - x.start
    for k in range(net.counts[0]):
        net.sources[0, k], net.inputs[0, k] = x.index[x.start + k], x.value[x.start + k]
    last = len(net.widths) - 1
    for layer in range(last + 1):
        sums = f.q if layer == last else net.sums[layer, : net.widths[layer]]
        sources = net.sources[layer, : net.counts[layer]]
        weighted_sums(f.w[net.firsts[layer] :], sources, net.inputs[layer], sums)
        if layer < last:
            activate(net, layer + 1, sums)


@inline
def pass_back(w: Vector, out: Vector, row: int, h: float, deltas: Vector) -> float:
    """Adds h · deltas to a row of `out`, and returns deltas · (that row of w, as it was)."""
    wide, lanes = len(deltas) - len(deltas) % LANES, spread(0.0)
    for j in range(0, wide, LANES):
        lanes = multiply_add(load(w, row + j), load(deltas, j), lanes)
        store(out, row + j, multiply_add(spread(h), load(deltas, j), load(out, row + j)))
    summed: float = total(lanes)
    for j in range(wide, len(deltas)):
        summed += w[row + j] * deltas[j]
        out[row + j] += h * deltas[j]
    return summed


@kernel
def backward(net: Layers, f: ValueFunction, a: int, amount: float, out: Vector) -> None:
    """Adds to `out`, which may be the weights. In the output layer only column `a` has a part."""
    last, activation = len(net.widths) - 1, net.activation
    for layer in range(last, last - 1 if net.frozen else -1, -1):
        n, first = np.int64(net.widths[layer]), int(np.int64(net.firsts[layer]))
        deltas, earlier = net.sums[layer, :n], net.sums[layer - 1]
        sources, inputs = net.sources[layer], net.inputs[layer]
        for j in range(0, len(earlier), LANES):
            store(earlier, j, spread(0.0))
        if layer == last:
            out[first + a] += amount
        else:
            pass_back(f.w, out, first, 1.0, deltas)
        for k in range(net.counts[layer]):
            row, h = first + (sources[k] + 1) * n, inputs[k]
            if layer == last:
                delta = amount * f.w[np.uint64(row + a)]
                out[np.uint64(row + a)] += amount * h
            else:
                delta = pass_back(f.w, out, row, h, deltas)
            if layer:
                earlier[sources[k]] = slope(activation, h) * delta
