"""What every picture costs to draw, in script time, at lecture size and at ten times that.

A row gives a picture's median where that is worst. Views made of text have no canvas, and are part
of the rest of a frame, with all else that the page does in one.
"""

import json
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page, Route

from benchmarks.enlarged import TIMES, Table, enlarged
from benchmarks.harness import Peers, Row, Server, chromium, server, spec

_REGISTRY = Path(__file__).parents[1] / "frontend/src/views/registry.tsx"
_PLAY_MS = 700
_REST = "The rest of a frame"

_FEW_WEIGHTS = {"contours", "maze", "star", "spiral"}
"""These views are of a handful of weights, by their nature."""

_BENCHES = {
    "walk": spec("random_walk", {"kind": "tiles", "tilings": 5}, {"kind": "td", "lambda": 0.8}),
    "car": spec("mountain_car", "tiles", {"kind": "sarsa", "lambda": 0.9}),
    "pole": spec("cart_pole", "network", "q_learning"),
    "pendulum": spec("pendulum", "rbf", "sarsa"),
    "chain": spec("chain_walk", {"kind": "rbf", "per_dimension": 11}, "lspi"),
    "hill": spec("car_on_hill", "neighbors", {"kind": "fitted_q", "data": {"uniform": 1000}}),
}

_REDRAW = """async () => {
  for (let swap = 0; swap < 6; swap++) {
    document.querySelector("[aria-label='Swap light and dark']").click();
    await new Promise((resume) => setTimeout(resume));
  }
}"""

_SHOW_ALL = """async () => {
  for (const box of document.querySelectorAll(".toolbar :is([type=checkbox]):not(:checked)")) {
    box.click();
    await new Promise(requestAnimationFrame);
  }
}"""

_HAS_BEGUN = """() => document.querySelector(".stage canvas")
  && !document.querySelector("[aria-label^='Nothing yet: after']")"""


def registered() -> set[str]:
    table = _REGISTRY.read_text().split("const views = {")[1].split("};")[0]
    return set(re.findall(r'^ +"?([\w-]+)"?:', table, re.MULTILINE))


