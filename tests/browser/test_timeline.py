"""The timeline: knobs, rewinding, forks, the microscope, files, the history and a crash."""

import json
import re
import struct

import numpy as np
import pytest
from playwright.sync_api import expect

from serving import eventually
from specs import spec

WALK = spec("random_walk", "aggregation", ("td", {"alpha": 0.1}), episodes=40)

# State 1 leads to 2 with a reward of 3, and 2 leads back with none.
LOOP = {"gamma": 0.5, "transitions": [[[0, 1]], [[1, 0]]], "rewards": [[3], [0]], "start": [1, 0]}


def launch(api, run, **labels):
    """The id of a run that has come to its end."""
    run_id = api.post("/api/runs", json=run | labels).raise_for_status().json()["id"]
    api.get(f"/api/runs/{run_id}?wait=60")
    return run_id


def formulas(tab, selector):
    """KaTeX keeps the TeX of what it shows."""
    return tab.page.locator(f"{selector} annotation")


def test_a_live_knob_edits_the_run_and_is_marked_on_its_curves(tab, api):
    tab.expects_failed_requests = True
    with tab.page.expect_response("**/api/runs") as launched:
        tab.open_runs(WALK)
    tab.press("Step")
    tab.press("Step")
    expect(tab.progress).to_contain_text("2 episodes")

    tab.enter("alpha α", "-1")
    expect(tab.field("alpha α")).to_have_attribute("aria-invalid", "true")
    tab.enter("alpha α", "0.05")

    tab.expect_summary("Value error", "α = 0.05 from 2")
    expect(tab.field("alpha α")).to_have_attribute("aria-invalid", "false")
    run = api.get(f"/api/runs/{launched.value.json()['id']}").json()
    assert [(e["episodes"], e["algorithm"]) for e in run["edits"]] == [(2, {"alpha": 0.05})]

    with tab.page.expect_response("**/api/runs") as relaunched:
        tab.press("Reset")
    assert relaunched.value.json()["spec"]["algorithm"]["alpha"] == 0.05


def test_a_link_shows_the_moment_that_was_scrubbed_to_and_keeps_the_run(new_tab, api):
    tab, other = new_tab(), new_tab()
    tab.open_runs(WALK)
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 episode ")
    steps, then = tab.slider("Timeline").input_value(), tab.summary("Values")
    tab.finish()
    now = tab.summary("Values")

    tab.slider("Timeline").fill(steps)
    expect(tab.progress).to_have_text(f"1 episode · {steps} steps · paused")
    assert tab.summary("Values") == then != now

    tab.press("Link")
    expect(tab.page.get_by_text("kept in the history")).to_be_visible()
    link = tab.field("The link").input_value()
    tab.page.get_by_role("link", name="history").click()
    expect(tab.field("Name")).to_have_attribute("placeholder", "Random walk: TD")
    other.page.goto(link)
    expect(other.picture("Values")).to_have_attribute("aria-label", then)
    other.press("Back to live")
    expect(other.picture("Values")).to_have_attribute("aria-label", now)


def test_scrubbing_asks_for_one_moment_at_a_time(tab, api):
    tab.open(f"run/{launch(api, WALK)}")
    held = []
    tab.page.route("**/snapshot?*", lambda route: held.append(route))

    for position in ("10", "20", "30", "40"):
        tab.slider("Timeline").fill(position)
    with tab.page.expect_request("**/snapshot?step=40"):
        (first,) = held
        first.continue_()
    tab.page.unroute("**/snapshot?*")

    expect(tab.progress).to_contain_text("40 steps")
    assert sum("snapshot" in url for url in tab.requests) == 2


