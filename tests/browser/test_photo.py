"""From a photo to a score sheet, and a game checked against a photo, on our own renderings."""

import re

import pytest
from playwright.sync_api import expect

from companion import editions
from companion.photo.picture import decode
from companion.photo.reader import read_picture
from tests.browser.moves import (
    address,
    button,
    go_to,
    press,
    score,
    skip_finale,
    start_game,
    touch_twice,
)
from tests.browser.photo_moves import (
    BOARD,
    HIDDEN,
    choose,
    correct,
    doubt,
    put_right,
    wait_for_the_reader,
)
from tests.games import FINISH, SIXES, claim, claims, figures, hold, play, record
from tests.pictures import blank, photo_of, played_out
from tests.tracing.drafts import Tracer, draft_of

PIXELS_HIGH = "all => all.map(t => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
ON = "On to the tickets"


def owners(match):
    return {str(track): colour for track, colour in match.status.owners.items()}


def routes(board, owned):
    return {(board.tracks[int(track)].route, colour) for track, colour in owned.items()}


def started(served):
    return served.wait_for(lambda state: state["options"].get("turns") == "tally")


def test_a_traced_board_does_not_displace_the_shipped_one(phones_only, phone):
    match, draft = play(*BOARD), draft_of(editions.load("north-america")) | {"title": "Ours"}
    draft["tracks"].reverse()
    for city in draft["cities"]:
        city["name"] += "e"
    tracer = Tracer(phones_only)
    tracer.do("draft", draft=draft)
    tracer.do("finish")
    page = phone(address(phones_only))
    page.get_by_role("link", name="Score from a photo").tap()
    choose(page, photo_of(match, hide=[HIDDEN]))
    which = page.get_by_label("Several editions fit")
    expect(which).to_have_value("ours")
    button(doubt(page), "Red").tap()
    which.select_option("usa-1910")
    expect(page.get_by_role("dialog")).to_contain_text("answers and corrections are dropped")
    with page.expect_response("**/read?*"):
        press(page, "Read it again")
    expect(which).to_have_value("usa-1910")
    put_right(page, match)
    press(page, ON)
    assert started(phones_only)["owners"] == owners(match)


def test_from_a_photo_to_the_score_sheet(phones_only, phone):
    match, page = play(*BOARD), phone(address(phones_only))
    page.get_by_role("link", name="Score from a photo").tap()
    choose(page, photo_of(match, hide=[HIDDEN]))
    expect(doubt(page).get_by_role("img")).to_be_visible()
    expect(button(page, ON)).to_be_disabled()
    put_right(page, match)
    expect(page.locator("[data-player] button")).to_have_text(
        ["44 trains1 left", "14 trains31 left"]
    )
    page.get_by_label("Name of blue").press_sequentially("Maximiliane Wolkenstein")
    expect(page.get_by_text("A name has room for 20 letters.")).to_be_visible()
    page.get_by_label("Name of blue").fill("<b>Gran")
    page.get_by_label("Which tickets").select_option("usa-1910")
    press(page, ON)

    button(page, "Next: <b>Gran").tap()
    page.get_by_role("button", name="Denver – Saint Louis").tap()
    press(page, "Score the game…")
    press(page, "Finish and score")
    skip_finale(page)
    expected = play(*BOARD, hold("blue", "Denver-Saint Louis"), FINISH, edition="usa-1910")
    totals = page.get_by_label("Score sheet").locator(".total")
    expect(totals).to_have_text([str(total) for total in figures(expected)])
    assert phones_only.get("/api/state")["owners"] == owners(match)
    page.get_by_role("link", name="Score from a photo").tap()
    expect(page.get_by_label("Take a photo")).to_be_attached()


