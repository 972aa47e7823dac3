"""A person says what is true, and the preview works out the rest."""

from contextlib import suppress
from random import Random

import pytest
from pydantic import TypeAdapter

from companion import editions
from companion.errors import Illegal
from companion.rules.corrections import Correction
from companion.rules.log import Entry, Kind
from companion.rules.match import Match
from companion.rules.preview import preview
from companion.rules.record import Record, play_record
from companion.rules.views import history, public_view
from tests.games import FINISH, SIXES, claim, claims, end_turn, hold, play, record
from tests.rules.test_random_games import board_action, card_action

THREE = ("red", "blue", "green")
# Entries 1 to 8. Red has started the final round.
TRIGGER = claims("red", *SIXES, "Dallas-Houston")
REVEAL = {"do": "reveal"}
parsed = TypeAdapter(Correction).validate_python


def replace(entry, action):
    return {"fix": "replace", "entry": entry, "action": action}


def insert(after, action):
    return {"fix": "insert", "after": after, "action": action}


def together(*fixes):
    return {"fix": "together", "fixes": fixes}


def passenger(player, city):
    return {"do": "place-passenger", "player": player, "city": city}


def marklin(*actions, **options):
    return play(*actions, edition="marklin", seats=("red", "white"), **options)


def look(match, fix):
    return vars(preview(match, parsed(fix)))


def made(match, fix):
    seen = look(match, fix)
    assert seen["conflict"] is None
    return match.amend(*parsed(seen["correction"]).entries(match))


def offered(match, fix):
    return [offer["correction"] for offer in look(match, fix)["offers"]]


def told(match):
    return [line["text"] for line in history(match)]


def test_a_claim_given_to_another_player_takes_its_passenger_along():
    # The passenger would fit Red's earlier claim too, and so could be left behind unnoticed.
    match = marklin(
        *claims("red", "Berlin-Magdeburg", "Berlin-Leipzig"), passenger("red", "Berlin")
    )
    fix = replace(2, claim("white", "Berlin-Leipzig"))
    assert [line["player"] for line in look(match, fix)["changes"]] == ["white", "white"]
    assert public_view(made(match, fix))["passengers"] == {"Berlin": "white"}


def test_a_passenger_that_boarded_late_stays_with_its_own_claim():
    match = marklin(
        claim("red", "Berlin-Leipzig"),
        claim("white", "Berlin-Hamburg"),
        passenger("red", "Leipzig"),
    )
    fixed = made(match, replace(2, claim("red", "Berlin-Hamburg")))
    assert public_view(fixed)["passengers"] == {"Leipzig": "red"}


def test_a_passenger_given_to_another_player_offers_its_claim_too():
    match = marklin(claim("red", "Berlin-Leipzig"), passenger("red", "Berlin"))
    (offer,) = offered(match, replace(2, passenger("white", "Berlin")))
    assert set(made(match, offer).status.owners.values()) == {"white"}


def test_a_claim_of_another_route_keeps_drops_or_moves_its_passenger():
    match = marklin(claim("red", "Berlin-Leipzig"), passenger("red", "Leipzig"))
    kept = made(match, replace(1, claim("red", "Leipzig-Magdeburg")))
    assert public_view(kept)["passengers"] == {"Leipzig": "red"}
    elsewhere = replace(1, claim("red", "Berlin-Magdeburg"))
    seen = look(match, elsewhere)
    assert [part["entry"] for part in seen["dropped"]] == [2]
    assert "passenger in Leipzig” no longer fits" in seen["notes"][0]
    assert public_view(made(match, elsewhere))["passengers"] == {}
    moved = made(match, together(elsewhere, replace(2, passenger("red", "Magdeburg"))))
    assert public_view(moved)["passengers"] == {"Magdeburg": "red"}


def test_a_passenger_that_a_person_placed_wrongly_is_refused_and_not_dropped():
    match = marklin(claim("red", "Berlin-Leipzig"), passenger("red", "Leipzig"))
    fix = together(replace(1, claim("red", "Berlin-Hamburg")), replace(2, passenger("red", "Ulm")))
    assert "boards at an end" in look(match, fix)["conflict"]


