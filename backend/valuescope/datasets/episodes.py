"""Finds where episodes end, and puts their rows together."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from valuescope.datasets.dataset import Dataset

Flags = NDArray[np.bool_]


def stated_ends(flags: dict[str, Flags], rows: int) -> tuple[Flags, Flags]:
    """`terminated` and `truncated`, from those of the two and `done` that a file has.

    `done` may mean either kind of end. It means termination alone if some row is truncated and
    not done.
    """
    never = np.zeros(rows, np.bool_)
    done, truncated = flags.get("done", never), flags.get("truncated", never)
    if "terminated" in flags:
        return flags["terminated"], truncated | done
    return done if (truncated & ~done).any() else done & ~truncated, truncated


def into_episodes(
    rows: Dataset, episodes: NDArray[np.int64] | None, steps: NDArray[np.float64] | None
) -> Dataset:
    """Truncates every episode that does not terminate. `episodes` numbers them as they appear.

    Episodes that are each in one piece are taken at their word. Otherwise a row continues the one
    before only if it starts from that row's next state.
    """
    if episodes is None:
        return _cut(rows, _follows(rows))
    in_one_piece = bool((np.diff(episodes) >= 0).all())
    order = np.lexsort([episodes] if steps is None else [steps, episodes])
    if (np.diff(order) < 0).any():
        gathered = _take(rows, order)
        joined = _follows(gathered) & _same(episodes[order])
        # Logs laid end to end use each number again, and are best left as they are.
        if joined.sum() > (_follows(rows) & _same(episodes)).sum():
            return _cut(gathered, joined)
    return _cut(rows, _same(episodes) if in_one_piece else _same(episodes) & _follows(rows))


def _same(episodes: NDArray[np.int64]) -> Flags:
    return np.asarray(np.diff(episodes) == 0)


def _follows(rows: Dataset) -> Flags:
    """For each row but the last, whether the next one carries on from it."""
    return np.asarray((rows.next_states[:-1] == rows.states[1:]).all(axis=1) & ~rows.ends[:-1])


def _cut(rows: Dataset, joined: Flags) -> Dataset:
    return replace(rows, truncated=(rows.truncated | np.append(~joined, True)) & ~rows.terminated)


def _take(rows: Dataset, order: NDArray[np.int64]) -> Dataset:
    return replace(
        rows,
        states=rows.states[order],
        actions=rows.actions[order],
        rewards=rows.rewards[order],
        next_states=rows.next_states[order],
        terminated=rows.terminated[order],
        truncated=rows.truncated[order],
        lines=rows.lines[order],
    )
