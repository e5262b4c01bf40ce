import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from valuescope.datasets import Dataset
from valuescope.datasets.reading import read_csv
from valuescope.datasets.writing import write_csv

FORMULAS = ("'=1", "+x", "-1+2", "=SUM(A1)", "@home", "a;=1", "b\t-c")
LABELS = [("0", "1", "2"), ("-4", "0.5", "+4"), ('"a", b', "it's", "two\nlines", "é"), FORMULAS]


def random_dataset(seed):
    """Its numbers are whole, or spread over every exponent."""
    rng = np.random.default_rng(seed)
    n, d, labels = int(rng.integers(7, 60)), int(rng.integers(1, 13)), LABELS[seed % len(LABELS)]

    def numbers(*shape):
        if rng.random() < 0.3:
            return rng.integers(-2000, 2000, shape).astype(float)
        return rng.normal(size=shape) * 10.0 ** rng.integers(-320, 300, shape)

    ends = np.append(rng.random(n - 1) < 0.2, True)
    terminated = ends & (rng.random(n) < 0.5)
    return Dataset(
        states=numbers(n, d),
        actions=rng.permutation(n) % len(labels),
        action_labels=labels,
        rewards=numbers(n),
        next_states=numbers(n, d),
        terminated=terminated,
        truncated=ends & ~terminated,
        state_columns=("state",) if d == 1 else tuple(f"state_{i}" for i in range(d)),
        lines=np.arange(n) + 2,
    )


@pytest.mark.parametrize("seed", range(24))
def test_what_is_written_reads_back_exactly(seed):
    dataset = random_dataset(seed)
    again = read_csv(write_csv(dataset))
    np.testing.assert_equal(vars(replace(again, lines=dataset.lines)), vars(dataset))


def test_the_format():
    dataset = read_csv(b"state,action,reward,next_state,done\n1.0,-1,0.1,2.0,1\n5,1,2,6,0")
    assert write_csv(dataset).decode().splitlines() == [
        "episode,state,action,reward,next_state,terminated,truncated",
        "0,1,-1,0.1,2,true,false",
        "1,5,1,2.0,6,false,true",
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_separator_a_spreadsheet_expects(separator):
    dataset = random_dataset(LABELS.index(FORMULAS))
    text = write_csv(dataset).decode()
    for row in csv.reader(io.StringIO(text), delimiter=separator):
        for cell in row:
            if cell.startswith(("=", "+", "-", "@")):
                assert np.isfinite(float(cell))
