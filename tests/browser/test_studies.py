"""Studies and the textbook's figures."""

import re

from playwright.sync_api import expect

from serving import eventually
from specs import spec

WALK = spec("random_walk", "aggregation", ("td", {"alpha": 0.1}), episodes=10)


def expect_progress(tab, text):
    expect(tab.page.locator(".study-progress")).to_contain_text(text)


def test_a_run_is_repeated_with_its_edits_and_then_varied(tab, api):
    tab.open_runs(WALK)
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 episode ")
    tab.enter("lambda λ", "0.5")
    tab.expect_summary("Value error", "λ = 0.5 from 1")

    tab.press("100 seeds")

    expect_progress(tab, "100 of 100 runs · finished")
    (listed,) = api.get("/api/studies").json()
    assert [edit["algorithm"] for edit in listed["spec"]["edits"]] == [{"lambda": 0.5}]
    (result,) = api.get(f"/api/studies/{listed['id']}").json()["results"]
    last = result["curves"]["value_error"]["mean"][-1]
    tab.expect_summary("Value error", f"last {last:.3g}")
    assert "value_error" in tab.download("Curves as CSV").read_text()

    tab.field("Vary").select_option("algorithm.alpha")
    tab.field("A line for each").select_option("approximator.groups")
    tab.enter("Seeds", "5")
    tab.press("Run the study")

    expect_progress(tab, "75 of 75 runs · finished")
    tab.expect_summary("against α", "groups = 10: least.*groups = 20: least.*groups = 40: least")


def test_diverged_runs_are_counted_and_open_as_runs(tab, api):
    study = {"run": WALK, "seeds": 4, "vary": {"algorithm.alpha": [0.1, 1000]}, "name": "<b>Wild"}
    api.post("/api/studies", json=study).raise_for_status()
    tab.page.goto(f"{tab.site}/#/history")
    tab.page.get_by_role("link", name="Open").click()

    expect(tab.page.get_by_role("heading", level=1)).to_have_text("<b>Wild")
    expect(tab.notice).to_contain_text("4 runs diverged")
    tab.page.get_by_text("4 diverged").click()
    tab.press("seed 2")

    expect(tab.progress).to_contain_text("diverged")
    (run,) = api.get("/api/runs").json()
    assert (run["spec"]["seed"], run["spec"]["algorithm"]["alpha"]) == (2, 1000)


def test_a_study_fills_in_and_can_be_cancelled_and_resumed(tab, api):
    study = api.post("/api/studies", json={"run": WALK, "seeds": 1_000_000}).json()
    tab.open(f"study/{study['id']}")
    expect_progress(tab, re.compile(r"of 1,000,000 runs · about .* left"))
    tab.expect_summary("Value error", "mean: least")

    tab.press("Cancel")
    expect_progress(tab, "stopped")
    tab.press("Resume")
    expect_progress(tab, "left")


def test_a_figure_is_computed_when_opened_and_dropped_when_left(tab, api):
    tab.page.goto(f"{tab.site}/#/figures")
    expect(tab.page.get_by_role("listitem")).to_have_count(len(api.get("/api/figures").json()))

    tab.page.get_by_role("link", name="10.3").click()
    tab.expect_summary(
        "Each at a good", "^steps per episode by episode. n = 1: least.*n = 8: least"
    )
    assert [study["ephemeral"] for study in api.get("/api/studies").json()] == [True]

    tab.page.get_by_role("link", name="Figures").click()
    eventually(lambda: api.get("/api/studies").json() == [])


def test_a_figure_shows_the_servers_reading_of_its_study(tab, api):
    def hasten(route):
        route.continue_(post_data=route.request.post_data_json | {"seeds": 2})

    tab.page.route("**/api/studies", hasten)
    with tab.page.expect_response("**/comparisons?*") as reply:
        tab.open("figures/10.4")

    (comparison,) = reply.value.json()
    (study,) = api.get("/api/studies").json()
    results = api.get(f"/api/studies/{study['id']}").json()["results"]
    own = [r["averages"] for r in results if r["settings"]["label"] == "n = 4"]
    assert comparison["ours"] == min(averages["episode_steps"]["mean"] for averages in own)
    shown = float(tab.page.locator(".comparisons b", has_text=re.compile(r"\d")).inner_text())
    assert abs(shown - comparison["ours"]) <= 0.5  # three digits, of a few hundred
    compare = "/api/figures/{}/panels/0/comparisons?study=" + study["id"]
    assert [api.get(compare.format(name)).status_code for name in ("10.3", "9.1")] == [422, 404]


def test_curves_are_not_fetched_again_while_a_study_stands_still(tab, api):
    study = api.post("/api/studies", json={"run": WALK, "seeds": 2}).json()["id"]
    ended = api.get(f"/api/studies/{study}?wait=60").json()
    report = ended | {"status": "running", "done": 1}
    tab.page.route(f"**/api/studies/{study}?*", lambda route: route.fulfill(json=report))
    with tab.page.expect_request("**/*curves=false"):
        tab.open(f"study/{study}")

    with tab.page.expect_request("**/*curves=true"):
        report.update(ended)

    expect_progress(tab, "2 of 2 runs · finished")


def test_figures_of_single_runs_are_drawn(tab):
    for figure in ("9.8", "9.11"):
        tab.open(f"figures/{figure}")
        expect(tab.page.get_by_role("heading", level=1)).to_contain_text(figure)
        tab.expect_drawn(1)

    tab.open("figures/11.2")
    tab.expect_summary("Expected updates", r"w8: least 1, last 335\.")
