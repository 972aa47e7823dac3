from dataclasses import replace

import pytest

from companion import editions
from companion.errors import Illegal, Malformed
from companion.rules.cards import cards_of
from companion.rules.corrections import Remove
from companion.rules.pile import Pile
from companion.rules.ticket_to_ride.dealt.prices import payments
from companion.rules.ticket_to_ride.dealt.supply import Supply
from companion.rules.views import public_view
from tests.games import figures, play
from tests.rules.dealt.chance import deal, do, stacked_shuffle

LOCO = "locomotive"
PLAIN_ROW = ["red", "blue", "green", "white", "black"]


def stacked(top, edition="north-america", **options):
    """Both players have kept their first tickets. `top` is two hands, the row, then the deck."""
    match = deal(edition, shuffle=stacked_shuffle(top, edition), **options)
    while match.dealer.to_move(match.state) and match.status.turn is None:
        if public_view(match)["dealt"]["names_a_mix"] and not own(match)["offer"]:
            match = do(match, "name-mix", mix={"long": 2, "short": 2})
        match = do(match, "keep", tickets=[1, 2])
    return match


def own(match, player=None):
    return match.game.secrets(match.state, player or match.dealer.to_move(match.state)[0])


def table(match):
    return public_view(match)["dealt"]


@pytest.mark.parametrize(
    ("edition", "cards", "first", "keep", "later"),
    [
        ("north-america", 110, 3, 2, 3),
        ("usa-1910", 110, 3, 2, 3),
        ("usa-1910-mega", 110, 5, 3, 4),
        ("usa-1910-big-cities", 110, 4, 2, 4),
        ("europe", 110, 4, 2, 3),
        ("marklin", 108, 4, 2, 4),
    ],
)
def test_each_box_deals_its_own_numbers(edition, cards, first, keep, later):
    match = deal(edition)
    assert (len(match.setup.options["shuffle"]["cards"]), figures(match, "cards")) == (
        cards,
        [4, 4],
    )
    assert (len(own(match)["offer"]), match.status.turn) == (first, None)
    with pytest.raises(Illegal, match=f"at least {keep}"):
        do(match, "keep", tickets=list(range(1, keep)))
    with pytest.raises(Illegal, match="everyone has chosen"):
        do(match, "draw")
    for _ in range(2):
        match = do(match, "keep", tickets=list(range(1, keep + 1)))
    drawn = own(do(match, "draw-tickets"))
    assert (len(drawn["offer"]), drawn["keep"]) == (later, 1)


def test_returned_tickets_go_under_the_pile_except_europes_first():
    match = deal()
    returned = match.state.offers["red"][2]
    assert do(match, "keep", tickets=[1, 2]).state.piles[""][-1] == returned
    europe = deal("europe")
    assert [ticket.deck for ticket in europe.state.offers["red"]] == ["long"] + ["short"] * 3
    assert table(do(europe, "keep", tickets=[1, 2]))["ticket_piles"] == {"short": 34}


def test_the_printed_marklin_rules_name_their_mix_before_drawing():
    match = deal("marklin-printed")
    assert (len(match.setup.options["shuffle"]["cards"]), own(match)["offer"]) == (118, [])
    with pytest.raises(Illegal, match="mix of 4 tickets"):
        do(match, "name-mix", mix={"long": 3})
    offer = own(do(match, "name-mix", mix={"long": 3, "short": 1}))["offer"]
    assert [ticket["points"] > 11 for ticket in offer] == [True, True, True, False]


def test_taught_tickets_are_dealt_as_taught_and_the_rest_are_labelled():
    match = deal("marklin", facts={"tickets": {"Kiel|Ulm": ["Kiel", "Ulm", 17]}})
    assert ["Kiel", "Ulm", 17, "long"] in match.setup.options["shuffle"]["tickets"]
    assert all(t["stand_in"] != (t["ticket"] == ["Kiel", "Ulm"]) for t in own(match)["offer"])
    assert table(match)["stand_ins"]


