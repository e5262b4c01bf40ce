"""On a shared server, each person has only their own things. Every server here is on loopback."""

import re
import stat

import pytest
from typer.testing import CliRunner

from server.conversation import (
    ENDLESS,
    STUDY,
    TABLE,
    TOKEN,
    WALK,
    answer,
    bearer,
    ended,
    launch,
    next_frame,
    watch,
)
from valuescope.api.network import Network
from valuescope.cli import app

DEFAULTS = {"host": None, "port": 8000, "root_path": "", "allow_host": [], "share": False}
DEFAULTS |= {"token": None, "published_on_loopback": False}


@pytest.mark.parametrize(
    ("options", "listens_on", "is_shared", "checks_host"),
    [
        ({}, "127.0.0.1", False, True),
        ({"host": "::1"}, "::1", False, True),
        ({"share": True}, "0.0.0.0", True, False),
        ({"share": True, "host": "127.0.0.1"}, "127.0.0.1", True, False),
        ({"host": "0.0.0.0"}, "0.0.0.0", True, False),
        ({"host": "::"}, "::", True, False),
        ({"host": "192.0.2.7"}, "192.0.2.7", True, False),
        ({"token": "secret"}, "127.0.0.1", True, False),
        ({"allow_host": ["uni.example"]}, "127.0.0.1", True, True),
        ({"host": "0.0.0.0", "published_on_loopback": True}, "0.0.0.0", False, True),
        ({"host": "0.0.0.0", "published_on_loopback": True, "share": True}, "0.0.0.0", True, False),
    ],
)
def test_whatever_lets_other_machines_in_turns_sharing_on(
    options, listens_on, is_shared, checks_host
):
    network = Network(**DEFAULTS | options)
    assert (network.listens_on, network.is_shared) == (listens_on, is_shared)
    assert (network.host_names is not None) == checks_host
    assert bool(network.addresses()) <= (listens_on not in ("127.0.0.1", "::1"))


def test_a_token_that_no_header_could_carry_is_refused():
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--token", "two words"])
    assert (result.exit_code, "no spaces" in result.stderr) == (2, True)


def test_a_server_that_is_not_shared_needs_and_gives_no_key(api):
    reply = api.post("/api/runs", json=WALK, headers=bearer("anything"))
    assert "key" not in answer(reply, 201)
    assert not reply.cookies


@pytest.mark.parametrize(
    ("kind", "body"),
    [("runs", {"json": WALK}), ("studies", {"json": STUDY}), ("datasets", {"content": TABLE})],
)
def test_only_the_owner_and_the_presenter_list_and_delete(shared, presenter, visitor, kind, body):
    owner, other, path = visitor(), visitor(), f"/api/{kind}"
    made = answer(owner.post(path, **body), 201)
    link = f"{path}/{made['id']}"
    answer(other.post(path, **body), 201)

    def ids(client, **options):
        return [item["id"] for item in answer(client.get(path, **options))]

    assert ids(owner) == ids(visitor(), headers=bearer(made["key"])) == [made["id"]]
    assert made["id"] not in ids(other)
    assert ids(visitor()) == ids(presenter, params={"mine": True}) == []
    assert len(ids(presenter)) == 2
    assert made["key"] not in other.get(link).raise_for_status().text
    assert other.delete(link).status_code == visitor().delete(link).status_code == 403
    assert owner.delete(link).status_code == 204
    assert presenter.delete(f"{path}/{ids(other)[0]}").status_code == 204


