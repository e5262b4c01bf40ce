"""Compiles every kernel ahead of need, so that no choice of settings waits for a compiler."""

import gc
import sys
import threading
import time

from tqdm import tqdm

from valuescope.native import Kernel
from valuescope.runs.catalog import catalog
from valuescope.runs.launch import build
from valuescope.runs.spec import parse

_FIRST_PAGE_SECONDS = 5
"""The page that opens at a start has the cores to itself for this long."""
_SLOW_TO_SOLVE = [("random_walk", "td"), ("mountain_car", "sarsa"), ("car_on_hill", "sarsa")]


class Compiler:
    def __init__(self, kernels: list[Kernel[...]]) -> None:
        self._kernels = kernels
        self.done = 0
        self.total = len(kernels)

    def compile_all(self) -> None:
        """Loading from the cache is too quick to show a progress bar; a first start is not."""
        title = "Compiling (only the first start does this)"
        layout = "{desc} {bar:20} {n}/{total}"
        for kernel in tqdm(self._kernels, title, file=sys.stderr, delay=2, bar_format=layout):
            _ = kernel.compiled
            self.done += 1

    def _prepare(self) -> None:
        """Then it finds the exact answers that would keep a first frame waiting."""
        self.compile_all()
        gc.freeze()  # or each full collection stops the server to look through all of numba
        time.sleep(_FIRST_PAGE_SECONDS)
        catalog()
        for environment, algorithm in _SLOW_TO_SOLVE:
            kinds = {
                "environment": environment,
                "approximator": "aggregation",
                "algorithm": algorithm,
            }
            build(parse({part: {"kind": kind} for part, kind in kinds.items()})).reference(0)

    def start(self) -> None:
        if self._kernels:
            threading.Thread(target=self._prepare, name="compiler", daemon=True).start()
