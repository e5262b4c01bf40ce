"""The WebSocket that carries a run's frames."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, WebSocket

from valuescope.api.needs import Runs
from valuescope.api.sockets import converse, send_all
from valuescope.runs.encoding import to_json, to_msgpack
from valuescope.runs.light import light_encoder
from valuescope.service.owners import CALLER

router = APIRouter()
_ENDED, _RESTARTING = 1000, 1012


@router.websocket("/api/runs/{run_id}/stream")
async def stream_run(
    socket: WebSocket,
    run_id: str,
    runs: Runs,
    form: Annotated[Literal["msgpack", "json", "light"], Query(alias="format")] = "msgpack",
    fps: Annotated[float, Query(ge=0.01, le=120)] = 30,
    brief: bool = False,
) -> None:
    viewer = CALLER.get()
    encode = {"msgpack": to_msgpack, "json": to_json, "light": light_encoder(brief)}[form]

    def interval() -> float:
        return max(1 / fps, runs.streams.interval(viewer))

    async def speak() -> int:
        with runs.streams.opened(viewer):
            await send_all(socket, runs.find(run_id).feed.frames(encode, interval), form == "json")
        closed = runs.find(run_id).hosted.closed  # a stream whose run was deleted says so
        return _RESTARTING if closed else _ENDED

    await converse(socket, speak)
