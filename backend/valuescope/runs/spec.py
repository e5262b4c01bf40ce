"""The description of a run. Its numbers follow from this alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator

from valuescope import limits
from valuescope.algorithms import AnyAlgorithm
from valuescope.approximators import AnyApproximator
from valuescope.environments import AnyEnvironment
from valuescope.settings import Settings, SpecError, require

UNITS = ("steps", "episodes", "iterations")


class Amount(Settings):
    """An amount of learning. Where several are given, the first to be reached counts."""

    steps: int | None = Field(None, ge=0, le=limits.STEPS, exclude_if=lambda n: n is None)
    episodes: int | None = Field(None, ge=0, le=limits.STEPS, exclude_if=lambda n: n is None)
    iterations: int | None = Field(None, ge=0, le=limits.ITERATIONS, exclude_if=lambda n: n is None)

    @model_validator(mode="after")
    def _require_one(self) -> Self:
        require(self.counts(), "", "give `episodes`, `steps` or `iterations`")
        return self

    def counts(self) -> dict[str, int]:
        return {unit: n for unit in UNITS if (n := getattr(self, unit)) is not None}


@contextmanager
def within(part: str) -> Iterator[None]:
    """Adds the name of a part to the field that a `SpecError` names."""
    try:
        yield
    except SpecError as error:
        raise SpecError(f"{part}.{error.field}".strip("."), error.message) from None


class Spec(Settings):
    """What to learn, with what, how, and for how long."""

    environment: Annotated[AnyEnvironment, Field(discriminator="kind")]
    approximator: Annotated[AnyApproximator, Field(discriminator="kind")]
    algorithm: Annotated[AnyAlgorithm, Field(discriminator="kind")]
    stop: Amount | None = None
    """When the run is finished. By default, an amount that suits the problem."""
    seed: int = Field(0, ge=0, le=2**53)
    """The same spec and seed always give the same numbers."""

    def completed(self) -> "Spec":
        """This spec with every default filled in. Raises `SpecError` if its parts cannot combine."""
        environment = self.environment.completed()
        with within("approximator"):
            approximator = self.approximator.completed(environment.space)
            outputs = self.algorithm.outputs(environment)
            approximator.check_size(environment.space, outputs, environment.drawn_states)
        with within("algorithm"):
            algorithm = self.algorithm.completed(environment, approximator)
        usual = {"iterations": 20} if algorithm.family == "batch" else environment.duration
        stop = self.stop or Amount(**usual)
        with within("stop"):
            self.check_amount(stop)
        return Spec.model_construct(
            environment=environment,
            approximator=approximator,
            algorithm=algorithm,
            stop=stop,
            seed=self.seed,
        )

    def nbytes(self) -> int:
        """Roughly the most memory that the run holds, known before any of it is taken."""
        space, outputs = self.environment.space, self.algorithm.outputs(self.environment)
        drawn = self.environment.drawn_states * (self.approximator.size(space).active + 4 * outputs)
        weights = self.approximator.weight_count(space, outputs)
        return 12 * drawn + self.algorithm.nbytes(space, self.approximator.size(space), weights)

    def check_amount(self, amount: Amount) -> None:
        """Refuses units that this run never counts."""
        kind = self.algorithm.kind
        for unit in amount.counts():
            if self.algorithm.family == "batch":
                require(unit == "iterations", unit, f"`{kind}` counts `iterations`")
            else:
                require(unit != "iterations", unit, f"`{kind}` counts `steps` or `episodes`")
                endless = unit == "episodes" and not self.environment.episodic
                require(
                    not endless,
                    unit,
                    "this problem never ends: count `steps`, or set `environment.max_steps`",
                )


def parse(spec: Spec | Mapping[str, Any]) -> Spec:
    """A complete spec from what a user wrote. Raises `SpecError` for the first mistake in it."""
    try:
        return Spec.model_validate(spec).completed()
    except ValidationError as error:
        raise SpecError.from_pydantic(error.errors()[0]) from None
