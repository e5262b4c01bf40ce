"""Waiting for something on behalf of a client who may go away."""

import asyncio
from collections.abc import Coroutine

from fastapi import Request

from valuescope.service.hosted import HostedRun
from valuescope.service.hosted_study import HostedStudy
from valuescope.service.owners import CALLER
from valuescope.service.pace import Streams


async def first_of(*rivals: Coroutine[None, None, None]) -> None:
    """Ends, or raises, as the first of these does, and cancels the others."""
    tasks = [asyncio.create_task(rival) for rival in rivals]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)  # which also takes in the error of a second
    finally:
        for task in tasks:
            task.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def wait_for_end(
    request: Request, hosted: HostedRun | HostedStudy, seconds: float, streams: Streams
) -> None:
    """The caller counts as a viewer until they go, which does not cancel a route by itself."""
    if not seconds:
        return
    with streams.opened(CALLER.get(), shares_frames=False), hosted.audience.joined():
        await first_of(hosted.until(lambda: hosted.ended, seconds), _departure(request))
