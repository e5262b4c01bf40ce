"""Turning knobs, rewinding, forking and exporting, over the real server."""

import csv
import io
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from server.conversation import (
    CAR,
    CHAIN,
    WALK,
    answer,
    ended,
    faulty_field,
    frame_where,
    launch,
    next_frame,
    snapshot,
    step,
    strict,
    watch,
)
from valuescope.cli import app


def path(reply):
    return f"/api/runs/{answer(reply, 201)['id']}"


def final_weights(api, run):
    assert ended(api, run)["status"] == "finished"
    return snapshot(api, run)["weights"]


@pytest.fixture
def edited(api):
    """A finished run whose α was changed at step 1,000, and its snapshot at that step."""
    run = launch(api, CAR, paused=True, name="Homework")
    step(api, run, steps=1000)
    then = snapshot(api, run)
    answer(api.patch(run, json={"algorithm": {"alpha": 0.01}}))
    api.post(f"{run}/resume")
    ended(api, run)
    return run, then


def test_an_edit_is_recorded_and_streamed_with_the_new_limit(api, server):
    run = launch(api, WALK, paused=True)
    step(api, run, episodes=3)
    with watch(server, run) as socket:
        assert next_frame(socket)["edits"] == []
        info = answer(api.patch(run, json={"algorithm": {"lambda": 0.8}}))
        frame = frame_where(socket, lambda frame: frame.get("edits"))
    stamp = {"steps": info["steps"], "episodes": 3, "iterations": 0}
    assert frame["edits"] == info["edits"] == [stamp | {"algorithm": {"lambda": 0.8}}]
    assert frame["reference"]["limit_error"] == pytest.approx(0.06, abs=1e-4)


def test_a_bad_change_changes_nothing(api):
    run = launch(api, WALK, paused=True)
    for change, field in [
        ({"algorithm": {"kind": "sarsa"}, "name": "x"}, "algorithm.kind"),
        ({"algorithm": {"alpha": "large"}, "stop": {"episodes": 5}}, "algorithm.alpha"),
        ({"algorithm": {"alpha": 0.5}, "stop": {"iterations": 5}}, "stop.iterations"),
    ]:
        assert faulty_field(api.patch(run, json=change)) == field
    info = answer(api.get(run))
    assert (info["edits"], info["name"], info["spec"]["stop"]) == ([], None, WALK["stop"])
    api.post(f"{run}/stop")
    assert api.patch(run, json={"algorithm": {"alpha": 0.5}}).status_code == 409


def test_an_earlier_snapshot_is_the_one_seen_then(api, edited):
    run, then = edited
    earlier = answer(api.get(f"{run}/snapshot", params={"step": 1000}))
    for name in ("steps", "weights", "values", "curves", "agent"):
        assert earlier[name] == then[name]
    assert not any(answer(api.get(f"{run}/snapshot", params={"step": 0}))["weights"])
    assert faulty_field(api.get(f"{run}/snapshot", params={"step": 10**9})) == "step"
    assert faulty_field(api.get(f"{run}/snapshot", params={"iteration": 1})) == "iteration"


@pytest.mark.parametrize("at", [0, 700, 1000, 2500])
def test_a_fork_with_no_change_ends_with_identical_weights(api, edited, at):
    run, _ = edited
    fork = path(api.post(f"{run}/fork", json={"step": at}))
    assert final_weights(api, fork) == final_weights(api, run)
    assert answer(api.get(f"{fork}/curves")) == answer(api.get(f"{run}/curves"))


def test_a_forks_change_replaces_the_later_edits(api, edited):
    run, _ = edited
    reply = api.post(f"{run}/fork", json={"step": 700, "algorithm": {"alpha": 0}, "paused": True})
    fork, info = path(reply), reply.json()
    assert (info["status"], info["steps"], info["parent"]) == ("paused", 700, run.split("/")[-1])
    assert [edit["steps"] for edit in info["edits"]] == [700]
    step(api, fork, steps=2000)
    then = answer(api.get(f"{run}/snapshot", params={"step": 700}))
    assert snapshot(api, fork)["weights"] == then["weights"]


def test_a_batch_run_rewinds_and_forks_by_iteration(api):
    run = launch(api, CHAIN)
    last, short = (
        final_weights(api, run),
        final_weights(api, launch(api, CHAIN, stop={"iterations": 2})),
    )
    assert answer(api.get(f"{run}/snapshot", params={"iteration": 2}))["weights"] == short
    assert final_weights(api, path(api.post(f"{run}/fork", json={"iteration": 2}))) == last
    first, update = (
        answer(api.get(f"{run}/{what}", params={"iteration": k}))
        for what, k in (("snapshot", 1), ("update", 2))
    )
    assert np.add(first["weights"], update["change"]["weights"]["value"]) == pytest.approx(short)


