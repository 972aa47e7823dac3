"""People under a camera. Most never tap, and they put nothing right unless they are asked."""

from tests.clumsy.hands import For, Hands
from tests.clumsy.lens import Lens
from tests.clumsy.phones import Phones

# The share of tables that have a reader, and of players there who tap out of habit.
READERS, TAPPERS = 0.3, 0.6


class FilmedHands(Hands):
    def __init__(self, room, game, dice, *, clumsiness, strict):
        super().__init__(room, game, dice, clumsiness=clumsiness, strict=strict)
        self.lens = room.lens = Lens(room, dice, game.seats, doubt=clumsiness)
        has_reader = dice.random() < READERS
        self.tappers = {p for p in game.seats if has_reader and dice.random() < TAPPERS}

    def plan(self):
        room, dice, ends = self.room, self.dice, super().plan()
        mishaps = self._cover, self._outage, self._shadow, self._second_thoughts, self._bump
        for mishap in mishaps:
            for _ in filter(lambda _: self.slips(0.4), self.game.turns):
                room.at(dice.uniform(0, ends), mishap, dice.uniform(3, 90))
        # These last until the finish is refused for them.
        for mishap in self._cover, self._outage:
            if self.slips(4):
                room.at(ends - dice.uniform(0, min(ends, 60)), mishap, None)
        return ends

    def _claim(self, turn, time):
        """The hand is over the board for a while before the track is full."""
        seconds = min(time, self.game.board.tracks[turn.track].length * self.dice.uniform(0.4, 1))
        self.room.at(time - seconds, self.lens.reach, [turn.track], seconds)
        return super()._claim(turn, time)

    def _tap(self, card, purpose, trains):
        """A wrong card for trains that the camera is unsure of is a blind spot, as with sensors."""
        if card in self.tappers and purpose is not For.WRONG_CARD:
            super()._tap(card, purpose, trains)

    def _catch_up(self, following):
        if self.slips(3):
            super()._catch_up(following)

    def _cover(self, seconds):
        self.room.tell("something is laid on the board")
        tracks = range(len(self.game.board.tracks))
        self.lens.reach(self.dice.sample(tracks, self.dice.choice([5, 20, 50])), seconds)

    def _outage(self, seconds):
        self.lens.fail(seconds)

    def _shadow(self, seconds):
        self.lens.imagine(self.dice.randrange(len(self.game.board.tracks)), seconds)

    def _second_thoughts(self, seconds):
        """Somebody fills a track, and then takes the trains back and draws instead."""
        if self._unused:
            track, player = self._unused.pop(), self.dice.choice(self.game.seats)
            self.room.tell(f"{player} tries trains on {self.room.name(track)}")
            self._stray(track, player, seconds / 6)

    def _bump(self, seconds):
        self.room.tell("the table is bumped")
        for track in self.dice.sample(sorted(self.on_board), min(3, len(self.on_board))):
            self._jog(track, seconds / 3 + self.dice.uniform(0, 5))
        if self._unused:
            self._stray(self._unused.pop(), self.dice.choice(self.game.seats), seconds / 3)

    def _stray(self, track, colour, seconds):
        self.lens.reach([track], 0.2)
        self.lens.board[track] = colour
        self.room.at(self.room.time + seconds, self._sense, track, False)


class FilmedPhones(Phones):
    def _truth(self, question):
        offered = [answer["id"] for answer in question["answers"]]
        match question["kind"]:
            case "missing" if question["holds_finish"]:
                return self._missing(question["tracks"], offered)
            case "turn":
                return self.dice.choice(offered)
            case "leftovers":
                return "claims"
        return super()._truth(question)

    def _missing(self, tracks, offered):
        trains, owners = self.hands.on_board, self.room.owners
        void = [str(t) for t in tracks if t not in trains or trains[t].player != owners[t]]
        return next((track for track in void if track in offered), None if void else "dismiss")

    def _blind_spots(self):
        return []

    def _mend(self, refusal):
        is_unclear = "camera" in str(refusal)
        if is_unclear:
            self.hands.lens.clear_view()
        return is_unclear
