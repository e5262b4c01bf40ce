"""Frames of one run, made once and offered to every viewer. A slow viewer skips to the newest."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field

from valuescope.runs.launch import frame
from valuescope.runs.run import Curves, Run
from valuescope.runs.snapshot import Frame, Problem, Reference, Snapshot
from valuescope.service.hosted import HostedRun

Encode = Callable[[object], bytes]
_SHARED_SECONDS = 1 / 90
_MOST_TIME_ON_FRAMES = 0.25


@dataclass
class _Moment:
    snapshot: Snapshot
    curves: Curves
    version: int
    last: bool
    expires: float
    encoded: dict[tuple[Encode, int], bytes] = field(default_factory=dict)


class Feed:
    def __init__(self, hosted: HostedRun) -> None:
        self._hosted = hosted
        self._latest: _Moment | None = None
        self._making = asyncio.Lock()
        self.viewers = 0
        self.last_viewed = time.monotonic()

    def _capture(self, run: Run) -> _Moment:
        hosted, began = self._hosted, time.monotonic()
        version, last, progress = hosted.version, hosted.ended, hosted.progress()
        snapshot, curves = run.snapshot(), run.curves()
        snapshot["status"], snapshot["reason"] = progress["status"], progress["reason"]
        life = max(_SHARED_SECONDS, (time.monotonic() - began) / _MOST_TIME_ON_FRAMES)
        return _Moment(snapshot, curves, version, last, expires=began + life)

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
                latest = self._latest = await hosted.look(self._capture)
            return latest

    async def _whole(self, moment: _Moment) -> Frame:
        def constants(run: Run) -> tuple[Problem, Reference | None]:
            return run.problem, run.reference()

        whole = frame(moment.snapshot, moment.curves)
        whole["problem"], whole["reference"] = await self._hosted.look(constants)
        return whole

    async def newest(self) -> Frame:
        """The run as it is now, with all its curves and its exact answers."""
        return await self._whole(await self._hosted.look(self._capture))

    async def frames(self, encode: Encode, fps: float) -> AsyncGenerator[bytes]:
        """A whole frame, then each newer one with only the new points of its curves."""
        self.viewers += 1
        try:
            moment = await self._newer_than(None)
            yield encode(await self._whole(moment))
            due = time.monotonic()
            while not (moment.last or self._hosted.closed):
                due = max(due + 1 / fps, time.monotonic())
                await self._hosted.until(lambda: self._hosted.ended, due - time.monotonic())
                seen, moment = moment, await self._newer_than(moment)
                key = (encode, min(seen.curves.settled, moment.curves.settled))
                if key not in moment.encoded:
                    moment.encoded[key] = encode(frame(moment.snapshot, moment.curves, key[1]))
                yield moment.encoded[key]
        finally:
            self.viewers -= 1
            self.last_viewed = time.monotonic()
            if not self.viewers:
                self._latest = None
