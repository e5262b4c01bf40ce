"""One study on the server. It is filled in by a thread of its own, and saved as it goes."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

import orjson
from typing_extensions import TypedDict

from valuescope.runs.encoding import to_json
from valuescope.service.changes import Changes
from valuescope.service.database import Database
from valuescope.service.errors import StoreError, UnknownError
from valuescope.service.turns import Turns
from valuescope.service.upkeep import Audience, SaveClock
from valuescope.studies.plan import StudySpec, Variant
from valuescope.studies.study import Study, StudyStatus
from valuescope.studies.workers import Workers

log = logging.getLogger(__name__)
TALLY_BYTES = 200_000
Pool = Callable[[], AbstractContextManager[Workers]]


class StudyInfo(TypedDict):
    """`seconds_left` is an estimate. `reason` says why it failed, or why it could not be saved."""

    id: str
    name: str | None
    created: float
    ephemeral: bool
    spec: StudySpec
    curve_unit: str
    status: StudyStatus
    reason: str | None
    done: int
    total: int
    seconds_left: float | None


class HostedStudy(Changes):
    """Its tallies are in memory only while it is running, or is ephemeral and so never stored."""

    def __init__(self, info: StudyInfo, owner: str, database: Database, turns: Turns) -> None:
        super().__init__()
        self.info, self.owner, self.audience = info, owner, Audience()
        self._members_bytes = 0
        self._database, self._turns = database, turns
        self._study: Study | None = None
        self._halt = threading.Event()
        self._halted_as: StudyStatus = "stopped"

    @property
    def running(self) -> bool:
        return self.info["status"] == "running"

    @property
    def ended(self) -> bool:
        return not self.running

    @property
    def nbytes(self) -> int:
        """Roughly the most that it holds."""
        results = len(self._study.combinations) if self._study else 0
        return results * TALLY_BYTES + self._members_bytes * self.running

    async def study(self) -> Study:
        if self._study:
            return self._study
        query = "SELECT tallies FROM studies WHERE id = ?"
        found = await self._database.do(lambda db: db.execute(query, (self.info["id"],)).fetchone())
        if not found:
            raise UnknownError("there is no study with this id")
        return await self._turns.compute(lambda: Study(self.info["spec"], orjson.loads(found[0])))

    async def rename(self, name: str | None) -> None:
        query = "UPDATE studies SET name = ? WHERE id = ?"
        await self._database.do(lambda db: db.execute(query, (name, self.info["id"])))
        self.info["name"] = name

    def _save(self, study: Study, info: StudyInfo) -> bool:
        if info["ephemeral"]:
            return False
        done, tallies = study.saved()
        values = to_json(info | {"done": done, "seconds_left": None}), to_json(tallies), info["id"]
        try:
            query = "UPDATE studies SET info = ?, tallies = ? WHERE id = ?"
            self._database.now(lambda db: db.execute(query, values))
        except StoreError as error:
            self.info["reason"] = info["reason"] = str(error)
            return False
        return True

    def _fill(self, study: Study, variants: list[Variant], pool: Pool) -> StudyStatus:
        began, before, saves = time.monotonic(), study.done, SaveClock(self.owner)
        with pool() as workers:
            for _ in study.fill(variants, workers):
                if self._halt.is_set():
                    return self._halted_as
                self.info["done"] = study.done
                if study.done > before:
                    rate = (study.done - before) / (time.monotonic() - began)
                    self.info["seconds_left"] = (study.total - study.done) / rate
                if saves.due:
                    with saves.saving():
                        self._save(study, self.info)
        return "finished"

    def start(self, study: Study, variants: list[Variant], pool: Pool, nbytes: int) -> None:
        """`nbytes` is what its members hold at any one time."""
        loop, self._study, self._members_bytes = asyncio.get_running_loop(), study, nbytes
        self.info |= {"status": "running", "reason": None}
        self._halt.clear()

        def work() -> None:
            end = self.info | {"reason": None, "seconds_left": None}
            try:
                end["status"] = self._fill(study, variants, pool)
            except Exception as error:
                log.error("Study %s failed: %s", end["id"], error)
                end["status"], end["reason"] = "failed", str(error) or type(error).__name__
            end["done"] = study.done
            loop.call_soon_threadsafe(self._ended, end, self._save(study, end))

        threading.Thread(target=work, name="study", daemon=True).start()

    def _ended(self, info: StudyInfo, saved: bool) -> None:
        self.info = info | {"name": self.info["name"]}
        self._study = None if saved else self._study
        self.announce()

    async def halt(self, status: StudyStatus, seconds: float = 1.0) -> None:
        self._halted_as = status
        self._halt.set()
        await self.until(lambda: self.ended, seconds)

    def close(self) -> None:
        self.closed = True
        self.announce()
