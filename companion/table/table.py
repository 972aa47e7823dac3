"""Turns the readings of the sensors, camera and reader into placements and taps, in order."""

from collections import deque
from dataclasses import dataclass
from math import inf

from companion.errors import CompanionError
from companion.rules.capabilities import Sticker
from companion.rules.dealer import BoardDealer
from companion.rules.match import Match
from companion.table.camera import Camera, Sensors
from companion.table.camera_claiming import CameraClaiming
from companion.table.claiming import Claiming, SettledTap
from companion.table.notices import Tone
from companion.table.paid_claiming import PaidClaiming
from companion.table.push_buttons import PushButtons
from companion.table.referee import Referee
from companion.table.settler import Settler
from companion.table.sights import Sights
from companion.table.stickers import Holder, StickerTaps
from companion.table.tap_claiming import TapClaiming
from companion.table.timings import Timings


@dataclass(frozen=True)
class _QueuedTap:
    """A tap that waits for trains to settle. It can mean only those that were down by then."""

    at: float
    player: str
    waiting: frozenset[int]
    settling: frozenset[int]
    # Set if secret stickers may follow.
    holder: Holder | None
    # A hand was over the board, so it also waits for the camera, and may mean what that finds.
    under_hand: bool = False


def _claiming(referee: Referee, timings: Timings, camera: Camera | None) -> Claiming:
    game = referee.match.game
    if game.tracks:
        return CameraClaiming(referee, timings, camera) if camera else TapClaiming(referee, timings)
    return PaidClaiming(referee, game) if isinstance(game, BoardDealer) else Claiming(referee)


