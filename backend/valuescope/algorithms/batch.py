"""What the batch methods share."""

from abc import abstractmethod
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field

from valuescope import limits
from valuescope.algorithms.backups import Backups
from valuescope.algorithms.base import Algorithm
from valuescope.algorithms.data import Data
from valuescope.algorithms.gathering import Source, sample_bytes
from valuescope.algorithms.policies import Chances, chance_table
from valuescope.algorithms.systems import System
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator, Size
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.native import Matrix, Vector
from valuescope.settings import require, require_within

Settled: TypeAlias = Literal["converged", "cycling"] | None


class Fit(NamedTuple):
    """The samples of a regression, and the targets that it was given."""

    backups: Backups
    targets: Vector


@dataclass(frozen=True)
class Round:
    """The outcome of one iteration."""

    q: Approximation
    ending: Settled | Literal["singular"] = None
    """Why there is no point in another."""
    system: System | None = None
    fit: Fit | None = None


Rounds: TypeAlias = Generator[float | Round, None, None]
"""Each iteration's progress, as in `Work`, and then its outcome."""


class Batch(Algorithm):
    """A method that learns from a whole set of transitions at once."""

    data: Data | None = None
    """The transitions to learn from. By default, an amount and kind that suit the problem."""
    ridge: float | None = Field(None, ge=0, le=1e12)
    """For linear features: the ε of εI, which is added to the summed matrix. By default 10⁻⁶, or
    ⅛ for each active one where binary features overlap, as some then have very few samples."""

    family = "batch"
    unit = "iterations"
    live: ClassVar[tuple[str, ...]] = ("ridge", "epsilon")
    needs_episodes: ClassVar[bool] = False

    @abstractmethod
    def learn(self, source: Source, q: Approximation, now: Callable[[], Self]) -> Rounds:
        """`now()` has the live settings. It never changes q, or a function that it has yielded."""

    @abstractmethod
    def policies(self, environment: Environment) -> tuple[Matrix, Matrix]:
        """The target policy π, and the behaviour b that gathers the data."""

    @property
    def source(self) -> Data:
        return self.data or Data(steps=10_000)

    @property
    def penalty(self) -> float:
        return self.ridge or 0.0

    def usual_data(self, environment: Environment) -> dict[str, int]:
        usual = environment.samples
        return {"steps": 100_000} if self.needs_episodes and "uniform" in usual else usual

    def solved_weights(self, weights: int, size: Size) -> int:
        """How many weights one linear solve is for."""
        return weights

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        done = super().completed(environment, approximator)
        done = done.with_defaults(data=Data.model_validate(self.usual_data(environment)))
        data, space, behavior = done.source, environment.space, self.policies(environment)[1]
        model = environment.model() if data.episodes and not environment.max_steps else None
        data.check(environment, model.always_ends(behavior) if model else environment.episodic)
        whole = not (self.needs_episodes and data.uniform)
        require(whole, "data.uniform", "returns need whole episodes: give `steps` or `episodes`")
        size = approximator.size(space)
        if approximator.linear:
            weights = approximator.weight_count(space, self.outputs(environment))
            solved = self.solved_weights(weights, size)
            require_within(
                solved, limits.LEAST_SQUARES_WEIGHTS, "kind", "weights solved for at once"
            )
            overlap = approximator.binary and size.active > 1
            done = done.with_defaults(ridge=size.norm / 8 if overlap else 1e-6)
        stored = (data.episodes or data.expected_samples()) * max(size.active, space.dimensions)
        require_within(stored, limits.STORED_FEATURES, "data", "stored features")
        return done

    def units(self, environment: Environment) -> tuple[str, ...]:
        return ("iterations",)

    def duration(self, environment: Environment) -> dict[str, int]:
        return {"iterations": 20}

    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        samples = min(self.source.expected_samples(), limits.STORED_FEATURES // size.active)
        solved = min(limits.LEAST_SQUARES_WEIGHTS, self.solved_weights(weights, size))
        matrices = 0 if self.ridge is None else 32 * solved**2
        return samples * sample_bytes(size.active, space.dimensions) + matrices


class BatchControl(Batch):
    """Seeks the best policy."""

    behavior: Chances | None = None
    """The policy that gathers the data: a chance for each action. By default, all are as likely."""

    control = True

    def policies(self, environment: Environment) -> tuple[Matrix, Matrix]:
        b = environment.uniform_policy()
        if self.behavior is not None:
            b = chance_table(self.behavior, environment, "behavior")
        return b, b


def require_linear(approximator: Approximator) -> None:
    require(approximator.linear, "kind", "least squares needs linear features: use `fitted_q`")


def solved(q: Approximation, system: System, ending: Settled = None) -> Round:
    """The round that a linear solve ends. A singular system leaves q as it was."""
    if system.w is None:
        return Round(q, "singular", system)
    return Round(q.with_weights(system.w), ending, system)
