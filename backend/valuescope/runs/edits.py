"""Changes to a method's settings in mid-run. With its spec, they determine a run's numbers."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import ValidationError

from valuescope import limits
from valuescope.algorithms import AnyAlgorithm
from valuescope.runs.snapshot import Edit
from valuescope.runs.spec import Spec, within
from valuescope.settings import SpecError, listing, require, require_within

Unit = Literal["steps", "iterations"]


def changed(spec: Spec, algorithm: AnyAlgorithm, changes: Mapping[str, object]) -> AnyAlgorithm:
    """Raises `SpecError` unless these settings can change while it learns, and to these values."""
    model, live = type(algorithm), algorithm.live_settings()
    advice = f"only {listing(live)} can change while this run learns"
    with within("algorithm"):
        for name in changes:
            require(name in live, name, advice)
        try:
            checked = model.model_validate({**changes})
        except ValidationError as error:
            raise SpecError.from_pydantic(error.errors()[0]) from None
        update = {name: getattr(checked, name) for name in checked.model_fields_set}
        return algorithm.model_copy(update=update).completed(spec.environment, spec.approximator)


class Edits:
    """An edit stamped with position n governs every step, or iteration, after the n-th."""

    def __init__(self, spec: Spec, unit: Unit, made: Sequence[Edit] = ()) -> None:
        self._spec, self._unit = spec, unit
        self.made: list[Edit] = []
        """It is replaced, never altered, so a reader can tell that it has changed."""
        self._positions: list[int] = []
        self._settings = [spec.algorithm]
        for edit in made:
            self.add(edit)

    def in_force(self, position: int) -> AnyAlgorithm:
        """The settings for the step that follows `position`."""
        return self._settings[bisect_right(self._positions, position)]

    def next_after(self, position: int) -> int:
        later = self._positions[bisect_right(self._positions, position) :]
        return later[0] if later else limits.STEPS

    def add(self, edit: Edit) -> None:
        """Any later edits are dropped: they belonged to a future that will not come now."""
        position = edit[self._unit]
        kept = bisect_right(self._positions, position)
        settings = changed(self._spec, self._settings[kept], edit["algorithm"])
        values = settings.model_dump(include={*type(settings).model_fields} - {"data"})
        changes = {name: values[name] for name in edit["algorithm"]}
        if kept and self._positions[kept - 1] == position:
            kept -= 1
            changes = self.made[kept]["algorithm"] | changes
        require_within(kept + 1, limits.EDITS, "algorithm", "edits")
        self.made = [*self.made[:kept], edit | {"algorithm": changes}]
        self._positions[kept:], self._settings[kept + 1 :] = [position], [settings]