class Tour:
    """Visits pages at one size, and keeps each picture's worst time, with where it was."""

    def __init__(self, page: Page, running: Server, is_large: bool) -> None:
        self.page, self.api, self.is_large = page, running.api, is_large
        self.worst: dict[str, tuple[float, str]] = defaultdict(lambda: (0.0, ""))
        self.seen: set[str] = set()
        self._grows_weights = True
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        if is_large:
            page.route("**/api/runs", self._enlarge)

    def _enlarge(self, route: Route) -> None:
        launch = route.request.post_data_json
        route.continue_(post_data=launch and enlarged(launch, self._grows_weights))

    def _open(self, address: str, ready: str = "canvas") -> None:
        self.page.goto(f"{self.api.base_url}/#/history")
        self.page.locator(".shelf").first.wait_for()
        self.page.goto(f"{self.api.base_url}/{address}")
        self.page.locator(ready).first.wait_for()

    def _play(self) -> None:
        speed = self.page.get_by_role("slider", name="Speed")
        for key in ["End", *["ArrowLeft"] * 4]:
            speed.press(key)
        self.page.wait_for_function(_HAS_BEGUN)
        self.page.wait_for_timeout(_PLAY_MS)

    def _time(self, place: str, others: str = "") -> None:
        """The views or, under the name `others`, all other canvases. Still ones are redrawn."""
        self.page.evaluate(_REDRAW)
        taken = self.page.evaluate("takeTimes()")
        timed = [
            (others or f"`{picture['view']}`", picture["times"])
            for picture in taken["pictures"]
            if bool(picture["view"]) != bool(others)
        ]
        for name, times in [*timed, (_REST, taken["frames"])]:
            if len(times) >= 4:
                # Curves and trails lengthen, so the later drawings are the ones that count.
                later = times[-max(4, len(times) // 2) :]
                self.worst[name] = max(self.worst[name], (statistics.median(later), place))
        views = self.page.locator("[data-view]:not(:empty)")
        self.seen.update(views.evaluate_all("frames => frames.map(frame => frame.dataset.view)"))

    def scenes(self) -> None:
        lessons = self.api.get("/api/lessons").json()
        for entry in (scene for lesson in lessons for scene in lesson["scenes"]):
            panels = self.api.get(f"/api/scenes/{entry['id']}").json()["panels"]
            self._grows_weights = _FEW_WEIGHTS.isdisjoint(p["view"]["kind"] for p in panels)
            self._open(entry["url"])
            self._play()
            self._time(entry["id"])
        self._grows_weights = True

    def workbench(self) -> None:
        """Every picture on offer: of one run, or at the large size of four. Then the microscope."""
        for name, run in _BENCHES.items():
            runs = [run | {"seed": seed} for seed in range(4 if self.is_large else 1)]
            self._open(f"#/workbench?runs={quote(json.dumps(runs))}")
            self.page.wait_for_function(_HAS_BEGUN)
            self.page.evaluate(_SHOW_ALL)
            self._play()
            self._time(f"workbench, {name}")
            self.page.get_by_role("button", name="Microscope").click()
            self.page.locator(".microscope canvas").first.wait_for()
            self._time(f"microscope, {name}", "The microscope")

    def study(self) -> None:
        """Five step sizes, or fifty, with ten times the seeds."""
        count = 5 * TIMES if self.is_large else 5
        study: Table = {
            "run": spec("random_walk", "aggregation", "td", episodes=1000),
            "seeds": count // 2,
            "vary": {"algorithm.alpha": [0.1 * (i + 1) / count for i in range(count)]},
        }
        made = self.api.post("/api/studies", json=study).raise_for_status().json()["id"]
        self.api.get(f"/api/studies/{made}", params={"wait": 600, "curves": False})
        self._open(f"#/study/{made}")
        self._time("study", "A study's plots")
        self.api.delete(f"/api/studies/{made}")

    def figures(self) -> None:
        """Two seeds give a figure all its lines."""

        def hasten(route: Route) -> None:
            route.continue_(post_data=(route.request.post_data_json or {}) | {"seeds": 2})

        self.page.route("**/api/studies", hasten)
        for figure in self.api.get("/api/figures").json():
            self._open(f"#/figures/{figure['id']}")
            self.page.locator("main:not(:has(progress))").wait_for(timeout=120_000)
            self._time(f"figure {figure['id']}", "The textbook's figures")

    def thumbnails(self) -> None:
        self._open("#/")
        self.page.locator(".thumbnail canvas").nth(7).wait_for()
        self._time("home", "Thumbnails")

    def cell(self, name: str) -> str:
        milliseconds, place = self.worst[name]
        return f"{milliseconds:.1f} ms ({place})" if place else ""


def rows(_: Peers) -> Iterator[Row]:
    """The columns are the two sizes. The figures and thumbnails have only one."""
    with server() as running, chromium() as browser:
        tours = lecture, large = [
            Tour(browser.new_page(viewport={"width": 1280, "height": 720}), running, is_large)
            for is_large in (False, True)
        ]
        lecture.thumbnails()
        lecture.figures()
        for tour in tours:
            tour.scenes()
            tour.workbench()
            tour.study()
            tour.page.goto("about:blank")
    names = lecture.worst.keys() | large.worst.keys()
    for name in sorted(names, key=lambda name: max(t.worst[name] for t in tours), reverse=True):
        yield Row(name, lecture.cell(name), large.cell(name))
    untimed = sorted(view for view in lecture.seen if f"`{view}`" not in names)
    yield Row("Views shown, but with no canvas to time", ", ".join(untimed))
    yield Row(
        "Views not reached", *(", ".join(sorted(registered() - t.seen)) or "none" for t in tours)
    )
