"""Least-squares methods against their formulas, written out densely, and against exact limits."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs import advance, corridor, random_problem, run, start

RIDGE, GAMMA = 0.5, 0.9


def gathered(parts, seed=0, **stop):
    """An ended run, its transitions, and the features of their states and next states."""
    learning = advance(start(*parts, seed=seed, **stop))
    (data,), q = learning.transitions(), learning.approximation

    def features(states):
        return q.tabulate(states.copy()).matrix(q.size.features).toarray()

    arrivals = np.where(data.terminated[:, None], data.states, data.next_states)
    return learning, data, features(data.states), features(arrivals) * ~data.terminated[:, None]


def in_blocks(X, chances):
    """Σₐ chances[a] x(s, a)."""
    return (chances[:, :, None] * X[:, None, :]).reshape(len(X), -1)


def ridge_solution(X, D, y):
    return np.linalg.solve(X.T @ D + RIDGE * np.eye(X.shape[1]), X.T @ y)


PROBLEMS = st.sampled_from(
    [
        (("random_walk", {"gamma": GAMMA}), "tiles"),
        (("random_walk", {"gamma": GAMMA, "states": 19, "jump": 3}), "table"),
        (("cart_pole", {"gamma": GAMMA}), ("polynomial", {"degree": 1})),
        (("cart_pole", {"gamma": GAMMA}), ("tiles", {"tilings": 2, "tiles": 2})),
        (("cart_pole", {"gamma": GAMMA}), ("aggregation", {"groups": [2, 2, 9, 8]})),  # sparse
    ]
)
SEEDS = st.integers(0, 1000)
SETTINGS = {"data": {"episodes": 20}, "ridge": RIDGE}


@given(PROBLEMS, SEEDS, st.integers(1, 5))
def test_lstd_is_its_formula_in_any_number_of_portions(problem, seed, portions):
    learning, data, X, X_next = gathered((*problem, ("lstd", SETTINGS)), seed, iterations=portions)
    expected = ridge_solution(X, X - GAMMA * X_next, data.rewards)
    assert learning.snapshot()["weights"] == pytest.approx(expected, abs=1e-9)


@given(PROBLEMS, SEEDS)
def test_lsmc_is_its_formula(problem, seed):
    learning, data, X, _ = gathered((*problem, ("lsmc", SETTINGS)), seed)
    G = data.rewards.copy()
    for t in reversed(range(len(G) - 1)):
        G[t] += GAMMA * G[t + 1] * (not data.terminated[t])
    assert learning.snapshot()["weights"] == pytest.approx(ridge_solution(X, X, G), abs=1e-9)


@given(PROBLEMS, SEEDS)
def test_lstdq_is_its_formula(problem, seed):
    method = ("lstdq", SETTINGS | {"policy": [0.2, 0.8], "behavior": [0.5, 0.5]})
    learning, data, X, X_next = gathered((*problem, method), seed)
    X, X_next = (
        in_blocks(X, np.eye(2)[data.actions]),
        in_blocks(X_next, np.tile([0.2, 0.8], (len(X), 1))),
    )
    expected = ridge_solution(X, X - GAMMA * X_next, data.rewards)
    assert learning.snapshot()["weights"] == pytest.approx(expected, abs=1e-9)


@given(PROBLEMS, SEEDS)
def test_lspi_repeats_lstdq_on_its_greedy_policy(problem, seed):
    parts = (*problem, ("lspi", SETTINGS))
    w = run(*parts, seed=seed, iterations=1)["weights"]
    learning, data, X, X_next = gathered(parts, seed, iterations=2)
    q_next = X_next @ w.reshape(2, -1).T
    gap = q_next[:, 1] - q_next[:, 0]
    if np.any((np.abs(gap) < 1e-12) & (gap != 0)):
        return  # rounding decides this policy
    X, X_next = in_blocks(X, np.eye(2)[data.actions]), in_blocks(X_next, np.eye(2)[1 * (gap > 0)])
    expected = ridge_solution(X, X - GAMMA * X_next, data.rewards)
    assert learning.snapshot()["weights"] == pytest.approx(expected, abs=1e-8)


def test_the_streamed_matrix_is_the_one_solved():
    learning, data, X, X_next = gathered((("chain_walk", {}), "rbf", ("lstd", {"ridge": RIDGE})))
    A, system = X.T @ (X - GAMMA * X_next) + RIDGE * np.eye(11), learning.snapshot()["system"]
    assert system["matrix"] == pytest.approx(A)
    assert (system["size"], system["samples"]) == (11, len(data.rewards))
    assert system["condition"] == pytest.approx(np.linalg.cond(A))
    assert sorted(system["eigenvalues"]["real"]) == pytest.approx(sorted(np.linalg.eigvals(A).real))


def test_the_matrix_fills_as_data_is_added():
    learning = start("random_walk", "table", "lstd", iterations=5)
    systems = [advance(learning, iterations=k).snapshot()["system"] for k in range(1, 6)]
    assert np.all(np.diff([system["samples"] for system in systems]) > 0)
    assert systems[0]["matrix"].shape == (64, 64)
    assert np.count_nonzero(systems[0]["matrix"]) < np.count_nonzero(systems[-1]["matrix"])


@pytest.mark.parametrize(
    ("method", "error"), [(("lsmc", {}), 0.0544), (("lstd", {}), 0.1167)], ids=["lsmc", "lstd"]
)
def test_on_the_walk_they_approach_the_exact_limits(method, error):
    result = run("random_walk", "aggregation", (method[0], {"data": {"episodes": 30_000}}))
    assert result["reference"]["limit_error"] == pytest.approx(error, abs=1e-4)
    # Returns are ±1, and each group is met in at least 5,000 episodes: 3 standard errors.
    assert result["weights"] == pytest.approx(result["reference"]["limit_weights"], abs=0.04)


@pytest.mark.parametrize(
    "method",
    [
        ("lstd", {"data": {"uniform": 400_000}}),
        ("lstd", {"data": {"steps": 400_000}, "policy": [0.3, 0.7], "behavior": [0.5, 0.5]}),
        ("lsmc", {"data": {"steps": 400_000}, "policy": [0.4, 0.6], "behavior": [0.5, 0.5]}),
    ],
    ids=str,
)
def test_the_limit_follows_how_the_data_was_gathered(method):
    problem = random_problem(np.random.default_rng(0), max_steps=4)
    result = run(problem, "matrix", method)
    # Returns have a spread of about 2, so the standard error is near 0.01.
    assert result["values"] == pytest.approx(result["reference"]["limit_values"], abs=0.04)


def test_tabular_lstdq_approaches_the_policys_action_values():
    problem = random_problem(np.random.default_rng(1), ends=False)
    result = run(problem, "table", ("lstdq", {"policy": [0.9, 0.1], "behavior": [0.5, 0.5]}))
    P, r = (np.array(problem[1][name]) for name in ("transitions", "rewards"))
    backup = (P[..., None] * [0.9, 0.1]).reshape(10, 10)
    q = np.linalg.solve(np.eye(10) - GAMMA * backup, r.ravel()).reshape(5, 2)
    assert result["reference"]["action_values"] == pytest.approx(q)
    assert result["action_values"] == pytest.approx(q, abs=0.1)  # 10,000 samples a pair, ÷ (1 − γ)


def test_a_cut_return_bootstraps():
    loop = ("finite", {"transitions": [[[1]]], "rewards": [[1]], "gamma": 0.5, "max_steps": 2})
    assert run(loop, "table", ("lsmc", {"ridge": 0}))["weights"] == pytest.approx([2])
    ended = run(corridor([1, 1], 0.5), "table", "lsmc")["weights"]
    assert ended == pytest.approx([1.5, 1, 0])


def test_lstd_solves_baird_where_td_diverges():
    result = run("baird", "matrix", "lstd")
    assert result["values"] == pytest.approx(np.zeros(7), abs=1e-9)
    assert result["reference"]["limit_values"] == pytest.approx(np.zeros(7), abs=1e-9)


@pytest.mark.parametrize(
    "method", ["lsmc", "lstd", "lstdq", "lspi", "lsmc_pi", "fitted_q", "bellman_residual"]
)
def test_a_singular_system_says_so_and_what_to_change(method):
    result = run("random_walk", "tiles", (method, {"ridge": 0, "data": {"episodes": 5}}))
    assert result["status"] == "failed"
    assert "singular" in result["reason"]
    assert "`ridge`" in result["reason"]
    assert method == "fitted_q" or result["system"]["condition"] > 1e15
    assert np.isfinite(result["values"]).all()


def test_lspi_on_the_chain_always_ends_and_says_why():
    results = [run("chain_walk", "rbf", "lspi", seed=seed) for seed in range(40)]
    assert {result["status"] for result in results} == {"finished"}
    assert {result["reason"] for result in results} <= {"converged", "cycling", "limit"}
    errors = np.array([result["metrics"]["policy_errors"] for result in results])
    # Of 100 datasets in an independent trial, 72 ended optimal, and nearly all within two states.
    assert np.mean(errors == 0) > 0.5
    assert np.mean(errors <= 2) > 0.8


def test_lspi_balances_the_pendulum_for_most_datasets():
    centres = [[angle, speed] for angle in (-np.pi / 4, 0, np.pi / 4) for speed in (-1, 0, 1)]
    gaussians = ("rbf", {"centers": centres, "sigma": 1})
    results = [run("pendulum", gaussians, "lspi", seed=seed) for seed in range(10)]
    assert sum(result["metrics"]["greedy_steps"] == 3000 for result in results) >= 8


@pytest.mark.parametrize(("buffer", "held"), [("keep", 3), ("flush", 1)])
def test_lsmc_policy_iteration_fits_the_returns_in_its_buffer(buffer, held):
    method = ("lsmc_pi", {"buffer": buffer, "data": {"episodes": 30}, "ridge": RIDGE})
    learning = advance(
        start(("random_walk", {"states": 9, "jump": 2}), "table", method, iterations=3)
    )
    sums, counts, parts = np.zeros((9, 2)), np.zeros((9, 2)), list(learning.transitions())
    for data in parts:
        episode = np.cumsum(data.terminated) - data.terminated
        pairs = (data.states[:, 0].astype(int) - 1, data.actions)
        np.add.at(sums, pairs, data.rewards[data.terminated][episode])
        np.add.at(counts, pairs, 1)
    snapshot = learning.snapshot()
    assert len(parts) == held
    assert snapshot["action_values"] == pytest.approx(sums / (counts + RIDGE))
    assert parts[-1].actions.mean() > 0.6  # by now it mostly goes right


def test_descent_takes_gradient_steps_on_the_data_and_ends_at_the_solution():
    problem = (("random_walk", {"states": 19, "jump": 3}), ("aggregation", {"groups": 2}))
    descent = (*problem, ("lsmc", SETTINGS | {"descent": 0.5}))
    learning, data, X, _ = gathered(descent, iterations=1)
    ends = np.flatnonzero(data.terminated)
    G = np.repeat(data.rewards[ends], np.diff(ends, prepend=-1))
    assert learning.snapshot()["weights"] == pytest.approx(0.5 * X.T @ G / len(G))
    # Each step removes about a quarter of the distance, and 0.75¹⁰⁰ is below 10⁻¹².
    settled = gathered(descent, iterations=100)[0].snapshot()["weights"]
    assert settled == pytest.approx(ridge_solution(X, X, G), abs=1e-6)


def test_as_many_portions_as_samples_add_them_one_by_one():
    settings = {"data": {"steps": 30}, "portions": 30}
    learning = advance(start("chain_walk", "table", ("lstd", settings), iterations=7))
    assert learning.snapshot()["system"]["samples"] == 7


@pytest.mark.parametrize("method", ["lspi", "bellman_residual", "lsmc_pi", "fitted_q"])
def test_sparse_sums_give_what_dense_ones_do(method):
    """A table of 320 states is kept sparse, and the same features plus 1e-300 are not."""
    chain = ("chain_walk", {"states": 320, "max_steps": 50})
    settings = (method, {"data": {"steps": 3000}, "ridge": RIDGE})
    table, matrix = (
        run(chain, features, settings, iterations=1)
        for features in ("table", ("matrix", {"rows": (np.eye(320) + 1e-300).tolist()}))
    )
    assert table["weights"] == pytest.approx(matrix["weights"], abs=1e-9)
    if method != "fitted_q":
        assert table["system"]["matrix"] == pytest.approx(matrix["system"]["matrix"])
        # Both are estimates, by different methods.
        assert 1 / 3 < table["system"]["condition"] / matrix["system"]["condition"] < 3


def test_a_sparse_singular_system_says_so():
    result = run(
        ("chain_walk", {"states": 320}), "table", ("lspi", {"data": {"steps": 9}, "ridge": 0})
    )
    assert (result["status"], "singular" in result["reason"]) == ("failed", True)
