"""Numbers the actions of a file."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope import limits
from valuescope.datasets.formulas import unescape
from valuescope.datasets.table import Column
from valuescope.datasets.values import Numbers, refuse_missing, to_floats


def number_actions(column: Column, numbers: Numbers) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Each row's action, counted from 0, and each action's label."""
    spellings = column.distinct()
    refuse_missing(spellings)
    names = spellings.texts.str.strip_chars().str.replace_all("\N{NO-BREAK SPACE}", " ")
    values = to_floats(names)
    spellings.refuse(values.is_infinite().fill_null(False), "is not a finite number")
    if values.has_nulls():
        _refuse_too_many(spellings, names)
        actions, labels = _by_name(names.to_list())
    else:
        _refuse_too_many(spellings, values)
        actions, labels = _by_number(names, numbers.read(spellings))
    return column.texts.replace_strict(spellings.texts, actions).to_numpy(writable=True), labels


def _refuse_too_many(spellings: Column, meanings: pl.Series) -> None:
    spellings.refuse(
        meanings.is_first_distinct().cum_sum() > limits.ACTIONS,
        f"makes {limits.ACTIONS + 1} different actions, and the limit is {limits.ACTIONS}; "
        "round continuous actions to a few values",
    )


def _by_name(texts: list[str]) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    names = [unescape(text) for text in texts]
    labels = tuple(sorted(set(names)))
    return np.array([labels.index(name) for name in names], np.int64), labels


def _by_number(
    texts: pl.Series, numbers: NDArray[np.float64]
) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Numbers that start at 1 are ranked like any others, so as not to invent an action 0."""
    values, first, ranks = np.unique(numbers, return_index=True, return_inverse=True)
    if values[0] < 0 or values[-1] >= limits.ACTIONS or (values % 1).any():
        return ranks, tuple(texts.gather(first).str.replace_many([",", "−"], [".", "-"]))
    whole = values.astype(np.int64)
    if whole[0] == 0:
        return whole[ranks], tuple(map(str, range(whole[-1] + 1)))
    return ranks, tuple(map(str, whole))
