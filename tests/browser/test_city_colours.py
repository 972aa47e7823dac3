"""Märklin's printed rules: entering the cities' colours once a game has begun."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, go_to, press, sit
from tests.games import claim, hold, record

PRINTED = record(edition="marklin-printed", seats=("red", "white"))


def enter_colours(page):
    press(page, "Enter the colours, once…")
    expect(page.locator(".city-grid")).to_be_visible()
    page.evaluate("""() => {
        for (let n = 1; n < 20; n++) document.querySelectorAll(".city-grid button")[n].click();
    }""")


def test_saving_lays_the_same_game_out_again_and_keeps_its_tickets(phones_only, phone):
    game = phones_only.post("/api/games", PRINTED)["game"]
    page, other = phone(address(phones_only)), phone(address(phones_only))
    sit(page, "red", "Ann")
    phones_only.post("/api/actions", hold("red", "Kiel-Ulm", points=17))
    press(other, "Show the layout")
    press(other, "It is on the board")
    press(page, "Show the layout")
    enter_colours(page)
    press(page, "Save and lay out again")
    expect(page.get_by_role("dialog")).to_contain_text("By the colours printed on your board")
    state = phones_only.get("/api/state")
    assert (state["game"], state["merchandise"]["Berlin"]) == (game, [7, 6, 5, 4])
    expect(button(other, "Show the layout")).to_be_visible()
    press(page, "It is on the board")
    go_to(page, "Tickets")
    expect(page.locator(".ticket")).to_contain_text("Ulm")


def test_colours_saved_after_a_claim_are_said_to_be_saved(phones_only, phone):
    laid = phones_only.post("/api/games", PRINTED)["merchandise"]
    phones_only.post("/api/actions", claim("red", "Kiel-Hamburg"))
    page = phone(address(phones_only))
    go_to(page, "More")
    press(page, "Merchandise at set-up…")
    enter_colours(page)
    press(page, "Save for the next game")
    expect(page.get_by_role("dialog")).to_contain_text("are saved, and apply from the next game")
    assert phones_only.get("/api/state")["merchandise"] == laid
