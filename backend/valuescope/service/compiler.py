"""Compiles every kernel ahead of need, so that no choice of settings waits for a compiler."""

import sys
import threading

from tqdm import tqdm

from valuescope.native import KERNELS


class Compiler:
    def __init__(self) -> None:
        self.done = 0
        self.total = len(KERNELS)

    def compile_all(self) -> None:
        """Loading from the cache is too quick to show a progress bar; a first start is not."""
        title = "Compiling (only the first start does this)"
        layout = "{desc} {bar:20} {n}/{total}"
        for kernel in tqdm(KERNELS, title, file=sys.stderr, delay=2, bar_format=layout):
            _ = kernel.compiled
            self.done += 1

    def start(self) -> None:
        threading.Thread(target=self.compile_all, name="compiler", daemon=True).start()
