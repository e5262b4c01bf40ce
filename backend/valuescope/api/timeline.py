"""Any moment of a run: looking at it, forking from it, and taking it away."""

import asyncio
import json
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from valuescope import limits
from valuescope.api.bodies import Fork, RunInfo
from valuescope.api.replies import Json, download, saved_as
from valuescope.api.runs import Found, Runs, describe
from valuescope.runs import tables
from valuescope.runs.catalog import PARTS
from valuescope.runs.datasets import csv_parts
from valuescope.runs.encoding import to_json
from valuescope.runs.files import RunFile, read_run_file, run_file
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.microscope import Update, last_iteration, next_update, numbers_of
from valuescope.runs.snapshot import Curve, Frame
from valuescope.service import branching
from valuescope.service.hosted import HostedRun
from valuescope.settings import SpecError, require

router = APIRouter(prefix="/api/runs", tags=["timeline"])
imports = APIRouter(prefix="/api/runs", tags=["timeline"], max_body_size=limits.DATASET_BYTES)
Count = Annotated[int | None, Query(ge=0, le=limits.STEPS)]
_RUN_FILE = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


def _unit(hosted: HostedRun) -> Literal["steps", "iterations"]:
    batch = (
        getattr(PARTS["algorithm"][hosted.row.spec["algorithm"]["kind"]], "family", "") == "batch"
    )
    return "iterations" if batch else "steps"


def _position(hosted: HostedRun, step: int | None, iteration: int | None) -> int | None:
    """The moment that a request names, if it names one."""
    unit = _unit(hosted)
    named = {"steps": step, "iterations": iteration}
    position, now = named.pop(unit), hosted.progress()[unit]
    ((other, stray),) = named.items()
    require(stray is None, other[:-1], f"this run counts {unit}: give `{unit[:-1]}`")
    require((position or 0) <= now, unit[:-1], f"the run has only got to {now:,}")
    return position


async def _earlier(run: Found, step: Count = None, iteration: Count = None) -> int | None:
    """None stands for the present."""
    position = _position(run.hosted, step, iteration)
    resting = not run.hosted.learning and not run.hosted.keeper.in_use
    return None if resting and position == run.hosted.progress()[_unit(run.hosted)] else position


Earlier = Annotated[int | None, Depends(_earlier)]


@router.get("/{run_id}/snapshot", response_model=Frame)
async def get_snapshot(run: Found, position: Earlier) -> Json:
    """The weights, values, curves and exact answers: now, or at an earlier step or iteration."""
    return Json(await run.feed.whole(position))


@router.get("/{run_id}/curves", response_model=dict[str, Curve])
async def get_curves(run: Found, position: Earlier) -> Json:
    """A point for each of the first 1,000 episodes, then means over stretches 1% apart."""
    return Json((await run.feed.results(position))["curves"])


@router.get("/{run_id}/update", response_model=Update)
async def get_update(run: Found, step: Count = None, iteration: Count = None) -> Json:
    """What one step or iteration did, with the numbers of its rule. By default the latest."""
    hosted, keeper, unit = run.hosted, run.hosted.keeper, _unit(run.hosted)
    position = _position(hosted, step, iteration)
    position = hosted.progress()[unit] if position is None else position
    require(position, unit[:-1], f"the first update comes with {unit[:-1]} 1")
    if unit == "steps":
        return Json(
            await keeper.look_back(
                position - 1, lambda then: next_update(cast("IncrementalRun", then))
            )
        )
    before = await keeper.look_back(position - 1, numbers_of)
    return Json(await keeper.look_back(position, lambda then: last_iteration(then, before)))


@router.post("/{run_id}/fork", status_code=201, response_model=RunInfo)
async def fork_run(run: Found, fork: Fork, runs: Runs) -> Json:
    """A new run that shares this one's past up to a moment, by default the present."""
    position = _position(run.hosted, fork.step, fork.iteration)
    position = run.hosted.progress()[_unit(run.hosted)] if position is None else position
    labels = {"pace": fork.pace, "name": fork.name, "ephemeral": bool(fork.ephemeral)}
    child = await branching.fork(
        runs, run.hosted, position, fork.stop, fork.algorithm, fork.paused, **labels
    )
    return Json(describe(child), 201)


@router.get("/{run_id}/export", response_class=Response)
async def export_run(
    run: Found,
    position: Earlier,
    format: Literal["json", "csv", "npz", "transitions"] = "json",
    table: Literal["curves", "values"] = "curves",
) -> Response:
    """`json` is the whole run, `csv` one `table`, `npz` its weights and values, and `transitions`
    what it has learnt from, in the format that `POST /api/datasets` reads."""
    keeper, row = run.hosted.keeper, run.hosted.row
    if format == "transitions":
        require(position is None, "format", "transitions download for the whole run only")
        parts = await keeper.look(lambda then: csv_parts(then.transitions(), then.environment))
        return StreamingResponse(parts, media_type="text/csv", headers=saved_as("transitions.csv"))
    results, spec = await run.feed.results(position), await keeper.spec()
    name, write = {
        "json": ("run.json", lambda: to_json(run_file(spec, row.edits, results, row.name))),
        "npz": ("run.npz", lambda: tables.npz(results)),
        "curves": ("curves.csv", lambda: tables.curves_csv(results, spec.curve_unit)),
        "values": ("values.csv", lambda: tables.values_csv(results, spec.environment)),
    }[table if format == "csv" else format]
    return download(await asyncio.to_thread(write), name)


def _read(body: bytes) -> RunFile:
    try:
        content = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise SpecError("", f"this is not JSON: {error}") from None
    return read_run_file(content)


@imports.post(
    "/import", status_code=201, response_model=RunInfo, openapi_extra={"requestBody": _RUN_FILE}
)
async def import_run(request: Request, runs: Runs) -> Json:
    """The body is a file from `export?format=json`. An unfinished run comes in paused."""
    file = await asyncio.to_thread(_read, await request.body())
    return Json(describe(await branching.adopt(runs, file)), 201)
