"""Shows a run from a Python program in the browser, by serving the page from that program."""

import asyncio
import socket
import threading
import webbrowser
from collections.abc import Mapping
from functools import cache
from typing import Any

import uvicorn

from valuescope.api.app import create_app
from valuescope.api.server import configure
from valuescope.runs.launch import Result
from valuescope.runs.spec import Spec, parse
from valuescope.service.hosted import HostedRun
from valuescope.service.scheduler import Scheduler
from valuescope.service.store import Row
from valuescope.settings import require


class _Viewer:
    """A server on a free loopback port, for as long as the program lives."""

    def __init__(self) -> None:
        app, listening = create_app(precompile=False), socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{listening.getsockname()[1]}/"
        self.scheduler: Scheduler = app.state.scheduler
        self.loop = asyncio.new_event_loop()
        serving = uvicorn.Server(configure(app)).serve([listening])
        threading.Thread(target=self.loop.run_until_complete, args=[serving], daemon=True).start()

    async def launch(self, spec: Spec, pace: float | None) -> HostedRun:
        row = Row(spec.model_dump(mode="json"), pace=pace)
        if row.dataset:  # a path: the spec holds its transitions already
            row.spec["algorithm"]["data"] = {}
        return await self.scheduler.launch(row, spec, paused=False)


_viewer = cache(_Viewer)


async def _result(hosted: HostedRun) -> Result:
    try:
        await hosted.until(lambda: hosted.ended)
    except asyncio.CancelledError:
        await hosted.stop()
        raise
    result = await hosted.keeper.look(Result)
    result.update(hosted.progress())
    return result


def watch(spec: Mapping[str, Any], pace: float | None, browser: bool) -> Result:
    require(pace is None or pace > 0, "pace", "give a number above 0, or None for full speed")
    complete, viewer = parse(spec), _viewer()
    hosted = asyncio.run_coroutine_threadsafe(viewer.launch(complete, pace), viewer.loop).result()
    page = f"{viewer.url}#/run/{hosted.id}"
    print(f"Watch it at {page}", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
    ended = asyncio.run_coroutine_threadsafe(_result(hosted), viewer.loop)
    try:
        return ended.result()
    finally:
        ended.cancel()
