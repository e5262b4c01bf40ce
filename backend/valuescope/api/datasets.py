"""Uploading and inspecting datasets of transitions."""

from fastapi import APIRouter, Request

from valuescope.api.access import launched
from valuescope.api.bodies import Keyed
from valuescope.api.needs import Mine, Runs
from valuescope.api.replies import Json
from valuescope.service.datasets import DatasetInfo
from valuescope.settings import require

router = APIRouter(prefix="/api/datasets", tags=["datasets"])
_CSV = {"required": True, "content": {"text/csv": {"schema": {"type": "string"}}}}


class NewDataset(DatasetInfo, Keyed):
    pass


@router.post("", status_code=201, response_model=NewDataset, openapi_extra={"requestBody": _CSV})
async def upload_dataset(request: Request, runs: Runs) -> Json:
    """The body is a CSV file of transitions. A run names its id in `algorithm.data.dataset`."""
    form = request.headers.get("content-type", "").startswith("multipart/")
    require(not form, "", "send the file itself as the body: `curl --data-binary @file.csv`")
    return launched(request, await runs.datasets.add(await request.body()))


@router.get("", response_model=list[DatasetInfo])
async def list_datasets(runs: Runs, mine: Mine = False) -> Json:
    """The caller's datasets, oldest first."""
    return Json(runs.datasets.listed(mine))


@router.get("/{dataset_id}", response_model=DatasetInfo)
async def get_dataset(dataset_id: str, runs: Runs) -> Json:
    """What was read from the file, with its first transitions."""
    return Json(runs.datasets.info(dataset_id))


@router.delete("/{dataset_id}", status_code=204)
async def delete_dataset(dataset_id: str, runs: Runs) -> None:
    """Forgets a dataset. Its transitions stay for as long as any run on them does."""
    await runs.datasets.delete(dataset_id)
