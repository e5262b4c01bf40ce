"""Launching, controlling and reading runs."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.requests import HTTPConnection
from fastapi.responses import StreamingResponse

from valuescope.api.bodies import Change, Launch, OneState, RunInfo, Slice, States
from valuescope.api.datasets import Uploaded
from valuescope.api.replies import Json
from valuescope.runs import questions
from valuescope.runs.datasets import csv_parts
from valuescope.runs.snapshot import Answers, Curve, Frame, Picture, Probe
from valuescope.runs.spec import Amount
from valuescope.service.hosted import HostedRun
from valuescope.service.scheduler import Entry, Scheduler

router = APIRouter(prefix="/api/runs", tags=["runs"])


async def _scheduler(connection: HTTPConnection) -> Scheduler:
    scheduler: Scheduler = connection.app.state.scheduler
    return scheduler


Runs = Annotated[Scheduler, Depends(_scheduler)]


async def _entry(run_id: str, runs: Runs) -> Entry:
    return runs.find(run_id)


Found = Annotated[Entry, Depends(_entry)]


def _info(hosted: HostedRun) -> RunInfo:
    return RunInfo(id=hosted.id, spec=hosted.spec, pace=hosted.pace, **hosted.progress())


@router.post("", status_code=201, response_model=RunInfo)
async def launch_run(launch: Launch, runs: Runs, datasets: Uploaded) -> Json:
    """Starts a run in the background. The reply has its spec with every default filled in."""
    spec = await asyncio.to_thread(launch.completed, datasets.named_in_spec)
    return Json(_info(runs.launch(spec, launch.pace, launch.paused, launch.ephemeral)), 201)


@router.get("", response_model=list[RunInfo])
async def list_runs(runs: Runs) -> Json:
    """Every run, oldest first."""
    return Json([_info(entry.hosted) for entry in runs.entries.values()])


@router.get("/{run_id}", response_model=RunInfo)
async def get_run(run: Found, wait: Annotated[float, Query(ge=0, le=3600)] = 0) -> Json:
    """With `wait`, holds the reply until the run ends, for that many seconds at most."""
    await run.hosted.until(lambda: run.hosted.ended, wait)
    return Json(_info(run.hosted))


@router.delete("/{run_id}", status_code=204)
async def delete_run(run_id: str, runs: Runs) -> None:
    """Stops a run and forgets it."""
    runs.delete(run_id)


@router.patch("/{run_id}", response_model=RunInfo)
async def change_run(run: Found, change: Change, runs: Runs) -> Json:
    """Changes the pace, or moves `stop`. A run that finished at its old `stop` carries on."""
    if change.stop:
        if run.hosted.ended:
            runs.check_live_runs()
        await run.hosted.set_stop(change.stop)
    if "pace" in change.model_fields_set:
        run.hosted.set_pace(change.pace)
    return Json(_info(run.hosted))


@router.post("/{run_id}/pause", response_model=RunInfo)
async def pause_run(run: Found) -> Json:
    """Answers once learning has halted."""
    await run.hosted.pause()
    return Json(_info(run.hosted))


@router.post("/{run_id}/resume", response_model=RunInfo)
async def resume_run(run: Found) -> Json:
    """Carries on at the run's pace."""
    run.hosted.resume()
    return Json(_info(run.hosted))


@router.post("/{run_id}/stop", response_model=RunInfo)
async def stop_run(run: Found) -> Json:
    """Ends a run for good, and keeps its results."""
    await run.hosted.stop()
    return Json(_info(run.hosted))


@router.post("/{run_id}/step", response_model=RunInfo)
async def step_run(run: Found, amount: Amount) -> Json:
    """Pauses, learns this much more at full speed, and answers when that is done."""
    await run.hosted.step(amount)
    return Json(_info(run.hosted))


@router.get("/{run_id}/snapshot", response_model=Frame)
async def get_snapshot(run: Found) -> Json:
    """The weights, values, curves and exact answers, as they are now."""
    return Json(await run.feed.newest())


@router.get("/{run_id}/curves", response_model=dict[str, Curve])
async def get_curves(run: Found) -> Json:
    """A point for each of the first 1,000 episodes, then means over stretches 1% apart."""
    return Json(await run.hosted.look(lambda run: run.curves().by_name))


@router.get("/{run_id}/export", response_class=StreamingResponse)
async def export_run(run: Found, format: Literal["transitions"]) -> StreamingResponse:
    """What the run has learnt from, as a CSV file that `POST /api/datasets` reads."""
    parts = await run.hosted.look(lambda run: csv_parts(run.transitions(), run.environment))
    saved_as = {"Content-Disposition": 'attachment; filename="transitions.csv"'}
    return StreamingResponse(parts, media_type="text/csv", headers=saved_as)


@router.post("/{run_id}/query", response_model=Answers)
async def query_run(run: Found, body: States) -> Json:
    """The values of the given states and, for control, their action values and greedy actions."""
    return Json(await run.hosted.look(lambda run: questions.query(run, body.states)))


@router.post("/{run_id}/probe", response_model=Probe)
async def probe_run(run: Found, body: OneState) -> Json:
    """One state's features, and how far an update there would spread."""
    return Json(await run.hosted.look(lambda run: questions.probe(run, body.state)))


@router.post("/{run_id}/slice", response_model=Picture)
async def slice_run(run: Found, body: Slice) -> Json:
    """The value function over any two axes, for states with more than two."""
    return Json(await run.hosted.look(lambda r: questions.slice_through(r, body.plane, body.state)))
