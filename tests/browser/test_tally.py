"""Entering a finished board on a phone, from its routes to its score sheet."""

from itertools import pairwise
from random import Random

from playwright.sync_api import expect

from tests.browser.moves import (
    address,
    button,
    go_to,
    lobby,
    press,
    sit,
    skip_finale,
    start_game,
    touch_track,
    touch_twice,
    track,
)
from tests.games import FINISH, claim, figures, hold, play, record

# Each player's lines, as a finger would follow them, and their tickets.
GAME = {
    "red": (
        [
            "Vancouver-Seattle-Portland-San Francisco-Los Angeles-Phoenix-Santa Fe-Denver-"
            "Kansas City-Saint Louis-Chicago-Pittsburgh-New York-Boston",
            "Santa Fe-El Paso",
            "Los Angeles-Las Vegas",
            "Vancouver-Calgary",
        ],
        "Los Angeles-New York,Seattle-Los Angeles,Vancouver-Santa Fe,Denver-El Paso,"
        "Los Angeles-Chicago",
    ),
    "blue": (
        [
            "Boston-Montréal-New York-Washington-Raleigh-Atlanta-New Orleans-Houston-Dallas-"
            "Oklahoma City-Kansas City-Omaha-Duluth-Sault St. Marie-Toronto",
            "Atlanta-Miami",
            "Duluth-Winnipeg",
            "Raleigh-Charleston",
        ],
        "Boston-Miami,Montréal-Atlanta,Duluth-Houston,New York-Atlanta",
    ),
    "green": (
        [
            "Calgary-Helena-Salt Lake City-Denver-Oklahoma City-Little Rock-Nashville-Atlanta-"
            "Charleston",
            "Nashville-Saint Louis-Kansas City-Omaha-Duluth",
            "Oklahoma City-Dallas-Houston",
            "Salt Lake City-Las Vegas",
            "Helena-Winnipeg",
        ],
        "Calgary-Salt Lake City,Winnipeg-Little Rock,Kansas City-Houston,Winnipeg-Houston",
    ),
    "yellow": (
        [
            "Montréal-Toronto-Pittsburgh-Washington-New York-Boston",
            "Pittsburgh-Raleigh-Nashville",
            "Pittsburgh-Chicago-Saint Louis-Little Rock-New Orleans",
            "Little Rock-Dallas-El Paso-Phoenix",
            "Chicago-Omaha-Denver",
        ],
        "Chicago-New Orleans,Dallas-New York,Montréal-New Orleans,Denver-Pittsburgh,Toronto-Miami",
    ),
}
WOBBLE_PX = 3
DENVER = claim("red", "Denver-Santa Fe")

ON_SCREEN = """(svg, points) => points.map(([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
})"""
UNCOVERED = """(element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
    return at(top + 4) && at(top + height - 4);
}"""


