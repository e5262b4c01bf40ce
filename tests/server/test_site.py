"""The page's files and the API docs, at the root and behind a proxy."""

import re
import socket as sockets
from urllib.parse import urljoin

import pytest
from websockets.sync.client import connect

from server.conversation import WALK, answer, bearer, next_frame
from serving import Server

PREFIX, PUBLIC = "/course/rl", "uni.example"


def linked_files(api, page):
    reply = api.get(page)
    assert reply.status_code == 200
    links = re.findall(r'(?:src|href)="([^"]+)"', reply.text)
    assert any(link.endswith(".js") for link in links)
    assert all(link.startswith("./") for link in links)
    return [api.get(urljoin(page, link)) for link in links]


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_a_page_loads_only_our_own_files_and_its_scripts_are_compressed(api, page):
    files = linked_files(api, page)
    assert {file.status_code for file in files} == {200}
    assert max(files, key=lambda file: len(file.content)).headers["Content-Encoding"] == "gzip"
    assert api.get(page).headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("path", ["/nothing", "/api/nothing", "/assets/nothing.js"])
def test_an_unknown_path_is_not_found(api, path):
    assert api.get(path).status_code == 404


def test_the_schema_example_launches(api):
    (example,) = answer(api.get("/openapi.json"))["components"]["schemas"]["Launch"]["examples"]
    assert api.post("/api/runs", json=example).status_code == 201


@pytest.fixture(scope="module")
def proxied():
    server = Server("--root-path", f"{PREFIX}/", "--allow-host", PUBLIC, compiled=False)
    with server.client() as api:
        api.headers.update({"Host": PUBLIC, "Origin": f"https://{PUBLIC}"})
        api.headers["X-Forwarded-Proto"] = "https"
        yield api
    server.stop()


@pytest.mark.parametrize("prefix", [PREFIX, ""], ids=["proxy keeps it", "proxy strips it"])
def test_everything_works_under_a_sub_path(proxied, prefix):
    for page in ("/", "/docs"):
        assert {file.status_code for file in linked_files(proxied, prefix + page)} == {200}
    assert answer(proxied.get(f"{prefix}/openapi.json"))["servers"] == [{"url": PREFIX}]
    launched = proxied.post(f"{prefix}/api/runs", json=WALK | {"paused": True})
    assert {f"Path={PREFIX}", "Secure"} <= set(launched.headers["Set-Cookie"].split("; "))
    run, key = f"{prefix}/api/runs/{launched.json()['id']}", bearer(launched.json()["key"])
    assert answer(proxied.post(f"{run}/step", json={"steps": 5}, headers=key))["steps"] == 5
    assert "attachment" in proxied.get(f"{run}/export").headers["Content-Disposition"]
    with connect(
        f"ws://{PUBLIC}{run}/stream?format=json",
        sock=sockets.create_connection(("127.0.0.1", proxied.base_url.port)),
        origin=f"https://{PUBLIC}",
    ) as socket:
        assert next_frame(socket)["steps"] == 5


def test_the_sub_path_gains_the_slash_that_relative_links_need(proxied):
    assert proxied.get(PREFIX).headers["Location"] == f"https://{PUBLIC}{PREFIX}/"
