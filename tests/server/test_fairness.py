"""Visitors take turns on what the presenter leaves of the processor."""

import asyncio

import numpy as np
import pytest

import valuescope
from server.conversation import (
    CAR,
    STUDY,
    answer,
    ended,
    frame_where,
    launch,
    next_frame,
    snapshot,
    step,
    watch,
)
from valuescope.runs.launch import build
from valuescope.runs.questions import query, query_slowly
from valuescope.runs.spec import parse
from valuescope.service import quotas
from valuescope.service.errors import FullError
from valuescope.service.owners import PRESENTER
from valuescope.service.turns import Turns
from valuescope.service.upkeep import tend
from valuescope.work import finish


def test_a_visitor_with_many_runs_gets_no_more_turns_and_the_presenter_never_waits(monkeypatch):
    """The turns here take no real time: each adds a millisecond to the clock that they go by."""
    turns, order = Turns(cores=2), []
    clock = type("Clock", (), {"monotonic": staticmethod(lambda: len(order) / 1000)})
    monkeypatch.setattr("valuescope.service.turns.time", clock)
    monkeypatch.setattr("valuescope.service.turns._LONG_SECONDS", 1000)

    async def run(owner):
        while len(order) < 300:
            async with turns.slice(owner):
                await asyncio.sleep(0)
                order.append(owner)

    async def lecture():
        async with turns.slice("early"):
            runs = [asyncio.create_task(run(o)) for o in ["greedy"] * 20 + ["modest", "late"]]
            await asyncio.sleep(0)
            async with turns.slice(PRESENTER), turns.job(PRESENTER):
                assert order == []
        await asyncio.gather(*runs)

    asyncio.run(lecture())
    shares = [order[:300].count(owner) for owner in ("greedy", "modest", "late")]
    assert shares == pytest.approx([100] * 3, abs=1)


def test_a_cancelled_wait_or_a_long_job_holds_nobody_up():
    turns = Turns(cores=2)

    async def take(owner):
        async with turns.job(owner):
            return owner

    async def lecture():
        async with turns.job("slow"):
            gone, next_in_line = (asyncio.create_task(take(owner)) for owner in ("gone", "next"))
            await asyncio.sleep(0)
            gone.cancel()
            assert await next_in_line == "next"
        assert await asyncio.gather(*map(take, "abc")) == ["a", "b", "c"]

    asyncio.run(asyncio.wait_for(lecture(), 60))


def test_computing_time_runs_out_for_that_visitor_alone(monkeypatch):
    monkeypatch.setattr(quotas, "CPU_SECONDS", 5.01)
    monkeypatch.setattr(quotas, "CPU_SECONDS_AN_HOUR", 1)
    turns = Turns()

    async def work():
        async with turns.job("busy"):
            await asyncio.sleep(0.02)

    turns.require_time("busy")
    asyncio.run(work())
    with pytest.raises(FullError, match=r"stop your runs and studies, and try again in \d+ s"):
        turns.require_time("busy")
    turns.require_time("other")


def test_taking_turns_changes_no_number(visitor):
    api = visitor()
    forest = CAR | {"approximator": {"kind": "extra_trees", "trees": 4}, "stop": {"iterations": 2}}
    forest["algorithm"] = {"kind": "fitted_q", "data": {"uniform": 300}}
    study = f"/api/studies/{answer(api.post('/api/studies', json=STUDY), 201)['id']}"
    for spec, run in [(spec, launch(api, spec)) for spec in (CAR, forest)]:
        assert ended(api, run)["status"] == "finished"
        np.testing.assert_array_equal(snapshot(api, run)["values"], valuescope.run(spec)["values"])
    (served,), (alone,) = ended(api, study)["results"], valuescope.study(STUDY)["results"]
    assert served["curves"]["value_error"]["mean"] == list(alone["curves"]["value_error"]["mean"])


def test_a_guests_query_is_about_one_moment_and_lets_the_run_go_on(presenter, visitor):
    states = np.random.default_rng(0).uniform([-1, -0.07], [0.5, 0.07], (500, 2)).tolist()
    run = build(parse(CAR))
    while not run.reached({"steps": 500}):
        run.advance({"steps": 500})
    before, work = query(run, states), query_slowly(run, states)
    next(work)
    run.advance({})
    np.testing.assert_array_equal(finish(work)["action_values"], before["action_values"])

    step(presenter, served := launch(presenter, CAR, paused=True), steps=500)
    reply = answer(visitor().post(f"{served}/query", json={"states": states}))
    assert reply["values"] == before["values"].tolist()


def test_a_large_run_is_streamed_in_its_viewers_turns(shared, visitor):
    api = visitor()
    run = launch(api, CAR, approximator={"kind": "tiles", "tiles": 40}, paused=True)
    with watch(shared, run) as stream:
        next_frame(stream)
        step(api, run, steps=5)
        frame = frame_where(stream, lambda frame: frame["steps"] == 5)
    assert frame["weights"] == snapshot(api, run)["weights"]


def test_a_chore_that_fails_does_not_end_the_upkeep(caplog):
    async def lecture():
        rounds = asyncio.Queue()

        async def broken():
            rounds.put_nowait(None)
            raise OSError

        tending = asyncio.create_task(tend(lambda: [broken()]))
        await rounds.get(), await rounds.get()
        tending.cancel()

    asyncio.run(asyncio.wait_for(lecture(), 60))
    assert "A chore failed" in caplog.text
