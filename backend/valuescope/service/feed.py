"""Frames of one run, made once and offered to every viewer. A slow viewer skips to the newest."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from valuescope.runs.files import Results
from valuescope.runs.launch import frame
from valuescope.runs.run import Curves, Run
from valuescope.runs.snapshot import Edit, Snapshot
from valuescope.service.hosted import HostedRun
from valuescope.service.owners import PRESENTER

Encode = Callable[[Any], bytes]
_MOST_TIME_ON_FRAMES = 0.25
_MANY_NUMBERS = 30_000
"""A larger frame is encoded in its viewer's turn. For the rest, going to a thread costs more."""


@dataclass
class Moment:
    snapshot: Snapshot
    curves: Curves
    edits: list[Edit]
    version: int
    last: bool
    expires: float
    encoded: dict[tuple[Encode, int], bytes] = field(default_factory=dict)

    @property
    def is_large(self) -> bool:
        drawn = self.snapshot.get("action_values", self.snapshot["values"])
        return self.snapshot["weights"].size + drawn.size > _MANY_NUMBERS

    def encoded_after(self, seen: "Moment", encode: Encode) -> bytes:
        key = (encode, min(seen.curves.settled, self.curves.settled))
        if key not in self.encoded:
            self.encoded[key] = encode(frame(self.snapshot, self.curves, key[1]))
        return self.encoded[key]


def _view(run: Run) -> tuple[Snapshot, Curves, float]:
    began = time.thread_time()
    return run.snapshot(), run.curves(), time.thread_time() - began


class Feed:
    """What viewers share is made in the turns of the run's owner, whoever asks for it first."""

    def __init__(self, hosted: HostedRun) -> None:
        self._hosted, self._keeper = hosted, hosted.keeper
        self._shared_seconds = 1 / 90 if hosted.owner == PRESENTER else 1 / 60
        self._latest: Moment | None = None
        self._making = asyncio.Lock()

    async def _capture(self, by: str | None = None) -> Moment:
        """A sleeping run is shown from its stored results, without being woken."""
        hosted, keeper = self._hosted, self._keeper
        stored = None if keeper.run else await keeper.stored_results(by)
        if not (stored or keeper.run):
            await keeper.look(lambda _: None, by)  # so that what follows is read once it is built
            await asyncio.sleep(0)
        version, last, progress = hosted.version, hosted.ended, hosted.progress()
        edits = hosted.row.edits
        if stored:
            snapshot, curves, seconds = cast("Snapshot", stored), Curves(stored["curves"], 0), 0.0
        else:
            snapshot, curves, seconds = await keeper.look(_view, by)
        snapshot["status"], snapshot["reason"] = progress["status"], progress["reason"]
        if last and snapshot.get("fitting") is not None:
            snapshot["fitting"] = None
        life = max(self._shared_seconds, seconds / _MOST_TIME_ON_FRAMES)
        return Moment(snapshot, curves, edits, version, last, time.monotonic() + life)

    async def newer_than(self, seen: Moment | None) -> Moment:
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
                latest = await self._capture(by=hosted.owner)
                self._latest = latest if hosted.audience.size else None
            return latest

    async def at(self, position: int | None) -> Moment:
        """The run now, or at an earlier position."""
        if position is None:
            return await self._capture()
        snapshot, curves, _ = await self._keeper.look_back(position, _view)
        return Moment(snapshot, curves, self._hosted.row.edits, self._hosted.version, False, 0)

    async def constants(self, moment: Moment) -> dict[str, Any]:
        """What a frame needs only when it is the first, or follows an edit."""
        run = self._keeper.run or await self._keeper.blank()  # learning changes none of this

        def read() -> dict[str, Any]:
            reference = run.reference(moment.snapshot[run.unit])
            return {"edits": moment.edits, "problem": run.problem, "reference": reference}

        return await self._keeper.compute(read)

    async def whole(self, moment: Moment, encode: Encode) -> bytes:
        whole = {**frame(moment.snapshot, moment.curves), **await self.constants(moment)}
        return await self._keeper.compute(lambda: encode(whole))

    async def results(self, position: int | None = None) -> Results:
        moment = await self.at(position)
        return cast("Results", {**moment.snapshot, "curves": moment.curves.by_name})

    async def frames(self, encode: Encode, interval: Callable[[], float]) -> AsyncGenerator[bytes]:
        """A whole frame, then each newer one with only the new points of its curves.

        The frame after an edit is whole too.
        """
        hosted = self._hosted
        try:
            with hosted.audience.joined():
                moment = await self.newer_than(None)
                yield await self.whole(moment, encode)
                due = time.monotonic()
                while not (moment.last or hosted.closed):
                    due = max(due + interval(), time.monotonic())
                    await hosted.until(lambda: hosted.ended, due - time.monotonic())
                    seen, moment = moment, await self.newer_than(moment)
                    if moment.edits is not seen.edits:
                        yield await self.whole(moment, encode)
                    elif moment.is_large:
                        yield await self._keeper.compute(
                            partial(moment.encoded_after, seen, encode)
                        )
                    else:
                        yield moment.encoded_after(seen, encode)
        finally:
            if not hosted.audience.size:
                self._latest = None
