"""The minimiser of the squared Bellman error on a set of transitions."""

from collections.abc import Callable
from typing import Literal, Self

from valuescope.algorithms.backups import Backups, one_step
from valuescope.algorithms.batch import BatchControl, Fit, Round, Rounds, Settled, solved
from valuescope.algorithms.descent import Descent, DescentSettings
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.systems import Equations, System, equations, solve
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.design import Square, block_diagonal
from valuescope.environments.base import Environment
from valuescope.native import Vector
from valuescope.work import Work

_MOST_HALVINGS = 30


class BellmanResidual(DescentSettings, BatchControl):
    """Minimises Σ [r + γ max q(s′, ·) − q(s, a)]². Where transitions are noisy, that is not Q*."""

    kind: Literal["bellman_residual"] = "bellman_residual"

    live = ("alpha",)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"iterations": 50}

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        backups = one_step((yield from source.gather(q)), source.environment.gamma)
        if q.settings.linear:
            yield from self._gauss_newton(q, backups)
        else:
            yield from _residual_gradient(q, backups.in_order(), source, now)

    def _loss(self, sums: Equations, w: Vector) -> float:
        total = self.penalty * float(w @ w)
        for part, q_next in zip(sums.parts, sums.next_values(w), strict=True):
            delta = part.backups.targets(q_next) - part.here.X @ w[part.block]
            total += float(part.backups.weights @ delta**2)
        return total

    def _best_for_policy(self, sums: Equations, w: Vector, samples: int) -> Work[System]:
        """With the maximising actions held fixed, the loss is Σ (r − dᵀw)², where d = x − γx′."""
        policy = sums.greedy(w)
        C = yield from sums.coupling(policy)
        ahead: list[Square] = [0] * len(sums.parts)
        b = sums.b.copy()
        for part, chances in zip(sums.parts, policy, strict=True):
            backups, there = part.backups, part.there
            for a_next, other in enumerate(sums.parts):
                weights = backups.weights * backups.discounts * chances[:, a_next]
                ahead[a_next] += yield from there.products(there, weights * backups.discounts)
                b[other.block] -= there.X.T @ (weights * backups.rewards)
        A = sums.fixed - C - C.T + block_diagonal(ahead)
        return (yield from solve(A, b, self.penalty, samples))

    def _gauss_newton(self, q: Approximation, backups: Backups) -> Rounds:
        """Steps toward the best weights for the present maximisers, as far as lowers the loss."""
        sums, samples = (yield from equations(q, backups)), len(backups.rewards)
        fit, loss = backups.merged(q.space.states), self._loss(sums, q.f.w)
        while True:
            w, before = q.f.w, loss
            system = yield from self._best_for_policy(sums, w, samples)
            if system.w is None:
                yield solved(q, system)
                return
            for halvings in range(_MOST_HALVINGS):
                tried = w + (system.w - w) / 2**halvings
                if (lower := self._loss(sums, tried)) < loss:
                    q, loss = q.with_weights(tried), lower
                    break
                yield 1
            targets = fit.targets((yield from q.at_slowly(fit.next_states)))
            ending: Settled = "converged" if loss >= before * (1 - 1e-9) else None
            yield Round(q, ending, system, Fit(fit, targets))


def _residual_gradient(
    q: Approximation, backups: Backups, source: Source, now: Callable[[], DescentSettings]
) -> Rounds:
    descent = Descent(q, backups, now, source.rng)
    yield from descent.prepare()
    while True:
        yield from descent.fit(backups.rewards, backups.discounts)
        yield Round(descent.q, fit=Fit(backups, backups.targets((yield from descent.ahead()))))
