"""Fixed policies: as users write them, and as kernels follow them."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.environments.base import Environment
from valuescope.native import Matrix, Struct, Vector, constant, inline, keep_rolled
from valuescope.native.random import Stream, uniform
from valuescope.settings import Items, Probability, Settings, distributions, require

Row = Annotated[Items[Probability], Field(max_length=limits.ACTIONS)]
Chances = Row | Annotated[Items[Row], Field(max_length=limits.STATES)]


class Policy(Struct):
    """One row for all states, or a row for each."""

    thresholds: Matrix
    """The running totals of the behaviour's chances, b(a|s)."""
    ratios: Matrix
    """ρ = π(a|s) / b(a|s)."""


@inline
def policy_row(policy: Policy, state: Vector) -> np.uint64:
    return np.uint64(int(state[0]) - 1 if len(policy.ratios) > 1 else 0)


@inline
def behave(policy: Policy, state: Vector, rng: Stream) -> int:
    """A ~ b(·|state)."""
    row, u = policy_row(policy, state), uniform(rng)
    action = 0
    for a in range(np.uint64(policy.thresholds.shape[1] - 1)):
        keep_rolled()
        action += u >= policy.thresholds[row, a]
    return action


@inline
def ratio(policy: Policy, state: Vector, action: int) -> float:
    return float(policy.ratios[policy_row(policy, state), np.uint64(action)])


def fixed_policy(target: Matrix, behavior: Matrix) -> Policy:
    target, behavior = np.broadcast_arrays(target, behavior)
    ratios = np.divide(target, behavior, out=np.zeros(target.shape), where=behavior > 0)
    thresholds = np.ascontiguousarray(behavior.cumsum(axis=1))
    thresholds[thresholds > 1 - 1e-12] = 1  # so that rounding never picks an impossible action
    return Policy(thresholds=constant(thresholds), ratios=constant(ratios))


def chance_table(chances: Chances, environment: Environment, field: str) -> Matrix:
    actions, states = len(environment.actions), environment.space.states
    rows: list[Any] = [row for row in chances if isinstance(row, list)] or [chances]
    wanted = f"give {actions} chances, one per action" + (
        f", or {states} such rows" if states else ""
    )
    require(len(rows) in (1, states) and all(len(row) == actions for row in rows), field, wanted)
    return distributions(np.array(rows, float), field)


class FixedPolicies(Settings):
    policy: Chances | None = None
    """The policy π to evaluate: a chance for each action, in one row or a row per state."""
    behavior: Chances | None = None
    """The policy b that acts, if it is not π. Updates are then weighted by ρ = π/b."""

    def policies(self, environment: Environment) -> tuple[Matrix, Matrix]:
        """π and b. What is left out is the problem's own, except that b follows a given π."""
        target, behavior = environment.policies()
        if self.policy is not None:
            target = behavior = chance_table(self.policy, environment, "policy")
        if self.behavior is not None:
            behavior = chance_table(self.behavior, environment, "behavior")
        covered = np.all((behavior > 1e-9) | (target <= behavior))
        require(covered, "behavior", "it must sometimes take every action that `policy` takes")
        return target, behavior

    def episodes_end(self, environment: Environment) -> bool:
        """Whether every episode of the behaviour policy comes to an end."""
        own = self.policy is None and self.behavior is None
        if own or environment.max_steps or not (model := environment.model()):
            return environment.episodic
        return model.always_ends(self.policies(environment)[1])
