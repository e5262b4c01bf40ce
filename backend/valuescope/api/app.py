"""The web application: the API, its docs and the page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from valuescope import __version__, limits
from valuescope.api import datasets, insights, lessons, runs, stream, studies, timeline
from valuescope.api.bodies import Health
from valuescope.api.replies import Json, explain_errors
from valuescope.lessons.library import Library, load
from valuescope.native import KERNELS
from valuescope.runs.catalog import Catalog, catalog
from valuescope.runs.launch import one_blas_thread
from valuescope.service.compiler import Compiler
from valuescope.service.database import Database
from valuescope.service.scheduler import Scheduler
from valuescope.service.studies import Studies

STATIC = Path(__file__).parents[1] / "static"


def _add_page(app: FastAPI) -> None:
    fresh = {"Cache-Control": "no-cache"}  # a cached page would name the assets of an old version

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=fresh)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(STATIC / "docs.html", headers=fresh)

    app.mount("/assets", GZipMiddleware(StaticFiles(directory=STATIC / "assets")))
    app.frontend("/", directory=STATIC, fallback=None)


def create_app(
    database: Database | None = None,
    precompile: bool = True,
    dask_scheduler: str | None = None,
    library: Library | None = None,
) -> FastAPI:
    """With no database nothing lasts. Without `precompile`, kernels compile as runs need them."""
    compiler = Compiler(KERNELS if precompile else [])

    scheduler = Scheduler(database or Database(None))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with one_blas_thread():
            compiler.start()
            scheduler.start()
            yield

    app = FastAPI(
        title="Valuescope",
        version=__version__,
        description="Launch runs and read them here. `WS /api/runs/{run_id}/stream` sends a run's "
        "`Frame`s as MessagePack, or as text with `?format=json`, at up to `?fps=N` a second.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        max_body_size=limits.BODY_BYTES,
        separate_input_output_schemas=False,
    )
    app.state.scheduler = scheduler
    app.state.studies = Studies(scheduler.database, scheduler.datasets, dask_scheduler)
    app.state.library = library or load()
    explain_errors(app)

    @app.get("/api/health", tags=["server"])
    async def health() -> Health:
        """Answers at all times, during a first start too."""
        done, total = compiler.done, compiler.total
        return Health(
            status="ok",
            version=__version__,
            ready=done == total,
            compiled=done,
            kernels=total,
            storing=scheduler.database.lasting,
        )

    @app.get("/api/catalog", tags=["server"], response_model=Catalog)
    async def get_catalog() -> Json:
        """Every kind of environment, approximator and algorithm, and the server's limits."""
        return Json(await asyncio.to_thread(catalog))

    app.include_router(lessons.router)
    app.include_router(runs.router)
    app.include_router(insights.router)
    app.include_router(timeline.router)
    app.include_router(timeline.imports)
    app.include_router(datasets.router)
    app.include_router(studies.router)
    app.include_router(stream.router)
    if (STATIC / "assets").is_dir():  # the API also serves from a checkout whose page is not built
        _add_page(app)
    return app
