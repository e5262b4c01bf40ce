"""A run's results for spreadsheets and NumPy. No user's text goes into them."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from valuescope.environments.base import Environment
from valuescope.runs.files import Results


def to_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode()


def curves_csv(results: Results, unit: str) -> bytes:
    """A column for each curve. A cell is empty where that curve has no point."""
    points = [
        dict(zip(c["x"].tolist(), c["y"].tolist(), strict=True)) for c in results["curves"].values()
    ]
    positions = sorted(set[float]().union(*points))
    return to_csv(
        [unit, *results["curves"]], ([int(x), *(p.get(x) for p in points)] for x in positions)
    )


def values_csv(results: Results, environment: Environment) -> bytes:
    """A row for each state that is drawn."""
    space = environment.space
    states = space.to_user(environment.drawn())
    columns = {f"state_{d}": column for d, column in enumerate(states.T)}
    if space.dimensions == 1:
        columns = {"state": states[:, 0].astype(int if space.states else float)}
    columns["value"] = results["values"].ravel()
    if "action_values" in results:
        q = results["action_values"].reshape(len(states), -1)
        columns |= {f"q_{a}": column for a, column in enumerate(q.T)}
        columns["action"] = results["policy"].ravel()
    return to_csv(
        list(columns), zip(*(column.tolist() for column in columns.values()), strict=True)
    )


def npz(results: Results) -> bytes:
    arrays = {name: array for name, array in results.items() if isinstance(array, np.ndarray)}
    arrays |= {f"axis_{d}": axis for d, axis in enumerate(results["axes"] or [])}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()
