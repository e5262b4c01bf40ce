"""A full lecture hall on a shared server, with the class's clients on the same cores."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np

from benchmarks.crowd import Crowd
from benchmarks.harness import TOKEN, Peers, Row, Server, chromium, megabytes, server, spec

FOLLOWERS, EXPERIMENTERS = 300, 100
_SETTLING_SECONDS, _SECONDS, _SOAK_SECONDS = 12, 20, 600
_CAR = spec("mountain_car", "tiles", "sarsa", steps=10**12)


def _frames_by_second(running: Server, run: str, until: float) -> list[int]:
    """At the rate that the page asks for."""
    began, times = time.time(), []
    with running.watch(run, "fps=40") as socket:
        while time.time() < until:
            socket.recv()
            times.append(time.time() - began)
    return list(np.bincount(np.array(times, int))[:-1])


def _pauses(running: Server, run: str, until: float) -> list[float]:
    times = []
    while time.time() < until:
        began = time.perf_counter()
        running.api.post(f"{run}/pause").raise_for_status()
        times.append(time.perf_counter() - began)
        running.api.post(f"{run}/resume")
        time.sleep(random.uniform(0.02, 0.1))
    return times


def _present(running: Server, pace: float | None) -> str:
    run = running.launch(_CAR | {"pace": pace})
    stage = {"scene": "car", "showing": run, "runs": [{"id": run.split("/")[-1]}], "brief": True}
    running.api.put("/api/hall", json=stage).raise_for_status()
    return run


def _lecture(pace: float | None) -> Iterator[Row]:
    with server(shared=True) as running, ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(time.time).result()
        run, begins = _present(running, pace), time.time() + _SETTLING_SECONDS
        crowd = Crowd(str(running.api.base_url), run, begins, begins + 2 * _SECONDS, churns=False)
        attending = process.submit(crowd.attend, FOLLOWERS, EXPERIMENTERS)
        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(_frames_by_second, running, run, crowd.ends)
            time.sleep(begins + _SECONDS - time.time())
            pauses = _pauses(running, run, crowd.ends)
        joining, frames = np.split(
            watching.result(), [_SETTLING_SECONDS, _SETTLING_SECONDS + _SECONDS]
        )[:2]
        rates = {name: n / (2 * _SECONDS) for name, n in attending.result().items()}
        at = f"{pace:,} steps/s" if pace else "full speed"
        yield Row(
            f"Presenter's frames/s, at {at}",
            f"{frames.mean():.0f}, {frames.min()} in the worst second",
            f"{joining[1:].min()} while the class joins",
        )
        median, worst = 1000 * np.percentile(pauses, [50, 99])
        yield Row(
            "Pause", f"{median:.0f} ms", f"{worst:.0f} at the 99th percentile of {len(pauses)}"
        )
        for name, title, count in [
            ("followed", "Follower", FOLLOWERS),
            ("own", "Own run", EXPERIMENTERS),
        ]:
            kilobytes = rates[f"{name} bytes"] / count / 1000
            yield Row(title, f"{rates[name] / count:.1f} frames/s", f"{kilobytes:.0f} kB/s")
        yield Row("Server's peak memory", f"{megabytes(running.pid, 'VmHWM'):.0f} MB")


def rows(_: Peers) -> Iterator[Row]:
    yield from _lecture(8000)
    yield from _lecture(None)


def soak(_: Peers) -> Iterator[Row]:
    """Ten minutes in which students keep joining, stalling and dropping."""
    with server(shared=True) as running, ProcessPoolExecutor(1, get_context("spawn")) as process:
        run, begins = _present(running, 8000), time.time()
        crowd = Crowd(str(running.api.base_url), run, begins, begins + _SOAK_SECONDS, churns=True)
        attending = process.submit(crowd.attend, FOLLOWERS, EXPERIMENTERS)
        for minute in range(1, _SOAK_SECONDS // 60 + 1):
            frames = _frames_by_second(running, run, begins + 60 * minute - 1)
            memory = f"{megabytes(running.pid, 'VmRSS'):.0f} MB"
            yield Row(f"Minute {minute}", memory, f"{np.mean(frames):.0f} frames/s")
        attending.result()


def bandwidth(_: Peers) -> Iterator[Row]:
    """All that a real follower's page receives, over the first five seconds of each scene."""
    with server(shared=True) as running, chromium() as browser:
        presenter, follower = (
            browser.new_page(),
            browser.new_page(viewport={"width": 360, "height": 720}),
        )
        sizes: list[int] = []
        follower.on(
            "websocket", lambda s: s.on("framereceived", lambda data: sizes.append(len(data)))
        )
        follower.goto(f"{running.api.base_url}/#/follow")
        presenter.goto(f"{running.api.base_url}/#token={TOKEN}")
        presenter.get_by_role("button", name="Class 1").wait_for()
        follower.on("response", lambda reply: sizes.append(len(reply.body())))
        for lesson in running.api.get("/api/lessons").json():
            for scene in lesson["scenes"]:
                sizes.clear()
                began = time.perf_counter()
                presenter.goto(f"{running.api.base_url}/{scene['url']}")
                presenter.get_by_role("heading", name=scene["title"], level=1).wait_for()
                if scene["question"]:
                    presenter.keyboard.press(" ")
                presenter.wait_for_timeout(5_000)
                seconds = time.perf_counter() - began
                rate, count = sum(sizes) / seconds / 1000, len(sizes) / seconds
                yield Row(scene["id"], f"{rate:.1f} kB/s", f"{count:.1f} messages/s")