class Finger:
    """Counts taps, strokes, and one swipe whenever a thing must first be scrolled to."""

    def __init__(self, page, board):
        self.page, self.tracks, self.touches = page, board["tracks"], 0
        self.screen = page.context.new_cdp_session(page)
        self.random = Random(1)

    def reach(self, target):
        if not target.evaluate(UNCOVERED):
            self.touches += 1
            target.evaluate("element => element.scrollIntoView({block: 'center'})")

    def tap(self, target):
        self.reach(target)
        self.touches += 1
        target.tap()

    def stroke(self, cities):
        svg = self.page.locator(".painting > svg")
        self.reach(svg)
        self.touches += 1
        points = []
        for leg in pairwise(cities):
            found = next(t for t in self.tracks if set(t["route"]) == set(leg))
            line = [found["ends"][0], *(space[:2] for space in found["spaces"]), found["ends"][1]]
            points += line if tuple(found["route"]) == leg else line[::-1]
        for step, point in enumerate(svg.evaluate(ON_SCREEN, points)):
            x, y = (axis + self.random.uniform(-WOBBLE_PX, WOBBLE_PX) for axis in point)
            self.send("touchMove" if step else "touchStart", [{"x": x, "y": y}])
        self.send("touchEnd", [])

    def send(self, kind, points):
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_four_players_are_scored_in_under_a_hundred_touches(phones_only, phone):
    names = [colour.title() for colour in GAME]
    game = start_game(phones_only, *names, turns="tally")["game"]
    page = phone(address(phones_only))
    finger = Finger(page, phones_only.get(f"/api/games/{game}/edition")["board"])
    routes, held = [], []
    for colour, (lines, _) in GAME.items():
        finger.tap(button(page.locator(".tally-players"), colour.title()))
        for line in lines:
            finger.stroke(line.split("-"))
            routes += [claim(colour, "-".join(leg)) for leg in pairwise(line.split("-"))]
    finger.tap(page.get_by_role("link", name="On to the tickets"))
    for colour, (_, tickets) in GAME.items():
        if colour != "red":
            finger.tap(button(page, f"Next: {colour.title()}"))
        for ticket in tickets.split(","):
            a, b = ticket.split("-")
            deck = page.locator(".tally-deck button")
            finger.tap(deck.filter(has_text=a).filter(has_text=b))
            held.append(hold(colour, ticket))
    finger.tap(button(page, "Score the game…"))
    finger.tap(button(page.get_by_role("dialog"), "Finish and score"))

    state = phones_only.wait_for(lambda state: state["phase"] == "finished")
    expected = play(*routes, *held, {"do": "finish"}, seats=list(GAME), turns="tally")
    for field in ("trains_left", "longest_path", "ticket_points", "total"):
        assert [player[field] for player in state["players"]] == figures(expected, field)
    assert (len(state["owners"]), len(held)) == (len(routes), 18)
    assert len(routes) >= 65
    print(f"{finger.touches} touches")
    assert finger.touches < 100


def tally(served, *actions, seats=("red", "blue"), **setup):
    served.post("/api/games", record(*actions, seats=seats, turns="tally", **setup))


def choose(page, name):
    button(page.locator(".tally-players"), name).tap()


def in_grid(page, ticket):
    a, b = ticket.split("-")
    return page.locator(".tally-deck button").filter(has_text=a).filter(has_text=b)


def mark(page, *tickets, pressed="true"):
    for ticket in tickets:
        in_grid(page, ticket).tap()
        expect(in_grid(page, ticket)).to_have_attribute("aria-pressed", pressed)


def marks(page):
    return page.locator('.tally-deck [aria-pressed="true"]')


def score_the_game(page):
    press(page, "Score the game…")
    press(page, "Finish and score")


def scored(served, title="Tickets"):
    """Each player's lines in that section of the score sheet, up to any colon."""
    sheet = served.wait_for(lambda state: state["sheet"])["sheet"]
    return {
        player["colour"]: [line["text"].partition(":")[0] for line in section["lines"]]
        for player in sheet["players"]
        for section in player["sections"]
        if section["title"] == title
    }


def test_a_seated_phone_scores_a_board_past_seats_left_from_an_earlier_game(phones_only, phone):
    phones_only.post("/api/seats", {"colour": "blue"})
    page = phone(address(phones_only))
    sit(page, "red")
    tally(phones_only, claim("red", "Denver-Santa Fe"), claim("red", "Santa Fe-El Paso"))
    expect(page.get_by_role("heading", name="Red’s tickets")).to_be_in_viewport()
    expect(button(page, "Score the game…")).to_be_in_viewport()
    press(page, "Names…")
    page.get_by_label("Who played red?").fill("Mia")
    press(page, "Save")
    mark(page, "Denver-El Paso")
    press(page, "Next: Blue")
    mark(page, "Boston-Miami")
    score_the_game(page)
    skip_finale(page)
    expect(page.get_by_role("heading", name="Mia wins")).to_be_visible()
    assert scored(phones_only) == {"red": ["Denver–El Paso"], "blue": ["Boston–Miami"]}
    assert phones_only.get("/api/state")["history"][-1]["text"] == "The game was scored"


def test_a_phone_that_is_entering_tickets_is_named_and_can_be_passed(phones_only, phone):
    tally(phones_only, DENVER)
    phones_only.post("/api/seats", {"colour": "blue", "name": "Bo"})
    page = phone(address(phones_only))
    press(page, "Score the game…")
    expect(page.get_by_text("Waiting for Bo’s phone")).to_be_visible()
    press(page, "Finish anyway, and tell everyone")
    expect(button(page, "Skip to the result")).to_be_visible()


