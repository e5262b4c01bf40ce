"""Gradient Monte Carlo (Sutton and Barto, Section 9.3)."""

from typing import Literal

from valuescope.algorithms.agent import Agent, behave, ratio, update
from valuescope.algorithms.base import MONTE_CARLO, Backup, Prediction
from valuescope.approximators.function import encode, value
from valuescope.environments.world import act, running
from valuescope.native import Call, kernel


@kernel
def monte_carlo(agent: Agent) -> None:
    """When the episode ends, for t = 0 … T − 1: w ← w + α [Gₜ − v̂(Sₜ)] ∇v̂(Sₜ).

    Gₜ = ρₜ (Rₜ₊₁ + γ Gₜ₊₁), which overwrites the stored rewards. G_T is 0 at a terminal state,
    and v̂(S_T) where the episode was cut off.
    """
    world, f, x = agent.world, agent.f, agent.x
    while running(world):
        act(world, behave(agent.policy, world.state, agent.rng))
    if not world.over:
        return
    G = 0.0
    if not world.terminated:
        encode(f, world.state, x)
        G = value(f, x, 0)
    for t in range(world.t - 1, -1, -1):
        G = ratio(agent.policy, world.states[t], world.actions[t]) * (
            world.rewards[t] + world.gamma * G
        )
        world.rewards[t] = G
    for t in range(world.t):
        encode(f, world.states[t], x)
        update(agent, x, 0, world.rewards[t], 1.0)


class GradientMc(Prediction):
    """Gradient Monte Carlo: waits for the episode to end, then moves each value toward its return."""

    kind: Literal["gradient_mc"] = "gradient_mc"

    @property
    def backup(self) -> Backup:
        return MONTE_CARLO

    @property
    def keeps_episodes(self) -> bool:
        return True

    def learner(self, agent: Agent) -> Call[[]]:
        return monte_carlo.bind(agent)
