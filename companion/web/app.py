"""Puts the routes and the phone app together."""

import gc
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from companion.errors import (
    CompanionError,
    Forbidden,
    Illegal,
    Malformed,
    NotFound,
    OutOfDate,
    Unavailable,
)
from companion.photo.reading import NoBoard
from companion.rules.problems import explain, plain_words
from companion.rules.schema import Json
from companion.tracing.finishing import Edited
from companion.web import (
    box_facts,
    games,
    home_screen,
    own_editions,
    pictures,
    play,
    rework,
    ring,
    seats,
    shows,
    tracing,
    workshop,
)
from companion.web.camera import camera_router
from companion.web.language import said
from companion.web.middleware import GuardMiddleware, turned_away
from companion.web.openapi import SCHEMES
from companion.web.pages import PAGES
from companion.web.routing import Services
from companion.words import tr

STATIC = Path(__file__).with_name("static")
_STATUS = {Malformed: 422, Forbidden: 403, Illegal: 409, NotFound: 404, Unavailable: 503}
# A page acts on these: it offers to mark the board's corners, or fetches the state, or asks first.
_FLAGS = {NoBoard: "no_board", OutOfDate: "out_of_date", Edited: "edited"}


class _App(FastAPI):
    def openapi(self) -> Json:
        schema = super().openapi()
        schema["components"]["securitySchemes"] = SCHEMES
        return schema


def make_app(
    services: Services,
    hosts: Iterable[str],
    sim: APIRouter | None = None,
    routers: Iterable[APIRouter] = (),
) -> FastAPI:
    """Builds the FastAPI app. `routers` are served besides those that every table has."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.feed.open()
        # Collecting after every 700 new objects took a twentieth of a claim's time.
        gc.set_threshold(10_000)
        yield
        services.feed.close()

    app = _App(
        title="ttr-companion",
        version="1",
        lifespan=lifespan,
        # Those pages load from the internet, which a table may not have.
        docs_url=None,
        redoc_url=None,
        # Otherwise every request looks in the environment for somewhere to send telemetry.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.services = services
    # Taken as they are: the way through an included router would cost every claim 0.1 ms.
    app.router.routes += play.router.routes
    for router in (
        rework.router,
        games.router,
        home_screen.router,
        box_facts.router,
        own_editions.router,
        pictures.router,
        camera_router(),
        seats.open_router,
        seats.router,
        shows.router,
        workshop.router,
        ring.router,
        *tracing.routers,
        sim,
        *routers,
    ):
        if router:
            app.include_router(router)
    for path, page in PAGES.items():
        if sim or path != "/sim":
            app.add_route(path, page.serve, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.exception_handler(CompanionError)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_turned_away)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(GuardMiddleware, hosts=hosts)
    return app


async def _refused(_: Request, error: CompanionError) -> JSONResponse:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    more: Json = {flag: True for kind, flag in _FLAGS.items() if isinstance(error, kind)}
    if error.plain:
        more["plain"] = error.plain
    return JSONResponse(said({"detail": str(error), **more}), status)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    problems = explain({**problem, "loc": problem["loc"][1:]} for problem in error.errors())
    named = tr("In the request, {problems}", problems=problems)
    return await _refused(request, Malformed(named, plain_words(error.errors())))


async def _turned_away(_: Request, error: HTTPException) -> JSONResponse:
    return turned_away(error)
