"""Corrections made together, and the record held against a photo."""

from collections import Counter
from random import Random

import pytest

from companion import editions
from companion.computers.selfplay import deal
from companion.errors import Illegal, Malformed
from companion.rules.comparison import Seen
from companion.rules.corrections import Insert, Remove, Replace, Together
from companion.rules.game import Phase
from companion.rules.log import Entry, Kind
from companion.rules.match import Conflict
from companion.rules.photo_check import Check, findings
from companion.rules.record import write_record
from companion.rules.views import history
from tests.games import FINISH, FOUR, SIXES, claim, claims, end_turn, figures, play, replay

THREE = ("red", "blue", "green")
NEARLY_OUT = [*SIXES, "Atlanta-Nashville"]


def track(match, route):
    """ "Dallas-Houston#2" is the second of two."""
    cities, _, number = route.partition("#")
    return match.game.board.find(cities.split("-"), None, int(number or 1))[0].id


def photo(match, doubted=(), stations=None, **routes):
    owners = {track(match, route): colour for colour in routes for route in routes[colour]}
    doubts = [track(match, route) for route in doubted]
    return Seen(owners=owners, stations=stations or {}, doubted_tracks=doubts)


def listed(match, seen, **more):
    found = findings(match, Check(seen=seen), **more).differences
    return [(d.recorded, d.seen, d.accepted) for d in found]


def accept_all(match, seen, ending=None):
    choices = {d.id: True for d in findings(match, Check(seen=seen)).differences}
    return findings(match, Check(seen=seen, choices=choices, ending=ending))


def made(match, found):
    return match.amend(*Together(**found.correction).entries(match))


def test_corrections_made_together_are_judged_by_their_end():
    match = play(claim("red", "Denver-Omaha"), claim("blue", "El Paso-Houston"))
    swap = (
        Replace(entry=1, action=claim("red", "El Paso-Houston")),
        Replace(entry=2, action=claim("blue", "Denver-Omaha")),
    )
    with pytest.raises(Conflict):
        match.amend(*swap[0].entries(match))
    swapped = match.amend(*Together(fixes=swap).entries(match))
    assert figures(swapped) == [15, 7]
    assert Together(fixes=swap).words(match, swapped) == (
        "Put right. Corrected: Red claimed El Paso–Houston for 15 points. "
        "Corrected: Blue claimed Denver–Omaha for 7 points."
    )
    with pytest.raises(Illegal, match="cannot finish"):
        Together(fixes=(Remove(entry=1), Insert(action=FINISH))).entries(match)


def test_only_new_claims_are_accepted_unasked():
    match = play(*claims("red", *SIXES[:3]))
    seen = photo(match, red=[SIXES[0], SIXES[3]], blue=[SIXES[1]])
    assert Counter(listed(match, seen)) == Counter(
        [(None, "red", True), ("red", "blue", False), ("red", None, False)]
    )
    assert figures(made(match, findings(match, Check(seen=seen)))) == [60, 0]
    found = accept_all(match, seen)
    assert [player["total"] for player in found.preview.after["players"]] == [30, 15]
    assert found.preview.text == "Put right from a photo: 2 moves added and 2 moves taken back."
    assert [line["changes"] for line in history(made(match, found))] == [[], ["photo"], ["photo"]]


def test_the_other_track_of_a_double_route_is_no_difference():
    match = play(claim("red", "Dallas-Houston", track=1), seats=FOUR)
    assert listed(match, photo(match, red=["Dallas-Houston#2"])) == []
    both = photo(match, blue=["Dallas-Houston#1"], red=["Dallas-Houston#2"])
    assert listed(match, both) == [(None, "blue", True)]
    assert figures(made(match, accept_all(match, both))) == [1, 1, 0, 0]


def test_a_doubted_place_is_no_difference():
    match = play(claim("red", "Dallas-Houston", track=1), claim("red", SIXES[0]))
    seen = photo(match, blue=SIXES[:2], doubted=["Dallas-Houston#2", *SIXES[:2]])
    assert listed(match, seen) == []


def test_a_new_claim_goes_on_the_track_that_is_waiting():
    match = play()
    waiting = track(match, "Dallas-Houston#2")
    found = findings(match, Check(seen=photo(match, red=["Dallas-Houston#1"])), [waiting])
    assert made(match, found).status.owners == {waiting: "red"}


def test_stations_are_compared():
    built = [{"do": "station", "player": "red", "city": city} for city in ("Wien", "Roma")]
    match = play(*built, edition="europe")
    stations = {"Wien": "blue", "Paris": "red"}
    assert made(match, accept_all(match, Seen(stations=stations))).status.stations == stations
    assert listed(match, Seen(stations={"Roma": "red"}, doubted_cities=["Wien"])) == []


def test_what_the_rules_refuse_is_a_conflict():
    match = play()
    found = accept_all(match, photo(match, red=["Dallas-Houston#1"], blue=["Dallas-Houston#2"]))
    assert "Dallas–Houston is closed" in found.conflict
    assert (len(found.differences), found.correction) == (2, None)


