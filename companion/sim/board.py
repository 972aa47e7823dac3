"""The simulated board: chips under the real drivers, and hands to move trains and cards."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from companion.config import Config
from companion.config.camera import Kind
from companion.config.settings import Lights, SensorKind, Sensors, Shows
from companion.devices.camera import CameraDriver
from companion.devices.device_rig import DeviceRig
from companion.devices.lighting import lighting
from companion.devices.pn532 import CardReader
from companion.devices.rig import Post, Rig
from companion.devices.scanner import Scanner
from companion.devices.shift_chain import ShiftChain, chips_for
from companion.devices.strip import Strip
from companion.devices.wiring import Wiring
from companion.errors import Illegal, Malformed, Unavailable
from companion.files import read_toml, write_atomically
from companion.lights.palette import RGB
from companion.rules.board import Board
from companion.rules.schema import Versioned, read
from companion.sim.cable import Cable
from companion.sim.camera import Pieces, SimCamera
from companion.sim.chain import SimChain
from companion.sim.faults import Faults
from companion.sim.pn532 import SimPN532
from companion.sim.real_wiring import real_wiring
from companion.sim.ring import SimRing
from companion.sim.strip import SimStrip, neopixel_library
from companion.sim.trains_file import load_trains, save_trains
from companion.table.readings import SIMULATOR, Health, Reading, Sensed, Tapped
from companion.table.sights import Place
from companion.words import colour_name, joined, tr
from companion.workshop.cards import COLOURS, parse_uid
from companion.workshop.plan import Parts
from companion.workshop.workshop import Workshop

CARDS = {colour: f"04ca4d000000{number:02x}" for number, colour in enumerate(COLOURS, 1)}

# The strip's length with no map on it.
BARE_PIXELS = 60

# How often a wait polls for a change that no reading announces.
_POLL_SECONDS = 0.02


class _WiringSeed(Versioned):
    seed: int | None = None


class _SimRig(DeviceRig):
    """Reports the simulated faults as a device's own, which every page with warnings shows."""

    faults: Faults

    def start(self, post: Post) -> None:
        self.faults.announce = lambda warning: post(Health(time.monotonic(), SIMULATOR, warning))
        super().start(post)


