"""The datasets that have been uploaded to a server. Each is stored as the file that came."""

import secrets
import sqlite3

import orjson
from typing_extensions import TypedDict

from valuescope.datasets import Dataset, Preview, preview
from valuescope.environments.logged import space_of
from valuescope.runs.datasets import read_bytes
from valuescope.runs.encoding import to_json
from valuescope.service import quotas, space
from valuescope.service.database import Database
from valuescope.service.errors import UnknownError
from valuescope.service.owners import CALLER, is_listed, require_control
from valuescope.service.turns import Turns
from valuescope.settings import require


class DatasetInfo(TypedDict):
    """What was read. `terminated` counts episodes; `states` is null unless they are numbered."""

    id: str
    transitions: int
    episodes: int
    terminated: int
    states: int | None
    state_columns: list[str]
    actions: list[str]
    preview: Preview


def _read(content: bytes) -> tuple[Dataset, DatasetInfo]:
    dataset = read_bytes(content)
    return dataset, DatasetInfo(
        id=secrets.token_urlsafe(12),
        transitions=len(dataset),
        episodes=dataset.episodes,
        terminated=dataset.terminated_episodes,
        states=space_of(dataset).states,
        state_columns=list(dataset.state_columns),
        actions=list(dataset.action_labels),
        preview=preview(dataset),
    )


def drop_unused(db: sqlite3.Connection) -> None:
    """A dataset that is no longer listed stays for as long as a run or a study needs it."""
    db.execute(
        "DELETE FROM datasets WHERE NOT listed"
        " AND NOT EXISTS (SELECT 1 FROM runs WHERE dataset = datasets.id)"
        " AND NOT EXISTS (SELECT 1 FROM studies WHERE dataset = datasets.id)"
    )


class Datasets:
    def __init__(self, database: Database, turns: Turns) -> None:
        self._database, self._turns = database, turns
        self._latest: tuple[str, Dataset] | None = None
        query = "SELECT id, owner, info FROM datasets WHERE listed ORDER BY rowid"
        found = database.now(lambda db: db.execute(query).fetchall())
        self.owners: dict[str, str] = {name: owner for name, owner, _ in found}
        self._infos: dict[str, DatasetInfo] = {name: orjson.loads(info) for name, _, info in found}

    async def add(self, content: bytes) -> DatasetInfo:
        self._turns.require_time(owner := CALLER.get())
        dataset, info = await self._turns.compute(lambda: _read(content))

        def insert(db: sqlite3.Connection) -> None:
            values = info["id"], owner, to_json(info), content
            db.execute("INSERT INTO datasets VALUES (?, ?, 1, ?, ?)", values)
            for quota in (quotas.DATASETS, quotas.DATASET_SPACE, quotas.DISK):
                space.require_within(db, quota, owner)

        await self._database.do(insert)
        self._infos[info["id"]], self.owners[info["id"]] = info, owner
        self._latest = info["id"], dataset
        return info

    def listed(self, mine: bool) -> list[DatasetInfo]:
        return [self._infos[name] for name, owner in self.owners.items() if is_listed(owner, mine)]

    def info(self, dataset_id: str) -> DatasetInfo:
        if dataset_id not in self._infos:
            raise UnknownError("there is no dataset with this id")
        return self._infos[dataset_id]

    def find(self, dataset_id: str) -> Dataset:
        """What a spec names, which is never taken for a path. It blocks: call it in a thread."""
        if (latest := self._latest) and latest[0] == dataset_id:
            return latest[1]
        query = "SELECT csv FROM datasets WHERE id = ?"
        found = self._database.now(lambda db: db.execute(query, (dataset_id,)).fetchone())
        advice = (
            "no dataset has this id: POST the file to /api/datasets, and give the id it returns"
        )
        require(found, "dataset", advice)
        self._latest = latest = dataset_id, read_bytes(found[0])
        return latest[1]

    async def delete(self, dataset_id: str) -> None:
        self.info(dataset_id)
        require_control(self.owners[dataset_id])

        def unlist(db: sqlite3.Connection) -> None:
            db.execute("UPDATE datasets SET listed = 0 WHERE id = ?", (dataset_id,))
            drop_unused(db)

        await self._database.do(unlist)
        self._infos.pop(dataset_id, None)
        self.owners.pop(dataset_id, None)
        self._latest = None
