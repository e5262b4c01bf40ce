"""The mean of each prediction method's update, over the states that it visits."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from valuescope.algorithms.incremental import MONTE_CARLO, Backup
from valuescope.analysis.evaluation import Evaluation, afford
from valuescope.analysis.markov import geometric_sum
from valuescope.approximators.design import densified
from valuescope.native import Vector

Linear: TypeAlias = Any
"""A matrix, dense or sparse."""


def _mean_traces(ev: Evaluation, backup: Backup, X: Linear) -> Linear:
    """Z = Σₖ (γλPᵀ)ᵏ DX over k < n, so the mean update is Zᵀ times each state's mean δ."""
    n = min(backup.n, ev.horizon or math.inf)
    if n == 1 or not ev.P.nnz:
        return sparse.diags_array(ev.mu) @ X
    decayed, X = sparse.csr_array(ev.gamma * backup.lam * ev.P.T), densified(X)
    if math.isinf(n) and backup.rule != "replacing":
        return geometric_sum(decayed, ev.mu[:, None] * X)
    shares: Iterator[Vector] = ev.lookahead_weights(n)
    Z = np.zeros(X.shape)
    for k, share in enumerate(shares):
        afford(k if math.isinf(n) else n, decayed, X.shape[1])
        before, carried = Z, decayed @ Z
        Z = share[:, None] * X + (carried * (X == 0) if backup.rule == "replacing" else carried)
        if ev.horizon is None and np.abs(Z - before).max() <= 1e-15 * np.abs(Z).max():
            break
    return Z


def mean_update(ev: Evaluation, backup: Backup, X: Linear) -> tuple[Linear, Vector]:
    """L and c such that, at values v, the mean update to the weights of X is α (c − Lv)."""
    D, gamma = sparse.diags_array(ev.mu), ev.gamma
    if backup == MONTE_CARLO and ev.horizon is None:
        return (D @ X).T, X.T @ (ev.mu * ev.values)
    Z = _mean_traces(ev, backup, X)
    L, c = (Z - gamma * (ev.P.T @ Z)).T, Z.T @ ev.r
    if backup.rule == "residual":  # add the mean of −γδx′
        arrivals = sparse.diags_array(ev.P.T @ ev.mu)
        paid = ev.model.under(ev.target * ev.model.move_rewards).T @ ev.mu
        L, c = L + gamma * (gamma * (arrivals @ X) - D @ (ev.P @ X)).T, c - gamma * (X.T @ paid)
    return L, c
