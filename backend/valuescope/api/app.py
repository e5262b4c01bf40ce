"""The web application: the API, its docs and the page."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI, Request

from valuescope import __version__
from valuescope.api import (
    datasets,
    figures,
    hall,
    insights,
    lessons,
    questions,
    runs,
    stream,
    studies,
    timeline,
)
from valuescope.api.access import Access
from valuescope.api.bodies import Health
from valuescope.api.page import STATIC, add_page
from valuescope.api.replies import Json, explain_errors
from valuescope.lessons.library import Library, load
from valuescope.native import KERNELS
from valuescope.runs.catalog import Catalog, catalog
from valuescope.runs.encoding import to_json
from valuescope.runs.launch import one_blas_thread
from valuescope.service.broadcast import Broadcast
from valuescope.service.compiler import Compiler
from valuescope.service.database import Database
from valuescope.service.owners import Keys
from valuescope.service.scheduler import Scheduler
from valuescope.service.studies import Studies
from valuescope.service.upkeep import tend

_THREADS = 64
"""`Turns` limits the work, so nobody should have to wait for a thread as well."""


@cache
def _catalog_json() -> bytes:
    return to_json(catalog())


def create_app(
    database: Database | None = None,
    precompile: bool = True,
    dask_scheduler: str | None = None,
    library: Library | None = None,
    keys: Keys | None = None,
    addresses: Callable[[], list[str]] = list,
) -> FastAPI:
    """With no database nothing lasts. Without `precompile`, kernels compile as runs need them.

    With `keys` it is shared, and `addresses` gives those at which a class might reach it.
    """
    compiler = Compiler(KERNELS if precompile else [])
    scheduler = Scheduler(database or Database(None))
    all_studies, broadcast = Studies(scheduler, dask_scheduler), Broadcast(scheduler)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS, "work"))
        with one_blas_thread():
            compiler.start()
            scheduler.start()
            chores = tend(scheduler.chores, all_studies.chores), broadcast.film()
            tasks = [asyncio.create_task(chore) for chore in chores]
            yield
            for task in tasks:
                task.cancel()

    app = FastAPI(
        title="Valuescope",
        version=__version__,
        description="Launch runs and read them here. `WS /api/runs/{run_id}/stream` sends a run's "
        "`Frame`s as MessagePack, or as text with `?format=json`, at up to `?fps=N` a second.",
        lifespan=lifespan,
        openapi_url=None,
        separate_input_output_schemas=False,
    )
    app.state.scheduler, app.state.studies = scheduler, all_studies
    app.state.broadcast, app.state.addresses = broadcast, addresses
    app.state.library = library or load()
    app.add_middleware(Access, keys)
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
            shared=keys is not None,
        )

    @app.get("/api/catalog", tags=["server"], response_model=Catalog)
    async def get_catalog() -> Json:
        """Every kind of environment, approximator and algorithm, and the server's limits."""
        return Json(await scheduler.turns.compute(_catalog_json))

    @cache
    def schema_json(root_path: str) -> bytes:
        return to_json(app.openapi() | ({"servers": [{"url": root_path}]} if root_path else {}))

    @app.get("/openapi.json", include_in_schema=False)
    async def get_schema(request: Request) -> Json:
        """FastAPI's own route would make it on the event loop, while every stream waited."""
        return Json(await asyncio.to_thread(schema_json, request.scope["root_path"]))

    of_runs = (runs, questions, insights, timeline)
    for part in (lessons, *of_runs, datasets, studies, figures, hall, stream):
        app.include_router(part.router)
    if (STATIC / "assets").is_dir():  # the API also serves from a checkout whose page is not built
        add_page(app)
    return app
