"""One phone passed round: nothing that the browser does shows anyone another's tickets."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, go_to, press, sit, start_game
from tests.browser.test_tickets import pick
from tests.games import hold


def anns_phone(served, phone):
    start_game(served, "Ann", "Bo", "Cy", actions=[hold("red", "Denver-El Paso")])
    page = phone(address(served))
    sit(page, "red")
    go_to(page, "Tickets")
    expect(page.locator(".ticket")).to_contain_text("El Paso")
    return page


def covered(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert not any(city in page.content() for city in ("El Paso", "Seattle"))


def entered(served):
    return [player["tickets_entered"] for player in served.get("/api/state")["players"]]


def test_the_round_outlasts_a_reload_and_going_back(phones_only, phone):
    page = anns_phone(phones_only, phone)
    press(page, "Pass this phone round")
    page.reload()
    covered(page, "Pass the phone to Bo")
    press(page, "I am Bo")
    pick(page, "sea ny")
    for leave_and_return in (page.reload, lambda: (go_to(page, "History"), page.go_back())):
        leave_and_return()
        covered(page, "Pass the phone to Bo")
        press(page, "I am Bo")
        expect(page.locator(".ticket")).to_contain_text(["Seattle"])
        expect(page.get_by_text("Hidden here")).to_have_count(0)
    press(page, "Hide them and pass the phone on")
    assert "Seattle" not in page.evaluate("JSON.stringify(localStorage)")
    page.reload()
    covered(page, "Pass the phone to Cy")
    press(page, "Skip Cy")
    page.reload()
    covered(page, "Give the phone back to Ann")
    press(page, "I am Ann")
    page.reload()
    expect(page.locator(".ticket")).to_contain_text(["El Paso"])
    assert entered(phones_only) == [1, 1, 0]


def test_every_tab_follows_the_phone_from_hand_to_hand(phones_only, phone):
    first = anns_phone(phones_only, phone)
    press(first, "Add tickets…")
    second = first.context.new_page()
    second.goto(first.url)
    press(second, "Pass this phone round")
    expect(first.get_by_role("dialog")).to_have_count(0)
    covered(first, "Pass the phone to Bo")
    press(second, "I am Bo")
    pick(second, "sea ny")
    covered(first, "Pass the phone to Bo")
    press(first, "Skip Bo")
    covered(second, "Pass the phone to Cy")


def test_a_phone_that_cannot_remember_who_has_it_starts_covered(phones_only, phone):
    page = anns_phone(phones_only, phone)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.reload()
    covered(page, "Give the phone back to Ann")


def test_a_guest_cannot_say_that_the_owner_is_ready(phones_only, phone):
    page = anns_phone(phones_only, phone)
    phones_only.post("/api/actions", {"do": "reveal"})
    expect(button(page, "I am ready")).to_be_visible()
    press(page, "Bo")
    expect(page.get_by_role("heading", name="Bo’s tickets")).to_be_visible()
    expect(button(page, "I am ready")).to_have_count(0)


def test_a_player_whose_phone_is_absent_is_handed_this_one(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=[hold("blue", "Seattle-New York")])
    phones_only.post("/api/seats", {"colour": "blue"})
    # After a restart, a phone is absent until it is heard.
    phones_only.http.cookies.clear()
    phones_only.restart()
    page = phone(address(phones_only))
    sit(page, "red")
    go_to(page, "Tickets")
    press(page, "Pass this phone round")
    press(page, "I am Bo")
    expect(page.get_by_text("Hidden here: 1 ticket")).to_be_visible()
    pick(page, "boston miami")
    expect(page.locator(".ticket")).to_contain_text(["Miami"])
    assert "Seattle" not in page.content()
    assert entered(phones_only) == [0, 2]

    phones_only.post("/api/actions", {"do": "reveal"})
    for step in ("Hide them and pass the phone on", "I am Ann", "I am ready", "Finish and score…"):
        press(page, step)
    # The one way on that is offered is one that works.
    way_on = page.locator(".dialog-body button")
    expect(way_on).to_have_text(["Finish without that phone, and tell everyone"], timeout=3000)
    way_on.tap()
    phones_only.wait_for(lambda state: state["phase"] == "finished")
