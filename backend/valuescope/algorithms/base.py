"""What every algorithm provides."""

from abc import abstractmethod
from typing import ClassVar, Literal, Self

from valuescope.approximators.base import Approximator, Size
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.settings import Settings, require


class Algorithm(Settings):
    kind: str

    family: ClassVar[Literal["prediction", "control", "batch"]]
    unit: ClassVar[Literal["steps", "iterations"]] = "steps"
    """What its timeline and its pace count."""
    control: ClassVar[bool]
    """It learns action values, one output per action."""
    live: ClassVar[tuple[str, ...]]
    """The settings that can change in mid-run, of those that it has."""
    refits: ClassVar[bool] = False
    """It is a series of regressions, so it can use regressors, and needs no choice of actions."""

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        """A copy with its defaults filled in. Raises `SpecError` if the parts cannot combine."""
        suits = self.refits or approximator.family != "regressor"
        require(suits, "kind", f"`{approximator.kind}` has no weights to adjust: use `fitted_q`")
        choice = len(environment.actions) > 1 or not self.control or self.refits
        require(
            choice, "kind", f"`{environment.kind}` has only one action: use a prediction method"
        )
        return self

    @classmethod
    def live_settings(cls) -> list[str]:
        own = {field.alias or name for name, field in cls.model_fields.items()}
        return [name for name in cls.live if name in own]

    def lasting(self, stop: dict[str, int]) -> Self:
        """A copy with the defaults that depend on the length of the run filled in."""
        return self

    @abstractmethod
    def units(self, environment: Environment) -> tuple[str, ...]:
        """What a run of it counts, and so what `stop` may name."""

    @abstractmethod
    def duration(self, environment: Environment) -> dict[str, int]:
        """The default `stop`."""

    @abstractmethod
    def nbytes(self, space: Space, size: Size, weights: int) -> int:
        """Roughly the memory that learning needs."""

    def outputs(self, environment: Environment) -> int:
        return len(environment.actions) if self.control else 1
