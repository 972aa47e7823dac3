"""Routes that simulate the players' hands. They act on the simulated chips, never on the game."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from companion import editions
from companion.errors import Illegal, Malformed, NotFound
from companion.photo.jobs import Example, Photograph
from companion.rules.board import Board
from companion.rules.match import Match
from companion.rules.schema import Json, Model, Word
from companion.runtime.host import Host
from companion.runtime.state import State
from companion.sim.board import SimBoard
from companion.sim.camera import SimCamera
from companion.sim.ring import PLACES
from companion.table.sights import Place
from companion.web.openapi import answers_with
from companion.web.pictures import carry_out, measured_match
from companion.web.routing import Encoded, TableRoute, at_once, is_repeat, receipt, snapshot, write
from companion.web.sim_faults import faults_router
from companion.words import tr
from companion.workshop.cards import PLAYER_COLOURS


class Trains(Model):
    route: tuple[Word, Word]
    present: StrictBool
    colour: Word | None = None
    track: StrictInt | None = None
    player: Word | None = None


class Station(Model):
    city: Word
    present: StrictBool
    player: Word | None = None


class Meddling(Model):
    """What is done to the simulated camera. Whatever is left out is put right."""

    covered: StrictBool = False
    unplugged: StrictBool = False


class Tap(Model):
    player: Word | None = None
    uid: Word | None = None


Seed = Annotated[StrictInt, Field(ge=0, lt=2**32)]


class Rewiring(Model):
    seed: Seed | None


class Laying(Model):
    """Makes the strip a score ring, or not. With a `seed` it is laid at random."""

    fitted: StrictBool
    seed: Seed | None = None


class Shot(Model):
    """A request for a simulated photo.

    With `example`, it shows a game between computers, and not the simulated board.
    """

    example: StrictBool = False
    seed: Seed = Field(default_factory=lambda: secrets.randbits(32))


class SimTrains(TypedDict):
    tracks: list[int]
    # The colour of the trains on each track, by id, where they have one; and of each station.
    colours: dict[int, str]
    stations: dict[str, str]


class SimCameraState(TypedDict):
    covered: bool
    unplugged: bool


class RingPlan(TypedDict):
    """Where each printed place and each pixel is, in millimetres from the board's top left."""

    places: Sequence[Sequence[float]]
    pixels: Sequence[Sequence[float]]


class Leds(TypedDict):
    pixels: Sequence[Sequence[int]]
    # For each track id, the pixel under each of its spaces.
    spaces: dict[int, tuple[int | None, ...]]
    # While the strip is a score ring.
    ring: NotRequired[RingPlan]