def test_a_typed_ticket_goes_to_the_chosen_player(phones_only, phone):
    page = lobby(phone(address(phones_only)))
    sit(page, "red")
    tally(phones_only, DENVER, seats=("red", "blue", "green"))
    for name, city in ("Green", "omaha"), ("Blue", "toronto"):
        choose(page, name)
        press(page, "Enter one that is not here")
        for label, text in ("From", "helena"), ("To", city), ("Points", "11"):
            page.get_by_label(label, exact=True).fill(text)
        press(page, "Add the ticket")
        expect(page.locator(".ticket")).to_contain_text(f"Helena – {city.title()}")
    score_the_game(page)
    expected = {"red": [], "blue": ["Helena–Toronto"], "green": ["Helena–Omaha"]}
    assert scored(phones_only) == expected


def test_marks_outlast_a_reload_and_an_undo_but_not_the_game(phones_only, phone):
    tally(phones_only, DENVER)
    page = phone(address(phones_only))
    choose(page, "Blue")
    mark(page, "Denver-El Paso", "Boston-Miami", "Duluth-Houston")
    phones_only.post("/api/undo")
    page.reload()
    expect(marks(page)).to_have_count(3)
    mark(page, "Boston-Miami", pressed="false")
    expect(page.get_by_text("2 tickets in")).to_be_visible()
    choose(page, "Red")
    for ticket, answer in ("Denver-El Paso", "Cancel"), ("Duluth-Houston", "Move it"):
        in_grid(page, ticket).tap()
        expect(page.get_by_role("dialog")).to_contain_text("is entered for Blue")
        press(page, answer)
    score_the_game(page)
    assert scored(phones_only) == {"red": ["Duluth–Houston"], "blue": ["Denver–El Paso"]}

    tally(phones_only, DENVER, hold("red", "Seattle-New York"), hold("blue", "Dallas-New York"))
    expect(page.get_by_text("Hidden here: 1 ticket")).to_be_visible()
    expect(page.locator(".tally-deck .badge")).to_have_count(0)


def test_a_second_phone_sees_no_ticket_and_removes_only_its_own_entry(phones_only, phone):
    tally(phones_only, DENVER)
    first, second = phone(address(phones_only)), phone(address(phones_only))
    mark(first, "Denver-El Paso", "Boston-Miami")
    expect(second.get_by_text("Hidden here: 2 tickets")).to_be_visible()
    expect(marks(second)).to_have_count(0)
    mark(second, "Boston-Miami")
    mark(second, "Boston-Miami", pressed="false")
    expect(first.get_by_text("2 tickets in")).to_be_visible()
    expect(marks(first)).to_have_count(2)
    phones_only.post("/api/actions", FINISH)
    assert scored(phones_only)["red"] == ["Denver–El Paso", "Boston–Miami"]


def test_no_mark_outlasts_a_removal_made_elsewhere(phones_only, phone):
    tally(phones_only, DENVER)
    page = phone(address(phones_only))
    mark(page, "Denver-El Paso", "Boston-Miami")
    phones_only.post("/api/actions", hold("red", "Boston-Miami", "release"))
    expect(page.get_by_text("Hidden here: 1 ticket")).to_be_visible()
    expect(marks(page)).to_have_count(0)
    press(page, "Start Red’s tickets again…")
    press(page, "Remove them all")
    expect(page.get_by_text("0 tickets in")).to_be_visible()
    mark(page, "Duluth-Houston")
    score_the_game(page)
    assert scored(phones_only)["red"] == ["Duluth–Houston"]


