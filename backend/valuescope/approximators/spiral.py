"""The one-weight nonlinear approximator of Tsitsiklis and Van Roy (1997)."""

import math
from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features
from valuescope.approximators.function import Nonlinear, ValueFunction
from valuescope.approximators.table import Table
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Struct, Vector, constant, kernel
from valuescope.settings import Items, Number, require

Q = np.array([[1, 0.5, 1.5], [1.5, 1, 0.5], [0.5, 1.5, 1]])
L = math.sqrt(3) / 2


class Curve(Struct):
    """V(w) = e^(εw) [a cos Lw + b sin Lw], with a = V₀ and b = QV₀/L, solves V′ = (Q + εI)V.

    A matrix exponential would not do: it multiplies rounding errors by e^(3w).
    """

    epsilon: float
    a: Vector
    b: Vector
    slope: float = 0.0
    """V′ at the last state evaluated."""


@kernel
def forward(curve: Curve, f: ValueFunction, x: Features) -> None:
    w, a, b = f.w[0], curve.a[x.index[x.start]], curve.b[x.index[x.start]]
    growth, cos, sin = math.exp(curve.epsilon * w), math.cos(L * w), math.sin(L * w)
    f.q[0] = growth * (a * cos + b * sin)
    curve.slope = curve.epsilon * f.q[0] + growth * L * (b * cos - a * sin)


@kernel
def backward(curve: Curve, f: ValueFunction, a: int, amount: float, out: Vector) -> None:
    out[0] += amount * curve.slope


class Spiral(Approximator):
    """One weight moves the values of three states along a spiral, outward as it grows."""

    kind: Literal["spiral"] = "spiral"
    epsilon: float = Field(0.05, ge=-10, le=10)
    """How fast the spiral widens."""
    initial_values: Items[Number] = Field([1, 0, -1], min_length=3, max_length=3)
    """V₀, the values at w = 0. They must add up to 0."""

    family = "nonlinear"

    def completed(self, environment: Environment) -> Self:
        require(environment.space.states == 3, "kind", "it needs three states, as `spiral` has")
        size = float(np.abs(self.initial_values).sum())
        balanced = abs(sum(self.initial_values)) < 1e-9 * size
        require(balanced, "initial_values", "they must add up to 0, and not all be 0")
        return self

    def size(self, space: Space) -> Size:
        return Size(3, 1, max(1e-6, float(np.square(self.initial_values).sum())))

    def weight_count(self, space: Space, outputs: int) -> int:
        require(outputs == 1, "kind", "it has state values only: use a prediction method")
        return 1

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        return Table().encoder(space, rng)

    def nonlinear(self, space: Space, outputs: int) -> Nonlinear:
        a = np.array(self.initial_values, float)
        curve = Curve(epsilon=self.epsilon, a=constant(a), b=constant(Q @ a / L))
        return Nonlinear(forward.bind(curve), backward.bind(curve))
