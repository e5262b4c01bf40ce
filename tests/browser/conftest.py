"""A real Chromium, and a tab in it that fails its test on any error or outside request."""

import json
import os
import re
import shutil
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

# The limit only keeps a broken test from hanging.
expect.set_options(timeout=30_000)

COUNT_COLOURS = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""

CORNERS = """canvases => canvases.map(canvas => {
    const {x, y} = canvas.getBoundingClientRect();
    return `${x}, ${y}`;
})"""


class Tab:
    """The page, in the terms of someone using it."""

    def __init__(self, page, site):
        self.page = page
        self.site = site
        self.requests = []
        self.console_errors = []
        self.exceptions = []
        self.expects_failed_requests = False
        self.progress = page.locator(".progress")
        self.notice = page.locator(".notice")
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        page.on("pageerror", lambda error: self.exceptions.append(error.stack))
        page.on("console", self._note_message)

    def _note_message(self, message):
        if message.type == "error":
            self.console_errors.append(message.text)
            print("console:", message.text, message.location["url"])  # shown if the test fails

    def open(self, address):
        self.page.goto(f"{self.site}/#/{address}")
        expect(self.page.locator("canvas").first).to_be_visible()

    def open_runs(self, *specs):
        self.open(f"workbench?runs={quote(json.dumps(specs))}")

    def kind(self, part):
        return self.page.get_by_role("combobox", name=part, exact=True)

    def options(self, part):
        return self.kind(part).evaluate("menu => [...menu.options].map(option => option.value)")

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def enter(self, name, text):
        self.field(name).fill(text)
        self.field(name).blur()

    def toggle(self, picture):
        self.page.get_by_role("checkbox", name=picture, exact=True).click()

    def copy(self, language):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press(f"Copy as {language}")
        self.press("Close")
        return self.page.evaluate("navigator.clipboard.readText()")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def download(self, button):
        """The path of the file that a button saves. It may be given by its name."""
        with self.page.expect_download() as saving:
            self.press(button) if isinstance(button, str) else button.click()
        return saving.value.path()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def picture(self, title):
        caption = self.page.locator("figcaption", has_text=re.compile(re.escape(title)))
        return self.page.locator("figure", has=caption).get_by_role("img")

    def summary(self, title):
        return self.picture(title).get_attribute("aria-label")

    def expect_summary(self, title, pattern):
        expect(self.picture(title)).to_have_attribute("aria-label", re.compile(pattern))

    def pixels(self, title):
        return self.picture(title).evaluate("canvas => canvas.toDataURL()")

    def expect_redrawn(self, title, pixels):
        self.page.wait_for_function(
            "([canvas, pixels]) => canvas.toDataURL() !== pixels",
            arg=[self.picture(title).element_handle(), pixels],
        )

    def expect_drawn(self, count):
        """A blank canvas has one colour; smoothed lines and letters bring dozens."""
        canvases = self.page.locator("canvas")
        expect(canvases).to_have_count(count)
        self.page.wait_for_function(
            f"[...document.querySelectorAll('canvas')].every(c => ({COUNT_COLOURS})(c) > 20)"
        )
        assert len(set(canvases.evaluate_all(CORNERS))) == count, "pictures lie on one another"

    def finish(self, ending="finished"):
        """Plays a paused scene to its end, at full speed."""
        self.slider("Speed").press("End")
        self.press("Play")
        expect(self.progress).to_contain_text(ending)

    def check(self):
        assert self.exceptions == []
        assert self.expects_failed_requests or self.console_errors == []
        hosts = {urlsplit(url).netloc for url in self.requests if not url.startswith("data:")}
        assert hosts == {urlsplit(self.site).netloc}


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, so it must not outlast its tests."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        yield browser
        browser.close()


@pytest.fixture
def new_tab(request, browser, server):
    """Makes tabs. They ask for reduced motion by default, so that scenes open paused."""
    # Set up first, these clear the server only once no tab is left to miss its runs.
    for client in {"api", "presenter"}.intersection(request.fixturenames):
        request.getfixturevalue(client)
    tabs = []

    def make(site=server.url, width=1280, height=720, reduced_motion="reduce", **options):
        page = browser.new_page(
            viewport={"width": width, "height": height}, reduced_motion=reduced_motion, **options
        )
        tabs.append(Tab(page, site))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.goto("about:blank")  # Leaving deletes the page's runs.
        tab.page.context.close()
    for tab in tabs:
        tab.check()


@pytest.fixture
def tab(new_tab):
    return new_tab()
