from dataclasses import replace
from random import Random

import pytest

from companion import editions
from companion.computers import decide
from companion.computers.game_of_trains import draws_needed
from companion.computers.selfplay import sample_record, selfplay
from companion.computers.ticket_to_ride.planning import Planner
from companion.computers.turns import next_action, played_out
from companion.rules.record import write_record
from companion.rules.ticket_to_ride.dealt.state import Awaiting
from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.view_types import Level
from tests.games import SIXES, claim, claims, figures, hold, play, replay
from tests.rules.dealt.chance import deal

STRONG, EASY = Level.STRONG, Level.EASY


@pytest.mark.parametrize("levels", [(STRONG, EASY), (EASY, STRONG, STRONG, EASY)])
@pytest.mark.parametrize("edition", editions.ids())
def test_they_play_every_edition_legally_to_its_end(edition, levels):
    assert selfplay(editions.load(edition), levels, seed=len(levels)).finished


def test_a_game_ends_even_when_the_map_fills_up_first():
    match = deal(
        players=5,
        trains=100,
        computers=dict.fromkeys(["red", "blue", "green", "yellow", "black"], "easy"),
    )
    ended = played_out(match)
    assert ended.finished
    assert [move.action.do for move in ended.moves()][-6:] == ["pass"] * 5 + ["finish"]


def test_a_seed_gives_the_same_game_and_another_seed_another():
    first, again, other = (selfplay(editions.load("usa-1910"), [STRONG] * 2, s) for s in (1, 1, 2))
    assert write_record(first) == write_record(again) != write_record(other)


def test_the_sample_game_replays_with_free_turns_to_the_same_scores():
    game = editions.load("north-america")
    sample = replay(sample_record(game, 5))
    assert (sample.finished, figures(sample)) == (True, figures(selfplay(game, [STRONG] * 3, 5)))
    assert sum(move.action.do == "end-turn" for move in sample.moves()) <= 3


def test_they_use_passengers():
    assert all(figures(selfplay(editions.load("marklin"), [STRONG] * 2, 1), "merchandise_points"))


def test_a_computer_waits_for_a_person():
    match = played_out(deal(computers={"blue": "strong"}))
    assert (match.dealer.to_move(match.state), next_action(match)) == (("red",), None)


def seat(*actions, hand=None, edition="north-america", **fields):
    """Red's view of a board that was reached by these actions."""
    dealt = deal(edition)
    view = dealt.dealer.seat_view(dealt.state, "red")
    table = play(*actions, edition=edition).state
    return replace(
        view, **{"table": table, "step": Awaiting.TURN, "hand": hand or {}, "offer": None} | fields
    )


def planned(view):
    planner = Planner(view)
    return sorted(track.route_name for track in planner.plan(planner.unjoined, 45).tracks)


def test_it_plans_round_a_block():
    ticket = hold("red", "Denver-El Paso")
    assert planned(seat(ticket)) == ["Denver–Santa Fe", "El Paso–Santa Fe"]
    blocked = seat(ticket, claim("blue", "Denver-Santa Fe"))
    assert "Denver–Santa Fe" not in planned(blocked) != []


def test_it_builds_a_station_where_it_is_shut_out():
    board = claim("blue", "Edinburgh-London"), *claims("red", "London-Dieppe", "Dieppe-Paris")
    view = seat(*board, hold("red", "Edinburgh-Paris"), hand={"white": 1}, edition="europe")
    assert decide(view, STRONG, Random(0)).do == "station"


def test_near_the_end_it_keeps_only_the_ticket_that_it_has_already_joined():
    offer = (
        Ticket("Boston", "Miami", 12),
        Ticket("Denver", "Omaha", 4),
        Ticket("Seattle", "Dallas", 9),
    )
    board = claim("red", "Denver-Omaha"), *claims("blue", *SIXES)
    view = seat(*board, step=Awaiting.TICKETS, offer=offer, keep=1)
    assert decide(view, STRONG, Random(0)).tickets == (2,)


def test_in_its_last_turn_it_completes_a_ticket_rather_than_take_a_longer_track():
    board = claim("red", "Denver-Santa Fe"), *claims("blue", *SIXES, "Atlanta-Nashville")
    view = seat(*board, hold("red", "Denver-El Paso"), hand={"purple": 4})
    assert decide(view, STRONG, Random(0)).route == ("El Paso", "Santa Fe")


def test_a_train_with_more_room_for_its_missing_car_is_nearer_to_winning():
    assert draws_needed((1, 2, 3, 4, 5, 6, 7)) == 0
    assert draws_needed((1, 2, 3, 84, 60, 70, 80)) < draws_needed((1, 2, 3, 84, 6, 70, 80))
