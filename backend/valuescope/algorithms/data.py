"""Where the transitions that a batch method learns from come from."""

import os
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from valuescope import limits
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions
from valuescope.settings import Settings, listing, require

_USUAL_EPISODE = 100


def _one_way() -> Any:
    return Field(None, exclude_if=lambda given: given is None)


Count = Annotated[int, Field(ge=1, le=limits.SAMPLES)]
Name = Annotated[
    str,
    Field(min_length=1, max_length=4096),
    BeforeValidator(lambda name: os.fspath(name) if isinstance(name, os.PathLike) else name),
]


class Data(Settings):
    """Give one of these."""

    steps: Count | None = _one_way()
    """This many steps of the behaviour policy."""
    episodes: Count | None = _one_way()
    """This many whole episodes of it."""
    uniform: Count | None = _one_way()
    """One step from each of this many states, drawn uniformly."""
    dataset: Name | None = _one_way()
    """The id of an uploaded CSV file. With no server, the file's path."""

    _logged: Transitions | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _require_one(self) -> Self:
        require(len(self.model_dump()) == 1, "", f"give one of {listing(Data.model_fields)}")
        return self

    @property
    def logged(self) -> Transitions | None:
        """The transitions that `dataset` names, once they have been found."""
        return self._logged

    def holding(self, logged: Transitions) -> Self:
        found = self.model_copy()
        found._logged = logged
        return found

    def expected_samples(self) -> int:
        """Exact, except for episodes, whose lengths are not known until they are over."""
        if self.logged:
            return len(self.logged.rewards)
        return (
            self.steps or self.uniform or min(limits.SAMPLES, _USUAL_EPISODE * (self.episodes or 0))
        )

    def check(self, environment: Environment, episodes_end: bool) -> None:
        endless = "these episodes never end: set `environment.max_steps`, or give `steps`"
        require(episodes_end or not self.episodes, "data.episodes", endless)
        fixed = f"`{environment.kind}` cannot be put in a chosen state: give `steps` or `episodes`"
        require(environment.placeable or not self.uniform, "data.uniform", fixed)
