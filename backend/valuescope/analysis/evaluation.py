"""A fixed policy on a finite problem: its true values, and where the agent spends its time."""

import copy
import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice, repeat

import numpy as np
from scipy import sparse

from valuescope.analysis import markov
from valuescope.environments.base import Environment
from valuescope.environments.model import Model
from valuescope.native import Matrix, Vector, constant


def afford(products: float, P: sparse.csr_array, columns: int = 1) -> None:
    """Refuses to multiply by P so often that it would take more than a few seconds."""
    if products * (P.nnz * columns + 30_000) > 4e9:
        raise markov.NoExactAnswerError("it would take too long to compute for these settings")


class Evaluation:
    """The target policy π gives the values; the behaviour b gives the distribution μ."""

    def __init__(self, environment: Environment, model: Model, target: Matrix, behavior: Matrix):
        self.model = model
        self.gamma = environment.gamma
        self.on_policy = bool(np.all(target == behavior))
        self.target = np.broadcast_to(target, model.rewards.shape)
        self.P = model.under(self.target)
        self.r = (self.target * model.rewards).sum(axis=1)
        self.P_behavior = self.P if self.on_policy else model.under(behavior)
        self.values = constant(markov.values(self.P, self.r, self.gamma))
        self._max_steps = environment.max_steps

    @cached_property
    def horizon(self) -> int | None:
        """`max_steps`, unless episodes reach it too seldom to change any digit."""
        if self._max_steps is None:
            return None
        try:
            longest = markov.values(self.P_behavior, np.ones(len(self.r)), 1).max()
        except markov.NoExactAnswerError:
            return self._max_steps
        # By Markov's inequality, at most 1/e of episodes outlast each e × `longest` steps.
        return None if self._max_steps > 36 * math.e * longest else self._max_steps

    def _visits_by_step(self, horizon: int) -> Iterator[Vector]:
        """The expected visits to each state in an episode's first 1, 2, … `horizon` steps."""
        afford(horizon, self.P)
        here, visits, back = self.model.start, np.zeros(len(self.r)), self.P_behavior.T.tocsr()
        for _ in range(horizon):
            visits = visits + here
            yield visits
            here = back @ here

    @cached_property
    def _visits(self) -> Vector:
        if self.horizon is None:
            return markov.long_run_distribution(self.P_behavior, self.model.start)
        return next(islice(self._visits_by_step(self.horizon), self.horizon - 1, None))

    @cached_property
    def mu(self) -> Vector:
        return constant(np.asarray(self._visits / self._visits.sum()))

    def sampled_evenly(self) -> "Evaluation":
        """The same problem, where states are drawn uniformly instead of being visited."""
        even = copy.copy(self)
        even.mu, even.horizon, even.on_policy = constant(self.model.even), None, False
        return even

    def lookahead_weights(self, n: float) -> Iterator[Vector]:
        """For k = n − 1 down to 0: the share of visits to each state that can look k steps on."""
        if self.horizon is None:
            return repeat(self.mu) if math.isinf(n) else repeat(self.mu, int(n))
        latest = islice(self._visits_by_step(self.horizon), int(max(0, self.horizon - n)), None)
        return (visits / self._visits.sum() for visits in latest)

    def chance_of_visit(self) -> Vector:
        """That an episode visits each state: its visits, over its visits once it is reached."""
        if self.horizon is not None or len(self.r) > 3000:
            raise markov.NoExactAnswerError(
                "first visits need uncut episodes, and 3,000 states at most"
            )
        met = self.mu > 0
        visits = np.linalg.inv(np.eye(met.sum()) - self.P_behavior[met][:, met].toarray())
        chances = np.zeros(len(met))
        chances[met] = self.model.start[met] @ visits / visits.diagonal()
        return chances

    def value_error(self, values: Vector) -> float:
        """√VE."""
        return math.sqrt(self.mu @ np.square(values - self.values))


def evaluate(environment: Environment, target: Matrix, behavior: Matrix) -> Evaluation | None:
    """None where there is no model. Runs that share a problem and policies share the answer."""
    return _evaluate(environment, target.tobytes(), behavior.tobytes())


@lru_cache(maxsize=8)
def _evaluate(environment: Environment, *policies: bytes) -> Evaluation | None:
    if (model := environment.model()) is None:
        return None
    target, behavior = (np.frombuffer(p).reshape(-1, len(environment.actions)) for p in policies)
    return Evaluation(environment, model, target, behavior)
