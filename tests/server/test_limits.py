"""Whatever is too large is refused, with the limit in the message."""

import pytest
from websockets import ConnectionClosed

from server.conversation import (
    CAR,
    CHAIN,
    WALK,
    answer,
    ended,
    faulty_field,
    launch,
    next_frame,
    valuescope_with,
    watch,
)
from serving import eventually
from valuescope import limits


def refusal(reply, status):
    return str(answer(reply, status)["detail"]).replace(",", "")


@pytest.mark.parametrize(
    ("spec", "limit"),
    [
        (WALK | {"environment": {"kind": "random_walk", "states": 10**9}}, limits.STATES),
        (CAR | {"approximator": {"kind": "tiles", "tiles": 1000}}, limits.WEIGHTS),
        (CHAIN | {"algorithm": {"kind": "lspi", "data": {"steps": 10**9}}}, limits.SAMPLES),
        (
            CHAIN
            | {"environment": CAR["environment"], "approximator": {"kind": "tiles", "tiles": 40}},
            limits.LEAST_SQUARES_WEIGHTS,
        ),
        (WALK | {"stop": {"steps": 10**13}}, limits.STEPS),
        (CHAIN | {"stop": {"iterations": 10**9}}, limits.ITERATIONS),
    ],
    ids=["states", "weights", "samples", "least squares", "steps", "iterations"],
)
def test_size_of_a_spec(api, spec, limit):
    assert str(limit) in refusal(api.post("/api/runs", json=spec), 422)


def test_states_in_a_query(api):
    states = [1] * (limits.QUERY_STATES + 1)
    reply = api.post(f"{launch(api, WALK)}/query", json={"states": states})
    assert faulty_field(reply) == "states"
    assert str(limits.QUERY_STATES) in refusal(reply, 422)


def test_body_with_and_without_a_declared_length(api):
    body = b" " * (limits.BODY_BYTES + 1)
    assert f"{limits.BODY_BYTES >> 20} MB" in refusal(api.post("/api/runs", content=body), 413)
    assert api.post("/api/runs", content=iter([body])).status_code == 413


def test_live_runs(api):
    finished = launch(api, WALK)
    ended(api, finished)
    live = [launch(api, WALK, paused=True) for _ in range(limits.LIVE_RUNS)]
    assert str(limits.LIVE_RUNS) in refusal(api.post("/api/runs", json=WALK), 429)
    assert api.patch(finished, json={"stop": {"episodes": 400}}).status_code == 429
    api.post(f"{live[0]}/stop")
    assert api.post("/api/runs", json=WALK).status_code == 201


def test_kept_runs_memory_and_viewers(start_server):
    small = "limits.KEPT_RUNS = 2; limits.VIEWERS = 1; limits.MEMORY_BYTES = 2**25"
    server = start_server(command=valuescope_with(small), compiled=False)
    with server.client() as api:
        heavy = CAR | {"approximator": {"kind": "rbf", "per_dimension": 60}}
        assert "32 MB of memory" in refusal(api.post("/api/runs", json=heavy), 429)

        first, second = (launch(api, CAR, paused=True) for _ in range(2))
        assert "limit of 2 runs" in refusal(api.post("/api/runs", json=CAR), 429)
        api.delete(second)
        launch(api, CAR)

        def turned_away():
            with watch(server, first) as socket:
                try:
                    next_frame(socket)
                except ConnectionClosed as closed:
                    return closed.rcvd
            return None

        with watch(server, first) as viewer:
            next_frame(viewer)
            closing = turned_away()
        assert (closing.code, closing.reason) == (
            4429,
            "the limit of 1 viewers is reached: close some pages",
        )
        eventually(lambda: not turned_away())
