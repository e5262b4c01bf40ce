"""What the presenter shows the class, and how the class votes."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from valuescope import limits
from valuescope.service.errors import ConflictError, FullError
from valuescope.settings import Settings, require

_MOST_VOTERS = 5_000
Word = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^\S.*$")]


class Shown(Settings):
    id: Word
    position: int | None = Field(None, ge=0, le=limits.STEPS)
    """The step or iteration that the run is rewound to."""


class Stage(Settings):
    """A scene, as it stands on the projector."""

    scene: Word
    showing: Word
    """Tells one opening of a scene from the next. Votes last as long as it stays the same."""
    settings: dict[Word, float | Word] = Field({}, max_length=32)
    """The knobs."""
    cursor: Annotated[list[float], Field(max_length=limits.DIMENSIONS)] | None = None
    runs: list[Shown] = Field([], max_length=4)
    brief: bool = False
    """The scene draws no weights, and of action values on a grid only which are greatest."""
    question: Literal["closed", "open", "tallied", "revealed"] = "closed"
    """The class can vote while it is `open`, and sees the tally after that."""


class Ballot:
    """Each voter has one vote, and may change it. A vote is a number, never text."""

    def __init__(self, choices: int) -> None:
        self._choices = choices
        self._votes: dict[str, int] = {}

    def cast(self, voter: str, choice: int) -> None:
        require(1 <= choice <= self._choices, "choice", f"choices count from 1 to {self._choices}")
        if voter not in self._votes and len(self._votes) >= _MOST_VOTERS:
            raise FullError(f"the limit of {_MOST_VOTERS:,} voters is reached")
        self._votes[voter] = choice

    def tally(self) -> list[int]:
        counts = Counter(self._votes.values())
        return [counts[choice] for choice in range(1, self._choices + 1)]


class Hall:
    def __init__(self) -> None:
        self.stage: Stage | None = None
        self.ballot = Ballot(0)

    def show(self, stage: Stage, choices: int) -> None:
        before = self.stage
        if not before or (before.scene, before.showing) != (stage.scene, stage.showing):
            self.ballot = Ballot(choices)
        self.stage = stage

    def vote(self, voter: str, showing: str, choice: int) -> None:
        if not (self.stage and (self.stage.showing, self.stage.question) == (showing, "open")):
            raise ConflictError("this question is not open for votes")
        self.ballot.cast(voter, choice)

    def public_tally(self) -> list[int] | None:
        is_public = self.stage and self.stage.question in ("tallied", "revealed")
        return self.ballot.tally() if is_public else None
