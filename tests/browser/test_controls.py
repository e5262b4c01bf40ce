"""Playback, knobs, links, dragging and turning."""

import re

from playwright.sync_api import expect


def drag(page, picture, start, end):
    """Drags between two places, each given as shares of the picture's width and height."""
    box = picture.bounding_box()
    start, end = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    ]
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_step_play_pause_and_reset(tab):
    tab.open("car")
    expect(tab.progress).to_have_text("0 episodes · 0 steps · paused")

    tab.press("Step")
    tab.press("Step")
    expect(tab.progress).to_have_text("0 episodes · 2 steps · paused")

    tab.page.keyboard.press("Space")
    expect(tab.progress).to_have_text(re.compile(r"\d\d steps$"))
    tab.page.keyboard.press("Space")
    expect(tab.progress).to_have_text(re.compile(r"\d\d steps · paused$"))

    tab.press("Reset")
    expect(tab.progress).to_have_text("0 episodes · 0 steps · paused")


def test_a_link_carries_the_settings_and_the_seed(new_tab):
    first, second = new_tab(), new_tab()
    first.open("tilings")
    first.slider("Tilings").press("ArrowRight")
    first.page.get_by_role("radio", name="apart").check()
    first.page.get_by_label("Seed").fill("7")
    expect(first.page).to_have_url(re.compile(r"#/tilings\?tilings=6&tiles=4&drawn=apart&seed=7$"))

    second.page.goto(first.page.url)

    expect(second.page.get_by_role("radio", name="apart")).to_be_checked()
    second.expect_summary("The tilings", "^6 tilings")
    first.expect_summary("The tilings", re.escape(second.summary("The tilings")))


def test_bad_settings_in_a_link_are_named_and_replaced(tab):
    tab.open("walk?groups=2.5&alpha=fast&tilings=2")

    expect(tab.notice).to_contain_text("groups must be a whole number from 2 to 50")
    expect(tab.notice).to_contain_text("alpha must be a number")
    expect(tab.page).to_have_url(re.compile(r"groups=10&tilings=2&alpha=0.00002&seed=1$"))


def test_a_link_to_no_scene_opens_the_gallery(tab):
    tab.open("nowhere")

    expect(tab.notice).to_contain_text("no scene called “nowhere”")
    expect(tab.page.get_by_role("link", name="Mountain car").first).to_be_visible()


def test_a_knob_restarts_the_run_and_leaves_a_ghost(tab):
    tab.open("tilings")
    tab.finish()
    error = re.search(r"now ([\d.]+\d)", tab.summary("Error")).group(1)

    with tab.page.expect_request(lambda request: request.method == "DELETE"):
        tab.slider("Tiles a side").press("End")

    tab.expect_summary("Error", f"previous run {error}")
    tab.expect_summary("feature vector", "^4 of 484 features")


def test_the_state_follows_the_pointer_and_the_arrow_keys(tab):
    tab.open("tilings?tilings=1&tiles=4")
    tilings = tab.picture("The tilings")

    drag(tab.page, tilings, (0.5, 0.5), (1.2, -0.1))
    tab.expect_summary("The tilings", r"\(1\.00, 1\.00\) switches on features 15\.")

    for _ in range(13):
        tilings.press("ArrowLeft")
    tab.expect_summary("The tilings", r"\(0\.74, 1\.00\) switches on features 11\.")
    tab.expect_summary("footprint", "6% of the space")


def test_a_touch_moves_the_state(new_tab):
    tab = new_tab(width=360, height=740, has_touch=True, is_mobile=True)
    tab.open("tilings?tilings=1&tiles=2")

    tab.picture("The tilings").tap(position={"x": 80, "y": 80})

    tab.expect_summary("The tilings", r"switches on features 1\.")


def test_the_surface_turns_by_pointer_and_by_keyboard(tab):
    tab.open("car")
    tab.expect_drawn(4)
    tab.page.evaluate("document.fonts.ready")

    before = tab.pixels("Cost-to-go")
    drag(tab.page, tab.picture("Cost-to-go"), (0.3, 0.5), (0.7, 0.6))
    tab.expect_redrawn("Cost-to-go", before)

    before = tab.pixels("Cost-to-go")
    tab.picture("Cost-to-go").press("ArrowLeft")
    tab.expect_redrawn("Cost-to-go", before)


def test_a_live_knob_changes_the_run_without_a_restart(tab):
    tab.open("car")
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 step")

    with tab.page.expect_request(lambda request: request.method == "PATCH") as edit:
        tab.slider("ε").press("End")
    tab.press("Step")

    assert edit.value.post_data_json == {"algorithm": {"epsilon": 0.5}}
    expect(tab.progress).to_contain_text("2 steps")


def test_a_lecture_can_be_given_from_the_keyboard(tab):
    keyboard, heading = tab.page.keyboard, tab.page.get_by_role("heading", level=1)
    tab.open("tilings")
    keyboard.press("s")
    expect(tab.progress).to_contain_text("1 sample")
    keyboard.press("r")
    expect(tab.progress).to_contain_text("0 samples")

    keyboard.press("ArrowRight")
    expect(heading).to_have_text("One tiling")
    keyboard.press("q")
    question = tab.page.get_by_role("region", name="Question")
    expect(question).to_contain_text("how many tilings")
    expect(question).not_to_contain_text(re.compile("single term|✓"))
    keyboard.press("a")
    expect(question).to_contain_text("single term")

    tab.slider("Tilings").press("ArrowRight")
    expect(tab.page).to_have_url(re.compile(r"#/one-tiling\?tilings=2"))
    keyboard.press("PageUp")
    expect(heading).to_have_text("Tile coding")

    keyboard.press("f")
    tab.page.wait_for_function("document.fullscreenElement !== null")
    keyboard.press("?")
    expect(tab.page.get_by_role("dialog", name="Keys")).to_contain_text("bare=1")


def test_the_bare_form_has_only_pictures_and_controls(tab):
    tab.open("walk?groups=20&bare=1")
    tab.slider("Groups").press("End")

    expect(tab.page).to_have_url(re.compile(r"groups=50.*bare=1$"))
    expect(tab.page.get_by_role("link")).to_have_count(0)
    tab.expect_drawn(3)


def test_the_arrow_keys_drive_the_car(tab):
    tab.open("car")
    tab.press("Drive it yourself")

    tab.page.keyboard.down("ArrowRight")

    tab.expect_summary("The car", r"position −0\.3")
    expect(tab.page).to_have_url(re.compile("#/car"))
