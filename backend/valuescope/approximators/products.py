"""Features that are products of one function from each axis."""

import numpy as np

from valuescope.approximators.features import Box, Features, box, empty_features
from valuescope.environments.space import Space
from valuescope.native import Struct, inline


class Product(Struct):
    bounds: Box
    order: int
    """The degree, or the number of levels."""
    functions: int
    """How many there are on each axis."""
    axis: Features
    """Room for the nonzero functions of one axis."""


def product(space: Space, order: int, functions: int) -> Product:
    axis = empty_features(order + 1)
    return Product(bounds=box(space), order=order, functions=functions, axis=axis)


@inline
def multiply(x: Features, basis: Product) -> None:
    """Replaces x by all its products with the features in `basis.axis`, which is then emptied."""
    axis, start = basis.axis, np.int64(x.start)
    count, factors = np.int64(x.stop) - start, np.int64(axis.stop)
    for i in range(count - 1, -1, -1):
        index, value = x.index[start + i] * basis.functions, x.value[start + i]
        first = np.uint64(start + i * factors)
        for j in range(axis.stop):
            x.index[first + np.uint64(j)] = index + axis.index[j]
            x.value[first + np.uint64(j)] = value * axis.value[j]
    x.stop = int(start + count * factors)
    axis.stop = 0
