"""All the runs of a server. They take turns on its cores, a slice each."""

import asyncio
import os
import time
from dataclasses import dataclass

from valuescope import limits
from valuescope.runs.spec import Spec
from valuescope.service.errors import FullError, UnknownError
from valuescope.service.feed import Feed
from valuescope.service.hosted import HostedRun

EPHEMERAL_SECONDS = 60.0


@dataclass
class Entry:
    hosted: HostedRun
    feed: Feed


class Scheduler:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._turns = asyncio.Semaphore(min(16, os.cpu_count() or 1))

    def find(self, run_id: str) -> Entry:
        if run_id not in self.entries:
            raise UnknownError("there is no run with this id")
        return self.entries[run_id]

    def check_live_runs(self) -> None:
        if sum(not entry.hosted.ended for entry in self.entries.values()) >= limits.LIVE_RUNS:
            raise FullError(
                f"the limit of {limits.LIVE_RUNS} unfinished runs is reached: stop or delete one"
            )

    def check_viewers(self) -> None:
        if sum(entry.feed.viewers for entry in self.entries.values()) >= limits.VIEWERS:
            raise FullError(f"the limit of {limits.VIEWERS:,} viewers is reached")

    def launch(self, spec: Spec, pace: float | None, paused: bool, ephemeral: bool) -> HostedRun:
        self.check_live_runs()
        if len(self.entries) >= limits.KEPT_RUNS:
            raise FullError(f"the limit of {limits.KEPT_RUNS:,} runs is reached: delete some")
        if (
            spec.nbytes() + sum(entry.hosted.nbytes for entry in self.entries.values())
            > limits.MEMORY_BYTES
        ):
            raise FullError(f"runs may hold {limits.MEMORY_BYTES >> 30} GB in all: delete some")
        hosted = HostedRun(spec, self._turns, pace, paused)
        self.entries[hosted.id] = Entry(hosted, Feed(hosted))
        if ephemeral:
            self._drop_once_unwatched(hosted.id)
        return hosted

    def _drop_once_unwatched(self, run_id: str) -> None:
        if entry := self.entries.get(run_id):
            unwatched = 0 if entry.feed.viewers else time.monotonic() - entry.feed.last_viewed
            if unwatched >= EPHEMERAL_SECONDS:
                self.delete(run_id)
            else:
                loop = asyncio.get_running_loop()
                loop.call_later(EPHEMERAL_SECONDS - unwatched, self._drop_once_unwatched, run_id)

    def delete(self, run_id: str) -> None:
        self.find(run_id).hosted.close()
        del self.entries[run_id]

    def close(self) -> None:
        for entry in self.entries.values():
            entry.hosted.close()
