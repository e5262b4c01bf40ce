"""Limits on the bodies of requests: on each, and on all that are held at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException
from fastapi.requests import HTTPConnection
from starlette.types import Message, Receive, Scope

from valuescope import limits
from valuescope.service import quotas
from valuescope.service.errors import FullError
from valuescope.service.owners import PRESENTER

_FILES = {"/api/datasets": quotas.DATASET_BYTES, "/api/runs/import": quotas.RUN_FILE_BYTES}
"""Only these routes parse their bodies in a thread."""
_SMALL_BYTES = 2**16
"""Votes and launches go through, however many files are on their way."""


def _most_bytes(scope: Scope, owner: str) -> int:
    path = scope["path"].removeprefix(scope["root_path"])
    if scope.get("method") == "POST" and path in _FILES:
        return limits.DATASET_BYTES if owner == PRESENTER else _FILES[path]
    return limits.BODY_BYTES if owner == PRESENTER else quotas.BODY_BYTES


class Uploads:
    """It raises `HTTPException`: FastAPI turns any other error in reading a body into a 400."""

    def __init__(self) -> None:
        self._held, self._ledger = Counter[str](), quotas.Ledger()
        self._ledger.count(quotas.UPLOADS, self._held.items)

    def _require_room(self, owner: str) -> None:
        try:
            self._ledger.require_room(quotas.UPLOADS, owner, 0)
        except FullError as error:
            raise HTTPException(429, str(error)) from None

    @contextmanager
    def measured(
        self, connection: HTTPConnection, receive: Receive, owner: str
    ) -> Iterator[Receive]:
        """Refuses a body by its declared length, or else as soon as it has passed a limit."""
        most, size = _most_bytes(connection.scope, owner), 0
        declared = int(connection.headers.get("content-length", 0))

        def require_small(length: int) -> None:
            if length > most:
                whose = "the" if owner == PRESENTER else "a visitor's"
                raise HTTPException(
                    413, f"{whose} limit on this body is {most >> 20} MB: send less"
                )

        async def measuring() -> Message:
            nonlocal size
            require_small(declared)
            message = await receive()
            if more := len(message.get("body", b"")):
                size += more
                self._held[owner] += more
                require_small(size)
                if size > _SMALL_BYTES:
                    self._require_room(owner)
            return message

        try:
            yield measuring
        finally:
            if size:
                self._held[owner] -= size
                if not self._held[owner]:
                    del self._held[owner]
