"""Launching and reading studies."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from valuescope.api.access import launched
from valuescope.api.bodies import Keyed, NewRun, PerSecond
from valuescope.api.needs import AllStudies, Mine, Runs, Wait
from valuescope.api.replies import Json, download, json_list
from valuescope.api.runs import describe
from valuescope.api.waiting import wait_for_end
from valuescope.runs.files import Name
from valuescope.runs.spec import Spec, parse
from valuescope.service.hosted_study import HostedStudy, StudyInfo
from valuescope.service.owners import controls, is_listed, require_control
from valuescope.service.store import Row
from valuescope.settings import Settings, require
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


class Renaming(Settings):
    name: Name | None


class StudyReport(StudyInfo, Findings):
    """`controls` says whether the caller may change it."""

    controls: bool


class NewStudy(StudyReport, Keyed):
    pass


async def _study(study_id: str, studies: AllStudies) -> HostedStudy:
    return studies.find(study_id)


Found = Annotated[HostedStudy, Depends(_study)]


async def _own(study: Found) -> HostedStudy:
    require_control(study.owner)
    return study


Own = Annotated[HostedStudy, Depends(_own)]


async def _report(hosted: HostedStudy, runs: Runs, curves: bool = True) -> dict[str, object]:
    info, study = hosted.info, await hosted.study()
    findings = await runs.turns.compute(lambda: study.findings(info["status"], curves))
    return {**info, **findings, "controls": controls(hosted.owner)}


@router.post("/studies", status_code=201, response_model=NewStudy)
async def launch_study(
    request: Request, launch: StudyLaunch, studies: AllStudies, runs: Runs
) -> Json:
    """Starts a study in the background. Read it as often as you like while it fills in."""
    spec = StudySpec.model_construct(
        **{name: getattr(launch, name) for name in StudySpec.model_fields}
    )
    hosted = await studies.launch(spec, launch.name, launch.ephemeral)
    return launched(request, await _report(hosted, runs))


@router.get("/studies", response_model=list[StudyInfo])
async def list_studies(
    studies: AllStudies, runs: Runs, ephemeral: bool | None = None, mine: Mine = False
) -> Json:
    """The caller's studies, oldest first, without their results."""
    listed = (s.info for s in studies.by_id.values() if is_listed(s.owner, mine))
    infos = [info for info in listed if ephemeral in (None, info["ephemeral"])]
    return await runs.turns.compute(lambda: json_list(infos))


@router.get("/studies/{study_id}", response_model=StudyReport)
async def get_study(
    request: Request, study: Found, runs: Runs, wait: Wait = 0, curves: bool = True
) -> Json:
    """With `wait`, holds the reply until it ends. With `curves=false`, gives only the averages."""
    with study.audience.joined():
        await wait_for_end(request, study, wait, runs.streams)
        report = await _report(study, runs, curves)
    return await runs.turns.compute(lambda: Json(report))


@router.patch("/studies/{study_id}", response_model=StudyInfo)
async def rename_study(study: Own, renaming: Renaming) -> Json:
    """Gives it a name, or with null takes that away."""
    await study.rename(renaming.name)
    return Json(study.info)


@router.post("/studies/{study_id}/stop", response_model=StudyInfo)
async def stop_study(study: Own) -> Json:
    """Cancels what is left of it, and keeps its results so far."""
    await study.halt("stopped")
    return Json(study.info)


@router.post("/studies/{study_id}/resume", response_model=StudyInfo)
async def resume_study(study: Own, studies: AllStudies) -> Json:
    """Carries on after a stop, a failure or a restart, to the same results as if unbroken."""
    await studies.resume(study)
    return Json(study.info)


@router.delete("/studies/{study_id}", status_code=204)
async def delete_study(study: Own, studies: AllStudies) -> None:
    """Stops a study and forgets it."""
    await studies.delete(study)


@router.get("/studies/{study_id}/export", response_class=Response)
async def export_study(
    study: Found,
    runs: Runs,
    format: Literal["csv"] = "csv",
    table: Literal["curves", "averages"] = "curves",
) -> Response:
    """A row for each point of each mean curve, or for each curve's average."""
    status, tallied = study.info["status"], await study.study()
    content = await runs.turns.compute(
        lambda: study_csv(tallied.findings(status), table == "curves")
    )
    return download(content, f"{table}.csv")


@router.post("/studies/{study_id}/runs", status_code=201, response_model=NewRun)
async def open_member(request: Request, study: Found, member: MemberLaunch, runs: Runs) -> Json:
    """Launches one member as a run of its own, which gives the same numbers again."""
    plan = study.info["spec"]
    combinations = plan.combinations()
    require(member.result < len(combinations), "result", f"there are {len(combinations)}, from 0")
    written = plan.written(combinations[member.result]) | {"seed": member.seed}
    spec = await runs.turns.compute(lambda: parse(written, runs.datasets.find, Spec))
    row = Row(
        spec.model_dump(mode="json"), plan.edits, pace=member.pace, ephemeral=member.ephemeral
    )
    return launched(request, describe(await runs.launch(row, spec, member.paused)))
