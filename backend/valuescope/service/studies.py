"""All the studies of a server."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Awaitable, Iterator
from functools import partial

import orjson

from valuescope.runs.encoding import require_encodable, to_json
from valuescope.runs.spec import Spec
from valuescope.service import quotas, space
from valuescope.service.datasets import drop_unused
from valuescope.service.errors import ConflictError, UnknownError
from valuescope.service.hosted_study import TALLY_BYTES, HostedStudy, Pool, StudyInfo
from valuescope.service.owners import CALLER, PRESENTER
from valuescope.service.scheduler import Scheduler
from valuescope.studies.plan import StudySpec, Variant, read_study, variants_of
from valuescope.studies.study import Study
from valuescope.studies.workers import on_cluster, taking_turns, workers
from valuescope.work import CORES


class Studies:
    def __init__(self, runs: Scheduler, cluster: str | None) -> None:
        """`cluster` is the address of a Dask scheduler, if they are to run on one."""
        self._runs, self._database, self._cluster = runs, runs.database, cluster
        self.by_id: dict[str, HostedStudy] = {}
        query = "SELECT owner, name, info FROM studies ORDER BY rowid"
        for owner, name, content in self._database.now(lambda db: db.execute(query).fetchall()):
            info = orjson.loads(content)
            info["spec"], info["name"] = read_study(info["spec"]), name
            info["status"] = "paused" if info["status"] == "running" else info["status"]
            self.by_id[info["id"]] = HostedStudy(info, owner, self._database, runs.turns)
        hosted, count = self.by_id.values(), runs.ledger.count
        count(quotas.MEMORY, lambda: ((s.owner, s.nbytes) for s in hosted))
        count(quotas.LIVE_STUDIES, lambda: ((s.owner, s.running) for s in hosted))
        count(quotas.KEPT_STUDIES, lambda: ((s.owner, not s.info["ephemeral"]) for s in hosted))
        count(quotas.PAGE_STUDIES, lambda: ((s.owner, s.info["ephemeral"]) for s in hosted))

    def find(self, study_id: str) -> HostedStudy:
        if study_id not in self.by_id:
            raise UnknownError("there is no study with this id")
        return self.by_id[study_id]

    async def _variants(self, spec: StudySpec, owner: str) -> list[Variant]:
        self._runs.turns.require_time(owner)
        results = len(spec.combinations())
        quotas.require_size(owner, results, quotas.STUDY_RESULTS, "combinations")
        check = partial(quotas.require_small, owner)
        return await self._runs.turns.compute(
            lambda: variants_of(spec, self._runs.datasets.find, Spec, check)
        )

    def _make_room(self, owner: str, variants: list[Variant]) -> int:
        """Returns the memory that its members will hold: one's for each thread."""
        self._runs.ledger.require_room(quotas.LIVE_STUDIES, owner)
        nbytes = max(variant.nbytes for variant in variants) * (CORES if owner == PRESENTER else 1)
        self._runs.make_room(owner, nbytes + len(variants) * TALLY_BYTES)
        return nbytes

    def _pool(self, owner: str) -> Pool:
        turns = self._runs.turns
        if owner == PRESENTER:
            return partial(workers, self._cluster)
        if self._cluster:
            return partial(on_cluster, self._cluster, most_threads=1)
        return partial(taking_turns, partial(turns.in_thread, owner, asyncio.get_running_loop()))

    async def launch(self, spec: StudySpec, name: str | None, ephemeral: bool) -> HostedStudy:
        owner = CALLER.get()
        for field, given in vars(spec).items():
            require_encodable(given, field)
        variants, study = await self._variants(spec, owner), Study(spec)
        nbytes = self._make_room(owner, variants)
        kept = quotas.PAGE_STUDIES if ephemeral else quotas.KEPT_STUDIES
        self._runs.ledger.require_room(kept, owner)
        info = StudyInfo(
            id=secrets.token_urlsafe(12), name=name, created=time.time(), ephemeral=ephemeral,
            spec=spec, curve_unit=variants[0].curve_unit, status="running", reason=None, done=0,
            total=study.total, seconds_left=None,
        )  # fmt: skip
        first = variants[0]
        dataset = first.written["algorithm"]["data"]["dataset"] if first.dataset else None

        def insert(db: sqlite3.Connection) -> None:
            values = info["id"], owner, name, dataset, to_json(info), b"null"
            db.execute("INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)", values)
            space.require_within(db, quotas.DISK, owner)

        hosted = self.by_id[info["id"]] = HostedStudy(info, owner, self._database, self._runs.turns)
        try:
            if not ephemeral:
                await self._database.do(insert)
        except BaseException:
            self.by_id.pop(info["id"], None)
            raise
        if not hosted.closed:
            hosted.start(study, variants, self._pool(owner), nbytes)
        return hosted

    async def resume(self, hosted: HostedStudy) -> None:
        if hosted.info["status"] == "finished":
            raise ConflictError("the study has finished")
        variants = await self._variants(hosted.info["spec"], hosted.owner)
        study = await hosted.study()
        if hosted.info["status"] not in ("running", "finished") and not hosted.closed:
            nbytes = self._make_room(hosted.owner, variants)
            hosted.start(study, variants, self._pool(hosted.owner), nbytes)

    def chores(self) -> Iterator[Awaitable[None]]:
        gone = [s for s in self.by_id.values() if s.info["ephemeral"] and s.audience.is_gone]
        return map(self.delete, gone)

    async def delete(self, hosted: HostedStudy) -> None:
        def delete(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM studies WHERE id = ?", (hosted.info["id"],))
            drop_unused(db)

        await self._database.do(delete)
        self.by_id.pop(hosted.info["id"], None)
        hosted.close()
        await hosted.halt("stopped")

    async def close(self) -> None:
        """Saves those that are running, for the next start of the server."""
        await asyncio.gather(*(hosted.halt("paused") for hosted in self.by_id.values()))
        for hosted in self.by_id.values():
            hosted.close()
