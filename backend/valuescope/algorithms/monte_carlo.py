"""Gradient Monte Carlo, for prediction and control (Sutton and Barto, Section 9.3)."""

from typing import Literal, Self

import numpy as np

from valuescope.algorithms.agent import Agent, look, next_value, output, take_step, update
from valuescope.algorithms.incremental import MONTE_CARLO, Backup, Control, Prediction
from valuescope.algorithms.policies import ratio
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.approximators.function import encode
from valuescope.environments.base import Environment
from valuescope.environments.world import running
from valuescope.native import Call, Struct, Vector, inline, kernel
from valuescope.settings import require


class MonteCarlo(Struct):
    agent: Agent
    last_seen: Vector
    """To count first visits only: the latest episode in which each state was updated. Or empty."""


@inline
def play_episode(agent: Agent) -> float:
    """Acts without learning. Once the episode is over, returns the value of its last state."""
    last_value = 0.0
    look(agent, agent.x)
    while running(agent.world):
        take_step(agent)
        if agent.control or agent.world.over:
            last_value = next_value(agent, agent.x)
    return last_value


@inline
def update_step(agent: Agent, t: int) -> None:
    """Moves the value of step t toward its return, which has been written over its reward."""
    world = agent.world
    encode(agent.f, world.states[t], agent.x)
    update(agent, t, agent.x, output(agent, world.actions[t]), world.rewards[t], 1.0)


@kernel
def monte_carlo(method: MonteCarlo) -> None:
    """When the episode ends, for t = 0 … T − 1: w ← w + α [Gₜ − v̂(Sₜ)] ∇v̂(Sₜ).

    Gₜ = ρₜ (Rₜ₊₁ + γGₜ₊₁). G_T is 0 at a terminal state, and v̂(S_T) where the episode was cut off.
    """
    agent = method.agent
    world = agent.world
    G = play_episode(agent)
    if world.over:
        for t in range(world.t - 1, -1, -1):
            rho = ratio(agent.policy, world.states[t], world.actions[t])
            world.rewards[t] = G = rho * (world.rewards[t] + world.gamma * G)
        for t in range(world.t):
            if len(method.last_seen):
                s = int(world.states[t, 0]) - 1
                if method.last_seen[s] == world.episodes:
                    continue
                method.last_seen[s] = world.episodes
            update_step(agent, t)


class GradientMc(Prediction):
    """Gradient Monte Carlo: when the episode ends, moves each value toward its return."""

    kind: Literal["gradient_mc"] = "gradient_mc"
    visits: Literal["every", "first"] = "every"
    """Whether a state is updated at every visit in an episode, or only at the first."""

    @property
    def backup(self) -> Backup:
        return MONTE_CARLO._replace(rule="first_visit") if self.visits == "first" else MONTE_CARLO

    @property
    def keeps_episodes(self) -> bool:
        return not self.expected

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        countable = self.visits == "every" or environment.space.states
        require(
            countable, "visits", "first visits are counted on finite problems only: use `every`"
        )
        return super().completed(environment, approximator)

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        states = len(agent.f.rows) if self.visits == "first" else 0
        return monte_carlo.bind(MonteCarlo(agent=agent, last_seen=np.full(states, -1.0)))


class McControl(Control):
    """Monte Carlo control: after an ε-greedy episode, moves each action value toward its return."""

    kind: Literal["mc_control"] = "mc_control"

    @property
    def backup(self) -> Backup:
        return MONTE_CARLO

    @property
    def keeps_episodes(self) -> bool:
        return True

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        return monte_carlo.bind(MonteCarlo(agent=agent, last_seen=np.zeros(0)))
