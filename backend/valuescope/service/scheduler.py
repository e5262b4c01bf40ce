"""All the runs of a server. They take turns on its cores, a slice each."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from valuescope.runs.run import Past
from valuescope.runs.spec import Spec
from valuescope.service import quotas
from valuescope.service.database import Database
from valuescope.service.datasets import Datasets
from valuescope.service.errors import UnknownError
from valuescope.service.feed import Feed
from valuescope.service.hosted import HostedRun
from valuescope.service.keeper import Host
from valuescope.service.owners import CALLER, PRESENTER
from valuescope.service.pace import Streams
from valuescope.service.store import Row, RunStore, Saved
from valuescope.service.turns import Turns

_IDLE_BYTES = 2**29
"""Ended runs that nobody is using are put to sleep once all runs hold more than this."""
_SHUTDOWN_SECONDS = 1.5


@dataclass
class Entry:
    hosted: HostedRun
    feed: Feed


class Scheduler:
    def __init__(self, database: Database) -> None:
        self.entries: dict[str, Entry] = {}
        self.database, self.turns, self.ledger = database, Turns(), quotas.Ledger()
        self.datasets, self.streams = Datasets(database, self.turns), Streams(self.ledger)
        self.host = Host(
            RunStore(database), self.datasets.find, self.turns, self.streams, self.make_room
        )
        self._stored = self.host.store.rows()
        self._of_pages: dict[str, HostedRun] = {}
        """Those that began as throwaways, until they are deleted, or kept and left."""
        runs, count = self.runs, self.ledger.count
        count(quotas.MEMORY, lambda: ((run.owner, run.keeper.nbytes) for run in runs()))
        count(quotas.KEPT_RUNS, lambda: ((run.owner, not run.row.ephemeral) for run in runs()))
        count(quotas.PAGE_RUNS, lambda: ((run.owner, run.row.ephemeral) for run in runs()))
        count(
            quotas.LIVE_RUNS,
            lambda: ((run.owner, not run.ended) for run in runs() if run.keeper.nbytes),
        )

    def start(self) -> None:
        """Takes in the stored runs, asleep. Those that had not ended are paused."""
        for row in self._stored:
            self._enter(HostedRun(row, self.host, paused=True))
        self._stored = []

    def _enter(self, hosted: HostedRun) -> HostedRun:
        self.entries[hosted.id] = Entry(hosted, Feed(hosted))
        if hosted.row.ephemeral:
            self._of_pages[hosted.id] = hosted
        return hosted

    def _forget(self, hosted: HostedRun) -> None:
        for index in (self.entries, self._of_pages):
            index.pop(hosted.id, None)
        hosted.close()

    def runs(self) -> list[HostedRun]:
        """Oldest first."""
        return [entry.hosted for entry in self.entries.values()]

    def find(self, run_id: str) -> Entry:
        if run_id not in self.entries:
            raise UnknownError("there is no run with this id")
        return self.entries[run_id]

    def require_room_to_learn(self, owner: str) -> None:
        self.turns.require_time(owner)
        self.ledger.require_room(quotas.LIVE_RUNS, owner)

    def require_room_to_go_on(self, hosted: HostedRun) -> None:
        """A sleeping run is not counted as unfinished, and merely reading one may wake it."""
        if not (hosted.ended or hosted.learning):
            self.ledger.require_room(quotas.LIVE_RUNS, hosted.owner, not hosted.keeper.nbytes)

    def require_room_to_keep(self, owner: str, ephemeral: bool) -> None:
        """Throwaway runs are counted apart, so they never crowd out the others."""
        self.ledger.require_room(quotas.PAGE_RUNS if ephemeral else quotas.KEPT_RUNS, owner)

    def make_room(self, owner: str, nbytes: int) -> None:
        """Puts idle runs to sleep, oldest first. Raises `FullError` if that is not enough."""
        own, shared = quotas.MEMORY.excess(owner, self.ledger.held(quotas.MEMORY, owner, nbytes))
        awake = [run for run in self.runs() if run.keeper.nbytes]
        held = nbytes + sum(run.keeper.nbytes for run in awake)
        for run in awake:
            is_own, is_shared = run.owner == owner, run.owner != PRESENTER
            in_the_way = (is_own and own > 0) or (is_shared and shared > 0)
            if (in_the_way or (run.ended and held > _IDLE_BYTES)) and run.is_idle:
                freed = run.keeper.nbytes
                held, own, shared = held - freed, own - freed * is_own, shared - freed * is_shared
                run.keeper.sleep()
        if max(own, shared) > 0:
            self.ledger.require_room(quotas.MEMORY, owner, nbytes)

    async def complete(self, written: Spec) -> Spec:
        """A spec of the caller's, with its defaults filled in."""
        self.turns.require_time(CALLER.get())
        spec = await self.turns.compute(lambda: written.completed(self.datasets.find))
        quotas.require_small(CALLER.get(), spec)
        return spec

    async def launch(
        self, row: Row, spec: Spec, paused: bool, origin: Past | None = None
    ) -> HostedRun:
        """Returns once the run is in the store."""
        quotas.require_small(row.owner, spec)
        self.require_room_to_learn(row.owner)
        self.require_room_to_keep(row.owner, row.ephemeral)
        self.make_room(row.owner, spec.nbytes())
        adding = asyncio.ensure_future(self.host.store.add(row))
        hosted = self._enter(HostedRun(row, self.host, paused, spec, origin))
        try:
            await adding
        except Exception:
            self._forget(hosted)
            raise
        return hosted

    async def adopt(self, row: Row, saved: Saved) -> HostedRun:
        """Takes in a run that has its results already."""
        self.require_room_to_keep(row.owner, row.ephemeral)
        await self.host.store.add(row, saved)
        return self._enter(HostedRun(row, self.host, paused=True))

    def chores(self) -> Iterator[Awaitable[None]]:
        for run in [run for run in self._of_pages.values() if run.audience.is_away]:
            if run.row.ephemeral and run.audience.is_gone:
                yield self.delete(run)
            elif run.learning:
                yield run.pause()
            if not run.row.ephemeral:
                del self._of_pages[run.id]

    async def delete(self, hosted: HostedRun) -> None:
        await self.host.store.delete(hosted.id)
        self._forget(hosted)

    async def close(self) -> None:
        """Saves whatever is learning, the presenter's first, if it can be done promptly."""
        runs = sorted(self.runs(), key=lambda run: run.owner != PRESENTER)
        with suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                await asyncio.gather(*(hosted.suspend() for hosted in runs))
        for hosted in runs:
            hosted.close(deleted=False)
