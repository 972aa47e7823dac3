"""`ttr-companion serve`: puts the store, the devices, the game loop and the web server together."""

import asyncio
import os
import secrets
import signal
import socket
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import uvicorn
from fastapi import APIRouter
from pydantic.warnings import UnsupportedFieldAttributeWarning

from companion.cli.browser import open_browser, someone_is_watching
from companion.cli.console import announce, own_address
from companion.cli.folders import data_folder
from companion.cli.service import feed_watchdog, notify, power_off
from companion.config import Config, load_config, with_camera
from companion.devices.pi import pi_rig
from companion.devices.rig import Rig
from companion.editions import Shelf
from companion.errors import Illegal, Malformed, Unavailable
from companion.runtime.host import Host
from companion.runtime.loop import GameLoop
from companion.store.facts import Fact
from companion.store.store import Store
from companion.tracing.store import Tracings
from companion.web.access import Access
from companion.web.app import make_app
from companion.web.connection import Connection
from companion.web.doctor import doctor_router
from companion.web.feed import Feed
from companion.web.invitation import invitation_router
from companion.web.routing import Services
from companion.workshop.workshop import Workshop

# No letters that are mistaken for others.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class _Board(NamedTuple):
    """The real board or the simulated one. `stopping` ends the requests that wait for it."""

    rig: Rig
    workshop: Workshop
    routes: APIRouter | None = None
    stopping: Callable[[], None] = lambda: None


class _Server(uvicorn.Server):
    """The uvicorn server, with the companion's own work at start-up and shutdown."""

    def __init__(
        self,
        config: uvicorn.Config,
        services: Services,
        ready: Callable[[], None],
        stopping: Callable[[], None],
    ) -> None:
        super().__init__(config)
        self._services = services
        self._ready = ready
        self._stopping = stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()
        notify("READY=1")
        # Reading the user's editions logs what is wrong with them.
        asyncio.get_running_loop().run_in_executor(None, self._services.shelf.problems)
        self._watchdog = asyncio.create_task(feed_watchdog(self._services.loop))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        notify("STOPPING=1")
        self._watchdog.cancel()
        self._stopping()
        self._services.feed.close()
        await self._services.pictures.close()
        await super().shutdown(sockets)


def run_table(
    *,
    sim: bool,
    config_file: Path | None,
    data: Path | None,
    host: str,
    port: int,
    code: str | None,
    camera: str | None,
    browser: bool,
) -> None:
    if code is not None and not (code.strip() and code.isascii() and len(code) <= 80):
        raise Malformed("The table code takes 1 to 80 plain letters or digits.")
    # FastAPI silences this false alarm as it makes a route, but our models are built later.
    warnings.simplefilter("ignore", UnsupportedFieldAttributeWarning)
    config = with_camera(load_config(config_file), camera, sim=sim)
    folder = data_folder(data)
    # uvicorn re-raises SIGTERM when done. As a KeyboardInterrupt, it lets us darken the strip.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        store = stack.enter_context(closing(Store(folder)))
        if recovery := store.fact(Fact.RECOVERY):
            print(recovery, file=sys.stderr, flush=True)
        listener = stack.enter_context(_listen(host, port))
        table_code = code or store.kept(Fact.TABLE_CODE, _new_code())
        access = Access(
            table_code, store.kept(Fact.COOKIE_SECRET, secrets.token_hex()), time.monotonic
        )
        rig, workshop, sim_routes, stopping = (_simulated if sim else _real)(config, folder)
        off = _stay_on if sim else lambda: power_off(lambda: loop)
        timings = config.timings.of_table
        table_host = Host(
            store, rig, time.monotonic, timings, sim=sim, power_off=off, workshop=workshop
        )
        loop: GameLoop = GameLoop(table_host, rig, time.monotonic)
        stack.callback(loop.stop)
        loop.start()
        services = Services(loop, Feed(loop), access, Shelf(folder), Tracings(folder))
        routers = [doctor_router(config, rig, folder), invitation_router(table_code, host)]
        settings = uvicorn.Config(
            make_app(services, config.hosts, sim_routes, routers),
            log_level="warning",
            http=Connection,
            ws="none",
            server_header=False,
            # No proxy stands in front, so a forwarding header is only a way round the guess limit.
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        bound = listener.getsockname()[1]
        ready = partial(_welcome, host, bound, table_code, browser=browser)
        _Server(settings, services, ready, stopping).run([listener])


def _welcome(host: str, port: int, code: str, *, browser: bool) -> None:
    announce(host, port, code)
    if browser and someone_is_watching(os.environ, sys.platform):
        open_browser(own_address(host, port, code))


def _real(config: Config, folder: Path) -> _Board:
    return _Board(pi_rig(config), Workshop.of(folder, config))


def _simulated(config: Config, folder: Path) -> _Board:
    from companion.sim.board import SimBoard
    from companion.web.sim import sim_router

    board = SimBoard(folder, config)
    return _Board(board.rig, board.workshop, sim_router(board), board.stop_waiting)


def _stay_on() -> None:
    raise Illegal("The simulated board does not shut this computer down. Ctrl+C stops it.")


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with ExitStack() as opened:
        try:
            # asyncio turns off Nagle's delay only on sockets that name their protocol.
            listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
            opened.enter_context(listener)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((host, port))
        except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
            reason = getattr(error, "strerror", None) or error
            raise Unavailable(
                f"Cannot listen on {host}, port {port}: {reason}. "
                "Choose another with --port or --host, as in: ttr-companion serve --port 8001, "
                'or make run ARGS="--port 8001"'
            ) from error
        opened.pop_all()
    return listener
