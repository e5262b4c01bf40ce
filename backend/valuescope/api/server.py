"""Serves the application until a signal arrives."""

import asyncio
import errno
import logging
import os
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI

from valuescope.api.app import create_app
from valuescope.api.guard import Guard
from valuescope.api.network import Network
from valuescope.lessons.library import load
from valuescope.service.database import FILE, Database
from valuescope.service.errors import StoreError
from valuescope.service.owners import Keys, stored_secret

_OPEN_FILES = 10_000


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: FastAPI, greeting: str, page: str | None):
        super().__init__(config)
        self._state, self._greeting, self._page = app.state, greeting, page

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(self._greeting, flush=True)
        if self._page:
            threading.Thread(target=webbrowser.open, args=[self._page], daemon=True).start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(self._state.scheduler.close(), self._state.studies.close())
        await super().shutdown(sockets)
        self._state.scheduler.database.close()


def _open(folder: Path) -> Database:
    """Warnings and errors go to stderr, and to a log beside the database."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(folder / "server.log", "a", 2**20, 1, encoding="utf-8")
    except OSError as error:
        read_only = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
        if not read_only or os.access(folder / FILE, os.F_OK):
            raise StoreError(f"{folder} cannot be the data folder: {error.strerror}") from None
        logging.warning("Nothing will be stored, as %s is read-only: give a --data-dir", folder)
        return Database(None)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.root.addHandler(file)
    return Database(folder)


def configure(
    app: FastAPI, allowed_hosts: Sequence[str] | None = (), root_path: str = "", **address: Any
) -> uvicorn.Config:
    return uvicorn.Config(
        Guard(app, allowed_hosts, root_path),
        log_config=None,
        access_log=False,
        ws_per_message_deflate=False,  # compressing each viewer's copy costs more than learning
        ws_max_size=4096,
        ws_ping_timeout=120,
        timeout_graceful_shutdown=2,
        **address,
    )


def _keys(data: Path, database: Database, token: str | None) -> Keys:
    try:
        return Keys(stored_secret(data) if database.lasting else secrets.token_bytes(), token)
    except OSError as error:
        raise StoreError(f"{error.filename} cannot be used: {error.strerror}") from None


def _allow_many_sockets() -> None:
    """The usual limit, of 256 or 1,024 open files, is less than a class needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _greeting(network: Network, page: str) -> str:
    if not network.is_shared:
        return f"Valuescope is at {page} (Ctrl-C stops it)"
    lines = ["Valuescope is shared (Ctrl-C stops it).", f"Presenter, keep this to yourself: {page}"]
    lines += [f"Class: {network.page_at(address)}#/follow" for address in network.addresses()[:1]]
    return "\n".join(lines)


def serve(
    network: Network, data: Path, browser: bool, dask_scheduler: str | None, lessons: Path | None
) -> None:
    """Raises `LessonError` for a mistake in a lesson, or `StoreError` for a bad data folder."""
    library, database, page = load(lessons), _open(data), network.own_page
    keys = _keys(data, database, network.token) if network.is_shared else None
    if keys:
        # A browser sends no fragment, so the token is in no log.
        page += f"#token={quote(keys.token, safe='')}"
        _allow_many_sockets()
    app = create_app(database, True, dask_scheduler, library, keys, network.addresses)
    config = configure(
        app, network.host_names, network.prefix, host=network.listens_on, port=network.port
    )
    # uvicorn raises the signal again after its own shutdown. The default action then exits at once,
    # where KeyboardInterrupt would wait for any thread that is still computing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _Server(config, app, _greeting(network, page), page if browser else None).run()
