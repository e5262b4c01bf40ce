"""Launching and reading studies, and the textbook's figures."""

import asyncio
from functools import cache
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from valuescope.api.bodies import PerSecond, RunInfo
from valuescope.api.replies import Json, download
from valuescope.api.runs import Runs, describe
from valuescope.runs.encoding import to_json
from valuescope.runs.files import Name
from valuescope.runs.spec import Spec, parse
from valuescope.service.errors import UnknownError
from valuescope.service.store import Row
from valuescope.service.studies import HostedStudy, Studies, StudyInfo
from valuescope.settings import Settings, require
from valuescope.studies.figures import Drawn, Figure, RunsPanel, draw, figures
from valuescope.studies.plan import StudySpec
from valuescope.studies.study import Findings
from valuescope.studies.tables import study_csv

router = APIRouter(prefix="/api", tags=["studies"])


class StudyLaunch(StudySpec):
    name: Name | None = None
    ephemeral: bool = False
    """It is not stored, and is deleted once nobody has read it for a minute."""


class MemberLaunch(Settings):
    result: int = Field(0, ge=0)
    """Which combination, counted from 0."""
    seed: int = Field(ge=0, le=2**53)
    pace: PerSecond = None
    paused: bool = False
    ephemeral: bool = False


class StudyReport(StudyInfo, Findings):
    pass


async def _studies(request: Request) -> Studies:
    studies: Studies = request.app.state.studies
    return studies


All = Annotated[Studies, Depends(_studies)]


async def _study(study_id: str, studies: All) -> HostedStudy:
    return studies.find(study_id)


Found = Annotated[HostedStudy, Depends(_study)]


async def _report(hosted: HostedStudy, curves: bool = True, status: int = 200) -> Response:
    info, study = hosted.info, await hosted.study()
    content = await asyncio.to_thread(
        lambda: to_json({**info, **study.findings(info["status"], curves)})
    )
    return Response(content, status, media_type="application/json")


@router.post("/studies", status_code=201, response_model=StudyReport)
async def launch_study(launch: StudyLaunch, studies: All) -> Response:
    """Starts a study in the background. Read it as often as you like while it fills in."""
    spec = StudySpec.model_construct(
        **{name: getattr(launch, name) for name in StudySpec.model_fields}
    )
    return await _report(await studies.launch(spec, launch.name, launch.ephemeral), status=201)


@router.get("/studies", response_model=list[StudyInfo])
async def list_studies(studies: All, ephemeral: bool | None = None) -> Json:
    """Every study, oldest first, without its results."""
    infos = (hosted.info for hosted in studies.by_id.values())
    return Json([info for info in infos if ephemeral in (None, info["ephemeral"])])


@router.get("/studies/{study_id}", response_model=StudyReport)
async def get_study(
    study: Found, wait: Annotated[float, Query(ge=0, le=3600)] = 0, curves: bool = True
) -> Response:
    """With `wait`, holds the reply until it ends. With `curves=false`, gives only the averages."""
    await study.until(lambda: study.info["status"] != "running", wait)
    return await _report(study, curves)


@router.post("/studies/{study_id}/stop", response_model=StudyInfo)
async def stop_study(study: Found) -> Json:
    """Cancels what is left of it, and keeps its results so far."""
    await study.halt("stopped")
    return Json(study.info)


@router.post("/studies/{study_id}/resume", response_model=StudyInfo)
async def resume_study(study: Found, studies: All) -> Json:
    """Carries on after a stop, a failure or a restart, to the same results as if unbroken."""
    await studies.resume(study)
    return Json(study.info)


@router.delete("/studies/{study_id}", status_code=204)
async def delete_study(study: Found, studies: All) -> None:
    """Stops a study and forgets it."""
    await studies.delete(study)


@router.get("/studies/{study_id}/export", response_class=Response)
async def export_study(
    study: Found, format: Literal["csv"] = "csv", table: Literal["curves", "averages"] = "curves"
) -> Response:
    """A row for each point of each mean curve, or for each curve's average."""
    findings = await asyncio.to_thread((await study.study()).findings, study.info["status"])
    return download(await asyncio.to_thread(study_csv, findings, table == "curves"), f"{table}.csv")


@router.post("/studies/{study_id}/runs", status_code=201, response_model=RunInfo)
async def open_member(study: Found, member: MemberLaunch, runs: Runs) -> Json:
    """Launches one member as a run of its own, which gives the same numbers again."""
    plan = study.info["spec"]
    combinations = plan.combinations()
    require(member.result < len(combinations), "result", f"there are {len(combinations)}, from 0")
    written = plan.written(combinations[member.result]) | {"seed": member.seed}
    spec = await asyncio.to_thread(parse, written, runs.datasets.find, Spec)
    row = Row(
        spec.model_dump(mode="json"), plan.edits, pace=member.pace, ephemeral=member.ephemeral
    )
    return Json(describe(await runs.launch(row, spec, member.paused)), 201)


@router.get("/figures", response_model=list[Figure])
async def list_figures() -> Json:
    """The textbook's figures. A panel with a `study` is drawn by launching that study."""
    return Json(list(figures().values()))


@cache
def _drawn(figure_id: str, panel: int) -> bytes:
    panels = figures()[figure_id].panels if figure_id in figures() else []
    if not (0 <= panel < len(panels) and isinstance(panels[panel], RunsPanel)):
        raise UnknownError("no figure has such a panel of single runs")
    return to_json(draw(cast("RunsPanel", panels[panel])))


@router.get("/figures/{figure_id}/panels/{panel}", response_model=Drawn)
async def get_panel(figure_id: str, panel: int) -> Response:
    """The numbers of a panel that shows single runs."""
    return Response(
        await asyncio.to_thread(_drawn, figure_id, panel), media_type="application/json"
    )
