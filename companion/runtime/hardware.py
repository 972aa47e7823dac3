"""Routes the devices to the game, or to the workshop during a visit."""

from collections.abc import Callable, Collection

from companion.devices.rig import Rig
from companion.devices.signals import Bars, Lit, Ready, Signal
from companion.devices.wiring import Wiring
from companion.errors import Illegal
from companion.lights.palette import RGB
from companion.lights.scene import Scene
from companion.rules.board import Board
from companion.runtime.board_wiring import BoardWiring
from companion.runtime.calibration import Calibration
from companion.runtime.camera import CameraLink
from companion.runtime.card_taps import CardTaps
from companion.runtime.enrolment import Enrolment
from companion.runtime.pixel_test import WHITE, PixelTest
from companion.runtime.score_ring import ScoreRing
from companion.runtime.sounds import Sounds
from companion.runtime.visits import Visits
from companion.table.notices import Notices
from companion.table.table import Table
from companion.words import tr
from companion.workshop.plan import Parts
from companion.workshop.workshop import Workshop


class Hardware:
    """The runtime's side of the rig: it passes readings on, and drives the lights and sounds."""

    def __init__(
        self,
        rig: Rig,
        workshop: Workshop,
        notices: Notices,
        clock: Callable[[], float],
        settle: float,
    ) -> None:
        self.rig = rig
        self.workshop = workshop
        self.visits = Visits(rig, notices, clock, self.reconnect)
        self.calibration = Calibration(rig, workshop, self.visits, settle)
        self.cards = CardTaps(notices)
        self.enrolment = Enrolment(workshop, self.cards, self.visits, notices, self.reconnect)
        self.camera = CameraLink(rig)
        self.ring = ScoreRing(workshop, notices, clock)
        self._board_wiring = BoardWiring(rig, workshop, clock())
        self._sounds = Sounds(rig, notices)
        self._clock = clock
        self._table: Table | None = None
        # Set while the game has the sensors and the lights.
        self._wiring: Wiring | None = None
        self._why_off: list[str] = []
        self._began = self._connected_at = clock()
        self._pixel_test: PixelTest | None = None
        self._shown: tuple[Scene, Signal | None] | None = None

    @property
    def due(self) -> float | None:
        visit, wizard = self.visits.current, self.calibration.wizard
        times = [
            self._board_wiring.due,
            self.ring.due,
            self._pixel_test.until if self._pixel_test else None,
            visit.ends if visit else None,
            wizard.due if wizard else None,
        ]
        return min((time for time in times if time is not None), default=None)

    @property
    def parts(self) -> Parts:
        return self._board_wiring.parts

    @property
    def problems(self) -> list[str]:
        """The mistakes in the wiring, card and ring files."""
        problems = self.cards.problem, self._board_wiring.problem, self.ring.problem
        return list(filter(None, problems))

    @property
    def warnings(self) -> list[str]:
        visit = self.visits.current
        own = [visit.warning] if visit else self.problems or self._why_off
        return [*own, *self.ring.warnings, *self.camera.warnings]

    @property
    def lit_map(self) -> Board | None:
        """The game's map, if it has the lights."""
        is_lit = self.ring.ring or (self._wiring and self._wiring.pixel_count)
        return self._game_board if is_lit else None

    def connect(self, table: Table | None) -> None:
        """Gives the devices to a new game, which ends any visit to the workshop."""
        self._table, self._wiring = table, None
        if table:
            table.fit_camera(is_there=self.rig.camera is not None)
        self.visits.end()
        self.camera.connect(table, self._clock())

    def reconnect(self) -> None:
        """Reads the files again, and connects the devices as they say."""
        table, before, visiting = self._table, self._wiring, self.visits.current is not None
        if table and visiting:
            table.stickers.forget(self._clock())
        wiring = self._board_wiring.connect(self._board)
        self.cards.load(self.workshop.cards, self.rig.cards, table)
        self.ring.connect(table)
        self._shown = None
        self._wiring = wiring if self._game_board and not visiting else None
        self._why_off = [] if wiring else self._board_wiring.why_off(self._game_board)
        if table and before and before != self._wiring:
            table.lose_sensors()
        if table:
            table.wired = frozenset(self._wiring.sensors.values() if self._wiring else ())
        # Readings still in the queue are older than this one, and may be of another map.
        self._connected_at = self._clock()
        if (inputs := self.rig.sensed()) is not None:
            self.sense(self._connected_at, inputs)

    def reset(self) -> None:
        """Connects everything afresh, after the simulated board was rewired."""
        self.rig.fit(None)
        self.visits.end()

    def test_pixels(self, pixels: Collection[int], default: Board, colour: RGB = WHITE) -> int:
        """Lights only these pixels for a moment, and returns the length of the strip.

        With no pixels, it ends the test. `default` is the map to use if none is in play.
        """
        if pixels and self._is_calibrating:
            raise Illegal(tr("A calibration is using the lights. End it in the workshop first."))
        board = self._board
        count = self.workshop.strip_length(self.workshop.parts(board or default))
        self._pixel_test = PixelTest.begin(pixels, colour, count, default, self._clock())
        if board is None:
            self.reconnect()
        return count

    def sense(self, at: float, inputs: frozenset[int]) -> None:
        if at < self._connected_at:
            return
        if self.calibration.wizard:
            self.calibration.sense(at, inputs)
        elif self._table and self._wiring:
            self._table.sense(at, self._wiring.tracks(inputs))

    def lose_sensors(self, at: float) -> None:
        if wizard := self.calibration.wizard:
            wizard.sense(at, None)
        elif self._table and self._wiring:
            self._table.lose_sensors()

    def tap(self, at: float, uid: str) -> None:
        if self.visits.current:
            self.enrolment.tap(at, uid)
        else:
            self.cards.tap(at, uid, self._table)

    def advance(self, now: float) -> None:
        self.calibration.advance(now)
        self.visits.advance(now)
        self.ring.advance(now)
        if self._pixel_test and now >= self._pixel_test.until:
            self._pixel_test = None
            if self._board is None:
                self.reconnect()
        if self._board_wiring.files_changed(now) and not self.visits.current:
            self.reconnect()

    def show(self, scene: Scene, *, asking: bool) -> None:
        """Brings the lights, the sounds and the camera's brief up to date.

        `asking` says whether the table has an open question.
        """
        self.camera.update()
        self._sounds.catch_up()
        if (lights := (scene, self._signal(scene, asking))) != self._shown:
            self._shown = lights
            self.rig.show(*lights)

    @property
    def _is_calibrating(self) -> bool:
        return bool(self.ring.wizard or self.calibration.wizard)

    @property
    def _game_board(self) -> Board | None:
        return self._table.match.game.board if self._table else None

    @property
    def _board(self) -> Board | None:
        """The map for which the rig is to be wired."""
        if wizard := self.calibration.wizard:
            return wizard.step.board
        return self._game_board or (self._pixel_test.board if self._pixel_test else None)

    def _signal(self, scene: Scene, asking: bool) -> Signal | None:
        """Picks what the strip shows in place of the map, if anything."""
        count = self.workshop.strip_length(self.parts)
        if self._pixel_test and not self._is_calibrating:
            return self._pixel_test.signal(count)
        if signal := self.ring.signal(scene, asking=asking):
            return signal
        if wizard := self.calibration.wizard:
            return Lit(count, wizard.lights())
        if count and self._table and self._game_board is None:
            return Bars(count)
        if count and not self._wiring and not self.visits.current:
            return Ready(count, self._began, stays=self._table is None)
        return None
