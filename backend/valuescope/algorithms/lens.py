"""Lets Python see the numbers of each update, as the kernel that learns has them."""

import numpy as np

from valuescope.native import Matrix, Struct, constant, inline

COLUMNS = ("t", "action", "estimate", "delta", "alpha", "rho", "correction")


class Lens(Struct):
    """It is shut, and costs nothing, while it has no rows."""

    rows: Matrix
    seen: int = 0


def lens_rows(count: int) -> Matrix:
    return constant(np.zeros((count, len(COLUMNS))))  # so that checkpoints leave it out


@inline
def note(
    lens: Lens, t: int, a: int, v: float, delta: float, alpha: float, rho: float, correction: float
) -> None:
    """The update of step t of the episode. `correction` is any further term of its rule."""
    if len(lens.rows):
        row = lens.rows[lens.seen % len(lens.rows)]
        row[0], row[1], row[2], row[3] = t, a, v, delta
        row[4], row[5], row[6] = alpha, rho, correction
        lens.seen += 1
