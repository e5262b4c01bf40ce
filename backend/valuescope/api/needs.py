"""What routes ask FastAPI for: the parts of the server, and query parameters that they share."""

from typing import Annotated, Any

from fastapi import Depends, Query
from fastapi.requests import HTTPConnection

from valuescope.lessons.library import Library
from valuescope.service.broadcast import Broadcast
from valuescope.service.scheduler import Scheduler
from valuescope.service.studies import Studies


def _part(name: str) -> Any:
    async def of_app(connection: HTTPConnection) -> Any:  # a plain function would go to a thread
        return getattr(connection.app.state, name)

    return Depends(of_app)


Runs = Annotated[Scheduler, _part("scheduler")]
AllStudies = Annotated[Studies, _part("studies")]
Shelf = Annotated[Library, _part("library")]
OnAir = Annotated[Broadcast, _part("broadcast")]

Mine = Annotated[bool, Query(description="Leaves out visitors' from the presenter's list.")]
Wait = Annotated[float, Query(ge=0, le=3600)]
