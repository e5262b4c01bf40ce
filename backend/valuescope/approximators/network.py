"""A fully connected neural network."""

import math
from itertools import pairwise
from typing import Annotated, Literal, Self, get_args

import numpy as np
from pydantic import Field

from valuescope.approximators.backprop import Layers, backward, forward
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Box, Encoder, Features, box, emit
from valuescope.approximators.function import Nonlinear
from valuescope.approximators.table import Table
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Vector, constant, kernel
from valuescope.native.lanes import WIDEST, aligned
from valuescope.settings import Items

Activation = Literal["relu", "sigmoid", "tanh"]
_GAINS = {"relu": 1.4, "sigmoid": 4, "tanh": 1}
"""The spread of weights with which a layer passes on about as much variance as it receives."""


@kernel
def encode(bounds: Box, state: Vector, x: Features) -> None:
    """The state, scaled so that its ranges run from −1 to 1."""
    for d in range(len(state)):
        emit(x, d, 2 * (state[d] - bounds.low[d]) * bounds.scale[d] - 1)


class Network(Approximator):
    """A neural network, with one output per action. It learns its own features."""

    kind: Literal["network"] = "network"
    hidden: Items[Annotated[int, Field(ge=1, le=4096)]] = Field([64], max_length=16)
    """The width of each hidden layer."""
    activation: Activation | None = None
    """The nonlinearity of the hidden units. By default tanh for one layer, and ReLU for more."""
    frozen: bool = False
    """Only the output layer learns, so the hidden layers are fixed random features."""

    family = "nonlinear"

    def completed(self, environment: Environment) -> Self:
        return self.with_defaults(activation="relu" if len(self.hidden) > 1 else "tanh")

    def size(self, space: Space) -> Size:
        """Its features are its inputs. `norm` stands for the squared length of a gradient."""
        norm = (1 + sum(self.hidden)) * (4 if self.activation == "relu" else 1)
        if space.ordered:
            return Size(space.dimensions, space.dimensions, norm)
        return Size(space.states or 0, 1, norm)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return encode.bind(box(space)) if space.ordered else Table().encoder(space, rng)

    def _shapes(self, space: Space, outputs: int) -> list[tuple[int, int]]:
        """Each layer's inputs and units."""
        return list(pairwise([self.size(space).features, *self.hidden, outputs]))

    def weight_count(self, space: Space, outputs: int) -> int:
        return sum((1 + inputs) * units for inputs, units in self._shapes(space, outputs))

    def default_weights(self, space: Space, outputs: int, rng: np.random.Generator) -> Vector:
        """Random, scaled to each layer's inputs, with outputs near 0.

        The first layer's bends spread over the space. Units that saturate start steep, so that an
        update moves nearby states more than distant ones. A ReLU has the same shape at any scale.
        """
        activation, layers = self.activation or "relu", []
        for k, (inputs, units) in enumerate(self._shapes(space, outputs)):
            active = inputs if k else self.size(space).active
            steepness = 1 if k else 2 if activation == "relu" else 8
            spread = 0.1 if k == len(self.hidden) else _GAINS[activation] * steepness
            layers.append(rng.uniform(-spread, spread, units) * (k == 0))
            layers.append(rng.normal(0, spread / np.sqrt(active), inputs * units))
        return np.concatenate(layers)

    def nonlinear(self, space: Space, outputs: int) -> Nonlinear:
        inputs, units = np.transpose(self._shapes(space, outputs))
        sizes, widths = (1 + inputs) * units, np.array([self.size(space).active, *units])
        biases, room = sizes.cumsum() - sizes, WIDEST * math.ceil(max(widths[:-1]) / WIDEST)
        rows = biases[:, None] + np.outer(units, np.arange(1, room + 1))
        layers = Layers(
            activation=get_args(Activation).index(self.activation),
            frozen=self.frozen,
            widths=constant(widths.astype(np.uint32)),
            biases=constant(biases.astype(np.uint32)),
            rows=rows.astype(np.uint32),
            h=aligned(np.zeros(rows.shape)),
            errors=aligned(np.zeros(rows.shape)),
        )
        return Nonlinear(forward.bind(layers), backward.bind(layers))
