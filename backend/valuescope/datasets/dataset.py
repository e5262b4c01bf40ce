"""Transitions held as arrays, one row each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict


@dataclass(frozen=True, eq=False)
class Dataset:
    """n transitions between states of d numbers, episode after episode.

    The last row of an episode is either `terminated` or `truncated`, and no other row is.
    """

    states: NDArray[np.float64]
    """n × d, C-contiguous, as is `next_states`."""
    actions: NDArray[np.int64]
    """Counted from 0."""
    action_labels: tuple[str, ...]
    """What the file calls each action."""
    rewards: NDArray[np.float64]
    next_states: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    state_columns: tuple[str, ...]
    """`state` alone, or d names that begin with `state_`."""
    lines: NDArray[np.int64]
    """The line of the file on which each transition starts, counted from 1."""

    def __len__(self) -> int:
        return len(self.rewards)

    @property
    def ends(self) -> NDArray[np.bool_]:
        """True on the last row of each episode."""
        return self.terminated | self.truncated

    @property
    def episodes(self) -> int:
        return int(np.count_nonzero(self.ends))

    @property
    def terminated_episodes(self) -> int:
        return int(np.count_nonzero(self.terminated))

    @property
    def episode_numbers(self) -> NDArray[np.int64]:
        """Each row's episode, counted from 0."""
        ends = self.ends
        return np.cumsum(ends, dtype=np.int64) - ends

    @property
    def columns(self) -> list[str]:
        """The header of the dataset as a table."""
        before = self.state_columns
        after = [f"next_{name}" for name in before]
        return ["episode", *before, "action", "reward", *after, "terminated", "truncated"]


class Preview(TypedDict):
    columns: list[str]
    rows: list[list[bool | int | float | str]]


def preview(dataset: Dataset, transitions: int = 8) -> Preview:
    """The first transitions as they were understood, with each action under its label."""
    rows = [
        [
            episode,
            *dataset.states[row].tolist(),
            dataset.action_labels[dataset.actions[row]],
            float(dataset.rewards[row]),
            *dataset.next_states[row].tolist(),
            bool(dataset.terminated[row]),
            bool(dataset.truncated[row]),
        ]
        for row, episode in enumerate(dataset.episode_numbers[:transitions].tolist())
    ]
    return {"columns": dataset.columns, "rows": rows}
