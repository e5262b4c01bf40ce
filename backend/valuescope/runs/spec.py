"""The description of a run. Its numbers follow from this alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from valuescope import limits
from valuescope.algorithms import AnyAlgorithm
from valuescope.algorithms.batch import Batch
from valuescope.algorithms.incremental import Prediction
from valuescope.analysis.evaluation import evaluate
from valuescope.analysis.markov import NoExactAnswerError
from valuescope.approximators import AnyApproximator
from valuescope.approximators.own import OwnFeatures, OwnRegressor
from valuescope.environments import AnyEnvironment
from valuescope.environments.base import Environment
from valuescope.environments.gym import OwnEnvironment
from valuescope.environments.logged import Logged, space_of
from valuescope.runs.datasets import Finder, as_transitions, read_file
from valuescope.settings import Settings, SpecError, listing, require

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
        return {unit: n for unit, n in vars(self).items() if n is not None}


@contextmanager
def within(part: str) -> Iterator[None]:
    """Adds the name of a part to the field that a `SpecError` names."""
    try:
        yield
    except SpecError as error:
        raise SpecError(f"{part}.{error.field}".strip("."), error.message) from None


def _require_distribution(environment: Environment, algorithm: Prediction) -> None:
    try:
        evaluation = evaluate(environment, *algorithm.policies(environment))
        require(evaluation and evaluation.mu.any(), "expected", "this problem has no exact model")
    except NoExactAnswerError as error:
        raise SpecError("expected", f"it needs the exact answer, but {error}") from None


class Spec(Settings):
    """What to learn, with what, how, and for how long."""

    environment: Annotated[AnyEnvironment, Field(discriminator="kind")] = Logged()
    """It may be left out when a batch method learns from a dataset."""
    approximator: Annotated[AnyApproximator, Field(discriminator="kind")]
    algorithm: Annotated[AnyAlgorithm, Field(discriminator="kind")]
    stop: Amount | None = None
    """When the run is finished. By default, an amount that suits the problem."""
    seed: int = Field(0, ge=0, le=2**53)
    """The same spec and seed always give the same numbers."""

    def _problem(self, find: Finder) -> tuple[AnyEnvironment, AnyAlgorithm]:
        """The complete environment, and the algorithm holding any dataset that it names."""
        environment, algorithm = self.environment, self.algorithm
        if not (isinstance(algorithm, Batch) and (name := algorithm.source.dataset)):
            with within("environment"):
                return environment.completed(), algorithm
        with within("algorithm.data"):
            dataset = find(name)
        if isinstance(environment, Logged):
            environment = environment.describing(space_of(dataset), dataset.action_labels)
        with within("environment"):
            environment = environment.completed()
        with within("algorithm.data"):
            logged = as_transitions(dataset, environment, algorithm.control)
        return environment, algorithm.model_copy(update={"data": algorithm.source.holding(logged)})

    def completed(self, find: Finder) -> "Spec":
        """This spec with every default filled in. Raises `SpecError` if its parts do not fit."""
        environment, algorithm = self._problem(find)
        with within("approximator"):
            approximator = self.approximator.completed(environment)
            outputs = self.algorithm.outputs(environment)
            approximator.check_size(environment.space, outputs, environment.drawn_states)
        with within("algorithm"):
            algorithm = algorithm.completed(environment, approximator)
            if isinstance(algorithm, Prediction) and algorithm.expected:
                _require_distribution(environment, algorithm)
        stop = self.stop or Amount(**algorithm.duration(environment))
        model = PythonSpec if isinstance(self, PythonSpec) else Spec
        spec = model.model_construct(
            environment=environment,
            approximator=approximator,
            algorithm=algorithm.lasting(stop.counts()),
            stop=stop,
            seed=self.seed,
        )
        with within("stop"):
            spec.check_amount(stop)
        return spec

    def nbytes(self) -> int:
        """Roughly the most memory that the run holds, known before any of it is taken."""
        space, outputs = self.environment.space, self.algorithm.outputs(self.environment)
        drawn = self.environment.drawn_states * (self.approximator.size(space).active + 4 * outputs)
        weights = self.approximator.weight_count(space, outputs)
        return 12 * drawn + self.algorithm.nbytes(space, self.approximator.size(space), weights)

    @property
    def curve_unit(self) -> Literal["episodes", "steps", "iterations"]:
        units = self.algorithm.units(self.environment)
        return "episodes" if "episodes" in units else "steps" if "steps" in units else "iterations"

    def check_amount(self, amount: Amount) -> None:
        """Refuses units that this run never counts."""
        units = self.algorithm.units(self.environment)
        for unit in amount.counts():
            hint = "; episodes never end unless `environment.max_steps` cuts them"
            endless = unit == "episodes" and "steps" in units and not self.environment.max_steps
            require(
                unit in units, unit, f"this run counts {listing(units)}{hint if endless else ''}"
            )


class PythonSpec(Spec):
    """A spec written in Python, whose parts may be the user's own objects. No request is one."""

    environment: Annotated[AnyEnvironment | OwnEnvironment, Field(discriminator="kind")] = Logged()  # type: ignore[assignment]
    approximator: Annotated[
        AnyApproximator | OwnFeatures | OwnRegressor, Field(discriminator="kind")
    ]  # type: ignore[assignment]

    @field_validator("environment", "approximator", mode="before")
    @classmethod
    def _wrap_objects(cls, part: object) -> object:
        if hasattr(part, "observation_space"):
            return OwnEnvironment(env=part)
        if hasattr(part, "predict"):
            return OwnRegressor(regressor=part)
        return OwnFeatures(function=part) if callable(part) else part


def parse(
    spec: Mapping[str, Any], find: Finder = read_file, model: type[Spec] = PythonSpec
) -> Spec:
    """A complete spec from what a user wrote. Raises `SpecError` for the first mistake in it."""
    try:
        return model.model_validate(spec).completed(find)
    except ValidationError as error:
        raise SpecError.from_pydantic(min(error.errors(), key=_wrong_type)) from None


def _wrong_type(error: Mapping[str, Any]) -> bool:
    """Where a number or a list will do, the branch that the user did not mean says least."""
    return bool(error["type"].endswith("_type"))
