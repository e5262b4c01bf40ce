"""Optimal action values of a finite problem."""

from functools import lru_cache

import numpy as np

from valuescope.analysis import markov
from valuescope.environments.base import Environment
from valuescope.native import Flags, Matrix, constant


def best_actions(q: Matrix) -> Flags:
    """Which actions are optimal in each state. Rounding does not decide between equal values."""
    best = q.max(axis=1, keepdims=True)
    return np.asarray(q >= best - 1e-10 * np.abs(best) - 1e-14 * np.abs(q).max())


@lru_cache(maxsize=8)
def optimal_action_values(environment: Environment) -> Matrix | None:
    """Q*, by policy iteration from the uniform policy. None where there is no model."""
    if (model := environment.model()) is None:
        return None
    allowed = np.ones(model.rewards.shape, bool)
    for _ in range(1000):
        policy = allowed / allowed.sum(axis=1, keepdims=True)
        v = markov.values(
            model.under(policy), (policy * model.rewards).sum(axis=1), environment.gamma
        )
        q = model.action_values(v, environment.gamma)
        allowed = best_actions(q)
        if np.abs(q.max(axis=1) - v).max() <= 1e-10 * np.abs(v).max():
            return constant(q)
    raise markov.NoExactAnswerError("policy iteration did not settle")
