"""Frames of one run, made once and offered to every viewer. A slow viewer skips to the newest."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from typing import cast

from valuescope.runs.files import Results
from valuescope.runs.launch import frame
from valuescope.runs.run import Curves, Run
from valuescope.runs.snapshot import Edit, Frame, Problem, Reference, Snapshot
from valuescope.service.hosted import HostedRun

Encode = Callable[[object], bytes]
_SHARED_SECONDS = 1 / 90
_MOST_TIME_ON_FRAMES = 0.25


@dataclass
class _Moment:
    snapshot: Snapshot
    curves: Curves
    edits: list[Edit]
    version: int
    last: bool
    expires: float
    encoded: dict[tuple[Encode, int], bytes] = field(default_factory=dict)


def _view(run: Run) -> tuple[Snapshot, Curves, float]:
    began = time.monotonic()
    return run.snapshot(), run.curves(), time.monotonic() - began


class Feed:
    def __init__(self, hosted: HostedRun) -> None:
        self._hosted, self._keeper = hosted, hosted.keeper
        self._latest: _Moment | None = None
        self._making = asyncio.Lock()
        self.viewers = 0
        self.last_viewed = time.monotonic()

    async def _capture(self) -> _Moment:
        """A sleeping run is shown from its stored results, without being woken."""
        hosted, keeper = self._hosted, self._keeper
        stored = None if keeper.run else await keeper.stored_results()
        if not (stored or keeper.run):
            await keeper.look(lambda _: None)  # so that what follows is read once it is built
            await asyncio.sleep(0)
        version, last, progress = hosted.version, hosted.ended, hosted.progress()
        edits = hosted.row.edits
        if stored:
            snapshot, curves, seconds = cast("Snapshot", stored), Curves(stored["curves"], 0), 0.0
        else:
            snapshot, curves, seconds = await keeper.look(_view)
        snapshot["status"], snapshot["reason"] = progress["status"], progress["reason"]
        if last and snapshot.get("fitting") is not None:
            snapshot["fitting"] = None
        life = max(_SHARED_SECONDS, seconds / _MOST_TIME_ON_FRAMES)
        return _Moment(snapshot, curves, edits, version, last, time.monotonic() + life)

    async def _newer_than(self, seen: _Moment | None) -> _Moment:
        """While the run is learning, viewers share a moment until it expires."""
        hosted = self._hosted
        await hosted.until(lambda: seen is None or hosted.version != seen.version)
        async with self._making:
            latest = self._latest
            if latest and hosted.learning and latest.snapshot["status"] == "running":
                if latest is not seen and time.monotonic() < latest.expires:
                    return latest
                await hosted.until(lambda: not hosted.learning, latest.expires - time.monotonic())
            if latest is None or latest.version != hosted.version:
                latest = self._latest = await self._capture()
            return latest

    async def _whole(self, snapshot: Snapshot, curves: Curves) -> Frame:
        def constants(run: Run) -> tuple[Problem, Reference | None]:
            return run.problem, run.reference(snapshot[run.unit])

        whole, keeper = frame(snapshot, curves), self._keeper
        whole["edits"] = self._hosted.row.edits
        run = keeper.run or await keeper.blank()  # learning changes neither, so it need not wait
        whole["problem"], whole["reference"] = await asyncio.to_thread(constants, run)
        return whole

    async def _at(self, position: int | None) -> tuple[Snapshot, Curves]:
        if position is None:
            moment = await self._capture()
            return moment.snapshot, moment.curves
        snapshot, curves, _ = await self._keeper.look_back(position, _view)
        return snapshot, curves

    async def whole(self, position: int | None = None) -> Frame:
        """The run now, or at an earlier position, with all its curves and its exact answers."""
        return await self._whole(*await self._at(position))

    async def results(self, position: int | None = None) -> Results:
        snapshot, curves = await self._at(position)
        return cast("Results", {**snapshot, "curves": curves.by_name})

    async def frames(self, encode: Encode, fps: float) -> AsyncGenerator[bytes]:
        """A whole frame, then each newer one with only the new points of its curves.

        The frame after an edit is whole too.
        """
        self.viewers += 1
        try:
            moment = await self._newer_than(None)
            yield encode(await self._whole(moment.snapshot, moment.curves))
            due = time.monotonic()
            while not (moment.last or self._hosted.closed):
                due = max(due + 1 / fps, time.monotonic())
                await self._hosted.until(lambda: self._hosted.ended, due - time.monotonic())
                seen, moment = moment, await self._newer_than(moment)
                if moment.edits is not seen.edits:
                    yield encode(await self._whole(moment.snapshot, moment.curves))
                    continue
                key = (encode, min(seen.curves.settled, moment.curves.settled))
                if key not in moment.encoded:
                    moment.encoded[key] = encode(frame(moment.snapshot, moment.curves, key[1]))
                yield moment.encoded[key]
        finally:
            self.viewers -= 1
            self.last_viewed = time.monotonic()
            if not self.viewers:
                self._latest = None