def test_a_fork_opens_beside_its_original_and_takes_live_edits(tab, api):
    original = launch(api, WALK)
    tab.open(f"run/{original}?step=100")
    expect(tab.progress).to_contain_text("100 steps")

    tab.press("Fork")
    tab.page.get_by_role("dialog").get_by_label("alpha α").fill("0.01")
    tab.press("Start the fork")

    legend = tab.page.locator(".legend li > b")
    expect(legend).to_have_text(["α = 0.1", "α = 0.01"])
    tab.enter("lambda λ", "0.5")
    expect(legend.last).to_contain_text("λ = 0.5")
    (fork,) = [run for run in api.get("/api/runs").json() if run["parent"] == original]
    assert [(e["steps"], e["algorithm"]) for e in fork["edits"]] == [
        (100, {"alpha": 0.01, "lambda": 0.5})
    ]


def test_the_microscope_shows_updates_worked_by_hand(tab):
    tab.open_runs(spec(("finite", LOOP), "table", ("td", {"alpha": 0.5})))
    tab.press("Microscope")
    tab.press("Next")
    tab.press("Next")

    # The first step made v̂(1) = 0.5 × 3, and the second looks ahead to that.
    expect(formulas(tab, ".working")).to_contain_text(r"0 + 0.5 \times 1.5 = 0.75")
    expect(tab.field("The transition")).to_have_text(re.compile("^S2.*R0S′1$"))
    expect(formulas(tab, "[aria-current]")).to_contain_text(r"\alpha\,\delta")
    tab.expect_summary("Change in the weights", r"1 nonzero, at 0\.375")
    tab.expect_summary("The change in every", r"from 0 to 0\.375")

    tab.press("Previous")
    expect(formulas(tab, ".working")).to_contain_text(r"\delta &= 3 - 0 = \boxed{3}")


@pytest.mark.parametrize(
    ("algorithm", "lit"),
    [("gradient_mc", "Take"), (("sarsa", {"n": 2}), "[G -"), (("td", {"expected": True}), r"\mu")],
)
def test_the_microscope_lights_the_line_that_a_step_came_to(tab, api, algorithm, lit):
    tab.open(f"run/{launch(api, spec('random_walk', 'aggregation', algorithm, steps=3))}")

    tab.press("Microscope")

    expect(formulas(tab, "[aria-current]")).to_contain_text(lit)
    expect(tab.page.locator(".katex-error")).to_have_count(0)


def test_the_microscope_steps_through_the_phases_of_an_iteration(tab, api):
    run_id = launch(api, spec("chain_walk", "rbf", "lspi", iterations=2))
    before, after = (api.get(f"/api/runs/{run_id}/snapshot?iteration={i}").json() for i in (1, 2))
    changed = np.count_nonzero(np.subtract(before["policy"], after["policy"]))
    tab.open(f"run/{run_id}")
    tab.press("Microscope")
    dialog = tab.page.get_by_role("dialog")

    dialog.get_by_role("radio", name="Matrix").click()
    expect(dialog).to_contain_text(f"summed over {after['system']['samples']:,} samples")
    dialog.get_by_role("radio", name="Policy").click()
    expect(dialog).to_contain_text(f"changed in {changed} of the 50 states")
    expect(formulas(tab, "[aria-current]")).to_contain_text(r"\arg\max")


def test_a_moment_downloads_as_slides_and_files_and_comes_back_in_the_history(tab, api, tmp_path):
    tab.expects_failed_requests = True
    run_id = launch(api, WALK)
    weights = api.get(f"/api/runs/{run_id}/snapshot?step=500").json()["weights"]
    tab.open(f"run/{run_id}?step=500")
    expect(tab.progress).to_contain_text("500 steps")

    for button in tab.page.get_by_role("button", name="Save as a slide").all():
        assert struct.unpack(">II", tab.download(button).read_bytes()[16:24]) == (1920, 1080)
    tab.press("Download")
    assert "value_error" in tab.download("Curves").read_text()
    assert len(tab.download("Values").read_text().splitlines()) == 1 + 1000
    with np.load(tab.download("Weights")) as arrays:
        assert arrays["weights"].tolist() == weights
    homework = tmp_path / "homework.json"
    homework.write_text(
        json.dumps(json.loads(tab.download("Whole run").read_text()) | {"name": "Ada"})
    )

    tab.page.goto(f"{tab.site}/#/history")
    chooser = tab.page.locator("[type=file]")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"notes"})
    expect(tab.notice).to_contain_text("this is not JSON")
    chooser.set_input_files(homework)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Ada")
    expect(tab.progress).to_contain_text("500 steps")


