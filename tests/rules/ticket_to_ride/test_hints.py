"""Ways against brute force, and what a player is told of their tickets."""

from itertools import combinations, product
from random import Random

import pytest

from companion import editions
from companion.computers.selfplay import sample_record
from companion.rules.board import Track
from companion.rules.record import Record, play_record
from companion.rules.ticket_to_ride import hints
from companion.rules.ticket_to_ride.network import Network
from companion.rules.ticket_to_ride.routes import Means, cheapest
from tests.crowded import crowded_europe, hubs
from tests.games import SIXES, claim, claims, hold, play

CITIES = "abcdef"


def subsets(things):
    return (c for size in range(len(things) + 1) for c in combinations(things, size))


def random_means(dice):
    piles = [], [], []
    for number, ends in enumerate(dice.sample(list(combinations(CITIES, 2)), 9)):
        dice.choices(piles, (1, 2, 3))[0].append(Track(number, *ends, 1, dice.randint(1, 6), "red"))
    countries = frozenset(dice.sample(CITIES, dice.randint(0, 2)))
    cities = [city for city in CITIES if city not in countries]
    stations = frozenset(dice.sample(cities, dice.randint(0, 2)))
    return Means(
        countries,
        held=tuple(piles[0]),
        free=tuple(piles[1]),
        lendable=tuple(piles[2]),
        trains=dice.choice([None, 3, 8]),
        turns=dice.choice([None, None, 0, 1]),
        stations=stations,
        sites=frozenset(dice.sample(cities, 3)) - stations,
        unbuilt=dice.randint(0, 2),
    )


def brute_force(means):
    """The least (new stations, trains) of every choice of claims, stations and loans."""
    costs = []
    for claimed, built in product(subsets(means.free), subsets(sorted(means.sites))):
        trains = sum(track.length for track in claimed)
        limits = (trains, means.trains), (len(claimed) + len(built), means.turns)
        if len(built) > means.unbuilt or any(most is not None and n > most for n, most in limits):
            continue
        offers = [
            [None, *(track for track in means.lendable if city in track.route)]
            for city in (*means.stations, *built)
        ]
        networks = (
            Network([*means.held, *claimed, *filter(None, loans)], means.countries)
            for loans in product(*offers)
        )
        if any(network.joins("a", "b") for network in networks):
            costs.append((len(built), trains))
    return min(costs, default=None)


def test_the_cheapest_way_agrees_with_brute_force():
    for seed in range(500):
        means = random_means(Random(seed))
        way = cheapest("a", "b", means)
        assert (way and way.cost[:2]) == brute_force(means), seed
        if way:
            assert Network(way.tracks, means.countries).joins("a", "b")
            assert set(way.gap) <= set(means.free)


def told(*actions, **setup):
    match = play(*actions, **setup)
    return match.game.secrets(match.state, "red")


def hint(*actions, **setup):
    return told(*actions, **setup)["tickets"][-1]["hint"]


SHORT = hold("red", "Denver-El Paso")
HALF = claim("red", "Denver-Santa Fe")
WALL = claims("blue", "Vancouver-Calgary", "Vancouver-Seattle")


@pytest.mark.parametrize(
    ("actions", "options", "status", "trains"),
    [
        ([SHORT], {}, "open", 4),
        ([SHORT, HALF], {}, "open", 2),
        ([SHORT, HALF, claim("red", "Santa Fe-El Paso")], {}, "joined", 0),
        ([SHORT, HALF, claim("blue", "Santa Fe-El Paso")], {}, "open", 6),
        ([hold("red", "Seattle-New York")], {"trains": 10}, "no-trains", 0),
        ([SHORT, HALF, {"do": "reveal"}], {}, "no-turns", 0),
        ([SHORT, HALF, *claims("blue", *SIXES, "Boston-New York")], {}, "open", 2),
        ([SHORT, *claims("blue", *SIXES, "Boston-New York")], {}, "no-turns", 0),
        ([hold("red", "Vancouver-Seattle", points=1), *WALL], {}, "cut-off", 0),
        ([hold("red", "Vancouver-Seattle", points=1), *WALL], {"doubles": "open"}, "open", 1),
    ],
)
def test_how_a_ticket_stands(actions, options, status, trains):
    found = hint(*actions, **options)
    assert (found["status"], found["trains"]) == (status, trains)


