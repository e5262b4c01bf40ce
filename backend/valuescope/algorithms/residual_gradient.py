"""The naive residual-gradient algorithm (Sutton and Barto, Section 11.5)."""

from typing import Literal

from valuescope.algorithms.agent import Agent, estimate, look, next_value, step_size, take_step
from valuescope.algorithms.incremental import Backup, Prediction
from valuescope.algorithms.lens import note
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.traces import accumulate, add_trace, fade
from valuescope.environments.world import running
from valuescope.native import Call, kernel


@kernel
def residual_gradient(agent: Agent) -> None:
    """w ← w + α ρ δ [∇v̂(S) − γ∇v̂(S′)]. The trace gathers the bracket, at the same weights."""
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    look(agent, x)
    while running(world):
        _, rho = take_step(agent)
        target = world.reward + world.gamma * next_value(agent, x_next)
        if not world.terminated:
            accumulate(f, x_next, 0, -world.gamma)
        v, alpha = estimate(agent, x, 0), step_size(agent)
        delta = target - v
        accumulate(f, x, 0, 1.0)
        add_trace(f, alpha * rho * delta)
        note(agent.lens, world.t - 1, 0, v, delta, alpha, rho, 0.0)
        fade(f, 0.0)
        x, x_next = x_next, x


class ResidualGradient(Prediction):
    """True gradient descent on the squared TD error. It is stable, but ends up worse than TD."""

    kind: Literal["residual_gradient"] = "residual_gradient"

    @property
    def backup(self) -> Backup:
        return Backup(rule="residual")

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        return residual_gradient.bind(agent)
