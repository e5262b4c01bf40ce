"""What every WebSocket of ours does: it only sends, and closes with a code that says why."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress

from fastapi import WebSocket, WebSocketDisconnect

from valuescope.api.replies import STATUSES
from valuescope.api.waiting import first_of
from valuescope.service.errors import RefusalError


async def _send(sending: Awaitable[None]) -> None:
    """uvicorn closes a socket that breaks the protocol before we hear of it, and then raises."""
    try:
        await sending
    except RuntimeError:
        raise WebSocketDisconnect from None


async def send_all(
    socket: WebSocket, messages: AsyncGenerator[bytes], as_text: bool = False
) -> None:
    async with aclosing(messages):
        async for message in messages:
            await _send(
                socket.send_text(message.decode()) if as_text else socket.send_bytes(message)
            )


async def _send_and_close(socket: WebSocket, speak: Callable[[], Awaitable[int]]) -> None:
    try:
        code, reason = await speak(), ""
    except RefusalError as error:
        code = 4000 + STATUSES[type(error)]
        reason = str(error).encode("ascii", "replace")[:120].decode()
    await _send(socket.close(code, reason))


async def _disconnection(socket: WebSocket) -> None:
    """Viewers have nothing to say, and one who keeps talking is shown out."""
    for _ in range(100):
        if (await socket.receive())["type"] == "websocket.disconnect":
            return
    await _send(socket.close(1008, "this socket takes no messages"))


async def converse(socket: WebSocket, speak: Callable[[], Awaitable[int]]) -> None:
    """`speak` sends the messages, and returns the code to close with."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        await first_of(_send_and_close(socket, speak), _disconnection(socket))
