"""The page fits, and stays sharp, on whatever it is shown."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"

OVERFLOW = """() => {
    const {scrollWidth, scrollHeight, clientWidth, clientHeight} = document.documentElement;
    return [scrollWidth - clientWidth, scrollHeight - clientHeight];
}"""

HAS_RATIO = """ratio => [...document.querySelectorAll("canvas")].every(
    canvas => Math.abs(canvas.width - ratio * canvas.clientWidth) <= ratio
)"""


@pytest.mark.parametrize("address", ["tilings", "maze", "car", "chain", "workbench"])
def test_a_projector_needs_no_scrolling_and_a_phone_none_sideways(tab, address):
    tab.open(address)
    for width, height in [(1280, 720), (1024, 768)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate(OVERFLOW) == [0, 0]

    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.page.wait_for_function(f"({OVERFLOW})()[0] === 0")


def test_pictures_sharpen_when_the_pixel_ratio_changes(tab):
    tab.open("tilings?tilings=1&tiles=2")
    tab.expect_drawn(6)
    tilings = tab.picture("The tilings")
    box = tilings.bounding_box()

    tab.page.context.new_cdp_session(tab.page).send(
        "Emulation.setDeviceMetricsOverride",
        {"width": 1280, "height": 720, "deviceScaleFactor": 2, "mobile": False},
    )

    tab.page.wait_for_function(HAS_RATIO, arg=2)
    tab.expect_drawn(6)
    assert tilings.bounding_box() == box
    tilings.click(position={"x": 0.4 * box["width"], "y": 0.3 * box["height"]})
    tab.expect_summary("The tilings", r"switches on features 1\.")


def test_the_theme_follows_the_device_until_it_is_swapped(new_tab):
    tab = new_tab(color_scheme="dark")
    tab.open("car")
    tab.expect_drawn(4)
    root = tab.page.locator("html")
    expect(root).to_have_css("color-scheme", "dark")
    dark = tab.pixels("The car")

    tab.press("Swap light and dark")

    expect(root).to_have_css("color-scheme", "light")
    tab.expect_redrawn("The car", dark)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, scheme):
    tab = new_tab(color_scheme=scheme)
    for address, keys in [("", ""), ("maze", "qa"), ("mc-targets", ""), ("car", "?")]:
        tab.open(address)
        for key in keys:
            tab.page.keyboard.press(key)
        tab.page.evaluate(AXE.read_text(encoding="utf-8"))
        findings = tab.page.evaluate("axe.run().then(report => report.violations)")
        serious = [one for one in findings if one["impact"] in ("serious", "critical")]
        assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []


def test_the_gallery_is_light_and_fits_a_phone(new_tab):
    tab = new_tab(width=360, height=740)
    tab.open("")
    loads = tab.page.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")

    assert sum(load["transferSize"] for load in loads if ".woff" not in load["name"]) < 300_000
    assert sum("/api/scenes/" in load["name"] for load in loads) <= 3
    assert tab.page.evaluate(OVERFLOW)[0] == 0