def test_a_draw_is_two_cards_and_a_face_up_one_is_replaced_at_once():
    match = do(stacked(["red"] * 8 + PLAIN_ROW + ["yellow", LOCO]), "draw", place=2)
    assert (table(match)["row"][1], match.status.turn) == ("yellow", "red")
    match = do(match, "draw-second")
    assert (own(match, "red")["hand"], match.status.turn) == (
        {"blue": 1, LOCO: 1, "red": 4},
        "blue",
    )


def test_taking_a_locomotive_from_the_row_uses_up_the_turn():
    match = stacked(["red"] * 8 + [LOCO, *PLAIN_ROW[1:], LOCO])
    assert do(match, "draw", place=1).status.turn == "blue"
    with pytest.raises(Illegal, match="cannot be the second"):
        do(do(match, "draw"), "draw-second", place=1)


def test_a_plus_four_is_drawn_like_any_card():
    match = stacked(["red"] * 8 + ["locomotive+4"] * 3 + ["blue"] * 2, "marklin")
    assert table(do(match, "draw", place=1))["step"] == "second-card"


@pytest.mark.parametrize("card", [LOCO, "passenger"])
def test_three_clear_the_row(card):
    match = stacked(["red"] * 8 + [card] * 3 + ["blue"] * 2 + PLAIN_ROW, "marklin-printed")
    assert (table(match)["row"], table(match)["discards"]) == (PLAIN_ROW, 5)


def test_but_not_when_no_legal_row_could_be_laid():
    supply = Supply(Pile((LOCO, LOCO, LOCO, "red", "red", LOCO), "seed")).laid()
    assert supply.row == (LOCO, LOCO, LOCO, "red", "red")


def test_an_empty_deck_is_refilled_from_the_discards_in_an_order_that_the_seed_fixes():
    cards, pile = Pile((9,), "seed").discard(range(1, 7)).draw(3)
    assert (cards, pile.cards, pile.discards) == ((9, 2, 4), (5, 1, 3, 6), ())


def starved(match, row=(None,) * 5):
    """With no card or ticket left to draw, and none in hand."""
    state = replace(
        match.state, supply=Supply(Pile((), "seed"), row), hands={"red": {}, "blue": {}}, piles={}
    )
    return replace(
        match, steps=(*match.steps[:-1], replace(match.steps[-1], after=state)), state=state
    )


def test_a_draw_is_short_when_nothing_else_can_be_taken():
    match = starved(stacked([]), ("red", LOCO, None, None, None))
    assert do(match, "draw", place=1).status.turn == "blue"


def test_players_pass_only_when_they_must_and_then_the_turns_are_over():
    with pytest.raises(Illegal, match="nothing else"):
        do(stacked([]), "pass")
    once = do(starved(stacked([])), "pass")
    assert (once.status.phase, do(once, "pass").status.phase) == ("playing", "reveal")


def test_a_claim_is_paid_from_the_hand():
    match = stacked(["purple"] * 3 + [LOCO] + ["red"] * 4 + PLAIN_ROW)
    route = ["Denver", "Omaha"]
    with pytest.raises(Illegal, match="does not hold"):
        do(match, "claim", route=route, cards={"purple": 4})
    match = do(match, "claim", route=route, cards={"pink": 3, LOCO: 1})
    assert (figures(match), figures(match, "cards"), table(match)["discards"]) == (
        [7, 0],
        [0, 4],
        4,
    )


@pytest.mark.parametrize(
    ("edition", "route", "hand", "ways"),
    [
        ("europe", "Athina-Smyrna", {"red": 2}, []),
        ("europe", "Athina-Smyrna", {"red": 2, LOCO: 2}, [{"red": 1, LOCO: 1}, {LOCO: 2}]),
        ("marklin", "Kiel-Schwerin", {"yellow": 2, "locomotive+4": 1}, []),
        (
            "marklin",
            "Kiel-Rostock",
            {"orange": 3, "locomotive+4": 1, LOCO: 1},
            [{"orange": 3, "locomotive+4": 1}],
        ),
        (
            "north-america",
            "Denver-Santa Fe",
            {"red": 1, "blue": 3, LOCO: 1},
            [{"blue": 2}, {"red": 1, LOCO: 1}],
        ),
    ],
)
def test_the_ways_to_pay(edition, route, hand, ways):
    assert payments(hand, editions.load(edition).board.find(route.split("-"))[0]) == ways


