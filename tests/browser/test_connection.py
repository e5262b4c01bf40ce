"""The page and its server: slow starts, refusals, lost runs and proxies."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browser.checks import EVERY_PANEL_IS_DRAWN
from specs import spec

# Until there is room, each socket closes as those of a full server do.
CROWD = """{
    const Real = WebSocket;
    Math.random = () => 0;  // the shortest wait between tries
    window.WebSocket = Object.assign(function (url) {
        if (window.hasRoom) return new Real(url);
        const refused = {close() {}};
        setTimeout(() => refused.onclose({code: 4429, reason: "too many viewers"}));
        return refused;
    }, {CONNECTING: Real.CONNECTING});
}"""


def test_a_first_start_shows_its_progress(tab):
    health = {"status": "ok", "version": "0", "ready": False, "compiled": 3, "kernels": 8}
    tab.page.route("**/api/health", lambda route: route.fulfill(json=health))
    tab.page.goto(f"{tab.site}/#/chain")
    expect(tab.page.get_by_role("status")).to_contain_text("3 of 8")

    health["ready"] = True

    tab.expect_drawn(4)


def test_a_refusal_is_shown_in_words(tab):
    def spoil(route):
        route.continue_(post_data={**route.request.post_data_json, "seed": "lucky"})

    tab.expects_failed_requests = True
    tab.page.route("**/api/runs", spoil)

    tab.page.goto(f"{tab.site}/#/car")

    expect(tab.notice).to_contain_text("The server refused: seed:")


@pytest.mark.parametrize("is_own", [True, False])
def test_a_stream_that_finds_no_room_is_followed_once_there_is_some(tab, api, is_own):
    address = "walk"
    if not is_own:
        walk = spec("random_walk", "aggregation", "td") | {"paused": True}
        address = f"run/{api.post('/api/runs', json=walk).json()['id']}"
    tab.page.add_init_script(CROWD)
    tab.page.goto(f"{tab.site}/#/{address}")
    expect(tab.page.get_by_text("too many viewers")).to_be_visible()

    tab.page.evaluate("window.hasRoom = true")

    expect(tab.progress).to_contain_text("paused")
    expect(tab.page.get_by_text("too many viewers")).to_have_count(0)


def test_a_finished_scene_can_be_probed_after_the_server_drops_its_run(tab, api):
    # It must be drawn again even if animation frames are given the same time.
    tab.page.add_init_script(
        """const ask = requestAnimationFrame;
        window.requestAnimationFrame = draw => ask(() => draw(1));"""
    )
    tab.expects_failed_requests = True
    with tab.page.expect_response("**/api/runs") as launch:
        tab.open("tilings?tilings=1&tiles=2")
    tab.finish()
    api.delete(f"/api/runs/{launch.value.json()['id']}").raise_for_status()

    tab.picture("The tilings").click(position={"x": 100, "y": 100})

    tab.expect_summary("The tilings", r"switches on features 1\.")
    expect(tab.progress).to_contain_text("finished")


def test_a_run_that_is_paused_before_its_stream_opens_plays_on(api, new_tab):
    def pause(route):
        launch = route.fetch()
        api.post(f"/api/runs/{launch.json()['id']}/pause").raise_for_status()
        route.fulfill(response=launch)

    tab = new_tab(reduced_motion="no-preference")
    tab.page.route("**/api/runs", pause)
    # A change of pace would bring word of the pause too.
    tab.page.add_init_script("window.setInterval = () => 0")

    with tab.page.expect_response("**/resume"):
        tab.open("car")

    expect(tab.progress).not_to_contain_text("paused")


def test_steps_that_are_asked_for_before_the_first_frame_are_taken(tab):
    held = []
    tab.page.route("**/api/runs", lambda route: held.append(route))
    with tab.page.expect_request("**/api/runs"):
        tab.page.goto(f"{tab.site}/#/workbench")

    tab.press("Step")
    tab.press("Step")
    held[0].continue_()

    expect(tab.progress).to_have_text("0 episodes · 2 steps · paused")


def test_a_card_that_is_left_before_its_last_answer_deletes_its_run_once(tab, api):
    def finish_first(route):
        launch = route.fetch()
        api.get(f"/api/runs/{launch.json()['id']}?wait=60")
        route.fulfill(response=launch)

    held = []
    tab.page.clock.install()
    tab.page.route("**/api/runs", finish_first)
    tab.page.route("**/probe?*", lambda route: held.append(route))
    with tab.page.expect_request("**/probe?*") as probe:
        tab.page.goto(tab.site)
    run = probe.value.url.partition("/probe")[0]
    tab.page.goto(f"{tab.site}/#/history")
    expect(tab.page.get_by_role("region", name="Runs")).to_be_visible()

    with tab.page.expect_response(run):
        held[0].continue_()
    tab.page.clock.fast_forward(60_000)

    tab.page.reload()
    assert tab.requests.count(run) == 1


def test_a_question_about_a_run_is_called_off_when_a_knob_replaces_that_run(tab):
    held = []
    tab.page.route("**/fields?*", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/fields?*") as question:
        tab.open("coarse-coding")

    with tab.page.expect_event("requestfailed", lambda request: request == question.value):
        tab.page.locator(".knobs").get_by_role("slider").first.press("ArrowUp")

    tab.page.wait_for_function(EVERY_PANEL_IS_DRAWN)
    expect(tab.page.get_by_text("not answering")).to_have_count(0)


def test_everything_works_under_a_sub_path(new_tab, start_server):
    server = start_server("--root-path", "/course/rl")
    tab = new_tab(f"http://127.0.0.1:{server.port}/course/rl")

    tab.open("chain")
    tab.finish("converged")
    tab.page.get_by_role("link", name="Open in the workbench").click()
    tab.expect_summary("The matrix", "^Nothing yet")
    assert f"{tab.site}/api/runs" in tab.copy("curl")
    tab.page.get_by_role("link", name="Valuescope").click()
    tab.page.get_by_role("link", name="API reference").click()

    expect(tab.page.get_by_text("/api/health")).to_be_visible()
    paths = [urlsplit(url).path for url in tab.requests if not url.startswith("data:")]
    assert any(path.endswith("/stream") for path in paths)
    assert [path for path in paths if not path.startswith("/course/rl/")] == []


def test_the_api_docs_work_offline(tab):
    tab.page.goto(f"{tab.site}/docs")

    tab.page.get_by_text("/api/health").click()
    tab.press("Try it out")
    tab.press("Execute")

    expect(tab.page.locator(".live-responses-table")).to_contain_text('"ready"')