def test_the_microscope_explains_the_step_just_taken(api, edited):
    run, then = edited
    update = answer(api.get(f"{run}/update", params={"step": 1001}))
    after = answer(api.get(f"{run}/snapshot", params={"step": 1001}))
    assert (update["rule"], update["updates"]["alpha"]) == ("sarsa_zero", [0.01])
    assert update["transition"]["next_state"] == after["agent"]["state"]
    assert update["change"]["values"] == np.subtract(after["values"], then["values"]).tolist()
    assert update["change"]["weights"]["value"] == pytest.approx(
        [0.01 * update["updates"]["delta"][0]] * 8
    )
    assert faulty_field(api.get(f"{run}/update", params={"step": 0})) == "step"


def test_tables_and_arrays_download(api, edited):
    run, then = edited

    def download(**options):
        return api.get(f"{run}/export", params=options)

    curves = list(csv.DictReader(io.StringIO(download(format="csv").text)))
    steps = answer(api.get(f"{run}/curves"))["episode_steps"]["y"]
    assert [(int(row["episodes"]), float(row["episode_steps"])) for row in curves] == list(
        enumerate(steps, 1)
    )
    values = list(
        csv.DictReader(io.StringIO(download(format="csv", table="values", step=1000).text))
    )
    row = values[41 * 17 + 20]
    assert (float(row["state_0"]), float(row["q_2"])) == (
        then["axes"][0][17],
        then["action_values"][17][20][2],
    )
    assert (
        np.load(io.BytesIO(download(format="npz", step=1000).content))["weights"].tolist()
        == then["weights"]
    )


def check(file):
    return CliRunner().invoke(app, ["run", "-"], input=json.dumps(file))


def test_an_exported_run_opens_and_checks(api, edited):
    run, then = edited
    file = answer(api.get(f"{run}/export", params={"format": "json"}))
    opened = path(api.post("/api/runs/import", json=file))
    assert snapshot(api, opened) == snapshot(api, run) | {"curves": snapshot(api, opened)["curves"]}
    assert answer(api.get(f"{opened}/export")) == file
    assert (
        answer(api.get(f"{opened}/snapshot", params={"step": 1000}))["weights"] == then["weights"]
    )
    verdict = check(file)
    assert (verdict.exit_code, strict(verdict.stdout)["weights"]) == (0, file["weights"])
    assert "results match" in verdict.stderr


def test_a_doctored_file_is_found_out(api, edited):
    file = answer(api.get(f"{edited[0]}/export"))
    file["curves"]["episode_steps"]["y"][-1] = 99
    verdict = check(file)
    assert (verdict.exit_code, strict(verdict.stdout)["differences"]) == (
        1,
        ["curves.episode_steps.y"],
    )
    opened = path(api.post("/api/runs/import", json=file))
    assert (
        "other `curves.episode_steps.y`"
        in answer(api.post(f"{opened}/fork", json={}), 409)["detail"]
    )
    assert answer(api.get(f"{opened}/export"))["curves"] == file["curves"]


def test_a_file_brings_its_dataset(api):
    table = "state,action,reward,next_state,done\n1,=stay,0,1,0\n1,go,1,2,1\n"
    dataset = answer(api.post("/api/datasets", content=table), 201)["id"]
    method = {"kind": "lspi", "data": {"dataset": dataset}}
    run = launch(api, {"approximator": {"kind": "table"}, "algorithm": method})
    ended(api, run)
    file = answer(api.get(f"{run}/export"))
    api.delete(run), api.delete(f"/api/datasets/{dataset}")
    assert check(file).exit_code == 0
    opened = path(api.post("/api/runs/import", json=file))
    assert answer(api.post(f"{opened}/query", json={"states": [1]}))["action_names"] == ["go"]


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        ({"format": "other"}, "format"),
        ({"version": 2}, "version"),
        ({"weights": [1, 2]}, "weights"),
        ({"values": [[1], [2, 3]]}, "values"),
        ({"curves": {"=cmd": {"x": [], "y": []}}}, "curves.=cmd"),
        ({"spec": WALK | {"seed": -1}}, "spec.seed"),
        (
            {"edits": [{"steps": 1, "episodes": 0, "iterations": 0, "algorithm": {"n": 2}}]},
            "edits.algorithm.n",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_its_fault(api, damage, field):
    run = launch(api, WALK)
    ended(api, run)
    assert (
        faulty_field(api.post("/api/runs/import", json=answer(api.get(f"{run}/export")) | damage))
        == field
    )


def test_throwaway_runs_stay_out_of_the_history_until_kept(api):
    kept, throwaway = launch(api, WALK), launch(api, WALK, ephemeral=True)

    def history():
        return [
            (f"/api/runs/{r['id']}", r["name"]) for r in api.get("/api/runs?ephemeral=false").json()
        ]

    assert history() == [(kept, None)]
    api.patch(throwaway, json={"ephemeral": False, "name": "<b>mine</b>"})
    assert history() == [(kept, None), (throwaway, "<b>mine</b>")]
