"""Launching, listing and reading runs."""

import numpy as np
import pytest

import valuescope
from server.conversation import (
    CAR,
    CHAIN,
    ENDLESS,
    WALK,
    answer,
    ended,
    faulty_field,
    launch,
    snapshot,
)


def test_health(api):
    health = answer(api.get("/api/health"))
    assert (health["status"], health["version"]) == ("ok", valuescope.__version__)
    assert health["compiled"] == health["kernels"] > 0


def test_catalog_says_what_combines(api):
    catalog = answer(api.get("/api/catalog"))
    assert "groups" in catalog["approximators"]["aggregation"]["schema"]["properties"]
    assert "sarsa" in catalog["environments"]["mountain_car"]["combines_with"]["algorithms"]
    assert ["chain_walk", "rbf", "lspi"] in catalog["combinations"]


def test_launch_fills_in_defaults_and_the_result_launches_again(api):
    run = answer(api.post("/api/runs", json=CAR | {"paused": True}), 201)
    assert run["spec"]["algorithm"]["alpha"] > 0
    assert (run["status"], run["reason"]) == ("paused", None)
    assert (run["steps"], run["episodes"], run["iterations"]) == (0, 0, 0)
    assert answer(api.post("/api/runs", json=run["spec"]), 201)["spec"] == run["spec"]


@pytest.mark.parametrize(
    ("spec", "unit", "count"),
    [(WALK, "steps", 12_345), (WALK, "episodes", 7), (WALK, "steps", 0), (CHAIN, "iterations", 2)],
)
def test_a_run_ends_exactly_at_its_stop(api, spec, unit, count):
    run = ended(api, launch(api, spec, stop={unit: count}))
    assert (run["status"], run["reason"], run[unit]) == ("finished", "limit", count)


def test_wait_gives_up_on_a_run_that_goes_on(api):
    run = launch(api, ENDLESS, paused=True)
    assert answer(api.get(run, params={"wait": 0.05}))["status"] == "paused"
    assert faulty_field(api.get(run, params={"wait": "nan"})) == "wait"


def test_list_is_oldest_first_and_delete_forgets(api):
    first, second, third = (launch(api, ENDLESS) for _ in range(3))
    assert api.delete(second).status_code == 204
    assert [f"/api/runs/{run['id']}" for run in answer(api.get("/api/runs"))] == [first, third]


@pytest.mark.parametrize(
    "route",
    [
        *("GET ", "DELETE ", "PATCH ", "GET /snapshot", "GET /curves"),
        *(f"POST /{name}" for name in ("pause", "resume", "stop", "step", "query", "probe")),
    ],
)
def test_a_deleted_run_is_not_found(api, route):
    run, (method, path) = launch(api, WALK), route.split(" ")
    api.delete(run)
    assert "no run" in answer(api.request(method, run + path, json={}), 404)["detail"]


def test_snapshot_and_curves_of_prediction(api):
    run = launch(api, WALK)
    steps = ended(api, run)["steps"]
    last, curves = snapshot(api, run), answer(api.get(f"{run}/curves"))
    assert last["values"] == np.repeat(last["weights"], 100).tolist()
    assert set(curves) == {"episode_steps", "episode_return", "value_error", "rms_error"}
    assert all(curve["x"] == list(range(1, 301)) for curve in curves.values())
    assert sum(curves["episode_steps"]["y"]) == steps
    errors = np.subtract(last["values"], last["reference"]["values"]) ** 2
    root_ve = np.sqrt(errors @ last["reference"]["distribution"])
    assert curves["value_error"]["y"][-1] == pytest.approx(root_ve)
    assert curves["rms_error"]["y"][-1] == pytest.approx(np.sqrt(errors.mean()))


@pytest.mark.parametrize("spec", [CAR, CHAIN], ids=["car", "chain"])
def test_snapshot_of_control(api, spec):
    run = launch(api, spec)
    assert ended(api, run)["status"] == "finished"
    last = snapshot(api, run)
    assert last["values"] == np.max(last["action_values"], axis=-1).tolist()
    assert last["policy"] == np.argmax(last["action_values"], axis=-1).tolist()


def test_query_numbers_states_from_one(api):
    run = launch(api, WALK)
    ended(api, run)
    w = snapshot(api, run)["weights"]
    answers = answer(api.post(f"{run}/query", json={"states": [1, 100, 101, 1000]}))
    assert answers == {"values": [w[0], w[0], w[1], w[9]]}
    assert answer(api.post(f"{run}/query", json={"states": []})) == {"values": []}


def test_query_agrees_with_the_drawn_grid(api):
    run = launch(api, CAR)
    ended(api, run)
    last = snapshot(api, run)
    state = [last["axes"][0][7], last["axes"][1][20]]
    assert answer(api.post(f"{run}/query", json={"states": [state]})) == {
        "values": [last["values"][7][20]],
        "action_values": [last["action_values"][7][20]],
        "actions": [last["policy"][7][20]],
        "action_names": [last["problem"]["actions"][last["policy"][7][20]]],
    }


def test_probe_shows_the_group_of_a_state(api):
    probe = answer(api.post(f"{launch(api, WALK, paused=True)}/probe", json={"state": 150}))
    assert (probe["count"], probe["index"], probe["activation"]) == (10, [1], [1])
    assert probe["footprint"] == [0] * 100 + [1] * 100 + [0] * 800


@pytest.mark.parametrize("state", [0, 1001, 1.5, [1, 2], [], "one", None])
def test_a_state_that_does_not_exist_is_refused(api, state):
    run = launch(api, WALK)
    assert faulty_field(api.post(f"{run}/query", json={"states": [state]})).startswith("states")
    assert faulty_field(api.post(f"{run}/probe", json={"state": state})).startswith("state")
