"""Keeps other websites from using the server through a visitor's browser."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from valuescope.api.replies import refuse

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


class Guard:
    """It refuses a foreign `Host`, which is how DNS rebinding shows, and a foreign `Origin`.

    Scripts send no `Origin`, and are let through. Reading needs no check of it, since a browser
    hides the reply from another site.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None, root_path: str) -> None:
        """`hosts` are the names that it answers to besides the loopback ones. None is any name."""
        self._app = app
        self._hosts = None if hosts is None else {*LOOPBACK, *(host.lower() for host in hosts)}
        self._root_path = root_path

    def _objection(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if self._hosts and _host_name(host) not in self._hosts:
            advice = "start the server with --allow-host to use this name"
            return refuse(scope, 400, f"unknown Host: {advice}")
        own = origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
        if not own and scope.get("method") not in ("GET", "HEAD"):
            advice = "only this server's own pages may do this, and a proxy must pass on Host"
            return refuse(scope, 403, f"foreign Origin: {advice}")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            scope["root_path"] = self._root_path
            if not f"{scope['path']}/".startswith(f"{self._root_path}/"):
                scope["path"] = self._root_path + scope["path"]  # the proxy stripped it
            app = self._objection(scope) or app
        await app(scope, receive, send)
