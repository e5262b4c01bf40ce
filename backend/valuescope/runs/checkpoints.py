"""Earlier moments of a run, thinned so that they fit a budget however long it goes on."""

from collections import deque
from typing import Generic, TypeVar

from valuescope import limits

T = TypeVar("T")
_FEWEST, _MOST, _MOST_MARKED = 3, 512, 2


class Checkpoints(Generic[T]):
    """Evenly spaced in effort. Past the budget, every other goes and the spacing doubles."""

    def __init__(self, spacing: float) -> None:
        self.budget = limits.CHECKPOINT_BYTES
        self._spacing, self._effort = spacing, 0.0
        self._regular: dict[int, T] = {}
        self._marked: deque[tuple[int, T]] = deque(maxlen=_MOST_MARKED)

    def due(self, effort: float) -> bool:
        """Counts effort spent, and says whether it is time for another."""
        self._effort += effort
        return self._effort >= self._spacing

    def add(self, position: int, checkpoint: T, nbytes: int) -> None:
        """The earlier ones are taken to be no larger than this."""
        self._regular[position], self._effort = checkpoint, 0
        if len(self._regular) > min(_MOST, max(_FEWEST, self.budget // max(1, nbytes))):
            self._regular = dict(list(self._regular.items())[::2])
            self._spacing *= 2

    def mark(self, position: int, checkpoint: T) -> None:
        """One out of turn, such as at a pause. Only the latest few of these are kept."""
        if not self._marked or self._marked[-1][0] != position:
            self._marked.append((position, checkpoint))

    def up_to(self, position: int) -> dict[int, T]:
        """In order."""
        held = self._regular | dict(self._marked)
        return {at: held[at] for at in sorted(held) if at <= position}

    def forget_after(self, position: int) -> None:
        self._regular = {at: held for at, held in self._regular.items() if at <= position}
        self._marked = deque((held for held in self._marked if held[0] <= position), _MOST_MARKED)
