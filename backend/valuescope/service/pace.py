"""Holds learning to a number of steps, or iterations, per second."""

import time

_TICK = 1 / 60
_MOST_BACKLOG = 0.1


class Pace:
    def __init__(self, per_second: float, before: "Pace | None" = None) -> None:
        """The part of a step that had come due at the pace `before` still counts."""
        self.per_second = per_second
        self.owed: float = min(1, before.due()) if before else 0
        self._counted_to = time.monotonic()

    def due(self) -> float:
        """How many steps are owed now. A run that falls behind does not race to catch up."""
        now = time.monotonic()
        self.owed += (now - self._counted_to) * self.per_second
        self.owed = min(self.owed, 1 + _MOST_BACKLOG * self.per_second)
        self._counted_to = now
        return self.owed

    def wait(self) -> float:
        """Seconds to sleep before more steps are worth taking."""
        if self.owed >= 1:
            return 0
        return max(_TICK, (1 - self.owed) / self.per_second)
