"""Plays seeded games at a clumsy table, and holds each result against the truth."""

from contextlib import contextmanager
from random import Random

from companion import editions
from tests.clumsy.dealt import play_dealt
from tests.clumsy.filmed import FilmedHands, FilmedPhones
from tests.clumsy.hands import Hands
from tests.clumsy.phones import Phones
from tests.clumsy.truth import true_game
from tests.games import figures, hold, replay

KINDS = ("free", "strict", "free", "strict", "dealt")
# The share of players who always tap first. Each other slip has a sixth of that chance a turn.
CLUMSINESS = (0.05, 0.15, 0.3)
TICKETS = [
    "Denver-El Paso",
    "Boston-Miami",
    "Duluth-Houston",
    "Atlanta-New York",
    "Dallas-New York",
]


def kind_of(seed):
    return KINDS[seed % len(KINDS)]


def turns_of(seed):
    return KINDS[seed % 2]


def clumsiness_of(seed):
    return CLUMSINESS[seed % len(CLUMSINESS)]


def play(room, seed, clumsiness=None, *, power_cuts=True):
    """Answers with the outcome. Any failure carries the game's story."""
    clumsiness = clumsiness_of(seed) if clumsiness is None else clumsiness
    room.power_can_fail = power_cuts
    with _telling(room, seed):
        if kind_of(seed) == "dealt":
            return play_dealt(room, Random(seed), clumsiness=clumsiness)
        return _play_with_cards(room, Random(seed), clumsiness, kind_of(seed), Hands, Phones)


def play_filmed(room, seed, clumsiness=None):
    """Plays as `play` does, in a `FilmedRoom`."""
    clumsiness = clumsiness_of(seed) if clumsiness is None else clumsiness
    with _telling(room, seed):
        people = FilmedHands, FilmedPhones
        return _play_with_cards(room, Random(seed), clumsiness, turns_of(seed), *people)


@contextmanager
def _telling(room, seed):
    try:
        yield
    except Exception as error:
        error.add_note("\n".join([f"In the game with the seed {seed}:", *room.story]))
        raise


def _play_with_cards(room, dice, clumsiness, turns, new_hands, new_phones):
    game = true_game(editions.load("north-america").board, dice)
    tickets = [hold(player, ticket) for player, ticket in zip(game.seats, TICKETS, strict=False)]
    room.begin(*tickets, seats=game.seats, trains=game.trains, turns=turns)
    strict = turns == "strict"
    hands = room.hands = new_hands(room, game, dice, clumsiness=clumsiness, strict=strict)
    phones = new_phones(room, hands, dice)
    room.on_change = phones.outcome.note_questions
    phones.plan(hands.plan())
    room.run()
    room.wait(1)
    phones.finish()
    truth = figures(replay(game.as_record(tickets)))
    phones.outcome.is_right = (room.owners, room.totals) == (game.owners, truth)
    return phones.outcome
