"""Exact answers against published values, and against what learning really does."""

import numpy as np
import pytest

from specs import random_problem, run

TEN_GROUPS = ("aggregation", {"groups": 10})
BEST_FIT = [-0.8301, -0.6516, -0.4661, -0.2791, -0.0867, 0.0928, 0.2791, 0.4661, 0.6516, 0.8301]
TD_LIMIT = [-0.6932, -0.4805, -0.3033, -0.1458, -0.0009, 0.1224, 0.2497, 0.3881, 0.5437, 0.7305]


def reference(*parts):
    return run(*parts, steps=0)["reference"]


def test_the_walk():
    result = run("random_walk", TEN_GROUPS, "td", steps=0)
    exact = result["reference"]
    assert exact["values"][[0, 99, 499]] == pytest.approx(
        [-0.921960, -0.754177, -0.000943], abs=5e-7
    )
    assert exact["distribution"][499] == pytest.approx(0.013692, abs=5e-7)
    assert result["metrics"] == pytest.approx(
        {"value_error": 0.4054, "rms_error": 0.5435}, abs=5e-5
    )
    assert exact["best_weights"] == pytest.approx(BEST_FIT, abs=5e-5)
    assert exact["limit_weights"] == pytest.approx(TD_LIMIT, abs=5e-5)
    assert (exact["best_error"], exact["limit_error"]) == pytest.approx((0.0544, 0.1167), abs=5e-5)
    assert exact["uniform_weights"][-1] == pytest.approx(0.846, abs=5e-4)
    assert exact["bound_error"] is None


def test_other_limits_on_the_walk():
    assert reference("random_walk", TEN_GROUPS, ("td", {"lambda": 0.8}))[
        "limit_error"
    ] == pytest.approx(0.0600, abs=5e-5)
    assert reference("random_walk", TEN_GROUPS, "residual_gradient")[
        "limit_error"
    ] == pytest.approx(0.272, abs=5e-4)
    halves = reference("random_walk", ("aggregation", {"groups": 2}), "gradient_mc")
    assert (halves["limit_weights"][1], halves["uniform_weights"][1]) == pytest.approx(
        (0.335, 0.471), abs=5e-4
    )


def test_the_short_walk_is_a_straight_line():
    exact = reference(("random_walk", {"states": 19, "jump": 1}), "table", "td")
    assert exact["values"] == pytest.approx((np.arange(1, 20) - 10) / 10)
    assert exact["limit_values"] == pytest.approx(exact["values"])


@pytest.mark.parametrize(
    ("kind", "alpha", "limit", "tolerance"),
    [("gradient_mc", 2e-5, BEST_FIT, 0.055), ("td", 2e-4, TD_LIMIT, 0.018)],
)
def test_the_books_experiment_reaches_its_limit(kind, alpha, limit, tolerance):
    """The tolerances are the worst of 20 seeds of an independent implementation."""
    result = run("random_walk", TEN_GROUPS, (kind, {"alpha": alpha}), seed=1, episodes=100_000)
    assert result["weights"] == pytest.approx(limit, abs=tolerance)
    assert result["steps"] / result["episodes"] == pytest.approx(
        83.152, abs=0.8
    )  # four standard errors


def test_the_chain():
    exact = run("chain_walk", "table", "lspi", iterations=0)["reference"]
    assert exact["values"][[0, 9, 24]] == pytest.approx([1.533288, 4.800190, 0.710313], abs=5e-7)
    left, right = (set(np.flatnonzero(column) + 1) for column in exact["optimal"].T)
    assert right == {*range(1, 11), *range(26, 42)}
    assert left == {*range(10, 26), *range(41, 51)}


def test_the_short_chain():
    exact = reference(("chain_walk", {"states": 4, "goals": [2, 3]}), "table", "sarsa")
    assert exact["action_values"][:2].ravel() == pytest.approx([7.38, 8.1, 8.38, 9.1])


def test_q_learning_reaches_the_optimal_values():
    problem = random_problem(np.random.default_rng(0))
    result = run(problem, "table", ("q_learning", {"alpha": 5e-4, "epsilon": 1}), steps=1_000_000)
    assert result["action_values"] == pytest.approx(result["reference"]["action_values"], abs=0.06)


def test_baird():
    td = run("baird", "matrix", ("td", {"alpha": 0.01, "expected": True}), steps=1000)
    assert td["weights"][7] == pytest.approx(335.0012, abs=5e-5)
    assert (td["reference"]["stable"], td["reference"]["limit_weights"]) == (False, None)
    method = ("tdc", {"alpha": 0.005, "beta": 0.05, "expected": True})
    tdc = run("baird", "matrix", method, steps=1000)
    assert tdc["weights"][7] == pytest.approx(-2.338, abs=5e-4)
    assert tdc["reference"]["limit_values"] == pytest.approx(np.zeros(7), abs=1e-9)


@pytest.mark.parametrize(
    ("approximator", "method"),
    [
        ("table", ("td", {})),
        ("matrix", ("td", {"policy": [6 / 7, 1 / 7]})),
        ("matrix", ("gradient_mc", {})),
    ],
)
def test_baird_is_stable_without_any_one_of_the_triad(approximator, method):
    features = (approximator, {"initial_weights": 1} if approximator == "table" else {})
    result = run("baird", features, (method[0], {**method[1], "expected": True}), steps=100_000)
    assert result["reference"]["stable"]
    assert result["weights"] == pytest.approx(result["reference"]["limit_weights"], abs=1e-6)


