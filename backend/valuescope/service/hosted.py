"""One run on the server: its background task, and the controls that reach it between slices."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, cast

from valuescope.algorithms.base import Algorithm
from valuescope.runs.catalog import PARTS
from valuescope.runs.run import Outcome, Past, Run
from valuescope.runs.snapshot import Progress
from valuescope.runs.spec import Amount, Spec, within
from valuescope.service.changes import Changes
from valuescope.service.errors import ConflictError, StoreError
from valuescope.service.keeper import Host, Keeper
from valuescope.service.owners import CALLER
from valuescope.service.pace import Pace
from valuescope.service.store import Row
from valuescope.service.upkeep import Audience, SaveClock

log = logging.getLogger(__name__)
_STOP_WAITS_SECONDS = 0.25


class HostedRun(Changes):
    """Lives on the event loop. A command is in the store before it returns."""

    def __init__(
        self,
        row: Row,
        host: Host,
        paused: bool,
        spec: Spec | None = None,
        origin: Past | None = None,
    ):
        """With a `spec` it is built at once. Otherwise it sleeps until it is needed."""
        super().__init__()
        self.id, self.owner, self.row = row.id, row.owner, row
        self.method = cast("type[Algorithm]", PARTS["algorithm"][row.spec["algorithm"]["kind"]])
        self.unit = self.method.unit
        self.audience = Audience()
        self.keeper = Keeper(row, host, spec, origin)
        self.unsaved: str | None = None
        """Why its latest learning is not in the store, if saving has failed."""
        self._host = host
        self._pace = Pace(row.pace) if row.pace else None
        status, reason = row.progress["status"], row.progress["reason"]
        self._paused = paused and status != "finished"
        self._commands = 0
        final = status in ("stopped", "diverged", "failed")
        self._ending = Outcome(status, reason) if final else None
        self._stepping = asyncio.Lock()
        self._saves = SaveClock(row.owner)
        self._task = asyncio.create_task(self._learn(new=spec is not None))

    @property
    def ended(self) -> bool:
        return self._ending is not None or self.row.progress["status"] not in ("queued", "running")

    @property
    def learning(self) -> bool:
        return not (self.ended or self._paused)

    @property
    def position(self) -> int:
        return self.row.progress[self.unit]

    @property
    def is_idle(self) -> bool:
        """It is in memory, and nothing would be lost or kept waiting if it were not."""
        keeper = self.keeper
        busy = keeper.in_use or keeper.lock.locked() or self.learning
        return keeper.run is not None and not (busy or self.unsaved or self.audience.size)

    def progress(self) -> Progress:
        progress = self._with_ending(self.row.progress)
        if self._paused and not self.ended:
            progress["status"] = "paused"
        return progress

    def _with_ending(self, learnt: Progress) -> Progress:
        progress = learnt.copy()
        if self._ending:
            progress["status"], progress["reason"] = self._ending
        return progress

    def _fail(self, error: Exception) -> None:
        log.error("Run %s failed", self.id, exc_info=error)
        self._ending = self._ending or Outcome("failed", f"{type(error).__name__}: {error}")

    async def _save(self, run: Run) -> None:
        """The caller holds the lock. Learning goes on even if the disk is full."""
        try:
            with self._saves.saving():
                await self.keeper.save(
                    run, progress=self._with_ending(run.progress()), pace=self.row.pace
                )
            self.unsaved = None
        except Exception as error:
            if not self.unsaved:
                log.error("Run %s is not being saved: %s", self.id, error)
            self.unsaved = str(error)

    async def _land(self) -> None:
        """Waits for the slice under way, if any, and saves the run as that leaves it."""
        async with self._host.turns.job(CALLER.get()), self.keeper.lock:
            if run := self.keeper.run:
                await self._save(run)
            self.announce()

    async def _slice(self, run: Run, goal: dict[str, int], wanted: Callable[[], bool]) -> None:
        """Learns for a few milliseconds, if that is still wanted when its turn comes."""
        async with self._host.turns.slice(self.owner), self.keeper.lock:
            if wanted():
                try:
                    await asyncio.to_thread(run.advance, goal)
                except Exception as error:
                    self._fail(error)
                if run.outcome and run.outcome.status != "finished":
                    self._ending = self._ending or run.outcome
                if run.outcome or self._ending or self._saves.due:
                    await self._save(run)
                self.row.progress = run.progress()
                self.announce()

    async def _learn(self, new: bool) -> None:
        if new:
            await self._awake_for(self._begin)
        while not (self.closed or self._ending):
            if self.learning:
                await self._awake_for(self._learn_while_wanted)
            await self.until(lambda: self.learning or self._ending)
        async with self.keeper.lock:
            if self.keeper.run:
                self.keeper.run.close()

    async def _awake_for(self, work: Callable[[Run], Awaitable[None]]) -> None:
        try:
            if not self.closed:
                async with self.keeper.awake() as run:
                    await work(run)
        except Exception as error:
            if not (self.closed or self._ending):
                self._fail(error)
                with suppress(StoreError):
                    await self._host.store.update(self.id, progress=self.progress())
            self.announce()

    async def _begin(self, run: Run) -> None:
        async with self.keeper.lock:
            if run.position or run.outcome or self._ending:
                await self._save(run)
            self.row.progress = run.progress()
            self.announce()

    async def _learn_while_wanted(self, run: Run) -> None:
        while self.learning:
            if self._pace is None:
                await self._slice(run, {}, lambda: self.learning and self._pace is None)
            else:
                await self._paced_slice(run, self._pace)

    async def _paced_slice(self, run: Run, pace: Pace) -> None:
        before = self.row.progress[run.unit]
        if due := int(pace.due()):
            await self._slice(run, {run.unit: before + due}, lambda: self.learning)
            pace.owed -= self.row.progress[run.unit] - before
        rest = pace.wait(self._host.streams.interval(self.owner))
        await self.until(lambda: self._pace is not pace or not self.learning, rest)

    def _require_live(self) -> None:
        if self.ended:
            raise ConflictError(f"the run has ended: it is {self.progress()['status']}")

    def _command(self) -> int:
        self._require_live()
        self._commands += 1
        return self._commands

    async def pause(self) -> None:
        self._command()
        self._paused = True
        await self._land()

    async def resume(self) -> None:
        """A sleeping run is woken first, so that one which cannot be stays as it is.

        One that is awake goes on at once, before a step that this cuts short can answer.
        """
        self._host.turns.require_time(self.owner)
        command = self._command()
        if self.row.progress["status"] != "queued" and not self.keeper.run:
            await self.keeper.look(lambda _: None)
        if command == self._commands:
            self._paused = False
            self.set_pace(self.row.pace)

    async def stop(self) -> None:
        """Waits for an ordinary slice to land, but not for a compiler or a long fit."""
        self._command()
        self._ending = Outcome("stopped", None)
        if self.row.progress["status"] != "queued" or self.row.parent:
            self.keeper.stop_waking()
        try:
            await self._host.store.update(self.id, progress=self.progress())
            await asyncio.wait([asyncio.create_task(self._land())], timeout=_STOP_WAITS_SECONDS)
        finally:
            self.announce()

    async def step(self, amount: Amount) -> None:
        """Pauses, then learns this much more at full speed. Steps that overlap add up.

        A later pause, resume or stop cuts short every step that is under way or waiting.
        """
        self._host.turns.require_time(self.owner)
        commands = self._commands
        (await self.keeper.spec()).check_amount(amount)
        self._require_live()
        self._paused = self._paused or commands == self._commands
        self.announce()

        def wanted() -> bool:
            return commands == self._commands and not self.ended

        async with self._stepping, self.keeper.awake() as run:
            counts = await self.keeper.look(lambda run: run.counts())
            goal = {unit: counts[unit] + n for unit, n in amount.counts().items()}
            while wanted() and not run.reached(goal):
                await self._slice(run, goal, wanted)
            await self._land()

    def set_pace(self, per_second: float | None) -> None:
        self.row.pace = per_second
        self._pace = Pace(per_second, self._pace) if per_second else None
        self.announce()

    async def change(self, stop: Amount | None, settings: Mapping[str, Any] | None) -> None:
        """Moves the finishing line, or turns knobs. A run that was at the old line carries on."""
        if settings and not (stop and self.progress()["status"] == "finished"):
            self._require_live()

        def apply(run: Run) -> None:
            with within("stop"):
                run.spec.check_amount(stop or run.stop)
            if settings:
                run.edit(settings)
            run.stop = stop or run.stop

        async with self.keeper.awake() as run, self._host.turns.job(CALLER.get()), self.keeper.lock:
            await asyncio.to_thread(apply, run)
            self.row.edits, self.row.progress = run.edits.made, run.progress()
            self.row.spec = self.row.spec | {"stop": run.stop.counts()}
            self.announce()
            await self._host.store.update(self.id, spec=self.row.spec, edits=self.row.edits)
            if stop:
                await self._save(run)

    async def label(self, **labels: Any) -> None:
        """Sets `name`, or `ephemeral`."""
        await self._host.store.update(self.id, **labels)
        vars(self.row).update(labels)

    async def suspend(self) -> None:
        """Saves it for the next start of the server."""
        busy = self.learning or self._stepping.locked() or self.unsaved
        self._commands, self._paused = self._commands + 1, True
        if busy:
            await self._land()

    def close(self, deleted: bool = True) -> None:
        """Ends the background task and releases everyone who waits on the run."""
        if deleted and not self.ended:
            self._ending = Outcome("stopped", "the run was deleted")
        self.closed, self._paused = True, True
        self._commands += 1
        self.keeper.stop_waking()
        self.announce()
