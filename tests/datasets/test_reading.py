import subprocess
import sys

import numpy as np
import pytest

from valuescope.datasets import preview, table
from valuescope.datasets.reading import read_csv

HEADER = "episode,state_0,state_1,action,reward,next_state_0,next_state_1,terminated"
CLEAN = f"""{HEADER}
0,-0.5,1250.5,left,-1,0.25,2e-7,false
0,0.25,2e-7,right,1500,0.25,2e-7,true
1,0.75,3,right,-1,1.5,4,false
1,1.5,4,left,0.5,2.5,-7.25,false
"""
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def read(text):
    return read_csv(text.encode())


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


def with_actions(*actions):
    return read("state;action;reward;next_state\n" + "".join(f"1;{a};0;1\n" for a in actions))


FILES = {
    "clean": CLEAN,
    # The next three are the output of pandas 3.1.
    "pandas": (
        f",{HEADER}\n0,0,-0.5,1250.5,left,-1.0,0.25,2e-07,False\n"
        "1,0,0.25,2e-07,right,1500.0,,,True\n2,1,0.75,3.0,right,-1.0,1.5,4.0,False\n"
        "3,1,1.5,4.0,left,0.5,2.5,-7.25,False\n"
    ),
    "pandas for a German Excel": (
        f"\ufeff{HEADER.replace(',', ';')}\r\n0;-0,5;1250,5;left;-1,0;0,25;2e-07;False\r\n"
        "0;0,25;2e-07;right;1500,0;;;True\r\n1;0,75;3,0;right;-1,0;1,5;4,0;False\r\n"
        "1;1,5;4,0;left;0,5;2,5;-7,25;False\r\n"
    ),
    "pandas with tabs and no index label": (
        HEADER.replace(",", "\t") + "\n0\t0\t-0.5\t1250.5\tleft\t-1.0\t0.25\t2e-07\tFalse\n"
        "1\t0\t0.25\t2e-07\tright\t1500.0\tNaN\tNaN\tTrue\n"
        "2\t1\t0.75\t3.0\tright\t-1.0\t1.5\t4.0\tFalse\n"
        "3\t1\t1.5\t4.0\tleft\t0.5\t2.5\t-7.25\tFalse\n"
    ),
    "R's write.table": (
        '"' + HEADER.replace(",", '" "') + '"\n"a" 1 -0.5 1250.5 "left" -1 0.25 2e-07 FALSE\n'
        '"b" 1 0.25 2e-07 "right" 1500 NA NA TRUE\n"c" 2 0.75 3 "right" -1 1.5 4 FALSE\n'
        '"d" 2 1.5 4 "left" 0.5 2.5 -7.25 FALSE\n'
    ),
    "Excel": "\ufeffsep=;\nRun 3;;;;;;;\n;;;;;;;\n"
    + SEMICOLONS.replace("true", "WAHR").replace("false", "FALSCH")
    + ";;;;;;;\n;;\n",
    "a title that names the columns": "Log of state action reward next_state\n" + CLEAN,
    "carriage returns alone": CLEAN.replace("\n", "\r"),
    "Python's csv on Windows": CLEAN.replace("\n", "\r\r\n"),
    "no final newline": CLEAN.rstrip(),
    "all quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "quoted decimal commas": each_line(
        lambda line: '"' + line.replace(",", '","').replace(".", ",") + '"'
    ),
    "semicolons and points": CLEAN.replace(",", ";"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "columns reversed": each_line(lambda line: ",".join(line.split(",")[::-1])),
    "a comma after each row": CLEAN.replace("e\n", "e,\n"),
    "a comma after the header": CLEAN.replace("terminated", "terminated,"),
    "extra columns": CLEAN.replace("e\n", 'e,"a, ""b""\nc",7\n').replace(
        "terminated", "terminated,state_name,action_id"
    ),
    "other headers": CLEAN.replace(
        HEADER, "Episode ID, State 1,STATE[2],Actions,Reward,NextState1,next.state.2,Done"
    ),
    "named axes": CLEAN.replace("_0", "_position").replace("_1", "_angle"),
    "flags as numbers": CLEAN.replace("true", "1.0").replace("false", "0"),
    "typeset minus signs": CLEAN.replace(",-", ",−"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_transitions(name):
    dataset = read(FILES[name])
    assert preview(dataset)["rows"] == [
        [0, -0.5, 1250.5, "left", -1, 0.25, 2e-7, False, False],
        [0, 0.25, 2e-7, "right", 1500, 0.25, 2e-7, True, False],
        [1, 0.75, 3, "right", -1, 1.5, 4, False, False],
        [1, 1.5, 4, "left", 0.5, 2.5, -7.25, False, True],
    ]
    assert (dataset.episodes, dataset.terminated_episodes) == (2, 1)


def test_arrays_are_ready_for_compiled_code():
    dataset = read(CLEAN)
    arrays = {k: v for k, v in vars(dataset).items() if isinstance(v, np.ndarray)}
    assert all(array.flags.c_contiguous and array.flags.writeable for array in arrays.values())
    assert dataset.actions.dtype == dataset.lines.dtype == np.int64
    assert dataset.states.dtype == dataset.rewards.dtype == np.float64
    assert preview(dataset)["columns"] == [*HEADER.split(","), "truncated"]


def test_state_columns_are_in_numerical_order():
    axes = sorted(range(12), key=str)
    names = [f"{side}state_{axis}" for side in ("", "next_") for axis in axes]
    dataset = read(",".join([*names, "action,reward\n"]) + ",".join(map(str, axes * 2 + [0, 0])))
    assert dataset.states.tolist() == dataset.next_states.tolist() == [list(range(12))]
    assert dataset.state_columns[9:11] == ("state_9", "state_10")


@pytest.mark.parametrize("block_bytes", [32, 41, 2**20])
def test_lines_count_titles_empty_rows_and_quoted_newlines(block_bytes, monkeypatch):
    monkeypatch.setattr(table, "BLOCK_BYTES", block_bytes)
    rows = "".join(f'{s},0,0,{s + 1},"a\n\nb"\n\n,,,,\n' for s in range(20))
    dataset = read("Title\nstate,action,reward,next_state,note\n" + rows)
    assert dataset.lines.tolist() == list(range(3, 103, 5))
    assert dataset.states[:, 0].tolist() == list(range(20))


@pytest.mark.parametrize(
    ("written", "actions", "labels"),
    [
        (["2", "0"], [2, 0], ["0", "1", "2"]),
        (["1.0", "0.0", "1"], [1, 0, 1], ["0", "1"]),
        (["3", "1", "2"], [2, 0, 1], ["1", "2", "3"]),
        (["1", "-1", "0"], [2, 0, 1], ["-1", "0", "1"]),
        (["+4", "-4", "10"], [1, 0, 2], ["-4", "+4", "10"]),
        (["0,5", "0"], [1, 0], ["0", "0.5"]),
        (["1000", "0"], [1, 0], ["0", "1000"]),
        (["up", " None", "up "], [1, 0, 1], ["None", "up"]),
        (["go\xa0on", "go on"], [0, 0], ["go on"]),
    ],
)
def test_actions_are_numbered(written, actions, labels):
    dataset = with_actions(*written)
    assert dataset.actions.tolist() == actions
    assert list(dataset.action_labels) == labels


@pytest.mark.parametrize(
    ("separator", "rewards"),
    [
        (",", ["1.250", "2"]),
        (";", ["1,250", "2"]),
        ("\t", ["1,250", "0,5"]),
        (";", ["1.250", ".5"]),
    ],
)
def test_three_decimals_are_read_where_they_cannot_be_thousands(separator, rewards):
    rows = [["state", "action", "reward", "next_state"], *(["1", "0", r, "1"] for r in rewards)]
    assert read("\n".join(map(separator.join, rows))).rewards[0] == 1.25


def test_the_package_loads_without_polars():
    check = "import sys, valuescope.cli, valuescope.api.server; sys.exit('polars' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
