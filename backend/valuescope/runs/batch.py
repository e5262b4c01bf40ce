"""A run of a method that learns from a fixed set of transitions, an iteration at a time."""

from collections import deque
from typing import Literal

import numpy as np

from valuescope.algorithms.data import gather, merge_repeats
from valuescope.algorithms.lspi import Lspi, PolicyIteration, SingularError
from valuescope.algorithms.policies import fixed_policy
from valuescope.analysis.optimal import best_actions
from valuescope.native.random import Purpose, stream
from valuescope.runs.reference import Exact
from valuescope.runs.run import Curves, Outcome, Run
from valuescope.runs.snapshot import Curve, Iteration, Reference, Snapshot
from valuescope.runs.spec import Spec

_HISTORY_ITERATIONS, _HISTORY_STATES = 20, 1000


class BatchRun(Run):
    unit = "iterations"

    def __init__(self, spec: Spec, algorithm: Lspi) -> None:
        super().__init__(spec)
        environment = self.environment
        self.exact = Exact(self)
        self._world = environment.world(stream(spec.seed, Purpose.ENVIRONMENT))
        policy = fixed_policy(environment.uniform_policy(), environment.uniform_policy())
        self.data = gather(algorithm.data, self._world, policy, stream(spec.seed, Purpose.AGENT))
        if environment.space.states:
            self.data = merge_repeats(self.data, environment.space.states)
        self._learner = PolicyIteration(
            self.data, self.approximation, environment.gamma, algorithm.ridge
        )
        self._scores: list[dict[str, float]] = []
        self._history: deque[Iteration] = deque(maxlen=_HISTORY_ITERATIONS)

    def counts(self) -> dict[str, int]:
        return {
            "steps": self._world.steps,
            "episodes": self._world.episodes,
            "iterations": len(self._scores),
        }

    def _learn(self, goal: dict[str, int]) -> None:
        while self._ending is None and not self.reached(goal):
            try:
                reason = self._learner.iterate()
            except SingularError as error:
                self._ending = Outcome("failed", str(error))
                return
            self._scores.append(self._metrics())
            if 0 < (self.environment.space.states or 0) <= _HISTORY_STATES:
                q, iteration = self.drawn_outputs(), len(self._scores)
                self._history.append(
                    Iteration(iteration=iteration, action_values=q, policy=q.argmax(axis=1))
                )
            if reason:
                self._ending = Outcome("finished", reason)

    def _metrics(self) -> dict[str, float]:
        if self.exact.q is None:
            return {}
        q = self.drawn_outputs()
        right = best_actions(self.exact.q)[np.arange(len(q)), q.argmax(axis=1)]
        return {
            "policy_errors": float(np.sum(~right)),
            "sup_error": float(np.abs(q - self.exact.q).max()),
        }

    @property
    def curve_unit(self) -> Literal["iterations"]:
        return "iterations"

    def curves(self) -> Curves:
        x = np.arange(1.0, len(self._scores) + 1)
        curves = {
            name: Curve(x=x, y=np.array([s[name] for s in self._scores]))
            for name in self._metrics()
        }
        return Curves(curves, len(x))

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        snapshot["history"] = list(self._history)
        return snapshot

    def reference(self) -> Reference | None:
        return self.exact.reference
