"""Numbers the actions of a file, and keeps their names from being run as formulas."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope import limits
from valuescope.datasets.table import Column
from valuescope.datasets.values import MISSING, to_floats, to_words

# A spreadsheet that expects another separator starts a cell after that one too.
_CELL_START = r"(^|[;\t\n])"
_FORMULA = r"""(?=['"\s]*[-+=@])"""


def escape(label: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would take for a formula."""
    if re.fullmatch(r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?", label):
        return label
    return re.sub(_CELL_START + _FORMULA, r"\1'", label)


def _unescape(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)


def number_actions(column: Column) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Each row's action, counted from 0, and each action's label."""
    spellings = column.texts.unique(maintain_order=True)
    _refuse_missing(column, spellings)
    numbers = to_floats(spellings)
    meanings = spellings.str.strip_chars() if numbers.has_nulls() else numbers
    if meanings.n_unique() > limits.ACTIONS:
        surplus = spellings.filter(meanings.is_first_distinct())[limits.ACTIONS]
        column.refuse(
            column.texts == surplus,
            f"makes {limits.ACTIONS + 1} different actions, and the limit is {limits.ACTIONS}; "
            "round continuous actions to a few values",
        )
    texts = spellings.str.strip_chars().to_list()
    actions, labels = _by_name(texts) if numbers.has_nulls() else _by_number(texts, numbers)
    return column.texts.replace_strict(spellings, actions).to_numpy(writable=True), labels


def _refuse_missing(column: Column, spellings: pl.Series) -> None:
    wrong = to_words(spellings).is_in(MISSING) | to_floats(spellings).is_infinite().fill_null(False)
    if wrong.any():
        column.refuse(column.texts == spellings.filter(wrong)[0], "is missing or infinite")


def _by_name(texts: list[str]) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    names = [_unescape(text) for text in texts]
    labels = tuple(sorted(set(names)))
    return np.array([labels.index(name) for name in names], np.int64), labels


def _by_number(texts: list[str], numbers: pl.Series) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """Numbers that start at 1 are ranked like any others, so as not to invent an action 0."""
    values, first, ranks = np.unique(numbers.to_numpy(), return_index=True, return_inverse=True)
    if values[0] < 0 or values[-1] >= limits.ACTIONS or (values % 1).any():
        return ranks, tuple(texts[index].replace(",", ".").replace("−", "-") for index in first)
    whole = values.astype(np.int64)
    if whole[0] == 0:
        return whole[ranks], tuple(map(str, range(whole[-1] + 1)))
    return ranks, tuple(map(str, whole))
