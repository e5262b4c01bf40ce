"""Fitted Q-iteration and the Bellman-error minimiser."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from specs import advance, run, start
from valuescope.runs.encoding import to_json

SHORT_CHAIN = ("chain_walk", {"states": 4})
Q_STAR = [[7.38, 8.1], [8.38, 9.1]]


def test_tabular_fitted_q_approaches_q_star_within_its_bound():
    result = run(SHORT_CHAIN, "table", ("fitted_q", {"data": {"uniform": 400_000}}), iterations=150)
    # With 50,000 samples a pair, a backup is off by about 0.002, and 1/(1 − γ) makes that 0.02.
    assert result["action_values"][:2] == pytest.approx(np.array(Q_STAR), abs=0.05)
    curves = {name: curve["y"] for name, curve in result["curves"].items()}
    assert curves["contraction"] == pytest.approx(9.1 * 0.9 ** np.arange(1, 151))
    assert np.all(curves["sup_error"] <= curves["bound"] + 1e-12)
    assert curves["bound"][-1] < 0.2
    assert result["metrics"]["bias_squared"] == pytest.approx(0, abs=1e-9)


def test_linear_fitted_q_multiplies_w_by_its_known_factor(tmp_path):
    file = tmp_path / "two.csv"
    file.write_text("state,action,reward,next_state\n1,0,0,2\n2,0,0,2\n")
    parts = (
        ("dataset", {"gamma": 0.9}),
        ("matrix", {"rows": [[1], [2]], "initial_weights": 1}),
        ("fitted_q", {"data": {"dataset": file}, "ridge": 0}),
    )
    assert run(*parts, iterations=3)["weights"] == pytest.approx([(1.2 * 0.9) ** 3])
    result = run(*parts, iterations=1000)
    assert result["status"] == "diverged"
    assert f"iteration {result['iterations'] + 1}." in result["reason"]
    assert 1e14 < result["values"].max() <= 1e15


def gaussian(distances):
    return np.exp(-((distances / 0.1) ** 2) / 2)


@pytest.mark.parametrize(
    ("ours", "theirs", "tolerance"),
    [
        (("neighbors", {"k": 3}), KNeighborsRegressor(3), 1e-12),
        (("neighbors", {"k": 40}), KNeighborsRegressor(40), 1e-12),
        # Samples past four bandwidths are left out, and each had under 0.04% of the top weight.
        (("kernel", {"bandwidth": 0.1}), KNeighborsRegressor(400, weights=gaussian), 2e-3),
        (("tree", {"max_depth": 4}), DecisionTreeRegressor(min_samples_leaf=5, max_depth=4), 1e-12),
        (
            ("boosting", {"trees": 5, "max_depth": 2, "learning_rate": 0.5}),
            GradientBoostingRegressor(
                n_estimators=5, max_depth=2, learning_rate=0.5, min_samples_leaf=2
            ),
            1e-12,
        ),
    ],
    ids=lambda part: part[0] if isinstance(part, tuple) else "",
)
@pytest.mark.parametrize("dimensions", [1, 2])
def test_regressors_fit_a_target_as_scikit_learn_does(ours, theirs, tolerance, dimensions):
    method = ("fitted_q", {"data": {"steps": 400}})
    learning = advance(start(("target", {"dimensions": dimensions}), ours, method))
    (data,), snapshot = learning.transitions(), learning.snapshot()
    expected = theirs.fit(data.states, data.rewards).predict(learning.environment.drawn())
    assert snapshot["values"].ravel() == pytest.approx(expected, abs=tolerance)
    assert (snapshot["reason"], snapshot["iterations"]) == ("converged", 1)
    assert snapshot["samples"]["targets"].tolist() == data.rewards.tolist()


@pytest.mark.parametrize("regressor", ["random_forest", "extra_trees", "network"])
def test_randomised_regressors_fit_a_target_better_than_its_noise(regressor):
    assert run("target", regressor, "fitted_q")["metrics"]["rms_error"] < 0.1


@given(st.integers(0, 100), st.integers(1, 12))
def test_neighbour_iterations_match_a_plain_loop(seed, k):
    method = ("fitted_q", {"data": {"uniform": 300}})
    learning = advance(
        start(
            ("cart_pole", {"gamma": 0.9}), ("neighbors", {"k": k}), method, seed=seed, iterations=3
        )
    )
    (data,), width = learning.transitions(), learning.environment.space.width
    q_next = np.zeros((300, 2))
    for _ in range(3):
        y = data.rewards + 0.9 * ~data.terminated * q_next.max(axis=1)
        models = [
            KNeighborsRegressor(k).fit(data.states[rows] / width, y[rows])
            for rows in (data.actions == 0, data.actions == 1)
        ]
        q_next = np.column_stack([model.predict(data.next_states / width) for model in models])
    assert learning.approximation.at(data.next_states) == pytest.approx(q_next)


@pytest.mark.parametrize("smoother", ["neighbors", "kernel"])
def test_where_samples_repeat_a_smoother_is_the_table(smoother):
    table, ours = (run(SHORT_CHAIN, kind, "fitted_q")["values"] for kind in ("table", smoother))
    assert ours == pytest.approx(table, abs=1e-3)  # the next state has 4 millionths of the weight


@pytest.mark.parametrize("approximator", ["tiles", "rbf", "neighbors"])
def test_with_its_defaults_fitted_q_gets_the_car_home(approximator):
    steps = [
        run("mountain_car", approximator, "fitted_q", seed=s)["metrics"]["greedy_steps"]
        for s in range(3)
    ]
    assert np.median(steps) < 300  # the best is about 100, and a test is cut off at 500


def test_regathered_data_follows_the_latest_policy():
    method = ("fitted_q", {"regather": True, "epsilon": 0.2, "data": {"steps": 5000}})
    learning = advance(start(SHORT_CHAIN, "table", method, iterations=10))
    (data,), snapshot = learning.transitions(), learning.snapshot()
    greedy = snapshot["policy"][data.states[:, 0].astype(int) - 1] == data.actions
    assert (snapshot["steps"], snapshot["policy"].tolist()) == (50_000, [1, 1, 0, 0])
    assert greedy.mean() == pytest.approx(0.9, abs=0.02)  # 4 standard errors


@pytest.mark.parametrize(
    "parts",
    [
        ("mountain_car", ("extra_trees", {"trees": 3}), ("fitted_q", {"data": {"uniform": 500}})),
        ("pendulum", "neighbors", ("fitted_q", {"regather": True, "data": {"episodes": 20}})),
        ("chain_walk", "network", ("fitted_q", {"updates": 100})),
        ("cart_pole", "polynomial", ("lsmc_pi", {"data": {"steps": 500}})),
    ],
    ids=lambda parts: parts[0],
)
def test_looking_in_mid_iteration_never_changes_the_numbers(parts):
    whole, watched = advance(start(*parts, iterations=4)), start(*parts, iterations=4)
    while not watched.outcome:
        watched.advance({})
        watched.snapshot()
    assert to_json([whole.snapshot(), whole.curves()[0]]) == to_json(
        [watched.snapshot(), watched.curves()[0]]
    )


def test_the_score_is_the_greedy_policys_discounted_return():
    result = run(
        ("chain_walk", {"states": 4, "success": 1, "goals": [1, 2, 3, 4]}), "table", "lspi"
    )
    assert result["metrics"]["greedy_return"] == pytest.approx(10, abs=1e-4)
    result = run(("random_walk", {"states": 9, "jump": 1, "gamma": 0.5}), "table", "lspi")
    assert (result["metrics"]["greedy_steps"], result["metrics"]["greedy_return"]) == (5, 0.5**4)


@pytest.mark.parametrize(("success", "first_row"), [(0.9, [6.319, 6.958]), (1, [8.1, 9])])
def test_the_bellman_error_minimiser_is_q_star_only_without_noise(success, first_row):
    chain = ("chain_walk", {"states": 4, "success": success})
    result = run(chain, "table", ("bellman_residual", {"data": {"uniform": 2_000_000}}))
    # The minimiser moves by about 0.005 from one dataset of this size to another.
    assert result["action_values"][0] == pytest.approx(first_row, abs=0.02)
    metrics = result["metrics"]
    assert (metrics["variance"] > 0.01, metrics["bias_squared"] > 0.01) == (success < 1,) * 2
    assert np.all(np.diff(result["curves"]["loss"]["y"]) <= 1e-12)


def test_no_other_optimiser_finds_a_lower_bellman_error():
    method = ("bellman_residual", {"data": {"steps": 2000}, "ridge": 0})
    learning = advance(start(SHORT_CHAIN, "table", method))
    (data,), snapshot = learning.transitions(), learning.snapshot()
    s, s_next = (states[:, 0].astype(int) - 1 for states in (data.states, data.next_states))

    def loss(w):
        q = w.reshape(2, 4).T
        return np.mean((data.rewards + 0.9 * q[s_next].max(axis=1) - q[s, data.actions]) ** 2)

    assert snapshot["metrics"]["loss"] == pytest.approx(loss(snapshot["weights"]))
    assert loss(snapshot["weights"]) <= minimize(loss, np.zeros(8)).fun + 1e-9


def test_a_network_descends_to_the_same_bellman_error():
    method = ("bellman_residual", {"data": {"steps": 2000}})
    table, network = (
        run(SHORT_CHAIN, kind, method)["metrics"]["loss"] for kind in ("table", "network")
    )
    assert network == pytest.approx(table, rel=0.02)  # minibatches leave some jitter


@pytest.mark.parametrize(("problem", "noisy"), [("pendulum", True), ("mountain_car", False)])
def test_continuous_problems_split_their_bellman_error_too(problem, noisy):
    metrics = run(problem, "fourier", "bellman_residual", iterations=3)["metrics"]
    assert (metrics["variance"] > 0) == noisy
    assert metrics["bias_squared"] + metrics["variance"] == pytest.approx(metrics["loss"])
