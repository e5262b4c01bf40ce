"""Other websites cannot use the server. Only headers name them: every request is to loopback."""

import pytest
from websockets import InvalidStatus

from server.conversation import WALK, answer, launch, next_frame, watch

FOREIGN_ORIGINS = ["https://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"]


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:8000", "[", ""])
@pytest.mark.parametrize("path", ["/", "/api/runs"])
def test_a_foreign_host_is_refused(api, host, path):
    assert "--allow-host" in answer(api.get(path, headers={"Host": host}), 400)["detail"]


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_names_are_accepted_with_their_own_origin(api, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert api.post("/api/runs", json=WALK, headers=headers).status_code == 201


@pytest.mark.parametrize("origin", FOREIGN_ORIGINS)
def test_a_foreign_origin_changes_nothing(api, origin):
    run = launch(api, WALK, paused=True)
    for method, path, body in [
        ("POST", "/api/runs", WALK),
        ("POST", f"{run}/stop", None),
        ("PATCH", run, {"pace": 1}),
        ("DELETE", run, None),
    ]:
        reply = api.request(method, path, json=body, headers={"Origin": origin})
        assert "Origin" in answer(reply, 403)["detail"]
    listed = api.get("/api/runs", headers={"Origin": origin})
    assert [(run["status"], run["pace"]) for run in answer(listed)] == [("paused", None)]
    assert "Access-Control-Allow-Origin" not in listed.headers


@pytest.mark.parametrize("origin", FOREIGN_ORIGINS)
def test_a_foreign_origin_cannot_watch(server, api, origin):
    run = launch(api, WALK, paused=True)
    with pytest.raises(InvalidStatus, match="403"):
        watch(server, run, origin=origin)
    with watch(server, run, origin=server.url) as socket:
        assert next_frame(socket)["status"] == "paused"
