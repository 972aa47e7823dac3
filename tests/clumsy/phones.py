"""People at their phones: they answer truthfully but late, and finish when the table lets them."""

from dataclasses import dataclass, field

from companion.errors import Illegal
from companion.rules.corrections import Remove, Replace
from companion.table.turn_order import claim_of
from tests.clumsy.blind_spots import blind_spot
from tests.clumsy.hands import For
from tests.games import FINISH, end_turn

MOST_TOUCHES = 300


@dataclass
class Outcome:
    claims: int = 0
    # Each question that was put urgently, and how many somebody had to answer.
    asked: set = field(default_factory=set)
    answered: int = 0
    # The slips that people had to put right unasked.
    corrected: list = field(default_factory=list)
    is_right: bool = False

    def note_questions(self, state):
        urgent = (q for q in state["questions"] if q["urgent"] and q["kind"] != "unplaced")
        self.asked |= {question["id"] for question in urgent}


class Phones:
    """Answers questions truthfully, but late."""

    def __init__(self, room, hands, dice):
        self.room, self.hands, self.dice = room, hands, dice
        self.outcome = Outcome(claims=len(hands.game.owners))

    def plan(self, until):
        time, pause = 0.0, self.dice.choice([20, 90, 600])
        while time < until:
            time += self.dice.uniform(0, 2 * pause)
            self.room.at(time, self._look)

    def _look(self):
        room = self.room
        if room.powered and (found := self.pick()):
            room.at(room.time + self.dice.uniform(1, 4), self._answer_late, *found)

    def _answer_late(self, question, answer):
        """Meanwhile the question may have gone, or become another."""
        if self.room.powered:
            asked = (q for q in self.room.state["questions"] if q["id"] == question["id"])
            if any(offered["id"] == answer for q in asked for offered in q["answers"]):
                self.answer(question, answer)
            self._look()

    def pick(self):
        """Any question that has a true answer, with that answer."""
        questions = self.room.state["questions"]
        for question in self.dice.sample(questions, len(questions)):
            # Fresh trains are left for their player to tap.
            if (question["urgent"] or not self.room.is_busy) and (answer := self._truth(question)):
                return question, answer
        return None

    def answer(self, question, answer):
        self.room.tell(f"“{question['text']}” is answered: {answer}")
        self.room.phone("answer", question["id"], answer)
        self.outcome.answered += 1

    def _truth(self, question):
        on_board, tracks = self.hands.on_board, question["tracks"]
        offered = [answer["id"] for answer in question["answers"]]
        trains = on_board.get(tracks[-1])
        match question["kind"]:
            case "whose" | "unconfirmed":
                # Trains in mid-air get no answer until they are down again.
                return trains.player if trains else None if self.room.is_busy else "dismiss"
            case "moved" if trains and trains.came_from in tracks:
                return "yes" if "yes" in offered else str(trains.came_from)
            case "moved":
                return "no"
            case "which":
                card = question["player"]
                own = (t for t in tracks if t in on_board and on_board[t].player == card)
                tap = next(tap for tap in reversed(self.hands.taps) if tap.card == card)
                drew = tap.purpose is For.DRAW and "end-turn" in offered
                return "end-turn" if drew else str(next(own, "none"))
            case "unscored":
                return "count" if "count" in offered and trains and trains.meant in tracks else None
            case "final-round":
                return self.dice.choice(offered)
            case "bump":
                return "dismiss"
        return None

    def _blind_spots(self):
        truth = self.hands.game.owners
        wrong = ((t, owner) for t, owner in self.room.owners.items() if truth.get(t) != owner)
        return [(t, slip) for t, owner in wrong if (slip := blind_spot(self.hands, t, owner))]

    def _correct(self, track, slip):
        """Takes a wrong claim out of the history, so that the table asks about its trains."""
        room, owner = self.room, self.room.owners[track]
        room.tell(f"people see that {room.name(track)} is not {owner}’s")
        entry = claim_of(room.host.table.referee.match, track).id
        if room.state["options"]["turns"] == "strict":
            room.phone("correct", Replace(entry=entry, action=end_turn(owner)))
        else:
            room.phone("correct", Remove(entry=entry))
        self.outcome.corrected.append(slip)

    def _mend(self, refusal):
        """Does what a refused finish asks, if that is not to answer a question. Says if it was."""
        return False

    def finish(self):
        """Tries to finish before every answer. Blind spots are put right last of all."""
        room = self.room
        if room.state["phase"] != "reveal":
            room.phone("act", {"do": "reveal"})
        for _ in range(MOST_TOUCHES):
            unseen, refusal = self._blind_spots(), None
            if not unseen:
                try:
                    return room.phone("act", FINISH)
                except Illegal as objection:
                    refusal = objection
            if found := self.pick():
                self.answer(*found)
            elif not self._mend(refusal):
                assert unseen, f"The game hangs. {refusal}"
                self._correct(*unseen[0])
            room.wait(2)
        raise AssertionError("The questions never end.")
