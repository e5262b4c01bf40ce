"""Studies over the real server, the command line and a real Dask cluster."""

import csv
import io
import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from typer.testing import CliRunner

import valuescope
from server.conversation import CAR, WALK, answer, ended, faulty_field, strict
from serving import eventually, free_port
from valuescope.cli import app
from valuescope.runs.encoding import to_json

SWEEP = {"run": WALK, "seeds": 6, "vary": {"algorithm.alpha": [0.01, 0.1, 5]}}
LONG = {"run": CAR | {"stop": {"episodes": 1000}}, "seeds": 120}


def begin(api, study):
    return f"/api/studies/{answer(api.post('/api/studies', json=study), 201)['id']}"


def results_in_python(study):
    return json.loads(to_json(valuescope.study(study)))["results"]


@pytest.fixture(scope="module")
def long_results():
    return results_in_python(LONG)


def test_rest_the_command_and_python_agree(api):
    report, expected = ended(api, begin(api, SWEEP)), results_in_python(SWEEP)
    assert (report["status"], report["done"], report["total"]) == ("finished", 18, 18)
    assert report["results"] == expected
    printed = CliRunner().invoke(app, ["study", "-"], input=json.dumps(SWEEP))
    assert strict(printed.stdout)["results"] == expected
    assert "18 runs: 6 diverged" in printed.stderr


def test_a_member_opens_as_a_run(api):
    study = begin(api, SWEEP | {"seeds": 1})
    mean = ended(api, study)["results"][1]["curves"]["value_error"]["mean"]
    run = answer(api.post(f"{study}/runs", json={"result": 1, "seed": WALK["seed"]}), 201)["id"]
    ended(api, f"/api/runs/{run}")
    assert answer(api.get(f"/api/runs/{run}/curves"))["value_error"]["y"] == mean
    assert faulty_field(api.post(f"{study}/runs", json={"result": 3, "seed": 0})) == "result"


def test_results_download_with_the_diverged_and_labels_as_text(api):
    study = begin(api, SWEEP | {"variants": [{"label": "=1+1"}]})
    results = ended(api, study)["results"]
    rows = list(
        csv.DictReader(io.StringIO(api.get(f"{study}/export", params={"format": "csv"}).text))
    )
    means = [
        float(r["mean"]) for r in rows if (r["algorithm.alpha"], r["curve"]) == ("0.1", "rms_error")
    ]
    assert means == results[1]["curves"]["rms_error"]["mean"]
    assert (rows[-1]["label"], rows[-1]["runs"], rows[-1]["diverged"]) == ("'=1+1", "0", "6")


def test_a_request_cannot_name_a_file_or_an_object(api):
    method = {"kind": "lspi", "data": {"dataset": __file__}}
    assert (
        faulty_field(api.post("/api/studies", json={"run": WALK | {"algorithm": method}}))
        == "run.algorithm.data.dataset"
    )
    reply = api.post(
        "/api/studies",
        json={
            "run": WALK,
            "vary": {"approximator": [{"kind": "python_features", "function": "f"}]},
        },
    )
    assert faulty_field(reply) == "vary.approximator.kind"


def test_a_study_fills_in_and_cancels(api):
    study = begin(api, LONG | {"seeds": 10**6})
    partial = eventually(lambda: (report := answer(api.get(study)))["seconds_left"] and report)
    assert len(partial["results"][0]["curves"]["episode_steps"]["mean"]) == 1000
    stopped = answer(api.post(f"{study}/stop"))
    assert (stopped["status"], stopped["done"]) == (
        "stopped",
        ended(api, study)["results"][0]["runs"],
    )
    assert api.delete(study).status_code == 204
    assert api.get(study).status_code == 404


def test_a_study_outlives_a_crash(start_server, tmp_path, long_results):
    server = start_server(data=tmp_path, compiled=False)
    with server.client() as api:
        finished = begin(api, SWEEP)
        before, study = ended(api, finished), begin(api, LONG)
        eventually(lambda: api.get(study).json()["done"])
        api.post(f"{study}/stop")
        api.post(f"{study}/resume")
        server.process.kill()
    with start_server(data=tmp_path, compiled=False).client() as api:
        assert ended(api, finished) == before
        assert 0 < answer(api.get(study))["done"] < LONG["seeds"]
        answer(api.post(f"{study}/resume"))
        assert ended(api, study)["results"] == long_results


def test_a_cluster_gives_identical_results_though_a_worker_dies(start_server, long_results):
    port = free_port()
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def dask(*arguments):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *local],
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", str(port))
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        server = start_server("--dask-scheduler", address, compiled=False)
        for worker in workers:
            assert any("Registered to" in line for line in worker.stderr)
        with server.client() as api:
            study = begin(api, LONG)
            eventually(lambda: api.get(study).json()["done"] > 5)
            workers[0].kill()
            assert api.get(study).json()["status"] == "running"
            assert ended(api, study)["results"] == long_results


def test_a_figure_is_computed_on_the_command_line_and_served(api):
    printed = CliRunner().invoke(app, ["figure", "11.2"])
    assert "335; published 335.001" in printed.stderr
    assert strict(printed.stdout)["panels"] == [answer(api.get("/api/figures/11.2/panels/0"))]
    assert api.get("/api/figures/10.2/panels/0").status_code == 404
    unknown = CliRunner().invoke(app, ["figure", "99"])
    assert (unknown.exit_code, "`10.2`" in unknown.stderr) == (2, True)
