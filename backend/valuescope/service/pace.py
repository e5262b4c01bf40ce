"""How fast a run goes, and how often it is seen."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from valuescope.service import quotas
from valuescope.service.owners import PRESENTER

_TICK = 1 / 60
_VISITORS_FRAMES, _FEWEST_FRAMES = 600, 10
"""A second: for all visitors' streams together, and for each however many there are."""


class Streams:
    """The open streams. The more of them are visitors', the fewer frames each of those gets."""

    def __init__(self, ledger: quotas.Ledger) -> None:
        self._ledger = ledger
        self._open = Counter[str]()
        self._of_visitors = 0
        ledger.count(quotas.STREAMS, self._open.items)

    @contextmanager
    def opened(self, owner: str, shares_frames: bool = True) -> Iterator[None]:
        self._ledger.require_room(quotas.STREAMS, owner)
        share = shares_frames and owner != PRESENTER
        self._open[owner] += 1
        self._of_visitors += share
        try:
            yield
        finally:
            self._of_visitors -= share
            self._open[owner] -= 1
            if not self._open[owner]:
                del self._open[owner]

    def interval(self, owner: str) -> float:
        """The fewest seconds between two frames for this owner."""
        crowd = 0 if owner == PRESENTER else self._of_visitors
        return min(1 / _FEWEST_FRAMES, crowd / _VISITORS_FRAMES)


class Pace:
    """Holds learning to a number of steps, or iterations, per second."""

    def __init__(self, per_second: float, before: "Pace | None" = None) -> None:
        """The part of a step that had come due at the pace `before` still counts."""
        self.per_second = per_second
        self.owed: float = min(1, before.due()) if before else 0
        self._counted_to = time.monotonic()
        self._tick = _TICK

    def due(self) -> float:
        """How many steps are owed now. A run that falls behind does not race to catch up."""
        now = time.monotonic()
        self.owed += (now - self._counted_to) * self.per_second
        self.owed = min(self.owed, 1 + 6 * self._tick * self.per_second)
        self._counted_to = now
        return self.owed

    def wait(self, between_frames: float) -> float:
        """Seconds to sleep before more steps are worth taking."""
        self._tick = max(_TICK, between_frames)
        if self.owed >= 1:
            return 0
        return max(self._tick, (1 - self.owed) / self.per_second)