@pytest.mark.parametrize("w", [0, 2.5, 15, 40])
def test_the_spirals_mean_step(w):
    alpha, gamma, epsilon = 1e-3, 0.9, 0.05
    spiral = ("spiral", {"initial_weights": w})
    V = run("spiral", spiral, "td", steps=0)["values"]
    after = run("spiral", spiral, ("td", {"alpha": alpha, "expected": True}), steps=1)["weights"]
    assert pytest.approx(2 * np.exp(2 * epsilon * w)) == V @ V
    assert after - w == pytest.approx(
        alpha / 3 * V @ V * (3 * gamma / 8 + epsilon * (gamma / 4 - 1))
    )


def test_td_climbs_the_spiral_and_monte_carlo_descends_it():
    td = run("spiral", "spiral", ("td", {"alpha": 0.05}), steps=300)
    assert td["weights"][0] > 1
    monte_carlo = run(
        "spiral", "spiral", ("gradient_mc", {"alpha": 0.05, "expected": True}), steps=300
    )
    assert monte_carlo["weights"][0] < -0.1


METHODS = [
    ("gradient_mc", {}),
    ("td", {}),
    ("td", {"n": 3}),
    ("td", {"lambda": 0.6}),
    ("td", {"lambda": 0.6, "trace": "true_online"}),
    ("td", {"lambda": 0.6, "trace": "forward"}),
    ("td", {"lambda": 0.9, "trace": "replacing"}),
    ("residual_gradient", {}),
    ("tdc", {}),
]


@pytest.mark.parametrize("max_steps", [None, 3])
@pytest.mark.parametrize("policies", [{}, {"policy": [0.35, 0.65], "behavior": [0.5, 0.5]}])
@pytest.mark.parametrize("method", METHODS, ids=str)
def test_sampled_learning_arrives_at_the_limit(method, policies, max_steps):
    """At this α the weights jitter by about 0.005; the limits of the methods differ by more."""
    problem = random_problem(
        np.random.default_rng(3), 7, max_steps=max_steps, start=[1, 0, 0, 0, 0, 0, 0]
    )
    settings = {**method[1], **policies, "alpha": 3e-5}
    steps = 14_000_000 if method[0] == "tdc" else 2_000_000  # TDC's rates are TD's, squared
    result = run(problem, ("aggregation", {"groups": 2}), (method[0], settings), steps=steps)
    assert result["weights"] == pytest.approx(result["reference"]["limit_weights"], abs=0.03)


def test_first_visit_monte_carlo_has_its_own_limit():
    walk, halves = ("random_walk", {"states": 20, "jump": 1}), ("aggregation", {"groups": 2})
    result = run(
        walk, halves, ("gradient_mc", {"alpha": 1e-5, "visits": "first"}), episodes=150_000
    )
    exact = result["reference"]
    assert result["weights"] == pytest.approx(exact["limit_weights"], abs=0.02)
    assert abs(exact["limit_weights"] - exact["best_weights"]).min() > 0.06


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("method", [m for m in METHODS if "trace" not in m[1]], ids=str)
def test_expected_updates_arrive_at_the_nearest_solution(method, seed):
    """The features are redundant, so many weights fit; learning finds those nearest its start."""
    rng = np.random.default_rng(seed)
    problem, X = (
        random_problem(rng, 8, ends=seed % 2 == 0),
        np.linalg.qr(rng.normal(size=(8, 3)))[0],
    )
    features = {"rows": np.column_stack([X, X[:, 0]]).tolist(), "initial_weights": [1, 2, 3, 4]}
    result = run(
        problem, ("matrix", features), (method[0], {**method[1], "expected": True}), steps=30_000
    )
    assert result["weights"] == pytest.approx(result["reference"]["limit_weights"], abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_the_td_bound_holds(seed):
    problem = random_problem(np.random.default_rng(seed), 9, ends=False)
    exact = reference(problem, ("polynomial", {"degree": 1}), "td")
    assert exact["bound_error"] == pytest.approx(exact["best_error"] / np.sqrt(1 - 0.9))
    assert exact["best_error"] <= exact["limit_error"] <= exact["bound_error"]


def test_mu_where_the_chain_splits_and_cycles():
    """From state 1, a quarter of runs stay in state 2 and the rest alternate between 3 and 4."""
    transitions = [[[0, 0.25, 0.75, 0]], [[0, 1, 0, 0]], [[0, 0, 0, 1]], [[0, 0, 1, 0]]]
    problem = ("finite", {"transitions": transitions, "rewards": [[1]] * 4, "start": [1, 0, 0, 0]})
    assert reference(problem, "table", "td")["distribution"] == pytest.approx(
        [0, 0.25, 0.375, 0.375]
    )


def test_infinite_values_are_explained():
    exact = reference(("chain_walk", {"gamma": 1}), "table", "td")
    assert exact["values"] is None
    assert "not finite" in exact["note"]


def test_a_step_too_long_for_the_mean_update_has_no_limit():
    exact = reference("random_walk", "tiles", ("td", {"alpha": 500, "expected": True}))
    assert exact["stable"] is False


def test_the_cars_optimum_is_numerical_and_no_learner_beats_it():
    result = run("mountain_car", "tiles", ("sarsa", {"lambda": 0.9}), episodes=2000)
    exact, (x, v) = result["reference"], result["axes"]
    from_rest = -exact["values"][(x >= -0.6) & (x < -0.4), np.abs(v).argmin()].mean()
    assert exact["numerical"]
    assert 90 < from_rest < result["curves"]["episode_steps"]["y"][-50:].mean()
    assert exact["values"][-2, -1] == -1