def test_a_station_lends_one_track_and_one_more_can_be_built():
    def station(city):
        return {"do": "station", "player": "red", "city": city}

    def loans(*actions):
        found = hint(*wall, *actions, edition="europe")
        return found["status"], [(s["build"], s["in_use"]) for s in found["stations"]]

    wall = claims("blue", "Lisboa-Madrid", "Lisboa-Cadiz")
    first, second = (hold("red", f"Lisboa-{city}", points=5) for city in ("Madrid", "Cadiz"))
    assert loans(first) == ("open", [(True, False)])
    assert loans(station("Lisboa"), first) == ("joined", [(False, False)])
    spent = [station(city) for city in ("Lisboa", "Roma", "Wien")]
    cut = claim("blue", "Madrid-Cadiz")
    assert loans(cut, *spent, first | {"points": 9}, second) == ("open", [(False, True)])


def test_the_true_score_rests_on_nobody_elses_tickets():
    mine = [SHORT, HALF, claim("red", "Santa Fe-El Paso"), claim("blue", "Boston-New York")]
    alone = told(*mine, edition="usa-1910-mega")
    theirs = [hold("blue", "Boston-New York", points=2), hold("blue", "Denver-El Paso")]
    assert told(*mine, *theirs, edition="usa-1910-mega") == alone
    assert alone["score"]["total"] == 8
    assert set(alone["score"]["leaves_out"]) == {"longest-path", "tickets-completed"}


def test_the_table_can_turn_hints_off():
    assert told(SHORT, hints=False) == {"tickets": [{"ticket": ["Denver", "El Paso"], "points": 4}]}


def standing(match):
    return [ticket["hint"] for ticket in match.game.secrets(match.state, "red")["tickets"]]


def test_stations_at_three_hubs_in_a_row_are_searched_to_the_end():
    # A station lends only one track, so each hub is entered by its long free one.
    (across,) = standing(hubs(tickets=1))
    assert (across["status"], across["trains"]) == ("open", 1 + 3 * 6 + 1)
    assert [station["city"] for station in across["stations"]] == ["Hub A", "Hub B", "Hub C"]


def test_hints_say_when_their_search_is_cut_short_and_a_real_hand_is_not():
    assert "unknown" not in {hint["status"] for hint in standing(crowded_europe(0, 12, 0))}
    first, *_, last = standing(crowded_europe(0, 200, 0))
    assert first["status"] != "unknown"
    assert (last["status"], last["path"]) == ("unknown", [])


@pytest.mark.parametrize("edition", ["north-america", "europe", "marklin"])
def test_hints_kept_from_an_earlier_turn_are_as_good_as_a_new_search(edition):
    game, dice = editions.load(edition), Random(1)
    record = sample_record(game, seed=1, players=3 if edition == "marklin" else 5)
    record["actions"].sort(key=lambda action: action["do"] != "hold")
    match = play_record(Record(**record), lambda _: game)
    states = [move.before for move in match.moves() if move.action.do != "hold"]
    # Now and then a turn is taken back.
    states = [s for n, now in enumerate(states) for s in (now, states[n - (dice.random() < 0.2)])]
    for colour in match.setup.colours:
        kept = [game.secrets(state, colour) for state in states]
        for state, secrets in zip(states, kept, strict=True):
            hints._latest.clear()
            afresh = game.secrets(state, colour)
            assert secrets["score"] == afresh["score"]
            for old, new in zip(secrets["tickets"], afresh["tickets"], strict=True):
                assert worth(old["hint"]) == worth(new["hint"])
                check_way(state, colour, old)


def worth(hint):
    return hint["status"], hint["trains"], [station["build"] for station in hint["stations"]]


def check_way(state, colour, ticket):
    hint, board = ticket["hint"], state.board
    if hint["path"]:
        way = Network([board.tracks[track] for track in hint["path"]], board.countries)
        assert way.joins(*ticket["ticket"])
    borrowed = {station["track"] for station in hint["stations"]}
    for track in set(hint["path"]) - borrowed:
        assert state.owners.get(track) == (None if track in hint["needs"] else colour)
