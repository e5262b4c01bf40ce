"""All the runs of a server. They take turns on its cores, a slice each."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from valuescope import limits
from valuescope.runs.run import Past
from valuescope.runs.spec import Spec
from valuescope.service.database import Database
from valuescope.service.datasets import Datasets
from valuescope.service.errors import FullError, StoreError, UnknownError
from valuescope.service.feed import Feed
from valuescope.service.hosted import HostedRun
from valuescope.service.keeper import Host
from valuescope.service.store import Row, RunStore, Saved
from valuescope.work import CORES

EPHEMERAL_SECONDS = 60.0
_IDLE_BYTES = 2**29
"""Runs that nobody is using are put to sleep, oldest first, once all runs hold more than this."""
_SHUTDOWN_SECONDS = 1.5


@dataclass
class Entry:
    hosted: HostedRun
    feed: Feed


class Scheduler:
    def __init__(self, database: Database) -> None:
        self.entries: dict[str, Entry] = {}
        self.database, self.datasets = database, Datasets(database)
        turns = asyncio.Semaphore(min(16, CORES))
        self.host = Host(RunStore(database), self.datasets.find, turns, self._make_room)
        self._stored = self.host.store.rows()
        self._chores: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        """Takes in the stored runs, asleep. Those that had not ended are paused."""
        for row in self._stored:
            self._enter(HostedRun(row, self.host, paused=True))
        self._stored = []

    def _enter(self, hosted: HostedRun) -> HostedRun:
        self.entries[hosted.id] = Entry(hosted, Feed(hosted))
        if hosted.row.ephemeral:
            chore = asyncio.create_task(self._drop_once_unwatched(self.entries[hosted.id]))
            self._chores.add(chore)
            chore.add_done_callback(self._chores.discard)
        return hosted

    def find(self, run_id: str) -> Entry:
        if run_id not in self.entries:
            raise UnknownError("there is no run with this id")
        return self.entries[run_id]

    def check_live_runs(self) -> None:
        live = sum(not e.hosted.ended for e in self.entries.values() if e.hosted.keeper.nbytes)
        if live >= limits.LIVE_RUNS:
            raise FullError(
                f"the limit of {limits.LIVE_RUNS} unfinished runs is reached: stop or delete one"
            )

    def check_viewers(self) -> None:
        if sum(entry.feed.viewers for entry in self.entries.values()) >= limits.VIEWERS:
            raise FullError(f"the limit of {limits.VIEWERS:,} viewers is reached")

    def check_kept_runs(self, ephemeral: bool) -> None:
        """Throwaway runs are counted apart, so they never crowd out the others."""
        alike = sum(entry.hosted.row.ephemeral == ephemeral for entry in self.entries.values())
        if alike >= limits.KEPT_RUNS:
            raise FullError(f"the limit of {limits.KEPT_RUNS:,} runs is reached: delete some")

    def _make_room(self, nbytes: int) -> None:
        held = nbytes + sum(entry.hosted.keeper.nbytes for entry in self.entries.values())
        for entry in self.entries.values():
            hosted, keeper = entry.hosted, entry.hosted.keeper
            if held <= (_IDLE_BYTES if hosted.ended else limits.MEMORY_BYTES):
                continue
            if keeper.run and not (
                keeper.in_use
                or keeper.lock.locked()
                or hosted.learning
                or hosted.unsaved
                or entry.feed.viewers
            ):
                held -= keeper.nbytes
                keeper.sleep()
        if held > limits.MEMORY_BYTES:
            raise FullError(f"runs may hold {limits.MEMORY_BYTES >> 30} GB in all: pause some")

    async def launch(
        self, row: Row, spec: Spec, paused: bool, origin: Past | None = None
    ) -> HostedRun:
        """Returns once the run is in the store."""
        self.check_live_runs()
        self.check_kept_runs(row.ephemeral)
        self._make_room(spec.nbytes())
        adding = asyncio.ensure_future(self.host.store.add(row))
        hosted = self._enter(HostedRun(row, self.host, paused, spec, origin))
        try:
            await adding
        except (StoreError, UnknownError):
            self.entries.pop(hosted.id).hosted.close()
            raise
        return hosted

    async def adopt(self, row: Row, saved: Saved) -> HostedRun:
        """Takes in a run that has its results already."""
        self.check_kept_runs(row.ephemeral)
        await self.host.store.add(row, saved)
        return self._enter(HostedRun(row, self.host, paused=True))

    async def _drop_once_unwatched(self, entry: Entry) -> None:
        hosted, feed = entry.hosted, entry.feed
        while hosted.row.ephemeral and not hosted.closed:
            unwatched = 0 if feed.viewers else time.monotonic() - feed.last_viewed
            if unwatched >= EPHEMERAL_SECONDS:
                with suppress(StoreError):
                    await self.delete(hosted.id)
                return
            await hosted.until(lambda: False, EPHEMERAL_SECONDS - unwatched)

    async def delete(self, run_id: str) -> None:
        hosted = self.find(run_id).hosted
        await self.host.store.delete(run_id)
        self.entries.pop(run_id, None)
        hosted.close()

    async def close(self) -> None:
        """Saves whatever is learning, if it can be done promptly."""
        runs = [entry.hosted for entry in self.entries.values()]
        with suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                await asyncio.gather(*(hosted.suspend() for hosted in runs))
        for hosted in runs:
            hosted.close(deleted=False)
