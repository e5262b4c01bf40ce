"""Each scene draws, learns, and shows what it claims."""

import re

import pytest
from playwright.sync_api import expect


def number_after(words, text):
    return float(re.search(rf"{words} ([\d.]+\d)", text).group(1))


def test_the_gallery_leads_to_a_scene_that_is_already_learning(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("")
    tab.expect_drawn(4)

    tab.page.get_by_role("link", name="Mountain car").click()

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


def test_the_walk_ends_near_the_exact_limits(tab):
    tab.open("walk")
    tab.finish()

    tab.expect_drawn(5)
    # 0.0544 and 0.117 are solved from the model. A constant step size stays a little above.
    tab.expect_summary(
        "Value error",
        r"MC: now 0\.0[56]\d*, limit 0\.0544\. TD: now 0\.1[12]\d*, limit 0\.117\.",
    )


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


def test_divergence_is_shown_as_a_result(tab):
    tab.open("car?alpha=3")
    tab.finish("diverged")

    expect(tab.notice).to_have_text(re.compile(r"Sarsa diverged\. .* step [\d,]+\. .*α"))
    tab.expect_drawn(4)
    assert not re.search("NaN|Infinity", tab.page.locator("main").inner_html())


@pytest.mark.parametrize("scene", ["tilings", "walk", "car", "chain"])
def test_the_server_accepts_both_ends_of_every_knob(tab, scene):
    # Streaming would have the server solve for the exact limit at every setting passed through.
    tab.page.route_web_socket(re.compile("/stream"), lambda _: None)
    with tab.page.expect_response("**/api/runs"):
        tab.page.goto(f"{tab.site}/#/{scene}")
    for end, key in [("min", "Home"), ("max", "End")]:
        for knob in tab.page.locator(".knobs").get_by_role("slider").all():
            if knob.input_value() == knob.get_attribute(end):
                continue
            with tab.page.expect_response("**/api/runs") as launch:
                knob.press(key)
            assert launch.value.status == 201