def test_europe_is_recognised_and_replaces_a_game_once_after_asking(phones_only, phone):
    built = {"do": "station", "player": "green", "city": "Wien"}
    match = play(claim("red", "Paris-Brest"), built, edition="europe", seats=("red", "green"))
    first = start_game(phones_only, "Ann", "Bo")["game"]
    page = phone(address(phones_only, "/photo"))
    choose(page, photo_of(match))
    put_right(page, match)
    press(page, ON)
    expect(page.get_by_role("dialog")).to_contain_text("in progress")
    assert phones_only.get("/api/state")["game"] == first

    held = []

    def start_it_and_hold_the_answer(route):
        sent = route.request
        key = {"Idempotency-Key": sent.headers["idempotency-key"]}
        phones_only.http.post("/api/games", content=sent.post_data, headers=key)
        held.append(route)

    page.route("**/api/games", start_it_and_hold_the_answer, times=1)
    press(page, "End it and go on")
    # News of the new game closes the dialog, and would take an earlier refusal with it.
    expect(page.get_by_role("dialog")).to_be_hidden()
    held[0].fulfill(status=503, json={"detail": "Lost."})
    expect(page.get_by_text("Lost.")).to_be_visible()
    page.reload()
    press(page, ON)
    press(page, "End it and go on")
    page.wait_for_url(re.compile("#tickets"))
    state = started(phones_only)
    assert (state["game"], state["edition"]) == (first + 1, "europe")
    assert (state["owners"], state["stations"]) == (owners(match), {"Wien": "green"})


def test_answers_outlast_a_reload_and_back_and_the_picture_does_not(phones_only, phone):
    match, page = play(*BOARD), phone(address(phones_only))
    page.get_by_role("link", name="Score from a photo").tap()
    choose(page, photo_of(match, hide=[HIDDEN]))
    put_right(page, match)
    # A touch on the board only asks.
    board = page.locator(".photo-board > svg")
    edition = editions.load("north-america").board
    spot = edition.measurements.spaces[edition.find(("Atlanta", "Miami"))[0].id][2]
    scale = board.bounding_box()["width"] / edition.measurements.width
    board.tap(position={"x": spot.x * scale, "y": spot.y * scale})
    expect(page.get_by_role("dialog", name="Atlanta–Miami")).to_be_visible()
    press(page, "Green")
    assert "base64" not in page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])")
    page.go_back()
    expect(page.get_by_role("link", name="Score from a photo")).to_be_visible()
    page.go_forward()
    page.reload()
    expect(page.get_by_text("The photo is not kept")).to_be_visible()
    expect(page.locator(".photo-board text", has_text="Winnipeg")).to_be_visible()
    assert min(page.locator(".map-name text").evaluate_all(PIXELS_HIGH)) >= 10
    page.get_by_role("link", name="Back to the scoreboard").tap()
    page.get_by_role("link", name="Score from a photo").tap()
    press(page, "Back to the last reading")
    press(page, ON)
    expected = play(claim("green", "Atlanta-Miami"), *BOARD, seats=("red", "blue", "green"))
    assert started(phones_only)["owners"] == owners(expected)


def test_what_the_rules_refuse_can_be_put_right_or_allowed(phones_only, phone):
    match, page = play(*claims("red", *SIXES)), phone(address(phones_only, "/photo"))
    choose(page, photo_of(match))
    put_right(page, match)
    expect(page.get_by_role("alert")).to_contain_text("Only Red is on the board")
    press(page, "Add a player…")
    press(page, "Blue")
    expect(button(page, ON)).to_be_enabled()
    correct(page, "Portland Francisco", "Blue")
    press(page, "Change Portland–San Francisco (green)")
    page.get_by_role("dialog").get_by_role("button", name="San Francisco (purple)").tap()
    press(page, "Red")
    expect(page.get_by_role("alert")).to_have_text(
        [re.compile("Red has 47 trains"), re.compile("With 2 players the rules allow only one")]
    )
    expect(button(page, ON)).to_be_disabled()
    press(page, "We played with 47")
    press(page, "Count both tracks")
    press(page, ON)
    state = started(phones_only)
    assert (state["options"]["trains"], state["options"]["doubles"]) == (47, "open")
    assert [player["trains_left"] for player in state["players"]] == [0, 42]


