"""How quickly the server and the page respond, and what they cost when idle."""

import time
from collections.abc import Iterator

from benchmarks.harness import Peers, Row, Server, chromium, megabytes, milliseconds, server, spec

SCENES = {
    "walk": spec("random_walk", "aggregation", "td", steps=10**12),
    "car": spec("mountain_car", "tiles", "sarsa", steps=10**12),
    "chain": spec("chain_walk", "rbf", "lspi"),
}
# Counts the animation frames in which the largest canvas has been drawn on.
_COUNT_FRAMES = """async (seconds) => {
  const area = (canvas) => canvas.width * canvas.height;
  const largest = [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0];
  const context = largest.getContext("2d");
  const stroke = context.stroke.bind(context);
  let drawn = false, frames = 0;
  context.stroke = (...path) => { drawn = true; stroke(...path); };
  const end = performance.now() + 1000 * seconds;
  while (performance.now() < end) {
    await new Promise(requestAnimationFrame);
    frames += drawn;
    drawn = false;
  }
  return frames / seconds;
}"""


def _first_frames(running: Server, scene: str) -> Iterator[float]:
    for seed in range(10):
        began = time.perf_counter()
        run = running.launch(SCENES[scene] | {"seed": seed})
        with running.watch(run) as socket:
            socket.recv()
            yield time.perf_counter() - began
        running.api.delete(run)


def _pauses(running: Server) -> Iterator[float]:
    run = running.launch(SCENES["car"])
    for _ in range(20):
        time.sleep(0.05)
        began = time.perf_counter()
        running.api.post(f"{run}/pause").raise_for_status()
        yield time.perf_counter() - began
        running.api.post(f"{run}/resume")
    running.api.delete(run)


def _long_fit_stop(running: Server) -> float:
    method = {"kind": "fitted_q", "data": {"uniform": 1_000_000}}
    run = running.launch(spec("mountain_car", "boosting", method))
    time.sleep(4)
    began = time.perf_counter()
    running.api.post(f"{run}/stop").raise_for_status()
    running.api.get(f"{run}/snapshot").raise_for_status()
    return time.perf_counter() - began


def _frame_rate(running: Server, scene: str) -> float:
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{running.api.base_url}/#/{scene}")
        page.get_by_role("slider", name="Speed").press("End")
        page.locator("canvas").first.wait_for()
        run = running.api.get("/api/runs").json()[-1]["id"]
        running.api.patch(f"/api/runs/{run}", json={"stop": {"steps": 10**12}}).raise_for_status()
        return float(page.evaluate(_COUNT_FRAMES, 4))


def rows(_: Peers) -> Iterator[Row]:
    with server() as running:
        yield Row("From `valuescope serve` to the first reply", f"{running.first_answer:.1f} s")
        memory = megabytes(running.pid, "VmRSS")
        yield Row("Idle server", f"{running.cpu_share(5):.1%} of a core, {memory:.0f} MB")
        for scene in SCENES:
            yield Row(
                f"Launch to first frame, {scene}",
                milliseconds(list(_first_frames(running, scene))),
            )
        yield Row("Pause, at full speed", milliseconds(list(_pauses(running))))
        yield Row("The car's page, at full speed", f"{_frame_rate(running, 'car'):.0f} frames/s")
        yield Row(
            "Stop and snapshot, in a fit of a million samples",
            f"{1000 * _long_fit_stop(running):.0f} ms",
        )
