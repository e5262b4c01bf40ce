"""Finds the header among a file's first lines, and what each of its columns holds."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

from valuescope import limits
from valuescope.datasets.errors import FIELD, quoted, refusal
from valuescope.settings import require_within

SEPARATORS = ",;\t| "
_STATE = re.compile(r"(next)?_?state(?:_|(?=[0-9])|$)(.*)")
_ROLES = ("action", "reward", "terminated", "done", "truncated", "episode", "step")
_SYNONYMS = {
    "terminal": "terminated",
    "termination": "terminated",
    "truncation": "truncated",
    "timeout": "truncated",
    "episode_step": "step",
    "t": "step",
    "timestep": "step",
    "time_step": "step",
}
_NEEDED = "`state` (or `state_0`, `state_1`, …), `action`, `reward` and `next_state`"


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]


@dataclass(frozen=True)
class Columns:
    """Places in the header, counted from 0."""

    states: dict[str, int]
    """By standard name, in the order of a state's numbers."""
    next_states: list[int]
    roles: dict[str, int]
    """Of `action`, `reward`, and the optional columns that are there."""


def split(line: str, separator: str) -> list[str]:
    fields = csv.reader(
        [line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True
    )
    return [field.strip() for field in next(fields)]


def find_header(lines: list[str]) -> Header:
    """The line, and the separator, that give the most of the required columns."""
    candidates = (
        Header(number, separator, split(line, separator))
        for number, line in enumerate(lines, start=1)
        for separator in SEPARATORS
    )
    header = max(candidates, key=_likeness)
    if _likeness(header)[0] == 0:
        raise refusal(f"no header was found; the first row should name the columns {_NEEDED}")
    _refuse_data_above(header, lines)
    return header


def _refuse_data_above(header: Header, lines: list[str]) -> None:
    """Sorting a sheet can move its header down, and the rows above it are not a title."""
    for number, line in enumerate(lines[: header.line - 1], start=1):
        fields = split(line, header.separator)
        numbers = [field for field in fields if re.fullmatch(r"[-+.,0-9eE]+", field)]
        if len(fields) == len(header.names) and len(numbers) >= 3:
            raise refusal(
                f"this looks like a transition above the header, row {header.line}", number
            )


def _likeness(header: Header) -> tuple[int, bool]:
    """A title may use the columns' names as words, so spaces lose a tie."""
    keys = {_key(name) for name in set(header.names)}
    sides = {match[1] for key in keys if (match := _STATE.fullmatch(key))}
    return len(sides) + len(keys & {"action", "reward"}), header.separator != " "


def _key(name: str) -> str:
    """`Next State [0]` becomes `next_state_0`."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def find_columns(header: Header) -> Columns:
    """A column under its standard name wins over one under a synonym, which is then an extra."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    keys = [_key(name) for name in header.names]
    exact = set(keys) & set(_ROLES)
    for place, key in enumerate(keys):
        name = _standard_name(key)
        places[key if name in exact else name].append(place)
    states = _state_names(header, places)
    require_within(len(states), limits.DIMENSIONS, FIELD, "state columns")
    _refuse_misspelt_ends(header, places)
    if len(places.get("step", ())) > 1:
        del places["step"]
    optional = [role for role in _ROLES if role in places]
    return Columns(
        states={name: _place(header, places, name) for name in states},
        next_states=[_place(header, places, f"next_{name}") for name in states],
        roles={role: _place(header, places, role) for role in ("action", "reward", *optional)},
    )


def _standard_name(key: str) -> str:
    if match := _STATE.fullmatch(key):
        return "_".join(filter(None, [match[1], "state", match[2]]))
    word = key.removeprefix("is_").removesuffix("_id").removesuffix("s")
    word = _SYNONYMS.get(word, word)
    return word if word in _ROLES else key


def _state_names(header: Header, places: dict[str, list[int]]) -> list[str]:
    """`state` alone, or numbered columns, or named ones such as `state_speed`.

    Beside either of the first two forms, a named column with no next state is an extra.
    """
    own = (name.removeprefix("next_") for name in places if _STATE.fullmatch(name))
    states = list(dict.fromkeys(own))
    plain = [name for name in states if name == "state"]
    numbered = {name: int(name[6:]) for name in states if re.fullmatch(r"state_[0-9]{1,9}", name)}
    named = [name for name in states if name != "state" and name not in numbered]
    paired = [name for name in named if f"next_{name}" in places]
    forms = [quoted(min(form)) for form in (plain, numbered, paired) if form]
    if len(forms) > 1:
        raise refusal(
            f"{forms[0]} and {forms[1]} give the state in two ways; remove or rename one",
            header.line,
        )
    return plain or sorted(numbered, key=numbered.__getitem__) or named or ["state"]


def _place(header: Header, places: dict[str, list[int]], name: str) -> int:
    found = places.get(name)
    if not found:
        shown = ", ".join(map(quoted, filter(None, header.names[:20])))
        raise refusal(
            f"there is no column {quoted(name)}; the header has {shown}, and needs {_NEEDED}",
            header.line,
        )
    if len(found) > 1:
        first, second = (f"{place + 1} ({quoted(header.names[place])})" for place in found[:2])
        raise refusal(
            f"columns {first} and {second} are both {quoted(name)}; remove the duplicate",
            header.line,
        )
    return found[0]


def _refuse_misspelt_ends(header: Header, places: dict[str, list[int]]) -> None:
    """Passed over as an extra column, `terminatd` would leave no episode terminated."""
    extras = [name for name in places if name not in _ROLES]
    for role in ("terminated", "truncated"):
        if role not in places:
            for name in get_close_matches(role, extras, n=1, cutoff=0.75):
                raise refusal(
                    f"column {quoted(header.names[places[name][0]])} looks like `{role}`; "
                    "give it that name, or remove it",
                    header.line,
                )
