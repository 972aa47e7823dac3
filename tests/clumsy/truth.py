"""A true game, drawn at random from the printed rules. It shares no code with the companion."""

from dataclasses import dataclass

from tests.games import FINISH, record

COLOURS = ("red", "blue", "green", "yellow", "black")
DRAWS = 0.55


@dataclass(frozen=True)
class Turn:
    player: str
    # The id of the track claimed, or None for a draw.
    track: int | None
    is_last: bool


@dataclass(frozen=True)
class TrueGame:
    board: object
    seats: tuple[str, ...]
    trains: int
    turns: tuple[Turn, ...]

    @property
    def owners(self):
        return {turn.track: turn.player for turn in self.turns if turn.track is not None}

    def as_record(self, tickets):
        actions = []
        for turn in self.turns:
            track = None if turn.track is None else self.board.tracks[turn.track]
            where = {"route": list(track.route), "track": track.number} if track else {}
            actions.append({"do": "claim" if track else "end-turn", "player": turn.player, **where})
        return record(
            *actions, *tickets, FINISH, seats=self.seats, turns="strict", trains=self.trains
        )


def true_game(board, dice):
    seats = COLOURS[: dice.randint(2, 5)]
    trains = dice.choice([12, 16, 24, 45])
    left, owners, turns, last_turns = dict.fromkeys(seats, trains), {}, [], None

    def is_open(track, player):
        beside = [owners[t.id] for t in board.tracks if t.id in owners and t.route == track.route]
        shut = track.id in owners or player in beside or (beside and len(seats) < 4)
        return not shut and track.length <= left[player]

    while last_turns != 0:
        player = seats[len(turns) % len(seats)]
        chosen = [t for t in dice.sample(board.tracks, 8) if is_open(t, player)]
        track = max(chosen[:2], key=lambda t: t.length, default=None)
        if track and dice.random() >= DRAWS:
            owners[track.id] = player
            left[player] -= track.length
        turns.append(
            Turn(player, track.id if track and owners.get(track.id) else None, bool(last_turns))
        )
        if last_turns:
            last_turns -= 1
        elif left[player] <= 2:
            last_turns = len(seats)
    return TrueGame(board, seats, trains, tuple(turns))
