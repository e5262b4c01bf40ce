"""Mistakes are refused with the name of the field, and overflow never reaches the JSON."""

import asyncio
import copy
import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.conversation import (
    CHAIN,
    WALK,
    answer,
    ended,
    faulty_field,
    launch,
    snapshot,
    strict,
    watch,
)
from valuescope.api.app import create_app

JSON = {"Content-Type": "application/json"}


def post(api, spec):
    """Unlike httpx's own encoder, this lets NaN and lone surrogates through."""
    return api.post("/api/runs", content=json.dumps(spec), headers=JSON)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"algorithm": {"kind": "td", "alpha": math.nan}}, "algorithm.alpha"),
        ({"algorithm": {"kind": "td", "alpha": math.inf}}, "algorithm.alpha"),
        ({"algorithm": {"kind": "td", "alfa": 0.1}}, "algorithm.alfa"),
        ({"algorithm": {"kind": "magic"}}, "algorithm.kind"),
        ({"algorithm": {}}, "algorithm.kind"),
        ({"environment": {"kind": "random_walk", "states": -1}}, "environment.states"),
        ({"environment": CHAIN["environment"]}, "stop.episodes"),
        ({"stop": {}}, "stop"),
        ({"seed": 1.5}, "seed"),
        ({"pace": -1}, "pace"),
    ],
)
def test_a_mistake_is_named(api, change, field):
    assert faulty_field(post(api, WALK | change)) == field


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b'{"\\ud800": 1}'],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_that_is_no_spec_is_refused(api, body):
    reply = api.post("/api/runs", content=body, headers=JSON)
    assert reply.status_code in (400, 422)
    assert strict(reply.text)["detail"]


def test_a_slip_with_curl_is_explained(api):
    assert "Content-Type" in api.post("/api/runs", content=json.dumps(WALK)).text
    assert "line 2 column 1" in api.post("/api/runs", content="{\n,", headers=JSON).text


def test_a_run_that_overflows_keeps_its_last_finite_snapshot(server, api):
    explosive = {"approximator": {"kind": "tiles"}, "algorithm": {"kind": "td", "alpha": 1000}}
    run = launch(api, WALK | explosive)
    with watch(server, run) as socket:
        streamed = [strict(message) for message in socket][-1]
    assert ended(api, run)["status"] == streamed["status"] == "diverged"
    for last in (streamed, snapshot(api, run)):
        assert 1 < np.abs(last["weights"] + last["values"]).max() <= 1e15
    assert all(None not in curve["y"] for curve in answer(api.get(f"{run}/curves")).values())


ODD_NUMBERS = [0, 1, 2, 3, 7, -1, 0.5, 1e-300, 1e12, 10**9, 2**64, 1e308, math.nan, -math.inf]
NUMBERS = st.sampled_from(ODD_NUMBERS)
ODD_VALUES = st.one_of(
    NUMBERS,
    st.lists(NUMBERS, max_size=3),
    st.recursive(
        NUMBERS | st.sampled_from([None, True, "", "td", "\ud800", "\0"]),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(["kind", "steps", "uniform"]), inner, max_size=2)
        ),
        max_leaves=4,
    ),
)


def places(settings):
    """Every (dictionary, key) in a spec."""
    for key, value in settings.items():
        yield settings, key
        if isinstance(value, dict):
            yield from places(value)


def test_a_mangled_spec_is_refused_by_name_or_runs(api):
    combinations = answer(api.get("/api/catalog"))["combinations"]
    statuses = set()

    @settings(max_examples=250)
    @given(st.sampled_from(combinations), st.data())
    def mangle(kinds, data):
        parts = zip(("environment", "approximator", "algorithm"), kinds, strict=True)
        sound = answer(post(api, {p: {"kind": kind} for p, kind in parts} | {"paused": True}), 201)
        api.delete(f"/api/runs/{sound['id']}")
        spec = copy.deepcopy(sound["spec"])
        for _ in range(data.draw(st.integers(1, 2))):
            choices = list(places(spec))
            holder, key = choices[data.draw(st.integers(0, len(choices) - 1))]
            holder[key] = data.draw(ODD_VALUES)

        reply = post(api, spec | {"paused": True})
        statuses.add(reply.status_code)
        if reply.status_code != 201:
            assert faulty_field(reply).split(".")[0] in spec
            return
        run = f"/api/runs/{reply.json()['id']}"
        amount = {"iterations": 1} if "iterations" in sound["spec"]["stop"] else {"steps": 300}
        assert api.post(f"{run}/step", json=amount).status_code in (200, 409)
        # A run may fail for a reason that it explains. An exception gives "SomeError: ...".
        assert "Error: " not in (snapshot(api, run)["reason"] or "")
        api.delete(run)

    mangle()
    assert statuses == {201, 422}


@pytest.mark.parametrize(
    "odd", [str(10**30), r'"\ud800"', "[" * 250 + "]" * 250], ids=["long", "surrogate", "deep"]
)
def test_json_that_can_be_read_but_not_written_again(api, odd):
    def send(method, path, body):
        content = json.dumps(body).replace('"odd"', odd)
        headers = {"Content-Type": "application/json"}
        return api.request(method, path, content=content, headers=headers).status_code

    study = {"run": WALK, "variants": [{"label": "odd"}], "ephemeral": True}
    assert send("POST", "/api/studies", study) == 422
    assert answer(api.get("/api/studies")) == []
    assert send("PUT", "/api/hall/answers", {"topic": "path", "answer": "odd"}) == 422
    ended(api, run := launch(api, WALK))
    file = answer(api.get(f"{run}/export"))
    file["agent"]["scene"] = {"ghost": "odd"}
    assert send("POST", "/api/runs/import", file) == 422


def test_an_upload_that_is_broken_off_is_no_error_of_the_servers():
    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    sent, app = [], create_app(precompile=False)
    request = {"type": "http", "method": "POST", "headers": [], "query_string": b""}
    for path in ("/api/datasets", "/api/runs/import"):
        asyncio.run(app(request | {"path": path, "root_path": ""}, receive, send))
    assert [message["status"] for message in sent if "status" in message] == [400, 400]
