"""A class on a shared server: coming in, following the presenter, and voting."""

from fastapi import APIRouter, Depends, Request, WebSocket
from pydantic import Field, JsonValue
from typing_extensions import TypedDict

from valuescope.api.access import remember, visitors_key
from valuescope.api.needs import AllStudies, OnAir, Runs, Shelf
from valuescope.api.replies import Json
from valuescope.api.sockets import converse, send_all
from valuescope.service.hall import Stage, Word
from valuescope.service.owners import CALLER, PRESENTER, require_control
from valuescope.settings import Settings, require

router = APIRouter(prefix="/api", tags=["hall"])


class Visit(TypedDict):
    """A visitor's `key` goes in `Authorization: Bearer`. The presenter's is never given out."""

    presenter: bool
    key: str | None


class Attendance(TypedDict):
    """`tally` has the votes for each choice. `addresses` are this machine's on its networks."""

    showing: str | None
    followers: int
    tally: list[int]
    addresses: list[str]


class Vote(Settings):
    showing: Word
    choice: int
    """Counted from 1."""


class Relayed(Settings):
    topic: str = Field(max_length=200, pattern="^[ -~]+$")
    answer: JsonValue = None
    """Null takes the topic back."""


async def _presenter_only() -> None:
    require_control(PRESENTER)


_PRESENTER_ONLY = [Depends(_presenter_only)]


@router.post("/visit", response_model=Visit)
async def visit(request: Request) -> Json:
    """Says who the caller is, and sets a cookie that stands for their key or token."""
    reply = Json(Visit(presenter=CALLER.get() == PRESENTER, key=visitors_key(request)))
    remember(request, reply)
    return reply


@router.get("/hall", response_model=Attendance, dependencies=_PRESENTER_ONLY)
async def get_attendance(request: Request, broadcast: OnAir) -> Json:
    """How many are following, and how they have voted."""
    hall = broadcast.hall
    return Json(
        Attendance(
            showing=hall.stage.showing if hall.stage else None,
            followers=broadcast.followers.size,
            tally=hall.ballot.tally(),
            addresses=request.app.state.addresses(),
        )
    )


@router.put("/hall", status_code=204, dependencies=_PRESENTER_ONLY)
async def show_stage(stage: Stage, broadcast: OnAir, library: Shelf) -> None:
    """Shows a scene and its runs to whoever follows `WS /api/hall/stream`."""
    require(stage.scene in library.scenes, "scene", "there is no such scene")
    question = library.scenes[stage.scene].question
    broadcast.show(stage, len(question.choices) if question else 0)


@router.put("/hall/answers", status_code=204, dependencies=_PRESENTER_ONLY)
async def relay_answer(relayed: Relayed, broadcast: OnAir) -> None:
    """Passes on numbers that a picture needs besides frames, so that followers need not ask."""
    broadcast.relay(relayed.topic, relayed.answer)


@router.post("/hall/vote", status_code=204)
async def vote(request: Request, vote: Vote, broadcast: OnAir) -> None:
    """Picks an answer to the open question, in place of any that the caller picked before."""
    require(not request.state.identity.is_new, "", "a vote needs a key: POST to /api/visit first")
    broadcast.hall.vote(CALLER.get(), vote.showing, vote.choice)


@router.delete("/visitors", status_code=204, dependencies=_PRESENTER_ONLY)
async def clear_visitors(runs: Runs, studies: AllStudies) -> None:
    """Deletes every run, study and dataset of every visitor."""
    for study in [s for s in studies.by_id.values() if s.owner != PRESENTER]:
        await studies.delete(study)
    for run in [r for r in runs.runs() if r.owner != PRESENTER]:
        await runs.delete(run)
    for dataset in [d for d, owner in runs.datasets.owners.items() if owner != PRESENTER]:
        await runs.datasets.delete(dataset)


@router.websocket("/hall/stream")
async def follow(socket: WebSocket, runs: Runs, broadcast: OnAir) -> None:
    async def speak() -> int:
        with runs.streams.opened(CALLER.get(), shares_frames=False):
            await send_all(socket, broadcast.messages())
        return 1000

    await converse(socket, speak)
