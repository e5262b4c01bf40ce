"""Studies against plain loops over `valuescope.run`."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import valuescope
from specs import advance, spec, start
from valuescope import SpecError, limits
from valuescope.runs.encoding import to_json
from valuescope.studies import study as engine
from valuescope.studies.figures import StudyPanel, draw, figures
from valuescope.studies.plan import variants_of

SHORT_WALK = ("random_walk", {"states": 19, "jump": 1})
RUNS = [
    spec(SHORT_WALK, "table", ("td", {"lambda": 0.8, "trace": "true_online"}), episodes=10),
    spec(SHORT_WALK, "table", ("gradient_mc", {"visits": "first"}), episodes=30),
    spec("random_walk", ("tiles", {"offsets": "random"}), "tdc", episodes=1003),
    spec("mountain_car", "tiles", ("sarsa", {"n": 4, "epsilon": 0.1}), episodes=3),
    spec("mountain_car", "aggregation", "mc_control", episodes=2),
    spec("cart_pole", "network", "q_learning", episodes=10),
    spec("chain_walk", "table", "td", steps=1234),
    spec("gymnasium", ("polynomial", {"degree": 1}), "sarsa", episodes=3),
    spec("chain_walk", "rbf", ("fitted_q", {"data": {"steps": 500}}), iterations=4),
]


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["algorithm"]["kind"])
@settings(max_examples=2)
@given(st.integers(0, 1000))
def test_a_study_is_the_mean_of_its_runs_with_a_t_interval(run, seed):
    (result,) = valuescope.study({"run": run | {"seed": seed}, "seeds": 9})["results"]
    runs = [valuescope.run(run | {"seed": seed + k})["curves"] for k in range(9)]
    assert result["curves"].keys() == runs[0].keys()
    for name, band in result["curves"].items():
        x, Y = runs[0][name]["x"], np.array([curves[name]["y"] for curves in runs])
        half = stats.t.ppf(0.975, 8) * Y.std(axis=0, ddof=1) / 3
        assert band["x"].tolist() == x.tolist()
        assert band["mean"] == pytest.approx(Y.mean(axis=0))
        assert band["high"] - band["mean"] == pytest.approx(half, abs=1e-9)
        assert band["mean"] - band["low"] == pytest.approx(half, abs=1e-9)
        assert result["averages"][name]["mean"] == pytest.approx(
            np.average(Y.mean(axis=0), weights=np.diff(x, prepend=0))
        )


def test_settings_are_crossed_and_defaults_follow_each_combination():
    run = spec("random_walk", "tiles", "td", episodes=5)
    variants = [{"label": "TD"}, {"label": "MC", "algorithm": {"kind": "gradient_mc"}}]
    findings = valuescope.study(
        {"run": run, "seeds": 1, "variants": variants, "vary": {"approximator.tilings": [1, 16]}}
    )
    pairs = [
        (r["settings"]["label"], r["settings"]["approximator.tilings"]) for r in findings["results"]
    ]
    assert pairs == [("TD", 1), ("TD", 16), ("MC", 1), ("MC", 16)]
    alone = valuescope.run(
        spec("random_walk", ("tiles", {"tilings": 16}), "gradient_mc", episodes=5)
    )
    assert (
        findings["results"][3]["curves"]["value_error"]["mean"].tolist()
        == alone["curves"]["value_error"]["y"].tolist()
    )


def test_diverged_runs_are_counted_and_named():
    run = spec(SHORT_WALK, "table", ("td", {"lambda": 1, "alpha": 0.6}), episodes=3)
    (result,) = valuescope.study({"run": run, "seeds": 40})["results"]
    diverged = [
        seed for seed in range(40) if valuescope.run(run | {"seed": seed})["status"] == "diverged"
    ]
    assert 0 < len(diverged) < 40
    assert (result["diverged"]["seeds"], result["runs"]) == (diverged, 40 - len(diverged))
    assert "α" in result["diverged"]["reason"]


def test_runs_of_unequal_length_share_only_what_all_reach():
    run = spec(SHORT_WALK, "table", "td", steps=2000)
    (result,) = valuescope.study({"run": run, "seeds": 8})["results"]
    fewest = min(valuescope.run(run | {"seed": seed})["episodes"] for seed in range(8))
    assert result["curves"]["rms_error"]["x"].tolist() == list(range(1, fewest + 1))


def test_a_policy_iteration_that_has_ended_holds_its_last_value():
    run = spec("chain_walk", "rbf", "lspi", iterations=20)
    (result,) = valuescope.study({"run": run, "seeds": 4})["results"]
    ends = [valuescope.run(run | {"seed": seed})["metrics"]["sup_error"] for seed in range(4)]
    assert result["curves"]["sup_error"]["mean"][19] == pytest.approx(np.mean(ends))


def test_every_member_makes_the_studys_edits():
    run, last = spec(SHORT_WALK, "table", "td", episodes=10), []
    for seed in range(3):
        learning = advance(start(SHORT_WALK, "table", "td", seed=seed, episodes=10), steps=50)
        learning.edit({"lambda": 0.9})
        last.append(advance(learning).snapshot()["metrics"]["rms_error"])
    (result,) = valuescope.study({"run": run, "seeds": 3, "edits": learning.edits.made})["results"]
    assert result["curves"]["rms_error"]["mean"][-1] == pytest.approx(np.mean(last))


def test_how_members_are_shared_out_never_changes_a_digit(monkeypatch):
    written = {"run": RUNS[0], "seeds": 60, "vary": {"algorithm.alpha": [0.1, 0.5]}}
    usual = to_json(valuescope.study(written))
    monkeypatch.setattr(engine, "_MOST_IN_A_TASK", 7)
    assert to_json(valuescope.study(written)) == usual


@pytest.mark.parametrize(
    ("changes", "field", "advice"),
    [
        ({"vary": {"algorithm.alhpa": [1]}}, "vary.algorithm.alhpa", "`alpha`"),
        ({"vary": {"algorithm.alpha": [0.1, -1]}}, "vary.algorithm.alpha", "-1"),
        ({"vary": {"alpha": [1]}}, "vary.alpha", "`algorithm.alpha`"),
        ({"vary": {"algorithm.kind.x": [1]}}, "vary.algorithm.kind.x", "no settings"),
        ({"vary": {"algorithm.alpha": []}}, "vary.algorithm.alpha", "at least 1"),
        ({"run": {"approximator": {"kind": "table"}}}, "run.algorithm", "required"),
        ({"vary": {"algorithm.alpha": [1] * 40, "algorithm.n": [1] * 40}}, "vary", "1,000"),
        ({"seeds": limits.STUDY_RUNS, "vary": {"algorithm.n": [1, 2]}}, "seeds", "10,000,000"),
    ],
)
def test_a_bad_study_names_its_field(changes, field, advice):
    with pytest.raises(SpecError) as caught:
        valuescope.study({"run": RUNS[0]} | changes)
    assert caught.value.field == field
    assert advice in caught.value.message


def test_every_figures_runs_can_be_launched():
    assert list(figures()) == [
        "9.1",
        "9.2",
        "9.5",
        "9.8",
        "9.10",
        "9.11",
        "10.1",
        "10.2",
        "10.3",
        "10.4",
        "11.2",
        "12.6",
        "12.8",
    ]
    for panel in (panel for figure in figures().values() for panel in figure.panels):
        if isinstance(panel, StudyPanel):
            labels = {
                v.settings["label"] for v in variants_of(panel.study, None, engine.PythonSpec)
            }
            assert {number.line for number in panel.published} <= labels
        else:
            assert [run["label"] for run in draw(panel)["runs"]] == list(panel.runs)


@pytest.mark.parametrize(("name", "panel"), [("9.2", 1), ("10.2", 0), ("10.3", 0), ("11.2", 0)])
def test_figures_agree_with_the_book(name, panel):
    comparisons = draw(figures()[name].panels[panel])["comparisons"]
    # The published numbers are read off the plots, to a few percent.
    assert [c["ours"] for c in comparisons] == pytest.approx(
        [c["published"] for c in comparisons], rel=0.04
    )
    assert comparisons
