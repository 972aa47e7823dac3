"""A tour of the tracer's screens that are drawn on the photo."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.evening import shown
from tests.browser.moves import address, press
from tests.browser.trace_boards import alter, begun, line_of, photo_of, small
from tests.browser.trace_moves import choose_photo, drag, open_tracing, surveyed


def tracer_photo(sim, phone):
    board = small()
    id_ = begun(sim, board, cities=True, tracks=board.tracks[:-3], title="Helena")
    unsure = board.tracks[19]

    def doubted(draft):
        for city in draft["cities"]:
            # Any other word would be taken for one that lacks a translation.
            city.update(name=f"Wien {city['id']}", sure=city["id"] != 2)
        draft["tracks"][unsure.id].update(sure=False, tunnel=True, ferry=1)

    def go(step):
        page.goto(address(sim, f"/trace#{step}", code=False))
        return page

    alter(sim, id_, doubted)
    bare = sim.post("/api/tracings", {"title": "Helena"})["id"]
    page = open_tracing(sim, phone, bare, "routes", **PHONE)
    yield "no-photo", shown(page, "First take a photo")
    yield "take", shown(go(f"{bare}/photo"), "Photograph the empty board")
    choose_photo(page, photo_of(board))
    yield "corners", shown(page, "Turn the photo")
    surveyed(shown(go(f"{id_}/photo"), "Use another photo")).locator("summary").tap()
    yield "straightened", shown(page, "Width in mm")
    shown(go(f"{id_}/cities"), "List of cities").locator("summary").tap()
    yield "cities", shown(page, "To check")
    yield "city", shown(go(f"{id_}/cities/2"), "A country")
    press(page, "Delete")
    yield "delete-city", shown(page, "go with it")
    press(page, "Cancel")
    for fold in shown(go(f"{id_}/routes"), "List of routes").locator("summary").all():
        fold.tap()
    yield "routes", shown(page, "Add the route")
    drag(page, *line_of(board, unsure))
    yield "drawn-twice", shown(page, "drawn already")
    shown(go(f"{id_}/routes/{unsure.id}"), "side by side")
    press(page, "Move")
    expect(page.locator(".trace-handle.turn")).to_be_visible()
    yield "route", page
    press(page, "Looks right")
    page.get_by_role("button", name="Next to check").tap()
    yield "forgotten", shown(page, "A forgotten route?")
