"""Launching, controlling and reading runs."""

from typing import Annotated, cast

from fastapi import APIRouter, Depends, Request

from valuescope.api.access import launched
from valuescope.api.bodies import Change, Launch, NewRun, RunInfo
from valuescope.api.needs import Mine, Runs, Wait
from valuescope.api.replies import Json, json_list
from valuescope.api.waiting import wait_for_end
from valuescope.runs.spec import Amount
from valuescope.service.hosted import HostedRun
from valuescope.service.owners import controls, is_listed, require_control
from valuescope.service.scheduler import Entry
from valuescope.service.store import Row

router = APIRouter(prefix="/api/runs", tags=["runs"])


async def _entry(run_id: str, runs: Runs) -> Entry:
    return runs.find(run_id)


Found = Annotated[Entry, Depends(_entry)]


async def _own(run: Found) -> HostedRun:
    require_control(run.hosted.owner)
    return run.hosted


Own = Annotated[HostedRun, Depends(_own)]


def describe(hosted: HostedRun) -> RunInfo:
    """A run's id is the link that shows it, so only those who control a fork learn its parent's."""
    row, in_control = hosted.row, controls(hosted.owner)
    shown = ("id", "spec", "edits", "pace", "name", "ephemeral", "created")
    return cast(
        "RunInfo",
        {name: getattr(row, name) for name in shown}
        | {**hosted.progress(), "parent": row.parent if in_control else None}
        | {
            "unsaved": hosted.unsaved,
            "controls": in_control,
            "live": hosted.method.live_settings(),
        },
    )


@router.post("", status_code=201, response_model=NewRun)
async def launch_run(request: Request, launch: Launch, runs: Runs) -> Json:
    """Starts a run in the background. The reply has its spec with every default filled in."""
    spec = await runs.complete(launch)
    row = Row(
        spec.model_dump(mode="json"), pace=launch.pace, name=launch.name, ephemeral=launch.ephemeral
    )
    return launched(request, describe(await runs.launch(row, spec, launch.paused)))


@router.get("", response_model=list[RunInfo])
async def list_runs(runs: Runs, ephemeral: bool | None = None, mine: Mine = False) -> Json:
    """The caller's runs, oldest first. `ephemeral=false` leaves out those that pages throw away."""
    listed = (run for run in runs.runs() if is_listed(run.owner, mine))
    infos = [describe(run) for run in listed if ephemeral in (None, run.row.ephemeral)]
    return await runs.turns.compute(lambda: json_list(infos))


@router.get("/{run_id}", response_model=RunInfo)
async def get_run(request: Request, run: Found, runs: Runs, wait: Wait = 0) -> Json:
    """`wait` holds the reply until the run ends, for so many seconds. It counts as watching."""
    await wait_for_end(request, run.hosted, wait, runs.streams)
    return Json(describe(run.hosted))


@router.delete("/{run_id}", status_code=204)
async def delete_run(hosted: Own, runs: Runs) -> None:
    """Stops a run and forgets it."""
    await runs.delete(hosted)


@router.patch("/{run_id}", response_model=RunInfo)
async def change_run(hosted: Own, change: Change, runs: Runs) -> Json:
    """Changes the pace, `stop`, live settings or labels. A run at its old `stop` carries on."""
    given = change.model_fields_set
    if change.stop and hosted.ended:
        runs.require_room_to_learn(hosted.owner)
    if change.stop or change.algorithm:
        await hosted.change(change.stop, change.algorithm)
    if "pace" in given:
        hosted.set_pace(change.pace)
    if "name" in given:
        await hosted.label(name=change.name)
    if change.ephemeral is not None and hosted.row.ephemeral:
        runs.require_room_to_keep(hosted.owner, ephemeral=False)
        await hosted.label(ephemeral=False)
    return Json(describe(hosted))


@router.post("/{run_id}/pause", response_model=RunInfo)
async def pause_run(hosted: Own) -> Json:
    """Answers once learning has halted."""
    await hosted.pause()
    return Json(describe(hosted))


@router.post("/{run_id}/resume", response_model=RunInfo)
async def resume_run(hosted: Own, runs: Runs) -> Json:
    """Carries on at the run's pace."""
    runs.require_room_to_go_on(hosted)
    await hosted.resume()
    return Json(describe(hosted))


@router.post("/{run_id}/stop", response_model=RunInfo)
async def stop_run(hosted: Own) -> Json:
    """Ends a run for good, and keeps its results."""
    await hosted.stop()
    return Json(describe(hosted))


@router.post("/{run_id}/step", response_model=RunInfo)
async def step_run(hosted: Own, amount: Amount, runs: Runs) -> Json:
    """Pauses, learns this much more at full speed, and answers when that is done."""
    runs.require_room_to_go_on(hosted)
    await hosted.step(amount)
    return Json(describe(hosted))
