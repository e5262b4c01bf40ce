"""The exact answers that a run is measured against."""

from functools import cached_property

import numpy as np

from valuescope.algorithms.incremental import Prediction
from valuescope.analysis.evaluation import Evaluation, evaluate
from valuescope.analysis.fixed_points import LinearFit, UnstableError, error_bound
from valuescope.analysis.grid_optimum import POINTS, grid_optimum
from valuescope.analysis.markov import NoExactAnswerError
from valuescope.analysis.optimal import best_actions, optimal_action_values
from valuescope.native import Matrix, Vector
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Reference

_NUMERICAL = (
    f"numerical: the returns of the policy from value iteration on a {POINTS} × {POINTS} grid"
)


class Exact:
    """True values are found at once, since curves need them; the rest when first asked for."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._start = run.approximation.weights()
        self.evaluation: Evaluation | None = None
        self.q: Matrix | None = None
        self.values: Vector | None = None
        self.mu: Vector | None = None
        self.note: str | None = None
        try:
            self._solve()
        except NoExactAnswerError as error:
            self.note = str(error)

    def _solve(self) -> None:
        environment, algorithm = self._run.environment, self._run.spec.algorithm
        if isinstance(algorithm, Prediction):
            self.evaluation = evaluate(environment, *algorithm.policies(environment))
            if self.evaluation:
                self.values = self.evaluation.values
                self.mu = self.evaluation.mu
        elif (q := optimal_action_values(environment)) is not None:
            self.q, self.values = q, q.max(axis=1)

    @cached_property
    def reference(self) -> Reference | None:
        run = self._run
        if run.environment.solvable_on_grid and run.spec.algorithm.control:
            return Reference(
                values=run.on_grid(grid_optimum(run.environment)), numerical=True, note=_NUMERICAL
            )
        if self.values is None:
            return Reference(values=None, note=self.note) if self.note else None
        if self.q is not None:
            return Reference(
                values=self.values, action_values=self.q, optimal=best_actions(self.q) * 1
            )
        reference = Reference(
            values=run.on_grid(self.values),
            distribution=None if self.mu is None else run.on_grid(self.mu),
            numerical=not run.environment.space.states,
            best_weights=None, best_values=None, best_error=None,
            uniform_weights=None, uniform_values=None,
            limit_weights=None, limit_values=None, limit_error=None,
            stable=None, bound_error=None,
        )  # fmt: skip
        try:
            if self.evaluation and isinstance(run.spec.algorithm, Prediction):
                self._add_weights(reference, self.evaluation, run.spec.algorithm)
        except NoExactAnswerError as error:
            reference["note"] = str(error)
            reference["stable"] = False if isinstance(error, UnstableError) else None
        return reference

    def _add_weights(
        self, reference: Reference, evaluation: Evaluation, algorithm: Prediction
    ) -> None:
        run = self._run
        if not run.spec.approximator.linear:
            raise NoExactAnswerError("a nonlinear approximator has no formula for its limit")
        X = run.approximation.drawn.matrix(run.approximation.size.features)
        fit = LinearFit(evaluation, X, self._start)

        def describe(w: Vector) -> tuple[Vector, Vector, float]:
            return w, run.on_grid(X @ w), evaluation.value_error(X @ w)

        best = describe(fit.best(evaluation.mu))
        reference["best_weights"], reference["best_values"], reference["best_error"] = best
        reference["uniform_weights"], reference["uniform_values"], _ = describe(
            fit.best(evaluation.model.even)
        )
        reference["bound_error"] = error_bound(evaluation, algorithm.backup, best[2])
        lasting_alpha = algorithm.alpha or 0 if algorithm.schedule == "constant" else 0
        limit = describe(fit.limit(algorithm.backup, lasting_alpha))
        reference["limit_weights"], reference["limit_values"], reference["limit_error"] = limit
        reference["stable"] = True

    def even(self) -> Vector:
        """Equal weights for the states that have true values, for the unweighted error."""
        model = self.evaluation.model if self.evaluation else self._run.environment.model()
        return model.even if model and self.values is not None else np.zeros(0)
