"""A user's own Markov decision process, as tables."""

from typing import Annotated, Literal, Self, TypeVar

import numpy as np
from pydantic import Field, model_validator
from scipy import sparse

from valuescope import limits
from valuescope.environments.base import Gamma
from valuescope.environments.model import Model
from valuescope.environments.space import Space
from valuescope.environments.tabular import Tabular
from valuescope.native import Flags, Vector
from valuescope.settings import Items, Number, Probability, distributions, require

_MOST_STATES = 2000
_TRANSITIONS: list[list[list[float]]] = [
    [[1, 0, 0], [0.2, 0.8, 0]],
    [[1, 0, 0], [0, 0.2, 0.8]],
    [[1, 0, 0], [0, 0, 1]],
]
_REWARDS: list[list[float]] = [[0.2, 0], [0, 0], [0, 1]]
T = TypeVar("T")
ByState = Annotated[Items[T], Field(min_length=1, max_length=_MOST_STATES)]
ByAction = Annotated[Items[T], Field(min_length=1, max_length=limits.ACTIONS)]


class Finite(Tabular):
    """Your own problem, as tables of chances and rewards. Without them, a three-state example."""

    kind: Literal["finite"] = "finite"
    gamma: Gamma = 0.9
    transitions: ByState[ByAction[ByState[Probability]]] = _TRANSITIONS
    """transitions[s][a][s′] is the chance of reaching s′. Terminal states' rows are ignored."""
    rewards: ByState[ByAction[Number]] = _REWARDS
    """rewards[s][a] is paid for taking action a in state s."""
    start: ByState[Probability] | None = None
    """The chance of starting in each state. By default all but the terminal ones are as likely."""
    terminal: ByState[bool] | None = None
    """Whether arriving in each state ends the episode."""

    duration = {"steps": 200_000}
    step_size = 0.01
    exploration = 0.3

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        states, actions = len(self.transitions), len(self.transitions[0])
        for s, rows in enumerate(self.transitions):
            square = len(rows) == actions and all(len(row) == states for row in rows)
            require(square, f"transitions.{s}", f"give {actions} rows of {states} chances")
        given = self.model_fields_set
        require("rewards" in given or "transitions" not in given, "rewards", "give rewards[s][a]")
        fits = len(self.rewards) == states and all(len(row) == actions for row in self.rewards)
        require(fits, "rewards", f"give {states} rows of {actions} rewards")
        for field, column in {"start": self.start, "terminal": self.terminal}.items():
            require(column is None or len(column) == states, field, f"give {states} entries")
        require(not self._terminal().all(), "terminal", "some state must not be terminal")
        require(not self._start()[self._terminal()].any(), "start", "a terminal state cannot start")
        self.model()
        return self

    def _terminal(self) -> Flags:
        return np.array(self.terminal or [False] * len(self.transitions))

    def _start(self) -> Vector:
        if self.start is None:
            return np.asarray(~self._terminal() / np.sum(~self._terminal()))
        return distributions(np.array(self.start), "start")

    def completed(self) -> Self:
        return self.with_defaults(start=self._start().tolist(), terminal=self._terminal().tolist())

    @property
    def space(self) -> Space:
        return Space.finite(len(self.transitions), ordered=False)

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(f"action {a}" for a in range(len(self.transitions[0])))

    @property
    def terminates(self) -> bool:
        return self.model().always_ends(self.uniform_policy())

    def model(self) -> Model:
        terminal, chances = self._terminal(), np.array(self.transitions)
        chances[terminal] = terminal / max(1, int(terminal.sum()))
        chances = distributions(chances, "transitions") * ~terminal
        rewards = np.array(self.rewards) * ~terminal[:, None]
        transitions = [sparse.csr_array(P) for P in chances.swapaxes(0, 1)]
        return Model(transitions, rewards, rewards, self._start(), terminal)
