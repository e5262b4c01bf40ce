"""Batch methods in the workbench, on our problems and on a user's own file."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from specs import spec

# From state 0, `stay` pays 1 and ends; `go` leads to state 1, where `go` pays 10 and ends.
LOG = """state;action;reward;next_state;done
0;stay;1,0;0;TRUE
0;go;0;1;FALSE
1;go;10;1;TRUE
1;stay;0;1;TRUE
"""

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "log.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_singular_system_is_shown_and_can_be_mended(tab):
    tab.open_runs(spec("chain_walk", "table", ("lspi", {"ridge": 0, "data": {"steps": 20}})))
    tab.press("Step")

    expect(tab.notice).to_contain_text("singular")
    tab.expect_summary("The matrix", "^100 × 100, from 20 samples")

    tab.enter("data", "20000")
    expect(tab.progress).to_contain_text("paused")
    tab.finish("converged")
    tab.expect_summary("The matrix", "from 20,000 samples; condition number")
    # On a table, A is the visit counts times I − γP, whose eigenvalues lie to the right of zero.
    tab.expect_summary("Eigenvalues", r"^100 eigenvalues, with real parts from \d")
    tab.expect_summary("Greedy policy", "is optimal")


def test_only_settings_that_do_something_are_offered(tab):
    tab.open_runs(spec("chain_walk", "table", "fitted_q"))
    expect(tab.field("ridge")).to_be_visible()
    expect(tab.field("initial weights")).to_be_visible()
    expect(tab.field("updates")).to_have_count(0)

    tab.kind("Approximator").select_option("neighbors")
    expect(tab.field("initial value")).to_be_visible()
    for idle in ("ridge", "updates", "epsilon ε"):
        expect(tab.field(idle)).to_have_count(0)

    tab.kind("Approximator").select_option("network")
    tab.field("regather").select_option(label="yes")
    expect(tab.field("updates")).to_be_visible()
    expect(tab.field("epsilon ε")).to_be_visible()
    expect(tab.field("ridge")).to_have_count(0)


def test_a_long_fit_shows_its_progress_and_then_its_targets(tab):
    fitting = ("fitted_q", {"data": {"uniform": 6000}})
    tab.open_runs(spec("mountain_car", ("extra_trees", {"trees": 40}), fitting, iterations=1))
    tab.expect_summary("frozen targets", "^Nothing yet")
    tab.page.evaluate("""new MutationObserver(() => {
        window.sawProgress ||= Boolean(document.querySelector("progress"));
    }).observe(document.body, {childList: true, subtree: true})""")

    tab.finish()

    # Every step costs 1, and Q starts at zero.
    tab.expect_summary("frozen targets", "^600 targets from −1 to −1, fitted from −1 to −1")
    assert tab.page.evaluate("window.sawProgress")
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)


def test_a_users_file_is_previewed_learnt_from_queried_and_downloaded(tab, api):
    tab.expects_failed_requests = True
    tab.open("workbench")
    broken = {
        "name": "log.csv",
        "mimeType": "text/csv",
        "buffer": LOG.replace("10", "ten").encode(),
    }
    tab.page.get_by_label("learn from a CSV").set_input_files(broken)
    expect(tab.page.get_by_role("alert")).to_have_text(re.compile(r"^log\.csv: .*row 4.*reward"))

    tab.page.evaluate(DROP, LOG)

    expect(tab.page.get_by_role("region", name="Dataset")).to_contain_text("4 transitions")
    expect(tab.field("The first transitions").get_by_role("row")).to_have_count(5)
    assert "sarsa" not in tab.options("Algorithm")
    tab.enter("gamma γ", "0.5")
    expect(tab.page.locator(".stale")).to_have_count(0)
    tab.finish("iteration")
    tab.enter("States to ask about", "0\n1")
    answers = tab.field("Answers").get_by_role("cell")
    expect(answers).to_have_text(["0", "5", "go", "1", "10", "go"])

    with tab.page.expect_download() as download:
        tab.press("Download data")
    again = api.post("/api/datasets", content=download.value.path().read_bytes()).json()
    assert (again["transitions"], sorted(again["actions"])) == (4, ["go", "stay"])
    printed = subprocess.check_output([sys.executable], input=tab.copy("Python"), text=True)
    assert printed.startswith("finished")
