"""Starting, idling and shutting down."""

import os
import signal
import socket as sockets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from server.conversation import (
    CAR,
    ENDLESS,
    VALUESCOPE,
    WALK,
    answer,
    ended,
    launch,
    next_frame,
    watch,
)
from serving import eventually


def assert_shuts_down(server, how):
    server.process.send_signal(how)
    assert server.process.wait(5) == -how
    sockets.create_server(("127.0.0.1", server.port)).close()
    assert "Traceback" not in server.output()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_one_signal_ends_a_busy_server(start_server, how):
    server = start_server(compiled=False)
    with server.client() as api, ThreadPoolExecutor() as pool:
        running, stepped, paused = (launch(api, ENDLESS, paused=p) for p in (False, True, True))
        pool.submit(api.get, running, params={"wait": 3600})
        pool.submit(api.post, f"{stepped}/step", json={"steps": 10**11})
        eventually(lambda: answer(api.get(stepped))["steps"])
        with (
            sockets.create_connection(("127.0.0.1", server.port)),
            watch(server, paused) as idle,
            watch(server, running, max_queue=1),
        ):
            next_frame(idle)
            assert_shuts_down(server, how)


def test_a_first_start_answers_and_shows_progress_while_it_compiles(start_server, tmp_path):
    server = start_server(env={"NUMBA_CACHE_DIR": str(tmp_path)}, compiled=False)
    with server.client() as api:
        for run in [launch(api, spec) for spec in (ENDLESS, CAR | {"stop": ENDLESS["stop"]}) * 5]:
            health, stop = api.get("/api/health"), api.post(f"{run}/stop")
            assert not answer(health)["ready"]
            assert answer(stop)["status"] == "stopped"
            assert max(health.elapsed, stop.elapsed).total_seconds() < 1
    eventually(lambda: "Compiling" in server.output())
    assert_shuts_down(server, signal.SIGINT)


def test_health_and_stop_answer_during_one_long_piece_of_work(start_server):
    stall = "from valuescope.runs.run import Run; Run.advance = lambda *_: time.sleep(600)"
    command = [sys.executable, "-c", f"import time; {stall}; import valuescope.__main__"]
    server = start_server(command=command, compiled=False)
    with server.client() as api:
        run = launch(api, WALK)
        eventually(lambda: answer(api.get(run))["status"] == "running")
        health, stop = api.get("/api/health"), api.post(f"{run}/stop")
        assert answer(stop)["status"] == ended(api, run)["status"] == "stopped"
        assert max(health.elapsed, stop.elapsed).total_seconds() < 1
    assert_shuts_down(server, signal.SIGTERM)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's CPU time from /proc")
def test_paused_finished_and_slow_runs_leave_the_server_idle(server, api):
    def ticks():
        fields = Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(")")[-1].split()
        return int(fields[11]) + int(fields[12])

    def idle_for_a_second():
        before = ticks()
        time.sleep(1)
        return ticks() - before <= 2  # hundredths of a second; uvicorn itself wakes ten times

    ended(api, launch(api, WALK))
    launch(api, ENDLESS, pace=0.01)
    with watch(server, launch(api, ENDLESS, paused=True)) as socket:
        next_frame(socket)
        assert eventually(idle_for_a_second, seconds=20)


def test_a_port_in_use_is_explained(server, tmp_path):
    options = ["--no-browser", "--port", str(server.port), "--data-dir", tmp_path]
    second = subprocess.run(
        [*VALUESCOPE, "serve", *options], capture_output=True, text=True, timeout=60
    )
    assert second.returncode > 0
    assert "already in use" in second.stderr
    assert "Traceback" not in second.stderr
    assert "already in use" in (tmp_path / "server.log").read_text()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux can hold it to a core")
def test_a_process_held_to_one_core_shares_out_only_that():
    held = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    program = f"{held}; from valuescope.work import CORES; print(CORES)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1\n"
