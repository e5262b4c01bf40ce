"""Semi-gradient Q-learning."""

from typing import Literal, Self

from valuescope.algorithms.agent import Agent, epsilon_greedy, update
from valuescope.algorithms.incremental import Control
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.approximators.function import encode, greatest
from valuescope.environments.base import Environment
from valuescope.environments.world import act, running
from valuescope.native import Call, kernel


@kernel
def q_learning(agent: Agent) -> None:
    """w ← w + α [R + γ maxₐ q̂(S′, a) − q̂(S, A)] ∇q̂(S, A), with q̂(terminal, ·) = 0."""
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    encode(f, world.state, x)
    while running(world):
        action = epsilon_greedy(agent, x)
        act(world, action)
        target = world.reward
        if not world.terminated:
            encode(f, world.state, x_next)
            target += world.gamma * greatest(f, x_next)
        update(agent, world.t - 1, x, action, target, 1.0)
        x, x_next = x_next, x


class QLearning(Control):
    """Q-learning: moves each action value toward the reward plus the best value that follows."""

    kind: Literal["q_learning"] = "q_learning"

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        """With no discount, nothing damps the overestimates that the max feeds on.

        By default it then stays nearly on-policy, so that it tries the actions it overrates.
        """
        epsilon = min(environment.exploration, 0.02 if environment.gamma == 1 else 1)
        completed = super().completed(environment, approximator)
        return completed.model_copy(update={"epsilon": epsilon} if self.epsilon is None else {})

    def off_policy(self, environment: Environment) -> bool:
        return bool(self.epsilon)

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        return q_learning.bind(agent)
