"""A dealt game at a clumsy table. The phones play the true game; the trains lag and stray."""

from random import Random

from companion.computers import decide
from companion.computers.turns import played_out
from companion.rules.log import Entry, Kind
from companion.rules.view_types import Level
from tests.clumsy.phones import Outcome
from tests.games import figures
from tests.rules.dealt.chance import deal

MOST_STEPS = 3000


def decision(match, colour):
    """What that person does. It depends on the game alone, so a slip cannot change it."""
    dice = Random(f"{colour} {match.dealer.cards_seen(match.state)}")
    return decide(match.dealer.seat_view(match.state, colour), Level.EASY, dice).plain()


def true_end(match):
    """The same game, played with no board."""
    while not (match := played_out(match)).finished:
        action = decision(match, match.dealer.to_move(match.state)[0])
        match = match.amend(Entry(Kind.ADD, action))
    return match


class DealtTable:
    def __init__(self, room, dice, clumsiness):
        self.room, self.dice, self.clumsiness = room, dice, clumsiness
        self.outcome = Outcome()
        self.tokens = {}

    @property
    def match(self):
        return self.room.host.table.referee.match

    def slips(self, weight=1.0):
        return self.dice.random() < self.clumsiness * weight / 6

    def step(self):
        room, dice = self.room, self.dice
        room.wait(dice.uniform(0.5, 8))
        if self.slips(0.2):
            room.cut_power(dice.uniform(2, 30))
        if self.slips(0.5):
            free = sorted({t.id for t in self.match.game.board.tracks} - room.rig.inputs)
            self._put(dice.choice(free), "out of turn")
        if self.slips(0.3):
            room.present_card(dice.choice(self.match.setup.colours))
        room.run()
        if room.state["phase"] != "finished" and room.state["undo"] and self.slips(0.2):
            room.tell("a turn is taken back, and played again")
            room.phone("undo")
        if not self.slips(12):
            self._tidy_up()
        people = [c for c in self.match.dealer.to_move(self.match.state) if c in self.tokens]
        if people:
            self._move(people[0])

    def _move(self, colour):
        room, match = self.room, self.match
        action = decision(match, colour)
        track = None
        if action["do"] == "claim":
            track = match.game.board.find(action["route"], None, action["track"])[0].id
        if track is not None and track not in room.rig.inputs and not self.slips(2):
            wrong = self.slips() and sorted(set(range(track)) - room.rig.inputs)
            self._put(wrong[-1] if wrong else track, f"for {colour}")
            if not wrong and not room.question("bump"):
                (offer,) = (w for w in room.state["waiting"] if w["id"] == track)
                assert offer["payer"] == colour
        room.tell(f"{colour} plays {action}")
        room.phone("act", action, self.tokens[colour])

    def _put(self, track, why):
        self.room.tell(f"trains are put on {self.room.name(track)} {why}")
        self.room.set_trains(track, present=True)
        self.room.wait(1.5)

    def _tidy_up(self):
        """Does what the questions ask, and nothing else."""
        room = self.room
        for question in room.state["questions"]:
            self.outcome.answered += question["urgent"] and question["kind"] != "unplaced"
            for track in question["tracks"]:
                should_have_trains = track in room.owners
                if self.slips() and question["kind"] == "unplaced":
                    room.phone("answer", question["id"], "placed")
                else:
                    room.set_trains(track, present=should_have_trains)
                    room.wait(1.1)


def play_dealt(room, dice, *, clumsiness):
    edition, players = dice.choice(["north-america", "europe"]), dice.randint(2, 4)
    colours = deal(edition, players).setup.colours
    computers = {colour: "easy" for colour in colours[1:] if dice.random() < 0.3}
    match = deal(edition, players, dice.random(), trains=dice.choice([8, 14]), computers=computers)
    room.begin()
    room.host.start(match)
    table = DealtTable(room, dice, clumsiness)
    room.on_change = table.outcome.note_questions
    for colour in colours:
        if colour not in computers:
            table.tokens[colour] = room.phone("take_seat", colour, None, None, take_over=True)
    for _ in range(MOST_STEPS):
        if room.state["phase"] == "finished":
            break
        table.step()
    assert room.state["phase"] == "finished", "The game hangs."
    truth = true_end(match)
    table.outcome.claims = len(truth.status.owners)
    table.outcome.is_right = (room.owners, room.totals) == (truth.status.owners, figures(truth))
    return table.outcome
