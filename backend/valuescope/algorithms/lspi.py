"""Least-squares policy iteration (Lagoudakis and Parr 2003)."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Literal, Self

from valuescope.algorithms.backups import one_step
from valuescope.algorithms.batch import BatchControl, Rounds, Settled, require_linear, solved
from valuescope.algorithms.gathering import Source
from valuescope.algorithms.systems import equations, solve
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.environments.base import Environment
from valuescope.native import Matrix


def _fingerprint(policy: list[Matrix]) -> bytes:
    return blake2b(b"".join(part.tobytes() for part in policy)).digest()


class Lspi(BatchControl):
    """Least-squares policy iteration: solves for a policy's values, improves it, and repeats."""

    kind: Literal["lspi"] = "lspi"

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require_linear(approximator)
        return super().completed(environment, approximator)

    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        """w ← the LSTDQ solution for π, then π ← greedy on w, always from the same data."""
        data = yield from source.gather(q)
        sums = yield from equations(q, one_step(data, source.environment.gamma))
        policy = sums.greedy(q.f.w)
        seen = [_fingerprint(policy)]
        while True:
            A = yield from sums.A(policy)
            system = yield from solve(A, sums.b, now().penalty, len(data.rewards))
            if system.w is not None:
                policy = sums.greedy(system.w)
            new = _fingerprint(policy)
            ending: Settled = "converged" if new == seen[-1] else "cycling" if new in seen else None
            seen.append(new)
            outcome = solved(q, system, ending)
            q = outcome.q
            yield outcome
