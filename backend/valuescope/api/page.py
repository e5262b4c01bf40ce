"""The page's files."""

import asyncio
import gzip
from functools import cache
from mimetypes import guess_type
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse

from valuescope.service.errors import UnknownError

STATIC = Path(__file__).parents[1] / "static"


@cache
def _zipped(file: Path) -> bytes:
    """Once only: a whole class asks for these in the same minute."""
    return gzip.compress(file.read_bytes())


def add_page(app: FastAPI) -> None:
    assets = {file.name: file for file in (STATIC / "assets").iterdir()}
    fresh = {"Cache-Control": "no-cache"}  # a cached page would name the assets of an old version
    lasting = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=fresh)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(STATIC / "docs.html", headers=fresh)

    @app.get("/assets/{name}", include_in_schema=False)
    async def asset(name: str, request: Request) -> Response:
        if name not in assets:
            raise UnknownError("there is no such file: reload the page")
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return FileResponse(assets[name], headers=lasting)
        content = await asyncio.to_thread(_zipped, assets[name])
        headers = lasting | {"Content-Encoding": "gzip"}
        return Response(content, headers=headers, media_type=guess_type(name)[0])

    app.frontend("/", directory=STATIC, fallback=None)
