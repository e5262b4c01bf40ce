"""Decides which requests reach the application."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from valuescope import limits
from valuescope.api.replies import Json

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


class Guard:
    """Keeps other websites from using the server through a visitor's browser.

    It refuses a foreign `Host`, which is how DNS rebinding shows, and a foreign `Origin`. Scripts
    send no `Origin`, and are let through. Reading needs no check of it, since a browser hides the
    reply from another site.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], root_path: str) -> None:
        self._app = app
        self._hosts = {*LOOPBACK, *(host.lower() for host in hosts)}
        self._root_path = root_path

    def _objection(self, scope: Scope) -> Json | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _host_name(host) not in self._hosts:
            return Json(
                {"detail": "unknown Host: start the server with --allow-host to use this name"}, 400
            )
        own = origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
        if not own and scope.get("method") not in ("GET", "HEAD"):
            return Json({"detail": "foreign Origin: only this server's own pages may do this"}, 403)
        most = (
            limits.DATASET_BYTES
            if scope["path"].endswith(("/datasets", "/import"))
            else limits.BODY_BYTES
        )
        if int(headers.get("content-length", 0)) > most:
            return Json({"detail": f"the limit on this body is {most >> 20} MB"}, 413)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            scope["root_path"] = self._root_path
            if not f"{scope['path']}/".startswith(f"{self._root_path}/"):
                scope["path"] = self._root_path + scope["path"]  # the proxy stripped it
            if objection := self._objection(scope):
                app = objection if scope["type"] == "http" else WebSocketClose(1008)
        await app(scope, receive, send)
