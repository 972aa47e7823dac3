"""Finds the claims that a tap made, but for which the evidence has another explanation.

Doubts are worked out afresh from the evidence each time, so one goes only when a person's answer
rules the other explanation out. Seat order is no evidence.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from companion.table.evidence import Evidence, Sighting, Tap
from companion.table.timings import Timings


class Why(Enum):
    """The reason that a claim is in doubt."""

    # Another player's tap may have been for these trains.
    RIVAL = auto()
    # The tap may have been for other trains.
    OTHER_TRAINS = auto()
    # The tap may have been a second one, or the end of a turn.
    NO_TRAINS = auto()


@dataclass(frozen=True)
class Doubt:
    """A claim's doubt. `rivals` are the other players whose taps may have been for its trains."""

    why: Why
    rivals: tuple[str, ...] = ()


class Doubts:
    """The doubts at one moment. `due` is when more may arise with no new evidence."""

    def __init__(self, evidence: Evidence, timings: Timings, now: float) -> None:
        self._sightings, self._timings, self._now = evidence.sightings, timings, now
        self._in_order = sorted(evidence.sightings.values(), key=lambda s: s.at)
        self._times = [s.at for s in self._in_order]
        self._tap_times = sorted(tap.at for tap in evidence.taps)
        self._taps_by: defaultdict[str, list[Tap]] = defaultdict(list)
        for tap in evidence.taps:
            self._taps_by[tap.player].append(tap)
        # The tap that made each claim, by its sighting.
        self._claiming_taps = {
            t.took: t for t in evidence.taps if t.took is not None and self._claim_stands(t)
        }
        # Who has been seen to tap and only then place their trains.
        self._tap_first = {
            tap.player
            for tap in evidence.taps
            if not self._claim_stands(tap) and self._precedes_own_trains(tap)
        }
        self.due = inf
        # The players whose taps may have been for each track. It is keyed by track, since trains
        # that are knocked off and put back are a new sighting.
        tappers = defaultdict(list)
        for player, taps in self._taps_by.items():
            for previous, tap in zip([None, *taps], taps, strict=False):
                for sighting in self._may_have_meant(tap, previous):
                    tappers[sighting.track].append(player)
        self.by_track: dict[int, Doubt] = {}
        for id_, tap in self._claiming_taps.items():
            taken = self._sightings[id_]
            if not taken.told and (doubt := self._doubt(tap, taken, tappers[taken.track])):
                self.by_track[taken.track] = doubt

    def _doubt(self, tap: Tap, taken: Sighting, tappers: list[str]) -> Doubt | None:
        if rivals := tuple(dict.fromkeys(p for p in tappers if p != tap.player)):
            return Doubt(Why.RIVAL, rivals)
        others = (self._sightings[id_] for id_ in tap.waiting if id_ != taken.id)
        if any(not s.dismissed and s.told in (None, tap.player) for s in others):
            return Doubt(Why.OTHER_TRAINS)
        if self._may_be_early(tap, taken) or self._may_be_late(tap, taken):
            return Doubt(Why.OTHER_TRAINS)
        # This player tapped before while the trains waited, and that tap did something else.
        own = (t for t in self._taps_by[tap.player] if t is not tap and taken.id in t.waiting)
        if tap.guessed or any(t.took is not None or t.ended_turn for t in own):
            return Doubt(Why.NO_TRAINS)
        return None

    def _may_be_early(self, tap: Tap, taken: Sighting) -> bool:
        """Says whether the tap may have been for its player's next trains, placed just after it."""
        is_suspect = taken.id not in tap.fresh or tap.player in self._tap_first
        for following in self._following(tap, self._timings.reach / 2):
            # Lifted trains raise no question, so nobody will say whose these were.
            if following.lifted and is_suspect:
                return True
            if following.stands and following.whose == tap.player:
                return self._is_untapped(following) or (
                    is_suspect and self._precedes_own_trains(tap)
                )
        return False

    def _may_be_late(self, tap: Tap, taken: Sighting) -> bool:
        """Says whether the tap may have been for its player's earlier, untapped trains."""
        if taken.id in tap.fresh:
            return False
        since = max((t.at for t in self._taps_by[tap.player] if t.at < tap.at), default=-inf)
        earlier = self._between(since, tap.at)
        return any(s.told == tap.player and self._is_untapped(s) for s in earlier)

    def _may_have_meant(self, tap: Tap, previous: Tap | None) -> Iterator[Sighting]:
        """Yields the trains that this tap may have been for. `previous` is the same card's."""
        if tap.stickers_until is not None and self._is_to_come(tap.stickers_until):
            return
        # A tap that ended a turn is not explained by its player's trains from an earlier one.
        meant = tap.fresh or [i for i in tap.waiting if not (tap.ended_turn and i in tap.older)]
        if any(self._sightings[id_].told == tap.player for id_ in meant):
            return
        yield from (self._sightings[id_] for id_ in tap.waiting)
        # Trains that were off their sensor at the tap count too, in case they come back.
        lately = self._between(tap.at - self._timings.reach, tap.at)
        yield from (sighting for sighting in lately[-1:] if sighting.lifted)
        if not tap.ended_turn and not self._claim_stands(tap):
            yield from self._near_unexplained(tap, previous)
        elif tap.player in self._tap_first:
            yield from self._straight_after(tap)

    def _near_unexplained(self, tap: Tap, previous: Tap | None) -> Iterator[Sighting]:
        """Yields the trains that an unexplained tap may have been for.

        It may have come before its trains, or after another player's tap took them.
        """
        timings = self._timings
        since = tap.at - timings.reach
        if previous and self._claim_stands(previous):
            since = max(since, previous.at)
        elif previous and tap.at - previous.at < timings.repeat:
            since = previous.at - timings.repeat
        own = [s for s in self._between(since - timings.reach, tap.at) if s.owner == tap.player]
        repeats = any(0 <= tap.at - (s.claimed_at or -inf) < timings.repeat for s in own)
        yield from self._following(tap, timings.repeat if repeats else timings.reach)
        for id_, claiming_tap in self._claiming_taps.items():
            taken = self._sightings[id_]
            if not since <= claiming_tap.at <= tap.at or (repeats and taken.at < own[-1].at):
                continue
            if tap.at - claiming_tap.at < timings.fresh or not self._was_early(tap):
                yield taken

    def _was_early(self, tap: Tap) -> bool:
        """Says whether its player's trains followed this tap at once, or still may."""
        following = self._next_standing(tap, self._timings.fresh)
        if following is None:
            return self._is_to_come(tap.at + self._timings.fresh)
        return following.whose in (None, tap.player)

    def _precedes_own_trains(self, tap: Tap) -> bool:
        return any(sighting.whose == tap.player for sighting in self._straight_after(tap))

    def _claim_stands(self, tap: Tap) -> bool:
        """Says whether the claim that this tap made still stands."""
        return tap.took is not None and self._sightings[tap.took].owner == tap.player

    def _is_untapped(self, sighting: Sighting) -> bool:
        """Says whether these trains had no tap, nor a claim on a phone straight away instead."""
        if sighting.id in self._claiming_taps:
            return False
        claimed_at = inf if sighting.claimed_at is None else sighting.claimed_at
        is_overdue = sighting.found or claimed_at - sighting.at >= self._timings.fresh
        return is_overdue or bool(self._between(sighting.at, claimed_at))

    def _between(self, start: float, end: float) -> list[Sighting]:
        return self._in_order[bisect_right(self._times, start) : bisect_right(self._times, end)]

    def _following(self, tap: Tap, within: float) -> Iterator[Sighting]:
        """Yields the trains placed after a tap, up to the first that stayed."""
        for sighting in self._between(tap.at, tap.at + within):
            yield sighting
            if sighting.stands:
                return

    def _next_standing(self, tap: Tap, within: float) -> Sighting | None:
        return next((s for s in self._following(tap, within) if s.stands), None)

    def _straight_after(self, tap: Tap) -> Iterator[Sighting]:
        """Yields what `_following` does, but only until anybody's next tap."""
        later = self._tap_times[bisect_right(self._tap_times, tap.at) :][:1]
        return self._following(tap, min([self._timings.reach, *(at - tap.at for at in later)]))

    def _is_to_come(self, time: float) -> bool:
        """Says whether a time is still ahead, and if so brings `due` forward to it."""
        if time > self._now:
            self.due = min(self.due, time)
        return time > self._now
