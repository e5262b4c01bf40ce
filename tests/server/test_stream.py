"""The WebSocket."""

import socket as sockets
import sys
import time
from pathlib import Path

import msgpack
import numpy as np
import pytest
from websockets import ConnectionClosed, InvalidStatus

from server.conversation import (
    CAR,
    CHAIN,
    ENDLESS,
    WALK,
    answer,
    ended,
    frame_where,
    launch,
    next_frame,
    snapshot,
    step,
    strict,
    valuescope_with,
    watch,
)
from serving import eventually


def close_code(socket):
    def read_on():
        while True:
            socket.recv(60)

    with pytest.raises(ConnectionClosed) as closed:
        read_on()
    return closed.value.rcvd.code


def test_a_whole_frame_comes_first_and_the_last_one_closes_the_stream(server, api):
    run = launch(api, WALK, paused=True, pace=50_000)
    with watch(server, run) as socket:
        assert next_frame(socket) == snapshot(api, run)
        api.post(f"{run}/resume")
        frames = [strict(message) for message in socket]
        assert socket.close_code == 1000
    steps = [frame["steps"] for frame in frames]
    assert steps == sorted(steps)
    assert not any("reference" in frame for frame in frames)
    assert frames[-1]["status"] == "finished"
    assert frames[-1]["weights"] == snapshot(api, run)["weights"]


@pytest.mark.parametrize("episodes", [100, 300], ids=["paused", "finished"])
def test_a_late_viewer_gets_the_whole_picture_at_once(server, api, episodes):
    run = launch(api, WALK, paused=True)
    step(api, run, episodes=episodes)
    with watch(server, run) as socket:
        first = next_frame(socket)
    assert first == snapshot(api, run)
    assert len(first["curves"]["value_error"]["y"]) == episodes
    assert len(first["reference"]["values"]) == 1000


def test_viewers_see_steps_pauses_and_stops(server, api):
    run = launch(api, ENDLESS, paused=True)
    with watch(server, run) as socket:
        step(api, run, steps=3)
        frame_where(socket, lambda frame: frame["steps"] == 3)
        api.post(f"{run}/resume")
        frame_where(socket, lambda frame: frame["status"] == "running")
        at = answer(api.post(f"{run}/pause"))["steps"]
        frame_where(socket, lambda frame: (frame["status"], frame["steps"]) == ("paused", at))
        api.post(f"{run}/stop")
        assert [strict(message) for message in socket][-1]["status"] == "stopped"


@pytest.mark.parametrize("fps", [0.01, 5, 120])
def test_skipped_frames_lose_nothing_from_a_curve(server, api, fps):
    """The run passes 1,000 episodes, where the last point becomes provisional."""
    run = launch(api, WALK, stop={"episodes": 5000}, paused=True, pace=600_000)
    with watch(server, run, f"format=json&fps={fps}") as socket:
        frames = [next_frame(socket)]
        began = time.monotonic()
        api.post(f"{run}/resume")
        frames += map(strict, socket)
    assert len(frames) <= 3 + fps * (time.monotonic() - began)
    curves = {}
    for frame in frames:
        for name, update in frame["curves"].items():
            for axis, points in curves.setdefault(name, {"x": [], "y": []}).items():
                points[update["start"] :] = update[axis]
    assert curves == answer(api.get(f"{run}/curves"))


def assert_same(packed, text):
    if isinstance(packed, dict) and set(packed) == {"shape", "data"}:
        array = np.frombuffer(packed["data"], "<f4").reshape(packed["shape"])
        assert array.tolist() == np.float32(text).tolist()
    elif isinstance(packed, dict):
        assert list(packed) == list(text)
        assert_same(list(packed.values()), list(text.values()))
    elif isinstance(packed, list):
        for pair in zip(packed, text, strict=True):
            assert_same(*pair)
    else:
        assert packed == text


@pytest.mark.parametrize("spec", [WALK, CAR, CHAIN], ids=["walk", "car", "chain"])
def test_messagepack_equals_json(server, api, spec):
    run = launch(api, spec)
    ended(api, run)
    with watch(server, run, "") as binary, watch(server, run) as text:
        assert_same(msgpack.unpackb(binary.recv(60)), next_frame(text))
        assert "Sec-WebSocket-Extensions" not in binary.response.headers


def test_a_deleted_or_unknown_run_closes_with_4404(server, api):
    run = launch(api, ENDLESS)
    with watch(server, run) as socket:
        next_frame(socket)
        api.delete(run)
        assert close_code(socket) == 4404
    with watch(server, run) as socket:
        assert close_code(socket) == 4404


@pytest.mark.parametrize("query", ["fps=0", "fps=nan", "format=xml"])
def test_a_bad_option_is_refused(server, api, query):
    with pytest.raises(InvalidStatus):
        watch(server, launch(api, WALK), query)


def resident_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
def test_a_viewer_that_stops_reading_harms_nobody(server, api):
    """A frame is about 0.4 MB, so queueing the 150 that go unread would take 60 MB."""
    big = ENDLESS | {"environment": {"kind": "random_walk", "states": 100_000, "jump": 1}}
    run = launch(api, big, pace=10_000)
    narrow = sockets.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2**16)

    with (
        watch(server, run, "fps=60", sock=narrow, max_queue=1) as stalled,
        watch(server, run, "fps=60") as reading,
    ):

        def steps_after(frames):
            return [msgpack.unpackb(reading.recv(60))["steps"] for _ in range(frames)][-1]

        earlier, memory = steps_after(40), resident_megabytes(server)
        now = steps_after(150)
        assert now > earlier
        assert resident_megabytes(server) < memory + 25
        resumed, backlog = time.monotonic(), 0
        while msgpack.unpackb(stalled.recv(60))["steps"] < now:
            backlog += 1
        assert time.monotonic() - resumed < 1
        assert backlog < 40


def test_an_ephemeral_run_lasts_while_it_is_watched(start_server):
    server = start_server(command=valuescope_with("upkeep.EPHEMERAL_SECONDS = 1"))
    with server.client() as api:
        kept, watched = (launch(api, WALK, paused=True, ephemeral=e) for e in (False, True))
        with watch(server, watched):
            unwatched = launch(api, WALK, ephemeral=True)
            eventually(lambda: api.get(unwatched).status_code == 404)
            assert api.get(watched).status_code == 200
        eventually(lambda: api.get(watched).status_code == 404)
        assert api.get(kept).status_code == 200
