"""Tells the presenter from the visitors, and holds each request to the limits of its sender."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request, Response
from fastapi.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from valuescope.api.replies import Json, refuse
from valuescope.api.uploads import Uploads
from valuescope.service import quotas
from valuescope.service.buckets import Buckets
from valuescope.service.owners import CALLER, PRESENTER, Keys

_COOKIE_SECONDS = 180 * 24 * 3600
_MOST_DELAY_SECONDS = 1.0
_KEYLESS_SHARES = 10
"""Requests that bring no key count as so many visitors' in all, or leaving it out would pay."""


class Identity(NamedTuple):
    owner: str
    key: str | None
    """None unless the server is shared."""
    is_new: bool = False


def _cookie_name(connection: HTTPConnection) -> str:
    """Browsers send a host's cookies to all its ports."""
    return f"valuescope-{connection.scope['server'][1]}"


def remember(request: Request, reply: Response) -> None:
    """Sets a cookie that stands for the caller's key."""
    if key := request.state.identity.key:
        reply.set_cookie(
            _cookie_name(request),
            key,
            max_age=_COOKIE_SECONDS,
            path=request.scope["root_path"] or "/",
            secure=request.url.scheme == "https",
            httponly=True,
        )


def visitors_key(request: Request) -> str | None:
    """No reply ever holds the presenter's token."""
    identity: Identity = request.state.identity
    return None if identity.owner == PRESENTER else identity.key


def launched(request: Request, content: Mapping[str, object]) -> Json:
    """The reply to whatever makes something of the caller's own."""
    key = visitors_key(request)
    reply = Json({**content, "key": key} if key else content, 201)
    if request.state.identity.is_new:
        remember(request, reply)
    return reply


class Access:
    """Without `keys` the server is not shared, and everyone is the presenter."""

    def __init__(self, app: ASGIApp, keys: Keys | None) -> None:
        self._app, self._keys = app, keys
        self._requests = Buckets(quotas.REQUESTS, quotas.REQUESTS_A_SECOND)
        self._uploads = Uploads()

    def _identify(self, connection: HTTPConnection) -> Identity | None:
        """A wrong key is a mistake, but a stale cookie only makes a new visitor."""
        if not self._keys:
            return Identity(PRESENTER, None)
        scheme, _, sent = connection.headers.get("authorization", "").partition(" ")
        is_bearer = scheme.lower() == "bearer"
        key = sent.strip() if is_bearer else connection.cookies.get(_cookie_name(connection), "")
        if (owner := self._keys.owner_of(key)) is not None:
            return Identity(owner, key)
        return None if is_bearer else Identity(*self._keys.new_visitor(), is_new=True)

    async def _admitted(self, identity: Identity | None) -> bool:
        """A visitor who polls in a tight loop is slowed down, and one who floods is refused."""
        is_known = identity and not identity.is_new
        bucket = self._requests[identity.owner if identity and is_known else "keyless"]
        if (delay := bucket.seconds_until()) > _MOST_DELAY_SECONDS:
            return False
        bucket.spend(1 if is_known else 1 / _KEYLESS_SHARES)
        await asyncio.sleep(delay)
        return True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "lifespan" or not scope["path"].startswith(
            f"{scope['root_path']}/api/"
        ):
            return await app(scope, receive, send)
        connection = HTTPConnection(scope)
        identity = connection.state.identity = self._identify(connection)
        if not ((identity and identity.owner == PRESENTER) or await self._admitted(identity)):
            limit = f"a visitor's limit is {quotas.REQUESTS_A_SECOND} requests a second"
            app = refuse(scope, 429, f"{limit}: slow down, and use `?wait=` in place of polling")
        elif identity is None:
            advice = "send the `key` that a launch returned, or none to be a new visitor"
            app = refuse(scope, 401, f"this server does not know that key: {advice}")
        if identity is None:
            return await app(scope, receive, send)
        before = CALLER.set(identity.owner)
        try:
            with self._uploads.measured(connection, receive, identity.owner) as measured:
                await app(scope, measured, send)
        finally:
            CALLER.reset(before)
