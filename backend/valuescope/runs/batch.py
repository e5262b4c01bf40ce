"""A run of a method that learns from a whole set of transitions, an iteration at a time."""

import time
from collections import deque
from collections.abc import Iterator
from typing import Literal

import numpy as np

from valuescope import limits
from valuescope.algorithms.batch import Batch, Round
from valuescope.algorithms.bellman_residual import BellmanResidual
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.systems import SINGULAR, System
from valuescope.algorithms.trials import Trials
from valuescope.approximators.regression import FitError
from valuescope.environments.sampling import Transitions
from valuescope.native import Matrix
from valuescope.runs.measures import (
    ExactErrors,
    ShownSamples,
    finite_bellman_error,
    sampled_bellman_error,
)
from valuescope.runs.run import Curves, Outcome, Run
from valuescope.runs.snapshot import Curve, Fitted, Iteration, LinearSystem, Snapshot, Spectrum
from valuescope.runs.spec import Spec
from valuescope.settings import require
from valuescope.work import SLICE_SECONDS, Work, finish

_HISTORY_ITERATIONS, _HISTORY_STATES = 20, 1000
_MATRIX_CELLS = 64
_SLOW_SCORE_EVERY = 10
_DIVERGENCE = (
    "Fitting bootstrapped targets can magnify errors at every iteration. Regressors that average, "
    "such as `neighbors` and `extra_trees`, cannot; a larger `ridge` or a smaller γ may also help."
)


def _described(system: System) -> LinearSystem:
    """A large matrix is shown as the means of its blocks."""
    A, eigenvalues = system.A, system.eigenvalues
    edges = np.unique(np.linspace(0, len(A), _MATRIX_CELLS + 1).astype(int))
    sums, widths = np.add.reduceat(np.add.reduceat(A, edges[:-1], 1), edges[:-1]), np.diff(edges)
    return LinearSystem(
        matrix=sums / np.outer(widths, widths),
        size=len(A),
        samples=system.samples,
        condition=system.condition,
        eigenvalues=None
        if eigenvalues is None
        else Spectrum(real=eigenvalues.real.copy(), imaginary=eigenvalues.imag.copy()),
    )


