"""The SQLite file in the data folder: opening it safely, and reaching it from the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from valuescope.service.errors import StoreError, UnknownError

T = TypeVar("T")
FILE = "valuescope.sqlite"
_APPLICATION_ID = int.from_bytes(b"VSCP")
# Migration n takes a file from schema version n to n + 1. A released one never changes.
MIGRATIONS = [
    """
    CREATE TABLE datasets (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, listed INTEGER NOT NULL,
        info BLOB NOT NULL, csv BLOB NOT NULL
    );
    CREATE TABLE runs (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, bytes INTEGER NOT NULL DEFAULT 0,
        created REAL NOT NULL, name TEXT, ephemeral INTEGER NOT NULL,
        parent TEXT, dataset TEXT REFERENCES datasets, pace REAL,
        progress BLOB NOT NULL, edits BLOB NOT NULL, spec BLOB NOT NULL
    );
    CREATE TABLE results (
        run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, json BLOB NOT NULL
    );
    CREATE TABLE checkpoints (
        run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL,
        layout TEXT NOT NULL, state BLOB NOT NULL, PRIMARY KEY (run, position)
    );
    CREATE TABLE studies (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, name TEXT, dataset TEXT REFERENCES datasets,
        info BLOB NOT NULL, tallies BLOB NOT NULL
    );
    CREATE INDEX run_sizes ON runs (owner, bytes);
    CREATE INDEX runs_by_dataset ON runs (dataset);
    CREATE INDEX studies_by_dataset ON studies (dataset);
    """
]


def _claim(folder: Path) -> sqlite3.Connection:
    """A lock that the system releases however the process ends."""
    lock = sqlite3.connect(folder / "server.lock", timeout=2, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"another server is using {folder}: give this one its own --data-dir"
        ) from None
    return lock


def _version(connection: sqlite3.Connection, path: str) -> int:
    """Only reads, so a file that is refused stays as it was."""
    (version,), (owner,), (tables,) = (
        connection.execute(query).fetchone()
        for query in (
            "PRAGMA user_version",
            "PRAGMA application_id",
            "SELECT count(*) FROM sqlite_master",
        )
    )
    if tables and owner != _APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database: choose another --data-dir")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} was written by a newer Valuescope: upgrade to open it")
    (verdict,) = connection.execute("PRAGMA quick_check(runs)").fetchone() if version else ("ok",)
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
    return int(version)


class Database:
    """With no folder it lives in memory. One thread does all its work, in the order asked."""

    def __init__(self, folder: Path | None) -> None:
        self.path = str(folder / FILE) if folder else ":memory:"
        self.lasting = folder is not None
        self._thread = ThreadPoolExecutor(1, "database")
        try:
            self._lock = _claim(folder) if folder else None
            self._connection = connection = sqlite3.connect(self.path, check_same_thread=False)
            version = _version(connection, self.path)
            connection.executescript(
                "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "PRAGMA journal_size_limit = 16777216; PRAGMA foreign_keys = ON;"
            )
            for done, script in enumerate(MIGRATIONS[version:], version + 1):
                stamp = f"PRAGMA user_version = {done}; PRAGMA application_id = {_APPLICATION_ID};"
                connection.executescript(f"BEGIN; {script} {stamp} COMMIT;")
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.Error) -> StoreError:
        if isinstance(error, sqlite3.DataError):
            return StoreError(f"this is too large to store: SQLite takes 1 GB in a row ({error})")
        if isinstance(error, sqlite3.OperationalError):
            advice = "If the disk is full, free some space. What was stored before is intact."
            return StoreError(f"{self.path} cannot be written ({error}). {advice}")
        advice = "It has not been changed. Restore a copy, or move it away to start afresh."
        return StoreError(f"{self.path} is damaged ({error}). {advice}")

    def now(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """One transaction, for callers that are not on the event loop."""
        return self._thread.submit(self._transaction, work).result()

    async def do(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """One transaction. It goes through even if the caller is cancelled."""
        return await asyncio.shield(
            asyncio.wrap_future(self._thread.submit(self._transaction, work))
        )

    def _transaction(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._connection as connection:
                return work(connection)
        except sqlite3.IntegrityError:
            raise UnknownError("the dataset that this names has been deleted") from None
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def close(self) -> None:
        """Folds the write-ahead log into the file, which can then be copied alone."""
        self._thread.submit(self._connection.close).result()
        if self._lock:
            self._lock.close()
