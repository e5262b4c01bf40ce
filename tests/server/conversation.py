"""Specs, and the requests that most tests of the server make."""

import json
import sys

from websockets.sync.client import connect

WALK = {
    "environment": {"kind": "random_walk"},
    "approximator": {"kind": "aggregation", "groups": 10},
    "algorithm": {"kind": "td", "alpha": 0.01},
    "stop": {"episodes": 300},
    "seed": 1,
}
CAR = {
    "environment": {"kind": "mountain_car"},
    "approximator": {"kind": "tiles"},
    "algorithm": {"kind": "sarsa"},
    "stop": {"episodes": 30},
    "seed": 2,
}
CHAIN = {
    "environment": {"kind": "chain_walk"},
    "approximator": {"kind": "rbf"},
    "algorithm": {"kind": "lspi"},
    "seed": 3,
}
ENDLESS = WALK | {"stop": {"steps": 10**12}}
STUDY = {"run": WALK | {"stop": {"episodes": 20}}, "seeds": 30}
TABLE = "state,action,reward,next_state,done\n1,stay,0,1,0\n1,go,1,2,1\n"
TOKEN = "the-presenters-own-token"
VALUESCOPE = [sys.executable, "-m", "valuescope"]


def valuescope_with(setting):
    """The command, after an assignment that brings a limit within a test's reach."""
    imports = "from valuescope import limits; from valuescope.service import upkeep"
    return [sys.executable, "-c", f"{imports}\n{setting}\nfrom valuescope import cli; cli.app()"]


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def strict(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def answer(reply, status=200):
    assert reply.status_code == status, reply.text
    return strict(reply.text)


def launch(api, spec, **options):
    """The path of a new run."""
    return f"/api/runs/{answer(api.post('/api/runs', json=spec | options), 201)['id']}"


def ended(api, run):
    return answer(api.get(run, params={"wait": 100}))


def snapshot(api, run):
    return answer(api.get(f"{run}/snapshot"))


def step(api, run, **amount):
    return answer(api.post(f"{run}/step", json=amount))


def faulty_field(reply):
    return ".".join(answer(reply, 422)["detail"][0]["loc"][1:])


def watch(server, run, query="format=json", **options):
    url = f"ws://127.0.0.1:{server.port}{run}/stream?{query}"
    return connect(url, proxy=None, max_size=None, close_timeout=0.1, **options)


def next_frame(socket):
    return strict(socket.recv(60))


def frame_where(socket, condition):
    while not condition(frame := next_frame(socket)):
        pass
    return frame
