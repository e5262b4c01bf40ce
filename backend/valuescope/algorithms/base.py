"""What every algorithm provides, and the settings that the incremental ones share."""

import math
from abc import abstractmethod
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, get_args

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.algorithms.agent import Agent, Policy
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Call, Matrix, constant
from valuescope.native.random import Purpose, stream
from valuescope.settings import Probability, Settings, require

Schedule = Literal["constant", "inverse", "inverse_square"]
Chances = list[Probability] | Annotated[list[list[Probability]], Field(max_length=limits.STATES)]


class Backup(NamedTuple):
    """How far an update looks ahead: Σₖ (γλ)ᵏ δₜ₊ₖ over k < n. It decides where learning ends up."""

    n: float = 1
    lam: float = 1


MONTE_CARLO = Backup(n=math.inf)


class Algorithm(Settings):
    kind: str

    family: ClassVar[Literal["prediction", "control", "batch"]]
    control: ClassVar[bool]
    """It learns action values, one output per action."""

    @abstractmethod
    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        """A copy with its defaults filled in. Raises `SpecError` if the parts cannot combine."""

    @abstractmethod
    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        """Roughly the memory that learning needs."""

    def outputs(self, environment: Environment) -> int:
        return len(environment.actions) if self.control else 1


def policy_table(chances: Chances | None, environment: Environment, field: str) -> Matrix:
    """A user's policy as an array with one row, or a row per state."""
    if chances is None:
        return environment.uniform_policy()
    actions, states = len(environment.actions), environment.space.states
    rows = [row for row in chances if isinstance(row, list)] or [chances]
    wanted = f"give {actions} chances, one per action" + (
        f", or {states} rows of them" if states else ""
    )
    require(len(rows) in (1, states) and all(len(row) == actions for row in rows), field, wanted)
    table = np.array(rows, float)
    totals = table.sum(axis=1, keepdims=True)
    require(np.allclose(totals, 1, atol=1e-3), field, "the chances in each row must add up to 1")
    return np.asarray(table / totals)


def fixed_policy(target: Matrix, behavior: Matrix) -> Policy:
    target, behavior = np.broadcast_arrays(target, behavior)
    ratios = np.divide(target, behavior, out=np.zeros(target.shape), where=behavior > 0)
    thresholds = np.ascontiguousarray(behavior.cumsum(axis=1))
    return Policy(thresholds=constant(thresholds), ratios=constant(ratios))


class Incremental(Algorithm):
    """A method that updates its weights a little at a time, as it acts."""

    alpha: float | None = Field(None, ge=0, le=1e6)
    """The step size α, exactly as in the update rule. By default it is scaled to the features."""
    schedule: Schedule = "constant"
    """The k-th update uses α, α/k or α/k²."""

    @property
    def backup(self) -> Backup:
        return Backup()

    @property
    def keeps_episodes(self) -> bool:
        """It learns when an episode ends, from all of it."""
        return False

    @abstractmethod
    def learner(self, agent: Agent) -> Call[[]]:
        """A kernel that acts and learns for as long as the world is `running`."""

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        ends = environment.episodic or not self.keeps_episodes
        require(ends, "kind", "it learns when an episode ends: set `environment.max_steps`")
        return self.with_defaults(alpha=self._default_alpha(environment, approximator))

    def _default_alpha(self, environment: Environment, approximator: Approximator) -> float:
        """Larger where each weight is seldom updated, smaller where targets are long and noisy."""
        size = approximator.size(environment.space)
        rarity = max(1, size.features / size.active / 10)
        lookahead = min(self.backup.n, 1 / max(0.01, 1 - self.backup.lam))
        share = min(0.5, environment.step_size * rarity) / math.sqrt(lookahead)
        return float(f"{(share if self.schedule == 'constant' else 1) / size.norm:.3g}")

    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        """Weights and curves, in the run and in its three checkpoints."""
        return 4 * (24 * weights + 150_000)

    def cause_of_divergence(self, environment: Environment, approximator: Approximator) -> str:
        norm = approximator.size(environment.space).norm
        if (self.alpha or 0) * norm > 1:
            return f"Each update overshoots its target: with these features, keep α below {1 / norm:.3g}."
        return "The step size is probably too large: try a smaller α."

    def policies(self, environment: Environment) -> tuple[Matrix, Matrix]:
        """The target policy π and the behaviour b, for methods that hold them fixed."""
        return environment.uniform_policy(), environment.uniform_policy()

    def agent(self, environment: Environment, approximation: Approximation, seed: int) -> Agent:
        memory = 0 if math.isinf(self.backup.n) else int(self.backup.n)
        return Agent(
            world=environment.world(stream(seed, Purpose.ENVIRONMENT), memory),
            f=approximation.f,
            x=approximation.new_features(),
            x_next=approximation.new_features(),
            rng=stream(seed, Purpose.AGENT),
            policy=fixed_policy(*self.policies(environment)),
            control=self.control,
            epsilon=self.epsilon or 0.0 if isinstance(self, Control) else 0.0,
            alpha=self.alpha or 0.0,
            power=get_args(Schedule).index(self.schedule),
        )


class Prediction(Incremental):
    """Learns the state values of a fixed policy."""

    policy: Chances | None = None
    """The policy π to evaluate: a chance for each action, in one row or a row per state."""
    behavior: Chances | None = None
    """The policy b that acts, if it is not π. Updates are then weighted by ρ = π/b."""

    family = "prediction"
    control = False

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        target, behavior = self.policies(environment)
        covered = np.all((behavior > 1e-9) | (target == 0))
        require(covered, "behavior", "it must sometimes take every action that `policy` takes")
        return super().completed(environment, approximator)

    def policies(self, environment: Environment) -> tuple[Matrix, Matrix]:
        target = policy_table(self.policy, environment, "policy")
        if self.behavior is None:
            return target, target
        return target, policy_table(self.behavior, environment, "behavior")


class Control(Incremental):
    """Learns action values while acting ε-greedily on them."""

    epsilon: Probability | None = None
    """The chance ε of a random action. By default 0.1, or 0 where zero weights already explore."""

    family = "control"
    control = True

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        choice = len(environment.actions) > 1
        require(
            choice,
            "kind",
            f"`{environment.kind}` has no actions to choose: use `td` or `gradient_mc`",
        )
        completed = super().completed(environment, approximator)
        return completed.with_defaults(epsilon=environment.exploration)
