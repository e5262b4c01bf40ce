"""A presenter and a class, each in a browser of their own."""

import re
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.checks import AXE, EVERY_PANEL_IS_DRAWN, SERIOUS_FINDINGS
from server.conversation import ENDLESS, TOKEN, launch
from serving import eventually

JSQR = Path(__file__).parents[2] / "frontend/node_modules/jsqr/dist/jsQR.js"

SCAN = """async png => {
    const image = new Image();
    image.src = png;
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const {data, width, height} = context.getImageData(0, 0, image.width, image.height);
    return jsQR(data, width, height).data;
}"""


@pytest.fixture
def hall(presenter, new_tab, shared):
    """The presenter's tab, and a maker of phones that have joined the class."""

    def join(site=shared.url):
        phone = new_tab(site, width=360, height=720)
        phone.page.goto(f"{site}/#/follow")
        return phone

    return present(new_tab(shared.url)), join


def present(tab):
    tab.page.goto(f"{tab.site}/#token={TOKEN}")
    expect(tab.page.get_by_role("button", name=re.compile(r"^Class \d"))).to_be_visible()
    return tab


def expect_class_of(projector, count):
    expect(projector.page.get_by_role("button", name=f"Class {count}", exact=True)).to_be_visible()


def choice(tab, number):
    return tab.page.locator(".choices > button").nth(number - 1)


def test_the_qr_code_leads_to_the_class_and_the_token_is_nowhere(hall, shared):
    projector, _ = hall
    page = projector.page
    page.keyboard.press("c")

    code = b64encode(page.get_by_role("img", name="QR code").screenshot()).decode()
    page.add_script_tag(path=JSQR)
    assert page.evaluate(SCAN, f"data:image/png;base64,{code}") == f"{shared.url}/#/follow"
    seen = [page.url, page.content(), page.evaluate("document.cookie"), *projector.requests]
    assert not any(TOKEN in text for text in seen)
    page.reload()
    expect_class_of(projector, 0)


def test_a_wrong_token_makes_a_visitor_and_the_right_one_pasted_after_it_is_never_shown(
    new_tab, shared
):
    tab = new_tab(shared.url)
    tab.expects_failed_requests = True
    tab.page.goto(f"{shared.url}/#token=wrong")
    expect(tab.page.get_by_role("alert")).to_contain_text("not this server’s")
    expect(tab.page.get_by_role("link", name="Follow", exact=True)).to_be_visible()

    tab.page.evaluate(
        """() => new MutationObserver(() => sessionStorage.seen += document.body.textContent)
            .observe(document.body, {subtree: true, childList: true})"""
    )

    present(tab)

    assert TOKEN not in tab.page.evaluate("sessionStorage.seen ?? ''")


def test_a_phone_follows_forks_and_returns(hall):
    projector, join = hall
    phone = join()
    projector.open("car?tilings=4")
    for _ in range(3):
        projector.press("Step")
    expect(phone.progress).to_contain_text("3 steps")
    phone.expect_drawn(4)
    expect(phone.page.locator("dl.knobs")).to_contain_text("Tilings4")
    expect(phone.page.locator("main :is(button, input):visible")).to_have_text(["PNG"] * 4)

    phone.page.get_by_role("link", name="Try it yourself").click()
    phone.press("Step")
    expect(phone.progress).to_contain_text("4 steps")
    expect(projector.progress).to_contain_text("3 steps")

    phone.page.get_by_role("link", name="Back to the class").click()
    expect(phone.progress).to_contain_text("3 steps")
    projector.slider("Timeline").press("ArrowLeft")
    expect(phone.progress).to_contain_text("2 steps")


def test_the_class_predicts_and_sees_the_tally_before_the_experiment_runs(hall, new_tab, shared):
    _, join = hall
    projector = present(new_tab(shared.url, reduced_motion="no-preference"))
    phones = [join() for _ in range(3)]
    expect_class_of(projector, 3)
    projector.open("walk")

    for phone, number in [*zip(phones, [1, 1, 2], strict=True), (phones[0], 2)]:
        expect(phone.page.get_by_role("heading", level=1)).to_contain_text("walk")
        with phone.page.expect_response("**/vote"):
            choice(phone, number).click()
    expect(projector.page.locator(".question")).to_contain_text("3 votes")
    expect(projector.page.locator(".question data")).to_have_count(0)
    expect(projector.progress).to_contain_text("0 steps")
    expect(phones[0].page.locator(".frame").first).to_have_css("filter", re.compile("blur"))

    projector.press("Show the votes")
    for tab in (projector, phones[0]):
        expect(choice(tab, 1).locator("data")).to_have_text("1")
        expect(choice(tab, 2).locator("data")).to_have_text("2")
        expect(tab.page.locator(".question .right")).to_have_count(0)
        tab.page.add_script_tag(path=AXE)
        assert tab.page.evaluate(SERIOUS_FINDINGS) == []
    projector.slider("Speed").press("Home")  # so that it cannot finish during the test
    projector.press("Run the experiment")
    experiment = projector.page.get_by_role("button", name="Run the experiment")
    expect(experiment).to_be_disabled()
    expect(phones[0].progress).to_have_text(re.compile(r"· [1-9][\d,]* steps"))
    expect(phones[0].page.locator(".frame").first).to_have_css("filter", "none")
    projector.press("Pause")
    expect(experiment).to_be_enabled()
    projector.press("Reveal the answer")
    expect(phones[0].page.locator(".question .right")).to_have_count(1)


