"""Puts the routes and the phone app together."""

import gc
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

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
from companion.rules.schema import Json, explain
from companion.web import box_facts, games, pictures, play, rework, seats, shows, workshop
from companion.web.camera import camera_router
from companion.web.middleware import GuardMiddleware
from companion.web.openapi import SCHEMES
from companion.web.routing import Services

STATIC = Path(__file__).with_name("static")
_STATUS = {Malformed: 422, Forbidden: 403, Illegal: 409, NotFound: 404, Unavailable: 503}
# A page acts on these: it offers to mark the board's corners, or fetches the state.
_FLAGS = {NoBoard: "no_board", OutOfDate: "out_of_date"}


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
        box_facts.router,
        pictures.router,
        camera_router(),
        seats.open_router,
        seats.router,
        shows.router,
        workshop.router,
        sim,
        *routers,
    ):
        if router:
            app.include_router(router)
    for page in STATIC.glob("*.html"):
        if sim or page.stem != "sim":
            _add_page(app, page)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.exception_handler(CompanionError)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(GuardMiddleware, hosts=hosts)
    return app


def _add_page(app: FastAPI, page: Path) -> None:
    async def serve(_: Request) -> FileResponse:
        return FileResponse(page)

    app.add_route("/" if page.stem == "index" else f"/{page.stem}", serve, include_in_schema=False)


async def _refused(_: Request, error: CompanionError) -> JSONResponse:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    more = {flag: True for kind, flag in _FLAGS.items() if isinstance(error, kind)}
    return JSONResponse({"detail": str(error), **more}, status)


async def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    problems = explain({**problem, "loc": problem["loc"][1:]} for problem in error.errors())
    return JSONResponse({"detail": f"In the request, {problems}"}, 422)
