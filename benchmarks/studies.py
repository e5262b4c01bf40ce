"""Studies, through `valuescope.study`, each in its own process, held to one core or two."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import valuescope
from benchmarks.harness import Peers, Row, megabytes, seconds, server, spec
from valuescope.studies.figures import figures

SARSA = spec("mountain_car", "tiles", {"kind": "sarsa", "alpha": 0.5 / 8}, steps=100_000)


def _time(study: dict[str, Any] | tuple[str, int], repeats: int) -> tuple[float, float]:
    """A pair names a figure and its panel."""
    written = (
        study
        if isinstance(study, dict)
        else figures()[study[0]].panels[study[1]].model_dump()["study"]
    )
    return seconds(lambda _: valuescope.study(written), repeats), megabytes(os.getpid(), "VmHWM")


def _on_cores(
    cores: int, study: dict[str, Any] | tuple[str, int], repeats: int = 3
) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    allowed = set(sorted(os.sched_getaffinity(0))[:cores])
    with ProcessPoolExecutor(1, get_context("spawn"), os.sched_setaffinity, (0, allowed)) as pool:
        return pool.submit(_time, study, repeats).result()


def _frames_beside_a_study() -> float:
    with server() as running:
        running.api.post("/api/studies", json={"run": SARSA, "seeds": 10**6}).raise_for_status()
        with running.watch(running.launch(SARSA | {"stop": {"steps": 10**12}})) as socket:
            socket.recv()
            began = time.perf_counter()
            for _ in range(120):
                socket.recv()
            return 120 / (time.perf_counter() - began)


def rows(peers: Peers) -> Iterator[Row]:
    one, two = (_on_cores(cores, ("10.2", 0))[0] for cores in (1, 2))
    yield Row("Figure 10.2, 300 runs, two cores", f"{two:.2f} s", f"{one / two:.2f}× one core")
    yield Row("Figure 9.2, 11,000 runs, two cores", f"{_on_cores(2, ('9.2', 1))[0]:.2f} s")
    yield peers.race(
        "Sarsa, car, 100 seeds, one core",
        lambda: 100 * 100_000 / _on_cores(1, {"run": SARSA, "seeds": 100})[0],
        "w3 100 100000 lean",
    )
    tiny = spec("random_walk", "aggregation", "td", episodes=10)
    peaks = [_on_cores(2, {"run": tiny, "seeds": seeds}, 1)[1] for seeds in (200, 20_000)]
    yield Row("Peak memory, 200 seeds and 20,000", " and ".join(f"{p:.0f} MB" for p in peaks))
    yield Row("A live run's stream, beside a study", f"{_frames_beside_a_study():.0f} frames/s")
