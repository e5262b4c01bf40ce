"""One seed gives the same weights, to the last bit, however the run is played."""

import json
import subprocess

import pytest

import valuescope
from server.conversation import (
    CAR,
    CHAIN,
    VALUESCOPE,
    WALK,
    answer,
    ended,
    launch,
    snapshot,
    step,
    strict,
)

SPECS = [WALK, WALK | {"algorithm": {"kind": "gradient_mc"}}, CAR, CHAIN]
each_spec = pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec["algorithm"]["kind"])


def from_python(spec):
    return valuescope.run(spec)["weights"].tolist()


def final_weights(api, run):
    assert ended(api, run)["status"] == "finished"
    return snapshot(api, run)["weights"]


def unit_and_length(spec):
    unit = "iterations" if spec is CHAIN else "steps"
    return unit, valuescope.run(spec)[unit]


@each_spec
def test_alone(api, spec):
    assert final_weights(api, launch(api, spec)) == from_python(spec)
    assert final_weights(api, launch(api, spec, seed=99)) != from_python(spec)


def test_beside_other_runs(api):
    longer = [spec | {"stop": {"steps": 300_000}} for spec in SPECS[:3]]
    specs = [*longer, CHAIN] * 2
    runs = [launch(api, spec, paused=True) for spec in specs]
    for run in runs:
        answer(api.post(f"{run}/resume"))
    assert [final_weights(api, run) for run in runs] == [from_python(spec) for spec in specs]


@each_spec
def test_paced(api, spec):
    _, length = unit_and_length(spec)
    assert final_weights(api, launch(api, spec, pace=4 * length)) == from_python(spec)


@each_spec
def test_stepped_and_looked_at(api, spec):
    unit, length = unit_and_length(spec)
    run = launch(api, spec, paused=True)
    while step(api, run, **{unit: 1 + length // 7})["status"] == "paused":
        snapshot(api, run)
    assert final_weights(api, run) == from_python(spec)


@each_spec
def test_paused_and_resumed(api, spec):
    _, length = unit_and_length(spec)
    run = launch(api, spec, pace=4 * length)
    while api.post(f"{run}/pause").is_success and api.post(f"{run}/resume").is_success:
        api.get(run, params={"wait": 0.02})
    assert final_weights(api, run) == from_python(spec)


def test_on_a_server_that_has_just_started(start_server):
    with start_server(compiled=False).client() as api:
        for spec in SPECS:
            assert final_weights(api, launch(api, spec)) == from_python(spec)


@pytest.mark.parametrize("spec", [CAR, CHAIN], ids=["car", "chain"])
def test_from_the_command_line(spec):
    output = subprocess.check_output([*VALUESCOPE, "run", "-"], input=json.dumps(spec), text=True)
    assert strict(output)["weights"] == from_python(spec)
