"""Nothing is lost: restarts, crashes, full disks and damaged files."""

import resource
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import valuescope
from server.conversation import (
    CAR,
    CHAIN,
    ENDLESS,
    TABLE,
    VALUESCOPE,
    WALK,
    answer,
    ended,
    launch,
    snapshot,
    step,
    valuescope_with,
)
from serving import eventually, free_port
from valuescope.service.database import FILE, Database
from valuescope.service.errors import StoreError

SAMPLE = Path(__file__).with_name("schema-1.sql")


def on(dataset):
    method = {"kind": "fitted_q", "data": {"dataset": dataset}}
    return {"approximator": {"kind": "table"}, "algorithm": method}


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_every_run_is_there_after_the_server_ends(start_server, tmp_path, ending):
    server = start_server(data=tmp_path, compiled=False)
    with server.client() as api:
        dataset = answer(api.post("/api/datasets", content=TABLE), 201)
        done = [
            launch(api, spec)
            for spec in (
                WALK,
                CHAIN,
                on(dataset["id"]),
                CAR | {"algorithm": {"kind": "sarsa", "alpha": 1}},
            )
        ]
        before = [(ended(api, run), snapshot(api, run)) for run in done]
        batch, going = (
            launch(api, CHAIN, paused=True),
            launch(api, CAR, stop={"steps": 10**12}, paused=True),
        )
        step(api, batch, iterations=2), step(api, going, steps=3000)
        api.patch(going, json={"algorithm": {"epsilon": 0.1}, "pace": 10_000, "name": "Long"})
        api.post(f"{going}/resume")
        eventually(lambda: api.get(going).json()["steps"] > 20_000)
        newest = launch(api, ENDLESS)
        getattr(server.process, ending)()
        server.process.wait(10)

    with start_server(data=tmp_path, compiled=False).client() as api:
        assert [(ended(api, run), snapshot(api, run)) for run in done] == before
        assert answer(api.get("/api/datasets")) == [dataset]
        assert answer(api.post(f"{done[2]}/query", json={"states": [1]}))["action_names"] == ["go"]
        assert answer(api.get(newest))["status"] == "paused"
        info = answer(api.get(going))
        assert (info["status"], info["name"], info["steps"] > 3000) == ("paused", "Long", True)
        assert snapshot(api, going)["steps"] == info["steps"]

        unbroken = launch(api, CAR, stop={"steps": 90_000}, paused=True)
        step(api, unbroken, steps=3000)
        api.patch(unbroken, json={"algorithm": {"epsilon": 0.1}})
        api.patch(going, json={"pace": None, "stop": {"steps": 90_000}})
        for run in (going, unbroken, batch):
            answer(api.post(f"{run}/resume"))
            assert ended(api, run)["status"] == "finished"
        assert snapshot(api, going) == snapshot(api, unbroken)
        assert snapshot(api, batch) == before[1][1]


def test_runs_that_are_put_to_sleep_wake_as_they_were(start_server):
    server = start_server(
        command=valuescope_with("from valuescope.service import scheduler as s; s._IDLE_BYTES = 0"),
        compiled=False,
    )
    with server.client() as api:
        run = launch(api, CAR)
        ended(api, run)
        before = answer(api.get(f"{run}/snapshot", params={"step": 999}))
        ended(api, launch(api, WALK))
        assert answer(api.get(f"{run}/snapshot", params={"step": 999})) == before
        ended(api, launch(api, WALK))
        api.patch(run, json={"stop": {"episodes": 40}})
        assert ended(api, run)["episodes"] == 40
        assert (
            snapshot(api, run)["weights"]
            == valuescope.run(CAR | {"stop": {"episodes": 40}})["weights"].tolist()
        )


def test_a_full_disk_is_explained_and_harms_nothing(start_server, tmp_path):
    server = start_server(data=tmp_path)
    with server.client() as api:
        run, learning = launch(api, WALK), launch(api, CAR, paused=True)
        before = ended(api, run), snapshot(api, run)
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (40_000, limits[1]))
        assert "disk is full" in answer(api.post("/api/runs", json=WALK), 507)["detail"]
        assert "disk is full" in step(api, learning, steps=100)["unsaved"]
        assert len(api.get("/api/runs").json()) == 2
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        assert step(api, learning, steps=100)["unsaved"] is None
    server.process.kill()
    with start_server(data=tmp_path, compiled=False).client() as api:
        assert (ended(api, run), snapshot(api, run)) == before
        assert answer(api.get(learning))["steps"] == 200


def refusal(folder):
    command = [
        *VALUESCOPE,
        "serve",
        "--no-browser",
        "--port",
        str(free_port()),
        "--data-dir",
        folder,
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    return result.stderr


def from_the_future(file):
    Database(file.parent).close()
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")


def cut_short(file):
    Database(file.parent).close()
    file.write_bytes(file.read_bytes()[:9000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(b"my thesis" * 500), "is damaged"),
        (cut_short, "is damaged"),
        (from_the_future, "newer Valuescope"),
    ],
    ids=["other", "cut", "newer"],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(tmp_path, spoil, cause):
    spoil(tmp_path / FILE)
    before = (tmp_path / FILE).read_bytes()
    assert cause in refusal(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_row_past_sqlites_limit_is_not_taken_for_damage():
    with closing(Database(None)) as database:
        with pytest.raises(StoreError, match="too large to store"):
            database.now(lambda db: db.execute("SELECT zeroblob(3000000000)"))
        assert database.now(lambda db: db.execute("SELECT count(*) FROM runs").fetchone()) == (0,)


def test_two_servers_never_share_a_folder(tmp_path):
    with closing(Database(tmp_path)):
        assert "another server" in refusal(tmp_path)


def test_a_stored_sample_of_the_first_schema_opens_whole(start_server, tmp_path):
    """Its checkpoints are of another build, so its runs are learnt again when they are woken."""
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript(SAMPLE.read_text())
    with start_server(data=tmp_path, compiled=False).client() as api:
        runs = {info["name"]: f"/api/runs/{info['id']}" for info in answer(api.get("/api/runs"))}
        # One state pays 1: two steps at α = ½, one at ¼, and then another.
        assert snapshot(api, runs["edited"])["weights"] == [0.8125, 0]
        assert step(api, runs["edited"], steps=1)["steps"] == 4
        assert snapshot(api, runs["edited"])["weights"] == [0.859375, 0]
        assert ended(api, runs["on a dataset"])["status"] == "finished"
        answers = answer(api.post(f"{runs['on a dataset']}/query", json={"states": [1]}))
        assert answers["action_names"] == ["go"]
        (study,) = answer(api.get("/api/studies"))
        (result,) = answer(api.get(f"/api/studies/{study['id']}"))["results"]
        assert (result["runs"], result["curves"]["rms_error"]["mean"]) == (3, [0.5, 0.25])
