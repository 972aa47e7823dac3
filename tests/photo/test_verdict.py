"""How the classifier's chances and the rules make owners and doubts."""

from random import Random

import numpy as np
import pytest

from companion.photo.plan import plan_of
from companion.photo.reading import Doubt, Known
from companion.photo.verdict import judge
from tests.photo.boards import AMERICA, EUROPE, laid_out, track

# Nothing, the seven colours, and hidden.
LETTERS = ".rbgykwp?"
LETTER = {None: ".", "red": "r", "blue": "b", "green": "g", "yellow": "y", "black": "k"}


def chances(seen):
    """A letter is seen clearly. A dictionary gives the chance of several."""
    shares = seen if isinstance(seen, dict) else {seen: 1}
    return [shares.get(letter, 0) for letter in LETTERS]


def verdict(edition, tracks, cities=None, **known):
    plan, cities = plan_of(edition.board), cities or {}
    spaces = [s for t in edition.board.tracks for s in tracks.get(t.id, "." * t.length)]
    spaces += [cities.get(city.name, ".") for city in edition.board.cities]
    return judge(np.float32([chances(s) for s in spaces]), plan, edition, Known(**known))


def read(route, *lanes, others=None, **known):
    ids = [track(AMERICA, route, number + 1).id for number in range(len(lanes))]
    tracks, _ = verdict(AMERICA, (others or {}) | dict(zip(ids, lanes, strict=True)), **known)
    return [(tracks[id_].owner, tracks[id_].doubt) for id_ in ids]


def full(owners, edition=AMERICA):
    return {id_: LETTER[c] * edition.board.tracks[id_].length for id_, c in owners.items()}


@pytest.mark.parametrize("seed", range(10))
def test_a_lawful_board_seen_clearly_is_read_exactly_with_no_doubt(seed):
    edition = Random(seed).choice([AMERICA, EUROPE])
    owners, stations = laid_out(edition, seed)
    cities = {city: LETTER[colour] for city, colour in stations.items()}
    tracks, seen = verdict(edition, full(owners, edition), cities)
    assert {id_: s.owner for id_, s in enumerate(tracks) if s.owner} == owners
    assert {city: s.owner for city, s in seen.items() if s.owner} == stations
    assert not any(sighting.doubt for sighting in [*tracks, *seen.values()])


@pytest.mark.parametrize(
    ("spaces", "owner", "doubt"),
    [
        ("rrrrr.", "red", None),
        ("..g...", None, None),
        ("rr?rrr", "red", None),
        ("rrrr..", "red", Doubt.MIXED),
        ("y....y", None, Doubt.MIXED),
        ("bbbbgg", "blue", Doubt.MIXED),
        ("kk????", "black", Doubt.HIDDEN),
        ("??????", None, Doubt.HIDDEN),
        ([{"?": 0.9, "y": 0.1}] * 6, None, Doubt.HIDDEN),
        ([{"b": 0.6, "g": 0.4}] * 6, "blue", Doubt.UNCLEAR),
    ],
)
def test_a_track_goes_by_all_its_spaces(spaces, owner, doubt):
    assert read("Calgary-Winnipeg", spaces) == [(owner, doubt)]


def test_guesses_are_ranked():
    id_ = track(AMERICA, "Atlanta-Nashville").id
    tracks, _ = verdict(AMERICA, {id_: [{"g": 0.5, "k": 0.3, ".": 0.2}]})
    assert tracks[id_].guesses[:3] == ("green", "black", None)


def test_trains_that_wander_between_parallel_tracks_are_one_claim():
    assert read("Denver-Kansas City", "rrr.", "...r") == [("red", None), (None, None)]
    assert read("Denver-Kansas City", "rrbr", "bbrb") == [("red", None), ("blue", None)]


def test_nobody_owns_both_tracks_without_a_doubt():
    maybe = [{"y": 0.7, ".": 0.3}] * 4
    assert read("Denver-Kansas City", "yyyy", maybe) == [("yellow", None), (None, None)]
    assert read("Denver-Kansas City", "yyyy", "yyyy") == [("yellow", Doubt.UNLAWFUL)] * 2


def test_a_closed_track_in_use_is_doubted():
    lanes = "Denver-Kansas City", "rrrr", "bbbb"
    assert read(*lanes) == [("red", None), ("blue", None)]
    assert read(*lanes, doubles_closed=True) == [("red", Doubt.UNLAWFUL), ("blue", Doubt.UNLAWFUL)]


def test_who_is_playing_settles_a_close_colour_and_doubts_a_stranger():
    players = {"players": ("red", "blue")}
    assert read("Denver-Omaha", [{"b": 0.6, "g": 0.4}] * 4, **players) == [("blue", None)]
    assert read("Denver-Omaha", [{"b": 0.2, "g": 0.8}] * 4, **players) == [("blue", Doubt.UNLAWFUL)]


def test_a_colour_that_is_seen_nowhere_else_needs_more_evidence():
    owners, _ = laid_out(AMERICA, 0, ("red", "blue", "yellow"))
    spaces = [{"g": 0.6, "b": 0.4}]
    assert read("Atlanta-Nashville", spaces)[0][0] == "green"
    assert read("Atlanta-Nashville", spaces, others=full(owners))[0][0] == "blue"


def test_a_player_with_no_trains_left_needs_more_evidence():
    spent, owners = 0, {}
    for first, *_ in AMERICA.board.routes.values():
        if first.route_name != "Helena–Omaha" and spent + first.length <= 45:
            spent, owners[first.id] = spent + first.length, "red"
    lanes, players = ("Helena-Omaha", [{"r": 0.6, ".": 0.4}] * 5), ("red", "blue")
    assert read(*lanes, players=players) == [("red", Doubt.UNCLEAR)]
    assert read(*lanes, others=full(owners), players=players) == [(None, Doubt.UNCLEAR)]


def test_a_fourth_station_needs_more_evidence():
    built, maybe = dict.fromkeys(["Roma", "Paris", "Riga"], "r"), {"Wien": {"r": 0.7, ".": 0.3}}
    assert verdict(EUROPE, {}, maybe)[1]["Wien"].owner == "red"
    stations = verdict(EUROPE, {}, built | maybe)[1]
    assert (stations["Wien"].owner, stations["Wien"].doubt) == (None, Doubt.UNCLEAR)
    assert stations["Roma"].owner == "red"


def test_a_city_at_the_edge_of_something_that_covers_the_board_is_doubted():
    covered = {track(EUROPE, "Cadiz-Madrid").id: "???"}
    stations = verdict(EUROPE, covered, {"Madrid": "b", "Wien": "b"})[1]
    assert {city for city, seen in stations.items() if seen.doubt} == {"Cadiz", "Madrid"}
