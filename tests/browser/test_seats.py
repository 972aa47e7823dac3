"""A phone that is behind, sits at the wrong colour, or loses its seat."""

from pathlib import Path
from shutil import copytree

from playwright.sync_api import expect

from companion.editions import shipped
from tests.browser.moves import address, button, claim, go_to, press, score, start_game
from tests.browser.test_connection import WATCH_STREAMS
from tests.games import FINISH

EXAMPLE = Path(shipped.__file__).with_name("_example")


def test_a_stale_phones_rematch_is_refused_and_it_catches_up(phones_only, phone):
    start_game(phones_only, "Mia", "Tom", actions=[FINISH])
    page = phone()
    page.add_init_script(WATCH_STREAMS)
    page.goto(address(phones_only))
    expect(button(page, "Rematch")).to_be_visible()
    page.route("**/api/seat/events", lambda route: route.abort())
    page.evaluate("streams.at(-1).onmessage = null")
    going = start_game(phones_only, "Mia", "Tom", actions=[claim("red", "El Paso", "Houston")])
    press(page, "Rematch")
    expect(page.get_by_text("Another game has been started")).to_be_visible()
    expect(score(page, "red")).to_have_text("15")
    assert phones_only.get("/api/state")["game"] == going["game"]


def test_a_rename_asks_first_and_a_takeover_is_told_until_it_is_read(phones_only, phone):
    start_game(phones_only, "Mia", "Tom")
    page = phone(address(phones_only))
    press(page, "Sit as red: Mia")
    page.get_by_label("Your name").fill("Ada")
    press(page, "Sit down")
    press(page, "Rename to Ada")
    expect(page.get_by_role("dialog")).to_be_hidden()
    phones_only.post("/api/seats", {"colour": "red", "take_over": True})
    page.reload()
    lost = page.get_by_role("region", name="Seat taken over")
    expect(lost).to_contain_text("took over your red seat, as Ada")
    press(page, "I have read this")
    expect(lost).to_be_hidden()


def test_the_form_has_the_names_and_maps_of_now(phones_only, phone):
    start_game(phones_only, "Mia", "Tom")
    page = phone()
    page.clock.install()
    page.goto(address(phones_only))
    go_to(page, "More")
    press(page, "New game…")
    expect(page.get_by_label("Name of red")).to_have_value("Mia")
    copytree(EXAMPLE, phones_only.data / "editions" / "ours")
    page.clock.fast_forward(5000)
    phones_only.post("/api/names", {"colour": "red", "name": "tom"})
    expect(page.get_by_role("dialog").get_by_text("Two players are called tom")).to_be_visible()
    page.locator("button.chosen").tap()
    expect(page.locator(".shelf button")).to_have_count(len(shipped.ids()) + 1)
