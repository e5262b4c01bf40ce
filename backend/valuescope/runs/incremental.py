"""A run of a method that learns as it acts."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
from scipy import sparse

from valuescope import limits
from valuescope.algorithms.base import Algorithm
from valuescope.algorithms.expected import Expectation, sparse_rows
from valuescope.algorithms.incremental import Incremental, Prediction
from valuescope.analysis.mean_updates import mean_update
from valuescope.environments.base import TRAIL
from valuescope.environments.sampling import Transitions, empty_transitions, tape_moves
from valuescope.environments.world import double_memory, recent_states
from valuescope.native import Call, constant
from valuescope.runs.checkpoints import Checkpoints
from valuescope.runs.recorder import COLUMNS, Recorder, Truth, drive, empty_points, measure_now
from valuescope.runs.run import Curves, Outcome, Past, Run, earliest
from valuescope.runs.snapshot import Agent, Curve, Edit, Snapshot
from valuescope.runs.spec import Spec
from valuescope.settings import require
from valuescope.work import SLICE_SECONDS, next_stride

_CHECKPOINT_SECONDS, _SECONDS_PER_WEIGHT = 0.02, 5e-7
"""Learning between checkpoints, so that making them takes a small part of the time."""
_TAPED_STEPS = 100_000


class IncrementalRun(Run):
    def __init__(self, spec: Spec, edits: Sequence[Edit] = ()) -> None:
        super().__init__(spec, edits)
        self.algorithm = algorithm = cast("Incremental", spec.algorithm)
        """The settings that took the latest step."""
        self._stride = 1
        self.agent = algorithm.agent(self.environment, self.approximation, spec.seed)
        self.world = self.agent.world
        self._recorder = Recorder(
            agent=self.agent,
            learner=self._learner(),
            truth=self._truth(),
            episodic=algorithm.has_episodes(self.environment),
            keeps_episodes=algorithm.keeps_episodes,
            points=empty_points(),
        )
        copying = len(self.approximation.f.w) * _SECONDS_PER_WEIGHT
        self.checkpoints = Checkpoints[list[Any]](max(_CHECKPOINT_SECONDS, copying))

    @property
    def rule(self) -> str:
        return self._recorder.learner.kernel_name()

    def _use(self, settings: Algorithm) -> None:
        """Changing λ can call for another kernel, or for other expected updates."""
        if settings is not self.algorithm:
            old, new = self.algorithm, cast("Incremental", settings)
            self.algorithm = new
            expected = isinstance(new, Prediction) and new.expected
            if getattr(new, "trace", None) != getattr(old, "trace", None) or (
                expected and new.backup != old.backup
            ):
                self._recorder.learner = self._learner()
            new.tune(self.agent, self._recorder.learner)

    def _learner(self) -> Call[[]]:
        algorithm, evaluation = self.algorithm, self.exact.evaluation
        if not (evaluation and isinstance(algorithm, Prediction) and algorithm.expected):
            return algorithm.learner(self.agent, self.approximation)
        states = len(evaluation.values)
        K, c = mean_update(evaluation, algorithm.backup, sparse.eye_array(states, format="csr"))
        expectation = Expectation(
            agent=self.agent,
            states=self.approximation.drawn,
            K=sparse_rows(sparse.csr_array(K)),
            K_transposed=sparse_rows(sparse.csr_array(K.T)),
            c=constant(c),
            mu=evaluation.mu,
            v=np.zeros(states),
            e=np.zeros(states),
        )
        return algorithm.expected_learner(expectation, self.approximation)

    def _truth(self) -> Truth:
        values = np.zeros(0) if self.exact.values is None else self.exact.values
        even = constant(self.exact.even())
        mu = even if self.exact.mu is None else self.exact.mu
        return Truth(table=self.approximation.drawn, values=constant(values), mu=mu, even=even)

    def counts(self) -> dict[str, int]:
        return {"steps": self.world.steps, "episodes": self.world.episodes, "iterations": 0}

    def _drive(self, steps: int, episodes: int = limits.STEPS) -> None:
        world = self.world
        while world.steps < steps and world.episodes < episodes and not self.agent.diverged:
            if self.algorithm.keeps_episodes and world.t == len(world.rewards) and not world.over:
                if world.t >= limits.STORED_STEPS:
                    reason = f"an episode outlasted the {world.t:,} steps that can be stored"
                    self._ending = Outcome("failed", f"{reason}: set `environment.max_steps`")
                    return
                double_memory(world)
            self._use(self.edits.in_force(world.steps))
            drive(self._recorder, min(steps, self.edits.next_after(world.steps)), episodes)

    def _learn(self, goal: dict[str, int]) -> None:
        if not self.world.steps:
            self._checkpoint()
        before, began = self.world.steps, time.perf_counter()
        goal = earliest(goal, {"steps": before + self._stride, "episodes": limits.STEPS})
        self._drive(goal["steps"], goal["episodes"])
        done, seconds = self.world.steps - before, time.perf_counter() - began
        if done == self._stride or seconds > SLICE_SECONDS:
            self._stride = next_stride(done, seconds)
        if self.agent.diverged or (self.outcome and not self._sound()):
            self._end_diverged()
        elif self.checkpoints.due(seconds):
            self._checkpoint()

    def _checkpoint(self) -> None:
        self._keep(self.world.steps, self._recorder.save())

    def _keep(self, step: int, state: list[Any]) -> None:
        self.checkpoints.add(step, state, sum(getattr(item, "nbytes", 8) for item in state))

    def _restore(self, step: int, state: list[Any]) -> None:
        self._use(self.edits.in_force(step - 1))
        self._recorder.restore(state)

    def past(self) -> Past:
        if self.world.steps:
            self.checkpoints.mark(self.world.steps, self._recorder.save())
        return Past(self.checkpoints.up_to(self.world.steps), self.curves().by_name)

    def inherit(self, past: Past, position: int) -> None:
        usable = {at: state for at, state in past.checkpoints.items() if 0 < at <= position}
        if not usable or max(usable) <= self.world.steps:
            return
        if not self.world.steps:
            self._checkpoint()
        for at, state in usable.items():
            if at > self.world.steps:
                self._keep(at, state)
        self._restore(max(usable), usable[max(usable)])
        points = np.zeros_like(self._recorder.points)
        for name, k in self._columns().items():
            curve = past.curves[name]
            points[: len(curve["x"]), 0], points[: len(curve["x"]), k] = curve["x"], curve["y"]
        self._recorder.points = constant(points)

    def toward(self, position: int, spare: Run | None = None) -> Run:
        usable = spare and spare.position <= position and spare.edits.made == self.edits.made
        again = spare if spare and usable else IncrementalRun(self.spec, self.edits.made)
        again.checkpoints.budget = self.checkpoints.budget
        again.inherit(self.past(), position)
        return again

    def _sound(self) -> bool:
        numbers = (self.approximation.weights(), self.drawn_outputs())
        return not self.agent.diverged and all(np.abs(n).max() <= limits.MAGNITUDE for n in numbers)

    def _sound_at(self, step: int) -> bool:
        """Goes back to a step by replaying from a checkpoint."""
        self._restore(*self.checkpoints.up_to(step).popitem())
        self._drive(step)
        return self._sound()

    def _cause_of_divergence(self) -> str:
        settings = cast("Incremental", self.edits.in_force(self.world.steps))
        return settings.cause_of_divergence(self.environment, self.spec.approximator)

    def _end_diverged(self) -> None:
        """Returns to the step before the numbers blew up: back in growing leaps, then by halves."""
        broken, leap = self.world.steps, 1
        while (sound := max(0, broken - leap)) and not self._sound_at(sound):
            broken, leap = sound, 2 * leap
        while broken - sound > 1:
            middle = (sound + broken) // 2
            sound, broken = (middle, broken) if self._sound_at(middle) else (sound, middle)
        self._sound_at(sound)
        self.checkpoints.forget_after(sound)
        cause = self._cause_of_divergence()
        self._ending = Outcome("diverged", f"The numbers passed 10¹⁵ at step {broken:,}. {cause}")

    def _columns(self) -> dict[str, int]:
        """The curves that mean something for this run."""
        episodic, exact = self._recorder.episodic, self.exact
        shown = (False, episodic, episodic, exact.mu is not None, exact.values is not None)
        return {name: k for k, name in enumerate(COLUMNS) if shown[k]}

    def curves(self) -> Curves:
        measure_now(self._recorder)
        settled, points = self._recorder.count, self._recorder.points
        is_new = points[settled, 0] > (points[settled - 1, 0] if settled else 0)
        table = points[: settled + int(is_new)].T.copy()
        return Curves(
            {name: Curve(x=table[0], y=table[k]) for name, k in self._columns().items()}, settled
        )

    def _metrics(self) -> dict[str, float]:
        measure_now(self._recorder)
        now = self._recorder.points[self._recorder.count]
        return {
            name: float(now[k]) for name, k in self._columns().items() if name.endswith("error")
        }

    def snapshot(self) -> Snapshot:
        world, snapshot = self.world, super().snapshot()
        if isinstance(self.algorithm, Prediction) and self.algorithm.expected:
            return snapshot
        action = int(world.actions[(world.t - 1) % len(world.actions)]) if world.t else None
        snapshot["agent"] = Agent(
            state=world.state.copy(),
            action=action,
            trail=recent_states(world, TRAIL),
            scene=self.environment.scene(world.hidden),
        )
        return snapshot

    def transitions(self) -> Iterator[Transitions]:
        """No run stores its steps. A new one takes the same steps again, and they are taped."""
        expected = isinstance(self.algorithm, Prediction) and self.algorithm.expected
        require(
            not expected, "format", "expected updates come from the model, not from transitions"
        )
        require(self.world.steps, "format", "this run has taken no steps yet")
        return _replayed(self.spec, self.edits.made, self.world.steps)


def _replayed(spec: Spec, edits: Sequence[Edit], steps: int) -> Iterator[Transitions]:
    again = IncrementalRun(spec, edits)
    tape = tape_moves(again.world)
    while (first := again.world.steps) < steps:
        last = min(steps, first + _TAPED_STEPS)
        tape.out, tape.rows = empty_transitions(last - first, len(again.world.state)), 0
        again._drive(last)
        tape.out.truncated[-1] |= last == steps and not tape.out.terminated[-1]
        yield tape.out
