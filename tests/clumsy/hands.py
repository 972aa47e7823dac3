"""Plays a true game with trains and cards, as clumsy people do."""

from dataclasses import dataclass
from enum import Enum


class For(Enum):
    """Why a card was tapped."""

    TRAINS = "for their trains"
    EARLY = "before placing"
    LATE = "late"
    AGAIN = "a second time"
    WRONG_CARD = "with the wrong card"
    DRAW = "after drawing"


@dataclass(eq=False)
class Trains:
    """One claim's trains. They stand on `track`, which may be the wrong one at first."""

    player: str
    meant: int
    track: int | None = None
    since: float = 0.0
    came_from: int | None = None
    is_moving: bool = False
    # The right track had its owner before the trains left the wrong one.
    claimed_before_lifting: bool = False
    # They filled a track that others had claimed and left, and whose new track had a claim already.
    looked_put_back: bool = False


@dataclass(eq=False)
class CardTap:
    time: float
    card: str
    purpose: For
    trains: Trains | None
    sound: str | None
    # The tracks that got this card's colour by it, and for how long each had had its trains.
    took: dict
    turn_could_end: bool
    waiting: set


class Hands:
    def __init__(self, room, game, dice, *, clumsiness, strict):
        self.room, self.game, self.dice = room, game, dice
        self.clumsiness, self.strict = clumsiness, strict
        self.tap_first = {p for p in game.seats if dice.random() < clumsiness}
        self.on_board = {}
        self.taps = []
        # Two hands cannot be on one track at once.
        self._clear_at = {}
        self._unused = [t.id for t in game.board.tracks if t.id not in game.owners]
        dice.shuffle(self._unused)

    def slips(self, weight=1.0):
        """Each slip is drawn by itself, so that they also come together."""
        return self.dice.random() < self.clumsiness * weight / 6

    def plan(self):
        """Lays out the whole game in time, and answers with when its last turn ends."""
        room, between, time = self.room, self.dice.uniform, 5.0
        for number, turn in enumerate(self.game.turns):
            begins = time + between(3, 20)
            ends = self._draw(turn, begins) if turn.track is None else self._claim(turn, begins)
            if self.slips(0.3):
                room.at(between(time, ends + 1), room.cut_power, between(2, 60))
            if self.slips(0.3):
                room.at(between(time, ends), self._knock)
            if turn.is_last and self.slips(2):
                room.at(between(time, ends), self._end_round)
            if self.strict and self.slips(6):
                room.at(ends + 2, self._catch_up, self.game.turns[number + 1 : number + 2])
            # Two at once: the next player does not wait.
            time = max(time, begins - between(3, 20)) if self.slips() else ends
        return time

    def _draw(self, turn, time):
        if (self.strict or turn.is_last or self.slips(0.2)) and not self.slips():
            late = self.dice.uniform(5, 30) if self.slips() else 0
            self._plan_tap(time + late, turn.player, For.DRAW, None)
        return time + 1

    def _claim(self, turn, time):
        room, between = self.room, self.dice.uniform
        trains = Trains(turn.player, turn.track)
        early = turn.player in self.tap_first or self.slips()
        if early:
            self._plan_tap(time, turn.player, For.EARLY, trains)
            time += between(10, 25) if self.slips() else between(0.5, 6)
        wrong = self._wrong_track(turn) if self.slips() else None
        room.at(time, self._put, trains, turn.track if wrong is None else wrong)
        if wrong is None and self.slips(0.5):
            # A fumbled train leaves its sensor for a moment.
            room.at(time + 0.6, self._jog, turn.track, 0.8)
        time += between(16, 30) if self.slips() else between(0.1, 6)
        if early:
            if self.dice.random() < 0.5:
                room.at(time, self._tap_unless_lit, For.TRAINS, trains)
        elif self.slips():
            room.at(time + between(5, 50), self._tap_unless_lit, For.LATE, trains)
        elif not self.slips():
            self._plan_tap(time, turn.player, For.TRAINS, trains)
        return time + 1

    def _plan_tap(self, time, player, purpose, trains):
        room, between = self.room, self.dice.uniform
        if self.slips():
            card = self.dice.choice([p for p in self.game.seats if p != player])
            room.at(time, self._tap, card, For.WRONG_CARD, trains)
            if self.dice.random() < 0.5:
                room.at(time + between(1, 8), self._tap, player, purpose, trains)
            return
        room.at(time, self._tap, player, purpose, trains)
        if self.slips():
            room.at(time + between(1.1, 4), self._tap, player, For.AGAIN, trains)

    def _wrong_track(self, turn):
        """A track that nobody wants, or else the very one that is claimed next."""
        later = self.game.turns[self.game.turns.index(turn) + 1 :]
        wanted = next((other.track for other in later if other.track is not None), None)
        if wanted is not None and self.dice.random() < 0.3:
            return wanted
        return self._unused.pop() if self._unused else None

    def _move(self, trains, gap):
        """Moves trains to the right track. With a negative `gap`, that fills before they leave."""
        room, wrong = self.room, trains.track
        if trains.is_moving or wrong == trains.meant:
            return
        trains.is_moving = True
        room.at(room.time + max(0.0, -gap), self._lift, trains, wrong)
        room.at(room.time + max(0.0, gap) + 0.001, self._put, trains, trains.meant)
        if self.dice.random() < 0.5:
            room.at(room.time + abs(gap) + 2, self._tap_unless_lit, For.TRAINS, trains)

    def _put(self, trains, track):
        if in_the_way := self.on_board.get(track):
            if in_the_way.meant == track:
                return self._put(trains, trains.meant)
            self._move(in_the_way, self.dice.uniform(0.5, 2))
            return self.room.at(self.room.time + 4, self._put, trains, track)
        if self.room.time < self._clear_at.get(track, 0):
            return self.room.at(self._clear_at[track], self._put, trains, track)
        left_for = (t for t, other in self.on_board.items() if other.came_from == track)
        owners = self.room.owners
        trains.looked_put_back = track in owners and any(t in owners for t in left_for)
        self.room.tell(f"{trains.player} puts trains on {self.room.name(track)}")
        trains.came_from, trains.track, trains.since = trains.track, track, self.room.time
        self.on_board[track] = trains
        if track != trains.meant:
            between = self.dice.uniform
            noticed = self.room.time + self.dice.choice([between(1, 10), between(10, 120)])
            self.room.at(noticed, self._move, trains, between(-2, 8))
        return self.room.set_trains(track, present=True)

    def _lift(self, trains, track):
        self.room.tell(f"{trains.player} lifts them from {self.room.name(track)}")
        trains.claimed_before_lifting = trains.meant in self.room.owners
        del self.on_board[track]
        self._clear_at[track] = self.room.time + 0.5
        self.room.set_trains(track, present=False)

    def _jog(self, track, seconds):
        """Trains in their right place leave their sensor for a while."""
        if track in self.on_board and self.on_board[track].meant == track:
            self._sense(track, False)
            self.room.at(self.room.time + seconds, self._sense, track, True)

    def _sense(self, track, present):
        self.room.tell(f"the sensor of {self.room.name(track)} is {'on' if present else 'off'}")
        self.room.set_trains(track, present=present)

    def _knock(self):
        if self.on_board:
            self._jog(self.dice.choice(sorted(self.on_board)), self.dice.uniform(2, 40))

    def _tap_unless_lit(self, purpose, trains):
        if self.room.owners.get(trains.track) != trains.player:
            self._tap(trains.player, purpose, trains)

    def _tap(self, card, purpose, trains):
        room = self.room
        before, time, state = room.owners, room.time, room.state
        could_end = self.strict or state["phase"] != "playing"
        sound = room.present_card(card)
        gained = (t for t, owner in room.owners.items() if owner == card != before.get(t))
        took = {t: time - self.on_board[t].since for t in gained if t in self.on_board}
        waiting = {track["id"] for track in state["waiting"]}
        self.taps.append(CardTap(time, card, purpose, trains, sound, took, could_end, waiting))
        said = room.said if sound else "…"
        room.tell(f"{card}’s card is tapped {purpose.value}: {said}")

    def _end_round(self):
        if self.room.powered and self.room.state["phase"] != "reveal":
            self.room.tell("somebody ends the round")
            self.room.phone("act", {"do": "reveal"})

    def _catch_up(self, following):
        """Somebody ends turns on a phone until it shows the right player."""
        room = self.room
        while following and room.powered and room.state["turn"] not in (None, following[0].player):
            room.tell(f"a phone ends {room.state['turn']}’s turn")
            room.phone("act", {"do": "end-turn", "player": room.state["turn"]})
