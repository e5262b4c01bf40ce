"""Shares out the processor. The presenter never waits for a visitor.

Visitors get all the cores but one, a turn at a time each. Whoever has had least goes next.
"""

import asyncio
import heapq
import itertools
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import TypeVar

from valuescope.service import quotas
from valuescope.service.buckets import Buckets
from valuescope.service.errors import FullError
from valuescope.service.owners import CALLER, PRESENTER
from valuescope.work import CORES, FIT_THREADS, MOST_BYTES, SLICE_SECONDS

T = TypeVar("T")
_LONG_SECONDS, _MOST_LONG = 0.05, 2
"""A job that cannot be cut into slices lets the next visitor go ahead, unless two already do."""
_SECONDS_TO_LAUNCH = 5
_MOST_WAITING = 5_000


@dataclass
class _Account:
    had: float = 0.0
    """Seconds of turns, on a clock that all visitors share."""
    one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)


class Turns:
    def __init__(self, cores: int = CORES) -> None:
        self._presenter = asyncio.Semaphore(min(16, cores))
        self._free = min(8, max(1, cores - 1))
        self._fit_threads = ThreadPoolExecutor(self._free, "visitors' fit")
        self._long = 0
        self._clock = 0.0
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._accounts: dict[str, _Account] = {}
        self._allowances = Buckets(quotas.CPU_SECONDS, quotas.CPU_SECONDS_AN_HOUR / 3600)

    def require_time(self, owner: str) -> None:
        """Work under way when the allowance runs out goes on, as fast as that comes back."""
        if owner == PRESENTER:
            return
        if wait := self._allowances[owner].seconds_until(_SECONDS_TO_LAUNCH):
            raise FullError(
                f"a visitor's limit of {quotas.CPU_SECONDS_AN_HOUR:,} seconds of computing an hour "
                f"is reached: stop your runs and studies, and try again in {math.ceil(wait):,} s"
            )
        if len(self._queue) >= _MOST_WAITING:
            raise FullError("too many visitors are waiting for the processor: try again shortly")

    def slice(self, owner: str) -> AbstractAsyncContextManager[object]:
        """A turn for learning. Take it before any lock that the presenter may need."""
        return self._presenter if owner == PRESENTER else self._visitor(owner)

    def job(self, owner: str) -> AbstractAsyncContextManager[object]:
        """A turn for anything else, which the presenter gets at once."""
        return nullcontext() if owner == PRESENTER else self._visitor(owner)

    async def compute(self, work: Callable[[], T], owner: str | None = None) -> T:
        """Does a job in a thread, in the turn of an owner: by default, the caller."""
        async with self.job(CALLER.get() if owner is None else owner):
            return await asyncio.to_thread(work)

    def _account(self, owner: str) -> _Account:
        if owner not in self._accounts:
            if len(self._accounts) > 2 * _MOST_WAITING:
                self._accounts = {
                    o: a for o, a in self._accounts.items() if a.one_at_a_time.locked()
                }
            self._accounts[owner] = _Account()
        return self._accounts[owner]

    def _hand_on(self) -> None:
        while self._queue:
            self._clock, _, waiting = heapq.heappop(self._queue)
            if not waiting.done():
                waiting.set_result(None)
                return
        self._free += 1

    async def _wait_for_core(self, account: _Account) -> None:
        account.had = max(account.had, self._clock)  # time spent away earns nothing
        if self._free:
            self._free, self._clock = self._free - 1, account.had
            return
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (account.had, next(self._arrivals), granted))
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self._hand_on()
            raise

    @contextmanager
    def _holding_core(self) -> Iterator[None]:
        loop, is_long = asyncio.get_running_loop(), False
        timer: asyncio.TimerHandle

        def step_aside() -> None:
            nonlocal is_long, timer
            if is_long := self._long < _MOST_LONG:
                self._long += 1
                self._hand_on()
            else:
                timer = loop.call_later(_LONG_SECONDS, step_aside)

        timer = loop.call_later(_LONG_SECONDS, step_aside)
        try:
            yield
        finally:
            timer.cancel()
            if is_long:
                self._long -= 1
            else:
                self._hand_on()

    @asynccontextmanager
    async def _visitor(self, owner: str) -> AsyncIterator[None]:
        account = self._account(owner)
        async with account.one_at_a_time:
            if debt := self._allowances[owner].seconds_until():
                await asyncio.sleep(debt)
            await self._wait_for_core(account)
            began = time.monotonic()
            try:
                with self._holding_core(), _as_visitor(self._fit_threads):
                    yield
            finally:
                seconds = time.monotonic() - began
                account.had += seconds
                self._allowances[owner].spend(seconds)

    @contextmanager
    def in_thread(
        self, owner: str, loop: asyncio.AbstractEventLoop
    ) -> Iterator[Callable[[], None]]:
        """Turns for work in a thread of its own, which calls what this gives between slices."""
        done, since = asyncio.Event(), -math.inf

        async def hold(granted: Future[None], until: asyncio.Event) -> None:
            async with self.slice(owner):
                granted.set_result(None)
                await until.wait()

        def give_way() -> None:
            nonlocal done, since
            if time.monotonic() - since >= SLICE_SECONDS:
                loop.call_soon_threadsafe(done.set)
                granted, done = Future[None](), asyncio.Event()
                asyncio.run_coroutine_threadsafe(hold(granted, done), loop)
                granted.result()
                since = time.monotonic()

        try:
            with _as_visitor(self._fit_threads):
                give_way()
                yield give_way
        finally:
            loop.call_soon_threadsafe(done.set)


@contextmanager
def _as_visitor(fit_threads: ThreadPoolExecutor) -> Iterator[None]:
    threads, memory = FIT_THREADS.set(fit_threads), MOST_BYTES.set(quotas.MEMORY.visitor)
    try:
        yield
    finally:
        FIT_THREADS.reset(threads)
        MOST_BYTES.reset(memory)
