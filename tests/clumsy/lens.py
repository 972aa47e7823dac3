"""A room whose only sensor is a model of the camera: late, often unsure, covered or down."""

from companion.table.readings import Seen
from companion.table.sights import Sight, Sights
from tests.clumsy.room import Room
from tests.filmed import BareCamera

BOARD = "north-america"
# Seconds until a covered place is reported as hidden.
HIDDEN = 8
# How often an unsure sight has the wrong colour, and how often it becomes sure later.
WRONG_GUESS, CLEARS_UP = 0.4, 0.5


class Lens:
    """Sees `board`, the true colour of each full track. `doubt` is the share of unsure sights."""

    def __init__(self, room, dice, seats, doubt):
        self.room, self.dice, self.seats, self.doubt = room, dice, seats, doubt
        self.board, self.partly = {}, set()
        self.is_down = False
        # What it last saw, and what was truly there then.
        self._pieces, self._was, self._partly = {}, {}, set()
        self._unseen = set()
        # Each hand's or cover's tracks, and since when they have been under it.
        self._over = {}

    def reach(self, tracks, seconds):
        """Covers tracks with a hand or a thing. The camera looks a moment after it has gone."""
        thing, room = object(), self.room
        self._over[thing] = set(tracks), room.time
        if seconds is None or seconds > HIDDEN:
            room.at(room.time + HIDDEN + 0.01, self.look)
        if seconds is not None:
            room.at(room.time + seconds + self.dice.uniform(0.6, 1.2), self._uncover, thing)
        self.look()

    def fail(self, seconds):
        self.room.tell("the camera fails")
        self.is_down = True
        self.look()
        if seconds is not None:
            self.room.at(self.room.time + seconds, self.restart)

    def restart(self):
        """It remembers nothing, and judges every track afresh."""
        self.room.tell("the camera starts")
        self.is_down, self._pieces, self._was, self._partly = False, {}, {}, set()
        self._unseen = self._covered(0)
        self.look()

    def clear_view(self):
        self.room.tell("people clear the camera’s view")
        self._over.clear()
        if self.is_down:
            self.restart()
        self.look()

    def imagine(self, track, seconds):
        """Takes a shadow for trains, though never surely."""
        if track not in self.board and track not in self._covered(0):
            self.room.tell(f"a shadow falls on {self.room.name(track)}")
            self._pieces[track] = Sight(self.dice.choice(self.seats), sure=False)
            self.room.at(self.room.time + seconds, self._judge_again, track)
            self.look()

    def look(self):
        covered, hidden = self._covered(0), self._covered(HIDDEN)
        for track in (self.board.keys() | self._was.keys()) - covered:
            if self.board.get(track) != self._was.get(track):
                self._judge(track)
        self._partly = (self._partly & covered) | (self.partly - covered)
        self._unseen &= covered
        unseen, partly = frozenset(self._unseen), frozenset(self._partly - self._pieces.keys())
        sights = Sights(
            BOARD, dict(self._pieces), partly, unseen | hidden, unseen, covered > hidden
        )
        if self.room.powered:
            self.room.host.read(Seen(self.room.now, None if self.is_down else sights))

    def _covered(self, seconds):
        over = (tracks for tracks, at in self._over.values() if self.room.time - at >= seconds)
        return set().union(*over)

    def _uncover(self, thing):
        self._over.pop(thing, None)
        self.look()

    def _judge(self, track):
        dice, colour = self.dice, self.board.get(track)
        self._was[track] = colour
        if colour is None:
            self._pieces.pop(track, None)
        elif dice.random() >= self.doubt:
            self._pieces[track] = Sight(colour, sure=True)
        else:
            others = [other for other in self.seats if other != colour]
            guess = dice.choice(others) if dice.random() < WRONG_GUESS else colour
            self.room.tell(f"the camera guesses {guess} on {self.room.name(track)}")
            self._pieces[track] = Sight(guess, sure=False)
            if dice.random() < CLEARS_UP:
                self.room.at(self.room.time + dice.uniform(2, 90), self._judge_again, track)

    def _judge_again(self, track):
        self._was[track] = "anything"
        self.look()


class FilmedRoom(Room):
    lens = None

    def _boot(self):
        self.rig.camera, self.rig.wired = BareCamera(), lambda track: False
        super()._boot()

    def begin(self, *actions, **setup):
        self.host.read(Seen(self.now, Sights(BOARD)))
        super().begin(*actions, **setup)

    def set_trains(self, track, *, present):
        lens = self.lens
        # A hand that places trains is there already. Whatever knocks them passes quickly.
        lens.reach([track], 0.2)
        if present:
            lens.board[track] = self.hands.on_board[track].player
        else:
            lens.board.pop(track, None)

    def _restore_power(self):
        super()._restore_power()
        self.lens.fail(3)
