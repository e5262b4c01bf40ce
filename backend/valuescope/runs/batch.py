"""A run of a method that learns from a whole set of transitions, an iteration at a time."""

import copy
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

import numpy as np
from scipy import sparse

from valuescope import limits
from valuescope.algorithms.batch import Batch, Round
from valuescope.algorithms.bellman_residual import BellmanResidual
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.systems import SINGULAR, SMALL, System
from valuescope.algorithms.trials import Trials
from valuescope.approximators.design import densified
from valuescope.approximators.regression import FitError
from valuescope.environments.sampling import Transitions
from valuescope.native import Matrix
from valuescope.runs.checkpoints import Checkpoints
from valuescope.runs.measures import (
    ExactErrors,
    ShownSamples,
    finite_bellman_error,
    sampled_bellman_error,
)
from valuescope.runs.run import Curves, Outcome, Run
from valuescope.runs.snapshot import (
    Curve,
    Edit,
    Fitted,
    Iteration,
    LinearSystem,
    Snapshot,
    Spectrum,
)
from valuescope.runs.spec import Spec
from valuescope.settings import require
from valuescope.work import SLICE_SECONDS, Work, finish

_HISTORY_ITERATIONS, _HISTORY_STATES = 20, 1000
_MATRIX_CELLS = 64
_SLOW_SCORE_EVERY, _MANY_FEATURES = 10, 32
_DIVERGENCE = (
    "Fitting bootstrapped targets can magnify errors at every iteration. Regressors that average, "
    "such as `neighbors` and `extra_trees`, cannot; a larger `ridge` or a smaller γ may also help."
)


def _described(system: System) -> LinearSystem:
    """A large matrix is shown as the means of its blocks."""
    size, eigenvalues = system.size, system.eigenvalues
    edges = np.unique(np.linspace(0, size, _MATRIX_CELLS + 1).astype(int))
    widths = np.diff(edges)
    means = sparse.csr_array((np.repeat(1 / widths, widths), np.arange(size), edges))
    matrix = means @ (means @ system.A).T
    return LinearSystem(
        matrix=densified(matrix).T.copy(),
        size=size,
        samples=system.samples,
        condition=system.condition,
        eigenvalues=None
        if eigenvalues is None
        else Spectrum(real=eigenvalues.real.copy(), imaginary=eigenvalues.imag.copy()),
    )


