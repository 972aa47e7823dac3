from playwright.sync_api import expect

from tests.browser.moves import (
    address,
    button,
    claim,
    foreground,
    go_to,
    press,
    start_game,
    touch_city,
    touch_track,
)
from tests.games import record

OPENING = [claim("red", "Denver", "Omaha"), claim("blue", "El Paso", "Houston")]


def touch_line(page, words):
    foreground(page).get_by_role("button", name=words).tap()


def make_the_change(page):
    press(page, "Make the change")
    expect(page.get_by_role("dialog")).to_have_count(0)


def totals(served):
    return [player["total"] for player in served.get("/api/state")["players"]]


def test_turns_are_reassigned_added_moved_and_removed_for_all_to_see(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=OPENING)
    page, other = phone(address(phones_only)), phone(address(phones_only))
    go_to(page, "History")
    go_to(other, "History")

    touch_line(page, "Ann claimed Denver")
    press(page, "Bo")
    expect(page.locator('.preview [data-player="blue"]')).to_contain_text("15 → 22+7")
    assert totals(phones_only) == [7, 15]
    press(page, "Make the change")
    expect(other.locator(".notices")).to_contain_text("Corrected:")
    expect(page.get_by_role("dialog")).to_have_count(0)

    press(page, "Add a turn…")
    press(page, "Ann")
    touch_track(page, phones_only, "Helena", "Duluth")
    press(page, "Nothing: it came first")
    make_the_change(page)

    touch_line(page, "Bo claimed El Paso")
    press(page, "It was earlier or later…")
    touch_line(page, "Ann claimed Duluth")
    make_the_change(page)

    touch_line(page, "Bo claimed Denver")
    press(page, "It never happened…")
    make_the_change(page)
    expect(other.locator(".amended")).to_have_text(["Added later", "Moved", "Taken back"])
    assert totals(phones_only) == [15, 15]


def test_a_conflict_is_named_and_an_old_preview_is_shown_afresh(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=OPENING)
    page = phone(address(phones_only))
    go_to(page, "History")
    touch_line(page, "Ann claimed Denver")
    press(page, "It was another route…")
    touch_track(page, phones_only, "El Paso", "Houston")
    expect(page.get_by_role("alert")).to_contain_text("Bo claimed El Paso–Houston")
    expect(button(page, "Make the change")).to_have_count(0)

    press(page, "Back")
    press(page, "Bo")
    expect(page.locator(".preview")).to_contain_text("15 → 22")
    phones_only.post("/api/actions", claim("blue", "Helena", "Duluth"))
    press(page, "Make the change")
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    expect(page.locator(".preview")).to_contain_text("30 → 37")
    make_the_change(page)
    assert totals(phones_only) == [0, 37]


def test_a_new_turn_moves_no_line_of_the_history(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=OPENING)
    page = phone(address(phones_only))
    go_to(page, "History")
    line = page.get_by_role("button", name="Bo claimed El Paso")
    place = line.bounding_box()
    phones_only.post("/api/actions", claim("red", "Helena", "Duluth"))
    expect(page.locator(".lines li")).to_have_count(3)
    assert line.bounding_box() == place


def test_a_game_of_trains_turn_gets_another_car(phones_only, phone):
    actions = [
        {"do": "deal", "player": "red", "cars": [80, 70, 60, 50, 40, 30, 20]},
        {"do": "deal", "player": "blue", "cars": [81, 71, 61, 51, 41, 31, 21]},
        {"do": "replace", "player": "red", "card": 10, "position": 2},
    ]
    phones_only.post("/api/games", record(*actions, edition="game-of-trains"))
    page = phone(address(phones_only))
    go_to(page, "History")
    page.locator(".lines button").last.tap()
    press(page, "It was another place in the train…")
    press(page, "1")
    expect(page.locator(".preview")).to_contain_text("Cars in place")
    make_the_change(page)
    assert phones_only.get("/api/state")["players"][0]["cars"][:2] == [10, 70]


def test_a_forgotten_station_is_added(phones_only, phone):
    phones_only.post("/api/games", record(edition="europe"))
    page = phone(address(phones_only))
    go_to(page, "History")
    for step in ("Add a turn…", "Blue", "They built a station…"):
        press(page, step)
    touch_city(page.get_by_role("dialog"), "Madrid")
    press(page, "Nothing: it came first")
    make_the_change(page)
    assert phones_only.get("/api/state")["stations"] == {"Madrid": "blue"}


def test_a_passenger_and_its_trip_are_added_and_put_right(phones_only, phone):
    claims = claim("red", "Berlin", "Leipzig"), claim("red", "Berlin", "Magdeburg")
    layout = {"Berlin": [7, 6, 5, 4], "Leipzig": [4, 3, 2], "Magdeburg": [3, 2, 1]}
    marklin = {"edition": "marklin", "seats": ("red", "white"), "merchandise": layout}
    phones_only.post("/api/games", record(*claims, **marklin))
    page = phone(address(phones_only))
    dialog = page.get_by_role("dialog")

    def travel(*cities):
        for city in cities:
            touch_city(dialog, city)
        expect(dialog).to_contain_text(" \u203a ".join(cities))
        press(page, "That was the trip")

    def collected():
        return phones_only.get("/api/state")["players"][0]["merchandise_points"]

    go_to(page, "History")
    for step in ("Add a turn…", "Red", "They placed a passenger…"):
        press(page, step)
    touch_city(dialog, "Berlin")
    touch_line(page, "Red claimed Berlin–Leipzig")
    make_the_change(page)
    assert phones_only.get("/api/state")["passengers"] == {"Berlin": "red"}

    touch_line(page, "passenger")
    press(page, "It was another city…")
    touch_city(dialog, "Leipzig")
    make_the_change(page)
    assert phones_only.get("/api/state")["passengers"] == {"Leipzig": "red"}

    for step in ("Add a turn…", "Red", "They moved a passenger…"):
        press(page, step)
    travel("Leipzig", "Berlin")
    touch_line(page, "Red claimed Berlin–Magdeburg")
    make_the_change(page)
    assert collected() == 7

    expect(page.locator(".lines li")).to_have_count(4)
    page.locator(".lines button").last.tap()
    press(page, "It was another trip…")
    travel("Leipzig", "Berlin", "Magdeburg")
    make_the_change(page)
    assert collected() == 10
