"""The forward view: the off-line λ-return algorithm (Sutton and Barto, Section 12.1)."""

from valuescope.algorithms.agent import output
from valuescope.algorithms.monte_carlo import play_episode, update_step
from valuescope.algorithms.policies import ratio
from valuescope.algorithms.td_lambda import Traced
from valuescope.approximators.function import encode, value
from valuescope.native import kernel


@kernel
def lambda_return(method: Traced) -> None:
    """When the episode ends, for t = 0 … T − 1: w ← w + α [Gₜ − v̂(Sₜ)] ∇v̂(Sₜ).

    Gₜ = Rₜ₊₁ + γ [(1 − λ) v̂(Sₜ₊₁) + λGₜ₊₁], with the weights that the episode was played with.
    Off-policy, the gap between Gₜ and v̂(Sₜ) is multiplied by ρₜ.
    """
    agent = method.agent
    world = agent.world
    G = v = play_episode(agent)
    if world.over:
        for t in range(world.t - 1, -1, -1):
            G = world.rewards[t] + world.gamma * ((1 - method.lam) * v + method.lam * G)
            encode(agent.f, world.states[t], agent.x)
            v = value(agent.f, agent.x, output(agent, world.actions[t]))
            G = v + ratio(agent.policy, world.states[t], world.actions[t]) * (G - v)
            world.rewards[t] = G
        for t in range(world.t):
            update_step(agent, t)
