import numpy as np
import pytest

from valuescope.datasets.reading import read_csv


def read(columns, *rows):
    lines = [f"action,reward,state,next_state,{columns}", *(f"0,0,{row}" for row in rows)]
    return read_csv("\n".join(lines).encode())


def ends(dataset):
    """T where a row terminates, c where it is cut off."""
    return "".join(".Tc!"[kind] for kind in dataset.terminated + 2 * dataset.truncated)


@pytest.mark.parametrize(
    ("columns", "rows", "expected"),
    [
        ("terminated", "1,2,0 2,3,1 3,4,0 4,5,0", ".T.c"),
        ("note", "1,2,a 2,3,a 7,8,a 8,9,a", ".c.c"),
        ("episode", "1,2,a 2,3,a 3,4,b 4,5,b", ".c.c"),
        ("episode", "1,2.0001,a 2,3,a", ".c"),
        ("terminated,truncated", "1,2,0,1 2,3,1,1 3,4,0,0", "cTc"),
        ("done,truncated", "1,2,1,1 2,3,1,0 3,4,0,0", "cTc"),
        ("done,truncated", "1,2,0,1 2,3,1,1 3,4,1,0", "cTT"),
        ("done,terminated", "1,2,1,0 2,3,0,0 3,4,1,1", "c.T"),
        ("terminals,timeouts", "1,2,0,1 2,3,0,0 3,4,1,0", "c.T"),
    ],
)
def test_where_episodes_end(columns, rows, expected):
    assert ends(read(columns, *rows.split())) == expected


def test_interleaved_episodes_are_gathered():
    dataset = read("episode,done", "1,2,b,0", "5,6,a,0", "2,3,b,1", "6,7,a,0")
    assert dataset.states[:, 0].tolist() == [1, 2, 5, 6]
    assert dataset.lines.tolist() == [2, 4, 3, 5]
    assert ends(dataset) == ".T.c"


def test_logs_laid_end_to_end_keep_their_order():
    log = ["1,2,0,0", "2,3,0,1", "5,6,1,0", "6,7,1,1"]
    dataset = read("episode,step", *log, *log)
    assert dataset.lines.tolist() == list(range(2, 10))
    assert ends(dataset) == ".c" * 4


def shuffled_rows():
    rows = [f"{10 * e + t},{10 * e + t + 1},{e},{t},{t == 4}" for e in range(6) for t in range(5)]
    return np.random.default_rng(0).permutation(rows)


def test_shuffled_rows_are_restored_by_their_steps():
    dataset = read("episode,step,done", *shuffled_rows())
    assert ends(dataset) == "....T" * 6
    assert (dataset.states[:, 0] % 10).tolist() == [0, 1, 2, 3, 4] * 6


def test_shuffled_rows_without_steps_are_never_falsely_joined():
    dataset = read("episode,note,done", *shuffled_rows())
    joined = np.flatnonzero(~dataset.ends)
    assert (dataset.next_states[joined] == dataset.states[joined + 1]).all()
    assert (len(dataset), dataset.terminated_episodes) == (30, 6)
