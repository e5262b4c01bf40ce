"""Following the presenter, and voting."""

import time
import zlib

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from websockets import ConnectionClosed
from websockets.sync.client import connect

from server.conversation import CAR, CHAIN, answer, ended, launch, snapshot, step, watch
from valuescope.runs.light import compacted, deflated, lightened


def numbers(packed):
    if "data" not in packed or "shape" not in packed:
        return packed
    if "low" not in packed:
        return np.frombuffer(packed["data"], "<f4").reshape(packed["shape"])
    width = len(packed["data"]) // np.prod(packed["shape"])
    changes = np.frombuffer(packed["data"], f"<u{width}").reshape(-1, len(packed["low"]))
    levels = changes.cumsum(axis=0, dtype=changes.dtype)
    return (packed["low"] + levels * np.array(packed["step"])).reshape(packed["shape"])


def read(message):
    return msgpack.unpackb(zlib.decompress(message), object_hook=numbers)


def follow(server):
    return connect(f"ws://127.0.0.1:{server.port}/api/hall/stream", proxy=None, close_timeout=0.1)


def message_where(socket, condition):
    while not condition(message := read(socket.recv(60))):
        pass
    return message


def show(presenter, showing, *runs, scene="car", position=None, **stage):
    shown = [{"id": run.split("/")[-1], "position": position} for run in runs]
    stage |= {"scene": scene, "showing": showing, "runs": shown}
    presenter.put("/api/hall", json=stage).raise_for_status()


def frame_at(socket, showing, steps):
    def is_it(message):
        return message.get("showing") == showing and message["runs"][0][1]["steps"] == steps

    return message_where(socket, is_it)["runs"][0][1]


@given(arrays(float, (20, 20), elements=st.floats(-1e15, 1e15)), st.sampled_from([8, 16]))
def test_a_rounded_grid_is_within_half_a_level(values, bits):
    light = read(deflated(lightened({"values": values, "axes": None}, bits, brief=False)))
    rounding = 1e-15 * np.abs(values).max() + 1e-300
    assert np.abs(light["values"] - values).max() <= np.ptp(values) / (2**bits - 1) / 2 + rounding


def test_a_relayed_answer_keeps_four_digits_and_everything_that_is_not_a_long_table():
    table = np.random.default_rng(0).normal(size=(30, 20)) * np.logspace(-8, 8, 20)
    rest = {"ragged": [[1.5] * 300, [2]], "holes": [None, 0.1] * 200, "flags": [True] * 300}
    content = {"table": table.tolist(), "index": list(range(10**6, 10**6 + 300))} | rest
    back = read(deflated(compacted(content)))
    np.testing.assert_allclose(back["table"], table, rtol=1e-4)
    assert list(back["index"]) == content["index"]
    assert [list(row) for row in back["ragged"]] == rest["ragged"]
    assert (back["holes"], back["flags"]) == (rest["holes"], rest["flags"])


def test_a_follower_gets_the_whole_picture_then_what_is_new_then_the_past(shared, presenter):
    run = launch(presenter, CAR, paused=True)
    first = step(presenter, run, episodes=3)["steps"]
    show(presenter, "picture", run, settings={"alpha": 0.1}, brief=True)

    with follow(shared) as socket:
        assert read(socket.recv(60))["stage"]["settings"] == {"alpha": 0.1}
        whole, exact = frame_at(socket, "picture", first), snapshot(presenter, run)
        assert whole["spec"]["algorithm"]["kind"] == "sarsa"
        assert whole["problem"]["actions"] == exact["problem"]["actions"]
        level = np.ptp(exact["values"]) / 255
        np.testing.assert_allclose(whole["values"], exact["values"], atol=level * 0.501)
        np.testing.assert_array_equal(whole["policy"], exact["policy"])
        q = np.array(exact["action_values"])
        np.testing.assert_array_equal(whole["action_values"], q == q.max(axis=-1, keepdims=True))
        assert whole["weights"] == []

        later = frame_at(socket, "picture", step(presenter, run, episodes=2)["steps"])
        lengths = snapshot(presenter, run)["curves"]["episode_steps"]["y"]
        assert "problem" not in later
        assert later["curves"]["episode_steps"]["start"] == 3
        assert list(later["curves"]["episode_steps"]["y"]) == lengths[3:]

        show(presenter, "picture", run, position=10, brief=True)
        assert frame_at(socket, "picture", 10)["episodes"] == 0


