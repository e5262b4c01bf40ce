"""Runs, as the database keeps them."""

import secrets
import sqlite3
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from valuescope.runs.encoding import to_json
from valuescope.runs.snapshot import Edit, Progress
from valuescope.service import quotas, space
from valuescope.service.database import Database
from valuescope.service.datasets import drop_unused
from valuescope.service.owners import CALLER

_JSON = ("progress", "edits", "spec")


def _queued() -> Progress:
    return Progress(status="queued", reason=None, steps=0, episodes=0, iterations=0)


@dataclass
class Row:
    """All that is known of a run without building it."""

    spec: dict[str, Any]
    edits: list[Edit] = field(default_factory=list)
    progress: Progress = field(default_factory=_queued)
    pace: float | None = None
    name: str | None = None
    ephemeral: bool = False
    parent: str | None = None
    owner: str = field(default_factory=CALLER.get)
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    created: float = field(default_factory=time.time)

    @property
    def dataset(self) -> str | None:
        named: str | None = self.spec["algorithm"].get("data", {}).get("dataset")
        return named


class Saved(NamedTuple):
    """What a run has learnt. Its checkpoints only fit a build of Valuescope with that `layout`."""

    results: bytes
    layout: str
    positions: list[int]
    """Of all the checkpoints to keep."""
    new: dict[int, bytes]


def _columns(values: dict[str, Any]) -> dict[str, Any]:
    return {name: to_json(value) if name in _JSON else value for name, value in values.items()}


def _write(db: sqlite3.Connection, run_id: str, saved: Saved) -> None:
    db.execute("REPLACE INTO results VALUES (?, ?)", (run_id, saved.results))
    db.execute(
        "DELETE FROM checkpoints WHERE run = ?"
        " AND position NOT IN (SELECT value FROM json_each(?))",
        (run_id, to_json(saved.positions).decode()),
    )
    new = [(run_id, position, saved.layout, state) for position, state in saved.new.items()]
    db.executemany("REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", new)
    db.execute(
        "UPDATE runs SET bytes = length(spec) + length(edits) + ?"
        " + (SELECT total(length(state)) FROM checkpoints WHERE run = id) WHERE id = ?",
        (len(saved.results), run_id),
    )


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rows(self) -> list[Row]:
        """Oldest first."""
        names = list(Row.__dataclass_fields__)
        query = f"SELECT {', '.join(names)} FROM runs ORDER BY rowid"
        rows = []
        for values in self._database.now(lambda db: db.execute(query).fetchall()):
            found = dict(zip(names, values, strict=True))
            found |= {name: orjson.loads(found[name]) for name in _JSON}
            found["ephemeral"] = bool(found["ephemeral"])
            rows.append(Row(**found))
        return rows

    async def add(self, row: Row, saved: Saved | None = None) -> None:
        values = vars(row) | {"dataset": row.dataset, "bytes": len(to_json(row.spec))}
        names, marks = ", ".join(values), ", ".join(f":{name}" for name in values)

        def insert(db: sqlite3.Connection) -> None:
            db.execute(f"INSERT INTO runs ({names}) VALUES ({marks})", _columns(values))
            if saved:
                _write(db, row.id, saved)
            space.require_within(db, quotas.DISK, row.owner)

        await self._database.do(insert)

    async def update(self, run_id: str, saved: Saved | None = None, **values: Any) -> None:
        """Does nothing to a run that has been deleted."""
        query = (
            f"UPDATE runs SET {', '.join(f'{name} = :{name}' for name in values)} WHERE id = :id"
        )

        def update(db: sqlite3.Connection) -> None:
            if db.execute(query, _columns(values) | {"id": run_id}).rowcount and saved:
                _write(db, run_id, saved)

        await self._database.do(update)

    async def delete(self, run_id: str) -> None:
        def delete(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM runs WHERE id = ?", (run_id,))
            drop_unused(db)

        await self._database.do(delete)

    async def results(self, run_id: str) -> bytes | None:
        query = "SELECT json FROM results WHERE run = ?"
        found = await self._database.do(lambda db: db.execute(query, (run_id,)).fetchone())
        return bytes(found[0]) if found else None

    async def checkpoints(self, run_id: str, layout: str) -> dict[int, bytes]:
        query = "SELECT position, state FROM checkpoints WHERE run = ? AND layout = ? ORDER BY 1"
        return await self._database.do(lambda db: dict(db.execute(query, (run_id, layout))))
