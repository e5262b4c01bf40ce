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
    control: ClassVar[bool]
    """It learns action values, one output per action."""

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        """A copy with its defaults filled in. Raises `SpecError` if the parts cannot combine."""
        choice = len(environment.actions) > 1 or not self.control
        require(
            choice, "kind", f"`{environment.kind}` has only one action: use a prediction method"
        )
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
