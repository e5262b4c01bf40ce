"""The WebSocket that carries a run's frames."""

import asyncio
from contextlib import aclosing, suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect

from valuescope.api.runs import Runs
from valuescope.runs.encoding import to_json, to_msgpack
from valuescope.service.errors import FullError, RunEndedError, StoreError, UnknownError
from valuescope.service.scheduler import Scheduler

router = APIRouter()
Format = Literal["msgpack", "json"]
_RESTARTING = 1012
_CLOSE_CODES = {UnknownError: 4404, RunEndedError: 4409, FullError: 4429, StoreError: 4507}


async def _send_frames(
    socket: WebSocket, runs: Scheduler, run_id: str, form: Format, fps: float
) -> None:
    try:
        runs.check_viewers()
        frames = runs.find(run_id).feed.frames(to_json if form == "json" else to_msgpack, fps)
        async with aclosing(frames):
            async for frame in frames:
                await (
                    socket.send_text(frame.decode()) if form == "json" else socket.send_bytes(frame)
                )
        closed = runs.find(run_id).hosted.closed  # a stream whose run was deleted says so
    except (UnknownError, RunEndedError, FullError, StoreError) as error:
        await socket.close(
            _CLOSE_CODES[type(error)], str(error).encode("ascii", "replace")[:120].decode()
        )
    else:
        await socket.close(_RESTARTING if closed else 1000)


async def _disconnection(socket: WebSocket) -> None:
    """Viewers have nothing to say, so whatever they send is ignored."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


@router.websocket("/api/runs/{run_id}/stream")
async def stream_run(
    socket: WebSocket,
    run_id: str,
    runs: Runs,
    form: Annotated[Format, Query(alias="format")] = "msgpack",
    fps: Annotated[float, Query(ge=0.01, le=120)] = 30,
) -> None:
    await socket.accept()
    sending = asyncio.create_task(_send_frames(socket, runs, run_id, form, fps))
    listening = asyncio.create_task(_disconnection(socket))
    try:
        done, _ = await asyncio.wait([sending, listening], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            with suppress(WebSocketDisconnect):
                task.result()
    finally:
        sending.cancel()
        listening.cancel()
