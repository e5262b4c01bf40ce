"""How soon each scene has a picture, and what each view costs to draw, in headless Chromium."""

import statistics
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.harness import Peers, Row, chromium, server

_PLAY_MS = 4000

# A picture begins by clearing its canvas. It has ended by its last stroke, image or piece of text.
_TIME_CANVASES = """{
  const prototype = CanvasRenderingContext2D.prototype;
  window.drawings = [];
  let drawing;
  for (const name of ["clearRect", "stroke", "drawImage", "restore"]) {
    const original = prototype[name];
    prototype[name] = function (...given) {
      const began = performance.now();
      original.apply(this, given);
      if (name === "clearRect") drawings.push((drawing = { canvas: this.canvas, began }));
      if (drawing?.canvas === this.canvas) drawing.ended = performance.now();
    };
  }
}"""

_OPEN = """async (address) => {
  const began = performance.now();
  location.hash = address;
  await new Promise((opened) => addEventListener("hashchange", opened, { once: true }));
  await new Promise(requestAnimationFrame);
  const isDrawn = () => document.querySelector(".stage :is(canvas, table)");
  while (!isDrawn()) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""

_TAKE_DRAWINGS = """drawings.splice(0).flatMap(({ canvas, began, ended }) => {
  const area = canvas.closest("figure")?.style.getPropertyValue("--area");
  return area ? [[area, ended - began]] : [];
})"""


def _first_load(page: Page, url: str) -> float:
    """Kilobytes on the wire, fonts aside."""
    page.goto(url)
    page.locator("canvas").first.wait_for()
    sizes = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize && !e.name.includes('.woff'))"
        ".map(e => e.transferSize)"
    )
    return float(sum(sizes)) / 1000


def rows(_: Peers) -> Iterator[Row]:
    """Each scene is opened once, from an empty page, so the server has seen none of its runs."""
    views: dict[str, list[float]] = defaultdict(list)
    with server() as running, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(_TIME_CANVASES)
        yield Row("First load", f"{_first_load(page, f'{running.api.base_url}/#/chain'):.0f} kB")
        lessons = running.api.get("/api/lessons").json()
        for entry in (scene for lesson in lessons for scene in lesson["scenes"]):
            page.evaluate("location.hash = '#/history'")
            page.wait_for_timeout(300)
            first = page.evaluate(_OPEN, entry["url"])
            if page.locator(".transport").count():
                page.get_by_role("slider", name="Speed").press("End")
                for _step in range(4):
                    page.keyboard.press("ArrowLeft")
            page.wait_for_timeout(_PLAY_MS)
            panels = running.api.get(f"/api/scenes/{entry['id']}").json()["panels"]
            times: dict[str, list[float]] = defaultdict(list)
            for area, milliseconds in page.evaluate(_TAKE_DRAWINGS):
                times[area].append(milliseconds)
            for panel in panels:
                if drawn := times.get(panel["area"]):
                    views[panel["view"]["kind"]].append(statistics.median(drawn))
            yield Row(f"First picture, `{entry['id']}`", f"{first:.0f} ms")
    for kind, medians in sorted(views.items(), key=lambda item: -max(item[1])):
        yield Row(f"Drawing `{kind}`, in its slowest scene", f"{max(medians):.1f} ms")
