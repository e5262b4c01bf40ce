"""Waiting for something about a run to change."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


class Changes:
    def __init__(self) -> None:
        self.version = 0
        """Goes up whenever anything visible changes."""
        self.closed = False
        self._waiting: dict[asyncio.Event, Callable[[], object]] = {}

    def announce(self) -> None:
        """Wakes only those whose wait is over: a class of viewers must not wake at every slice."""
        self.version += 1
        for woken, condition in self._waiting.items():
            if self.closed or condition():
                woken.set()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> None:
        """Waits for a change that makes `condition` true, or until there can be no more."""
        woken = asyncio.Event()
        self._waiting[woken] = condition
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not (condition() or self.closed):
                        woken.clear()
                        await woken.wait()
        finally:
            del self._waiting[woken]
