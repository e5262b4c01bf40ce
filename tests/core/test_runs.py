"""What holds for every run: the catalog's promise, repeatability, curves and divergence."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs import advance, corridor, run, spec, start, trajectory
from valuescope import SpecError, limits
from valuescope.runs.catalog import PARTS, catalog
from valuescope.runs.encoding import to_json
from valuescope.runs.launch import build
from valuescope.runs.spec import parse

OFFERED = {tuple(kinds) for kinds in catalog()["combinations"]}


@pytest.mark.parametrize("approximator", PARTS["approximator"])
@pytest.mark.parametrize("environment", PARTS["environment"])
def test_every_combination_runs_or_is_refused_with_a_reason(environment, approximator):
    for algorithm in PARTS["algorithm"]:
        if (environment, approximator, algorithm) not in OFFERED:
            with pytest.raises(
                SpecError, match=r"^(environment|approximator|algorithm)\S*: \S+ .{15}"
            ):
                start(environment, approximator, algorithm)
            continue
        complete = parse(spec(environment, approximator, algorithm))
        written = json.loads(to_json(complete))
        assert parse(written) == complete
        if data := written["algorithm"].get(
            "data"
        ):  # all of it would take minutes over the catalog
            written["algorithm"]["data"] = {way: 1 + n // 100 for way, n in data.items()}
        learning = build(parse(written))
        if learning.unit == "steps":
            snapshot = advance(learning, steps=600).snapshot()
        else:
            snapshot = advance(learning, iterations=1).snapshot()
        assert snapshot["status"] in ("running", "finished"), (algorithm, snapshot["reason"])
        assert np.isfinite(snapshot["values"]).all()


METHODS = [
    ("random_walk", "tiles", "gradient_mc"),
    ("random_walk", "fourier", ("td", {"n": 5})),
    ("random_walk", "tiles", ("td", {"lambda": 0.9, "trace": "true_online"})),
    ("baird", "matrix", "tdc"),
    ("chain_walk", "rbf", ("td", {"expected": True})),
    ("mountain_car", "tiles", ("sarsa", {"epsilon": 0.1})),
    ("mountain_car", "tiles", ("sarsa", {"lambda": 0.9})),
    ("cart_pole", "network", ("sarsa", {"lambda": 0.5})),
    ("cart_pole", "spline", "mc_control"),
    ("maze", "polynomial", "q_learning"),
]


@given(st.sampled_from(METHODS), st.lists(st.integers(0, 3000), max_size=6), st.integers(0, 2**53))
def test_pausing_and_looking_never_change_the_numbers(parts, pauses, seed):
    whole, pieces = (start(*parts, seed=seed, steps=3000) for _ in range(2))
    for step in sorted(pauses):
        advance(pieces, steps=step).snapshot()
        pieces.curves()
    ends = [
        to_json([advance(learning).snapshot(), learning.curves().by_name])
        for learning in (whole, pieces)
    ]
    assert ends[0] == ends[1]


def test_seeds_differ():
    assert not np.array_equal(
        *(run(*METHODS[0], seed=seed, episodes=5)["weights"] for seed in (1, 2))
    )


@pytest.mark.parametrize(
    "method", ["gradient_mc", ("td", {"n": 3}), ("td", {"lambda": 0.5}), "tdc"], ids=str
)
def test_prediction_methods_with_one_seed_see_the_same_episodes(method):
    walk = ("random_walk", {"max_steps": 40})
    ours, tds = (trajectory(start(walk, "tiles", m, seed=4), 300) for m in (method, "td"))
    assert to_json(ours) == to_json(tds)


def test_curves_have_every_early_episode_and_lose_no_later_one():
    result = run("random_walk", "aggregation", "td", episodes=30_000)
    x, steps = (result["curves"]["episode_steps"][axis] for axis in "xy")
    assert x[:1000].tolist() == list(range(1, 1001))
    assert (x[-1], len(x) < 1400) == (30_000, True)
    assert np.diff(x, prepend=0) @ steps == pytest.approx(result["steps"])
    exact = result["reference"]
    error = np.sqrt(exact["distribution"] @ (result["values"] - exact["values"]) ** 2)
    assert result["curves"]["value_error"]["y"][-1] == pytest.approx(error)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (("mountain_car", "tiles", ("sarsa", {"alpha": 0.5})), "below 0.125"),
        (("random_walk", "fourier", ("gradient_mc", {"alpha": 1e6})), "overshoots"),
        (("baird", "matrix", ("td", {"alpha": 0.01})), "off-policy"),
        (("baird", "matrix", ("td", {"alpha": 0.01, "expected": True})), "off-policy"),
        (("spiral", "spiral", ("td", {"alpha": 0.01, "expected": True})), "nonlinear"),
        (("cart_pole", "network", ("q_learning", {"alpha": 50})), "α"),
    ],
    ids=str,
)
def test_a_run_that_blows_up_keeps_its_last_finite_picture(parts, cause):
    result = run(*parts, steps=10**7)
    assert result["status"] == "diverged"
    assert cause in result["reason"]
    assert f"step {result['steps'] + 1:,}." in result["reason"]
    assert max(np.abs(result[name]).max() for name in ("weights", "values")) <= limits.MAGNITUDE
    assert all(np.isfinite(curve["y"]).all() for curve in result["curves"].values())
    assert run(*parts, steps=result["steps"])["weights"].tolist() == result["weights"].tolist()
    assert run(*parts, steps=result["steps"] + 1)["status"] == "diverged"


def test_monte_carlo_stores_long_episodes_up_to_a_limit():
    def loop(max_steps):
        problem = (
            "finite",
            {"transitions": [[[1]]], "rewards": [[1]], "gamma": 1, "max_steps": max_steps},
        )
        return run(problem, "table", ("gradient_mc", {"alpha": 1, "visits": "first"}), episodes=1)

    assert loop(70_000)["weights"] == [70_000]
    with pytest.raises(SpecError, match="max_steps"):
        loop(limits.STORED_STEPS + 1)


def finite(**changes):
    kind, tables = corridor([1], 1)
    return kind, tables | changes


@pytest.mark.parametrize(
    ("written", "field", "advice"),
    [
        (spec("random_walk", "tiles", ("td", {"alhpa": 1})), "algorithm.alhpa", "`alpha`"),
        (
            spec("random_walk", "tiles", ("td", {"alpha": float("nan")})),
            "algorithm.alpha",
            "finite",
        ),
        (spec("random_walk", "tile", "td"), "approximator.kind", "'tiles'"),
        (spec("random_walk", ("tiles", {"tiles": 0}), "td"), "approximator.tiles", "1"),
        (
            spec("random_walk", ("tiles", {"tiles": [2, 2]}), "td"),
            "approximator.tiles",
            "one number",
        ),
        (spec("cart_pole", ("tiles", {"tiles": 999}), "td"), "approximator", "limit is 2,000,000"),
        (
            spec("random_walk", ("table", {"initial_weights": [1, 2]}), "td"),
            "approximator.initial_weights",
            "1000",
        ),
        (spec("mountain_car", "table", "sarsa"), "approximator.kind", "aggregation"),
        (spec("chain_walk", "table", "td", episodes=5), "stop.episodes", "max_steps"),
        (spec("chain_walk", "table", "lspi", steps=5), "stop.steps", "iterations"),
        (spec("chain_walk", "table", "gradient_mc"), "algorithm.kind", "max_steps"),
        (spec(("chain_walk", {"goals": [51]}), "table", "td"), "environment.goals", "1 to 50"),
        (spec("random_walk", "tiles", ("td", {"n": 2, "lambda": 0.5})), "algorithm.n", "not both"),
        (
            spec("random_walk", "rbf", ("td", {"trace": "replacing"})),
            "algorithm.trace",
            "accumulating",
        ),
        (
            spec("random_walk", "network", ("td", {"trace": "true_online"})),
            "algorithm.trace",
            "linear",
        ),
        (
            spec("random_walk", "tiles", ("td", {"behavior": [1, 0]})),
            "algorithm.behavior",
            "every action",
        ),
        (spec("random_walk", "tiles", ("td", {"policy": [0.5, 0.6]})), "algorithm.policy", "1.1"),
        (spec("mountain_car", "tiles", ("td", {"expected": True})), "algorithm.expected", "model"),
        (
            spec(("chain_walk", {"gamma": 1}), "table", ("td", {"expected": True})),
            "algorithm.expected",
            "not finite",
        ),
        (
            spec(finite(transitions=[[[0.5, 0.4]], [[0, 1]]]), "table", "td"),
            "environment.transitions.0.0",
            "0.9",
        ),
        (
            spec(finite(transitions=[[[1]], [[0, 1]]]), "table", "td"),
            "environment.transitions.0",
            "2 chances",
        ),
        (spec(finite(rewards=[[1]]), "table", "td"), "environment.rewards", "2 rows"),
        (spec(finite(start=[0, 1]), "table", "td"), "environment.start", "terminal"),
        (
            spec(finite(transitions=[[[1, 0]], [[0, 1]]]), "table", "td", episodes=1),
            "stop.episodes",
            "never end",
        ),
    ],
)
def test_a_bad_spec_names_its_field_and_what_would_work(written, field, advice):
    with pytest.raises(SpecError) as caught:
        parse(written)
    assert caught.value.field == field
    assert advice in caught.value.message
