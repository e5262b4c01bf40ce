"""Who is asking, and whose things are whose.

An owner is the presenter or a visitor. Unless the server is shared, everyone is the presenter.
"""

import hmac
import secrets
from base64 import urlsafe_b64encode
from contextvars import ContextVar
from pathlib import Path

from valuescope.service.errors import ForbiddenError

PRESENTER = ""
CALLER = ContextVar("caller", default=PRESENTER)
"""The owner whose request is being answered."""


def controls(owner: str) -> bool:
    """Whether the caller may change what this owner has."""
    return CALLER.get() in (owner, PRESENTER)


def require_control(owner: str) -> None:
    if not controls(owner):
        raise ForbiddenError(
            "only the presenter can do this"
            if owner == PRESENTER
            else "only its owner can do this: send the `key` that its launch returned, "
            "as `Authorization: Bearer KEY`"
        )


def is_listed(owner: str, mine: bool) -> bool:
    """Visitors list only their own. So does the presenter, when asking for `mine`."""
    return owner == CALLER.get() if mine else controls(owner)


def stored_secret(folder: Path) -> bytes:
    """It stands apart from the database, so that a copy of that opens no server."""
    file = folder / "secret"
    file.touch(mode=0o600)
    if not file.stat().st_size:
        file.write_text(secrets.token_hex())
    return file.read_bytes()


class Keys:
    """A visitor's key is their id and its signature, so the server keeps no list of visitors."""

    def __init__(self, secret: bytes, token: str | None) -> None:
        self._secret = secret
        self.token = token or self._signature("the presenter's token")

    def _signature(self, text: str) -> str:
        return urlsafe_b64encode(hmac.digest(self._secret, text.encode(), "sha256")[:24]).decode()

    def _key_of(self, visitor: str) -> str:
        return f"{visitor}.{self._signature(f'visitor {visitor}')}"

    def new_visitor(self) -> tuple[str, str]:
        """An id, and its key."""
        visitor = secrets.token_urlsafe(9)
        return visitor, self._key_of(visitor)

    def owner_of(self, key: str) -> str | None:
        visitor = key.partition(".")[0]
        if hmac.compare_digest(key.encode(), self.token.encode()):
            return PRESENTER
        return (
            visitor if hmac.compare_digest(key.encode(), self._key_of(visitor).encode()) else None
        )