def test_a_vote_outlasts_a_reload_a_refused_change_and_another_presenters_tab(hall, new_tab):
    projector, join = hall
    phone = join()
    expect_class_of(projector, 1)
    projector.page.goto("about:blank")  # a scene that loads afresh waits for votes too
    projector.open("walk")
    expect(phone.page.get_by_text("Tap your prediction")).to_be_visible()
    choice(phone, 2).click()
    expect(projector.page.locator(".question")).to_contain_text("1 vote")

    phone.page.reload()
    expect(choice(phone, 2)).to_have_attribute("aria-pressed", "true")
    projector.page.reload()
    expect(projector.page.locator(".question")).to_contain_text("1 vote")
    projector.press("Step")
    expect(phone.progress).to_contain_text("1 episode ")

    other = present(new_tab(projector.site))
    other.open("chain")
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("chain")
    expect(projector.page.locator(".question")).not_to_contain_text("vote")
    projector.page.get_by_role("heading", level=1).click()
    expect(projector.page.locator(".question")).to_contain_text("1 vote")

    phone.expects_failed_requests = True
    phone.page.route("**/vote", lambda route: route.fulfill(status=409, json={"detail": "late"}))
    choice(phone, 1).click()
    expect(phone.notice).to_contain_text("not counted")
    expect(choice(phone, 2)).to_have_attribute("aria-pressed", "true")

    projector.press("Show the votes")
    expect(choice(phone, 2).locator("data")).to_have_text("1")
    projector.page.reload()
    expect(choice(projector, 2).locator("data")).to_have_text("1")


def test_a_follower_draws_every_scene_without_asking_the_server_anything(hall, presenter):
    projector, join = hall
    phone = join()
    expect_class_of(projector, 1)
    projector.page.set_viewport_size({"width": 360, "height": 400})  # less to paint
    for entry in (s for lesson in presenter.get("/api/lessons").json() for s in lesson["scenes"]):
        projector.page.goto(f"{projector.site}/{entry['url']}")
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(entry["title"])
        if projector.page.locator(".transport").count():
            projector.press("Step")
            expect(phone.progress).to_have_text(re.compile("[1-9]"))
        phone.page.wait_for_function(EVERY_PANEL_IS_DRAWN)
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360, entry["id"]
        assert not re.search("NaN|undefined", phone.page.inner_html("main")), entry["id"]
        assert phone.console_errors == phone.exceptions == [], entry["id"]
    assert [url for url in phone.requests if "/api/runs" in url] == []


def test_a_link_to_anothers_run_is_read_only_and_no_students_text_is_projected(hall, visitor):
    projector, _ = hall
    run = launch(visitor(), ENDLESS, paused=True, name="A student’s words")
    guest = projector.page.context.browser.new_page(reduced_motion="reduce")
    guest.goto(f"{projector.site}/#/run/{run.split('/')[-1]}")
    expect(guest.get_by_text("Only its owner can control this run")).to_be_visible()
    expect(guest.get_by_role("button", name="Play")).to_have_count(0)
    guest.close()

    projector.page.goto(f"{projector.site}/#/history")
    expect(projector.page.get_by_role("region", name="Runs")).to_contain_text("None yet")


def test_the_class_carries_on_after_a_restart(new_tab, start_server, tmp_path):
    def start(port=None):
        return start_server("--token", TOKEN, data=tmp_path, port=port)

    server = start()
    projector, phone = present(new_tab(server.url)), new_tab(server.url)
    projector.expects_failed_requests = phone.expects_failed_requests = True
    phone.page.goto(f"{server.url}/#/follow")
    expect_class_of(projector, 1)
    projector.open("walk")
    projector.press("Step")
    choice(phone, 2).click()
    expect(projector.page.locator(".question")).to_contain_text("1 vote")
    expect(phone.progress).to_contain_text("1 episode ")

    server.stop()
    expect(phone.notice).to_contain_text("Reconnecting")
    with start(server.port).client() as api:
        api.headers["Authorization"] = f"Bearer {TOKEN}"
        eventually(lambda: api.get("/api/hall").json()["tally"][:2] == [0, 1])

    expect(projector.notice).not_to_contain_text("Reconnecting")
    projector.press("Step")
    expect(phone.progress).to_contain_text("2 episodes")
    expect(phone.notice).not_to_contain_text("Reconnecting")
