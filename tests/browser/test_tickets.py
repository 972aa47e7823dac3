"""Secret tickets on phones: hints, takeovers, one phone passed round, and stickers."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, press, start_game, track
from tests.games import claim, hold, record


def open_tickets(phone, served, seat=None, *, entered=False, **options):
    page = phone(address(served), **options)
    page.get_by_role("navigation").get_by_role("link", name="Tickets").tap()
    if seat:
        whose = page.locator("section", has_text="Whose tickets?")
        button(whose, seat).tap()
        press(page, f"I am {seat}: take this seat")
        if entered:
            press(page, f"I am {seat}")
    return page


def pick(page, search):
    press(page, "Add tickets…")
    page.get_by_label("Search by city").fill(search)
    page.locator(".tick").tap()
    expect(page.locator(".tick")).to_have_attribute("aria-pressed", "true")
    press(page, "Done")


def test_hints_follow_the_board_and_a_takeover_ends_them(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=[claim("red", "Denver-Santa Fe")])
    page = open_tickets(phone, phones_only, "Ann")
    expect(page.get_by_role("heading", name="Your tickets")).to_be_visible()
    pick(page, "denver el paso")
    expect(page.locator(".standing")).to_contain_text("Needs 2 trains")
    expect(page.locator(".map-city.map-highlight")).to_have_count(2)
    expect(track(page, phones_only, "Santa Fe", "El Paso")).to_contain_class("map-needed")
    expect(page.locator(".true-score .total")).to_have_text("\N{MINUS SIGN}2")
    place = button(page, "Add tickets…").bounding_box()

    phones_only.post("/api/actions", claim("red", "Santa Fe-El Paso"))
    expect(page.locator(".standing")).to_contain_text("Joined")
    expect(page.locator(".true-score .total")).to_have_text("8")
    assert button(page, "Add tickets…").bounding_box() == place

    phones_only.post("/api/seats", {"colour": "red", "take_over": True})
    expect(page.locator(".ticket, .map.private, .true-score")).to_have_count(0)
    assert page.evaluate("fetch('/api/seat').then((answer) => answer.status)") == 401
    page.reload()
    expect(page.get_by_role("heading", name="Whose tickets?")).to_be_visible()
    assert "El Paso" not in page.content()


def test_a_phone_passed_round_shows_nobody_the_last_players_tickets(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", "Cy", actions=[hold("red", "Denver-El Paso")])
    page = open_tickets(phone, phones_only, "Ann", entered=True)
    expect(page.locator(".ticket")).to_contain_text("El Paso")
    press(page, "Pass this phone round")
    for name, search in ("Bo", "sea ny"), ("Cy", "boston miami"):
        expect(page.get_by_role("heading", name=f"Pass the phone to {name}")).to_be_visible()
        press(page, f"I am {name}")
        expect(page.get_by_role("heading", name=f"{name}’s tickets")).to_be_visible()
        assert not any(city in page.content() for city in ("El Paso", "Seattle"))
        pick(page, search)
        expect(page.locator(".ticket")).to_have_count(1)
        press(page, "Hide them and pass the phone on")
    expect(page.get_by_role("heading", name="Give the phone back to Ann")).to_be_visible()
    assert not any(city in page.content() for city in ("El Paso", "Seattle", "Miami"))
    press(page, "I am Ann")
    press(page, "Bo")
    expect(page.get_by_role("heading", name="Bo’s tickets")).to_be_visible()
    assert "Seattle" not in page.content()
    assert [p["tickets_entered"] for p in phones_only.get("/api/state")["players"]] == [1, 1, 1]


def test_an_enrolled_ticket_is_tapped_in_and_only_counted(sim, phone):
    start_game(sim, "Ann", "Bo")
    page = open_tickets(phone, sim)
    press(page, "Enrol the deck…")
    press(page, "Enrol from A to Z")
    expect(page.locator(".awaited b")).to_have_text("Atlanta – Montréal")
    sim.post("/api/sim/tap", {"uid": "04aabbccddeeff"})
    expect(page.locator(".awaited b")).to_have_text("Atlanta – New York")
    press(page, "Simulate the rest")
    expect(page.get_by_role("dialog")).to_contain_text("30 of 30 tickets")
    press(page, "Close")
    sim.post("/api/sim/tap", {"player": "blue"})
    sim.post("/api/sim/tap", {"uid": "04aabbccddeeff"})
    expect(page.locator(".counts li", has_text="Bo")).to_contain_text("1 ticket entered")
    assert "Atlanta" not in page.content()


def test_a_stand_in_deck_asks_for_points_and_takes_unlisted_tickets(sim, phone):
    sim.post("/api/games", record(edition="marklin", seats=("red", "white")))
    page = open_tickets(phone, sim)
    press(page, "Enrol the deck…")
    page.locator(".tick").first.tap()
    page.get_by_label("Points printed on it").fill("13")
    press(page, "Next: tap it")
    press(page, "Simulate this tap")
    press(page, "Not in the list…")
    for label, text in [("From", "koln"), ("To", "bremen"), ("Points", "17")]:
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Next: tap it")
    press(page, "Simulate this tap")
    expect(page.locator('.tick[aria-pressed="true"] .value')).to_have_text(["13", "17"])
