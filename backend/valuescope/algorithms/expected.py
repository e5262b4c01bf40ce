"""Updates from the model: the mean of what a method would do, over all states at once."""

import numpy as np
from scipy import sparse

from valuescope.algorithms.agent import Agent, estimate, step_size
from valuescope.approximators.features import Features, FeatureTable, look_up
from valuescope.approximators.function import ValueFunction, dot, value
from valuescope.approximators.traces import accumulate, add_trace, fade
from valuescope.environments.world import running
from valuescope.native import Struct, Vector, constant, inline, kernel


class Expectation(Struct):
    """Every prediction method's mean update is α Σₛ eₛ ∇v̂(s), with e = c − Kv̂."""

    agent: Agent
    states: FeatureTable
    K: FeatureTable
    K_transposed: FeatureTable
    c: Vector
    mu: Vector
    v: Vector
    e: Vector


def sparse_rows(matrix: sparse.csr_array) -> FeatureTable:
    entries = Features(
        index=constant(matrix.indices.astype(np.uint32)), value=constant(matrix.data.copy())
    )
    return FeatureTable(rows=constant(matrix.indptr.astype(np.uint32)), features=entries)


@inline
def find_errors(model: Expectation) -> None:
    for s in range(len(model.v)):
        model.v[s] = estimate(model.agent, look_up(model.states, s), 0)
    for s in range(len(model.v)):
        model.e[s] = model.c[s] - dot(model.v, np.uint64(0), look_up(model.K, s))


@inline
def add_gradients(f: ValueFunction, states: FeatureTable, amounts: Vector, alpha: float) -> None:
    """w ← w + α Σₛ amounts[s] ∇v̂(s). The sum is gathered in the trace, so that w holds still."""
    for s in range(len(amounts)):
        x = look_up(states, s)
        value(f, x, 0)
        accumulate(f, x, 0, amounts[s])
    add_trace(f, alpha)
    fade(f, 0.0)


@kernel
def expected_update(model: Expectation) -> None:
    agent = model.agent
    while running(agent.world):
        find_errors(model)
        add_gradients(agent.f, model.states, model.e, step_size(agent))
        agent.world.steps += 1