def test_a_trip_is_never_given_away_unasked():
    trip = {"do": "move-passenger", "player": "red", "path": ["Leipzig", "Berlin"]}
    match = marklin(claim("red", "Berlin-Leipzig"), passenger("red", "Leipzig"), trip)
    fix = replace(1, claim("white", "Berlin-Leipzig"))
    seen = look(match, fix)
    assert (seen["correction"], seen["culprit"]["id"]) == (None, 3)
    fixed = made(match, together(fix, replace(3, trip | {"player": "white"})))
    assert [line["player"] for line in history(fixed)] == ["white"] * 3


def test_a_claim_and_its_passenger_may_both_be_said_never_to_have_happened():
    match = marklin(claim("red", "Berlin-Leipzig"), passenger("red", "Leipzig"))
    assert told(made(match, together(*({"fix": "remove", "entry": n} for n in (1, 2))))) == []


@pytest.mark.parametrize(("entry", "other"), [(9, 10), (10, 9)])
def test_either_of_two_swapped_last_turns_names_the_other_and_offers_the_swap(entry, other):
    truth = {9: claim("green", "Denver-Omaha"), 10: claim("blue", "Denver-Santa Fe")}
    wrong = claim("blue", "Denver-Omaha"), claim("green", "Denver-Santa Fe")
    match = play(*TRIGGER, *wrong, end_turn("red"), seats=THREE)
    fix = replace(entry, truth[entry])
    assert look(match, fix)["culprit"]["id"] == other
    (swap,) = offered(match, fix)
    true = play(*TRIGGER, *truth.values(), end_turn("red"), seats=THREE)
    assert told(made(match, swap)) == told(true)


def test_a_taken_route_names_the_earlier_claim():
    match = play(claim("red", "Denver-Omaha"), end_turn("red"), claim("blue", "Denver-Helena"))
    assert look(match, replace(3, claim("blue", "Denver-Omaha")))["culprit"]["id"] == 1


def test_three_strict_turns_entered_one_seat_off_are_put_in_seat_order():
    routes = "Denver-Omaha", "Denver-Helena", "Denver-Santa Fe"
    match = play(*map(claim, THREE, routes), seats=THREE, turns="strict")
    fixes = map(replace, (1, 2, 3), map(claim, ("blue", "green", "red"), routes))
    true = play(*map(claim, THREE, (routes[2], *routes[:2])), seats=THREE, turns="strict")
    assert told(made(match, together(*fixes))) == told(true)


@pytest.mark.parametrize("after", [8, 9, 10, 11], ids=["first", "last", "reveal", "ticket"])
@pytest.mark.parametrize("player", ["red", "green"])
def test_a_last_turn_is_added_after_everyone_has_played(player, after):
    match = play(*TRIGGER, end_turn("blue"), REVEAL, hold("red", "Boston-Miami"), seats=THREE)
    fixed = made(match, insert(after, claim(player, "Denver-Santa Fe")))
    assert list(fixed.status.owners.values())[-1] == player
    assert (len(fixed.status.owners), fixed.status.phase) == (9, "reveal")


def test_a_last_turn_is_added_to_a_game_that_its_starter_ended_and_was_scored():
    match = play(*TRIGGER, end_turn("red"), FINISH, seats=THREE)
    fixed = made(match, insert(10, claim("green", "Denver-Santa Fe")))
    assert (fixed.finished, public_view(fixed)["players"][2]["route_points"]) == (True, 2)


@pytest.mark.parametrize("after", [8, 9, 10])
@pytest.mark.parametrize(("player", "entry"), [("blue", 9), ("red", 10)])
def test_an_added_claim_may_replace_a_turn_that_was_only_ended(player, entry, after):
    match = play(*TRIGGER, end_turn("blue"), end_turn("red"))
    fix = insert(after, claim(player, "Denver-Santa Fe"))
    assert look(match, fix)["conflict"]
    assert offered(match, fix) == [replace(entry, fix["action"])]


def test_a_second_last_claim_is_refused_with_no_offer():
    match = play(*TRIGGER, claim("blue", "Denver-Omaha"), end_turn("red"))
    seen = look(match, insert(10, claim("blue", "Denver-Santa Fe")))
    assert (seen["culprit"]["id"], seen["offers"], seen["after"]) == (9, [], None)


