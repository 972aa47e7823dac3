"""A player's card and then their tickets, with no phone."""

import pytest

from companion import editions
from companion.workshop.plan import Parts
from tests.evening import Evening
from tests.games import FINISH, SIXES, claim, claims, end_turn

REVEAL = {"do": "reveal"}
SHORT, LONG, REVISED, FOREIGN = (f"0400000000000{n}" for n in range(4))
VALUES = {
    SHORT: ("north-america", "north-america|Denver|El Paso|4"),
    LONG: ("north-america", "north-america|Los Angeles|Miami|20"),
    REVISED: ("usa-1910-mega", "north-america|Los Angeles|Miami|19"),
    FOREIGN: ("europe", "europe|Berlin|Roma|9"),
}


class Tickets(Evening):
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        super().__init__(folder, Parts(reader=True))
        self.rig.comes_wired = True
        for uid in VALUES:
            self.enrol(uid, uid)

    def enrol(self, like, uid, **how):
        edition, value = VALUES[like]
        (sticker,) = (s for s in editions.load(edition).stickers.every() if s.value == value)
        self.host.hardware.enrolment.enrol_sticker(sticker, **how)
        self.tap(uid)

    def taps(self, *uids):
        for uid in uids:
            self.tap(uid)

    def held(self, colour):
        match = self.host.table.referee.match
        return [ticket["points"] for ticket in match.game.secrets(match.state, colour)["tickets"]]


@pytest.fixture
def table(tmp_path):
    table = Tickets(tmp_path)
    yield table
    table.store.close()


@pytest.mark.parametrize("actions", [[], [REVEAL]])
def test_each_player_taps_their_card_and_then_their_tickets(table, actions):
    table.start(*actions)
    table.restart()
    table.taps("red", SHORT, LONG)
    assert table.said == "Red entered a ticket: 2 since their card."
    table.taps("blue", REVISED)
    assert (table.held("red"), table.held("blue")) == ([4, 20], [19])
    assert "refused" not in table.rig.sounds


def test_nothing_public_differs_by_ticket(tmp_path):
    def seen(*tickets):
        table = Tickets(tmp_path / "".join(tickets))
        table.start(claim("red", "Denver-Santa Fe"), claim("red", "Santa Fe-El Paso"))
        story = []
        for uid in tickets[0], "red", tickets[0], tickets[1], "blue", tickets[2]:
            table.tap(uid)
            story.append((table.state, table.rig.scene, list(table.rig.sounds)))
        table.store.close()
        return story

    assert seen(SHORT, SHORT, SHORT) == seen(LONG, REVISED, SHORT)


@pytest.mark.parametrize(
    "between",
    [
        lambda table: table.advance(8),
        lambda table: table.tap("green"),
        lambda table: table.tap("04ffffffffffff"),
        lambda table: table.tap(FOREIGN),
        lambda table: table.restart(),
    ],
)
def test_tickets_never_go_to_an_earlier_player(table, between):
    table.start(REVEAL)
    table.taps("red", SHORT)
    between(table)
    table.tap(LONG)
    assert (table.held("red"), "player card first" in table.said) == ([4], True)


@pytest.mark.parametrize("settled", [1.5, 0])
def test_the_opening_tap_leaves_a_waiting_track_to_its_owner(table, settled):
    table.start()
    table.place("Denver-Omaha", wait=settled)
    table.tap("red", wait=settled)
    table.tap(SHORT)
    assert (table.waiting, table.totals, table.held("red")) == (["Denver-Omaha"], [0, 0], [4])
    table.tap("blue")
    assert table.totals == [0, 7]


def test_the_opening_tap_leaves_no_choice_of_tracks_open(table):
    table.start()
    table.place("Denver-Omaha", "Denver-Santa Fe")
    table.tap("red")
    assert table.question("which")
    table.tap(SHORT)
    assert not table.question("which")


def test_the_opening_tap_costs_no_turn(table):
    table.start(turns="strict")
    table.taps("red", SHORT, LONG)
    assert table.state["turn"] == "red"
    assert any("not count as a turn" in notice["text"] for notice in table.state["notices"])
    table.tap("red")
    assert (table.state["turn"], table.held("red")) == ("blue", [4, 20])


def test_the_opening_tap_does_not_end_the_final_round(table):
    table.start(*claims("red", *SIXES, "Denver-Santa Fe"), end_turn("blue"))
    table.taps("red", SHORT)
    assert (table.state["phase"], table.state["owed"]) == ("final-round", ["red"])


def test_a_turn_stands_if_the_game_has_moved_on_or_the_ticket_is_late(table):
    table.start()
    table.play("red", "Denver-Omaha")
    table.phone("act", claim("blue", "Denver-Santa Fe"))
    table.tap(SHORT)
    table.play("blue", "Denver-Helena")
    table.advance(8)
    table.tap(LONG)
    assert (table.totals, table.held("red"), table.held("blue")) == ([7, 9], [4], [])


def test_a_finished_game_takes_no_tickets(table):
    table.start(FINISH)
    table.taps("red", SHORT)
    assert (table.held("red"), "finished" in table.said) == ([], True)


def test_enrolment_does_not_say_what_a_sticker_means_and_can_reuse_or_copy_it(table):
    table.enrol(SHORT, LONG)
    assert "already a game’s sticker" in table.host.hardware.visits.current.problem
    table.enrol(SHORT, LONG, reuse=True, copy=True)
    table.start()
    table.taps("red", SHORT, "blue", LONG)
    assert (table.held("red"), table.held("blue")) == ([4], [4])


@pytest.mark.parametrize("edition", editions.ids())
def test_every_listed_sticker_is_known_again_by_its_value(edition):
    game = editions.load(edition)
    stickers = list(game.stickers.every())
    assert len({sticker.value for sticker in stickers}) == len(stickers) > 0
    assert [game.stickers.find(s.kind, s.value, None) for s in stickers] == stickers


def test_a_claim_taken_back_by_a_sticker_is_named_and_asked_about_until_it_has_an_owner(table):
    table.start()
    table.play("red", "Denver-Omaha")
    table.tap(SHORT)
    assert any("Denver–Omaha is waiting again" in n["text"] for n in table.state["notices"])
    assert table.question("whose")["urgent"]
    table.restart()
    table.answer("whose", "red")
    assert (table.totals, table.held("red")) == ([7, 0], [4])


def test_a_claim_whose_trains_were_knocked_off_is_not_taken_back(table):
    table.start()
    table.play("red", "Denver-Omaha")
    table.lift("Denver-Omaha")
    table.tap(SHORT)
    assert (table.totals, table.held("red")) == ([7, 0], [4])
