"""Visitors are held to limits, each and together, that say what to do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from server.conversation import (
    CAR,
    ENDLESS,
    TABLE,
    TOKEN,
    WALK,
    answer,
    bearer,
    ended,
    launch,
    next_frame,
    snapshot,
    step,
    valuescope_with,
    watch,
)
from serving import eventually
from valuescope.lessons.library import load
from valuescope.runs.spec import parse
from valuescope.service import quotas


def test_a_visitors_limit_binds_neither_another_at_the_same_address_nor_the_presenter(
    presenter, visitor
):
    api = visitor()
    runs = [launch(api, WALK, paused=True) for _ in range(quotas.LIVE_RUNS.visitor)]
    assert "stop or delete one" in answer(api.post("/api/runs", json=WALK), 429)["detail"]
    assert api.post(f"{runs[0]}/fork", json={}).status_code == 429
    launch(visitor(), WALK), launch(presenter, WALK)
    api.post(f"{runs[0]}/stop")
    launch(api, WALK)


@pytest.mark.parametrize(
    ("path", "body", "limit"),
    [
        ("runs", CAR | {"approximator": {"kind": "tiles", "tiles": 100}}, "150,000"),
        ("runs", WALK | {"environment": {"kind": "random_walk", "states": 10_001}}, "10,000"),
        (
            "runs",
            CAR | {"algorithm": {"kind": "lspi", "data": {"uniform": 10**6}}, "stop": None},
            "256",
        ),
        ("runs/repeat", CAR | {"approximator": {"kind": "tiles", "tiles": 100}}, "150,000"),
        ("studies", {"run": CAR, "vary": {"approximator.tiles": [8, 100]}}, "150,000"),
        ("studies", {"run": WALK, "vary": {"algorithm.n": list(range(1, 202))}}, "200"),
        ("runs", WALK | {"name": "x" * 2**20}, "1 MB"),
    ],
    ids=["weights", "states", "memory", "repeat", "member", "combinations", "body"],
)
def test_one_job_too_large_for_a_visitor(visitor, path, body, limit):
    detail = answer(visitor().post(f"/api/{path}", json=body), 413)["detail"]
    assert "visitor's limit" in detail
    assert limit in detail


def test_every_scene_fits_a_visitor_with_any_knob_at_either_end():
    for name, scene in load().scenes.items():
        for turned in [{}, *({k.id: end} for k in scene.knobs for end in k.extremes())]:
            specs = [parse(spec) for spec in scene.specs(**turned)]
            for spec in specs:
                quotas.require_small("a visitor", spec)
            # A restart holds the old runs and the new for a moment.
            assert 2 * sum(spec.nbytes() for spec in specs) <= quotas.MEMORY.visitor, (name, turned)


def test_a_body_of_no_declared_length_is_cut_off(visitor):
    assert visitor().post("/api/runs", content=iter([b" " * 2**20, b" "])).status_code == 413


SMALL = """
from dataclasses import replace
from valuescope.service import quotas as q
q.KEPT_RUNS = replace(q.KEPT_RUNS, visitors=3)
q.LIVE_RUNS = replace(q.LIVE_RUNS, visitor=3)
q.STREAMS = replace(q.STREAMS, visitor=1)
q.UPLOADS = replace(q.UPLOADS, visitor=q.MB)
q.DISK = replace(q.DISK, visitor=q.MB)
q.MEMORY = replace(q.MEMORY, visitor=5 * q.MB)
q.REQUESTS, q.REQUESTS_A_SECOND = 60, 2
upkeep.UNWATCHED_SECONDS = 0.5
"""


@pytest.fixture(scope="module")
def small(start_lasting_server):
    return start_lasting_server("--token", TOKEN, command=valuescope_with(SMALL), compiled=False)


@pytest.fixture
def people(small):
    with small.client() as boss, small.client() as one, small.client() as two:
        boss.headers.update(bearer(TOKEN))
        yield boss, one, two
        boss.delete("/api/visitors").raise_for_status()


def test_all_visitors_together_have_a_limit_and_the_presenter_can_clear_them(people):
    presenter, one, two = people
    launch(one, WALK), launch(one, WALK), launch(two, WALK)
    assert "in all" in answer(two.post("/api/runs", json=WALK), 429)["detail"]
    own = launch(presenter, WALK)
    assert one.delete("/api/visitors").status_code == 403
    presenter.delete("/api/visitors")
    assert [f"/api/runs/{run['id']}" for run in answer(presenter.get("/api/runs"))] == [own]
    launch(two, WALK)


def test_disk_is_counted_over_datasets_and_a_refusal_stores_nothing(people):
    _, one, two = people
    table = TABLE + "1,stay,0,1,0\n" * 50_000  # 0.6 MB
    first = answer(one.post("/api/datasets", content=table), 201)
    assert "1 MB stored" in answer(one.post("/api/datasets", content=table), 429)["detail"]
    assert len(answer(one.get("/api/datasets"))) == 1
    answer(two.post("/api/datasets", content=table), 201)
    one.delete(f"/api/datasets/{first['id']}")
    answer(one.post("/api/datasets", content=table), 201)


def test_memory_is_freed_by_pausing(people):
    _, api, _ = people
    slow = CAR | {"stop": {"steps": 10**9}, "pace": 10}
    first, _ = launch(api, slow), launch(api, slow)
    assert "pause" in answer(api.post("/api/runs", json=slow), 429)["detail"]
    api.post(f"{first}/pause")
    eventually(lambda: api.post("/api/runs", json=slow).status_code == 201)
    assert snapshot(api, first)["status"] == "paused"


def test_a_flood_of_requests_is_refused_for_that_visitor_alone(people):
    _, one, two = people
    for api in (one, two):
        api.post("/api/visit")
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda _: one.get("/api/health"), range(200)))
    assert {reply.status_code for reply in replies} == {200, 429}
    assert "?wait=" in next(reply.text for reply in replies if reply.status_code == 429)
    assert two.get("/api/health").status_code == 200


def test_a_pages_run_is_paused_when_nobody_watches_and_a_scripts_is_not(small, people):
    api, _, _ = people
    scripted = launch(api, ENDLESS, pace=100)
    watched = launch(api, ENDLESS, pace=100, ephemeral=True, paused=True)

    def status(run):
        return answer(api.get(run))["status"]

    with watch(small, watched, max_queue=None):
        api.post(f"{watched}/resume")
        unwatched = launch(api, ENDLESS, pace=100, ephemeral=True)
        eventually(lambda: status(unwatched) == "paused")
        assert status(watched) == "running"
    eventually(lambda: status(watched) == "paused")
    assert status(scripted) == "running"


def test_imported_runs_cannot_all_be_resumed(people):
    _, api, _ = people
    run = launch(api, ENDLESS, paused=True)
    step(api, run, steps=1)
    file = api.get(f"{run}/export").content
    for _ in range(2):
        launch(api, ENDLESS, paused=True, ephemeral=True)
    asleep = f"/api/runs/{answer(api.post('/api/runs/import', content=file), 201)['id']}"
    assert "unfinished" in answer(api.post(f"{asleep}/resume"), 429)["detail"]
    assert api.post(f"{asleep}/step", json={"steps": 1}).status_code == 429
    api.post(f"{run}/stop")
    assert step(api, asleep, steps=1)["steps"] == 2


def test_a_refused_import_leaves_no_dataset_behind(people):
    presenter, api, _ = people
    data = {"dataset": answer(presenter.post("/api/datasets", content=TABLE), 201)["id"]}
    spec = {"approximator": {"kind": "table"}, "algorithm": {"kind": "lspi", "data": data}}
    ended(presenter, run := launch(presenter, spec))
    file = presenter.get(f"{run}/export").content
    presenter.delete(run)
    statuses = [api.post("/api/runs/import", content=file).status_code for _ in range(4)]
    assert statuses == [201, 201, 201, 429]
    assert len(answer(api.get("/api/datasets"))) == 3


def test_a_held_reply_counts_as_a_viewer_until_its_caller_goes(small, people):
    _, api, _ = people
    made = answer(api.post("/api/runs", json=ENDLESS | {"paused": True}), 201)
    run = f"/api/runs/{made['id']}"

    def status():
        return api.get(run, params={"wait": 0.001}).status_code

    with watch(small, run, additional_headers=bearer(made["key"])) as stream:
        next_frame(stream)
        assert status() == 429
    eventually(lambda: status() == 200)

    def crowded_out():
        """Whichever of the two requests comes first takes the place."""
        with closing(HTTPConnection("127.0.0.1", small.port)) as waiting:
            waiting.request("GET", f"{run}?wait=3600", headers=bearer(made["key"]))
            return status() == 429

    eventually(crowded_out)
    eventually(lambda: status() == 200)


def test_uploads_under_way_are_limited_together(people):
    _, api, _ = people
    too_much = TABLE + "1,stay,0,1,0\n" * 100_000
    assert "uploaded" in answer(api.post("/api/datasets", content=too_much), 429)["detail"]
    answer(api.post("/api/datasets", content=TABLE + "1,stay,0,1,0\n" * 10_000), 201)


def test_only_the_routes_for_files_take_large_bodies(visitor):
    assert visitor().patch("/api/runs/datasets", json={"name": "x" * 2**20}).status_code == 413


@pytest.mark.parametrize(
    ("approximator", "data", "what"),
    [
        ({"kind": "tree"}, {"episodes": 50}, "transitions"),
        ({"kind": "extra_trees", "trees": 2000}, {"uniform": 1000}, "nodes"),
        ({"kind": "boosting", "trees": 2000}, {"uniform": 1000}, "nodes"),
        ({"kind": "neighbors", "k": 300}, {"uniform": 1000}, "neighbours"),
    ],
)
def test_memory_that_shows_only_with_the_data_is_limited_too(people, approximator, data, what):
    _, api, _ = people
    spec = CAR | {"approximator": approximator, "stop": {"iterations": 1}}
    run = ended(api, launch(api, spec, algorithm={"kind": "fitted_q", "data": data}))
    assert (run["status"], what in run["reason"]) == ("failed", True)
