"""Batch runs and datasets, over the real server."""

import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from server.conversation import (
    CAR,
    CHAIN,
    answer,
    ended,
    faulty_field,
    frame_where,
    launch,
    snapshot,
    step,
    strict,
    watch,
)
from valuescope.cli import app

FILE = "state;action;reward;next_state;done\n0;stay;0;0;FALSE\n0;leave;1,5;1;TRUE\n"


def on(dataset):
    method = {"kind": "fitted_q", "data": {"dataset": dataset}}
    return {"approximator": {"kind": "table"}, "algorithm": method}


def test_an_uploaded_file_is_previewed_learnt_and_queried(api):
    dataset = answer(api.post("/api/datasets", content=FILE), 201)
    assert (dataset["transitions"], dataset["actions"]) == (2, ["leave", "stay"])
    assert dataset["preview"]["rows"][1] == [0, 0, "leave", 1.5, 1, True, False]
    assert answer(api.get(f"/api/datasets/{dataset['id']}")) == dataset
    run = launch(api, on(dataset["id"]))
    assert api.delete(f"/api/datasets/{dataset['id']}").status_code == 204
    assert ended(api, run)["status"] == "finished"
    answers = answer(api.post(f"{run}/query", json={"states": [0]}))
    assert answers["action_names"] == ["leave"]
    assert answers["action_values"] == [pytest.approx([1.5, 0.99 * 1.5], abs=1e-4)]
    assert api.get(f"/api/datasets/{dataset['id']}").status_code == 404


def test_a_bad_file_names_its_row_and_column(api):
    reply = api.post("/api/datasets", content=FILE.replace("1,5", "lots"))
    assert "row 3, column `reward`" in answer(reply, 422)["detail"][0]["msg"]
    form = api.post("/api/datasets", files={"file": FILE})
    assert "--data-binary" in answer(form, 422)["detail"][0]["msg"]


def test_a_dataset_may_be_larger_than_other_bodies(api):
    rows = "state,action,reward,next_state,note\n" + f"1,0,0,1,{'x' * 1000}\n" * 40_000
    assert answer(api.post("/api/datasets", content=rows), 201)["transitions"] == 40_000


def test_a_request_never_names_a_file_or_a_python_object(api, tmp_path):
    (tmp_path / "data.csv").write_text(FILE)
    reply = api.post("/api/runs", json=on(str(tmp_path / "data.csv")))
    assert faulty_field(reply) == "algorithm.data.dataset"
    code = {"approximator": {"kind": "python_features", "function": "os.system"}}
    assert faulty_field(api.post("/api/runs", json=CHAIN | code)) == "approximator.kind"


@pytest.mark.parametrize("spec", [CHAIN, CAR], ids=["batch", "incremental"])
def test_a_runs_data_downloads_and_uploads(api, spec):
    run = launch(api, spec)
    steps = ended(api, run)["steps"]
    file = api.get(f"{run}/export", params={"format": "transitions"})
    assert file.headers["content-type"].startswith("text/csv")
    assert answer(api.post("/api/datasets", content=file.content), 201)["transitions"] == steps


def test_each_iteration_streams_its_targets_fit_and_score(api, server):
    method = {"approximator": {"kind": "neighbors"}, "algorithm": {"kind": "fitted_q"}}
    run = launch(api, CAR | method | {"stop": {"iterations": 20}}, paused=True)
    with watch(server, run) as socket:
        step(api, run, iterations=1)
        frame = frame_where(socket, lambda frame: frame["iterations"] == 1)
    assert set(frame["samples"]["targets"]) == {-1}
    assert frame["samples"]["fitted"] == pytest.approx(frame["samples"]["targets"])
    assert frame["curves"]["greedy_steps"]["y"] == [500]


@pytest.mark.parametrize("kind", ["extra_trees", "boosting"])
def test_a_long_fit_shows_progress_and_stops_cleanly(api, server, kind):
    method = {"kind": "fitted_q", "data": {"uniform": 100_000}}
    long = {"approximator": {"kind": kind, "trees": 500}, "algorithm": method, "stop": None}
    run = launch(api, CAR | long | {"environment": {"kind": "pendulum"}})
    with watch(server, run) as socket:
        frame_where(socket, lambda frame: frame["fitting"] is not None)
        assert answer(api.post(f"{run}/stop"))["status"] == "stopped"
        frame_where(socket, lambda frame: frame["status"] == "stopped")
    assert snapshot(api, run)["iterations"] == 0  # so it did not wait for the fit


def test_a_slice_holds_the_other_axes_still(api):
    run = launch(api, CAR | {"environment": {"kind": "cart_pole"}})
    ended(api, run)
    picture = answer(api.post(f"{run}/slice", json={"plane": [1, 2], "state": [0.1, 0, 0, 0.2]}))
    state = [0.1, picture["axes"][0][20], picture["axes"][1][22], 0.2]
    assert answer(api.post(f"{run}/query", json={"states": [state]}))["values"] == [
        picture["values"][20][22]
    ]


def test_the_command_line_previews_a_named_file(tmp_path):
    (tmp_path / "data.csv").write_text(FILE)
    spec = json.dumps({"approximator": {"kind": "table"}, "algorithm": {"kind": "fitted_q"}})
    options = [
        "--dataset",
        str(tmp_path / "data.csv"),
        "--save-transitions",
        str(tmp_path / "out.csv"),
    ]
    result = CliRunner().invoke(app, ["run", "-", *options], input=spec)
    assert "2 transitions in 1 episodes" in result.stderr
    assert "leave" in result.stderr
    assert strict(result.stdout)["values"] == [pytest.approx(1.5, abs=1e-4)]
    assert "leave,1.5" in (tmp_path / "out.csv").read_text()
    assert "already exists" in CliRunner().invoke(app, ["run", "-", *options], input=spec).stderr


def test_the_worked_example_is_served_while_it_learns():
    example = Path(__file__).parents[2] / "examples" / "own_problem.py"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, example, "--quick"], **pipes) as process:
        site, run_id = process.stdout.readline().split()[-1].split("#/run/")
        with httpx.Client(base_url=site, trust_env=False, timeout=120) as client:
            assert ended(client, f"/api/runs/{run_id}")["status"] == "finished"
        output = process.communicate("\n")[0]
    assert process.returncode == 0
    assert "too cold: on" in output
    assert "too warm: off" in output
