"""Launching, controlling and reading runs."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Query
from fastapi.requests import HTTPConnection

from valuescope.api.bodies import (
    Change,
    Launch,
    OneState,
    Profiled,
    Repeated,
    RunInfo,
    Slice,
    States,
)
from valuescope.api.replies import Json
from valuescope.runs import anatomy, questions
from valuescope.runs.mind import Mind, mind
from valuescope.runs.repeats import Repeats, repeat
from valuescope.runs.snapshot import Answers, Picture, Probe
from valuescope.runs.spec import Amount, Spec
from valuescope.service.hosted import HostedRun
from valuescope.service.scheduler import Entry, Scheduler
from valuescope.service.store import Row
from valuescope.settings import require, require_within

router = APIRouter(prefix="/api/runs", tags=["runs"])
_MOST_UNHOSTED_BYTES = 64 * 2**20
_UNHOSTED = ThreadPoolExecutor(2, "unhosted")


async def _scheduler(connection: HTTPConnection) -> Scheduler:
    scheduler: Scheduler = connection.app.state.scheduler
    return scheduler


Runs = Annotated[Scheduler, Depends(_scheduler)]


async def _entry(run_id: str, runs: Runs) -> Entry:
    return runs.find(run_id)


Found = Annotated[Entry, Depends(_entry)]


async def _entry_if_any(run_id: str, runs: Runs, optional: bool = False) -> Entry | None:
    """With `optional`, a deleted run gives null and no 404, for pages that ask as they close it."""
    return runs.entries.get(run_id) if optional else runs.find(run_id)


Perhaps = Annotated[Entry | None, Depends(_entry_if_any)]


def describe(hosted: HostedRun) -> RunInfo:
    row = {name: value for name, value in vars(hosted.row).items() if name != "progress"}
    return cast("RunInfo", {**row, **hosted.progress(), "unsaved": hosted.unsaved})


@router.post("", status_code=201, response_model=RunInfo)
async def launch_run(launch: Launch, runs: Runs) -> Json:
    """Starts a run in the background. The reply has its spec with every default filled in."""
    spec = await asyncio.to_thread(launch.completed, runs.datasets.find)
    row = Row(
        spec.model_dump(mode="json"), pace=launch.pace, name=launch.name, ephemeral=launch.ephemeral
    )
    return Json(describe(await runs.launch(row, spec, launch.paused)), 201)


@router.get("", response_model=list[RunInfo])
async def list_runs(runs: Runs, ephemeral: bool | None = None) -> Json:
    """Every run, oldest first. `ephemeral=false` leaves out those that pages throw away."""
    hosted = (entry.hosted for entry in runs.entries.values())
    return Json([describe(run) for run in hosted if ephemeral in (None, run.row.ephemeral)])


@router.get("/{run_id}", response_model=RunInfo)
async def get_run(run: Found, wait: Annotated[float, Query(ge=0, le=3600)] = 0) -> Json:
    """With `wait`, holds the reply until the run ends, for that many seconds at most."""
    await run.hosted.until(lambda: run.hosted.ended, wait)
    return Json(describe(run.hosted))


@router.delete("/{run_id}", status_code=204)
async def delete_run(run_id: str, runs: Runs) -> None:
    """Stops a run and forgets it."""
    await runs.delete(run_id)


@router.patch("/{run_id}", response_model=RunInfo)
async def change_run(run: Found, change: Change, runs: Runs) -> Json:
    """Changes the pace, `stop`, live settings or labels. A run at its old `stop` carries on."""
    hosted, given = run.hosted, change.model_fields_set
    if change.stop and hosted.ended:
        runs.check_live_runs()
    if change.stop or change.algorithm:
        await hosted.change(change.stop, change.algorithm)
    if "pace" in given:
        hosted.set_pace(change.pace)
    if "name" in given:
        await hosted.label(name=change.name)
    if change.ephemeral is not None and hosted.row.ephemeral:
        runs.check_kept_runs(ephemeral=False)
        await hosted.label(ephemeral=False)
    return Json(describe(hosted))


@router.post("/{run_id}/pause", response_model=RunInfo)
async def pause_run(run: Found) -> Json:
    """Answers once learning has halted."""
    await run.hosted.pause()
    return Json(describe(run.hosted))


@router.post("/{run_id}/resume", response_model=RunInfo)
async def resume_run(run: Found) -> Json:
    """Carries on at the run's pace."""
    await run.hosted.resume()
    return Json(describe(run.hosted))


