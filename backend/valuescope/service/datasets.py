"""The datasets that have been uploaded to a server."""

import secrets

from valuescope import limits
from valuescope.datasets import Dataset
from valuescope.service.errors import FullError, UnknownError
from valuescope.settings import require


class Datasets:
    def __init__(self) -> None:
        self.by_id: dict[str, Dataset] = {}

    def add(self, dataset: Dataset) -> str:
        held = sum(d.nbytes for d in self.by_id.values())
        if len(self.by_id) >= limits.DATASETS or held + dataset.nbytes > limits.MEMORY_BYTES:
            most = f"{limits.DATASETS:,} datasets, of {limits.MEMORY_BYTES >> 30} GB in all"
            raise FullError(f"the limit is {most}: delete some")
        dataset_id = secrets.token_urlsafe(12)
        self.by_id[dataset_id] = dataset
        return dataset_id

    def find(self, dataset_id: str) -> Dataset:
        if dataset_id not in self.by_id:
            raise UnknownError("there is no dataset with this id")
        return self.by_id[dataset_id]

    def named_in_spec(self, dataset_id: str) -> Dataset:
        """A server never takes the name for a path."""
        advice = (
            "no dataset has this id: POST the file to /api/datasets, and give the id it returns"
        )
        require(dataset_id in self.by_id, "dataset", advice)
        return self.by_id[dataset_id]

    def delete(self, dataset_id: str) -> None:
        """Runs that were launched on it keep their transitions."""
        self.find(dataset_id)
        del self.by_id[dataset_id]
