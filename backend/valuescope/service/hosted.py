"""One run on the server: its background task, and the controls that reach it between slices."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from valuescope.runs.launch import build
from valuescope.runs.run import Outcome, Run
from valuescope.runs.snapshot import Progress
from valuescope.runs.spec import Amount, Spec, within
from valuescope.service.errors import RunEndedError
from valuescope.service.pace import Pace

T = TypeVar("T")
log = logging.getLogger(__name__)
_STOP_WAITS_SECONDS = 0.25


class HostedRun:
    """Lives on the event loop. All work on the run itself happens in a thread, under one lock."""

    def __init__(self, spec: Spec, turns: asyncio.Semaphore, pace: float | None, paused: bool):
        self.id = secrets.token_urlsafe(12)
        self.spec = spec
        self.version = 0
        """Goes up whenever anything visible changes."""
        self.nbytes = spec.nbytes()
        self.closed = False
        self._turns = turns
        self._pace = Pace(pace) if pace else None
        self._paused = paused
        self._commands = 0
        self._ending: Outcome | None = None
        self._learnt = Progress(status="queued", reason=None, steps=0, episodes=0, iterations=0)
        self._run: Run | None = None
        self._lock, self._stepping = asyncio.Lock(), asyncio.Lock()
        self._waiting: dict[asyncio.Event, Callable[[], object]] = {}
        self._task = asyncio.create_task(self._learn())

    @property
    def pace(self) -> float | None:
        return self._pace.per_second if self._pace else None

    @property
    def ended(self) -> bool:
        return self._ending is not None or self._learnt["status"] not in ("queued", "running")

    @property
    def learning(self) -> bool:
        return not (self.ended or self._paused)

    def progress(self) -> Progress:
        progress = self._learnt.copy()
        if self._ending:
            progress["status"], progress["reason"] = self._ending
        elif self._paused and not self.ended:
            progress["status"] = "paused"
        return progress

    def _announce(self) -> None:
        """Wakes only those whose wait is over: a class of viewers must not wake at every slice."""
        self.version += 1
        for woken, condition in self._waiting.items():
            if self.closed or condition():
                woken.set()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> None:
        """Waits for a change that makes `condition` true, or for the run to be closed."""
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

    async def look(self, read: Callable[[Run], T]) -> T:
        """Calls `read` between two slices."""
        await self.until(lambda: self._run or self.progress()["status"] == "failed")
        if self._run is None:
            raise RunEndedError(f"the run never started: {self.progress()['reason']}")
        return await asyncio.shield(self._exclusively(read, self._run))

    async def _exclusively(self, work: Callable[[Run], T], run: Run) -> T:
        async with self._lock:
            return await asyncio.to_thread(work, run)

    def _fail(self, error: Exception) -> None:
        log.error("Run %s failed", self.id, exc_info=error)
        self._ending = Outcome("failed", f"{type(error).__name__}: {error}")
        self._announce()

    async def _slice(self, run: Run, goal: dict[str, int], wanted: Callable[[], bool]) -> None:
        """Learns for a few milliseconds, if that is still wanted when its turn comes."""
        async with self._turns, self._lock:
            if wanted():
                try:
                    await asyncio.to_thread(run.advance, goal)
                except Exception as error:
                    self._fail(error)
                self._learnt = run.progress()
                self._announce()

    async def _learn(self) -> None:
        try:
            self._run = run = await asyncio.to_thread(build, self.spec)
        except Exception as error:
            self._fail(error)
            return
        self._learnt = run.progress()
        self._announce()
        while not (self.closed or self._ending):
            if not self.learning:
                await self.until(lambda: self.learning or self._ending)
            elif self._pace is None:
                await self._slice(run, {}, lambda: self.learning and self._pace is None)
            else:
                await self._paced_slice(run, self._pace)
        async with self._lock:
            run.close()

    async def _paced_slice(self, run: Run, pace: Pace) -> None:
        before = self._learnt[run.unit]
        if due := int(pace.due()):
            await self._slice(run, {run.unit: before + due}, lambda: self.learning)
            pace.owed -= self._learnt[run.unit] - before
        await self.until(lambda: self._pace is not pace or not self.learning, pace.wait())

    def _require_live(self) -> None:
        if self.ended:
            raise RunEndedError(f"the run has ended: it is {self.progress()['status']}")

    def _command(self) -> None:
        self._require_live()
        self._commands += 1

    async def pause(self) -> None:
        """Returns once the slice under way, if any, has landed."""
        self._command()
        self._paused = True
        async with self._lock:
            self._announce()

    def resume(self) -> None:
        self._command()
        self._paused = False
        self.set_pace(self.pace)

    async def stop(self) -> None:
        """Waits for an ordinary slice to land, but not for a compiler or a long fit."""
        self._command()
        self._ending = Outcome("stopped", None)
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_WAITS_SECONDS), self._lock:
                pass
        self._announce()

    async def step(self, amount: Amount) -> None:
        """Pauses, then learns this much more at full speed. Steps that overlap add up.

        A later pause, resume or stop cuts short every step that is under way or waiting.
        """
        self.spec.check_amount(amount)
        self._require_live()
        commands, self._paused = self._commands, True
        self._announce()

        def wanted() -> bool:
            return commands == self._commands and not self.ended

        async with self._stepping:
            run, counts = await self.look(lambda run: (run, run.counts()))
            goal = {unit: counts[unit] + n for unit, n in amount.counts().items()}
            while wanted() and not run.reached(goal):
                await self._slice(run, goal, wanted)

    def set_pace(self, per_second: float | None) -> None:
        self._pace = Pace(per_second, self._pace) if per_second else None
        self._announce()

    async def set_stop(self, stop: Amount) -> None:
        """Moves the finishing line. A run that had reached the old one carries on."""
        with within("stop"):
            self.spec.check_amount(stop)

        def move(run: Run) -> Progress:
            run.stop = stop
            return run.progress()

        self._learnt = await self.look(move)
        self.spec = self.spec.model_copy(update={"stop": stop})
        self._announce()

    def close(self) -> None:
        """Ends the background task and releases everyone who waits on the run."""
        self.closed = True
        if self._run is None:
            self._task.cancel()  # a build that still waits for a thread is then never begun
        if not self.ended:
            self._ending = Outcome("stopped", "the run was deleted, or the server shut down")
        self._announce()
