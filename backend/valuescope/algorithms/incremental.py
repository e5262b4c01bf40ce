"""The settings that the incremental methods share."""

import math
from abc import abstractmethod
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from pydantic import Field

from valuescope import limits
from valuescope.algorithms.agent import Agent
from valuescope.algorithms.base import Algorithm
from valuescope.algorithms.expected import Expectation, expected_update
from valuescope.algorithms.lens import Lens, lens_rows
from valuescope.algorithms.policies import FixedPolicies, fixed_policy
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Call, Matrix
from valuescope.native.random import Purpose, stream
from valuescope.settings import Probability, require, require_within

Schedule = Literal["constant", "inverse", "inverse_square"]
_MOST_DENSE_STATES = 4096


class Backup(NamedTuple):
    """What an update aims at, which decides where learning ends up: Σₖ (γλ)ᵏ δₜ₊ₖ over k < n."""

    n: float = 1
    lam: float = 1
    rule: Literal["semi_gradient", "residual", "corrected", "replacing", "first_visit"] = (
        "semi_gradient"
    )


MONTE_CARLO = Backup(n=math.inf)


def step_size_for(share: float, environment: Environment, approximator: Approximator) -> float:
    """The step size, to three digits, with which one update removes this share of an error."""
    return float(f"{share / approximator.size(environment.space).norm:.3g}")


class Incremental(Algorithm):
    """A method that updates its weights a little at a time, as it acts."""

    alpha: float | None = Field(None, ge=0, le=1e6)
    """The step size α, exactly as in the update rule. By default it is scaled to the features."""
    schedule: Schedule = "constant"
    """The k-th update uses α, α/k or α/k²."""

    live = ("alpha", "epsilon", "lambda", "beta")

    @property
    def backup(self) -> Backup:
        return Backup()

    @property
    def keeps_episodes(self) -> bool:
        """It learns when an episode ends, from all of it."""
        return False

    @abstractmethod
    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        """A kernel that acts and learns for as long as the world is `running`."""

    def tune(self, agent: Agent, learner: Call[[]]) -> None:
        """Brings a learner that was made with other live settings into line with these."""
        agent.alpha, agent.epsilon = self.alpha or 0.0, getattr(self, "epsilon", 0.0)
        for name in ("lam", "beta"):
            if hasattr(learner.settings, name):
                setattr(learner.settings, name, getattr(self, name))

    def has_episodes(self, environment: Environment) -> bool:
        return environment.episodic

    def units(self, environment: Environment) -> tuple[str, ...]:
        return ("episodes", "steps") if self.has_episodes(environment) else ("steps",)

    def duration(self, environment: Environment) -> dict[str, int]:
        usual = environment.duration
        return usual if usual.keys() <= set(self.units(environment)) else {"steps": 100_000}

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        ends = not self.keeps_episodes or self.has_episodes(environment)
        require(
            ends,
            "kind",
            "it learns when an episode ends, and none does: set `environment.max_steps`",
        )
        if self.keeps_episodes:
            cut = environment.max_steps or 0
            require_within(cut, limits.STORED_STEPS, "kind", "stored steps (`max_steps`)")
        share = self._share(environment, approximator) if self.schedule == "constant" else 1
        return (
            super()
            .completed(environment, approximator)
            .with_defaults(alpha=step_size_for(share, environment, approximator))
        )

    def _share(self, environment: Environment, approximator: Approximator) -> float:
        """The part of an error that one update removes, by default.

        It is larger where each weight is seldom updated, and smaller where targets are long and
        noisy.
        """
        size = approximator.size(environment.space)
        rarity = max(1, size.features / size.active / 10)
        fading = environment.gamma * self.backup.lam
        lookahead = min(self.backup.n, 1 / max(0.01, 1 - fading))
        share = min(environment.step_size * rarity, self._largest_share(environment, approximator))
        return share / math.sqrt(lookahead)

    def _largest_share(self, environment: Environment, approximator: Approximator) -> float:
        """A network's gradient lengthens as its values grow, which only a discount limits."""
        if approximator.linear:
            return 0.5
        return 0.2 if environment.gamma < 1 else 0.02

    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        """Weights, traces and curves, in the run, a rewound copy, and the first checkpoints."""
        return 7 * (24 * weights + 150_000)

    def off_policy(self, environment: Environment) -> bool:
        target, behavior = self.policies(environment)
        return bool((target != behavior).any())

    def cause_of_divergence(self, environment: Environment, approximator: Approximator) -> str:
        norm = approximator.size(environment.space).norm
        bootstraps = self.backup[:2] != MONTE_CARLO[:2]
        descends = self.backup.rule in ("residual", "corrected")
        if approximator.linear and (self.alpha or 0) * norm > 1:
            advice = f"with these features, keep α below {1 / norm:.3g}"
            return f"Each update overshoots its target: {advice}."
        if bootstraps and not descends and self.off_policy(environment):
            return "Bootstrapping with off-policy learning and approximation can diverge at any α."
        if bootstraps and not descends and not approximator.linear:
            return "Bootstrapping with a nonlinear approximator can diverge, at times at any α."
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
            lens=Lens(rows=lens_rows(0)),
            control=self.control,
            epsilon=self.epsilon or 0.0 if isinstance(self, Control) else 0.0,
            alpha=self.alpha or 0.0,
            power=get_args(Schedule).index(self.schedule),
        )


class Prediction(FixedPolicies, Incremental):
    """Learns the state values of a fixed policy."""

    expected: bool = False
    """Each step is the mean update over all states, from the model, with no sampling."""

    family = "prediction"
    control = False

    def has_episodes(self, environment: Environment) -> bool:
        return not self.expected and self.episodes_end(environment)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"steps": 1000} if self.expected else super().duration(environment)

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        self.policies(environment)
        if self.expected:
            in_mean = self.backup.rule not in ("replacing", "first_visit")
            require(in_mean, "expected", "it needs accumulating traces, and every visit counted")
            if self.backup.n > 1 and environment.space.states:
                require_within(environment.space.states, _MOST_DENSE_STATES, "expected", "states")
        return super().completed(environment, approximator)

    def _share(self, environment: Environment, approximator: Approximator) -> float:
        if self.expected:
            return 0.5 if approximator.linear else 0.05
        return super()._share(environment, approximator)

    def _largest_share(self, environment: Environment, approximator: Approximator) -> float:
        """A sampled update is multiplied by its importance ratio, so it needs that much room."""
        target, behavior = self.policies(environment)
        ratio = 1 if self.expected else np.max(target / np.where(behavior > 0, behavior, 1))
        return super()._largest_share(environment, approximator) / float(ratio)

    def expected_learner(self, expectation: Expectation, approximation: Approximation) -> Call[[]]:
        return expected_update.bind(expectation)


class Control(Incremental):
    """Learns action values while acting ε-greedily on them."""

    epsilon: Probability | None = None
    """The chance ε of a random action. By default one that suits the problem."""

    family = "control"
    control = True

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        completed = super().completed(environment, approximator)
        return completed.with_defaults(epsilon=environment.exploration)
