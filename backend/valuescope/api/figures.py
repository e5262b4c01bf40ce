"""The textbook's figures."""

from functools import cache

from fastapi import APIRouter

from valuescope.api.needs import AllStudies, Runs
from valuescope.api.replies import Json
from valuescope.runs.encoding import to_json
from valuescope.service.errors import ConflictError, UnknownError
from valuescope.settings import require
from valuescope.studies.figures import (
    Comparison,
    Drawn,
    Figure,
    RunsPanel,
    StudyPanel,
    compare_study,
    draw,
    figures,
)

router = APIRouter(prefix="/api", tags=["studies"])


@router.get("/figures", response_model=list[Figure])
async def list_figures() -> Json:
    """The textbook's figures. A panel with a `study` is drawn by launching that study."""
    return Json(list(figures().values()))


def _panel(figure_id: str, index: int) -> StudyPanel | RunsPanel | None:
    panels = figures()[figure_id].panels if figure_id in figures() else []
    return panels[index] if 0 <= index < len(panels) else None


@cache
def _drawn(figure_id: str, index: int) -> bytes:
    panel = _panel(figure_id, index)
    if not isinstance(panel, RunsPanel):
        raise UnknownError("no figure has such a panel of single runs")
    return to_json(draw(panel))


@router.get("/figures/{figure_id}/panels/{panel}", response_model=Drawn)
async def get_panel(figure_id: str, panel: int, runs: Runs) -> Json:
    """The numbers of a panel that shows single runs."""
    return Json(await runs.turns.compute(lambda: _drawn(figure_id, panel)))


@router.get("/figures/{figure_id}/panels/{panel}/comparisons", response_model=list[Comparison])
async def compare_panel(
    figure_id: str, panel: int, study: str, studies: AllStudies, runs: Runs
) -> Json:
    """The published numbers beside those of a finished `study`: the panel's, with any `seeds`."""
    wanted = _panel(figure_id, panel)
    if not isinstance(wanted, StudyPanel):
        raise UnknownError("no figure has such a panel with a study")
    hosted = studies.find(study)
    ours, theirs = (s.model_dump(exclude={"seeds"}) for s in (hosted.info["spec"], wanted.study))
    require(ours == theirs, "study", "it is not the study of this panel")
    if hosted.info["status"] != "finished":
        raise ConflictError("the study has not finished")
    tallied = await hosted.study()
    return await runs.turns.compute(
        lambda: Json(compare_study(wanted, tallied.findings("finished")))
    )
