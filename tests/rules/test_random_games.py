"""Properties of random legal games of every edition."""

from collections import Counter
from random import Random

import pytest

from companion import editions
from companion.errors import Illegal
from companion.rules.advice import advise
from companion.rules.cards import cards_of
from companion.rules.corrections import Remove
from companion.rules.game import Role
from companion.rules.game_of_trains.abilities import Ability
from companion.rules.log import Entry, Kind
from companion.rules.match import Match
from companion.rules.record import Record, play_record, write_record
from companion.rules.ticket_to_ride.passenger_state import PassengerState
from companion.rules.views import public_view
from tests.games import FINISH, record, replay


def board_action(match, dice):
    view, board = public_view(match), match.game.board
    player = view["turn"] or dice.choice(match.setup.colours)
    for seat in view["players"]:
        if seat.get("boarding") and dice.random() < 0.4:
            return {"do": "place-passenger", "player": seat["colour"], "city": seat["boarding"][0]}
    if view["phase"] == "reveal":
        return FINISH
    starts = [city for city, owner in view.get("passengers", {}).items() if owner == player]
    roll = dice.random()
    if starts and roll < 0.1:
        asked = {"player": player, "path": starts[:1], "passenger_cards": dice.randrange(3)}
        return {
            "do": "move-passenger",
            "player": player,
            "path": advise(match, asked)["path"],
        }
    if "stations" in view and roll < 0.1:
        return {"do": "station", "player": player, "city": dice.choice(board.cities).name}
    if roll < 0.2:
        return {
            "do": "hold",
            "player": player,
            **{
                k: v
                for k, v in dice.choice(match.game.catalogue()["tickets"]).items()
                if k != "stand_in"
            },
        }
    if roll < 0.3:
        return match.tracks.end_turn(player).plain()
    return match.tracks.placement(dice.choice(board.tracks), player).plain()


def card_action(match, dice):
    view = public_view(match)
    for seat in view["players"]:
        if not seat["cars"]:
            return {"do": "deal", "player": seat["colour"], "cars": dice.sample(range(1, 85), 7)}
    position = dice.randint(1, 7)
    turn = {"player": view["turn"], "position": position}
    if not view["face_up"] or dice.random() < 0.6:
        return {"do": "replace", "card": position * 12 - dice.randrange(12), **turn}
    card = dice.choice(view["face_up"])
    if str(card) not in view["abilities"]:
        return {"do": "teach", "card": card, "ability": dice.choice(list(Ability))}
    if view["abilities"][str(card)].startswith("remove"):
        refills = {c: dice.randint(1, 84) for c in match.setup.colours if dice.random() < 0.9}
        return {"do": "use", "card": card, "player": view["turn"], "refills": refills}
    return {"do": "use", "card": card, **turn}


def check_board(match):
    view, tracks = public_view(match), match.game.board.tracks
    for seat in view["players"]:
        owned = [tracks[int(t)] for t, owner in view["owners"].items() if owner == seat["colour"]]
        assert seat["trains_left"] == 45 - sum(track.length for track in owned) >= 0
    laid = [t for stack in match.setup.options.get("merchandise", {}).values() for t in stack]
    left = [token for stack in view.get("merchandise", {}).values() for token in stack]
    held = match.state.of(PassengerState).tokens.values()
    taken = [token.points for tokens in held for token in tokens]
    assert Counter(laid) == Counter(left + taken)


def check_cards(match):
    view = public_view(match)
    cards = view["face_up"] + [
        c for p in view["players"] for c in p["cars"] + p["protections"] if c
    ]
    abilities = [view["abilities"].get(str(card), card) for card in view["face_up"]]
    assert (len(set(cards)), len(set(abilities))) == (len(cards), len(abilities))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("edition", editions.ids())
def test_pieces_are_conserved_undo_restores_and_replay_agrees(edition, seed):
    dice, game = Random(f"{edition} {seed}"), editions.load(edition)
    seats = game.box.colours[: 2 + seed]
    raw = record(edition=edition, seats=seats, turns=dice.choice(["free", "strict"]))
    match = play_record(Record(**raw), editions.load, dice)
    choose, check = (board_action, check_board) if game.board else (card_action, check_cards)
    while not match.finished:
        try:
            before, match = match, match.amend(Entry(Kind.ADD, choose(match, dice)))
        except Illegal:
            continue
        check(match)
        if match.move(len(match.log)).action.role is Role.TURN:
            undone = match.amend(*Remove(entry=cards_of(match).entered_last().id).entries(match))
            assert public_view(undone) == public_view(before)
    assert match.status.winners
    assert public_view(Match.open(game, match.setup, match.log)) == public_view(match)
    assert public_view(replay(write_record(match))) == public_view(match)
