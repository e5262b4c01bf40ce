"""How soon each scene has a picture, in headless Chromium."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.harness import Peers, Row, chromium, server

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
    with server() as running, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        yield Row("First load", f"{_first_load(page, f'{running.api.base_url}/#/chain'):.0f} kB")
        lessons = running.api.get("/api/lessons").json()
        for entry in (scene for lesson in lessons for scene in lesson["scenes"]):
            page.evaluate("location.hash = '#/history'")
            page.wait_for_timeout(300)
            first = page.evaluate(_OPEN, entry["url"])
            yield Row(f"First picture, `{entry['id']}`", f"{first:.0f} ms")
