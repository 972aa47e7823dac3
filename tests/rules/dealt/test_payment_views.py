"""What a seat is told that its hand can pay for."""

from itertools import product

import pytest

from companion import editions
from companion.rules.board import CARD_COLOURS
from companion.rules.ticket_to_ride.dealt.prices import track_price
from companion.rules.ticket_to_ride.payment import PLUS_FOUR, why_unpaid
from tests.rules.dealt.chance import do
from tests.rules.dealt.test_card_rules import LOCO, PLAIN_ROW, own, stacked, table


def track_id(match, route, number=0):
    return match.game.board.find(route.split("-"))[number].id


def ways(match, route):
    seat = own(match)
    return seat["track_payments"][seat["affordable"][str(track_id(match, route))]]


def test_dearer_ways_spend_one_more_locomotive_each_and_keep_a_coloured_card():
    match = stacked(["red", "red", LOCO, LOCO] + ["blue"] * 4 + PLAIN_ROW)
    assert ways(match, "Denver-Santa Fe") == {
        "cheapest": [{"red": 2}, {LOCO: 2}],
        "dearer": [{"red": 1, LOCO: 1}],
    }
    routes = "Denver-Santa Fe", "El Paso-Santa Fe", "Atlanta-Miami"
    first, alike, too_dear = (own(match)["affordable"].get(str(track_id(match, r))) for r in routes)
    assert (alike, too_dear) == (first, None)


@pytest.mark.parametrize("edition", ["europe", "marklin"])
def test_the_ways_listed_are_those_that_the_rules_accept(edition):
    """Of two that differ only in their kind of locomotive, just one is listed."""
    hand = {"red": 4, "blue": 1, LOCO: 2, PLUS_FOUR: 1}
    numbers = product(*(range(held + 1) for held in hand.values()))
    every = [{card: n for card, n in zip(hand, some, strict=True) if n} for some in numbers]

    def coloured(payments):
        return sorted([(c, n) for c, n in way.items() if c in CARD_COLOURS] for way in payments)

    for track in editions.load(edition).board.tracks:
        price = track_price(track)
        listed = [*price.cheapest(hand), *price.dearer(hand)]
        exact = (way for way in every if sum(way.values()) == track.length)
        lawful = [way for way in exact if why_unpaid(track, way) is None]
        assert all(way in lawful for way in listed)
        assert list(map(tuple, coloured(listed))) == sorted(set(map(tuple, coloured(lawful))))


def test_a_tunnel_is_not_offered_the_cards_already_laid():
    hands = ["red", LOCO, "red", "red"] + ["blue"] * 4
    match = stacked(hands + PLAIN_ROW + ["red", "blue", "blue"], "europe")
    match = do(match, "claim", route=["Sarajevo", "Sofia"], cards={"red": 1, LOCO: 1})
    assert own(match)["tunnel_payments"] == {"cheapest": [{"red": 1}], "dearer": []}
    assert own(match, "blue")["tunnel_payments"] is None


def test_a_seat_is_told_which_tracks_no_cards_would_buy():
    match = stacked(["red"] * 4 + ["blue"] * 4 + PLAIN_ROW, trains=5)
    match = do(match, "claim", route=["Dallas", "Houston"], cards={"red": 1})
    beside, five_long = track_id(match, "Dallas-Houston", 1), track_id(match, "Atlanta-Miami")
    red, blue = own(match, "red"), own(match, "blue")
    assert red["closed"] == blue["closed"] == [beside]
    assert (five_long in red["too_long"], five_long in blue["too_long"]) == (True, False)
    assert str(beside) not in blue["affordable"]


def test_a_face_up_locomotive_may_be_taken_first_but_not_second():
    match = stacked(["red"] * 8 + ["blue", LOCO, "green", "white", "black"])
    assert table(match)["may_take"] == [1, 2, 3, 4, 5]
    assert table(do(match, "draw"))["may_take"] == [1, 3, 4, 5]
