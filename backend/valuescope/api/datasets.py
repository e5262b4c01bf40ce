"""Uploading and inspecting datasets of transitions."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.api.replies import Json
from valuescope.datasets import Dataset, Preview, preview
from valuescope.environments.logged import space_of
from valuescope.runs.datasets import read_bytes
from valuescope.service.datasets import Datasets
from valuescope.settings import require

router = APIRouter(prefix="/api/datasets", tags=["datasets"], max_body_size=limits.DATASET_BYTES)
_CSV = {"required": True, "content": {"text/csv": {"schema": {"type": "string"}}}}


async def _datasets(request: Request) -> Datasets:
    datasets: Datasets = request.app.state.datasets
    return datasets


Uploaded = Annotated[Datasets, Depends(_datasets)]


class DatasetInfo(TypedDict):
    """What was read. `terminated` counts episodes; `states` is null unless they are numbered."""

    id: str
    transitions: int
    episodes: int
    terminated: int
    states: int | None
    state_columns: list[str]
    actions: list[str]
    preview: Preview


def _info(dataset_id: str, dataset: Dataset) -> DatasetInfo:
    return DatasetInfo(
        id=dataset_id,
        transitions=len(dataset),
        episodes=dataset.episodes,
        terminated=dataset.terminated_episodes,
        states=space_of(dataset).states,
        state_columns=list(dataset.state_columns),
        actions=list(dataset.action_labels),
        preview=preview(dataset),
    )


@router.post("", status_code=201, response_model=DatasetInfo, openapi_extra={"requestBody": _CSV})
async def upload_dataset(request: Request, datasets: Uploaded) -> Json:
    """The body is a CSV file of transitions. A run names its id in `algorithm.data.dataset`."""
    form = request.headers.get("content-type", "").startswith("multipart/")
    require(not form, "", "send the file itself as the body: `curl --data-binary @file.csv`")
    dataset = await asyncio.to_thread(read_bytes, await request.body())
    return Json(await asyncio.to_thread(_info, datasets.add(dataset), dataset), 201)


@router.get("", response_model=list[DatasetInfo])
async def list_datasets(datasets: Uploaded) -> Json:
    """Every dataset, oldest first."""
    return Json([await asyncio.to_thread(_info, *item) for item in list(datasets.by_id.items())])


@router.get("/{dataset_id}", response_model=DatasetInfo)
async def get_dataset(dataset_id: str, datasets: Uploaded) -> Json:
    """What was read from the file, with its first transitions."""
    return Json(await asyncio.to_thread(_info, dataset_id, datasets.find(dataset_id)))


@router.delete("/{dataset_id}", status_code=204)
async def delete_dataset(dataset_id: str, datasets: Uploaded) -> None:
    """Forgets a dataset. Runs on it carry on."""
    datasets.delete(dataset_id)
