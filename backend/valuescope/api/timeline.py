"""Any moment of a run: looking at it, forking from it, and taking it away."""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from valuescope import limits
from valuescope.api.access import launched
from valuescope.api.bodies import Fork, NewRun
from valuescope.api.needs import Runs
from valuescope.api.replies import Json, download, saved_as
from valuescope.api.runs import Found, describe
from valuescope.runs import tables
from valuescope.runs.datasets import csv_parts
from valuescope.runs.encoding import to_json
from valuescope.runs.files import RunFile, read_run_file, run_file
from valuescope.runs.incremental import IncrementalRun
from valuescope.runs.microscope import Update, last_iteration, next_update, numbers_of
from valuescope.runs.snapshot import Curve, Frame
from valuescope.service import branching
from valuescope.service.hosted import HostedRun
from valuescope.service.keeper import Keeper
from valuescope.settings import SpecError, require

router = APIRouter(prefix="/api/runs", tags=["timeline"])
Count = Annotated[int | None, Query(ge=0, le=limits.STEPS)]
_RUN_FILE = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


def position_named(hosted: HostedRun, step: int | None, iteration: int | None) -> int | None:
    """The moment that a request names, if it names one."""
    unit = hosted.unit
    named = {"steps": step, "iterations": iteration}
    position, now = named.pop(unit), hosted.position
    ((other, stray),) = named.items()
    require(stray is None, other[:-1], f"this run counts {unit}: give `{unit[:-1]}`")
    require((position or 0) <= now, unit[:-1], f"the run has only got to {now:,}")
    return position


async def _earlier(run: Found, step: Count = None, iteration: Count = None) -> int | None:
    """None stands for the present."""
    position = position_named(run.hosted, step, iteration)
    resting = not run.hosted.learning and not run.hosted.keeper.in_use
    return None if resting and position == run.hosted.position else position


Earlier = Annotated[int | None, Depends(_earlier)]


@router.get("/{run_id}/snapshot", response_model=Frame)
async def get_snapshot(run: Found, position: Earlier) -> Json:
    """The weights, values, curves and exact answers: now, or at an earlier step or iteration."""
    return Json(await run.feed.whole(await run.feed.at(position), to_json))


@router.get("/{run_id}/curves", response_model=dict[str, Curve])
async def get_curves(run: Found, position: Earlier) -> Json:
    """A point for each of the first 1,000 episodes, then means over stretches 1% apart."""
    return Json((await run.feed.results(position))["curves"])


@router.get("/{run_id}/update", response_model=Update)
async def get_update(run: Found, step: Count = None, iteration: Count = None) -> Json:
    """What one step or iteration did, with the numbers of its rule. By default the latest."""
    hosted, keeper, unit = run.hosted, run.hosted.keeper, run.hosted.unit
    position = position_named(hosted, step, iteration)
    position = hosted.position if position is None else position
    require(position, unit[:-1], f"the first update comes with {unit[:-1]} 1")
    if unit == "steps":
        return Json(
            await keeper.look_back(
                position - 1, lambda then: next_update(cast("IncrementalRun", then))
            )
        )
    before = await keeper.look_back(position - 1, numbers_of)
    return Json(await keeper.look_back(position, lambda then: last_iteration(then, before)))


@router.post("/{run_id}/fork", status_code=201, response_model=NewRun)
async def fork_run(request: Request, run: Found, fork: Fork, runs: Runs) -> Json:
    """A new run that shares this one's past up to a moment, by default the present."""
    position = position_named(run.hosted, fork.step, fork.iteration)
    labels = {"pace": fork.pace, "name": fork.name, "ephemeral": bool(fork.ephemeral)}
    child = await branching.fork(
        runs, run.hosted, position, fork.stop, fork.algorithm, fork.paused, **labels
    )
    return launched(request, describe(child))


async def _in_turns(parts: Iterator[bytes], keeper: Keeper) -> AsyncIterator[bytes]:
    while (part := await keeper.compute(lambda: next(parts, None))) is not None:
        yield part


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
        return StreamingResponse(
            _in_turns(parts, keeper), media_type="text/csv", headers=saved_as("transitions.csv")
        )
    results, spec = await run.feed.results(position), await keeper.spec()
    name, write = {
        "json": ("run.json", lambda: to_json(run_file(spec, row.edits, results, row.name))),
        "npz": ("run.npz", lambda: tables.npz(results)),
        "curves": ("curves.csv", lambda: tables.curves_csv(results, spec.curve_unit)),
        "values": ("values.csv", lambda: tables.values_csv(results, spec.environment)),
    }[table if format == "csv" else format]
    return download(await keeper.compute(write), name)


def _read(body: bytes) -> RunFile:
    try:
        content = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise SpecError("", f"this is not JSON: {error}") from None
    return read_run_file(content)


@router.post(
    "/import", status_code=201, response_model=NewRun, openapi_extra={"requestBody": _RUN_FILE}
)
async def import_run(request: Request, runs: Runs) -> Json:
    """The body is a file from `export?format=json`. An unfinished run comes in paused."""
    body = await request.body()
    file = await runs.turns.compute(lambda: _read(body))
    return launched(request, describe(await branching.adopt(runs, file)))
