"""n-step semi-gradient TD and Sarsa (Sutton and Barto, Sections 9.4 and 10.2)."""

from valuescope.algorithms.agent import Agent, look, next_value, output, take_step, update
from valuescope.algorithms.policies import ratio
from valuescope.approximators.function import encode, value
from valuescope.environments.world import running, slot
from valuescope.native import Struct, kernel


class NStep(Struct):
    agent: Agent
    n: int


@kernel
def n_step(method: NStep) -> None:
    """After step t, updates τ = t − n toward G = Rτ₊₁ + γRτ₊₂ + … + γⁿ v̂(Sₜ).

    The update is weighted by ρτ ⋯ ρₜ₋₁. When the episode is over, the steps still waiting are
    updated in turn, with shorter returns.
    """
    agent = method.agent
    world = agent.world
    look(agent, agent.x)
    while running(world):
        take_step(agent)
        last_value = next_value(agent, agent.x_next)
        due = world.t - method.n
        for tau in range(max(0, due), world.t if world.over else due + 1):
            G, rho = last_value, 1.0
            for t in range(world.t - 1, tau - 1, -1):
                row = slot(world, t)
                G = world.rewards[row] + world.gamma * G
                rho *= ratio(agent.policy, world.states[row], world.actions[row])
            encode(agent.f, world.states[slot(world, tau)], agent.x)
            update(agent, tau, agent.x, output(agent, world.actions[slot(world, tau)]), G, rho)
            if world.over and not world.terminated:  # that update may have moved the last value
                last_value = value(agent.f, agent.x_next, output(agent, agent.action))
