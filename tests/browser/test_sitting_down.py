"""Taking a seat that has secrets."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import address, button, go_to, press
from tests.games import hold, record

DEALT = {"seats": ("red", "blue"), "dealt": True}


@pytest.mark.parametrize(
    ("game", "tab", "secrets"),
    [
        (record(hold("blue", "Denver-El Paso"), seats=("red", "blue")), "More", "tickets"),
        (record(**DEALT), "Tickets", "cards and tickets"),
        (record(edition="game-of-trains", **DEALT), "More", "cards"),
    ],
    ids=["real cards", "dealt", "dealt game of trains"],
)
def test_a_touch_on_a_name_asks_before_it_shows_secrets(phones_only, phone, game, tab, secrets):
    phones_only.post("/api/games", game)
    page = phone(address(phones_only))
    warning = page.get_by_role("dialog").get_by_text(f"This phone will show Blue’s {secrets},")
    press(page, "Sit as blue")
    expect(warning).to_be_visible()
    press(page, "Close")
    go_to(page, tab)
    press(page, "Blue")
    expect(warning).to_be_visible()
    press(page, "Cancel")
    assert phones_only.get("/api/state")["seats"] == []
    press(page, "Blue")
    press(page, "I am Blue")
    go_to(page, "More")
    expect(button(page, "Leave the seat")).to_be_visible()
