"""What the lessons' pictures ask about a run. None of it changes the run."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from valuescope import limits
from valuescope.api.replies import Json
from valuescope.api.runs import Found
from valuescope.lessons import insights
from valuescope.runs.batch import BatchRun
from valuescope.runs.snapshot import Rows
from valuescope.settings import Settings

router = APIRouter(prefix="/api/runs", tags=["lessons"])
Step = Annotated[int, Query(ge=0, le=insights.MOST_STEPS)]


class Push(Settings):
    state: list[float] = Field(max_length=limits.DIMENSIONS)
    action: int = Field(ge=0)


@router.get("/{run_id}/path", response_model=Rows)
async def get_path(run: Found, step: Step) -> Json:
    """The way that a run's two weights take: up to a step, or all along descent on fixed data."""
    spec, edits = await run.hosted.keeper.look(lambda now: (now.spec, now.edits.made))
    return Json(await run.hosted.keeper.compute(lambda: insights.weight_path(spec, edits, step)))


@router.get("/{run_id}/returns", response_model=insights.Returns)
async def get_returns(run: Found, step: Step = 0) -> Json:
    """States and the returns that followed: up to a step, or in a batch method's present data."""
    now = await run.hosted.keeper.look(lambda now: now)
    if isinstance(now, BatchRun):
        batches = now.source.held
    else:
        batches = await run.hosted.keeper.compute(
            lambda: insights.steps_taken(now.spec, now.edits.made, step)
        )
    return Json(
        await run.hosted.keeper.compute(lambda: insights.returns_in(batches, now.environment.gamma))
    )


@router.get("/{run_id}/fields", response_model=insights.Fields)
async def get_fields(run: Found) -> Json:
    """Where the features of a coarse coding lie."""
    spec = await run.hosted.keeper.spec()
    return Json(await run.hosted.keeper.compute(lambda: insights.fields(spec)))


@router.get("/{run_id}/games", response_model=list[insights.Games])
async def get_games(run: Found) -> Json:
    """How the present weights of a maze run fare in every maze, with no more learning."""
    spec, w = await run.hosted.keeper.look(lambda now: (now.spec, now.approximation.weights()))
    return Json(await run.hosted.keeper.compute(lambda: insights.games(spec, w)))


@router.post("/{run_id}/move", response_model=insights.Move)
async def try_move(run: Found, push: Push) -> Json:
    """Where an action leads from a state, in the run's problem."""
    spec = await run.hosted.keeper.spec()
    return Json(
        await run.hosted.keeper.compute(lambda: insights.move(spec, push.state, push.action))
    )
