"""The base of every settings model, and the error that a bad setting raises."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, model_validator

T = TypeVar("T")
Items = Annotated[list[T], Field(fail_fast=True)]
"""A list that is refused at its first bad item, however long it is."""
Number = Annotated[float, Field(ge=-1e12, le=1e12)]
Probability = Annotated[float, Field(ge=0, le=1)]
Object = Annotated[Any, PlainSerializer(repr, when_used="json")]
"""A user's Python object. Only a spec written in Python can hold one."""
_UNION_BRANCH = re.compile(r"\[|^constrained-|^(int|float|str|bool)$")
"""Where a setting may be one of several types, pydantic adds the type it tried to the path."""


class SpecError(ValueError):
    """A setting that cannot work. `field` is its dotted path, such as `algorithm.alpha`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

    @classmethod
    def from_pydantic(cls, error: Mapping[str, Any]) -> "SpecError":
        """One entry of a pydantic `ValidationError`, with the path that the user wrote."""
        path = [str(key) for key in error["loc"]]
        if path[:1] in (["environment"], ["approximator"], ["algorithm"]):
            del path[1:2]  # pydantic puts the part's kind here
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, SpecError):
            return cls(".".join([*path, cause.field]).strip("."), cause.message)
        if error["type"].startswith("union_tag"):
            path.append("kind")
        return cls(".".join(key for key in path if not _UNION_BRANCH.search(key)), error["msg"])


def require(condition: object, field: str, message: str) -> None:
    if not condition:
        raise SpecError(field, message)


def require_within(size: int, limit: int, field: str, what: str) -> None:
    amount = f"{size:,}" if size < 10**15 else "over 10¹⁵"
    require(size <= limit, field, f"this needs {amount} {what}, and the limit is {limit:,}")


def distributions(chances: NDArray[np.float64], field: str) -> NDArray[np.float64]:
    """Chances that add up to 1 along the last axis. Rounding, as in 0.333 thrice, is made good."""
    totals = chances.sum(axis=-1, keepdims=True)
    for *row, _ in np.argwhere(np.abs(totals - 1) > 2e-3)[:1]:
        place = ".".join([field, *map(str, row)]) if totals.size > 1 else field
        raise SpecError(place, f"these chances add up to {totals[*row, 0]:.6g}, not to 1")
    return np.asarray(chances / totals)


def listing(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


class Settings(BaseModel):
    """Immutable, finite, and closed to keys that it does not know."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        serialize_by_alias=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: object) -> object:
        if isinstance(data, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in data:
                if key not in known:
                    name = str(key).encode(errors="backslashreplace").decode()
                    raise SpecError(name, f"no such setting; there are {listing(known)}")
        return data

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    def with_defaults(self, **defaults: object) -> Self:
        """A copy in which each named setting that was left out takes the given value."""
        missing = {name: value for name, value in defaults.items() if getattr(self, name) is None}
        return self.model_copy(update=missing)