def test_corners_are_the_last_resort(phones_only, phone):
    match, page = played_out("north-america"), phone(address(phones_only, "/photo"))
    choose(page, b"<html>", "notes.jpg")
    expect(page.get_by_role("alert")).to_contain_text("notes.jpg")
    expect(button(page, "Mark its corners…")).to_be_hidden()
    page.route("**/read?*", lambda route: route.abort(), times=1)
    choose(page, blank(kind="HEIF"), "IMG_1.HEIC")
    press(page, "Send it again")
    wait_for_the_reader(page)
    press(page, "Mark its corners…")
    expect(page.get_by_alt_text("Your photo")).to_have_js_property("naturalWidth", 1200)
    press(page, "Read it")
    expect(page.get_by_role("alert")).to_contain_text("board")
    press(page, "Take another photo")

    # The reader finds every rendering by itself, so its refusal is staged.
    refusal = {"detail": "No board.", "no_board": True}
    page.route("**/read?*", lambda route: route.fulfill(status=422, json=refusal), times=1)
    picture = photo_of(match)
    choose(page, picture)
    press(page, "Mark its corners…")
    corners = read_picture(decode(picture, "it"), editions.load("north-america").edition).corners
    image = page.get_by_alt_text("Your photo")
    expect(image).not_to_have_js_property("naturalWidth", 0)
    box = image.bounding_box()
    for ring, (x, y) in zip(page.get_by_label("Corner").all(), corners, strict=True):
        ring.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=2)
        page.mouse.up()
    with page.expect_request("**/read?*") as sent:
        press(page, "Read it")
    marked = [float(number) for number in re.findall(r"corners=([^&]+)", sent.value.url)]
    assert marked == pytest.approx([axis for corner in corners for axis in corner], abs=0.01)
    wait_for_the_reader(page)
    put_right(page, match)
    press(page, ON)
    board = match.game.board
    assert routes(board, started(phones_only)["owners"]) == routes(board, owners(match))


def test_a_game_is_checked_against_a_photo(phones_only, phone):
    match = play(*BOARD)
    recorded = [
        *claims("red", "Denver-Omaha", SIXES[0]),
        *claims("blue", "Atlanta-Miami", HIDDEN),
        claim("blue", "Portland-San Francisco", track=2),
    ]
    phones_only.post("/api/games", record(*recorded))
    page, watcher = phone(address(phones_only)), phone(address(phones_only, code=False))
    go_to(page, "More")
    page.get_by_role("link", name="Check against a photo").tap()
    choose(page, photo_of(match, hide=[HIDDEN]))
    expect(page.get_by_text("in doubt")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Phoenix")).to_have_count(0)
    put_right(page, match)
    expect(page.get_by_role("checkbox")).to_have_count(9)
    for route in "Denver–Omaha", "Atlanta–Miami":
        expect(page.get_by_role("checkbox", name=route)).not_to_be_checked()
        page.get_by_role("checkbox", name=route).check()
    # The second touch falls on an answer about the final round.
    touch_twice(button(page, "Accept 9 changes…"))
    press(page, "Start the final round now")
    expect(page.get_by_role("dialog")).to_contain_text("22 → 107")

    phones_only.post("/api/actions", claim("red", SIXES[1]))
    press(page, "Make the changes")
    expect(page.get_by_role("alert")).to_contain_text("nothing was changed")
    press(page, "Start the final round now")
    expect(page.get_by_role("dialog")).to_contain_text("37 → 107")
    press(page, "Make the changes")
    expect(watcher.get_by_text("Put right from a photo")).to_be_visible()
    expect(score(page, "blue")).to_have_text(str(figures(match)[1]))
    state, board = phones_only.get("/api/state"), match.game.board
    assert routes(board, state["owners"]) == routes(board, owners(match))
    assert state["owed"] == ["blue", "red"]
    go_to(page, "History")
    expect(page.locator(".amended", has_text="From a photo")).to_have_count(7)

    phones_only.post("/api/games", record(edition="marklin", seats=("red", "white")))
    go_to(page, "More")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Märklin")
    expect(page.get_by_role("link", name="Check against a photo")).to_have_count(0)


def test_a_check_says_when_a_player_is_missing_from_the_game(phones_only, phone):
    start_game(phones_only, "Ann", "Bo")
    page = phone(address(phones_only, "/photo?check"))
    choose(page, photo_of(play(*claims("yellow", *SIXES), seats=("red", "yellow"))))
    expect(page.get_by_text("It has only red and blue")).to_be_visible()
    expect(page.get_by_role("link", name="Score from a photo")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_count(0)


def test_the_simulator_has_an_example_and_photographs_its_own_board(sim, phone):
    page = phone(address(sim, "/photo"))
    press(page, "Try an example")
    wait_for_the_reader(page)
    expect(doubt(page)).to_be_visible()
    expect(page.locator("[data-player]")).to_have_count(4)

    sim.post("/api/games", record(dealt=True, computers={}))
    sim.post("/api/sim/trains", {"route": ["Denver", "Omaha"], "present": True})
    page.goto(address(sim, "/photo?check"))
    press(page, "Photograph the simulated board")
    wait_for_the_reader(page)
    expect(page.get_by_text("only Undo can change a dealt game")).to_be_visible()
    expect(button(page, "Look at Denver–Omaha")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_count(0)
