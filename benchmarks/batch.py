"""The batch methods, through `valuescope.run`, with the gathering of their data included."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import valuescope
from benchmarks.harness import Peers, Row, megabytes, seconds, spec


def _seconds(written: dict[str, Any], repeats: int = 5) -> float:
    return seconds(lambda seed: valuescope.run(written | {"seed": seed}), repeats)


def _large_lspi(samples: int) -> str:
    """In a process of its own, so that the peak memory is its alone."""
    written = spec("mountain_car", "tiles", {"kind": "lspi", "data": {"uniform": 1000}})
    valuescope.run(written)
    written["algorithm"]["data"]["uniform"], began = samples, time.perf_counter()
    result = valuescope.run(written)
    took, peak = time.perf_counter() - began, megabytes(os.getpid(), "VmHWM")
    return f"{took:.1f} s for {result['iterations']} iterations, {peak:.0f} MB"


def rows(peers: Peers) -> Iterator[Row]:
    chain = _seconds(spec("chain_walk", "rbf", "lspi"), 21)
    yield Row("LSPI, chain, 10,000 samples", f"{1000 * chain:.1f} ms")
    for kind in ("tiles", "rbf", "neighbors"):
        took = _seconds(spec("mountain_car", kind, "fitted_q", iterations=200))
        yield Row(f"Fitted Q, car, 10,000 samples, 200 iterations, `{kind}`", f"{took:.2f} s")
    car = {"kind": "mountain_car", "gamma": 0.99}
    ours = _seconds(spec(car, "extra_trees", "fitted_q", iterations=20), 3)
    theirs = peers.run("trees_bench.py", "cpu")
    beside = f"{ours / theirs:.2f} of scikit-learn's {theirs:.1f} s" if theirs else ""
    yield Row("The same, 20 iterations, 50 extra trees per action", f"{ours:.1f} s", beside)
    for samples in (1_000_000, 2_000_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            took_all = pool.submit(_large_lspi, samples).result()
        yield Row(f"LSPI, car, 1,944 tile weights, {samples:,} samples", took_all)
