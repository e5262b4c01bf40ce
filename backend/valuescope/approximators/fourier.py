"""The Fourier basis (Konidaris et al. 2011) and random cosines (Rahimi and Recht 2007)."""

import math
from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Box, Encoder, Features, box, unit
from valuescope.environments.base import Environment
from valuescope.environments.space import Space, grid_points
from valuescope.native import Matrix, Struct, Vector, constant, inline, kernel

_SERIES = tuple((-(math.pi**2)) ** k / math.factorial(2 * k) for k in range(14, -1, -1))


class Cosines(Struct):
    bounds: Box
    frequencies: Matrix
    """By axis, then by feature."""
    phases: Vector
    amplitude: float


@inline
def cos_pi(t: float) -> float:
    """cos πt, by its series within one period. Unlike the library's, a loop of these vectorises."""
    squared, total = (t - 2 * np.floor(t / 2 + 0.5)) ** 2, 0.0
    for coefficient in _SERIES:
        total = total * squared + coefficient
    return total


@kernel
def encode(cosines: Cosines, state: Vector, x: Features) -> None:
    """xᵢ = amplitude · cos π(ωᵢ·u + φᵢ), where u is the state scaled to the unit cube."""
    index, value, count = x.index[x.start :], x.value[x.start :], len(cosines.phases)
    for i in range(count):
        index[i], value[i] = i, cosines.phases[i]
    for d in range(len(state)):
        u = unit(cosines.bounds, state, d)
        for i in range(count):
            value[i] += cosines.frequencies[d, i] * u
    amplitude = cosines.amplitude
    for i in range(count):
        value[i] = amplitude * cos_pi(value[i])
    x.stop = x.start + count


def _encoder(space: Space, frequencies: Matrix, phases: Vector, amplitude: float) -> Encoder:
    by_axis, phases = constant(np.ascontiguousarray(frequencies.T)), constant(phases)
    return encode.bind(
        Cosines(bounds=box(space), frequencies=by_axis, phases=phases, amplitude=amplitude)
    )


class Fourier(Approximator):
    """The Fourier basis cos(π c·s), with the state scaled to run from 0 to 1."""

    kind: Literal["fourier"] = "fourier"
    order: int | None = Field(None, ge=0, le=limits.ACTIVE_FEATURES)
    """Each entry of c runs from 0 to this."""

    def completed(self, environment: Environment) -> Self:
        return self.with_defaults(
            order={1: 10, 2: 5, 3: 3, 4: 2}.get(environment.space.dimensions, 1)
        )

    def size(self, space: Space) -> Size:
        count = ((self.order or 0) + 1) ** space.dimensions
        return Size(count, count, (count + 1) / 2)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        c = grid_points([np.arange((self.order or 0) + 1.0)] * space.dimensions)
        return _encoder(space, c, np.zeros(len(c)), 1)


class RandomFourier(Approximator):
    """Cosines with random frequencies and phases. Together they approximate a Gaussian kernel."""

    kind: Literal["random_fourier"] = "random_fourier"
    features: int | None = Field(None, ge=1, le=limits.ACTIVE_FEATURES)
    """How many cosines there are."""
    length_scale: float | None = Field(None, ge=1e-6, le=1e6)
    """The kernel's σ, as a fraction of each range."""

    def completed(self, environment: Environment) -> Self:
        k = environment.space.dimensions
        scale = {1: 0.08, 2: 0.12, 3: 0.2, 4: 0.25}.get(k, 1.5)
        return self.with_defaults(features=64 if k == 1 else 128, length_scale=scale)

    def size(self, space: Space) -> Size:
        return Size(self.features or 1, self.features or 1, 1)

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        count = self.features or 1
        frequencies = rng.normal(size=(count, space.dimensions)) / (self.length_scale or 1)
        phases = rng.uniform(0, 2 * np.pi, count)
        return _encoder(space, frequencies / np.pi, phases / np.pi, math.sqrt(2 / count))
