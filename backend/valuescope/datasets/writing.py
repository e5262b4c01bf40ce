"""Writes a dataset as a CSV file that reads back the same."""

import io

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope.datasets.dataset import Dataset
from valuescope.datasets.formulas import escape


def write_csv(dataset: Dataset, header: bool = True, first_episode: int = 0) -> bytes:
    """UTF-8, with each number in the fewest digits that give it back exactly.

    The options are for the later parts of a file that is written a part at a time.
    """
    labels = pl.Series([escape(label) for label in dataset.action_labels])
    columns = [
        first_episode + dataset.episode_numbers,
        *map(_whole_if_possible, dataset.states.T),
        labels.gather(dataset.actions),
        _whole_if_possible(dataset.rewards),
        *map(_whole_if_possible, dataset.next_states.T),
        dataset.terminated,
        dataset.truncated,
    ]
    file = io.BytesIO()
    pl.DataFrame(dict(zip(dataset.columns, columns, strict=True))).write_csv(
        file, include_header=header
    )
    return file.getvalue()


def _whole_if_possible(values: NDArray[np.float64]) -> NDArray[np.float64] | NDArray[np.int64]:
    whole = (values == np.rint(values)) & (np.abs(values) < 2**53)
    return values.astype(np.int64) if whole.all() else values
