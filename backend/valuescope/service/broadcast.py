"""Carries the presenter's scene to the followers, each within a fixed number of bytes a second.

A follower needs no other request. Each message is made once and shared, so the work does not grow
with the class, and a follower who falls behind skips to the newest.
"""

import asyncio
import logging
import random
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from valuescope.runs.encoding import require_encodable
from valuescope.runs.launch import frame
from valuescope.runs.light import compacted, deflated, lightened
from valuescope.service.buckets import Bucket
from valuescope.service.errors import FullError, RefusalError
from valuescope.service.feed import Moment
from valuescope.service.hall import Hall, Shown, Stage
from valuescope.service.scheduler import Scheduler
from valuescope.service.upkeep import Audience

log = logging.getLogger(__name__)
BYTES_A_SECOND = 27_000
"""With the headers of WebSocket, TCP and IP, that stays under 30 kB."""
_BURST_BYTES = 4_000
_TICK, _FILM_TICK = 1 / 10, 1 / 15
_MOST_ANSWERS = 64


@dataclass(frozen=True)
class _Shot:
    """One run at one moment. `constants` is the same object for as long as they hold."""

    shown: Shown
    moment: Moment
    constants: dict[str, Any]
    edits_in_force: int

    def start_after(self, seen: "_Shot | None") -> int | None:
        """The first point of its curves that a follower lacks. None calls for a whole frame."""
        if seen is None or seen.constants is not self.constants:
            return None
        return min(seen.moment.curves.settled, self.moment.curves.settled)

    def frame_from(self, start: int | None) -> dict[str, Any]:
        part = frame(self.moment.snapshot, self.moment.curves, start or 0)
        return {**part, **self.constants} if start is None else {**part}


@dataclass(frozen=True)
class _Film:
    stage: Stage
    shots: list[_Shot]
    _encoded: dict[tuple[int | None, ...], bytes] = field(default_factory=dict)

    def shot_of(self, run_id: str) -> _Shot | None:
        return next((shot for shot in self.shots if shot.shown.id == run_id), None)

    def after(self, seen: "_Film | None") -> bytes:
        starts = tuple(
            s.start_after(seen.shot_of(s.shown.id) if seen else None) for s in self.shots
        )
        if starts not in self._encoded:
            runs = [
                [shot.shown.id, lightened(shot.frame_from(start), 8, self.stage.brief)]
                for shot, start in zip(self.shots, starts, strict=True)
            ]
            self._encoded[starts] = deflated({"showing": self.stage.showing, "runs": runs})
        return self._encoded[starts]


class Broadcast:
    def __init__(self, runs: Scheduler) -> None:
        self.hall, self.followers = Hall(), Audience()
        self._runs = runs
        self._news = deflated({"stage": None, "tally": None})
        self._film: _Film | None = None
        self._answers: dict[str, bytes] = {}

    def show(self, stage: Stage, choices: int) -> None:
        if self.hall.stage and self.hall.stage.showing != stage.showing:
            self._film, self._answers = None, {}
        self.hall.show(stage, choices)
        self._news = deflated({"stage": stage.model_dump(), "tally": self.hall.public_tally()})

    def relay(self, topic: str, answer: JsonValue) -> None:
        """Passes on what a picture of the presenter's was told. None takes it back."""
        if answer is None:
            self._answers.pop(topic, None)
        elif topic in self._answers or len(self._answers) < _MOST_ANSWERS:
            require_encodable(answer, "answer")
            self._answers[topic] = deflated({"topic": topic, "answer": compacted(answer)})
        else:
            raise FullError(f"the limit of {_MOST_ANSWERS} answers is reached: take some back")

    async def _shoot(self, shown: Shown) -> _Shot:
        entry, before = self._runs.find(shown.id), self._film and self._film.shot_of(shown.id)
        hosted, feed = entry.hosted, entry.feed
        is_same = before and before.shown == shown and before.moment.edits is hosted.row.edits
        is_still = shown.position is not None or (
            before and before.moment.version == hosted.version
        )
        if before and is_same and is_still:
            return before
        if shown.position is None:
            moment = await feed.newer_than(None)
        else:
            moment = await feed.at(min(shown.position, hosted.position))
        in_force = sum(edit[hosted.unit] <= moment.snapshot[hosted.unit] for edit in moment.edits)
        if before and before.moment.edits is moment.edits and before.edits_in_force == in_force:
            return _Shot(shown, moment, before.constants, in_force)
        constants = await feed.constants(moment) | {"spec": hosted.row.spec}
        return _Shot(shown, moment, constants, in_force)

    async def _film_once(self, stage: Stage) -> None:
        shots = [await self._shoot(shown) for shown in stage.runs]
        before = self._film.shots if self._film else []
        is_current = self.hall.stage and self.hall.stage.showing == stage.showing
        if is_current and list(map(id, shots)) != list(map(id, before)):
            self._film = _Film(stage, shots)

    async def film(self) -> None:
        """Keeps the pictures fresh while anyone follows. If a run has gone, its last one stays."""
        while True:
            pause = asyncio.create_task(asyncio.sleep(_FILM_TICK))
            if (stage := self.hall.stage) and self.followers.size:
                try:
                    await self._film_once(stage)
                except RefusalError:
                    pass
                except Exception:
                    log.exception("The scene %s cannot be shown to followers", stage.scene)
                    while self.hall.stage is stage:
                        await asyncio.sleep(_FILM_TICK)
            await pause

    async def messages(self) -> AsyncGenerator[bytes]:
        """Ten times a second, or as the allowance permits, whatever has changed."""
        allowance = Bucket(_BURST_BYTES, BYTES_A_SECOND)
        news: bytes | None = None
        showing: str | None = None
        film: _Film | None = None
        answered: dict[str, bytes] = {}
        due = time.monotonic() - random.uniform(0, _TICK)  # so that a class is not served at once
        with self.followers.joined():
            while True:
                sending = []
                if news is not self._news:
                    sending.append(news := self._news)
                    if showing != (now := self.hall.stage.showing if self.hall.stage else None):
                        showing, film, answered = now, None, {}
                if self._film and self._film is not film:
                    sending.append(self._film.after(film))
                    film = self._film
                answers = dict(self._answers)
                sending += [a for topic, a in answers.items() if answered.get(topic) is not a]
                sending += [
                    deflated({"topic": t, "answer": None}) for t in answered.keys() - answers
                ]
                answered = answers
                for message in sending:
                    allowance.spend(len(message))
                    if wait := allowance.seconds_until():
                        await asyncio.sleep(wait)
                    yield message
                due = max(due + _TICK, time.monotonic())
                await asyncio.sleep(due - time.monotonic())
