"""Serves the application until a signal arrives."""

import asyncio
import errno
import logging
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI

from valuescope.api.app import create_app
from valuescope.api.guard import Guard
from valuescope.lessons.library import load
from valuescope.service.database import FILE, Database
from valuescope.service.errors import StoreError


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: FastAPI, page: str, browser: bool):
        super().__init__(config)
        self._state, self._page, self._browser = app.state, page, browser

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(f"Valuescope is at {self._page} (Ctrl-C stops it)", flush=True)
        if self._browser:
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
    app: FastAPI, allowed_hosts: Sequence[str] = (), root_path: str = "", **address: Any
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


def serve(
    host: str,
    port: int,
    data: Path,
    root_path: str,
    allowed_hosts: Sequence[str],
    browser: bool,
    dask_scheduler: str | None,
    lessons: Path | None,
) -> None:
    """Raises `LessonError` for a mistake in a lesson, or `StoreError` for a bad data folder."""
    library = load(lessons)
    app = create_app(_open(data), dask_scheduler=dask_scheduler, library=library)
    root_path = f"/{root_path.strip('/')}".rstrip("/")
    config = configure(app, allowed_hosts, root_path, host=host, port=port)
    name = {"0.0.0.0": "localhost", "127.0.0.1": "localhost", "::": "localhost", "::1": "[::1]"}
    page = f"http://{name.get(host, host)}:{port}{root_path}/"
    # uvicorn raises the signal again after its own shutdown. The default action then exits at once,
    # where KeyboardInterrupt would wait for any thread that is still computing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _Server(config, app, page, browser).run()
