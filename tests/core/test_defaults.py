"""Default settings learn, and the workbench's examples show what their titles say."""

import json
from importlib.resources import files

import numpy as np
import pytest
from pydantic import ValidationError

import valuescope
from specs import advance, corridor, run, spec, start
from valuescope.runs.launch import build
from valuescope.runs.spec import Spec, parse

LISTED = json.loads(files("valuescope.lessons").joinpath("examples.json").read_bytes())
EXAMPLES = {example["id"]: example["runs"] for example in LISTED}
LINEAR = [
    "table", "aggregation", "coarse", "tiles", "rbf", "polynomial", "fourier", "wavelet", "spline",
    "random_fourier", "matrix",
]  # fmt: skip


def late_episode_steps(written, seed):
    """The mean length of the last 50 episodes, which evens out the random starts."""
    learning = advance(build(parse({**written, "seed": seed})))
    assert learning.snapshot()["status"] == "finished"
    return learning.curves().by_name["episode_steps"]["y"][-50:].mean()


def on_most_seeds(holds):
    """Whether it holds on at least three of the seeds 0 to 4."""
    passed = 0
    for seed in range(5):
        passed += holds(seed)
        if passed == 3:
            return True
    return False


@pytest.mark.parametrize("features", ["tiles", "rbf", "fourier"])
def test_sarsa_lambda_gets_the_car_home(features):
    written = spec("mountain_car", features, ("sarsa", {"lambda": 0.9}), episodes=500)
    assert on_most_seeds(lambda seed: late_episode_steps(written, seed) < 200)


def test_a_network_gets_the_car_home():
    (written,) = EXAMPLES["network-car"]
    assert on_most_seeds(lambda seed: late_episode_steps(written, seed) < 200)


def test_a_network_balances_the_pole():
    """475 of 500 steps is Gymnasium's threshold for CartPole-v1."""
    (written,) = EXAMPLES["network-pole"]
    assert on_most_seeds(lambda seed: late_episode_steps(written, seed) >= 475)


@pytest.mark.parametrize("example", LISTED, ids=lambda example: example["id"])
def test_every_example_runs(example):
    assert example.keys() == {"id", "title", "runs"}
    assert 1 <= len(example["runs"]) <= 4
    assert len(EXAMPLES) == len(LISTED)
    for written in example["runs"]:
        learning = build(parse(written))
        goal = {"steps": 900, "iterations": 1}[learning.unit]
        snapshot = advance(learning, **{learning.unit: goal}).snapshot()
        assert (snapshot[learning.unit], snapshot["status"]) == (goal, "running")


@pytest.mark.parametrize("name", ["baird", "spiral"])
def test_in_a_counterexample_td_runs_away_and_its_rival_does_not(name):
    td, rival = (
        valuescope.run(written)["curves"]["value_error"]["y"] for written in EXAMPLES[name]
    )
    assert td[-1] > 10 * td[0]
    assert rival[-1] < rival[0]


@pytest.mark.parametrize("method", ["gradient_mc", "td"])
@pytest.mark.parametrize("features", LINEAR)
def test_prediction_on_the_walk_ends_near_its_limit(features, method):
    """A constant α never settles, so it need only cover four fifths of the way from w = 0."""
    result = run("random_walk", features, method)
    mu, limit = (result["reference"][name] for name in ("distribution", "limit_values"))
    assert np.sqrt(mu @ (result["values"] - limit) ** 2) < np.sqrt(mu @ limit**2) / 5


@pytest.mark.parametrize("problem", ["chain_walk", "finite"])
def test_q_learning_explores_enough_to_find_the_optimal_policy(problem):
    result = run(problem, "table", "q_learning")
    optimal = result["reference"]["optimal"]
    assert optimal[np.arange(len(optimal)), result["policy"]].all()


@pytest.mark.parametrize("expected", [False, True])
def test_tdc_is_stable_on_bairds_counterexample(expected):
    result = run("baird", "matrix", ("tdc", {"expected": expected}), steps=20_000)
    errors = result["curves"]["value_error"]["y"]
    assert errors[-1] < errors[0]


def test_given_settings_are_kept():
    given = {"alpha": 0.7, "epsilon": 0.6}
    learning = start("random_walk", "network", ("q_learning", given))
    assert (learning.agent.alpha, learning.agent.epsilon) == (0.7, 0.6)


def test_the_default_polynomials_are_legendres():
    learning = start("target", "polynomial", "td")
    u = np.linspace(0, 1, 9)
    X = learning.approximation.tabulate(u[:, None]).matrix(6).toarray()
    # the top of a range is pulled just inside it, and P₅ has a slope of 30 there
    np.testing.assert_allclose(X, np.polynomial.legendre.legvander(2 * u - 1, 5), atol=1e-6)


BAD = ["?"] * 50


@pytest.mark.parametrize(
    ("environment", "approximator"),
    [
        (("chain_walk", {"goals": BAD}), "table"),
        (("maze", {"features": BAD}), "tiles"),
        (("finite", {**corridor([1], 1)[1], "transitions": [[BAD] * 50] * 50}), "table"),
        (("finite", {**corridor([1], 1)[1], "rewards": [BAD] * 50}), "table"),
        (("finite", {"start": BAD}), "table"),
        (("finite", {"terminal": BAD}), "table"),
        ("target", ("aggregation", {"groups": BAD})),
        ("target", ("tiles", {"tiles": BAD})),
        ("target", ("coarse", {"radius": BAD})),
        ("target", ("rbf", {"sigma": BAD})),
        ("target", ("rbf", {"centers": [BAD] * 50})),
        ("target", ("network", {"hidden": BAD})),
        ("finite", ("matrix", {"rows": [BAD] * 50})),
        ("spiral", ("spiral", {"initial_values": BAD})),
    ],
)
def test_a_list_is_refused_at_its_first_bad_item(environment, approximator):
    with pytest.raises(ValidationError) as caught:
        Spec.model_validate(spec(environment, approximator, "td"))
    assert caught.value.error_count() <= 2  # one for a number and one for a list, where both fit
