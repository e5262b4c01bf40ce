"""Fitted Q-iteration (Ernst, Geurts and Wehenkel 2005; with a network, Riedmiller 2005)."""

from collections.abc import Callable
from typing import Literal, Self

from valuescope.algorithms.backups import Backups, one_step
from valuescope.algorithms.batch import BatchControl, Fit, Round, Rounds
from valuescope.algorithms.descent import Descent, DescentSettings
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.ridge import RidgeRegression
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.regression import Regression, Regressor
from valuescope.environments.base import Environment
from valuescope.settings import Probability, require


class FittedQ(DescentSettings, BatchControl):
    """Freezes the targets r + γ max q(s′, ·), fits a regression to them, and repeats."""

    kind: Literal["fitted_q"] = "fitted_q"
    regather: bool = False
    """Each iteration after the first has new data, gathered ε-greedily on the latest fit."""
    epsilon: Probability = 0.3
    """When regathering, the chance ε of a random action."""

    refits = True
    live = ("alpha", "epsilon")

    def solved_weights(self, weights: int, size: Size) -> int:
        return size.features

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        possible = not (self.regather and self.source.dataset)
        require(possible, "regather", "a dataset is fixed: give `steps`, `episodes` or `uniform`")
        return super().completed(environment, approximator)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"iterations": environment.sweeps}

    def _regression(
        self, source: Source, q: Approximation, backups: Backups, now: Callable[[], Self]
    ) -> Regression:
        if isinstance(q.settings, Regressor):
            return q.settings.regression(q, backups, source.rng)
        if q.settings.linear:
            return RidgeRegression(q, backups, self.penalty)
        return Descent(q, backups, now, source.rng)

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        blank, epsilon = q, None
        while True:
            data = yield from source.gather(q, epsilon)
            backups = one_step(data, source.environment.gamma)
            backups = backups.merged(q.space.states) if q.settings.linear else backups.in_order()
            q_next = yield from q.at_slowly(backups.next_states)
            regressor = q.settings.family == "regressor"
            regression = self._regression(source, blank if regressor else q, backups, now)
            yield from regression.prepare()
            # With nothing to bootstrap from, another fit would have the same targets.
            final = not (
                backups.discounts.any() or self.regather or isinstance(regression, Descent)
            )
            while True:
                targets = backups.targets(q_next)
                yield from regression.fit(targets)
                q = regression.q
                yield Round(q, "converged" if final else None, fit=Fit(backups, targets))
                if self.regather:
                    break
                q_next = yield from regression.ahead()
            epsilon = now().epsilon