@router.post("/{run_id}/stop", response_model=RunInfo)
async def stop_run(run: Found) -> Json:
    """Ends a run for good, and keeps its results."""
    await run.hosted.stop()
    return Json(describe(run.hosted))


@router.post("/{run_id}/step", response_model=RunInfo)
async def step_run(run: Found, amount: Amount) -> Json:
    """Pauses, learns this much more at full speed, and answers when that is done."""
    await run.hosted.step(amount)
    return Json(describe(run.hosted))


@router.post("/{run_id}/query", response_model=Answers)
async def query_run(run: Found, body: States) -> Json:
    """The values of the given states and, for control, their action values and greedy actions."""
    return Json(await run.hosted.keeper.look(lambda run: questions.query(run, body.states)))


@router.post("/{run_id}/probe", response_model=Probe)
async def probe_run(run: Found, body: OneState) -> Json:
    """One state's features, and how far an update there would spread."""
    return Json(await run.hosted.keeper.look(lambda run: questions.probe(run, body.state)))


@router.post("/{run_id}/slice", response_model=Picture)
async def slice_run(run: Found, body: Slice) -> Json:
    """The value function over any two axes, for states with more than two."""
    return Json(
        await run.hosted.keeper.look(lambda r: questions.slice_through(r, body.plane, body.state))
    )


@router.get("/{run_id}/mind", response_model=Mind | None)
async def get_mind(run: Perhaps, step: Annotated[int | None, Query(ge=0)] = None) -> Json:
    """The states that an error reached and the chances of the next action, now or at `step`."""
    if run is None:
        return Json(None)
    keeper = run.hosted.keeper
    if step is None:
        return Json(await keeper.look(mind))
    position = await keeper.look(lambda run: run.position)
    require(step <= position, "step", f"the run has got to {position:,}")
    return Json(await keeper.look_back(step, mind))


@router.get("/{run_id}/moves", response_model=questions.Moves | None)
async def get_moves(run: Perhaps) -> Json:
    """Up to 200 of the transitions that a batch method holds."""
    if run is None:
        return Json(None)
    return Json(await run.hosted.keeper.look(questions.moves))


async def _unhosted(written: Spec, runs: Scheduler, answer: Callable[[Spec], object]) -> Json:
    """Answers a question about a spec. Its own few threads leave the rest to the runs."""
    spec = await asyncio.to_thread(written.completed, runs.datasets.find)
    require_within(spec.nbytes(), _MOST_UNHOSTED_BYTES, "", "bytes")
    return await asyncio.wrap_future(_UNHOSTED.submit(lambda: Json(answer(spec))))


@router.post("/repeat", response_model=Repeats)
async def repeat_spec(body: Repeated, runs: Runs) -> Json:
    """Each seed's values and curves, with their bias and variance. For seconds of work at most."""
    return await _unhosted(body, runs, lambda spec: repeat(spec, body.seeds))


@router.post("/layers", response_model=list[anatomy.Layer])
async def describe_layers(body: Spec, runs: Runs) -> Json:
    """Every unit's response in a network. Give a run's weights as `initial_weights`."""
    return await _unhosted(body, runs, anatomy.layers)


@router.post("/profile", response_model=anatomy.Profile)
async def profile_weight(body: Profiled, runs: Runs) -> Json:
    """The values of the states as one weight moves, and the others stay at `initial_weights`."""
    return await _unhosted(body, runs, lambda spec: anatomy.profile(spec, body.weight, body.span))
