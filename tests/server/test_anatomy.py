"""The routes that look inside an approximator or an agent, or repeat a run."""

import numpy as np
import pytest

import valuescope
from server.conversation import CAR, CHAIN, WALK, answer, launch

SPIRAL = {
    "environment": {"kind": "spiral"},
    "approximator": {"kind": "spiral"},
    "algorithm": {"kind": "td"},
}


def test_repeats_are_the_runs_of_each_seed(api):
    repeats = answer(api.post("/api/runs/repeat", json=WALK | {"seeds": 3}))
    runs = [valuescope.run(WALK | {"seed": WALK["seed"] + k}) for k in range(3)]
    assert [run["values"] for run in repeats["runs"]] == [run["values"].tolist() for run in runs]
    squares = np.mean([run["metrics"]["rms_error"] ** 2 for run in runs])
    assert repeats["bias_squared"] + repeats["variance"] == pytest.approx(squares)


@pytest.mark.parametrize("activation", ["relu", "sigmoid", "tanh"])
def test_the_last_layer_gives_the_values_of_the_run(api, activation):
    network = {"kind": "network", "hidden": [3, 4], "activation": activation}
    run = valuescope.run(CAR | {"approximator": network, "stop": {"steps": 100}})
    learnt = CAR | {"approximator": network | {"initial_weights": run["weights"].tolist()}}
    layers = answer(api.post("/api/runs/layers", json=learnt))
    assert [len(layer["responses"]) for layer in layers] == [2, 3, 4, 3]
    outputs = np.moveaxis(layers[-1]["responses"], 0, -1)
    assert outputs == pytest.approx(run["action_values"], abs=5.1e-4)  # three decimals


def test_the_profile_of_the_spiral_widens_exponentially(api):
    profile = answer(api.post("/api/runs/profile", json=SPIRAL | {"span": [-10, 10]}))
    lengths = np.linalg.norm(profile["values"], axis=1)
    assert lengths == pytest.approx(np.sqrt(2) * np.exp(0.05 * np.array(profile["weights"])))


@pytest.mark.parametrize("lam", [0, 0.9])
def test_credit_is_the_shape_of_the_change_in_the_values(api, lam):
    spec = CAR | {"algorithm": {"kind": "sarsa", "lambda": lam, "epsilon": 0.3}}
    run = launch(api, spec, paused=True)
    answer(api.post(f"{run}/step", json={"steps": 50}))
    mind = answer(api.get(f"{run}/mind"))
    answer(api.post(f"{run}/step", json={"steps": 10}))
    assert answer(api.get(f"{run}/mind?step=50")) == mind
    moved = np.abs(np.sum(answer(api.get(f"{run}/update?step=50"))["change"]["action_values"], -1))
    assert np.array(mind["credit"]) == pytest.approx(moved / moved.max(), abs=1e-9)
    best = np.equal(mind["action_values"], max(mind["action_values"]))
    assert mind["chances"] == pytest.approx(0.1 + 0.7 * best / best.sum())


def test_a_mind_needs_an_agent_that_got_that_far(api):
    walk, chain = (launch(api, spec, paused=True) for spec in (WALK, CHAIN))
    answer(api.get(f"{walk}/mind?step=1"), 422)
    answer(api.get(f"{chain}/mind?step=0"), 422)
    api.delete(walk)
    answer(api.get(f"{walk}/mind?step=0"), 404)


def test_moves_are_among_the_transitions_of_a_batch_method(api):
    run = launch(api, CHAIN, paused=True)
    assert answer(api.get(f"{run}/moves"))["states"] == []
    answer(api.post(f"{run}/step", json={"iterations": 1}))
    moves = {name: np.ravel(column) for name, column in answer(api.get(f"{run}/moves")).items()}
    assert len(moves["states"]) == 200
    assert np.abs(moves["next_states"] - moves["states"]).max() == 1
    assert (moves["rewards"] == np.isin(moves["states"], [10, 41])).all()
    answer(api.get(f"{launch(api, WALK, paused=True)}/moves"), 422)


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("repeat", WALK | {"seeds": 101}, "seeds"),
        ("layers", WALK, "kind"),
        ("layers", CAR | {"approximator": {"kind": "network", "hidden": [300]}}, "hidden"),
        ("profile", SPIRAL | {"span": [0, 1], "weight": 1}, "weight"),
        ("profile", SPIRAL | {"span": [0, 1e6]}, "span"),
        ("profile", CAR | {"span": [0, 1]}, "environment"),
    ],
)
def test_a_question_that_has_no_answer_names_its_field(api, route, body, field):
    (fault,) = answer(api.post(f"/api/runs/{route}", json=body), 422)["detail"]
    assert fault["loc"][-1] == field
