"""TD with gradient correction (Sutton and Barto, Section 11.7)."""

from typing import Literal, Self

import numpy as np
from pydantic import Field

from valuescope.algorithms.agent import Agent, estimate, look, next_value, step_size, take_step
from valuescope.algorithms.expected import Expectation, add_gradients, find_errors
from valuescope.algorithms.incremental import Backup, Prediction, step_size_for
from valuescope.algorithms.lens import note
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.approximators.features import look_up
from valuescope.approximators.function import ValueFunction, add_gradient, dot, value
from valuescope.environments.base import Environment
from valuescope.environments.world import running
from valuescope.native import Call, Struct, Vector, kernel
from valuescope.settings import require


class Corrected(Struct):
    agent: Agent
    h: ValueFunction
    """A second linear function, which learns to predict δ."""
    beta: float


class ExpectedCorrected(Struct):
    model: Expectation
    h: ValueFunction
    beta: float
    surprises: Vector


@kernel
def tdc(method: Corrected) -> None:
    """w ← w + αρ [δx − γ (h·x) x′] and h ← h + βρ (δ − h·x) x."""
    agent, h = method.agent, method.h
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    look(agent, x)
    while running(world):
        _, rho = take_step(agent)
        v_next, v = next_value(agent, x_next), estimate(agent, x, 0)
        delta = world.reward + world.gamma * v_next - v
        predicted, alpha = value(h, x, 0), step_size(agent)
        add_gradient(f, x, 0, alpha * rho * delta)
        if not world.terminated:
            add_gradient(f, x_next, 0, -alpha * rho * world.gamma * predicted)
        add_gradient(h, x, 0, method.beta * rho * (delta - predicted))
        note(agent.lens, world.t - 1, 0, v, delta, alpha, rho, predicted)
        x, x_next = x_next, x


@kernel
def expected_tdc(method: ExpectedCorrected) -> None:
    """The mean of both updates. With K = D(I − γP), the correction γPᵀDXh is (D − Kᵀ)Xh."""
    model, h, agent = method.model, method.h, method.model.agent
    while running(agent.world):
        find_errors(model)
        predicted = model.v
        for s in range(len(predicted)):
            predicted[s] = value(h, look_up(model.states, s), 0)
        for s in range(len(predicted)):
            method.surprises[s] = model.e[s] - model.mu[s] * predicted[s]
            model.e[s] = method.surprises[s] + dot(
                predicted, np.uint64(0), look_up(model.K_transposed, s)
            )
        add_gradients(agent.f, model.states, model.e, step_size(agent))
        add_gradients(h, model.states, method.surprises, method.beta)
        agent.world.steps += 1


class Tdc(Prediction):
    """TD with a gradient correction: reaches TD's fixed point, and stays stable off-policy."""

    kind: Literal["tdc"] = "tdc"
    beta: float | None = Field(None, ge=0, le=1e6)
    """The step size β of the second weights, which estimate δ. It stays constant."""

    @property
    def backup(self) -> Backup:
        return Backup(rule="corrected")

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require(
            approximator.linear,
            "kind",
            "it needs linear features: `residual_gradient` is stable with any",
        )
        completed = super().completed(environment, approximator)
        share = self._share(environment, approximator) * self._haste(environment)
        return completed.with_defaults(beta=step_size_for(share, environment, approximator))

    def _haste(self, environment: Environment) -> float:
        """β/α by default. Off-policy, stability rests on the second weights keeping ahead."""
        return 10 if self.off_policy(environment) else 1

    def _share(self, environment: Environment, approximator: Approximator) -> float:
        """More than TD's, since the correction cancels much of each step, with room left for β."""
        room = self._largest_share(environment, approximator) / (1 + self._haste(environment))
        return min(5 * super()._share(environment, approximator), room)

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        return tdc.bind(Corrected(agent=agent, h=approximation.twin(), beta=self.beta or 0.0))

    def expected_learner(self, expectation: Expectation, approximation: Approximation) -> Call[[]]:
        h, surprises = approximation.twin(), np.zeros(len(expectation.c))
        return expected_tdc.bind(
            ExpectedCorrected(model=expectation, h=h, beta=self.beta or 0.0, surprises=surprises)
        )
