"""The studies of a server. Each is filled in by a thread of its own, and saved as it goes."""

import asyncio
import logging
import secrets
import sqlite3
import threading
import time
from contextlib import suppress
from typing import Any

import orjson
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.runs.encoding import to_json
from valuescope.runs.spec import Spec
from valuescope.service.changes import Changes
from valuescope.service.database import Database
from valuescope.service.datasets import Datasets, drop_unused
from valuescope.service.errors import FullError, RunEndedError, StoreError, UnknownError
from valuescope.studies.plan import StudySpec, Variant, read_study, variants_of
from valuescope.studies.study import Study, StudyStatus
from valuescope.studies.workers import workers
from valuescope.work import CORES

log = logging.getLogger(__name__)
EPHEMERAL_SECONDS = 60.0
_SAVE_SECONDS, _MOST_TIME_SAVING = 1.0, 0.02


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

    def __init__(self, info: StudyInfo, database: Database) -> None:
        super().__init__()
        self.info, self._database = info, database
        self.last_read = time.monotonic()
        self._study: Study | None = None
        self._halt = threading.Event()
        self._halted_as: StudyStatus = "stopped"

    async def study(self) -> Study:
        self.last_read = time.monotonic()
        if self._study:
            return self._study
        query = "SELECT tallies FROM studies WHERE id = ?"
        found = await self._database.do(lambda db: db.execute(query, (self.info["id"],)).fetchone())
        if not found:
            raise UnknownError("there is no study with this id")
        return await asyncio.to_thread(lambda: Study(self.info["spec"], orjson.loads(found[0])))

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

    def _fill(self, study: Study, variants: list[Variant], scheduler: str | None) -> StudyStatus:
        began, before, due = time.monotonic(), study.done, time.monotonic() + _SAVE_SECONDS
        with workers(scheduler) as pool:
            for _ in study.fill(variants, pool):
                if self._halt.is_set():
                    return self._halted_as
                now, self.info["done"] = time.monotonic(), study.done
                if study.done > before:
                    rate = (study.done - before) / (now - began)
                    self.info["seconds_left"] = (study.total - study.done) / rate
                if now > due:
                    self._save(study, self.info)
                    due = now + max(_SAVE_SECONDS, (time.monotonic() - now) / _MOST_TIME_SAVING)
        return "finished"

    def start(self, study: Study, variants: list[Variant], scheduler: str | None) -> None:
        loop, self._study = asyncio.get_running_loop(), study
        self.info |= {"status": "running", "reason": None}
        self._halt.clear()

        def work() -> None:
            end = self.info | {"reason": None, "seconds_left": None}
            try:
                end["status"] = self._fill(study, variants, scheduler)
            except Exception as error:
                log.error("Study %s failed: %s", end["id"], error)
                end["status"], end["reason"] = "failed", str(error) or type(error).__name__
            end["done"] = study.done
            loop.call_soon_threadsafe(self._ended, end, self._save(study, end))

        threading.Thread(target=work, name="study", daemon=True).start()

    def _ended(self, info: StudyInfo, saved: bool) -> None:
        self.info, self._study = info, None if saved else self._study
        self.announce()

    async def halt(self, status: StudyStatus, seconds: float = 1.0) -> None:
        self._halted_as = status
        self._halt.set()
        await self.until(lambda: self.info["status"] != "running", seconds)


class Studies:
    def __init__(self, database: Database, datasets: Datasets, scheduler: str | None) -> None:
        """`scheduler` is the address of a Dask cluster, if they are to run on one."""
        self._database, self._datasets, self._scheduler = database, datasets, scheduler
        self.by_id: dict[str, HostedStudy] = {}
        self._chores: set[asyncio.Task[None]] = set()
        query = "SELECT info FROM studies ORDER BY rowid"
        for (content,) in database.now(lambda db: db.execute(query).fetchall()):
            info = orjson.loads(content)
            info["spec"] = read_study(info["spec"])
            info["status"] = "paused" if info["status"] == "running" else info["status"]
            self.by_id[info["id"]] = HostedStudy(info, database)

    def find(self, study_id: str) -> HostedStudy:
        if study_id not in self.by_id:
            raise UnknownError("there is no study with this id")
        return self.by_id[study_id]

    async def variants(self, spec: StudySpec) -> list[Variant]:
        return await asyncio.to_thread(variants_of, spec, self._datasets.find, Spec)

    def _check_room(self, variants: list[Variant]) -> None:
        if sum(s.info["status"] == "running" for s in self.by_id.values()) >= limits.LIVE_STUDIES:
            raise FullError(f"the limit of {limits.LIVE_STUDIES} running studies is reached")
        if max(variant.nbytes for variant in variants) * CORES > limits.MEMORY_BYTES:
            raise FullError(
                f"with one on each core, these runs need over {limits.MEMORY_BYTES >> 30} GB"
            )

    async def launch(self, spec: StudySpec, name: str | None, ephemeral: bool) -> HostedStudy:
        variants, study = await self.variants(spec), Study(spec)
        self._check_room(variants)
        if (
            sum(s.info["ephemeral"] == ephemeral for s in self.by_id.values())
            >= limits.KEPT_STUDIES
        ):
            raise FullError(f"the limit of {limits.KEPT_STUDIES:,} studies is reached: delete some")
        info = StudyInfo(
            id=secrets.token_urlsafe(12), name=name, created=time.time(), ephemeral=ephemeral,
            spec=spec, curve_unit=variants[0].curve_unit, status="running", reason=None, done=0,
            total=study.total, seconds_left=None,
        )  # fmt: skip
        hosted = HostedStudy(info, self._database)
        if ephemeral:
            chore = asyncio.create_task(self._drop_once_unread(hosted))
            self._chores.add(chore)
            chore.add_done_callback(self._chores.discard)
        else:
            dataset = (
                variants[0].written["algorithm"]["data"]["dataset"] if variants[0].dataset else None
            )
            values: tuple[Any, ...] = info["id"], dataset, to_json(info), b"null"
            await self._database.do(
                lambda db: db.execute("INSERT INTO studies VALUES (?, ?, ?, ?)", values)
            )
        self.by_id[info["id"]] = hosted
        hosted.start(study, variants, self._scheduler)
        return hosted

    async def resume(self, hosted: HostedStudy) -> None:
        if hosted.info["status"] == "finished":
            raise RunEndedError("the study has finished")
        variants, study = await self.variants(hosted.info["spec"]), await hosted.study()
        if hosted.info["status"] not in ("running", "finished"):
            self._check_room(variants)
            hosted.start(study, variants, self._scheduler)

    async def _drop_once_unread(self, hosted: HostedStudy) -> None:
        while not hosted.closed:
            unread = time.monotonic() - hosted.last_read
            if unread >= EPHEMERAL_SECONDS:
                with suppress(StoreError):
                    await self.delete(hosted)
                return
            await hosted.until(lambda: False, EPHEMERAL_SECONDS - unread)

    async def delete(self, hosted: HostedStudy) -> None:
        def delete(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM studies WHERE id = ?", (hosted.info["id"],))
            drop_unused(db)

        await self._database.do(delete)
        self.by_id.pop(hosted.info["id"], None)
        hosted.closed = True
        hosted.announce()
        await hosted.halt("stopped")

    async def close(self) -> None:
        """Saves those that are running, for the next start of the server."""
        await asyncio.gather(*(hosted.halt("paused") for hosted in self.by_id.values()))
        for hosted in self.by_id.values():
            hosted.closed = True
            hosted.announce()
