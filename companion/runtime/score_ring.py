"""Drives a strip that is a score ring: with the game's scores, or for its calibration."""

from collections.abc import Callable, Mapping

from typing_extensions import TypedDict

from companion.devices.signals import Signal
from companion.errors import Illegal, Malformed
from companion.lights.markers import Marker, follow
from companion.lights.ring import Scores
from companion.lights.ring_layout import PRINTED, Ring, ScoreTrack
from companion.lights.scene import Scene
from companion.rules.board import Board
from companion.table.notices import Notices, Tone
from companion.table.table import Table
from companion.words import sentences, tr
from companion.workshop.ring_wizard import RingWizard, RingWizardView
from companion.workshop.workshop import Workshop

# A calibration ends by itself after this many seconds untouched.
TIMEOUT = 600.0


class TrackView(TypedDict):
    places: int
    numbers: list[int]


class RingView(TypedDict):
    """What the workshop's page is told of the ring."""

    pixels: int
    calibrated: list[str]
    # The score track of each map, where it is known.
    tracks: dict[str, TrackView]
    wizard: RingWizardView | None
    # Whether the latest calibration ended by being saved.
    saved: bool


class ScoreRing:
    """The score ring. It does nothing at a table that has none.

    Its calibration borrows only the strip, so a game goes on meanwhile.
    """

    def __init__(self, workshop: Workshop, notices: Notices, clock: Callable[[], float]) -> None:
        self.wizard: RingWizard | None = None
        # The mistake in the file, if it has one.
        self.problem: str | None = None
        self._workshop = workshop
        self._notices = notices
        self._clock = clock
        self._count = 0
        self._rings: Mapping[str, Ring] = {}
        self._table: Table | None = None
        self._markers: Mapping[str, Marker] = {}
        self._touched_at = 0.0
        self._saved = False

    @property
    def due(self) -> float | None:
        return self._touched_at + TIMEOUT if self.wizard else None

    @property
    def ring(self) -> Ring | None:
        """How the strip lies around the game's board, if that is known."""
        if not self._count or self._board is None:
            return None
        return self._rings.get(self._board.id) or self._workshop.ring_as_laid()

    @property
    def warnings(self) -> list[str]:
        if self.wizard:
            return [tr("The score ring is being calibrated, so it shows no scores.")]
        if not self._count or self._board is None or self.ring or self.problem:
            return []
        return [
            tr(
                "The score ring is not calibrated for this board, so it is dark. "
                "Touch its four corners in the workshop, under More."
            )
        ]

    def connect(self, table: Table | None) -> None:
        """Follows this game, and reads the file again."""
        if table is not self._table:
            self._table, self._markers, self.wizard = table, {}, None
        file = self._workshop.ring
        self._count, self._rings, self.problem = file.count, {}, None
        try:
            self._rings = file.load() if file.count else {}
        except Malformed as mistake:
            unused = tr("The score ring’s file is not used until it is put right.")
            self.problem = sentences(unused, mistake)

    def begin(self, board: Board, track: ScoreTrack) -> None:
        if not self._count:
            raise Illegal(
                tr('There is no score ring: [lights] in the config has no shows = "ring".')
            )
        # A mistake in the file is refused now, and not after the fourth corner.
        self._workshop.ring.load()
        self.wizard, self._touched_at = RingWizard(board.id, track, self._count), self._clock()
        self._saved = False

    def work(self, job: Callable[[RingWizard, float], None]) -> None:
        """Takes a step of the calibration."""
        self._touched_at = self._clock()
        job(self._calibration(), self._touched_at)

    def save(self) -> None:
        wizard = self._calibration()
        self._workshop.ring.save(wizard.map_id, wizard.checked())
        self._saved = True
        self._notices.say(Tone.ACCEPTED, tr("The score ring is calibrated."), self._clock())
        self.leave()
        self.connect(self._table)

    def leave(self) -> None:
        """Ends the calibration. What was saved before still holds."""
        self.wizard = None

    def advance(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._notices.say(Tone.INFO, tr("The workshop was left alone, so it has stopped."), now)
            self.leave()

    def signal(self, scene: Scene, *, asking: bool) -> Signal | None:
        """Returns what the ring shows of this scene, if anything."""
        if self.wizard:
            return self.wizard.signal()
        if self._table is None or (ring := self.ring) is None:
            return None
        self._markers = follow(self._markers, scene.totals, ring.track.places, self._clock())
        return Scores(ring, self._markers, asking=asking)

    def view(self) -> RingView | None:
        if not self._count:
            return None
        tracks = PRINTED | {name: ring.track for name, ring in self._rings.items()}
        return {
            "pixels": self._count,
            "calibrated": list(self._rings),
            "tracks": {m: {"places": t.places, "numbers": t.numbers} for m, t in tracks.items()},
            "wizard": self.wizard.view() if self.wizard else None,
            "saved": self._saved,
        }

    @property
    def _board(self) -> Board | None:
        return self._table.match.game.board if self._table else None

    def _calibration(self) -> RingWizard:
        if self.wizard is None:
            raise Illegal(tr("The ring’s calibration has stopped. Begin it again."))
        return self.wizard