class Hands:
    """The handlers of the simulator's routes."""

    def __init__(self, board: SimBoard) -> None:
        self._board = board
        self._idempotency_lock = asyncio.Lock()

    async def put(self, request: Request, body: Trains) -> Encoded[State]:
        """Puts trains on a track of the simulated board, or lifts them."""
        match = snapshot(request).match
        return await self._once(request, lambda: self._put(body, match))

    async def station(self, request: Request, body: Station) -> Encoded[State]:
        """Puts a station in a city of the simulated board, or lifts it. Only a camera sees it."""
        match, city = snapshot(request).match, self._map().city_names.find(body.city)
        colour = self._colour(city, body.player, match)
        return await self._once(request, lambda: self._board.put(city, body.present, colour))

    async def meddle(self, request: Request, body: Meddling) -> Encoded[State]:
        """Covers or unplugs the simulated camera, or puts it right."""
        camera = self._camera()
        return await self._once(request, lambda: camera.meddle(**body.model_dump()))

    async def camera(self) -> SimCameraState:
        scene = self._camera().scene
        return {"covered": scene.covered, "unplugged": scene.unplugged}

    async def clear(self, request: Request) -> Encoded[State]:
        """Lifts every train and station."""
        return await self._once(request, self._board.clear)

    async def tap(self, request: Request, body: Tap) -> Encoded[State]:
        """Taps a player's card, or the card with this `uid`, on the simulated reader."""
        if body.player and not body.uid:
            colour = PLAYER_COLOURS.find(body.player)
            uid = await at_once(request, lambda host: host.hardware.cards.card_of(colour))
        elif body.uid and not body.player:
            uid = body.uid
        else:
            raise Malformed(tr("Give either “player” or “uid”."))
        return await self._once(request, lambda: self._board.tap(uid))

    async def solder(self, request: Request, body: Rewiring) -> Encoded[State]:
        """Rewires the simulated board at random, or with no seed in order."""

        def solder(host: Host) -> None:
            self._board.solder(body.seed)
            host.hardware.reset()

        return await write(request, solder)

    async def lay_ring(self, request: Request, body: Laying) -> Encoded[State]:
        """Makes the simulated strip a score ring, or puts it back under the tracks."""

        def lay(host: Host) -> None:
            self._board.lay_ring(body.seed, fitted=body.fitted)
            host.hardware.ring.leave()
            host.hardware.reset()

        return await write(request, lay)

    async def trains(self) -> SimTrains:
        pieces = self._board.pieces.items()
        return {
            "tracks": sorted(place for place, _ in pieces if isinstance(place, int)),
            "colours": {place: c for place, c in pieces if isinstance(place, int) and c},
            "stations": {place: c for place, c in pieces if isinstance(place, str) and c},
        }

    async def leds(self) -> Leds:
        """Returns the colours of the simulated strip's pixels."""
        wiring = self._board.wiring
        leds = Leds(pixels=self._board.pixels(), spaces=dict(wiring.pixels) if wiring else {})
        if frame := self._board.ring.frame:
            leds["ring"] = {"places": PLACES, "pixels": frame.pixels}
        return leds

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

        Trains that were given no colour take their owner's, or else some player's.
        """
        status, colours = match.status, match.setup.colours
        owners = {
            track: colour or status.owners.get(track) or colours[track % len(colours)]
            for track, colour in self._board.pieces.items()
            if isinstance(track, int)
        }
        put = {city: c for city, c in self._board.pieces.items() if isinstance(city, str) and c}
        stations = {**status.stations, **put}
        return Photograph(
            edition=match.game.definition, owners=owners, stations=stations, seed=seed
        )

    def _map(self) -> Board:
        if self._board.board is None:
            raise Illegal(tr("The simulated board has no map. Start a game that has one."))
        return self._board.board

    def _camera(self) -> SimCamera:
        if self._board.camera is None:
            raise NotFound(tr("There is no simulated camera. Start with --sim --camera sim."))
        return self._board.camera

    def _colour(self, place: Place, typed: str | None, match: Match | None) -> str | None:
        """Chooses whose pieces go down. With no camera to see them, trains need no colour."""
        if typed:
            return PLAYER_COLOURS.find(typed)
        is_track, pieces = isinstance(place, int), self._board.pieces
        if match is None or pieces.get(place) or (is_track and self._board.camera is None):
            return None
        status, colours = match.status, match.setup.colours
        owner = status.owners.get(place) if isinstance(place, int) else status.stations.get(place)
        return owner or status.turn or colours[len(pieces) % len(colours)]

    def _put(self, body: Trains, match: Match | None) -> None:
        tracks = self._map().find(body.route, body.colour, body.track)
        changed = [track for track in tracks if (track.id in self._board.trains()) != body.present]
        track = (changed or tracks)[0].id
        self._board.put(track, body.present, self._colour(track, body.player, match))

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
    router.post("/stations")(hands.station)
    router.post("/camera")(hands.meddle)
    router.post("/clear")(hands.clear)
    router.post("/tap")(hands.tap)
    router.post("/loom", include_in_schema=False)(hands.solder)
    router.post("/ring")(hands.lay_ring)
    jpeg = answers_with("image/jpeg")
    router.post("/photo", response_class=Response, responses=jpeg)(hands.photograph)
    router.get("/trains")(hands.trains)
    router.get("/camera")(hands.camera)
    router.get("/leds")(hands.leds)
    router.get("/sample")(hands.sample)
    router.include_router(faults_router(board))
    return router
