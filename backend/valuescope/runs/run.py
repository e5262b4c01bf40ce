"""What every run has: progress, an outcome, and a value function to look at."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from valuescope.approximators.approximation import Approximation, greatest
from valuescope.environments.sampling import Transitions
from valuescope.native import Matrix, Vector
from valuescope.native.random import Purpose, generator
from valuescope.runs.checkpoints import Checkpoints
from valuescope.runs.edits import Edits
from valuescope.runs.reference import Exact
from valuescope.runs.snapshot import (
    Curve,
    Edit,
    Picture,
    Problem,
    Progress,
    Reference,
    Snapshot,
    Status,
    Tiling,
)
from valuescope.runs.spec import Amount, Spec

_MOST_DRAWN_FEATURES = 64


class Outcome(NamedTuple):
    status: Status
    reason: str | None


class Curves(NamedTuple):
    by_name: dict[str, Curve]
    settled: int
    """How many points are final. One more may follow, for learning since the last of them."""


class Past(NamedTuple):
    checkpoints: dict[int, list[Any]]
    """By position, in order."""
    curves: dict[str, Curve]


def earliest(*goals: dict[str, int]) -> dict[str, int]:
    """The goal that is reached as soon as any of these is."""
    return {unit: min(g[unit] for g in goals if unit in g) for goal in goals for unit in goal}


class Run(ABC):
    """Not safe to share between threads. Looking at a run never changes its numbers."""

    checkpoints: Checkpoints[Any]
    copies_share_memory: ClassVar[bool] = False
    """A run that `toward` returns cannot be used while this one is."""

    def __init__(self, spec: Spec, edits: Sequence[Edit]) -> None:
        """`spec` must be complete."""
        self.spec, self.unit = spec, spec.algorithm.unit
        self.edits = Edits(spec, self.unit, edits)
        self.stop = spec.stop or Amount(steps=0)
        self.environment, self.curve_unit = spec.environment, spec.curve_unit
        outputs = spec.algorithm.outputs(spec.environment)
        self.approximation = Approximation(spec.approximator, spec.environment, outputs, spec.seed)
        self._ending: Outcome | None = None
        self.exact = Exact(spec, self.approximation)
        self._grid = spec.environment.grid()

    @abstractmethod
    def counts(self) -> dict[str, int]:
        """The steps, episodes and iterations so far."""

    @abstractmethod
    def _learn(self, goal: dict[str, int]) -> None:
        """Learns for a slice, but not past any count of `goal`. It may set `_ending`."""

    @abstractmethod
    def curves(self) -> Curves: ...

    @abstractmethod
    def _metrics(self) -> dict[str, float]: ...

    @abstractmethod
    def toward(self, position: int, spare: "Run | None" = None) -> "Run":
        """Another run like this, which `replay` takes to an earlier position, as cheaply as can be.

        `spare` is one that an earlier call returned.
        """

    def past(self) -> Past:
        """What a later build needs to get here without learning it all again."""
        return Past({}, {})

    def inherit(self, past: Past, position: int) -> None:  # noqa: B027
        """Leaps as near to a position as the past of a run like this allows."""

    @abstractmethod
    def transitions(self) -> Iterator[Transitions]:
        """What it has learnt from, in parts. They can be read while the run goes on."""

    def close(self) -> None:  # noqa: B027
        """Abandons any work under way. The run can still be looked at."""

    @property
    def position(self) -> int:
        return self.counts()[self.unit]

    def reference(self, position: int) -> Reference | None:
        """The exact answers, for the settings that take the run on from a position."""
        return self.exact.reference(self.edits.in_force(position))

    def _stamp(self, changes: Mapping[str, Any]) -> Edit:
        return cast("Edit", {**self.counts(), "algorithm": dict(changes)})

    def edit(self, changes: Mapping[str, Any]) -> None:
        """Changes live settings, from the next step or iteration on."""
        self.edits.add(self._stamp(changes))

    def edits_with(self, changes: Mapping[str, Any]) -> list[Edit]:
        """The edits that it would have after these changes."""
        made = [*self.edits.made, self._stamp(changes)] if changes else self.edits.made
        return Edits(self.spec, self.unit, made).made

    def behind(self, position: int) -> bool:
        return self._ending is None and self.position < position

    def replay(self, position: int) -> None:
        """Like `advance`, toward a position that the run is known to have reached."""
        self._learn({self.unit: position})

    def reached(self, goal: dict[str, int]) -> bool:
        counts = self.counts()
        return any(counts[unit] >= n for unit, n in goal.items())

    @property
    def outcome(self) -> Outcome | None:
        """How the run ended, if it has."""
        if self._ending is None and self.reached(self.stop.counts()):
            return Outcome("finished", "limit")
        return self._ending

    def advance(self, goal: dict[str, int]) -> None:
        """Learns for a few milliseconds, and never past `goal` or the run's `stop`."""
        if self.outcome or self.reached(goal):
            return
        self._learn(earliest(goal, self.stop.counts()))

    def progress(self) -> Progress:
        status, reason = self.outcome or Outcome("running", None)
        steps, episodes, iterations = (
            self.counts()[u] for u in ("steps", "episodes", "iterations")
        )
        return Progress(
            status=status, reason=reason, steps=steps, episodes=episodes, iterations=iterations
        )

    def drawn_outputs(self) -> Matrix:
        return self.approximation.evaluate(self.approximation.drawn)

    def picture(self, outputs: Matrix, axes: list[Vector]) -> Picture:
        q = outputs.reshape(*map(len, axes), -1)
        picture = Picture(values=greatest(q), axes=None if self.environment.space.states else axes)
        if self.spec.algorithm.control:
            picture["action_values"], picture["policy"] = q, q.argmax(axis=-1)
        return picture

    def snapshot(self) -> Snapshot:
        learnt = {"weights": self.approximation.weights(), "metrics": self._metrics()}
        picture = self.picture(self.drawn_outputs(), self._grid)
        return cast("Snapshot", {**self.progress(), **picture, **learnt})

    def _tilings(self) -> list[Tiling] | None:
        rng = generator(self.spec.seed, Purpose.APPROXIMATOR)
        partitions = self.spec.approximator.partitions(self.environment.space, rng)
        if partitions is None:
            return None
        firsts = np.cumsum([0, *(math.prod(len(e) - 1 for e in edges) for edges in partitions)])
        return [
            Tiling(first=int(i), edges=edges) for i, edges in zip(firsts, partitions, strict=False)
        ]

    @cached_property
    def problem(self) -> Problem:
        space, features = self.environment.space, self.approximation.size.features
        few = (
            space.dimensions == 1
            and features <= _MOST_DRAWN_FEATURES
            and len(self._grid[0]) <= 1000
        )
        return Problem(
            dimensions=[{"name": name, "low": low, "high": high} for name, low, high in space.axes],
            plane=list(self.environment.plane),
            states=space.states,
            first_state=space.first,
            ordered=space.ordered,
            actions=list(self.environment.actions),
            curve_unit=self.curve_unit,
            scenery=self.environment.scenery(),
            tilings=self._tilings(),
            basis=self.approximation.drawn.matrix(features).T.toarray("C")
            if few and self.spec.approximator.linear
            else None,
        )