def test_answers_are_passed_on_and_taken_back(shared, presenter):
    show(presenter, "answers")
    presenter.put("/api/hall/answers", json={"topic": "path", "answer": [[0.5, 2]]})
    with follow(shared) as socket:
        assert message_where(socket, lambda m: "topic" in m)["answer"] == [[0.5, 2]]
        presenter.put("/api/hall/answers", json={"topic": "path"})
        assert read(socket.recv(60)) == {"topic": "path", "answer": None}


def test_a_follower_is_never_sent_more_than_30_kb_a_second(shared, presenter):
    """Two runs with all their weights would take far more. A slow machine only sends less."""
    runs = [launch(presenter, CAR, seed=k, stop={"steps": 10**9}, pace=20_000) for k in range(2)]
    show(presenter, "heavy", *runs)
    began = time.monotonic()
    with follow(shared) as socket:
        sizes = [len(socket.recv(60)) for _ in range(4)]
    assert sum(sizes) > 30_000
    assert sum(sizes) <= 4_000 + 30_000 * (time.monotonic() - began)


def test_a_visitors_own_light_stream_is_close_to_exact(shared, visitor):
    api = visitor()
    run = launch(api, CAR, paused=True)
    step(api, run, steps=500)
    with watch(shared, run, "format=light") as socket:
        light, exact = read(socket.recv(60)), snapshot(api, run)
    for name in ("values", "action_values", "weights"):
        np.testing.assert_allclose(light[name], exact[name], atol=np.ptp(exact[name]) / 2**16)


def test_a_long_batch_curve_is_thinned_to_true_points_in_light_frames(shared, presenter):
    run = launch(presenter, CHAIN, algorithm={"kind": "fitted_q"}, stop={"iterations": 400})
    ended(presenter, run)
    exact = np.array(snapshot(presenter, run)["curves"]["sup_error"]["y"])
    with watch(shared, run, "format=light") as socket:
        curve = read(socket.recv(60))["curves"]["sup_error"]
    assert (curve["x"][0], curve["x"][-1]) == (1, 400)
    assert len(curve["x"]) <= 256
    np.testing.assert_allclose(curve["y"], exact[curve["x"].astype(int) - 1], rtol=1e-6)


def test_predict_vote_reveal(shared, presenter, visitor):
    students = [visitor() for _ in range(3)]
    for student in students:
        student.post("/api/visit")

    def vote(student, choice, showing="vote"):
        return student.post("/api/hall/vote", json={"showing": showing, "choice": choice})

    show(presenter, "vote", scene="walk")
    assert vote(students[0], 1).status_code == 409
    show(presenter, "vote", scene="walk", question="open")
    for student, choice in [*zip(students, [1, 1, 2], strict=True), (students[0], 2)]:
        assert vote(student, choice).status_code == 204
    for choice in (0, 99, "<b>hello</b>"):
        assert vote(students[0], choice).status_code == 422
    assert vote(students[0], 1, "an earlier one").status_code == 409
    assert "/api/visit" in vote(visitor(), 1).text

    with follow(shared) as socket:
        assert read(socket.recv(60))["tally"] is None
        attendance = answer(presenter.get("/api/hall"))
        assert attendance["tally"][:2] == [1, 2]
        assert attendance["followers"] >= 1
        show(presenter, "vote", scene="walk", question="tallied")
        assert read(socket.recv(60))["tally"] == attendance["tally"]
    assert vote(students[0], 1).status_code == 409
    show(presenter, "again", scene="walk", question="open")
    assert not any(answer(presenter.get("/api/hall"))["tally"])


def test_only_the_presenter_has_the_stage(visitor):
    api = visitor()
    assert api.get("/api/hall").status_code == 403
    assert api.put("/api/hall", json={"scene": "car", "showing": "x"}).status_code == 403
    assert api.put("/api/hall/answers", json={"topic": "x", "answer": 1}).status_code == 403


@pytest.mark.parametrize(
    ("messages", "code"),
    [([b"\xc1\xff", "{", "NaN", ""] * 25, 1008), ([b"x" * 5000], 1009)],
    ids=["chatter", "too long"],
)
def test_malformed_messages_close_that_socket_alone(shared, presenter, messages, code):
    run = launch(presenter, CAR, paused=True)
    with watch(shared, run) as bystander:
        for opening in (lambda: follow(shared), lambda: watch(shared, run)):
            with opening() as socket:
                for message in messages:
                    socket.send(message)
                with pytest.raises(ConnectionClosed) as closed:
                    list(iter(lambda: socket.recv(60), None))
            assert closed.value.rcvd.code == code
        bystander.recv(60)
        step(presenter, run, steps=1)
        assert bystander.recv(60)