class BatchRun(Run):
    """An iteration may take many slices. Until its last, the run shows the one before."""

    unit = "iterations"

    def __init__(self, spec: Spec, algorithm: Batch) -> None:
        super().__init__(spec)
        environment = self.environment
        self.source = Source(
            algorithm.source, environment, algorithm.policies(environment)[1], spec.seed
        )
        self._rounds = algorithm.learn(self.source, self.approximation)
        self._work: Work[None] | None = None
        self._fitting: float | None = None
        scored = algorithm.control and environment.simulated and len(environment.actions) > 1
        self._trials = Trials(environment, spec.seed) if scored else None
        self._outputs: Matrix | None = None
        self._errors = ExactErrors(spec, self.exact, self.drawn_outputs())
        self._scores = [self._errors.at(self.drawn_outputs())]
        """The metrics after 0, 1, 2, … iterations."""
        self._late_score: dict[str, float] = {}
        self._history: deque[Iteration] = deque(maxlen=_HISTORY_ITERATIONS)
        self._system: System | LinearSystem | None = None
        self._shown: ShownSamples | None = None
        self._fitted: Fitted | None = None

    def counts(self) -> dict[str, int]:
        return self.source.counts() | {"iterations": len(self._scores) - 1}

    def _learn(self, goal: dict[str, int]) -> None:
        deadline, last = time.perf_counter() + SLICE_SECONDS, goal["iterations"]
        while not self._ending and len(self._scores) <= last and time.perf_counter() < deadline:
            self._work = self._work or self._iterate()
            try:
                with np.errstate(all="ignore"):
                    self._fitting = next(self._work)
            except StopIteration:
                self._work = self._fitting = None
            except FitError as error:
                self._ending, self._fitting = Outcome("failed", str(error)), None
        if self._ending:
            self.close()

    def close(self) -> None:
        self._rounds.close()
        self._work = self._fitting = None

    def _iterate(self) -> Work[None]:
        while not isinstance(outcome := next(self._rounds), Round):
            yield outcome
        self._system = outcome.system
        if outcome.ending == "singular":
            raise FitError(SINGULAR)
        q, iteration = outcome.q, len(self._scores)
        outputs = q.evaluate(q.drawn) if self.exact.values is not None else None
        fitted = self._describe_fit(outcome)
        numbers = (q.f.w, outputs, fitted["fitted"] if fitted else None)
        if not all(n is None or np.abs(n).max(initial=0) <= limits.MAGNITUDE for n in numbers):
            reason = f"The numbers passed 10¹⁵ at iteration {iteration:,}. {_DIVERGENCE}"
            self._ending = Outcome("diverged", reason)
            return
        metrics = yield from self._measure(outcome, outputs, fitted)
        self.approximation, self._outputs, self._fitted = q, outputs, fitted
        self._scores.append(metrics)
        self._late_score = {}
        if self.spec.algorithm.control and 0 < (q.space.states or 0) <= _HISTORY_STATES:
            values = self.drawn_outputs()
            self._history.append(
                Iteration(iteration=iteration, action_values=values, policy=values.argmax(axis=1))
            )
        if outcome.ending:
            self._ending = Outcome("finished", outcome.ending)

    def _describe_fit(self, outcome: Round) -> Fitted | None:
        if not (fit := outcome.fit):
            return None
        if not self._shown or self._shown.backups is not fit.backups:
            self._shown = ShownSamples(fit.backups, outcome.q)
        return self._shown.describe(outcome.q, fit)

    def _measure(
        self, outcome: Round, outputs: Matrix | None, fitted: Fitted | None
    ) -> Work[dict[str, float]]:
        q, fit, spec = outcome.q, outcome.fit, self.spec
        metrics: dict[str, float] = {}
        due = not spec.approximator.slow_to_score or len(self._scores) % _SLOW_SCORE_EVERY == 0
        if self._trials and due:
            metrics |= yield from self._trials.score(q)
        if outputs is not None:
            metrics |= self._errors.after_iteration(outputs)
        if outcome.system:
            metrics["condition"] = outcome.system.condition
        if fit and fitted and self._shown:
            metrics["fit_error"] = self._shown.error(fitted)
            if q.space.states:
                metrics |= finite_bellman_error(fit.backups, q.evaluate(q.drawn))
            elif isinstance(spec.algorithm, BellmanResidual):
                metrics |= yield from sampled_bellman_error(fit, q, self.environment, spec.seed)
        return metrics

    def drawn_outputs(self) -> Matrix:
        if self._outputs is None:
            self._outputs = super().drawn_outputs()
        return self._outputs

    def _metrics(self) -> dict[str, float]:
        """An iteration that was not scored when it ended is scored when it is looked at."""
        latest = self._scores[-1]
        if self._trials and "greedy_steps" not in latest and not self._late_score:
            self._late_score = finish(
                Trials(self.environment, self.spec.seed).score(self.approximation)
            )
        return self._late_score | latest

    @property
    def curve_unit(self) -> Literal["iterations"]:
        return "iterations"

    def curves(self) -> Curves:
        points, curves = [*self._scores[1:-1], self._metrics()][: len(self._scores) - 1], {}
        for name in self._metrics():
            pairs = [(k, point[name]) for k, point in enumerate(points, 1) if name in point]
            x, y = np.array(pairs, float).reshape(-1, 2).T.copy()
            curves[name] = Curve(x=x, y=y)
        return Curves(curves, 0)

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        snapshot["history"], snapshot["fitting"] = list(self._history), self._fitting
        if isinstance(self._system, System):
            self._system = _described(self._system)
        if self._system:
            snapshot["system"] = self._system
        if self._fitted:
            snapshot["samples"] = self._fitted
        return snapshot

    def transitions(self) -> Iterator[Transitions]:
        require(self.source.held, "format", "this run has gathered no transitions yet")
        return iter(self.source.held)
