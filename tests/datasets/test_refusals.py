import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from valuescope import limits
from valuescope.datasets import table
from valuescope.datasets.reading import read_csv
from valuescope.settings import SpecError

HEADER = "state,action,reward,next_state"


def refusal(content):
    with pytest.raises(SpecError) as caught:
        read_csv(content.encode() if isinstance(content, str) else content)
    assert caught.value.field == "dataset"
    return caught.value.message


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ("NaN,0,0,1,0,0", "state", "missing value"),
        (",0,0,1,0,0", "state", "missing"),
        ("[0.1 0.2],0,0,1,0,0", "state", "give each number a column"),
        ("1,,0,1,0,0", "action", "missing"),
        ("1,NA,0,1,0,0", "action", "missing"),
        ("1,inf,0,1,0,0", "action", "not a finite number"),
        ("1,0,-Inf,1,0,0", "reward", "not a finite number"),
        ("1,0,1e999,1,0,0", "reward", "not a finite number"),
        ("1,0,#DIV/0!,1,0,0", "reward", "`#DIV/0!` is not a number"),
        ('1,0,"1,234.5",1,0,0', "reward", "thousands"),
        ('1,0,"1,234",1,0,0', "reward", "thousands"),
        ("1,0,1 234,1,0,0", "reward", "thousands"),
        ('1,"1,000",0,1,0,0', "action", "thousands"),
        ("1,0,0,,0,0", "next_state", "only a terminated row"),
        ("1,0,0,inf,1,0", "next_state", "not a finite number"),
        ("1,0,0,1,2,0", "Done", "not a flag"),
        ("1,0,0,1,,0", "Done", "missing"),
        ("1,0,0,1,0,NA", "episode", "missing"),
    ],
)
def test_a_bad_cell_is_named(row, column, cause):
    message = refusal(f"Title\n{HEADER},Done,episode\n1,0,0,1,0,0\n\n{row}\n1,0,0,1,0,0\n")
    assert message.startswith(f"row 5, column `{column}`: ")
    assert cause in message


@pytest.mark.parametrize(
    ("separator", "rewards"),
    [
        (";", "1.250 2"),
        (";", "1.250 0,5"),
        ("\t", "1,250 2"),
        ("\t", "1.250 2"),
        ("\t", "1,250 .5"),
    ],
)
def test_a_mark_that_may_be_for_thousands_is_refused(separator, rewards, monkeypatch):
    monkeypatch.setattr(table, "BLOCK_BYTES", 13)  # one row each
    rows = [HEADER.split(","), *(["1", "0", reward, "1"] for reward in rewards.split())]
    message = refusal("\n".join(map(separator.join, rows)))
    assert message.startswith("row 2, column `reward`: ")
    assert "thousands" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("\ufeff\r\n", "empty"),
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        (HEADER.encode("utf-16"), "CSV UTF-8"),
        (HEADER.encode("utf-16-le"), "CSV UTF-8"),
        (f"{HEADER}\n1,arrêt,0,1".encode("cp1252"), "row 2: this is not UTF-8"),
        ("1,0,0,1\n", "no header"),
        (f"{HEADER}\n,,,\n", "no transitions"),
        (f"1,0,0,1\n{HEADER}\n1,0,0,1", "row 1: this looks like a transition"),
        ("state,action,next_state\n1,0,1", "no column `reward`"),
        ("state_0,state_1,action,reward,next_state_0\n", "no column `next_state_1`"),
        ("state_x,action,reward,next_state_x,next_state_y\n", "no column `state_y`"),
        (f"{HEADER},Reward\n", "columns 3 (`reward`) and 5 (`Reward`)"),
        (f"{HEADER},state_v,next_state_v\n", "`state` and `state_v`"),
        (f"{HEADER},terminatd\n", "looks like `terminated`"),
        (f"{HEADER},note\n1,0,0,1,a\n1,0,1,7\n1,0,0,1,a", "row 3: this row has 4 fields where 5"),
        (f"{HEADER},note\n1,0,0,1,\n1,0,0,1,\n1,0,1,234,1,", "row 4: this row has 6 fields"),
        (f"{HEADER}\n1,0,0,1,\n1,0,0,1,5", "row 2: this row has 5 fields"),
        (f"{HEADER}\n1,0,0,5,1\n1,0,0,5,1", "decimal comma"),
        (f'{HEADER},note\n1,0,0,1,5" nail\n1,0,0,1,6" nail', "row 2: a quotation mark"),
        (f'{HEADER}\n1,0,0,1\n1,"up,0,1\n1,0,0,1', "row 3: a quotation mark opens"),
    ],
)
def test_a_bad_file_is_explained(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("limit", "size", "cause"),
    [
        ("SAMPLES", 3, "rows"),
        ("DATASET_BYTES", 92, "bytes"),
        ("DIMENSIONS", 2, "state columns"),
        ("ACTIONS", 3, "row 4, column `action`"),
    ],
)
def test_limits_are_exact(limit, size, cause, monkeypatch):
    header = "state_0,state_1,action,reward,next_state_0,next_state_1\n"
    content = header + "".join(f"1,1,{action},0,1,1\n" for action in "abc")
    monkeypatch.setattr(limits, limit, size)
    assert len(read_csv(content.encode())) == 3
    monkeypatch.setattr(limits, limit, size - 1)
    assert cause in refusal(content)


@settings(max_examples=200)
@given(st.integers(0, 75), st.integers(0, 3), st.text(',;"\n\r\t .-1aé\ufeff', max_size=4))
def test_a_damaged_file_is_read_or_refused(place, removed, inserted):
    text = f'{HEADER},done,episode\n1,"a",0.5,2,0,0\n2,b,1,,1,0\n'
    with contextlib.suppress(SpecError):
        dataset = read_csv((text[:place] + inserted + text[place + removed :]).encode())
        assert len(dataset.lines) == len(dataset.states) == len(dataset)
