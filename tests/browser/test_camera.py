"""The simulated camera, under the real driver and watcher."""

from playwright.sync_api import expect

from tests.browser.moves import (
    address,
    button,
    end_turn_of,
    finish,
    go_to,
    makers_page,
    press,
    score,
    skip_finale,
    touch_track,
    track,
)
from tests.games import record

# A headless page is never hidden by itself.
HIDE = "hidden => Object.defineProperty(document, 'hidden', { value: hidden, configurable: true })"


def place(page, filmed, name, *route):
    press(page, f"{name}’s pieces")
    touch_track(page, filmed, *route)
    expect(track(page, filmed, *route)).to_have_attribute("data-owner", name.lower())


def test_a_game_is_played_to_its_winner_with_no_tap(filmed, phone):
    filmed.post("/api/games", record(edition="europe", trains=6))
    page = phone(address(filmed, "/sim"))
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    place(page, filmed, "Blue", "Madrid", "Lisboa")
    press(page, "Station…")
    press(page, "Wien")
    expect(page.locator('[data-pieces="Wien"] [data-station="blue"]')).to_be_visible()
    place(page, filmed, "Red", "Brest", "Pamplona")

    expect(page.get_by_role("banner")).to_contain_text("Final round: Blue and Red to play")
    place(page, filmed, "Blue", "Madrid", "Cadiz")
    expect(page.get_by_text("The camera sees claims. Touch whoever drew cards.")).to_be_visible()
    end_turn_of(page, "Red")
    page.get_by_role("link", name="Enter tickets").tap()
    finish(page)
    skip_finale(page)

    expect(page.get_by_role("heading", name="Blue wins")).to_be_visible()
    # Blue has two routes of three, two stations left and the longest path.
    expect(score(page, "blue")).to_have_text(str(4 + 4 + 8 + 10))
    expect(score(page, "red")).to_have_text(str(7 + 12))
    assert not [url for url in asked if url.endswith("/tap")]


def test_setting_the_camera_up(filmed, phone):
    page = phone(address(filmed))
    makers_page(page, "Set up the camera")
    status, picture = page.get_by_role("status"), page.locator(".camera-picture image[href]")
    expect(status).to_contain_text("Which board is on the table?")
    press(page, "Ticket to Ride")
    expect(status).to_contain_text("Ready")
    expect(picture).to_be_visible()

    filmed.post("/api/games", record())
    filmed.post(
        "/api/sim/trains", {"route": ["Denver", "Omaha"], "present": True, "player": "blue"}
    )
    expect(page.get_by_role("listitem")).to_have_text("Blue: Denver–Omaha")
    expect(page.locator('[data-reading="sure"]')).to_have_count(1)
    expect(button(page, "Ticket to Ride")).to_be_hidden()

    page.evaluate(HIDE, True)
    other, asked = phone(address(filmed, "/sim")), []
    page.on("request", lambda request: asked.append(request.url))
    press(other, "Cover the camera")
    expect(other.get_by_role("alert")).to_contain_text("not covered")
    assert not [url for url in asked if "/api/" in url]
    page.evaluate(HIDE, False)
    expect(status).to_contain_text("not covered")
    expect(picture).to_have_count(0)
    expect(other.locator(".warning").get_by_role("link", name="Set up the camera")).to_be_visible()

    press(other, "Got it")
    press(other, "Uncover the camera")
    go_to(other, "More")
    press(other, "Set-up checklist…")
    checklist = other.get_by_role("dialog")
    expect(checklist).to_contain_text("check that the camera is ready")
    expect(checklist.get_by_role("link", name="Set up the camera")).to_be_visible()
    expect(picture).to_be_visible()
    assert "data:" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    filmed.kill()
    expect(page.get_by_role("banner")).to_contain_text("Looking for the table")
    expect(picture).to_have_count(0)


def test_the_page_asks_for_the_code_and_says_how_to_add_a_camera(phones_only, phone):
    phones_only.post("/api/games", record())
    page = phone(address(phones_only, code=False))
    go_to(page, "More")
    makers_page(page, "Set up the camera")
    page.wait_for_url("**/camera")
    page.get_by_label("Table code").fill(phones_only.code)
    press(page, "Join the table")
    expect(page.get_by_role("status")).to_contain_text("This table has no camera")
    expect(page.get_by_text("--camera pi")).to_be_visible()


def test_the_page_says_when_it_cannot_follow_the_game_on_the_table(filmed, phone):
    filmed.post("/api/games", record(edition="marklin", seats=("red", "white")))
    page = phone(address(filmed, "/camera"))
    expect(page.get_by_role("heading", level=2)).to_have_text(["Not used in this game"])
    expect(page.get_by_role("status")).to_contain_text("Enter claims on a phone, and trace")
    expect(page.get_by_text("It knows the boards of")).to_contain_text("Europe")
    expect(page.get_by_role("button")).to_have_count(0)