class SimBoard:
    """The board that `--sim` plays on.

    `chain`, `reader`, `cable` and `strip` are the simulated parts, which `faults` makes fail.
    `wiring` is how they are really wired. The companion is told it only while `seed` is None.
    Of a config, it takes the lights' use, colours and limits, the kind of sensor and the camera.
    With a camera it is a retail board, which has no sensors unless the config has some too.
    `put_wait` and `tap_wait` bound, in seconds, the wait for a part that is failing.
    """

    put_wait = 2.0
    tap_wait = 8.0

    def __init__(self, folder: Path, config: Config | None = None) -> None:
        lights = (config and config.lights) or Lights()
        sensors = (config and config.sensors) or Sensors()
        source = config.camera.source if config and config.camera else None
        self.has_sensors = source is None or bool(config and config.sensors)
        self.camera = SimCamera() if source and source.kind is Kind.SIM else None
        # A folder of its own: what is learnt here is of no real board.
        self.ring = SimRing(folder / "sim", fitted=lights.shows is Shows.RING)
        self.workshop = Workshop(folder / "sim", self._parts, self.ring.count, self.ring.as_laid)
        self._seed_file = self.workshop.folder / "loom.toml"
        self.seed: int | None = None
        with suppress(Malformed):
            # English: the refusal is not shown.
            self.seed = read(_WiringSeed, read_toml(self._seed_file), "the simulated wiring").seed
        self.board: Board | None = None
        self.wiring: Wiring | None = None
        self.chain = SimChain(Sensors().chips)
        self.reader = SimPN532()
        self.cable = Cable(self.reader)
        self.strip = SimStrip(order=lights.order)
        self.faults = Faults(self.chain, self.reader, self.cable, self.strip)
        self._file = folder / "sim-trains.json"
        self.pieces: Pieces = {}
        self._moving = threading.Lock()
        # Held for a whole gesture under the camera. Unlike `_moving`, the game never waits for it.
        self._hand = threading.Lock()
        # Guards, and announces changes to, the three below.
        self._changed = threading.Condition()
        self._posted: frozenset[int] | None = None
        self._in_hand: set[str] = set()
        self._read: set[str] = set()
        self._at_reader = threading.Lock()
        self._chain_driver = ShiftChain(self.chain.gpiochip, self.chain.pins, self.chain.chips)
        self._reader_driver = CardReader(self.cable.open)
        lit = lighting(lights, Strip(neopixel_library(), self.strip, lights.limits, lights.order))
        rig = _SimRig(
            self._rewire,
            scanner=Scanner(self._chain_driver) if self.has_sensors else None,
            reader=self._reader_driver,
            painter=lit.painter,
            camera=self.camera.driver if self.camera else CameraDriver(source) if source else None,
            others=[*lit.others, *([self.camera] if self.camera else [])],
            momentary=sensors.kind is SensorKind.BUTTONS,
            cards={uid: colour for colour, uid in CARDS.items()},
            watch=self._watch,
        )
        rig.faults = self.faults
        self.rig: Rig = rig

    def trains(self) -> frozenset[int]:
        """Returns the ids of the tracks with trains on them."""
        return frozenset(place for place in self.pieces if isinstance(place, int))

    def put(self, place: Place, present: bool, colour: str | None = None) -> None:
        """Puts trains on a track or a station in a city, or lifts them.

        It waits until the drivers have posted it.
        """
        with self._reaching(place), self._moving:
            if self.board is None:
                raise Illegal(tr("The simulated board has no map yet. Start a game first."))
            if isinstance(place, str) and self.board.city_names.get(place) != place:
                raise Malformed(tr("This map has no city {place}.", place=place))
            if isinstance(place, int) and not 0 <= place < len(self.board.tracks):
                raise Malformed(tr("This map has no track {place}.", place=place))
            others = {other: c for other, c in self.pieces.items() if other != place}
            put = {place: colour or self.pieces.get(place)} if present else {}
            self._move(self.board, others | put, place)

    def clear(self) -> None:
        """Sweeps every piece off the board at once."""
        with self._reaching(None), self._moving:
            if self.board is not None:
                self._move(self.board, {}, next(iter(self.pieces), None))

    def stop_waiting(self) -> None:
        """Lets the gestures under way end at once, as the server stops."""
        if self.camera:
            self.camera.stop_waiting()

    def card(self, colour: str) -> str:
        if colour not in CARDS:
            raise Malformed(
                tr(
                    "The simulated cards are {colours}: there is no {colour}.",
                    colours=joined(", ", map(colour_name, CARDS)),
                    colour=repr(colour),
                )
            )
        return CARDS[colour]

    def tap(self, uid_hex: str) -> None:
        """Taps a card once it has been away long enough, and waits until the tap is posted."""
        uid = parse_uid(uid_hex)
        if self.faults.stop_taps:
            raise Illegal(tr("The simulated reader has a fault. Mend it first."))
        with self._holding(uid):
            deadline = time.monotonic() + self.tap_wait
            while not self._present(uid, deadline):
                if time.monotonic() >= deadline:
                    raise Unavailable(
                        tr("The simulated reader did not read the card. Tap it again.")
                    )

    def pixels(self) -> list[RGB]:
        return self.faults.shining(self.strip.pixels())

    def solder(self, seed: int | None) -> None:
        """Rewires the board at random, or in order with None. The rig must then be refitted."""
        try:
            # The learnt wiring no longer matches.
            for path in self.workshop.wiring_files():
                path.unlink()
        except OSError as error:
            raise Unavailable(
                tr(
                    "Could not remove {filename}: {reason}.",
                    filename=error.filename,
                    reason=error.strerror,
                )
            ) from error
        write_atomically(self._seed_file, "format = 1\n" + f"seed = {seed}\n" * (seed is not None))
        self.seed = seed

    def lay_ring(self, seed: int | None, *, fitted: bool) -> None:
        """Makes the strip a score ring, as `SimRing.lay` does. The rig must then be refitted."""
        if seed != self.ring.seed:
            # The learnt corners no longer match.
            self.workshop.ring.forget()
        self.ring.lay(seed, fitted=fitted)
        self._resize(self._parts(self.board), for_good=True)

    def _resize(self, parts: Parts, *, for_good: bool) -> None:
        pixels = self.workshop.strip_length(parts)
        self.strip.resize(pixels)
        self.faults.fit(replace(parts, pixels=pixels), for_good=for_good)

    def _parts(self, board: Board | None) -> Parts:
        chips = chips_for(len(board.tracks)) if board else Sensors().chips
        pixels = real_wiring(board, self.seed).pixel_count if board else BARE_PIXELS
        return Parts(8 * chips * self.has_sensors, 0 if self.ring.frame else pixels, reader=True)

    def _rewire(self, board: Board | None) -> Wiring | None:
        with self._moving:
            wiring, parts = real_wiring(board, self.seed) if board else None, self._parts(board)
            if self.has_sensors:
                self.chain.chips = self._chain_driver.chips = chips_for(parts.inputs)
            elif wiring:
                wiring = replace(wiring, sensors={})
            if wiring and self.ring.frame:
                wiring = replace(wiring, pixels={}, pixel_count=0)
            # Rewiring takes the map off for a moment, and that mends nothing.
            self._resize(parts, for_good=board is not None)
            self.board, self.wiring, self._posted = board, wiring, None
            self._lay(load_trains(self._file, board) if board else {})
            return wiring if self.seed is None else None

    def _watch(self, reading: Reading) -> None:
        if self.camera:
            self.camera.watch(reading)
        with self._changed:
            if isinstance(reading, Sensed):
                self._posted = reading.inputs
            elif isinstance(reading, Tapped) and reading.uid in self._in_hand:
                self._read.add(reading.uid)
            self._changed.notify_all()

    def _wait(self, done: Callable[[], bool], deadline: float) -> bool:
        with self._changed:
            while not done():
                if time.monotonic() >= deadline:
                    return False
                self._changed.wait(_POLL_SECONDS)
            return True

    def _lay(self, pieces: Pieces, hand: Place | None = None) -> None:
        sensors = self.wiring.sensors if self.wiring else {}
        self.pieces = pieces
        self.chain.active = frozenset(n for n, track in sensors.items() if track in pieces)
        if self.camera:
            self.camera.lay(self.board, pieces, hand)

    def _move(self, board: Board, pieces: Pieces, hand: Place | None) -> None:
        if pieces != self.pieces:
            save_trains(self._file, board, pieces)
            self._lay(pieces, hand)

        def shown() -> bool:
            faulty = self.chain.chattering.union(self.chain.stuck)
            return self._posted is not None and self._posted ^ self.chain.active <= faulty

        # Like real trains, they are on the board whether or not a broken chain can tell.
        if self.has_sensors:
            self._wait(shown, time.monotonic() + self.put_wait)

    @contextmanager
    def _reaching(self, place: Place | None) -> Iterator[None]:
        """Makes a move one gesture under the camera: a hand comes, and goes again."""
        if self.camera is None:
            yield
            return
        with self._hand:
            self.camera.wait_until_watched()
            yield
            self.camera.withdraw_hand(place)

    @contextmanager
    def _holding(self, uid: str) -> Iterator[None]:
        """Reserves a card for one caller at a time. Waiting for it holds up no other card."""
        with self._changed:
            self._changed.wait_for(lambda: uid not in self._in_hand)
            self._in_hand.add(uid)
        try:
            yield
        finally:
            with self._changed:
                self._in_hand.discard(uid)
                self._read.discard(uid)
                self._changed.notify_all()

    def _present(self, uid: str, deadline: float) -> bool:
        """Holds the card to the reader once, and returns whether it was read as a tap.

        It fails if a fault makes the driver take the card for a resting one.
        """
        taps = self._reader_driver.taps
        self._wait(lambda: uid in self._read or taps.would_tap(uid), deadline)
        with self._at_reader:
            if uid not in self._read and taps.would_tap(uid):
                resting = self.reader.cards
                self.reader.cards = (bytes.fromhex(uid), *resting)
                self._wait(lambda: uid in self._read or not taps.would_tap(uid), deadline)
                self.reader.cards = resting
        return uid in self._read