def test_a_double_touch_counts_once(phones_only, phone):
    routes = DENVER, claim("red", "Santa Fe-El Paso"), claim("red", "Seattle-Helena")
    tally(phones_only, *routes, seats=("red", "blue", "green"))
    page = phone(address(phones_only))
    go_to(page, "Routes")
    touch_twice(page.locator(".tally-list button").first)
    expect(page.locator(".tally-list li")).to_have_count(2)
    touch_twice(button(page, "Undo"))
    expect(page.locator(".tally-list li")).to_have_count(3)
    touch_twice(page.get_by_role("link", name="On to the tickets"))
    touch_twice(in_grid(page, "Denver-El Paso"))
    touch_twice(button(page, "Next: Blue"))
    mark(page, "Boston-Miami")
    touch_twice(button(page, "Names…"))
    press(page, "Save")
    press(page, "Score the game…")
    touch_twice(button(page, "Finish and score"))
    touch_twice(button(page, "Skip to the result"))
    expect(page.get_by_label("Score sheet")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert scored(phones_only) == {"red": ["Denver–El Paso"], "blue": ["Boston–Miami"], "green": []}


def test_a_phone_without_storage_still_enters_tickets(phones_only, phone):
    tally(phones_only, DENVER)
    page = phone()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(address(phones_only))
    mark(page, "Denver-El Paso")
    page.reload()
    expect(page.get_by_text("Hidden here: 1 ticket")).to_be_visible()


def test_marklin_tokens_are_counted_by_value(phones_only, phone):
    tally(phones_only, edition="marklin", seats=("red", "white"))
    page = phone(address(phones_only))
    page.get_by_role("link", name="On to the tickets").tap()
    for value in 7, 3:
        press(page, f"Add a token of {value}")
    touch_twice(button(page, "Add a token of 2"))
    press(page, "Remove a token of 3")
    expect(page.get_by_text("3 tokens, worth 11 points")).to_be_visible()
    press(page, "Next: White")
    press(page, "Add a token of 7")
    expect(page.get_by_text("The box has only 1 token worth 7")).to_be_visible()
    score_the_game(page)
    expected = {"red": ["1 token of 7", "2 tokens of 2"], "white": []}
    assert scored(phones_only, "Merchandise") == expected


def test_a_doubtful_touch_asks_and_each_change_is_named_and_undone(phones_only, phone):
    tally(phones_only)
    page = phone(address(phones_only))
    latest = page.locator(".tally-players")
    route = track(page, phones_only, "Atlanta", "Nashville")
    choose(page, "Blue")
    for verb, owners in ("added", ["blue"]), ("removed", []):
        touch_track(page, phones_only, "Atlanta", "Nashville")
        page.get_by_role("dialog").get_by_role("button", name="Atlanta – Nashville").tap()
        expect(latest).to_contain_text(f"Blue {verb} Atlanta – Nashville")
        assert list(phones_only.get("/api/state")["owners"].values()) == owners
    button(latest, "Undo").tap()
    expect(route).to_have_attribute("data-owner", "blue")

    finger = Finger(page, phones_only.get("/api/games/1/edition")["board"])
    finger.stroke(["Seattle", "Helena", "Duluth"])
    expect(latest).to_contain_text("added 2 routes: Helena – Seattle and Duluth – Helena")
    button(latest, "Undo").tap()
    expect(page.locator("[data-owner]")).to_have_count(1)
    press(page, "Remove Atlanta – Nashville")
    expect(page.locator("[data-owner]")).to_have_count(0)


def test_in_play_a_claim_offers_the_routes_beside_it(phones_only, phone):
    start_game(phones_only, "Ann", "Bo")
    page = phone(address(phones_only))
    press(page, "No seat")
    touch_track(page, phones_only, "Atlanta", "Nashville")
    beside = page.locator(".rivals button").first
    meant = beside.inner_text()
    beside.tap()
    press(page, "Bo")
    state = phones_only.wait_for(lambda state: state["owners"])
    assert " – ".join(state["undo"]["action"]["route"]) == meant != "Atlanta – Nashville"


def test_stations_are_added_and_removed_by_name(phones_only, phone):
    tally(phones_only, edition="europe")
    page = phone(address(phones_only))
    choose(page, "Blue")
    for city in "Wien", "Roma":
        press(page, "Add a station…")
        press(page, city)
    press(page, "Remove Wien")
    expect(button(page, "Remove Wien")).to_be_hidden()
    assert phones_only.get("/api/state")["stations"] == {"Roma": "blue"}


def test_a_new_game_after_a_finished_board_is_played(phones_only, phone):
    start_game(phones_only, "Red", "Blue", turns="tally")
    phones_only.post("/api/actions", claim("red", "Denver-Santa Fe"))
    phones_only.post("/api/actions", FINISH)
    page = phone(address(phones_only))
    skip_finale(page)
    press(page, "New game…")
    press(page, "Start the game")
    state = phones_only.wait_for(lambda state: state["phase"] == "playing")
    assert state["options"]["turns"] == "free"
