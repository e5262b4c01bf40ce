"""A study's results for a spreadsheet."""

import json
from collections.abc import Iterator

from valuescope.datasets.formulas import escape
from valuescope.runs.tables import to_csv
from valuescope.studies.study import Findings
from valuescope.studies.tally import StudyResult


def _cell(setting: object) -> object:
    if isinstance(setting, list | dict):
        setting = json.dumps(setting)
    return escape(setting) if isinstance(setting, str) else setting


def _points(result: StudyResult) -> Iterator[list[object]]:
    for name, band in result["curves"].items():
        columns = (band["x"].astype(int), band["mean"], band["low"], band["high"])
        yield from ([name, *row] for row in zip(*(c.tolist() for c in columns), strict=True))


def _averages(result: StudyResult) -> Iterator[list[object]]:
    yield from ([name, *estimate.values()] for name, estimate in result["averages"].items())


def study_csv(findings: Findings, curves: bool) -> bytes:
    """A combination whose runs all diverged or failed still has a row, with their counts."""
    paths = list(
        dict.fromkeys(path for result in findings["results"] for path in result["settings"])
    )
    rows = (
        [
            *(_cell(result["settings"].get(path)) for path in paths),
            result["runs"],
            result["diverged"]["count"],
            result["failed"]["count"],
            *row,
        ]
        for result in findings["results"]
        for row in list((_points if curves else _averages)(result)) or [[]]
    )
    numbers = ["curve", *["x"] * curves, "mean", "low", "high"]
    return to_csv([*map(escape, paths), "runs", "diverged", "failed", *numbers], rows)
