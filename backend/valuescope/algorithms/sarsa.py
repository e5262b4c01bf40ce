"""Semi-gradient Sarsa (Sutton and Barto, Section 10.1)."""

from typing import Literal

from valuescope.algorithms.agent import Agent, epsilon_greedy, update
from valuescope.algorithms.incremental import Control
from valuescope.algorithms.lookahead import Lookahead, Trace
from valuescope.approximators.base import Approximator
from valuescope.approximators.function import encode
from valuescope.environments.world import act, running
from valuescope.native import kernel


@kernel
def sarsa_zero(agent: Agent) -> None:
    """w ← w + α [R + γ q̂(S′, A′) − q̂(S, A)] ∇q̂(S, A), with q̂(terminal, ·) = 0."""
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    encode(f, world.state, x)
    if world.t == 0:
        agent.action = epsilon_greedy(agent, x)
    while running(world):
        action = agent.action
        act(world, action)
        target = world.reward
        if not world.terminated:
            encode(f, world.state, x_next)
            agent.action = epsilon_greedy(agent, x_next)
            target += world.gamma * f.q[agent.action]
        update(agent, world.t - 1, x, action, target, 1.0)
        x, x_next = x_next, x


class Sarsa(Lookahead, Control):
    """Semi-gradient Sarsa: moves each action value toward the reward plus the next one taken."""

    kind: Literal["sarsa"] = "sarsa"

    one_step = sarsa_zero

    def default_trace(self, approximator: Approximator) -> Trace:
        """The kind that bears large steps best, among those that the approximator allows."""
        if approximator.binary:
            return "replacing"
        return "true_online" if approximator.linear else "accumulating"