def test_a_strict_turn_that_never_happened_may_have_been_a_draw():
    match = play(claim("red", "Denver-Omaha"), end_turn("blue"), turns="strict")
    assert offered(match, {"fix": "remove", "entry": 1}) == [replace(1, end_turn("red"))]


def test_a_strict_turn_out_of_seat_order_offers_the_turns_between():
    match = play(claim("red", "Denver-Omaha"), seats=THREE, turns="strict")
    (offer,) = offered(match, replace(1, claim("green", "Denver-Omaha")))
    assert [line["player"] for line in history(made(match, offer))] == list(THREE)
    (offer,) = offered(match, insert(0, claim("blue", "Denver-Helena")))
    assert [line["player"] for line in history(made(match, offer))] == [*THREE, "red"]


def test_the_starters_last_turn_warns_of_those_who_have_not_played():
    starters = insert(9, claim("red", "Denver-Santa Fe"))
    owed = play(*TRIGGER, end_turn("blue"), seats=THREE)
    assert look(owed, starters)["notes"] == ["Green would have no last turn."]
    assert look(play(*TRIGGER, end_turn("blue"), REVEAL, seats=THREE), starters)["notes"] == []


def test_a_change_of_track_alone_is_told():
    match = play(claim("red", "Dallas-Houston", track=1))
    assert "track 2" in look(match, replace(1, claim("red", "Dallas-Houston", track=2)))["text"]


def true_game(edition, turns, dice):
    """A random game, played until its turns are over."""
    seats = editions.load(edition).box.colours[: dice.randint(2, 5)]
    raw = record(edition=edition, seats=seats, turns=turns, trains=16)
    match = play_record(Record(**raw), editions.load, dice)
    while match.status.phase.has_turns:
        with suppress(Illegal):
            match = match.amend(Entry(Kind.ADD, board_action(match, dice)))
    return match


def as_turns(match):
    """Each turn as a list of its actions, in order. Tickets are left out."""
    turns, latest = [], {}
    for action in (move.action.plain() for move in match.moves()):
        if action["do"] == "place-passenger":
            latest[action["player"]].append(action)
        elif action["do"] != "hold":
            latest[action["player"]] = [action]
            turns.append(latest[action["player"]])
    return turns


def under(colour, turn):
    return [action | {"player": colour} for action in turn]


def a_pair(turns, dice):
    return dice.choice([dice.randrange(len(turns) - 1), len(turns) - 2, len(turns) - 3])


def swapped(turns, dice, board):
    """Two players in a row tapped each other's cards."""
    at = a_pair(turns, dice)
    one, other = turns[at : at + 2]
    turns[at : at + 2] = under(other[0]["player"], one), under(one[0]["player"], other)
    return dice.choice([(at, one), (at + 1, other)])


def crossed(turns, dice, board):
    """Two players were entered in seat order, but each with the other's move."""
    at = a_pair(turns, dice)
    one, other = turns[at : at + 2]
    turns[at : at + 2] = under(one[0]["player"], other), under(other[0]["player"], one)
    return dice.choice([(at, other), (at + 1, one)])


def wrong_player(turns, dice, board):
    at = dice.randrange(len(turns))
    true = turns[at]
    turns[at] = under(dice.choice(turns)[0]["player"], true)
    return at, true


def wrong_route(turns, dice, board):
    at = max(dice.sample(range(len(turns)), 4), key=lambda at: len(turns[at]))
    true, track = turns[at], dice.choice(board.tracks)
    wrong = {"do": "claim", "player": true[0]["player"], "route": track.route}
    # A passenger at the true route's other end would be a second slip, which nothing points to.
    elsewhere = track.b if track.a in true[0].get("route", ()) else track.a
    cities = (part["city"] if part["city"] in track.route else elsewhere for part in true[1:])
    turns[at] = [wrong, *(passenger(wrong["player"], city) for city in cities)]
    return at, true


def only_ended(turns, dice, board):
    at = dice.choice([dice.randrange(len(turns)), len(turns) - 1])
    true = turns[at]
    turns[at] = [end_turn(true[0]["player"])]
    return at, true


def forgotten(turns, dice, board):
    """A last turn was not entered, and somebody said that everyone had played."""
    at = len(turns) - dice.randint(1, 2)
    true = turns.pop(at)
    turns.append([REVEAL])
    return at, true


def logged(start, turns):
    log = [Entry(Kind.ADD, action) for turn in turns for action in turn]
    return Match.open(start.game, start.setup, log)


