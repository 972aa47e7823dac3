"""Dealt games as the first release stored them: two finished, and one in the middle of a draw."""

import shutil
from pathlib import Path

import pytest

from companion.errors import Illegal
from companion.rules.record import write_record
from companion.runtime.archive import add, review
from companion.runtime.host import reopen
from companion.store.summary import result_of
from tests.evening import Evening
from tests.games import replay

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "dealt"
REDS_TOKEN = "L6HVSfzoFVHBqAWFFLsOlEBG55qqBiCB"


@pytest.fixture
def table(tmp_path):
    evening = Evening(shutil.copytree(FIXTURE, tmp_path / "data"))
    yield evening
    evening.store.close()


def test_the_hands_and_piles_are_as_they_were_and_play_goes_on(table):
    seat = table.host.snapshot().secrets(REDS_TOKEN)
    assert seat["hand"] == {"orange": 1, "red": 2, "white": 1}
    assert [t["ticket"] for t in seat["tickets"]] == [["Angora", "Kharkov"], ["Kyiv", "Petrograd"]]
    assert table.state["dealt"]["row"] == ["orange", "green", "locomotive", "green", "black"]
    assert (table.totals, table.state["dealt"]["deck"]) == ([4, 4, 0], 84)
    table.phone("act", {"do": "draw-second", "player": "red", "place": 2}, REDS_TOKEN)
    table.advance(10)
    table.restart()
    assert table.host.snapshot().secrets(REDS_TOKEN)["hand"] == seat["hand"] | {"green": 1}
    assert (table.state["turn"], table.state["warnings"]) == ("blue", [])


@pytest.mark.parametrize("game", [1, 2])
def test_a_finished_one_replays_to_its_result_and_is_recognised_when_imported(table, game):
    stored = table.store.game(game)
    assert review(stored)["warning"] is None
    match = replay(write_record(reopen(stored)))
    with pytest.raises(Illegal, match=f"already in the history, as game {game}"):
        add(table.host, match, result_of(match), None)
