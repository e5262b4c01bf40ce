"""What the models of scenes, knobs and views share."""

from typing import Annotated

from pydantic import AliasGenerator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from valuescope.settings import Settings

Name = Annotated[str, Field(pattern="^[a-z][a-z0-9-]*$")]
"""Lower-case letters, digits and hyphens, so that it can stand in an address."""
Text = Annotated[str, Field(min_length=1)]
Index = Annotated[int, Field(ge=0)]
Range = tuple[float, float]


class Part(Settings):
    """A piece of a lesson. Files spell its keys `like_this`, and the page gets them `likeThis`."""

    model_config = ConfigDict(alias_generator=AliasGenerator(serialization_alias=to_camel))


class Axis(Part):
    range: Range
    label: str | None = None
    log: bool = False
    ticks: list[float] | None = None
