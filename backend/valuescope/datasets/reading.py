"""Reads a CSV file of transitions. `docs/datasets.md` describes the format."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope.datasets.actions import number_actions
from valuescope.datasets.dataset import Dataset
from valuescope.datasets.episodes import into_episodes, stated_ends
from valuescope.datasets.errors import refusal
from valuescope.datasets.header import Columns, find_columns
from valuescope.datasets.table import Column, Table
from valuescope.datasets.values import Numbers, read_flags, refuse_missing, to_floats

_FLAGS = ("terminated", "done", "truncated")
_TEXTS = ("action", "episode", "step")


@dataclass(frozen=True)
class _Contents:
    """The columns of a whole file by role: those that are parsed, and those that are still text."""

    arrays: dict[str, NDArray[Any]]
    texts: dict[str, Column]


def read_csv(content: bytes) -> Dataset:
    """The transitions in a file, or a `SpecError` that names the row, the column and the cause."""
    table = Table(content)
    columns = find_columns(table.header)
    numbers = Numbers(table.header.separator)
    contents = _read_blocks(table, columns, numbers)
    rows = _transitions(contents, tuple(columns.states), numbers)
    numbers.confirm()
    _fill_terminal_states(rows, [table.header.names[place] for place in columns.next_states])
    episodes, steps = contents.texts.get("episode"), contents.texts.get("step")
    return into_episodes(
        rows,
        _number_episodes(episodes) if episodes else None,
        to_floats(steps.texts).to_numpy() if steps else None,
    )


def _read_blocks(table: Table, columns: Columns, numbers: Numbers) -> _Contents:
    roles = columns.roles
    parsed: defaultdict[str, list[NDArray[Any]]] = defaultdict(list)
    texts: dict[str, list[pl.Series]] = {role: [] for role in _TEXTS if role in roles}
    for block in table.blocks([*columns.states.values(), *columns.next_states, *roles.values()]):
        for role, array in _parse_block(block, columns, numbers).items():
            parsed[role].append(array)
        for role, pieces in texts.items():
            pieces.append(block[roles[role]].texts)
    if not parsed:
        raise refusal("there are no transitions below this header", table.header.line)
    arrays = {role: np.concatenate(parsed.pop(role)) for role in list(parsed)}
    return _Contents(
        arrays,
        {
            role: Column(table.header.names[roles[role]], pl.concat(pieces), arrays["line"])
            for role, pieces in texts.items()
        },
    )


def _parse_block(
    block: dict[int, Column], columns: Columns, numbers: Numbers
) -> dict[str, NDArray[Any]]:
    roles = {role: block[place] for role, place in columns.roles.items()}
    states = [numbers.read(block[place]) for place in columns.states.values()]
    next_states = [numbers.read(block[place], optional=True) for place in columns.next_states]
    return {
        "line": roles["reward"].lines,
        "state": np.column_stack(states),
        "reward": numbers.read(roles["reward"]),
        "next_state": np.column_stack(next_states),
        **{flag: read_flags(roles[flag]) for flag in _FLAGS if flag in roles},
    }


def _transitions(contents: _Contents, state_columns: tuple[str, ...], numbers: Numbers) -> Dataset:
    """The rows in the file's order, with only the ends that its flags state."""
    arrays = contents.arrays
    actions, labels = number_actions(contents.texts["action"], numbers)
    flags = {flag: arrays[flag] for flag in _FLAGS if flag in arrays}
    terminated, truncated = stated_ends(flags, len(actions))
    return Dataset(
        states=arrays["state"],
        actions=actions,
        action_labels=labels,
        rewards=arrays["reward"],
        next_states=arrays["next_state"],
        terminated=terminated,
        truncated=truncated,
        state_columns=state_columns,
        lines=arrays["line"],
    )


def _fill_terminal_states(rows: Dataset, names: list[str]) -> None:
    """Nothing is learned from a terminal state, so where one is missing the row's own stands in."""
    missing = np.isnan(rows.next_states)
    if missing.any():
        for row, axis in np.argwhere(missing & ~rows.terminated[:, None])[:1]:
            cause = "the value is missing; only a terminated row can do without its next state"
            raise refusal(cause, rows.lines[row], names[axis])
        np.copyto(rows.next_states, rows.states, where=missing)


def _number_episodes(column: Column) -> NDArray[np.int64]:
    """Each row's episode, as a number that grows with each new one."""
    counted = column.texts.cast(pl.UInt32, strict=False)
    if not counted.has_nulls() and counted.is_sorted():
        return counted.cast(pl.Int64).to_numpy()
    spellings = column.distinct()
    refuse_missing(spellings)
    names = spellings.texts.str.strip_chars().to_frame("name").with_row_index()
    numbers = names.select(pl.col("index").min().over("name")).to_series()
    return column.texts.replace_strict(spellings.texts, numbers, return_dtype=pl.Int64).to_numpy()
