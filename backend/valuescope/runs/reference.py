"""The exact answers that a run is measured against."""

from functools import cached_property

from valuescope.algorithms.base import Prediction
from valuescope.analysis.evaluation import Evaluation, evaluate
from valuescope.analysis.fixed_points import LinearFit
from valuescope.analysis.markov import NoExactAnswerError
from valuescope.analysis.optimal import best_actions, optimal_action_values
from valuescope.native import Matrix, Vector
from valuescope.runs.run import Run
from valuescope.runs.snapshot import Reference


class Exact:
    """True values are found at once, since curves need them; the rest when first asked for."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._start = run.approximation.weights()
        self.evaluation: Evaluation | None = None
        self.q: Matrix | None = None
        self.values: Vector | None = None
        self.mu: Vector | None = None
        self._note: str | None = None
        try:
            self._solve()
        except NoExactAnswerError as error:
            self._note = str(error)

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
        on_grid = self._run.on_grid
        if self.values is None:
            return Reference(values=None, note=self._note) if self._note else None
        if self.q is not None:
            return Reference(
                values=self.values, action_values=self.q, optimal=best_actions(self.q) * 1
            )
        reference = Reference(
            values=on_grid(self.values),
            distribution=None if self.mu is None else on_grid(self.mu),
            best_weights=None, best_values=None, best_error=None,
            limit_weights=None, limit_values=None, limit_error=None,
        )  # fmt: skip
        try:
            self._add_weights(reference)
        except NoExactAnswerError as error:
            reference["note"] = str(error)
        return reference

    def _add_weights(self, reference: Reference) -> None:
        run, evaluation = self._run, self.evaluation
        assert evaluation and isinstance(run.spec.algorithm, Prediction)
        X = run.approximation.drawn.matrix(run.approximation.size.features)
        fit = LinearFit(evaluation, X, self._start)

        def describe(w: Vector) -> tuple[Vector, Vector, float]:
            return w, run.on_grid(X @ w), evaluation.value_error(X @ w)

        best = describe(fit.best())
        reference["best_weights"], reference["best_values"], reference["best_error"] = best
        limit = describe(fit.limit(run.spec.algorithm.backup))
        reference["limit_weights"], reference["limit_values"], reference["limit_error"] = limit
