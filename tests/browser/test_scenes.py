"""Each scene draws, learns, and shows what it claims."""

import re
from itertools import cycle

from playwright.sync_api import expect

from browser.checks import AXE, EVERY_PANEL_IS_DRAWN, FITS, SERIOUS_FINDINGS


def number_after(words, text):
    return float(re.search(rf"{words} ([\d.]+\d)", text).group(1))


def test_the_gallery_leads_to_a_scene_that_is_already_learning(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("")

    tab.page.get_by_role("link", name=re.compile(r"\d Mountain car")).click()

    expect(tab.progress).to_have_text(re.compile(r"episodes? · [1-9][\d,]* steps$"))
    speed = tab.slider("Speed")
    expect(speed).not_to_have_value(speed.input_value())


def test_tile_coding_approaches_its_target(tab):
    tab.open("tilings?tilings=8&tiles=8")
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 sample")
    tab.expect_summary("Error", "now")
    first = number_after("now", tab.summary("Error"))

    tab.finish()

    tab.expect_drawn(6)
    assert number_after("now", tab.summary("Error")) < first / 4


def test_the_walk_ends_near_the_exact_limit(tab):
    tab.open("walk")
    tab.finish()

    tab.expect_drawn(3)
    # 0.0544 is solved from the model. A constant step size stays a little above.
    tab.expect_summary("Value error", r"MC: now 0\.0[56]\d*, limit 0\.0544\.")


def test_the_car_learns_the_way_home(tab):
    tab.open("car")
    tab.finish()

    tab.expect_drawn(4)
    # Good policies take about 110 steps; an untrained one takes over 1,000.
    assert 80 < number_after("now", tab.summary("Steps per episode")) < 200


def test_the_chain_is_solved_by_iteration_four_as_its_note_says(tab):
    tab.open("chain")
    for iteration in range(1, 5):
        tab.expect_summary("Greedy policy", "wrong in states")
        tab.press("Step")
        expect(tab.progress).to_contain_text(f"iteration {iteration}")

    tab.expect_summary("Greedy policy", "is optimal")
    tab.expect_drawn(4)
    tab.finish("converged")
    tab.expect_summary("Greedy policy", "is optimal")


def test_a_scene_is_finished_only_when_all_its_runs_are(tab):
    tab.open("lstd?samples=300")
    tab.finish()

    assert "from 300 samples" in tab.summary("LSTD’s matrix")


def test_divergence_is_shown_as_a_result(tab):
    tab.open("car?alpha=3")
    tab.finish("diverged")

    expect(tab.notice).to_have_text(re.compile(r"Sarsa diverged\. .* step [\d,]+\. .*α"))
    tab.expect_drawn(4)
    assert not re.search("NaN|Infinity", tab.page.locator("main").inner_html())


def test_every_card_in_the_gallery_gets_its_picture(new_tab):
    tab = new_tab(height=6000)
    tab.open("")

    tab.page.wait_for_function("!document.querySelector('.thumbnail:empty')", timeout=120_000)


def turn(knob):
    """Moves a slider by one stop, picks another option, or raises a number by one."""
    if knob.get_by_role("radio").count():
        knob.get_by_role("radio", checked=False).first.click()
        return
    field = knob.locator("input")
    is_at_top = field.input_value() == field.get_attribute("max")
    field.press("ArrowDown" if is_at_top else "ArrowUp")


def test_every_scene_draws_fits_a_projector_and_answers_its_knobs(tab, api):
    page = tab.page
    page.add_init_script(path=AXE)
    projectors = cycle([{"width": 1024, "height": 768}, {"width": 1280, "height": 720}])
    for entry in (scene for lesson in api.get("/api/lessons").json() for scene in lesson["scenes"]):
        page.goto(f"{tab.site}/{entry['url']}")
        expect(page.get_by_role("heading", level=1)).to_have_text(entry["title"])
        for knob in page.locator(".knobs > *").all():
            address = page.url
            turn(knob)
            expect(page).not_to_have_url(address)
        if page.locator(".transport").count():
            tab.press("Play")
            expect(tab.progress.first).to_have_text(re.compile("[1-9]"))
        page.wait_for_function(EVERY_PANEL_IS_DRAWN)

        # Both sizes, with one resize: the next scene opens in the size that this one is left in.
        assert page.evaluate(FITS), entry["id"]
        page.set_viewport_size(next(projectors))
        assert page.evaluate(FITS), entry["id"]
        assert page.evaluate(SERIOUS_FINDINGS) == [], entry["id"]
        assert not re.search("NaN|undefined|refused", page.inner_html("main")), entry["id"]
        assert tab.console_errors == tab.exceptions == [], entry["id"]