def test_the_history_names_reopens_and_deletes_runs(tab, api):
    name = "<img src=x> & `co`"
    launch(api, WALK, ephemeral=True)
    run_id = launch(api, WALK)
    tab.page.goto(f"{tab.site}/#/history")

    tab.enter("Name", name)
    eventually(lambda: api.get(f"/api/runs/{run_id}").json()["name"] == name)
    tab.page.get_by_role("link", name="Open").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(name)

    tab.page.go_back()
    tab.press("Delete")
    tab.press("Delete for good")
    expect(tab.page.get_by_role("region", name="Runs")).to_contain_text("None yet")
    assert api.get(f"/api/runs/{run_id}").status_code == 404


def test_the_history_says_what_is_not_being_saved(tab, api):
    launch(api, WALK)
    health = api.get("/api/health").json() | {"storing": False}
    runs = [run | {"unsaved": "the disk is full"} for run in api.get("/api/runs").json()]
    tab.page.route("**/api/health", lambda route: route.fulfill(json=health))
    tab.page.route("**/api/runs?*", lambda route: route.fulfill(json=runs))

    tab.page.goto(f"{tab.site}/#/history")

    expect(tab.notice).to_contain_text("cannot be written")
    expect(tab.page.get_by_role("listitem")).to_contain_text("Not saved: the disk is full")


def test_the_page_rejoins_its_run_after_a_crash(new_tab, start_server, tmp_path):
    server = start_server(data=tmp_path)
    tab = new_tab(server.url)
    tab.expects_failed_requests = True
    tab.open_runs(WALK)
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 episode ")
    tab.enter("alpha α", "0.05")
    with tab.page.expect_response("**/step"):
        tab.press("Step")

    server.process.kill()
    expect(tab.notice).to_contain_text("Reconnecting")
    tab.expect_summary("Values", "estimates run from")
    start_server(port=server.port, data=tmp_path)
    expect(tab.notice).not_to_contain_text("Reconnecting")

    tab.press("Step")
    expect(tab.progress).to_contain_text("3 episodes")
    tab.expect_summary("Value error", "α = 0.05 from 1")
    assert tab.requests.count(f"{tab.site}/api/runs") == 1


def test_a_run_that_the_server_has_lost_is_replayed_with_its_edits(tab, api):
    tab.expects_failed_requests = True
    with tab.page.expect_response("**/api/runs") as launched:
        tab.open_runs(WALK)
    tab.press("Step")
    expect(tab.progress).to_contain_text("1 episode ")
    tab.enter("alpha α", "0.5")
    tab.press("Step")
    expect(tab.progress).to_contain_text("2 episodes")
    lost = f"/api/runs/{launched.value.json()['id']}"
    weights = api.get(f"{lost}/snapshot").json()["weights"]

    with tab.page.expect_websocket() as stream:
        api.delete(lost)

    replayed = re.search(r"/api/runs/[^/]+", stream.value.url)[0]
    assert replayed != lost
    assert api.get(f"{replayed}/snapshot").json()["weights"] == weights


def test_a_finished_run_goes_on_being_watched_so_that_it_can_still_be_rewound(tab):
    tab.page.clock.install()
    tab.open_runs(WALK)
    tab.finish()

    # The server drops a throwaway run after a minute with no stream.
    with tab.page.expect_response(re.compile(r"runs/.*\?wait=")):
        tab.page.clock.fast_forward(30_000)
