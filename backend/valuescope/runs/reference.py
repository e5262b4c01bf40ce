"""The exact answers that a run is measured against."""

import threading

import numpy as np

from valuescope.algorithms.base import Algorithm
from valuescope.algorithms.incremental import Prediction
from valuescope.algorithms.lstd import LeastSquaresPrediction
from valuescope.algorithms.policies import FixedPolicies
from valuescope.analysis.evaluation import Evaluation, evaluate
from valuescope.analysis.fixed_points import LinearFit, UnstableError, error_bound
from valuescope.analysis.grid_optimum import POINTS, grid_optimum
from valuescope.analysis.markov import NoExactAnswerError
from valuescope.analysis.optimal import best_actions, optimal_action_values
from valuescope.approximators.approximation import Approximation
from valuescope.native import Matrix, Vector
from valuescope.runs.snapshot import Reference
from valuescope.runs.spec import Spec

_NUMERICAL = (
    f"numerical: the returns of the policy from value iteration on a {POINTS} × {POINTS} grid"
)


class Exact:
    """True values are found at once, since curves need them; the rest when first asked for."""

    def __init__(self, spec: Spec, approximation: Approximation) -> None:
        self._spec, self._approximation = spec, approximation
        self._start = approximation.weights()
        self.evaluation: Evaluation | None = None
        self.q: Matrix | None = None
        self.values: Vector | None = None
        self.mu: Vector | None = None
        self.note: str | None = None
        self._latest: tuple[Algorithm, Reference | None] | None = None
        self._solving = threading.Lock()
        self._fit: LinearFit | None = None
        try:
            self._solve()
        except NoExactAnswerError as error:
            self.note = str(error)

    def _solve(self) -> None:
        environment, algorithm = self._spec.environment, self._spec.algorithm
        if not isinstance(algorithm, FixedPolicies):
            self.q = optimal_action_values(environment)
        elif evaluation := evaluate(environment, *algorithm.policies(environment)):
            if algorithm.control:
                self.q = evaluation.model.action_values(evaluation.values, environment.gamma)
            else:
                even = isinstance(algorithm, LeastSquaresPrediction) and algorithm.source.uniform
                self.evaluation = evaluation.sampled_evenly() if even else evaluation
                self.values = evaluation.values
                self.mu = self.evaluation.mu
        if self.q is not None:
            self.values = self.q.max(axis=1)

    def reference(self, algorithm: Algorithm) -> Reference | None:
        """For the run's own algorithm, whose live settings may have changed."""
        with self._solving:
            if self._latest is None or self._latest[0] is not algorithm:
                self._latest = algorithm, self._reference(algorithm)
            return self._latest[1]

    def _reference(self, algorithm: Algorithm) -> Reference | None:
        environment = self._spec.environment
        if environment.solvable_on_grid and not isinstance(algorithm, FixedPolicies):
            return Reference(
                values=environment.on_grid(grid_optimum(environment)),
                numerical=True,
                note=_NUMERICAL,
            )
        if self.values is None:
            return Reference(values=None, note=self.note) if self.note else None
        if self.q is not None:
            return Reference(
                values=environment.on_grid(self.values),
                action_values=environment.on_grid(self.q),
                optimal=best_actions(self.q) * 1,
            )
        reference = Reference(
            values=environment.on_grid(self.values),
            distribution=None if self.mu is None else environment.on_grid(self.mu),
            numerical=not environment.space.states,
            best_weights=None, best_values=None, best_error=None,
            uniform_weights=None, uniform_values=None,
            limit_weights=None, limit_values=None, limit_error=None,
            stable=None, bound_error=None,
        )  # fmt: skip
        try:
            if self.evaluation and isinstance(algorithm, Prediction | LeastSquaresPrediction):
                self._add_weights(reference, self.evaluation, algorithm)
        except NoExactAnswerError as error:
            reference["note"] = str(error)
            reference["stable"] = False if isinstance(error, UnstableError) else None
        return reference

    def _add_weights(
        self,
        reference: Reference,
        evaluation: Evaluation,
        algorithm: Prediction | LeastSquaresPrediction,
    ) -> None:
        environment, approximation = self._spec.environment, self._approximation
        if not self._spec.approximator.linear:
            raise NoExactAnswerError("a nonlinear approximator has no formula for its limit")
        X = approximation.drawn.matrix(approximation.size.features)
        # The ridge term draws least squares toward 0, wherever the weights began.
        start = self._start * isinstance(algorithm, Prediction)
        fit = self._fit = self._fit or LinearFit(evaluation, X, start)

        def describe(w: Vector) -> tuple[Vector, Vector, float]:
            return w, environment.on_grid(X @ w), evaluation.value_error(X @ w)

        best = describe(fit.best(evaluation.mu))
        reference["best_weights"], reference["best_values"], reference["best_error"] = best
        reference["uniform_weights"], reference["uniform_values"], _ = describe(
            fit.best(evaluation.model.even)
        )
        reference["bound_error"] = error_bound(evaluation, algorithm.backup, best[2])
        lasting_alpha = None
        if isinstance(algorithm, Prediction):
            lasting_alpha = algorithm.alpha or 0 if algorithm.schedule == "constant" else 0
        elif algorithm.source.dataset:
            raise NoExactAnswerError("the limit depends on how the dataset was gathered")
        limit = describe(fit.limit(algorithm.backup, lasting_alpha))
        reference["limit_weights"], reference["limit_values"], reference["limit_error"] = limit
        reference["stable"] = True

    def even(self) -> Vector:
        """Equal weights for the states that have true values, for the unweighted error."""
        model = self.evaluation.model if self.evaluation else self._spec.environment.model()
        return model.even if model and self.values is not None else np.zeros(0)
