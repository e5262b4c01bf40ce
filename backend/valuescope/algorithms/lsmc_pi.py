"""Policy iteration on Monte Carlo returns, by least squares."""

from collections.abc import Callable
from typing import Literal, Self

import numpy as np

from valuescope.algorithms.backups import to_the_end
from valuescope.algorithms.batch import BatchControl, Rounds, require_linear, solved
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.systems import equations, solve
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.approximators.design import Square
from valuescope.environments.base import Environment
from valuescope.settings import Probability, require


class LsmcPi(BatchControl):
    """Fits action values to the returns in a buffer, acts ε-greedily on them, and repeats."""

    kind: Literal["lsmc_pi"] = "lsmc_pi"
    buffer: Literal["keep", "flush"] = "keep"
    """Whether the returns of earlier policies stay in the fit."""
    epsilon: Probability = 0.2
    """The chance ε of a random action, after the first iteration."""

    needs_episodes = True

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require_linear(approximator)
        fixed = "each new policy must act, so a dataset cannot serve: use `lspi` or `fitted_q`"
        require(not self.source.dataset, "data.dataset", fixed)
        return super().completed(environment, approximator)

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        """w ← (Σ xxᵀ + εI)⁻¹ Σ xG over the buffer, where x is x(s, a)."""
        keep, epsilon = self.buffer == "keep", None
        A: Square = 0
        b = np.zeros(len(q.f.w))
        while True:
            data = yield from source.gather(q, epsilon, keep)
            sums = yield from equations(q, to_the_end(data, source.environment.gamma))
            A = keep * A + (yield from sums.A(sums.greedy(q.f.w)))
            b = keep * b + sums.b
            samples = sum(len(part.rewards) for part in source.held)
            outcome = solved(q, (yield from solve(A, b, now().penalty, samples)))
            yield outcome
            q, epsilon = outcome.q, now().epsilon
