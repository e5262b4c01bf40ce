"""The textbook's figures."""

from functools import cache
from typing import cast

from fastapi import APIRouter

from valuescope.api.needs import Runs
from valuescope.api.replies import Json
from valuescope.runs.encoding import to_json
from valuescope.service.errors import UnknownError
from valuescope.studies.figures import Drawn, Figure, RunsPanel, draw, figures

router = APIRouter(prefix="/api", tags=["studies"])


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
async def get_panel(figure_id: str, panel: int, runs: Runs) -> Json:
    """The numbers of a panel that shows single runs."""
    return Json(await runs.turns.compute(lambda: _drawn(figure_id, panel)))
