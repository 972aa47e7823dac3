"""Routes that simulate the players' hands. They act on the simulated chips, never on the game."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from companion import editions
from companion.errors import Illegal, Malformed
from companion.photo.jobs import Example, Photograph
from companion.rules.match import Match
from companion.rules.schema import Json, Model, Word
from companion.runtime.host import Host
from companion.runtime.state import State
from companion.sim.board import SimBoard
from companion.web.openapi import answers_with
from companion.web.pictures import carry_out, measured_match
from companion.web.routing import Encoded, TableRoute, is_repeat, receipt, snapshot, write
from companion.workshop.cards import PLAYER_COLOURS


class Trains(Model):
    route: tuple[Word, Word]
    present: StrictBool
    colour: Word | None = None
    track: StrictInt | None = None


class Tap(Model):
    player: Word | None = None
    uid: Word | None = None


Seed = Annotated[StrictInt, Field(ge=0, lt=2**32)]


class Rewiring(Model):
    seed: Seed | None


class Shot(Model):
    """A request for a simulated photo.

    With `example`, it shows a game between computers, and not the simulated board.
    """

    example: StrictBool = False
    seed: Seed = Field(default_factory=lambda: secrets.randbits(32))


class SimTrains(TypedDict):
    tracks: list[int]


class Leds(TypedDict):
    pixels: Sequence[Sequence[int]]
    # For each track id, the pixel under each of its spaces.
    spaces: dict[int, tuple[int | None, ...]]


class Hands:
    """The handlers of the simulator's routes."""

    def __init__(self, board: SimBoard) -> None:
        self._board = board
        self._idempotency_lock = asyncio.Lock()

    async def put(self, request: Request, body: Trains) -> Encoded[State]:
        """Puts trains on a track of the simulated board, or lifts them."""
        return await self._once(request, lambda: self._put(body))

    async def clear(self, request: Request) -> Encoded[State]:
        return await self._once(request, self._board.clear)

    async def tap(self, request: Request, body: Tap) -> Encoded[State]:
        """Taps a player's card, or the card with this `uid`, on the simulated reader."""
        if body.player and not body.uid:
            uid = self._board.card(PLAYER_COLOURS.find(body.player))
        elif body.uid and not body.player:
            uid = body.uid
        else:
            raise Malformed("Give either “player” or “uid”.")
        return await self._once(request, lambda: self._board.tap(uid))

    async def solder(self, request: Request, body: Rewiring) -> Encoded[State]:
        def solder(host: Host) -> None:
            self._board.solder(body.seed)
            host.hardware.reset()

        return await write(request, solder)

    async def trains(self) -> SimTrains:
        return {"tracks": sorted(self._board.trains())}

    async def leds(self) -> Leds:
        """Returns the colours of the simulated strip's pixels."""
        wiring = self._board.wiring
        return {"pixels": self._board.pixels(), "spaces": dict(wiring.pixels) if wiring else {}}

    def sample(self, seed: Annotated[int | None, Query(ge=0, lt=2**32)] = None) -> Json:
        """Returns a game between computer players, as a table with real cards would enter it.

        The same seed gives the same game. Without one, it is a fresh game.
        """
        # Imported here, since most evenings never ask and start-up time counts.
        from companion.computers.selfplay import sample_record

        game = editions.load("north-america")
        return sample_record(game, secrets.randbits(32) if seed is None else seed)

    async def photograph(self, request: Request, body: Shot) -> Response:
        job: Example | Photograph
        if body.example:
            game = await run_in_threadpool(editions.load, "north-america")
            job = Example(edition=game.definition, seed=body.seed)
        else:
            job = self._as_it_stands(measured_match(snapshot(request)), body.seed)
        _, picture = await carry_out(request, job, upload=False)
        return Response(picture, media_type="image/jpeg")

    def _as_it_stands(self, match: Match, seed: int) -> Photograph:
        """Describes a photo of the simulated board.

        Simulated trains have no colour, so they take their owner's, or else some player's.
        """
        status, colours = match.status, match.setup.colours
        owners = {
            track: status.owners.get(track) or colours[track % len(colours)]
            for track in self._board.trains()
        }
        stations = dict(status.stations)
        return Photograph(
            edition=match.game.definition, owners=owners, stations=stations, seed=seed
        )

    def _put(self, body: Trains) -> None:
        if self._board.board is None:
            raise Illegal("The simulated board has no map. Start a game that has one.")
        tracks = self._board.board.find(body.route, body.colour, body.track)
        changed = [track for track in tracks if (track.id in self._board.trains()) != body.present]
        self._board.put((changed or tracks)[0].id, body.present)

    async def _once(self, request: Request, gesture: Callable[[], None]) -> Encoded[State]:
        """Performs a gesture at most once for each Idempotency-Key.

        The closing write saves the receipt, and queues behind the gesture's readings.
        """
        async with self._idempotency_lock if await receipt(request) else asyncio.Lock():
            if not await is_repeat(request):
                await run_in_threadpool(gesture)
            return await write(request, lambda host: None)


def sim_router(board: SimBoard) -> APIRouter:
    hands = Hands(board)
    router = APIRouter(prefix="/api/sim", route_class=TableRoute)
    router.post("/trains")(hands.put)
    router.post("/clear")(hands.clear)
    router.post("/tap")(hands.tap)
    router.post("/loom", include_in_schema=False)(hands.solder)
    jpeg = answers_with("image/jpeg")
    router.post("/photo", response_class=Response, responses=jpeg)(hands.photograph)
    router.get("/trains")(hands.trains)
    router.get("/leds")(hands.leds)
    router.get("/sample")(hands.sample)
    return router
