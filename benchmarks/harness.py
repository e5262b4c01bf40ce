"""What the benchmarks share: a server on loopback, specs, medians and the outside programs."""

import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from playwright.sync_api import Browser, sync_playwright
from websockets.sync.client import ClientConnection, connect

Part = str | dict[str, Any]
TOKEN = "for-benchmarks"
_AS_PRESENTER = {"Authorization": f"Bearer {TOKEN}"}
_ROUNDS = 7
_XLA = "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=100000000"


class Row(NamedTuple):
    work: str
    ours: str
    beside: str = ""


def spec(environment: Part, approximator: Part, algorithm: Part, **stop: int) -> dict[str, Any]:
    parts = {"environment": environment, "approximator": approximator, "algorithm": algorithm}
    written = {name: {"kind": p} if isinstance(p, str) else p for name, p in parts.items()}
    return {**written, "stop": stop or None}


def seconds(work: Callable[[int], object], repeats: int = 3) -> float:
    """The median wall time of `work(seed)`, after one go that is not timed."""
    times = []
    for seed in range(repeats + 1):
        began = time.perf_counter()
        work(seed)
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def milliseconds(times: list[float]) -> str:
    return f"{1000 * statistics.median(times):.0f} ms, at worst {1000 * max(times):.0f}"


def megabytes(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def forget_peak(pid: int) -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


class Server(NamedTuple):
    api: httpx.Client
    pid: int
    first_answer: float
    """Seconds from the command to the first reply."""

    def launch(self, written: dict[str, Any]) -> str:
        return (
            f"/api/runs/{self.api.post('/api/runs', json=written).raise_for_status().json()['id']}"
        )

    def watch(self, run: str, query: str = "") -> ClientConnection:
        url = self.api.base_url.copy_with(scheme="ws", path=f"{run}/stream")
        return connect(
            f"{url}?{query}",
            additional_headers=_AS_PRESENTER,
            proxy=None,
            close_timeout=0.1,
            max_size=None,
        )

    def finish(self, written: dict[str, Any]) -> None:
        run = self.launch(written)
        status = self.api.get(run, params={"wait": 600}).json()["status"]
        self.api.delete(run)
        if status != "finished":
            raise RuntimeError(f"the run ended as {status}")

    def wait_until_idle(self) -> None:
        while self.cpu_share(0.5) > 0.05:
            pass

    def cpu_share(self, over: float) -> float:
        def used() -> float:
            fields = Path(f"/proc/{self.pid}/stat").read_text().split()
            return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

        before = used()
        time.sleep(over)
        return (used() - before) / over


@contextmanager
def server(one_core: bool = False, prelude: str = "", shared: bool = False) -> Iterator[Server]:
    """`prelude` is Python that runs before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    pinned, began = ["taskset", "-c", "0"] * one_core, time.perf_counter()
    program = f"{prelude}\nimport valuescope.__main__"
    command = [*pinned, sys.executable, "-c", program, "serve", "--no-browser"]
    command += ["--token", TOKEN] * shared
    with (
        tempfile.TemporaryDirectory() as data,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False, headers=_AS_PRESENTER
        ) as api,
        subprocess.Popen(
            [*command, "--port", str(port), "--data-dir", data], stdout=subprocess.DEVNULL
        ) as process,
    ):
        try:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    api.get("/api/health")
                    break
                time.sleep(0.02)
            running = Server(api, process.pid, time.perf_counter() - began)
            running.wait_until_idle()
            time.sleep(6)  # a few seconds after loading its kernels, it prepares some exact answers
            running.wait_until_idle()
            yield running
        finally:
            process.terminate()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )


@dataclass
class Peers:
    """Outside programs, each of which prints one line of JSON."""

    folder: Path | None
    python: str

    def run(self, arguments: str, field: str) -> float | None:
        """On one core."""
        if not self.folder:
            return None
        command = ["taskset", "-c", "0", self.python, "-B", *arguments.split()]
        output = subprocess.check_output(
            command, cwd=self.folder, env=os.environ | {"XLA_FLAGS": _XLA}, text=True
        )
        return float(json.loads(output.splitlines()[-1])[field])

    def race(self, work: str, ours: Callable[[], float], arguments: str) -> Row:
        """Steps a second. Ours and JAX take turns, so a slow spell spoils few of the ratios."""
        rates, ratios = [], []
        for _ in range(_ROUNDS if self.folder else 1):
            rates.append(ours())
            if theirs := self.run(f"jax_bench.py {arguments}", "steps_per_s"):
                ratios.append(rates[-1] / theirs)
        beside = ""
        if ratios:
            beside = f"{statistics.median(ratios):.1f}× JAX ({min(ratios):.1f}–{max(ratios):.1f})"
        return Row(work, f"{statistics.median(rates) / 1e6:.3g} M steps/s", beside)