class BatchRun(Run):
    """An iteration may take many slices. Until its last, the run shows the one before."""

    copies_share_memory = True

    def __init__(self, spec: Spec, edits: Sequence[Edit] = ()) -> None:
        super().__init__(spec, edits)
        environment, algorithm = self.environment, cast("Batch", spec.algorithm)
        self.source = Source(
            algorithm.source, environment, algorithm.policies(environment)[1], spec.seed
        )
        self._blank = self.approximation
        self._settings = settings = [algorithm]
        """Those of the iteration under way, in a list that the method can read."""
        self._rounds = algorithm.learn(self.source, self.approximation, lambda: settings[0])
        self._counts = self.source.counts() | {"iterations": 0}
        self.checkpoints = Checkpoints[BatchRun](1)
        self._work: Work[None] | None = None
        self._fitting: float | None = None
        scored = algorithm.control and environment.simulated and len(environment.actions) > 1
        self._trials = Trials(environment, spec.seed) if scored else None
        wide = spec.approximator.linear and self.approximation.size.active > _MANY_FEATURES
        refitted = algorithm.refits and not environment.space.states
        self._slow_to_score = spec.approximator.slow_to_score or (wide and refitted)
        self._outputs: Matrix | None = None
        self._errors = ExactErrors(spec, self.exact, self.drawn_outputs())
        self._scores = [self._errors.at(self.drawn_outputs())]
        """The metrics after 0, 1, 2, … iterations."""
        self._late_score: dict[str, float] = {}
        self._history: list[Iteration] = []
        self._system: System | LinearSystem | None = None
        self._shown: ShownSamples | None = None
        self._fitted: Fitted | None = None

    def counts(self) -> dict[str, int]:
        return self._counts

    def _stamp(self, changes: Mapping[str, Any]) -> Edit:
        """An iteration that has begun keeps its settings."""
        edit = super()._stamp(changes)
        edit["iterations"] += self._work is not None
        return edit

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
        self._settings[0] = cast("Batch", self.edits.in_force(self.position))
        while not isinstance(outcome := next(self._rounds), Round):
            yield outcome
        system: System | LinearSystem | None = outcome.system
        if outcome.system and outcome.system.size > SMALL:
            system = _described(outcome.system)
        if outcome.ending == "singular":
            self._system = system
            raise FitError(SINGULAR)
        q, iteration = outcome.q, len(self._scores)
        wanted = q.bulk or self.exact.values is not None
        outputs = (yield from q.evaluate_slowly(q.drawn)) if wanted else None
        fitted = self._describe_fit(outcome)
        numbers = (q.f.w, outputs, fitted["fitted"] if fitted else None)
        if not all(n is None or np.abs(n).max(initial=0) <= limits.MAGNITUDE for n in numbers):
            reason = f"The numbers passed 10¹⁵ at iteration {iteration:,}. {_DIVERGENCE}"
            self._ending = Outcome("diverged", reason)
            return
        metrics = yield from self._measure(outcome, outputs, fitted)
        self.approximation, self._outputs, self._fitted = q, outputs, fitted
        self._scores.append(metrics)
        self._counts = self.source.counts() | {"iterations": iteration}
        self._late_score, self._system = {}, system
        if self.spec.algorithm.control and 0 < (q.space.states or 0) <= _HISTORY_STATES:
            values = self.drawn_outputs()
            latest = Iteration(
                iteration=iteration, action_values=values, policy=values.argmax(axis=1)
            )
            self._history = [*self._history, latest][-_HISTORY_ITERATIONS:]
        if self.checkpoints.due(1):
            self.checkpoints.add(iteration, self._still(), self._still_bytes())
        if outcome.ending:
            self._ending = Outcome("finished", outcome.ending)

    def _still(self) -> "BatchRun":
        """A copy that can only be looked at. Of a large fitted model it keeps just the picture."""
        still = copy.copy(self)
        if self.approximation.bulk:
            still._outputs, still.approximation = self.drawn_outputs(), self._blank
        still._work = still._fitting = still._shown = None
        still.checkpoints = Checkpoints(1)
        return still

    def _still_bytes(self) -> int:
        q, samples = self.approximation, self.source.data.expected_samples()
        system = self._system.A.nbytes if isinstance(self._system, System) else 8 * _MATRIX_CELLS**2
        per_sample = 200 if getattr(self.spec.algorithm, "regather", False) else 8
        smoother = per_sample * samples * (q.settings.family == "regressor" and not q.bulk)
        return 21 * len(q.f.w) + 16 * q.outputs * len(q.drawn.rows) + system + smoother

    def toward(self, position: int, spare: Run | None = None) -> Run:
        """An iteration that has been thinned out is learnt again, from the start."""
        stills: dict[int, BatchRun] = self.checkpoints.up_to(position)
        if position in stills:
            return stills[position]
        usable = isinstance(spare, BatchRun) and spare.source is not self.source
        if spare and usable and spare.position <= position and spare.edits.made == self.edits.made:
            return spare
        return BatchRun(self.spec, self.edits.made)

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
        due = not self._slow_to_score or len(self._scores) % _SLOW_SCORE_EVERY == 0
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
        latest = self._scores[self.position]
        whole = self.approximation is not self._blank or not self.position
        if self._trials and whole and "greedy_steps" not in latest and not self._late_score:
            self._late_score = finish(
                Trials(self.environment, self.spec.seed).score(self.approximation)
            )
        return self._late_score | latest

    def curves(self) -> Curves:
        points, curves = [*self._scores[1 : self.position], self._metrics()][: self.position], {}
        for name in self._metrics():
            pairs = [(k, point[name]) for k, point in enumerate(points, 1) if name in point]
            x, y = np.array(pairs, float).reshape(-1, 2).T.copy()
            curves[name] = Curve(x=x, y=y)
        return Curves(curves, 0)

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        snapshot["history"], snapshot["fitting"] = self._history, self._fitting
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
