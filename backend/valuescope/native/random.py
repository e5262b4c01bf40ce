"""Random numbers whose state belongs to a run: SplitMix64 (Steele, Lea and Flood 2014)."""

import math
from enum import IntEnum
from functools import lru_cache

import numpy as np

from valuescope.native.kernels import inline
from valuescope.native.structs import Struct, Unsigned


class Purpose(IntEnum):
    """One seed gives an independent stream for each of these."""

    ENVIRONMENT = 0
    AGENT = 1
    APPROXIMATOR = 2
    DATA = 3
    TESTS = 4


class Stream(Struct):
    state: Unsigned


@lru_cache(maxsize=4096)  # a study asks for the same seeds again with each of its settings
def first_state(seed: int, purpose: Purpose) -> int:
    return int(np.random.SeedSequence([purpose, seed]).generate_state(1, np.uint64)[0])


def stream(seed: int, purpose: Purpose) -> Stream:
    return Stream(state=first_state(seed, purpose))


def generator(seed: int, purpose: Purpose) -> np.random.Generator:
    """A stream for NumPy code."""
    return np.random.default_rng([purpose, seed])


@inline
def _bits(rng: Stream) -> np.uint64:
    z = np.uint64(rng.state) + np.uint64(0x9E3779B97F4A7C15)
    rng.state = z  # type: ignore[assignment]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def uniform(rng: Stream) -> float:
    """Uniform on [0, 1)."""
    return float(np.int64(_bits(rng) >> np.uint64(11))) * 2.0**-53


@inline
def below(rng: Stream, n: int) -> int:
    """Uniform on 0, 1, … n − 1, for n below 2²⁰."""
    return int(np.int64(_bits(rng) >> np.uint64(21))) * n >> 43


@inline
def normal(rng: Stream) -> float:
    """Standard normal, by the Box–Muller transform."""
    return math.sqrt(-2 * math.log(1 - uniform(rng))) * math.cos(2 * math.pi * uniform(rng))
