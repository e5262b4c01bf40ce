"""What runs and studies both need over time: saving, and noticing when nobody is looking."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager

from valuescope.service.errors import RefusalError
from valuescope.service.owners import PRESENTER

log = logging.getLogger(__name__)
UNWATCHED_SECONDS, EPHEMERAL_SECONDS = 5.0, 60.0
"""What a page started is paused, and then deleted, once nobody has looked for so long."""
_MOST_TIME_SAVING = 0.02


class SaveClock:
    """Saves come at intervals, which grow if they are slow. A visitor's are further apart."""

    def __init__(self, owner: str) -> None:
        self._interval = 1.0 if owner == PRESENTER else 15.0
        self._next = time.monotonic() + self._interval

    @property
    def due(self) -> bool:
        return time.monotonic() > self._next

    @contextmanager
    def saving(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            now = time.monotonic()
            self._next = now + max(self._interval, (now - began) / _MOST_TIME_SAVING)


class Audience:
    def __init__(self) -> None:
        self.size = 0
        self._left = time.monotonic()

    @contextmanager
    def joined(self) -> Iterator[None]:
        self.size += 1
        try:
            yield
        finally:
            self.size -= 1
            self._left = time.monotonic()

    def _absent_for(self, seconds: float) -> bool:
        return not self.size and time.monotonic() - self._left >= seconds

    @property
    def is_away(self) -> bool:
        return self._absent_for(UNWATCHED_SECONDS)

    @property
    def is_gone(self) -> bool:
        return self._absent_for(EPHEMERAL_SECONDS)


async def tend(*finders: Callable[[], Iterable[Awaitable[None]]]) -> None:
    """Does the chores that these find, for ever. One that fails is found again."""

    async def attempt(chore: Awaitable[None]) -> None:
        try:
            await chore
        except RefusalError:
            pass
        except Exception:
            log.exception("A chore failed")

    while True:
        await asyncio.sleep(0.5)
        await asyncio.gather(*(attempt(chore) for find in finders for chore in find()))
