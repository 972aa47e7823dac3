"""Game of Trains: what is half typed on one phone when another enters the same deal or turn."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, press
from tests.browser.test_game_of_trains import DEALS, ROWS, expect_row, key_in, replace, start, use


def cars(page, label):
    return page.get_by_role("group", name=label).locator(".car:not(.empty)")


def test_cards_typed_for_a_player_who_was_dealt_meanwhile_go_to_another(phone, phones_only):
    start(phones_only)
    page = phone(address(phones_only))
    press(page, "Enter the cards")
    key_in(page, 71, 61, 51)
    phones_only.post("/api/actions", DEALS[0])
    expect(page.get_by_role("dialog")).to_contain_text("Ann’s cards were just entered elsewhere")
    expect(cars(page, "You typed")).to_have_text(["71", "61", "51"])
    press(page, "They are Bob’s")
    key_in(page, 41, 31, 21, 11)
    expect_row(page, "blue", ROWS["blue"])

    key_in(page, 72, 63)
    phones_only.post("/api/actions", DEALS[2])
    expect(page.get_by_role("dialog")).to_contain_text("63 is not among them")
    press(page, "Correct Cy’s row…")
    expect(page.get_by_role("heading", name="Which number is wrong?")).to_be_visible()


def test_a_whole_row_that_loses_the_race_is_kept(phone, phones_only):
    start(phones_only)
    page = phone(address(phones_only))
    press(page, "Enter the cards")
    key_in(page, *ROWS["blue"][:-1])

    def overtake(route):
        phones_only.post("/api/actions", DEALS[0])
        route.continue_()

    page.route("**/api/actions", overtake, times=1)
    key_in(page, 11)
    expect(cars(page, "You typed")).to_have_count(7)
    press(page, "They are Bob’s")
    expect_row(page, "blue", ROWS["blue"])


def test_each_phone_enters_a_row_of_its_own(phone, phones_only):
    start(phones_only)
    page = phone(address(phones_only))
    press(page, "Enter the cards")
    press(page, "Cy")
    key_in(page, *ROWS["green"][:3])
    phones_only.post("/api/actions", DEALS[0])
    key_in(page, *ROWS["green"][3:])
    expect_row(page, "green", ROWS["green"])
    expect(button(page.get_by_role("dialog"), "Bob")).to_have_attribute("aria-pressed", "true")


def test_a_turn_entered_elsewhere_says_what_was_typed_here(phone, phones_only):
    abilities = {"70": "remove-last", "71": "protect", "72": "move-left", "9": "swap-adjacent"}
    start(phones_only, [*DEALS, replace("red", 1, 1), replace("blue", 1, 2)], abilities)
    page = phone(address(phones_only))
    dialog = page.get_by_role("dialog")
    press(page, "Enter the card")
    key_in(page, 55)
    phones_only.post("/api/actions", replace("green", 1, 3))
    expect(dialog).to_contain_text("Cy replaced 72 with 3")
    expect(dialog).to_contain_text("You had typed 55")
    press(page, "OK")

    use(page, 70)
    key_in(page, 80)
    # A whole round passes, as it may while a phone sleeps, and it is Ann's turn again.
    page.context.set_offline(True)
    for colour, card in ("red", 4), ("blue", 5), ("green", 6):
        phones_only.post("/api/actions", replace(colour, 2, card))
    page.context.set_offline(False)
    expect(dialog).to_contain_text("You had typed 80")
