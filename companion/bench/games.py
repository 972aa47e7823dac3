"""The scratch games that are measured: five players on North America, well into the game."""

from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from random import Random

from companion import editions
from companion.computers.selfplay import sample_record
from companion.errors import Illegal
from companion.rules.board import Board
from companion.rules.game import Player, Setup
from companion.rules.log import Entry, Kind
from companion.rules.match import Match
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.game import TicketToRide
from companion.store.facts import Fact
from companion.store.store import Store
from companion.store.summary import result_of

COLOURS = ("red", "blue", "green", "yellow", "black")
CLAIMS, TICKETS = 45, 15
USUAL_ACTIONS, USUAL_GAMES = 200, 100


def board_of(match: Match) -> Board:
    assert match.game.board is not None
    return match.game.board


@cache
def played(actions: int) -> Match:
    """Plays a game of this many actions: tickets, turns spent drawing cards, and claims.

    The position is the same, however long the log.
    """
    game = editions.load("north-america")
    assert isinstance(game, TicketToRide) and game.tracks
    setup = Setup(tuple(Player(colour, colour.title()) for colour in COLOURS), {})
    deck = game.catalogue()["tickets"]
    opening = [
        {"do": "hold", "player": COLOURS[n % 5], "ticket": deck[n]["ticket"]}
        for n in range(TICKETS)
    ]
    opening += [
        game.tracks.end_turn(COLOURS[n % 5]).plain() for n in range(actions - TICKETS - CLAIMS)
    ]
    match = Match.open(game, setup, [Entry(Kind.ADD, action) for action in opening])
    tracks = board_of(match).tracks
    for track in Random(0).sample(tracks, len(tracks)):
        if len(match.log) < actions:
            with suppress(Illegal):
                claim = match.tracks.placement(track, COLOURS[len(match.log) % 5]).plain()
                match = match.amend(Entry(Kind.ADD, claim))
    return match


def whole_game(seed: int) -> Json:
    """Returns the record of a game between five computers, with its tickets entered first."""
    record = sample_record(editions.load("north-america"), seed, len(COLOURS))
    played = [action for action in record["actions"] if action["do"] != "finish"]
    return record | {"actions": sorted(played, key=lambda action: action["do"] != "hold")}


def open_claims(match: Match) -> list[Json]:
    """Returns every legal next claim, shuffled. All differ, so none is answered from a cache."""
    claims = []
    for track in board_of(match).tracks:
        for colour in COLOURS:
            with suppress(Illegal):
                claim = match.tracks.placement(track, colour).plain()
                match.amend(Entry(Kind.ADD, claim))
                claims.append(claim)
    return Random(0).sample(claims, len(claims))


def stock(folder: Path, times: int = 1) -> Path:
    """Fills a data folder with past games and a current one, and returns it.

    `times` multiplies the number of past games, and the actions in the current one.
    """
    past = played(USUAL_ACTIONS).amend(Entry(Kind.ADD, {"do": "finish"}))
    result = result_of(past)
    with closing(Store(folder)) as store, store.writing() as writer:
        for match in *[past] * (USUAL_GAMES * times), played(USUAL_ACTIONS * times):
            game = writer.add_game(match.game.definition, match.setup)
            writer.add_entries(game, match.log, 0)
            writer.set_result(game, result if match.finished else None)
        writer.set_fact(Fact.CURRENT_GAME, game)
    return folder
