"""Datasets of transitions. `reading` and `writing` load polars, so import them where needed."""

from valuescope.datasets.dataset import Dataset, Preview, preview

__all__ = ["Dataset", "Preview", "preview"]
