"""Least-squares prediction: LSMC, LSTD (Bradtke and Barto 1996) and LSTDQ."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.algorithms.backups import Backups, one_step, to_the_end
from valuescope.algorithms.batch import Batch, Round, Rounds, require_linear, solved
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.incremental import MONTE_CARLO, Backup
from valuescope.algorithms.policies import FixedPolicies
from valuescope.algorithms.systems import equations, solve
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.approximators.design import Square
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions
from valuescope.native import Matrix, Vector


def _rows(policy: Matrix, states: Matrix) -> Matrix:
    """π(·|s) for each of the states."""
    if len(policy) == 1:
        return np.broadcast_to(policy, (len(states), policy.shape[1]))
    return np.asarray(policy[states[:, 0].astype(int) - 1])


class LeastSquaresPrediction(FixedPolicies, Batch):
    """Solves for the values of a fixed policy, taking in more of the data at each iteration."""

    portions: int | None = Field(None, ge=1, le=limits.ITERATIONS)
    """In how many growing portions the data is added. By default, one for each iteration. With as
    many portions as samples, they are added one by one."""

    control = False
    backup: ClassVar[Backup] = Backup()

    @abstractmethod
    def _backups(self, data: Transitions, environment: Environment) -> Backups: ...

    def _next_actions(self, environment: Environment) -> Matrix:
        """The share of each output in the value of s′."""
        return np.ones((1, 1))

    def _ratios(self, data: Transitions, environment: Environment) -> Vector:
        """ρ = π/b, for each transition."""
        target, behavior = np.broadcast_arrays(*self.policies(environment))
        ratios = np.divide(target, behavior, out=np.ones(target.shape), where=behavior > 0)
        return _rows(ratios, data.states)[np.arange(len(data.actions)), data.actions]

    def usual_data(self, environment: Environment) -> dict[str, int]:
        usual = environment.samples
        return {"steps": 100_000} if environment.space.states or "uniform" in usual else usual

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require_linear(approximator)
        return super().completed(environment, approximator)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"iterations": self.portions or 12}

    def lasting(self, stop: dict[str, int]) -> Self:
        return self.with_defaults(portions=max(1, stop.get("iterations", 1)))

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        data, environment = (yield from source.gather(q)), source.environment
        backups, policy = self._backups(data, environment), self._next_actions(environment)
        A: Square = 0
        b = np.zeros(len(q.f.w))
        used, total, portions = 0, len(data.rewards), self.portions or 1
        for portion in range(1, portions + 1):
            grown = math.ceil(total ** math.sqrt(portion / portions))
            more = min(total, portion if portions >= total else grown)
            if more > used:
                sums = yield from equations(q, backups[used:more])
                A += yield from sums.A([_rows(policy, p.backups.next_states) for p in sums.parts])
                b, used = b + sums.b, more
            system = yield from solve(A, b, now().penalty, used)
            if portion == portions:
                yield solved(q, system, "converged")
            else:  # more data may yet make a singular matrix regular
                q = solved(q, system).q
                yield Round(q, system=system)


class Lsmc(LeastSquaresPrediction):
    """Least-squares Monte Carlo: w = (Σ xxᵀ + εI)⁻¹ Σ xG, the best fit to the returns."""

    kind: Literal["lsmc"] = "lsmc"
    descent: float | None = Field(None, gt=0, le=1e6)
    """A step size α. In place of solving, each iteration then takes one gradient step on the mean
    squared error of all the data."""

    backup = MONTE_CARLO
    needs_episodes = True

    def _backups(self, data: Transitions, environment: Environment) -> Backups:
        return to_the_end(data, environment.gamma, self._ratios(data, environment)).of_states()

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        if self.descent is None:
            return super().learn(source, q, now)
        return self._descend(source, q, now, self.descent)

    def _descend(
        self, source: Source, q: Approximation, now: Callable[[], Self], alpha: float
    ) -> Rounds:
        """w ← w + α (b − Aw) / n, which is at rest where Aw = b."""
        data = yield from source.gather(q)
        sums = yield from equations(q, self._backups(data, source.environment))
        A = yield from sums.A([np.ones((len(part.backups.rewards), 1)) for part in sums.parts])
        while True:
            w, n = q.weights(), len(data.rewards)
            q = q.with_weights(w + alpha * (sums.b - A @ w - now().penalty * w) / n)
            yield Round(q)


class Lstd(LeastSquaresPrediction):
    """Least-squares TD: w = (Σ x(x − γx′)ᵀ + εI)⁻¹ Σ xr, where TD(0) settles on this data."""

    kind: Literal["lstd"] = "lstd"

    def _backups(self, data: Transitions, environment: Environment) -> Backups:
        backups = one_step(data, environment.gamma).of_states()
        return replace(backups, weights=self._ratios(data, environment))


class Lstdq(LeastSquaresPrediction):
    """LSTD for the action values of a policy, from any data. It is one step of LSPI."""

    kind: Literal["lstdq"] = "lstdq"

    control = True

    def _backups(self, data: Transitions, environment: Environment) -> Backups:
        return one_step(data, environment.gamma)

    def _next_actions(self, environment: Environment) -> Matrix:
        return self.policies(environment)[0]
