"""Scores a greedy policy by trying it in the environment. Every policy meets the same luck."""

import math
from functools import partial
from itertools import pairwise

import numpy as np

from valuescope.approximators.approximation import Approximation
from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction, encode, evaluate
from valuescope.environments.base import Environment
from valuescope.environments.sampling import place
from valuescope.environments.world import World, act, begin
from valuescope.native import Matrix, Struct, Unsigned, Vector, inline, kernel
from valuescope.native.random import Purpose, first_state, stream
from valuescope.work import CORES, Work, in_background, in_slices

_NEGLIGIBLE = 1e-6


class Tests(Struct):
    starts: Matrix
    """Empty if episodes start as they usually do."""
    luck: Unsigned
    returns: Vector
    steps: Vector


@inline
def open_test(tests: Tests, world: World, i: int) -> None:
    world.rng.state = np.uint64(tests.luck) + np.uint64(i << 40)  # type: ignore[assignment]
    tests.returns[i] = tests.steps[i] = 0
    if len(tests.starts):
        place(world, tests.starts[i])
    else:
        begin(world)


@inline
def take(tests: Tests, world: World, i: int, action: int) -> None:
    act(world, action)
    tests.returns[i] += world.gamma ** (world.t - 1) * world.reward if world.reward else 0.0
    tests.steps[i] += 1


@kernel
def play(tests: Tests, world: World, f: ValueFunction, x: Features, start: int, stop: int) -> None:
    """Ties go to the lowest action."""
    for i in range(start, stop):
        open_test(tests, world, i)
        while not world.over:
            encode(f, world.state, x)
            evaluate(f, x)
            best = 0
            for a in range(1, len(f.q)):
                best = a if f.q[a] > f.q[best] else best
            take(tests, world, i, best)


@kernel
def open_one(tests: Tests, world: World, i: int) -> None:
    open_test(tests, world, i)


@kernel
def take_one(tests: Tests, world: World, i: int, action: int) -> None:
    take(tests, world, i, action)


def _horizon(environment: Environment) -> int:
    """A problem that never ends is cut where the discount has made the rest negligible."""
    steps, gamma = min(environment.test_steps, environment.max_steps or math.inf), environment.gamma
    if not environment.episodic and 0 < gamma < 1:
        steps = min(100_000, math.ceil(math.log(_NEGLIGIBLE, gamma)))
    return int(steps)


class Trials:
    def __init__(self, environment: Environment, seed: int) -> None:
        starts, nowhere = environment.test_starts(), np.zeros((0, 0))
        count = starts if isinstance(starts, int) else len(starts)
        self._tests = Tests(
            starts=nowhere if isinstance(starts, int) else starts,
            luck=first_state(seed, Purpose.TESTS),
            returns=np.zeros(count),
            steps=np.zeros(count),
        )
        self._environment = environment.model_copy(update={"max_steps": _horizon(environment)})
        self._worlds: list[World] = []

    def _some_worlds(self, count: int) -> list[World]:
        while len(self._worlds) < count:
            self._worlds.append(self._environment.world(stream(0, Purpose.TESTS)))
        return self._worlds

    def _side_by_side(self, q: Approximation) -> Work[None]:
        """All the tests advance together, so that q is asked once a step."""
        going = dict(enumerate(self._some_worlds(len(self._tests.steps))))
        for i, world in going.items():
            open_one(self._tests, world, i)
        while going:
            actions = q.at(np.array([world.state for world in going.values()])).argmax(axis=1)
            for (i, world), action in zip(going.items(), actions.tolist(), strict=True):
                take_one(self._tests, world, i, action)
            going = {i: world for i, world in going.items() if not world.over}
            yield 1 - len(going) / len(self._worlds)

    def score(self, q: Approximation) -> Work[dict[str, float]]:
        tests = self._tests
        if q.bulk and q.bulk.private_forward:
            cuts = np.linspace(0, len(tests.steps), min(CORES, len(tests.steps)) + 1).astype(int)
            tasks = []
            for world, cut in zip(self._some_worlds(len(cuts) - 1), pairwise(cuts), strict=False):
                own = q.predicting(q.bulk.private_forward())
                tasks.append(partial(play, tests, world, own.f, own.new_features(), *cut))
            yield from in_background(*tasks)
        elif q.bulk:
            yield from self._side_by_side(q)
        else:
            world, x = self._some_worlds(1)[0], q.new_features()
            yield from in_slices(lambda *cut: play(tests, world, q.f, x, *cut), len(tests.steps), 2)
        return {
            "greedy_return": float(tests.returns.mean()),
            "greedy_steps": float(tests.steps.mean()),
        }
