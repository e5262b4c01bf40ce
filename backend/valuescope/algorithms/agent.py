"""What the incremental methods share: choosing actions, step sizes, and the update itself."""

from valuescope import limits
from valuescope.algorithms.lens import Lens, note
from valuescope.algorithms.policies import Policy, behave, ratio
from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction, add_gradient, encode, evaluate, value
from valuescope.environments.world import World, act
from valuescope.native import Struct, inline
from valuescope.native.random import Stream, below, uniform


class Agent(Struct):
    world: World
    f: ValueFunction
    x: Features
    x_next: Features
    rng: Stream
    policy: Policy
    lens: Lens
    control: bool
    """Learn q̂ and act ε-greedily on it. Otherwise learn v̂ and follow `policy`."""
    epsilon: float
    alpha: float
    power: int
    """The k-th update has step size α / kᵖᵒʷᵉʳ."""
    updates: int = 0
    action: int = 0
    """In control, the action already chosen for the current state."""
    diverged: bool = False


@inline
def epsilon_greedy(agent: Agent, x: Features) -> int:
    """Leaves q̂(x, ·) in `f.q` and returns an action. Ties are broken at random."""
    evaluate(agent.f, x)
    q = agent.f.q
    if agent.epsilon > 0 and uniform(agent.rng) < agent.epsilon:
        return below(agent.rng, len(q))
    best, highest, ties = 0, q[0], 1
    for a in range(1, len(q)):
        if q[a] > highest:
            best, highest, ties = a, q[a], 1
        elif q[a] == highest:
            ties += 1
            if below(agent.rng, ties) == 0:
                best = a
    return best


@inline
def step_size(agent: Agent) -> float:
    """The step size for the next update."""
    agent.updates += 1
    return agent.alpha / float(agent.updates) ** agent.power if agent.power else agent.alpha


@inline
def estimate(agent: Agent, x: Features, a: int) -> float:
    """The value about to be updated. Halts the agent if it has blown up."""
    v = value(agent.f, x, a)
    if not abs(v) <= limits.MAGNITUDE:
        agent.diverged = True
        agent.world.until = 0
    return v


@inline
def update(agent: Agent, t: int, x: Features, a: int, target: float, rho: float) -> None:
    """w ← w + α ρ [target − v̂] ∇v̂, where v̂ is output `a` at x, the features of Sₜ."""
    v, alpha = estimate(agent, x, a), step_size(agent)
    delta = target - v
    add_gradient(agent.f, x, a, alpha * rho * delta)
    note(agent.lens, t, a, v, delta, alpha, rho, 0.0)


# The rest serves methods that are written once for both v̂(S) and q̂(S, A).


@inline
def output(agent: Agent, action: int) -> int:
    """Which output stands for the state in which `action` was taken."""
    return action if agent.control else 0


@inline
def look(agent: Agent, x: Features) -> None:
    """Encodes the current state. At an episode's start, control chooses its first action."""
    encode(agent.f, agent.world.state, x)
    if agent.control and agent.world.t == 0:
        agent.action = epsilon_greedy(agent, x)


@inline
def take_step(agent: Agent) -> tuple[int, float]:
    """Acts. Returns the output to update, and the importance ratio ρ."""
    world = agent.world
    action = agent.action if agent.control else behave(agent.policy, world.state, agent.rng)
    rho = ratio(agent.policy, world.state, action)
    act(world, action)
    return output(agent, action), rho


@inline
def next_value(agent: Agent, x_next: Features) -> float:
    """Encodes S′ and returns v̂(S′), or chooses A′ and returns q̂(S′, A′). Terminal states give 0."""
    if agent.world.terminated:
        return 0.0
    encode(agent.f, agent.world.state, x_next)
    if not agent.control:
        return value(agent.f, x_next, 0)
    agent.action = epsilon_greedy(agent, x_next)
    return float(agent.f.q[agent.action])
