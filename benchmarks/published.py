"""Results from papers that take too long for the tests."""

import statistics
from collections.abc import Iterator

import valuescope
from benchmarks.harness import Peers, Row, spec


def rows(_: Peers) -> Iterator[Row]:
    """Ernst, Geurts and Wehenkel (2005): 1,000 random episodes, 50 iterations, 50 trees."""
    written = spec("car_on_hill", "extra_trees", "fitted_q")
    scores = [valuescope.run(written | {"seed": s})["metrics"]["greedy_return"] for s in range(3)]
    each = ", ".join(f"{score:.3f}" for score in scores)
    yield Row("Extra trees, car on the hill", f"{statistics.mean(scores):.3f} ({each})", "0.29")
