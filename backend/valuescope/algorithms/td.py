"""Semi-gradient TD (Sutton and Barto, Section 9.3)."""

from typing import Literal

from valuescope.algorithms.agent import Agent, update
from valuescope.algorithms.incremental import Prediction
from valuescope.algorithms.lookahead import Lookahead
from valuescope.algorithms.policies import behave, ratio
from valuescope.approximators.function import encode, value
from valuescope.environments.world import act, running
from valuescope.native import kernel


@kernel
def td_zero(agent: Agent) -> None:
    """w ← w + α ρ [R + γ v̂(S′) − v̂(S)] ∇v̂(S), with v̂(terminal) = 0."""
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    encode(f, world.state, x)
    while running(world):
        action = behave(agent.policy, world.state, agent.rng)
        rho = ratio(agent.policy, world.state, action)
        act(world, action)
        target = world.reward
        if not world.terminated:
            encode(f, world.state, x_next)
            target += world.gamma * value(f, x_next, 0)
        update(agent, world.t - 1, x, 0, target, rho)
        x, x_next = x_next, x


class Td(Lookahead, Prediction):
    """Semi-gradient TD: moves each value toward a reward plus the estimate that follows it."""

    kind: Literal["td"] = "td"

    one_step = td_zero

    @property
    def keeps_episodes(self) -> bool:
        return super().keeps_episodes and not self.expected
