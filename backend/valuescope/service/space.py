"""How much of the database is whose."""

import sqlite3

from valuescope.service import quotas
from valuescope.service.owners import PRESENTER

_DATASETS = "SELECT owner, length(csv) AS amount FROM datasets"
_EVERYTHING = (
    f"{_DATASETS} UNION ALL SELECT owner, bytes FROM runs"
    " UNION ALL SELECT owner, length(info) + length(tallies) FROM studies"
)
_AMOUNTS = {
    quotas.DATASETS: "SELECT owner, 1 AS amount FROM datasets",
    quotas.DATASET_SPACE: _DATASETS,
    quotas.DISK: _EVERYTHING,
}


def require_within(db: sqlite3.Connection, quota: quotas.Quota, owner: str) -> None:
    """Call it after adding something, in the same transaction: a refusal takes that back."""
    query = (
        "SELECT total(amount) FILTER (WHERE owner = ?), total(amount) FILTER (WHERE owner != ?)"
        f" FROM ({_AMOUNTS[quota]})"
    )
    quota.require_within(owner, quotas.Held(*db.execute(query, (owner, PRESENTER)).fetchone()))