class Table:
    """The physical side of one game: its sensors, camera, taps and stickers.

    Call `advance` at `due`. Readings may be late, but must come in their order.
    """

    def __init__(self, referee: Referee, timings: Timings, *, momentary: bool = False) -> None:
        self.referee = referee
        self.trains = referee.trains
        self.timings = timings
        self.momentary = momentary
        self.settler = Settler(timings.settle)
        self.stickers = StickerTaps(referee, timings)
        self.camera: Camera | None = None
        self.claiming = _claiming(referee, timings, None)
        # The tracks that have a sensor or a button.
        self.wired: frozenset[int] = frozenset()
        referee.on_change = self.claiming.note_board
        self.now = -inf
        self._buttons = PushButtons(timings.settle) if momentary else None
        self._queue: deque[_QueuedTap] = deque()
        self._has_reading = False
        self._sensors_down = False
        self._watching = False

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def due(self) -> float | None:
        stale = (placement.at + self.timings.fresh for placement in self.trains.waiting.values())
        times = [*stale, self.settler.due, self.stickers.due, *self.claiming.due(self.now)]
        if self.camera:
            times += [self.camera.due, *(tap.at + self.timings.camera_lag for tap in self._queue)]
        later = (time for time in times if time is not None and time > self.now)
        return min(later, default=self.settler.due)

    @property
    def arriving(self) -> set[int]:
        """The free tracks on which trains are still settling."""
        free = self.settler.settling - self.referee.match.status.owners.keys()
        return free - self.settler.occupied

    def sense(self, at: float, occupied: frozenset[int]) -> None:
        self.advance(at)
        if self._buttons:
            for track in self._buttons.sense(at, occupied, first=not self._has_reading):
                # A press cannot lift trains that the camera sees.
                if not self.match.finished and not self._is_in_sight(track):
                    self.trains.press(track, self.referee.moment, at)
        elif self._has_reading:
            self.settler.sense(at, occupied)
        else:
            self.settler.reset(occupied)
        self._has_reading, self._sensors_down = True, False
        self.advance(at)

    def fit_camera(self, *, is_there: bool) -> None:
        """Says whether there is a camera. Call it before the first reading.

        What a camera has put in doubt stays so, even if there is none after a restart.
        """
        referee = self.referee
        if (is_there or referee.evidence.looks.on) and referee.match.game.is_measured:
            self.camera = self.camera or Camera(referee, self.timings, is_fitted=is_there)
            self.claiming = _claiming(referee, self.timings, self.camera)
            referee.on_change = self.claiming.note_board

    def see(self, at: float, sights: Sights | None) -> None:
        """Takes what the camera sees, or None if it has lost the board."""
        if self.camera:
            self.advance(at)
            self.camera.see(sights)
            self.advance(at)

    def lose_sensors(self) -> None:
        """Notes that the sensors have failed. The next reading is taken as the whole board."""
        self.settler.reset(frozenset(self.settler.occupied))
        self._has_reading, self._sensors_down, self._watching = False, True, False
        self._catch_up(self.now)

    def tap(self, at: float, player: str) -> None:
        self.advance(at)
        self.trains.tapped(at)
        settling, holder = frozenset(self.settler.settling), self.stickers.card(at, player)
        waiting = frozenset(self.trains.waiting)
        is_sensed = self._watching and bool((waiting | settling) & self.wired)
        under_hand = bool(self.camera and self.camera.is_busy) and not is_sensed
        self._queue.append(_QueuedTap(at, player, waiting, settling, holder, under_hand))
        self.advance(at)

    def sticker(self, at: float, sticker: Sticker) -> None:
        self.advance(at)
        holder = self.stickers.holder
        if sticker.secret and holder and not holder.entered:
            # Their card's tap was for this, so it says nothing of any trains.
            self._queue = deque(tap for tap in self._queue if tap.holder is not holder)
            self.claiming.forget_tap(holder)
        try:
            self.stickers.tap(at, sticker)
        except CompanionError as refusal:
            self.referee.notices.say(Tone.REFUSED, str(refusal), at)
        self.advance(at)

    def advance(self, now: float) -> None:
        """Processes whatever is due by `now`. Also call it after each change to the record."""
        self.now = max(self.now, now)
        self.stickers.advance(now)
        self._catch_up(now)
        # One instant at a time, so that a stalled loop decides as a prompt one would have.
        while (due := self.settler.due) is not None and due <= now:
            for change in self.settler.settle(due):
                if self._watching:
                    self.trains.change(change, self.referee.moment)
            self._catch_up(due)

    def _catch_up(self, now: float) -> None:
        referee = self.referee
        self._watch(now)
        while self._queue and not self._must_wait(self._queue[0], now):
            tap, before = self._queue.popleft(), referee.match
            try:
                self.claiming.tap(self._settled(tap), now)
            except CompanionError as refusal:
                referee.notices.say(Tone.REFUSED, str(refusal), now)
            if tap.holder and referee.match is not before:
                tap.holder.turn = before, referee.match
            self._watch(now)
        self.claiming.review(now)

    def _watch(self, now: float) -> None:
        referee, settler, camera = self.referee, self.settler, self.camera
        watching = self._has_reading and not self.momentary and not referee.match.finished
        self.trains.set_turns_over(not referee.match.status.phase.has_turns, referee.moment)
        if watching and not self._watching:
            unknown = camera.left_to_it(self.wired, settler.occupied) if camera else frozenset()
            self.trains.resync(settler.occupied - settler.chattering, referee.moment, unknown)
        self._watching = watching
        for track in settler.chattering if watching else ():
            if not self._is_in_sight(track):
                self.trains.distrust(track)
        if camera:
            working = self.wired - settler.chattering if watching else frozenset()
            camera.follow(Sensors(working, settler.occupied & working), now)
        if watching or (camera and camera.sights and not referee.match.finished):
            self.trains.end_bump_if_mended(referee.moment)
        self.claiming.note_board(now)

    def _is_in_sight(self, track: int) -> bool:
        """Says whether the camera sees trains on a track."""
        return bool(self.camera and self.camera.sights and track in self.camera.sights.pieces)

    def _must_wait(self, tap: _QueuedTap, now: float) -> bool:
        if tap.settling & self.settler.settling:
            return True
        if not (tap.under_hand and self.camera and self.camera.is_busy):
            return False
        return now < tap.at + self.timings.camera_lag and self.camera.found_at < tap.at

    def _settled(self, tap: _QueuedTap) -> SettledTap:
        down = (tap.waiting | tap.settling) - self.settler.chattering
        waiting, camera = self.trains.waiting.values(), self.camera
        placements = [p for p in waiting if p.track in down or (tap.under_hand and p.at >= tap.at)]
        vanished = not placements and bool(tap.settling - self.match.status.owners.keys())
        is_blind = self._sensors_down
        if camera and camera.is_fitted:
            is_blind = camera.sights is None and not (self._has_reading and self.wired)
        is_busy = bool(camera and camera.is_busy)
        return SettledTap(tap.at, tap.player, placements, tap.holder, is_blind, vanished, is_busy)
