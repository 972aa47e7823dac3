"""Turns the readings of the sensors and the reader into placements and taps, in their order."""

from collections import deque
from dataclasses import dataclass
from math import inf

from companion.errors import CompanionError
from companion.rules.capabilities import Sticker
from companion.rules.dealer import BoardDealer
from companion.rules.match import Match
from companion.table.claiming import Claiming, SettledTap
from companion.table.notices import Tone
from companion.table.paid_claiming import PaidClaiming
from companion.table.push_buttons import PushButtons
from companion.table.referee import Referee
from companion.table.settler import Settler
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


def _claiming(referee: Referee, timings: Timings) -> Claiming:
    game = referee.match.game
    if game.tracks:
        return TapClaiming(referee, timings)
    return PaidClaiming(referee, game) if isinstance(game, BoardDealer) else Claiming(referee)


class Table:
    """The physical side of one game: its sensors, taps and stickers.

    Call `advance` at `due`. Readings may be late, but must come in their order.
    """

    def __init__(self, referee: Referee, timings: Timings, *, momentary: bool = False) -> None:
        self.referee = referee
        self.trains = referee.trains
        self.timings = timings
        self.momentary = momentary
        self.settler = Settler(timings.settle)
        self.stickers = StickerTaps(referee, timings)
        self.claiming = _claiming(referee, timings)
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
                if not self.referee.match.finished:
                    self.trains.press(track, self.referee.moment, at)
        elif self._has_reading:
            self.settler.sense(at, occupied)
        else:
            self.settler.reset(occupied)
        self._has_reading, self._sensors_down = True, False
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
        self._queue.append(_QueuedTap(at, player, frozenset(self.trains.waiting), settling, holder))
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
        while self._queue and not self._queue[0].settling & self.settler.settling:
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
        referee = self.referee
        watching = self._has_reading and not self.momentary and not referee.match.finished
        self.trains.set_turns_over(not referee.match.status.phase.has_turns, referee.moment)
        if watching and not self._watching:
            self.trains.resync(self.settler.occupied - self.settler.chattering, referee.moment)
        self._watching = watching
        if watching:
            for track in self.settler.chattering:
                self.trains.distrust(track)
            self.trains.end_bump_if_mended(referee.moment)
        self.claiming.note_board(now)

    def _settled(self, tap: _QueuedTap) -> SettledTap:
        down = (tap.waiting | tap.settling) - self.settler.chattering
        placements = [p for p in self.trains.waiting.values() if p.track in down]
        vanished = not placements and bool(tap.settling - self.match.status.owners.keys())
        return SettledTap(tap.at, tap.player, placements, tap.holder, self._sensors_down, vanished)
