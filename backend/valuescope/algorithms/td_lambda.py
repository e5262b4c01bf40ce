"""TD(λ) and Sarsa(λ) with eligibility traces (Sutton and Barto, Sections 12.2, 12.5 and 12.7)."""

from valuescope.algorithms.agent import Agent, estimate, look, next_value, step_size, take_step
from valuescope.algorithms.lens import note
from valuescope.approximators.function import add_gradient
from valuescope.approximators.traces import accumulate, add_trace, fade, overlap, replace
from valuescope.environments.world import running
from valuescope.native import Struct, kernel


class Traced(Struct):
    agent: Agent
    lam: float
    replacing: bool = False
    v_old: float = 0.0


@kernel
def td_lambda(method: Traced) -> None:
    """z ← ρ (γλz + ∇v̂(S)) and w ← w + αδz. A replacing trace sets active features to ρ instead."""
    agent = method.agent
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    look(agent, x)
    while running(world):
        a, rho = take_step(agent)
        target = world.reward + world.gamma * next_value(agent, x_next)
        v, alpha = estimate(agent, x, a), step_size(agent)
        delta = target - v
        fade(f, rho * world.gamma * method.lam if world.t > 1 else 0.0)
        if method.replacing:
            replace(f, x, a, rho)
        else:
            accumulate(f, x, a, rho)
        add_trace(f, alpha * delta)
        note(agent.lens, world.t - 1, a, v, delta, alpha, rho, 0.0)
        x, x_next = x_next, x


@kernel
def true_online(method: Traced) -> None:
    """z ← ρ [γλz + α (1 − ργλ z·x) x] and w ← w + δz + (V − V_old)(z − αρx).

    α sits inside the trace, unlike in the book, which keeps the rule exact when α changes. With
    ratios it is the rule of van Hasselt, Mahmood and Sutton (2014).
    """
    agent = method.agent
    world, f, x, x_next = agent.world, agent.f, agent.x, agent.x_next
    look(agent, x)
    while running(world):
        a, rho = take_step(agent)
        v_next, v, alpha = next_value(agent, x_next), estimate(agent, x, a), step_size(agent)
        delta = world.reward + world.gamma * v_next - v
        drift = v - method.v_old if world.t > 1 else 0.0
        fade(f, rho * world.gamma * method.lam if world.t > 1 else 0.0)
        accumulate(f, x, a, rho * alpha * (1 - overlap(f, x, a)))
        add_trace(f, delta + drift)
        add_gradient(f, x, a, -alpha * rho * drift)
        note(agent.lens, world.t - 1, a, v, delta, alpha, rho, drift)
        method.v_old = v_next
        x, x_next = x_next, x