def table(match):
    """What can be seen on the table."""
    view = public_view(match)
    scores = [(player["total"], player["trains_left"]) for player in view["players"]]
    return view["phase"], view["owners"], view.get("passengers"), scores


def outcomes(match, fix, true):
    """Each game that a person can reach from one statement, with one more touch at most."""
    seen = look(match, fix)
    readings = [fix, *(offer["correction"] for offer in seen["offers"])]
    for part in seen["dropped"]:
        readings += [together(fix, replace(part["entry"], action)) for action in true[1:]]
    return [made(match, each) for each in readings if not look(match, each)["conflict"]]


@pytest.mark.parametrize("edition", ["north-america", "marklin"])
@pytest.mark.parametrize(
    ("slip", "turns"),
    [
        *((slip, "free") for slip in (swapped, wrong_player, wrong_route, only_ended, forgotten)),
        *((slip, "strict") for slip in (crossed, wrong_route, only_ended, forgotten)),
    ],
)
def test_saying_what_was_true_gets_back_to_the_true_game(edition, slip, turns):
    dice, tried = Random(f"{edition} {slip.__name__} {turns}"), 0
    while tried < 8:
        start = true_game(edition, turns, dice)
        entered = as_turns(start)
        truth = logged(start, entered)
        at, true = slip(entered, dice, start.game.board)
        match = logged(start, entered)
        added = slip in (only_ended, forgotten)
        # The table refuses some slips, others change nothing, and a passenger is added separately.
        if match.failure or truth.failure or table(match) == table(truth):
            continue
        if added and len(true) > 1:
            continue
        tried += 1
        entry = sum(map(len, entered[:at])) + 1
        after = dice.choice([entry - 1, match.last_id if slip is forgotten else entry])
        reached = outcomes(
            match, insert(after, true[0]) if added else replace(entry, true[0]), true
        )
        if slip is swapped and table(truth) not in map(table, reached):
            # Nothing in free turns points to the other half of a swap, so it is said too.
            ids = [line["id"] for line in history(match) if line["turn"]]
            claimed = [a for turn in as_turns(truth) for a in turn if a["do"] != "place-passenger"]
            pair = next(n for n, action in enumerate(claimed) if action != entered[n][0])
            both = (replace(ids[n], claimed[n]) for n in (pair, pair + 1))
            reached = [made(match, together(*both))]
        assert table(truth) in map(table, reached)


def any_fix(match, dice):
    """Mostly about the end of the game, where the rules are strictest."""
    moves = list(match.moves())[-dice.choice([4, 12]) :]
    entry, after = dice.choice(moves).id, dice.choice([0, *(move.id for move in moves)])
    action = dice.choice([match.move(entry), dice.choice(moves)]).action.plain()
    if "player" in action:
        action["player"] = dice.choice(match.setup.colours).upper()
    remove, move = (
        {"fix": "remove", "entry": entry},
        {"fix": "move", "entry": entry, "after": after},
    )
    return dice.choice([replace(entry, action)] * 3 + [insert(after, action)] * 2 + [remove, move])


def cards_game(dice):
    match = play(edition="game-of-trains", seats=editions.load("game-of-trains").box.colours[:3])
    while len(match.log) < 20 and not match.finished:
        with suppress(Illegal):
            match = match.amend(Entry(Kind.ADD, card_action(match, dice)))
    return match


@pytest.mark.parametrize("turns", ["free", "strict", "cards"])
def test_whatever_is_said_a_preview_refuses_it_or_shows_what_is_then_made(turns):
    dice, accepted = Random(turns), 0
    for _ in range(5):
        match = cards_game(dice) if turns == "cards" else true_game("marklin", turns, dice)
        for _ in range(30):
            seen = look(match, together(*(any_fix(match, dice) for _ in range(dice.randint(1, 3)))))
            assert bool(seen["conflict"]) != bool(seen["correction"])
            for offer in seen["offers"]:
                made(match, offer["correction"])
            if seen["correction"]:
                accepted += 1
                match = match.amend(*parsed(seen["correction"]).entries(match))
                reopened = Match.open(match.game, match.setup, match.log)
                assert public_view(reopened)["players"] == seen["after"]["players"]
    assert accepted > 5
