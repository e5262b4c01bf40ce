"""Times every case through Python, and one approximator of each family through the rest.

`ONLY` in the environment is a regular expression that picks cases by name.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from typing import NamedTuple

from tqdm import tqdm

import valuescope
from benchmarks.cases import Case, cases
from benchmarks.harness import Peers, Row, Server, forget_peak, megabytes, server
from valuescope.native import KERNELS
from valuescope.service.compiler import Compiler

FAMILIES = ("tiles", "fourier", "network", "extra_trees")
"""Sparse and dense linear features, networks, and regressors."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: str = ""
    iterations: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def _chosen() -> list[Case]:
    return [case for case in cases() if re.search(os.environ.get("ONLY", ""), case.name)]


def _written(case: Case) -> dict[str, object]:
    return {"run": case.spec, "seeds": case.size.seeds} if case.size.seeds > 1 else case.spec


def _warm_up() -> None:
    """Or every case would time the loading of kernels and libraries."""
    Compiler(KERNELS).compile_all()
    for library in ("sklearn.ensemble", "scipy.spatial", "scipy.sparse.linalg"):
        import_module(library)
    valuescope.run(Case({"kind": "sarsa"}, "aggregation").spec)  # the car's optimum is found once


def _measure(case: Case) -> Cost:
    valuescope.run(case.miniature)  # a fork's first touch of each page of memory is slow
    forget_peak(os.getpid())
    before, began = megabytes(os.getpid(), "VmRSS"), time.perf_counter()
    if case.size.seeds > 1:
        status, iterations = (
            valuescope.study(_written(case))["status"],
            case.spec["stop"].get("iterations", 0),
        )
    else:
        result = valuescope.run(case.spec)
        status, iterations = result["status"], result["iterations"]
    seconds = time.perf_counter() - began
    return Cost(seconds, megabytes(os.getpid(), "VmHWM") - before, status, iterations)


def _in_python(case: Case) -> Cost:
    """In a fork, so that no case finds another's exact answers ready, or counts its memory."""
    with ProcessPoolExecutor(1, get_context("fork")) as process:
        return process.submit(_measure, case).result()


def rows(_: Peers) -> Iterator[Row]:
    """The farthest from what it should cost comes first. Memory is what the case adds."""
    chosen, ranked = _chosen(), []
    _warm_up()
    for case in tqdm(chosen, disable=None):
        cost = _in_python(case)
        ratio = cost.seconds / case.should_cost(cost.iterations)
        ending = "" if cost.status == "finished" else f" ({cost.status})"
        ranked.append((ratio, Row(case.name + ending, str(cost), f"{ratio:.1f}×")))
    return (row for _, row in sorted(ranked, reverse=True))


def _on_command_line(case: Case) -> Cost:
    """It reports its own peak: the one that a parent is told of starts from the parent's size."""
    program = (
        "import atexit, sys; from pathlib import Path\n"
        "atexit.register(lambda: sys.stderr.write(Path('/proc/self/status').read_text()))\n"
        "import valuescope.__main__"
    )
    command = [sys.executable, "-c", program, "study" if case.size.seeds > 1 else "run", "-"]
    began, written = time.perf_counter(), json.dumps(_written(case))
    status = subprocess.run(command, input=written, capture_output=True, text=True).stderr
    return Cost(time.perf_counter() - began, int(status.split("VmHWM:")[1].split()[0]) / 1024)


def _served(running: Server, case: Case, streamed: bool) -> Cost:
    """Until the client holds the results. Memory is the server's peak meanwhile."""
    forget_peak(running.pid)
    began, kind = time.perf_counter(), "studies" if case.size.seeds > 1 else "runs"
    path = f"/api/{kind}/{running.api.post(f'/api/{kind}', json=_written(case)).json()['id']}"
    if streamed:
        with running.watch(path) as socket:
            list(socket)
    else:
        running.api.get(path, params={"wait": 600}).raise_for_status()
        if kind == "runs":
            running.api.get(f"{path}/snapshot").raise_for_status()
    cost = Cost(time.perf_counter() - began, megabytes(running.pid, "VmHWM"))
    running.api.delete(path)
    return cost


def interfaces(_: Peers) -> Iterator[Row]:
    """The command's time includes starting Python."""
    chosen = [case for case in _chosen() if case.approximator in FAMILIES]
    _warm_up()
    with server() as for_rest, server() as for_stream:
        for case in chosen:
            python = _in_python(case)
            others = [f"command {_on_command_line(case)}", f"REST {_served(for_rest, case, False)}"]
            if case.size.seeds == 1:
                others.append(f"stream {_served(for_stream, case, True)}")
            yield Row(case.name, f"Python {python}", "; ".join(others))
