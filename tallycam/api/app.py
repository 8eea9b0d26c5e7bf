"""The web app: the page, and the API behind it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from tallycam.api import heap, problems, words
from tallycam.api.guard import Access, Guard
from tallycam.api.limits import BodyLimit
from tallycam.api.page import add_page
from tallycam.api.rooms import Rooms
from tallycam.api.routes import (
    about,
    camera,
    decks,
    draft,
    hands,
    history,
    live,
    overview,
    photos,
    play,
    players,
    tables,
    taps,
)

SWEEP_SECONDS = 30


def create_app(access: Access | None = None) -> FastAPI:
    """By default it answers only to `localhost` and `127.0.0.1`."""
    heap.share_one_heap()
    app = FastAPI(
        title="tallycam",
        version=version("tallycam"),
        summary="Everything that the table app can do.",
        lifespan=_lifespan,
        responses=problems.DOCUMENTED,
        generate_unique_id_function=lambda route: route.name,
        # The stock API pages load from the internet, and nothing may leave the machine.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.access = access or Access()
    app.state.rooms = Rooms()
    app.add_middleware(BodyLimit)
    app.add_middleware(Guard, access=app.state.access)
    problems.explain_refusals(app)
    playing = (history, tables, players, play, taps, live, camera, draft, overview, hands)
    for subject in (about, words, *playing, photos, decks):
        app.include_router(subject.router, prefix="/api")
    add_page(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            await run_in_threadpool(app.state.rooms.close_idle)

    sweeping = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeping.cancel()
        app.state.rooms.close()