@pytest.fixture
def digging():
    match = stacked(
        ["red"] * 3 + [LOCO] + ["blue"] * 4 + PLAIN_ROW + ["red", LOCO, "blue"], "europe"
    )
    return do(match, "claim", route=["Sarajevo", "Sofia"], cards={"red": 2})


def test_a_tunnel_costs_one_more_for_each_match_or_locomotive_turned_up(digging):
    ways = {"cheapest": [{"red": 1, LOCO: 1}], "dearer": []}
    assert (figures(digging), own(digging)["tunnel_payments"]) == ([0, 0], ways)
    with pytest.raises(Illegal, match="2 more cards"):
        do(digging, "tunnel", cards={"red": 1})
    dug = do(digging, "tunnel", cards={"red": 1, LOCO: 1})
    assert (figures(dug), table(dug)["discards"]) == ([2, 0], 7)


def test_giving_it_up_keeps_the_cards_and_loses_the_turn(digging):
    match = do(digging, "tunnel")
    assert (figures(match, "cards"), match.status.turn, match.status.owners) == ([4, 4], "blue", {})


def test_stations_cost_one_card_and_then_two_of_a_colour():
    match = do(
        stacked(["red", "red", "blue", "green"] + ["white"] * 4 + PLAIN_ROW, "europe"),
        "station",
        city="Roma",
        cards={"blue": 1},
    )
    match = do(do(match, "draw"), "draw-second")
    assert own(match)["station_payments"] == {"cheapest": [{"red": 2}], "dearer": []}
    assert figures(match, "station_cost") == [2, 1]
    with pytest.raises(Illegal, match="2 cards of one colour"):
        do(match, "station", city="Riga", cards={"red": 1, "green": 1})


def test_a_passenger_pays_a_card_for_an_opponents_track():
    hands = ["yellow", "passenger", "red", "red"] + ["red"] * 4
    match = do(
        stacked(hands + PLAIN_ROW, "marklin-printed"),
        "claim",
        route=["Konstanz", "Lindau"],
        cards={"yellow": 1},
    )
    match = do(match, "place-passenger", "white", city="Lindau")
    match = do(match, "claim", route=["Lindau", "Ulm"], cards={"red": 2})
    assert own(do(match, "move-passenger", path=["Lindau", "Ulm"]), "white")["hand"] == {"red": 2}


def test_undo_takes_back_the_whole_turn_and_does_not_reshuffle():
    start = stacked([])
    drawn = do(do(start, "draw"), "draw-second")
    undone = drawn.amend(*Remove(entry=cards_of(drawn).entered_last().id).entries(drawn))
    assert undone.state == start.state


def test_game_of_trains_deals_its_opening_and_labels_stand_in_abilities():
    match = deal("game-of-trains", 3, facts={"abilities": {"5": "protect"}})
    assert (figures(match, "cards"), table(match)["deck"]) == ([1, 2, 3], 84 - 21 - 6)
    assert public_view(match)["abilities"]["5"] == "protect"
    assert sorted({*range(1, 85)} - {5}) == table(match)["stand_in_cards"]
    with pytest.raises(Illegal, match="not one of those drawn"):
        do(match, "open", position=1, card=own(match, "blue")["hand"][0])


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"dealt": True}, "needs the “shuffle”"),
        ({"computers": {"red": "easy"}}, "need a dealt game"),
        ({"dealt": True, "shuffle": {"cards": ["red"], "tickets": [], "seed": "s"}}, "train cards"),
    ],
)
def test_a_record_that_cannot_be_dealt(options, why):
    with pytest.raises(Malformed, match=why):
        play(**options)
