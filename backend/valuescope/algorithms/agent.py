"""What the incremental methods share: choosing actions, step sizes, and the update itself."""

from valuescope import limits
from valuescope.approximators.features import Features
from valuescope.approximators.function import ValueFunction, add_gradient, evaluate, value
from valuescope.environments.world import World
from valuescope.native import Matrix, Struct, Vector, inline
from valuescope.native.random import Stream, below, uniform


class Policy(Struct):
    """Fixed policies, as one row for all states or a row for each."""

    thresholds: Matrix
    """The running totals of the behaviour's chances, b(a|s)."""
    ratios: Matrix
    """ρ = π(a|s) / b(a|s)."""


class Agent(Struct):
    world: World
    f: ValueFunction
    x: Features
    x_next: Features
    rng: Stream
    policy: Policy
    control: bool
    """Learn q̂ and act ε-greedily on it. Otherwise learn v̂ and follow `policy`."""
    epsilon: float
    alpha: float
    power: int
    """The k-th update has step size α / kᵖᵒʷᵉʳ."""
    updates: int = 0
    action: int = 0
    """The action already chosen for the current state, by methods that choose ahead."""
    diverged: bool = False


@inline
def policy_row(policy: Policy, state: Vector) -> int:
    return int(state[0]) - 1 if len(policy.ratios) > 1 else 0


@inline
def behave(policy: Policy, state: Vector, rng: Stream) -> int:
    """A ~ b(·|state)."""
    row, u, action = policy_row(policy, state), uniform(rng), 0
    for a in range(policy.thresholds.shape[1] - 1):
        action += u >= policy.thresholds[row, a]
    return action


@inline
def ratio(policy: Policy, state: Vector, action: int) -> float:
    rho: float = policy.ratios[policy_row(policy, state), action]
    return rho


@inline
def epsilon_greedy(agent: Agent, x: Features) -> int:
    """Leaves q̂(x, ·) in `f.q` and returns an action. Ties are broken at random."""
    evaluate(agent.f, x)
    q = agent.f.q
    if agent.epsilon > 0 and uniform(agent.rng) < agent.epsilon:
        return below(agent.rng, len(q))
    best, ties = 0, 1
    for a in range(1, len(q)):
        if q[a] > q[best]:
            best, ties = a, 1
        elif q[a] == q[best]:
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
def update(agent: Agent, x: Features, a: int, target: float, rho: float) -> None:
    """w ← w + α ρ [target − v̂] ∇v̂, where v̂ is output `a` at x."""
    delta = target - estimate(agent, x, a)
    add_gradient(agent.f, x, a, step_size(agent) * rho * delta)