@pytest.mark.parametrize("whose", ["visitor", "presenter"])
def test_a_link_shows_a_run_and_controls_nothing(shared, presenter, visitor, whose):
    owner, guest = presenter if whose == "presenter" else visitor(), visitor()
    run = launch(owner, ENDLESS, paused=True)
    owner.post(f"{run}/step", json={"steps": 50})
    before = answer(owner.get(run))

    for method, action, body in [
        ("POST", "/resume", None),
        ("POST", "/pause", None),
        ("POST", "/stop", None),
        ("POST", "/step", {"steps": 1}),
        ("PATCH", "", {"name": "mine now"}),
        ("PATCH", "", {"algorithm": {"alpha": 1}}),
    ]:
        assert "only" in answer(guest.request(method, run + action, json=body), 403)["detail"]

    assert answer(guest.get(run)) == before | {"controls": False}
    assert answer(guest.get(f"{run}/snapshot", params={"step": 20}))["steps"] == 20
    with watch(shared, run) as socket:
        assert next_frame(socket)["steps"] == 50
    fork = answer(guest.post(f"{run}/fork", json={"paused": True}), 201)
    assert (fork["steps"], fork["controls"], fork["parent"]) == (50, True, before["id"])
    assert answer(guest.post(f"/api/runs/{fork['id']}/step", json={"steps": 1}))["steps"] == 51
    assert answer(visitor().get(f"/api/runs/{fork['id']}"))["parent"] is None
    assert answer(owner.get(run)) == before


def test_a_link_shows_a_study_and_controls_nothing(visitor):
    owner, guest = visitor(), visitor()
    study = f"/api/studies/{answer(owner.post('/api/studies', json=STUDY), 201)['id']}"
    for action in ("stop", "resume"):
        assert guest.post(f"{study}/{action}").status_code == 403
    assert guest.patch(study, json={"name": "mine now"}).status_code == 403
    assert answer(owner.patch(study, json={"name": "Homework"}))["name"] == "Homework"
    seen = ended(guest, study)
    assert (seen["status"], seen["name"], seen["controls"]) == ("finished", "Homework", False)


@pytest.mark.parametrize("key", ["wrong", "a.b", TOKEN[:-1], TOKEN.upper(), ".", "é".encode()])
def test_a_wrong_key_is_refused_and_a_wrong_cookie_is_a_new_visitor(shared, visitor, key):
    text = key if isinstance(key, bytes) else key.encode()
    reply = visitor().get("/api/runs", headers={"Authorization": b"Bearer " + text})
    assert "key" in answer(reply, 401)["detail"]
    cookie = {"Cookie": f"valuescope-{shared.port}=".encode() + text}
    assert answer(visitor().post("/api/visit", headers=cookie))["presenter"] is False


def test_the_token_becomes_a_cookie_that_scripts_cannot_read_and_is_in_no_reply(shared, visitor):
    browser = visitor()
    visit = browser.post("/api/visit", headers=bearer(TOKEN))
    assert answer(visit) == {"presenter": True, "key": None}
    assert {"HttpOnly", "SameSite=lax"} <= set(visit.headers["Set-Cookie"].split("; "))
    launched = browser.post("/api/runs", json=WALK)
    assert TOKEN not in launched.text + browser.get("/api/hall").raise_for_status().text
    assert shared.output().count(TOKEN) == 1  # in the presenter's link


def test_other_websites_are_kept_out_under_any_name(visitor):
    name = {"Host": "laptop.example:8000"}
    own, foreign = ({"Origin": f"http://{host}"} for host in ("laptop.example:8000", "x.example"))
    assert visitor().post("/api/runs", json=WALK, headers=name | own).status_code == 201
    assert visitor().post("/api/runs", json=WALK, headers=name | foreign).status_code == 403


def test_the_printed_link_and_the_keys_outlast_a_restart(start_server, tmp_path):
    def start():
        server = start_server("--share", "--host", "127.0.0.1", data=tmp_path, compiled=False)
        return server, re.search(r"http://localhost:\d+/#token=(\S{32})\n", server.output())[1]

    server, token = start()
    with server.client() as api:
        made = answer(api.post("/api/runs", json=WALK | {"paused": True}), 201)
    server.stop()
    server, again = start()

    assert token == again
    assert stat.S_IMODE((tmp_path / "secret").stat().st_mode) == 0o600
    assert all(token.encode() not in file.read_bytes() for file in tmp_path.iterdir())
    with server.client() as api:
        assert answer(api.get("/api/runs")) == []
        for key in (made["key"], token):
            (listed,) = answer(api.get("/api/runs", headers=bearer(key)))
            assert (listed["id"], listed["controls"]) == (made["id"], True)
