"""Between a file's transitions and a problem's: how each numbers its states and actions."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np

from valuescope import limits
from valuescope.datasets import Dataset
from valuescope.environments.base import Environment
from valuescope.environments.sampling import Transitions
from valuescope.native import Indices
from valuescope.settings import SpecError, listing, require, require_within

Finder: TypeAlias = Callable[[str], Dataset]
"""Looks up what `data.dataset` names."""


def read_bytes(content: bytes) -> Dataset:
    from valuescope.datasets.reading import read_csv  # polars loads only when it is needed

    return read_csv(content)


def read_file(path: str) -> Dataset:
    try:
        require_within(Path(path).stat().st_size, limits.DATASET_BYTES, "dataset", "bytes")
        return read_bytes(Path(path).read_bytes())
    except OSError as error:
        raise SpecError("dataset", f"{path} cannot be read: {error.strerror}") from None


def _is_number(label: str) -> bool:
    return label.lstrip("+-").replace(".", "", 1).isdecimal()


def _actions(labels: tuple[str, ...], environment: Environment) -> Indices:
    """The action that each label means: by name, by number, or as numbers in the same order."""
    names = [name.lower() for name in environment.actions]
    for known in (names, [str(a) for a in range(len(names))]):
        if all(label.lower() in known for label in labels):
            return np.array([known.index(label.lower()) for label in labels], np.uint32)
    require(
        len(labels) == len(names) and all(map(_is_number, labels)),
        "dataset",
        f"its actions are {listing(labels)}, and this environment's are {listing(names)}: "
        f"write those names, or their numbers from 0 to {len(names) - 1}",
    )
    return np.arange(len(names), dtype=np.uint32)


def as_transitions(dataset: Dataset, environment: Environment, control: bool) -> Transitions:
    space, found = environment.space, dataset.states.shape[1]
    wanted = f"its states have {found} numbers, and this environment's have {space.dimensions}"
    require(found == space.dimensions, "dataset", wanted)
    states, next_states = space.from_user(dataset.states), space.from_user(dataset.next_states)
    unknown = {
        "state": space.unknown(states),
        "next_state": space.unknown(next_states) & ~dataset.terminated,
    }
    for column, rows in unknown.items():
        place = f"row {dataset.lines[rows.argmax()]}, column `{column}`"
        require(not rows.any(), "dataset", f"{place}: {space.numbering}")
    own = dataset.action_labels == environment.actions
    actions = (
        dataset.actions.astype(np.uint32)
        if own
        else _actions(dataset.action_labels, environment)[dataset.actions]
    )
    if control:
        untried = np.bincount(actions, minlength=len(environment.actions)) == 0
        name = environment.actions[untried.argmax()]
        unseen = f"no row takes action `{name}`, so nothing shows whether it is better or worse"
        require(not untried.any(), "dataset", unseen)
    return Transitions(
        states=states,
        actions=actions,
        rewards=dataset.rewards,
        next_states=next_states,
        terminated=dataset.terminated,
        truncated=dataset.truncated,
    )


def csv_parts(parts: Iterable[Transitions], environment: Environment) -> Iterator[bytes]:
    """One CSV file, in pieces. A simulated problem's actions are written as their numbers."""
    from valuescope.datasets.writing import write_csv

    episodes = 0
    space, names = environment.space, environment.actions
    columns = tuple(axis.name for axis in space.axes)
    if environment.simulated:
        columns = (
            ("state",) if len(columns) == 1 else tuple(f"state_{d}" for d in range(len(columns)))
        )
    for k, part in enumerate(parts):
        dataset = Dataset(
            states=space.to_user(part.states),
            actions=part.actions.astype(np.int64),
            action_labels=tuple(map(str, range(len(names)))) if environment.simulated else names,
            rewards=part.rewards,
            next_states=space.to_user(part.next_states),
            terminated=part.terminated,
            truncated=part.truncated,
            state_columns=columns,
            lines=np.zeros(0, np.int64),
        )
        yield write_csv(dataset, header=k == 0, first_episode=episodes)
        episodes += dataset.episodes
