"""Pause, resume, stop, step and PATCH, alone and racing one another."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import valuescope
from server.conversation import (
    CHAIN,
    ENDLESS,
    WALK,
    answer,
    ended,
    faulty_field,
    launch,
    snapshot,
    step,
)
from serving import eventually


def steps(api, run):
    return answer(api.get(run))["steps"]


def test_pause_answers_with_the_step_that_the_run_stays_at(api):
    run = launch(api, ENDLESS)
    eventually(lambda: steps(api, run))
    paused = answer(api.post(f"{run}/pause"))
    assert paused["status"] == "paused"
    assert answer(api.get(run, params={"wait": 0.1})) == paused
    assert snapshot(api, run)["steps"] == paused["steps"]
    assert answer(api.post(f"{run}/resume"))["status"] == "running"
    eventually(lambda: steps(api, run) > paused["steps"])


def test_stop_keeps_the_results_and_is_final(api):
    run = launch(api, ENDLESS)
    eventually(lambda: steps(api, run) > 1000)
    assert answer(api.post(f"{run}/stop"))["status"] == "stopped"
    last = snapshot(api, run)
    assert any(last["weights"])
    for command in ("pause", "resume", "stop", "step"):
        assert "stopped" in answer(api.post(f"{run}/{command}", json={"steps": 1}), 409)["detail"]
    api.patch(run, json={"stop": {"episodes": 10**12}})
    assert snapshot(api, run) == last


def test_step_takes_exactly_what_is_asked_and_never_passes_the_stop(api):
    run = launch(api, WALK, paused=True)
    assert step(api, run, steps=1)["steps"] == 1
    assert step(api, run, episodes=3)["episodes"] == 3
    assert answer(api.get(run))["status"] == "paused"
    last = step(api, run, episodes=10**6)
    assert (last["status"], last["episodes"]) == ("finished", 300)
    assert step(api, launch(api, CHAIN, paused=True), iterations=1)["iterations"] == 1


def test_step_pauses_a_running_run(api):
    run = launch(api, ENDLESS)
    stepped = step(api, run, steps=5)
    assert stepped["status"] == "paused"
    assert answer(api.get(run, params={"wait": 0.1})) == stepped


def test_a_unit_that_the_run_does_not_count_is_refused(api):
    run = launch(api, WALK, paused=True)
    assert faulty_field(api.post(f"{run}/step", json={"iterations": 1})) == "iterations"
    assert faulty_field(api.patch(run, json={"stop": {"iterations": 1}})) == "stop.iterations"


def test_steps_that_overlap_add_up(api):
    run = launch(api, ENDLESS, paused=True)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: step(api, run, steps=100_001), range(16)))
    assert steps(api, run) == 16 * 100_001


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("POST", "/pause", "paused"),
        ("POST", "/resume", "running"),
        ("POST", "/stop", "stopped"),
        ("DELETE", "", "stopped"),
    ],
)
def test_a_command_cuts_short_the_step_under_way_and_the_one_waiting(api, method, path, status):
    run = launch(api, ENDLESS, paused=True)
    with ThreadPoolExecutor() as pool:
        stepping = [pool.submit(step, api, run, steps=10**11) for _ in range(2)]
        eventually(lambda: steps(api, run))
        time.sleep(0.3)  # nothing shows that the second has arrived
        assert api.request(method, run + path).is_success
        assert [future.result()["status"] for future in stepping] == [status, status]


def test_delete_releases_whoever_waits(api):
    run = launch(api, ENDLESS, paused=True)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, run, params={"wait": 3600})
        time.sleep(0.3)  # nothing shows that the request has arrived
        api.delete(run)
        assert answer(waiting.result())["status"] == "stopped"


def test_pace_is_a_ceiling_until_it_is_lifted(api):
    began = time.monotonic()
    run = launch(api, WALK, pace=50)
    assert eventually(lambda: steps(api, run) >= 10)
    assert steps(api, run) <= 50 * (time.monotonic() - began)
    assert answer(api.patch(run, json={}))["pace"] == 50
    assert faulty_field(api.patch(run, json={"pace": 0})) == "pace"
    assert answer(api.patch(run, json={"pace": None}))["pace"] is None
    assert ended(api, run)["status"] == "finished"


def test_moving_the_stop_revives_a_finished_run_or_finishes_a_live_one(api):
    run = launch(api, WALK, stop={"episodes": 10})
    ended(api, run)
    assert answer(api.patch(run, json={"stop": WALK["stop"]}))["spec"]["stop"] == WALK["stop"]
    assert ended(api, run)["episodes"] == 300
    assert snapshot(api, run)["weights"] == valuescope.run(WALK)["weights"].tolist()
    endless = launch(api, ENDLESS)
    assert answer(api.patch(endless, json={"stop": {"steps": 0}}))["status"] == "finished"


def test_a_storm_of_commands_leaves_the_numbers_alone(api):
    run = launch(api, ENDLESS, pace=10**5)
    requests = [
        ("POST", "/pause", None),
        ("POST", "/resume", None),
        ("POST", "/step", {"steps": 777}),
        ("POST", "/step", {"episodes": 5}),
        ("POST", "/query", {"states": [1]}),
        ("PATCH", "", {"pace": 10**6}),
        ("PATCH", "", {"pace": None}),
        ("PATCH", "", {"stop": {"steps": 10**11}}),
        ("GET", "/snapshot", None),
    ]

    def send(request):
        method, path, body = request
        return api.request(method, run + path, json=body).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, random.Random(0).choices(requests, k=200))) == {200}
    api.post(f"{run}/stop")
    last = snapshot(api, run)
    alone = valuescope.run(WALK | {"stop": {"steps": last["steps"]}})
    assert last["weights"] == alone["weights"].tolist()
