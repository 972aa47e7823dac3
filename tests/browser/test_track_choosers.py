"""Wherever a track is chosen, parallel tracks differ and waiting trains are marked."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import address, go_to, press, start_game, touch_track
from tests.browser.test_corrections import make_the_change, touch_line
from tests.games import claim

DOUBLE = "Dallas", "Houston"


@pytest.fixture
def page(sim, phone):
    """Trains wait on the second track of a double route whose tracks are both grey."""
    start_game(sim, "Ann", "Bo", "Cy", "Di", actions=[claim("red", "Denver-Omaha")])
    sim.post("/api/sim/trains", {"route": DOUBLE, "track": 2, "present": True})
    sim.wait_for(lambda state: state["waiting"])
    return phone(address(sim), reduced_motion="reduce")


def test_a_touch_on_the_map_picks_the_waiting_track_and_a_list_picks_the_one_named(sim, page):
    chosen = page.locator('.parallels [aria-pressed="true"]')
    touch_track(page, sim, *DOUBLE)
    expect(chosen).to_contain_text("Track 2")
    expect(chosen).to_contain_text("Trains waiting")
    press(page, "Close")
    press(page, "Find a route")
    expect(page.locator(".list.tall button").first).to_contain_text("Trains waiting")
    page.get_by_label("Search by city").fill("dallas houston")
    expect(page.locator(".list.tall button")).to_contain_text(["Track 2", "Track 1"])
    touch_line(page, "Track 1")
    expect(chosen).to_contain_text("Track 1")
    press(page, "Bo")
    expect(page.get_by_role("dialog")).to_have_count(0)
    touch_track(page, sim, *DOUBLE)
    expect(page.locator(".parallels button")).to_contain_text(["Bo", "Trains waiting"])


def test_a_corrections_map_asks_which_track(sim, page):
    (waiting,) = sim.get("/api/state")["waiting"]
    go_to(page, "History")
    touch_line(page, "Ann claimed Denver")
    press(page, "It was another route…")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".list button")).to_contain_text(["Trains waiting"])
    for way_out in "Back", None:
        touch_track(dialog, sim, *DOUBLE)
        rows = dialog.get_by_role("button", name="Dallas – Houston")
        expect(rows).to_contain_text(["Track 2: 1 space, grey", "Track 1: 1 space, grey"])
        if way_out:
            press(page, way_out)
    touch_line(page, "Trains waiting")
    make_the_change(page)
    assert sim.get("/api/state")["owners"] == {str(waiting["id"]): "red"}
