"""The workbench: its forms, its links, its pictures and the code that it writes."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from specs import spec

WALK = spec("random_walk", "aggregation", ("td", {"alpha": 2e-4}), episodes=200)


def test_a_scene_opens_in_the_workbench_whose_code_is_fetched_only_then(tab):
    tab.open("walk?groups=20")
    assert not any("workbench" in url for url in tab.requests)

    tab.page.get_by_role("link", name="Open in the workbench").click()

    expect(tab.field("tiles")).to_have_value("20")
    expect(tab.field("alpha α")).to_have_value("0.00002")
    assert any("assets/workbench" in url for url in tab.requests)


def test_the_form_offers_what_fits_and_shows_the_servers_defaults(tab, api):
    combinations = api.get("/api/catalog").json()["combinations"]
    tab.open("workbench")
    expect(tab.field("alpha α")).to_have_value("0.0625")  # The book's 0.5/8.
    assert set(tab.options("Approximator")) == {
        a for e, a, _ in combinations if e == "mountain_car"
    }

    tab.kind("Environment").select_option("chain_walk")

    expect(tab.field("goals")).to_have_value("10, 41")
    assert tab.options("Algorithm") == [
        c for *ea, c in combinations if ea == ["chain_walk", "tiles"]
    ]
    assert "gradient_mc" not in tab.options("Algorithm")
    tab.enter("max steps", "1,000")
    tab.kind("Algorithm").select_option("gradient_mc")
    expect(tab.field("visits")).to_have_value("every")
    expect(tab.progress).to_have_text("0 episodes · 0 steps · paused")


def test_a_refusal_stands_beside_its_field_and_what_was_typed_is_kept(tab):
    tab.expects_failed_requests = True
    tab.open_runs(spec("mountain_car", "network", "sarsa"))

    tab.enter("hidden", "8 wide")
    tab.enter("alpha α", "0.5/100")

    expect(tab.field("hidden")).to_have_accessible_description(re.compile(r"^At \[1\]: .*integer"))
    tab.page.reload()
    expect(tab.field("hidden")).to_have_value("8, wide")
    expect(tab.field("alpha α")).to_have_value("0.005")

    tab.enter("hidden", "8 4")
    tab.toggle("Weights")
    # (2 + 1) × 8 + (8 + 1) × 4 + (4 + 1) × 3
    tab.expect_summary("Weights", "75 weights")
    expect(tab.field("hidden")).to_have_attribute("aria-invalid", "false")


def test_a_problem_typed_as_tables_is_solved(tab):
    tab.expects_failed_requests = True
    tab.open_runs(spec(("finite", {"gamma": 0.5}), "table", ("td", {"expected": True})))

    tab.enter("transitions", "0\t1\n\n1/2\t1/3")
    tab.enter("rewards", "3\n0")
    expect(tab.field("transitions")).to_have_accessible_description(re.compile(r"\[1\].*add up"))
    tab.enter("transitions", "0 1\n\n1 0")
    tab.expect_summary("Weights", "2 weights")
    tab.finish()

    # v₁ = 3 + v₂/2 and v₂ = v₁/2.
    tab.expect_summary("Values", "from 2 to 4, as bars")


def test_compared_runs_share_a_transport_and_a_link(new_tab):
    first, second = new_tab(), new_tab()
    first.open_runs(WALK)
    first.press("Add a run")
    first.kind("Algorithm").select_option("gradient_mc")
    first.enter("states", "500")
    first.toggle("Weights")
    expect(first.page.locator(".legend")).to_contain_text("Gradient MC")
    expect(first.page.locator(".stale")).to_have_count(0)
    first.press("Step")
    expect(first.progress).to_contain_text(["1 episode", "1 episode"])

    second.page.goto(first.page.url)

    second.expect_drawn(3)
    expect(second.field("states")).to_have_value("500")
    second.press("Step")
    expect(second.progress).to_have_text(first.progress.all_inner_texts())


@pytest.mark.parametrize(
    ("run", "summaries"),
    [
        (
            spec(("target", {"dimensions": 2}), "rbf", "gradient_mc", episodes=500),
            {
                "Values": "^A surface",
                "Learned values": "^Heatmap",
                "True values": "−0.998 to 0.998",
            },
        ),
        (
            spec("maze", "polynomial", "q_learning", steps=1),
            {"The maze": "1 ghost and 2[56] pieces of food", "Weights": "weights"},
        ),
        (
            spec("chain_walk", "rbf", "sarsa", steps=500),
            {"Action values": "^Q runs", "Greedy policy": "wrong in states"},
        ),
    ],
    ids=["plane", "maze", "line"],
)
def test_the_pictures_suit_the_problem(tab, run, summaries):
    tab.open_runs(run)
    tab.finish()

    tab.expect_drawn(4)
    for title, pattern in summaries.items():
        tab.expect_summary(title, pattern)


def test_a_slice_is_the_servers_over_the_chosen_axes(tab, api):
    with tab.page.expect_response("**/api/runs") as launch:
        tab.open_runs(spec("cart_pole", "tiles", "sarsa", episodes=30))
    tab.finish()
    tab.expect_summary("The pole", "The cart is at position")

    tab.page.get_by_label("First axis").select_option("position")
    tab.enter("The state that the slice passes through", "0 0 0.1 0")

    asked = {"plane": [0, 3], "state": [0, 0, 0.1, 0]}
    values = api.post(f"/api/runs/{launch.value.json()['id']}/slice", json=asked).json()["values"]
    tab.expect_summary("Values, in a slice", rf"peaks at {max(map(max, values)):.3g}\. ")


def test_divergence_keeps_its_last_picture_and_says_why(tab):
    tab.open_runs(spec("baird", "matrix", ("td", {"alpha": 0.05}), steps=100_000))
    tab.finish("diverged")

    expect(tab.notice).to_have_text(re.compile(r"TD diverged\. .*off-policy"))
    tab.expect_drawn(3)
    assert not re.search("NaN|Infinity", tab.page.locator("main").inner_html())


def test_copied_code_runs_the_same_run(tab, api):
    tab.open_runs({**WALK, "algorithm": {"kind": "td", "expected": False, "trace": None}})
    tab.finish()
    steps = int(re.search(r"([\d,]+) steps", tab.progress.inner_text())[1].replace(",", ""))

    reply = subprocess.check_output(["sh"], input=tab.copy("curl"), text=True)
    printed = subprocess.check_output([sys.executable], input=tab.copy("Python"), text=True)

    assert api.get(f"/api/runs/{json.loads(reply)['id']}?wait=60").json()["steps"] == steps
    assert printed.startswith(f"finished {steps} ")


def test_typed_text_stays_text(tab):
    text = 'it\'s <i>"$HOME"</i> `echo` \\ é'
    tab.expects_failed_requests = True
    tab.open("workbench")
    tab.enter("seed", text)

    echoed = subprocess.check_output(
        ["sh"], input=f'curl() {{ printf %s "$5"; }}\n{tab.copy("curl")}', text=True
    )
    names = {}
    exec(tab.copy("Python").split("results =")[0], names)

    assert json.loads(echoed)["seed"] == names["specs"][0]["seed"] == text


def test_a_run_launched_elsewhere_is_watched_steered_and_left_alone(tab, api):
    tab.expects_failed_requests = True
    run = api.post("/api/runs", json={**WALK, "paused": True}).json()["id"]
    tab.open(f"run/{run}")
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 episode")
    api.post(f"/api/runs/{run}/step", json={"episodes": 2})
    expect(tab.progress).to_contain_text("3 episodes")
    api.patch(f"/api/runs/{run}", json={"algorithm": {"alpha": 0.125}})
    expect(tab.field("alpha α")).to_have_value("0.125")

    tab.open("workbench")
    expect(tab.progress).to_contain_text("0 steps")
    assert api.get(f"/api/runs/{run}").json()["status"] == "paused"

    tab.open(f"run/{run}")
    expect(tab.progress).to_contain_text("3 episodes")
    api.delete(f"/api/runs/{run}")
    expect(tab.notice).to_contain_text("no run with this id")


def test_an_example_opens_and_going_back_restores_what_was_there(tab, api):
    example = api.get("/api/catalog").json()["examples"][0]
    tab.open_runs(WALK)

    tab.field("Examples").select_option(label=example["title"])

    expect(tab.progress).to_have_count(len(example["runs"]))
    tab.page.go_back()
    expect(tab.field("stop")).to_have_value("200")


def test_a_broken_link_is_named_and_replaced(tab):
    tab.open('workbench?runs=[{"environment":{"kind":"constructor"}}]&show=x&slice=3')

    expect(tab.notice).to_contain_text("The link must hold 1 to 4 runs")
    tab.expect_drawn(4)