@pytest.mark.parametrize(
    "seen", [Seen(owners={100: "red"}), Seen(owners={1: "green"}), Seen(stations={"Oz": "red"})]
)
def test_a_photo_of_another_game_is_refused(seen):
    with pytest.raises(Malformed):
        findings(play(), Check(seen=seen))


@pytest.mark.parametrize(("turns", "owed"), [("free", ("green", "red", "blue")), ("strict", THREE)])
def test_running_out_of_trains_asks_about_the_final_round(turns, owed):
    match = play(seats=THREE, turns=turns)
    seen = photo(match, blue=NEARLY_OUT, red=["Denver-Omaha"])
    found = accept_all(match, seen)
    assert (found.nearly_out, found.correction) == (("blue",), None)
    assert made(match, accept_all(match, seen, "played")).status.phase is Phase.REVEAL
    started = made(match, accept_all(match, seen, "start"))
    assert (started.status.phase, started.status.owed) == (Phase.FINAL_ROUND, owed)
    over = started.amend(*(Entry(Kind.ADD, end_turn(colour)) for colour in owed))
    assert over.status.phase is Phase.REVEAL


def test_taking_such_a_claim_back_takes_back_its_final_round():
    match = play()
    started = made(match, accept_all(match, photo(match, red=NEARLY_OUT), "start"))
    assert started.amend(*Remove(entry=1).entries(started)).status.phase is Phase.PLAYING


def test_a_tally_has_no_final_round():
    match = play(turns="tally")
    assert (
        made(match, accept_all(match, photo(match, red=NEARLY_OUT))).status.phase is Phase.PLAYING
    )


def test_the_final_round_stands_when_the_claim_that_began_it_was_on_another_route():
    match = play(*claims("red", *NEARLY_OUT), end_turn("blue"), seats=THREE)
    after = made(match, accept_all(match, photo(match, red=[*SIXES, "Dallas-Houston"])))
    assert after.status.owed == match.status.owed == ("green", "red")
    assert made(match, accept_all(match, photo(match, red=SIXES))).status.phase is Phase.PLAYING


def test_a_dealt_or_finished_game_only_lists_its_differences():
    dealt = deal(editions.load("north-america"), ["easy", "easy"], seed=1)
    for match, words in (dealt, "only Undo"), (play(FINISH), "reopen"):
        found = accept_all(match, photo(match, red=SIXES[:1]))
        assert words in found.locked
        assert ([d.accepted for d in found.differences], found.correction) == ([False], None)


def played_on(match, dice, tries):
    for _ in range(tries):
        status, board = match.status, match.game.board
        colour = status.turn or dice.choice(status.owed or match.setup.colours)
        action = dice.choice(
            [
                end_turn(colour),
                {"do": "station", "player": colour, "city": dice.choice(board.cities).name},
                *[match.tracks.placement(dice.choice(board.tracks), colour).plain()] * 4,
            ]
        )
        try:
            match = match.amend(Entry(Kind.ADD, action))
        except (Illegal, Malformed):
            continue
    return match


def true_board(match, dice, setup):
    """A lawful board that has most of what the record has, and some more."""
    record = write_record(match)["actions"]
    kept = [a for a in record if a["do"] in ("claim", "station") and dice.random() < 0.8]
    truth = play(**setup | {"turns": "tally"})
    for action in dice.sample(kept, len(kept)):
        colour = action["player"] if dice.random() < 0.9 else dice.choice(setup["seats"])
        try:
            truth = truth.amend(Entry(Kind.ADD, action | {"player": colour}))
        except (Illegal, Malformed):
            continue
    return played_on(truth, dice, dice.randrange(8))


def holdings(match):
    tracks, status = match.game.board.tracks, match.status
    return {(frozenset(tracks[t].route), c) for t, c in status.owners.items()}, status.stations


@pytest.mark.parametrize("seed", range(60))
def test_accepting_everything_makes_the_record_the_board_and_costs_no_turn(seed):
    dice = Random(seed)
    setup = {
        "edition": dice.choice(["north-america", "europe"]),
        "seats": FOUR[: dice.randint(2, 4)],
        "turns": dice.choice(["free", "strict", "strict", "tally"]),
        "trains": dice.choice([8, 15]),
    }
    match = play(**setup)
    for _ in range(5):
        match = played_on(match, dice, dice.randrange(7))
        truth, before = true_board(match, dice, setup), match.status
        seen = Seen(owners=truth.status.owners, stations=truth.status.stations)
        ending = dice.choice(["start", "start", "played"])
        found = accept_all(match, seen, ending)
        assert found.conflict is None
        match = made(match, found) if found.differences else match
        after = match.status
        assert holdings(match) == holdings(truth)
        assert figures(match) == figures(truth)
        assert replay(write_record(match)).status == after
        assert after.turn == (before.turn if after.phase.has_turns else None)
        out = setup["turns"] != "tally" and min(figures(truth, "trains_left")) <= 2
        if before.phase is Phase.REVEAL or (
            out and (before.phase, ending) == ("playing", "played")
        ):
            assert after.phase is Phase.REVEAL
        elif out:
            assert sorted(after.owed) == sorted(before.owed or setup["seats"])
        else:
            assert after.phase is Phase.PLAYING
