"""Compares the trains on the board with the record. Where they differ, the record stands."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from math import inf

from companion.rules.log import START
from companion.rules.schema import Json
from companion.table.settler import Change
from companion.table.sights import Place
from companion.table.timings import Timings

BUMP_TRACKS = 3


@dataclass(frozen=True)
class Moment:
    """A place in the game: the entry that stood last, and how long the log was."""

    after: int
    logged: int


@dataclass(frozen=True)
class Placement:
    """Trains that wait for an owner. `serial` tells it from others on the same track."""

    track: int
    serial: int
    moment: Moment
    at: float = -inf
    # Whose claim they were, until that was taken back.
    former: str | None = None


@dataclass(frozen=True)
class _Surprise:
    """A change away from the record, and what was waiting on that track before it."""

    change: Change
    was: Placement | None


class Trains:
    """Keeps account of which trains are waiting, missing, misplaced, left over or bumped."""

    def __init__(self, timings: Timings, memory: Json | None = None) -> None:
        """Restores `memory`, which `remember` gave before a restart. Without it, a game begins."""
        self._timings = timings
        kept = memory or {}
        self.waiting = {
            track: Placement(track, serial, Moment(after, logged), -inf, *former)
            for track, serial, after, logged, *former in kept.get("waiting", ())
        }
        self.leftovers: set[int] = set(kept.get("leftovers", ()))
        # Trains whose claim was corrected to another track, and that track.
        self.misplaced: dict[int, int] = dict(kept.get("misplaced", ()))
        # Read as occupied, though somebody said that they are not.
        self.ignored: set[int] = set(kept.get("ignored", ()))
        # Claimed tracks on which trains were sensed. Only those can go missing.
        self._seen: set[int] = set(kept.get("seen", ()))
        # Claimed tracks whose trains somebody vouched for, in place of a sensor.
        self._vouched: set[int] = set(kept.get("vouched", ()))
        self._has_seen_board: bool = kept.get("surveyed", False)
        # The places that have not been read since the game began, though others have.
        self._unsurveyed: set[Place] = set(kept.get("unsurveyed", ()))
        self._serial: int = kept.get("serial", 0)
        self._occupied = self._expected - set(kept.get("missing", ()))
        self._owners: Mapping[int, str] = {}
        self._surprises: list[_Surprise] = []
        self._taps: list[float] = []
        self._bumped: set[int] = set(kept.get("bumped", ()))
        self.emptied_at: dict[int, float] = {}
        self._turns_over = False
        # Once the board is being cleared: the tracks that were waiting then. They keep waiting even
        # when their trains are lifted.
        held = kept.get("held")
        self._held: set[int] | None = None if held is None else set(held)
        self._cancelled: dict[int, Placement] = {}

    def remember(self) -> Json:
        return {
            "waiting": [
                [p.track, p.serial, p.moment.after, p.moment.logged, p.former]
                for p in self.waiting.values()
            ],
            "misplaced": sorted(map(list, self.misplaced.items())),
            "held": None if self._held is None else sorted(self._held),
            "leftovers": sorted(self.leftovers),
            "missing": sorted(self.missing),
            "ignored": sorted(self.ignored),
            "seen": sorted(self._seen),
            "vouched": sorted(self._vouched),
            "bumped": sorted(self._bumped),
            "surveyed": self._has_seen_board,
            "serial": self._serial,
            **({"unsurveyed": sorted(self._unsurveyed, key=str)} if self._unsurveyed else {}),
        }

    @property
    def occupied(self) -> frozenset[int]:
        return frozenset(self._occupied)

    def is_surveyed(self, places: Set[Place]) -> bool:
        """Says whether these places have been read in this game, so that new pieces are its own."""
        return self._has_seen_board and self._unsurveyed.isdisjoint(places)

    @property
    def bumped(self) -> bool:
        return bool(self._bumped)

    @property
    def shaken(self) -> set[int]:
        """The claimed tracks that the present bump has emptied, even if they have filled again."""
        return self._bumped & self._seen

    @property
    def placed(self) -> set[int]:
        """The claimed tracks that are known to have had their trains."""
        return self._seen | self._vouched

    @property
    def missing(self) -> set[int]:
        return (self._seen | self.waiting.keys()) - self._occupied

    @property
    def lifted(self) -> set[int]:
        """The missing trains that no bump accounts for."""
        return self.missing - self._bumped

    @property
    def scattered(self) -> set[int]:
        """Where a bump left trains that do not belong."""
        return (self._occupied & self._bumped) - self._expected - self._owners.keys()

    @property
    def unrecorded(self) -> list[int]:
        """Every track that has trains and no claim, for whatever reason."""
        return [*self.waiting, *self.misplaced, *sorted(self.scattered | self.leftovers)]

    def set_turns_over(self, over: bool, moment: Moment) -> None:
        """Notes whether the turns are over.

        After them nobody puts a bump right, so any bump ends, and whatever may be a claim waits.
        """
        self._turns_over = over
        if over and self._bumped:
            self._bumped &= self._occupied
            self.end_bump(moment)
            self._held = self.waiting.keys() - self._occupied or None
        if not over and self._held is not None:
            held, self._held = self._held, None
            self._accept_untimed(held, moment)

    def resync(self, occupied: Set[int], moment: Moment, unknown: Set[Place] = frozenset()) -> None:
        """Catches up with the board after a gap in the readings. Neither starts nor ends a bump.

        The `unknown` places were not read, and stay as they were.
        """
        read = {track for track in occupied if track not in unknown}
        first = {track for track in read if not self.is_surveyed({track})}
        self.leftovers |= first - self._owners.keys() - self._expected
        self._occupied = read | {track for track in self._occupied if track in unknown}
        self._unsurveyed = self._unsurveyed & set(unknown) if self._has_seen_board else set(unknown)
        self._has_seen_board = True
        if self._bumped:
            self._bumped |= self._occupied ^ self._expected
        else:
            self._accept_untimed(self._occupied | self._expected, moment)

    def change(self, change: Change, moment: Moment) -> None:
        track = change.track
        (self._occupied.add if change.present else self._occupied.discard)(track)
        if not change.present:
            self.emptied_at[track] = change.at
        if self._bumped or (not self._turns_over and self._is_bump(change)):
            self._bumped.add(track)
        else:
            self._accept(track, moment, change.at)

    def press(self, track: int, moment: Moment, at: float) -> None:
        """Toggles a track by its button: one press places trains, and the next lifts them.

        Only waiting trains can be lifted like this.
        """
        gone = track in self.waiting
        (self._occupied.discard if gone else self._occupied.add)(track)
        self.ignored.discard(track)
        self.misplaced.pop(track, None)
        self._accept(track, moment, at)

    def tapped(self, at: float) -> None:
        self._taps = [*self._taps[-BUMP_TRACKS * 2 :], at]

    def follow(self, owners: Mapping[int, str], freed: Mapping[int, Moment], now: float) -> None:
        """Catches up with a change to the record.

        `freed` has each lost claim's place in the game.
        """
        was, self._owners = self._owners, owners
        self._seen &= owners.keys()
        self._vouched &= owners.keys()
        for track in owners:
            self.waiting.pop(track, None)
        self.leftovers -= owners.keys()
        self._seen |= (self._occupied & owners.keys()) - self.ignored
        # A player who loses one track and gains an empty one has trains to move.
        empty = {owners[t]: t for t in owners.keys() - was.keys() - self._occupied}
        moves = {track: empty.pop(was[track]) for track in freed if was[track] in empty}
        earlier = self.misplaced
        targets = {**{t: moves.get(to, to) for t, to in earlier.items()}, **moves}
        self.misplaced = {
            track: target
            for track, target in targets.items()
            if target in owners and track not in owners and track in self._occupied
        }
        for track, moment in freed.items():
            self._accept(track, moment, now, was[track])
        for track in earlier.keys() - self.misplaced.keys():
            self._accept(track, freed.get(earlier[track], Moment(START, 0)), now)

    def entered(self, placement: Placement, entry: int) -> None:
        """Moves behind `entry` the trains placed later than these at the same point in the game."""
        for other in list(self.waiting.values()):
            if other.moment.after == placement.moment.after and other.serial > placement.serial:
                moment = replace(other.moment, after=entry)
                self.waiting[other.track] = replace(other, moment=moment)

    def distrust(self, track: int) -> None:
        """Forgets what a chattering sensor said. A placement that predates it keeps waiting."""
        placement = self.waiting.get(track)
        if placement and placement.at >= self.emptied_at.get(track, inf):
            del self.waiting[track]
            self._occupied.discard(track)

    def dismiss(self, tracks: Iterable[int]) -> None:
        """Ignores sensors that somebody says are wrong, each until it changes."""
        for track in list(tracks):
            self.waiting.pop(track, None)
            self.misplaced.pop(track, None)
            self.leftovers.discard(track)
            self._seen.discard(track)
            self._vouched |= {track} & self._owners.keys()
            if track in self._occupied:
                self.ignored.add(track)

    def adopt(self, tracks: Iterable[int], moment: Moment) -> None:
        """Makes leftover, misplaced or ignored trains wait, as somebody's claim after all."""
        tracks = set(tracks)
        self.leftovers -= tracks
        self.ignored -= tracks
        self.misplaced = {t: to for t, to in self.misplaced.items() if t not in tracks}
        self._accept_untimed(tracks, moment)

    def end_bump(self, moment: Moment) -> None:
        """Ends a bump, and accepts the board as it is."""
        tracks, self._bumped = self._bumped, set()
        self._accept_untimed(tracks, moment)

    def end_bump_if_mended(self, moment: Moment) -> None:
        if self._bumped and not self.scattered and not self.missing & self._bumped:
            self.end_bump(moment)

    @property
    def _expected(self) -> set[int]:
        return (
            self._seen | self.waiting.keys() | self.misplaced.keys() | self.leftovers | self.ignored
        )

    def _accept_untimed(self, tracks: set[int], moment: Moment) -> None:
        """Accepts changes made at an unknown time.

        Trains among them may be the newest, so no other waiting trains count as fresh.
        """
        serial = self._serial
        for track in sorted(tracks):
            self._accept(track, moment)
        if self._serial != serial:
            self.waiting = {t: replace(p, at=-inf) for t, p in self.waiting.items()}

    def _accept(
        self, track: int, moment: Moment, at: float = -inf, former: str | None = None
    ) -> None:
        if track not in self._occupied:
            self._lifted(track, at)
        elif track not in self._expected:
            if track in self._owners:
                self._seen.add(track)
            else:
                self._serial += 1
                self.waiting[track] = Placement(track, self._serial, moment, at, former)

    def _lifted(self, track: int, at: float) -> None:
        self.misplaced.pop(track, None)
        self.leftovers.discard(track)
        self.ignored.discard(track)
        if self._turns_over and self._held is None and track in self._seen:
            # The board is being cleared, perhaps from just before this.
            for lifted, placement in self._cancelled.items():
                lately = self.emptied_at.get(lifted, inf) >= at - self._timings.moved
                if lately and lifted not in self._owners and lifted not in self._expected:
                    self.waiting[lifted] = placement
            self._held, self._cancelled = set(self.waiting), {}
        if track in self.waiting and track not in (self._held or ()):
            cancelled = self.waiting.pop(track)
            self._cancelled = {**self._cancelled, track: cancelled} if self._turns_over else {}

    def _is_bump(self, change: Change) -> bool:
        track = change.track
        if change.present:
            surprising = track not in self._owners and track not in self._expected
        else:
            surprising = track in self._seen or track in self.waiting
        if not surprising:
            return False
        since = max([change.at - self._timings.bump, *(t for t in self._taps if t < change.at)])
        self._surprises = [s for s in self._surprises if s.change.at > since]
        self._surprises.append(_Surprise(change, self.waiting.get(track)))
        if len({s.change.track for s in self._surprises}) < BUMP_TRACKS:
            return False
        # The first changes of a bump looked like play, so they are taken back.
        while self._surprises:
            surprise = self._surprises.pop()
            track = surprise.change.track
            self._bumped.add(track)
            self.waiting.pop(track, None)
            if surprise.was and track not in self._owners:
                self.waiting[track] = surprise.was
        return True
