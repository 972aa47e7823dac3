"""Tracing a board on its photo: the corners, the cities and the routes."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.photo.picture import encode_jpeg
from tests.browser.chromium import TABLE_HOST
from tests.browser.forked import Forked
from tests.browser.moves import address, button, press, touch_again
from tests.browser.trace_boards import (
    CORNERS,
    alter,
    begun,
    line_of,
    photo_of,
    places,
    small,
    spaces_of,
)
from tests.browser.trace_moves import (
    choose_photo,
    drag,
    mark_corners,
    on_screen,
    open_tracing,
    saved,
    surveyed,
    swipe,
    touch,
)
from tests.photo.traced import invented, marklin
from tests.pictures import blank

LAPTOP = {"has_touch": False, "is_mobile": False}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """One server for all, since each would start a picture process and survey the same photo."""
    with Forked(tmp_path_factory.mktemp("tracing"), hosts=[TABLE_HOST]) as served:
        yield served


@pytest.fixture
def board():
    return small()


@pytest.fixture
def singles(board):
    """The tracks that run alone, longest first. The one beside the score track is left out."""
    alone = [t for t, *others in board.routes.values() if not others and t.a != "Town 5"]
    return sorted(alone, key=lambda track: -track.length)


def near(point, other, mm=3):
    return math.dist(point[:2], other[:2]) < mm


def spots(draft):
    return {city["name"]: (city["x"], city["y"]) for city in draft["cities"]}


def routes(draft):
    names = {city["id"]: city["name"] for city in draft["cities"]}
    return [({names[t["a"]], names[t["b"]]}, len(t["spaces"])) for t in draft["tracks"]]


def printed(tracks):
    return [({track.a, track.b}, track.length) for track in tracks]


def name_field(page):
    return page.get_by_role("textbox", name="Name")


def next_to_check(page):
    page.get_by_role("button", name="Next to check").tap()


def test_a_sideways_photo_is_turned_marked_and_measured(served, phone):
    board, id_ = invented(1, (400, 300), 18).board, served.post("/api/tracings")["id"]
    page = open_tracing(served, phone, id_, "photo")
    choose_photo(page, b"no picture")
    expect(page.get_by_role("alert")).to_contain_text("board.jpg")
    choose_photo(page, photo_of(board, turns=1))
    press(page, "Turn the photo")
    page.wait_for_function("() => document.images[0].width > document.images[0].height")
    rings = page.locator(".photo-corners polygon").get_attribute("points").split()
    starts = [[float(share) for share in ring.split(",")] for ring in rings]
    assert all(any(near(start, corner, 0.015) for start in starts) for corner in CORNERS)
    mark_corners(page, [(-0.02, 0.05), *CORNERS[1:]])
    expect(page.get_by_role("alert")).to_contain_text("outside the photo")
    # The rings may end on any corners.
    mark_corners(page, [CORNERS[n] for n in (1, 0, 2, 3)])
    expect(page.get_by_role("alert")).to_be_hidden()
    press(page, "Straighten it")
    expect(page.get_by_text("Check the corners first")).to_be_visible()
    page.get_by_role("link", name="Finish").tap()
    expect(page.get_by_role("alert")).to_contain_text("Check the corners first")
    page.get_by_role("link", name="Back to the photo").tap()
    page.get_by_text("Size: 795 × 525 mm").tap()
    page.get_by_label("Width in mm").fill("470")
    page.get_by_label("Height in mm").fill("352")
    press(page, "Change the size")
    expect(page.get_by_text("Size: 470 × 352 mm")).to_be_visible()
    page.get_by_role("link", name="Next: Cities").tap()
    with page.expect_response("**/size"):
        press(page, "Use that size")
    assert saved(page, served, id_)["board_mm"] == pytest.approx([400, 300], rel=0.05)
    survey = served.get(f"/api/tracings/{id_}/survey")
    width, height = survey["board_mm"]
    dots = [(x * 400 / width, y * 300 / height) for x, y in survey["dots"]]
    assert all(any(near(dot, at) for dot in dots) for at in places(board).values())


def test_only_the_photo_on_show_has_its_corners_marked_again(served, phone, board):
    page = open_tracing(served, phone, begun(served, board), "photo")
    again = page.get_by_role("button", name="Mark the corners again")
    choose_photo(page, photo_of(board))
    press(page, "Straighten it")
    expect(again).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("choose the same photo once more")).to_be_visible()
    expect(again).to_be_hidden()


def test_a_city_costs_a_touch_and_its_name(served, phone, board):
    id_, at = begun(served, board), places(board)
    page = surveyed(open_tracing(served, phone, id_, "cities"))
    touch(page, (340, 240))
    for name in "Town 0", "Town 1":
        touch(page, (at[name][0] + 5, at[name][1] - 5))
        page.keyboard.type(name)
    page.keyboard.press("Enter")
    page.keyboard.type("town 0")
    expect(page.get_by_role("alert")).to_have_text("Another city has this name.")
    page.keyboard.press("Enter")
    found = spots(saved(page, served, id_))
    # The stray touch left nothing, and Enter went on to the nearest dot.
    assert list(found) == ["Town 0", "Town 1", "town 0"]
    assert all(map(near, found.values(), (at["Town 0"], at["Town 1"], at["Town 5"])))

    press(page, "Undo")
    expect(page.locator(".trace-name")).to_have_count(2)
    drag(page, at["Town 1"], (at["Town 3"][0] + 4, at["Town 3"][1]))
    assert near(spots(saved(page, served, id_))["Town 1"], at["Town 3"], 2)


def test_the_keyboard_hides_neither_the_city_nor_its_name(served, phone, board):
    page = surveyed(open_tracing(served, phone, begun(served, board), "cities"))
    touch(page, places(board)["Town 0"])
    expect(name_field(page)).to_be_focused()
    # As on an iPad, the window keeps its size, and only the part that is seen shrinks.
    page.evaluate("""() => {
      Object.defineProperty(visualViewport, "height", { value: 360 });
      visualViewport.dispatchEvent(new Event("resize"));
    }""")
    page.wait_for_function("""() => [".trace-city.chosen", ".trace-naming input"].every((part) => {
      const { top, bottom } = document.querySelector(part).getBoundingClientRect();
      return top >= 0 && bottom <= 360;
    })""")
    press(page, "A country")
    expect(name_field(page)).to_be_focused()


def test_a_route_costs_a_stroke_and_is_put_right_in_a_touch(served, phone, board, singles):
    id_, track = begun(served, board, cities=True), singles[0]
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    drag(page, *line_of(board, track))
    (drawn,) = saved(page, served, id_)["tracks"]
    assert drawn["colour"] == track.colour
    assert all(near(*pair) for pair in zip(drawn["spaces"], spaces_of(board, track), strict=True))

    drag(page, *reversed(line_of(board, track)))
    expect(page.get_by_role("alert")).to_contain_text("drawn already")
    assert saved(page, served, id_)["tracks"] == [drawn]
    press(page, "Add it as a parallel track")
    expect(page.get_by_text("2 tracks side by side")).to_be_visible()
    for choice in "Red", "Tunnel":
        page.locator(".trace-nine, .trace-kind").get_by_role("button", name=choice).tap()
    page.get_by_label("Change only this track’s kind").check()
    page.get_by_label("Ferry").select_option("2")
    press(page, "2")
    first, second = saved(page, served, id_)["tracks"]
    kinds = {t["colour"]: (t["tunnel"], t["ferry"]) for t in (first, second)}
    assert kinds == {"red": (True, 2), track.colour: (True, 0)}
    expect(page.locator(".trace-tag")).to_have_text("2×")
    assert len(first["spaces"]) == len(second["spaces"]) == 2
    assert not any(near(a, b, 8) for a in first["spaces"] for b in second["spaces"])
    press(page, "Delete this track")
    assert [t["colour"] != "red" for t in saved(page, served, id_)["tracks"]] == [True]


def test_a_country_has_several_entrances(served, phone, board, singles):
    id_, at = begun(served, board, cities=True), places(board)
    alter(served, id_, lambda draft: draft["cities"][9].update(country=True, name="Abroad"))
    one, other = [track for track in singles if "Town 9" in (track.a, track.b)][:2]
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    # One line stops at the border, and the other comes from the country's flag.
    drag(page, *line_of(board, one)[:-1])
    press(page, "Abroad")
    drag(page, *reversed(line_of(board, other)))
    draft = saved(page, served, id_)
    assert [ends for ends, _ in routes(draft)] == [{one.a, "Abroad"}, {other.a, "Abroad"}]
    for track, known in zip(draft["tracks"], (one, other), strict=True):
        assert track["b"] == 9
        assert near(track["spaces"][0], at[known.a], 30)


def test_next_to_check_finds_the_unsure_and_the_forgotten(served, phone, board, singles):
    forgotten, unsure = singles[:2]
    id_ = begun(served, board, cities=True, tracks=[t for t in board.tracks if t != forgotten])
    alter(served, id_, lambda d: [t.update(sure=t["id"] != unsure.id) for t in d["tracks"]])
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    seen = []
    next_to_check(page)
    while page.get_by_role("button", name="Next to check").is_visible():
        seen.append(page.locator(".trace-detail").inner_text())
        page.get_by_role("button", name="Looks right").or_(button(page, "No route is here")).tap()
    assert sum(f"{unsure.a} – {unsure.b}" in words for words in seen) == 1
    assert sum(f"these {forgotten.length} printed spaces" in words for words in seen) == 1
    assert all(track["sure"] for track in saved(page, served, id_)["tracks"])
    press(page, "Show dismissed marks again")
    expect(page.get_by_role("button", name="Next to check")).to_be_visible()


def test_unsure_routes_are_counted_explained_and_visited_from_the_last(served, phone, board):
    id_, at = begun(served, board, cities=True, tracks=board.tracks[3:]), places(board)
    by_distance = sorted(
        board.tracks[3:], key=lambda t: math.hypot(*at[t.a]) + math.hypot(*at[t.b])
    )
    home, far = by_distance[0], by_distance[-1]

    def doubt(draft):
        for track in draft["tracks"]:
            if track["id"] in (home.id, far.id):
                track.update(sure=False, doubts=["tunnel"])

    alter(served, id_, doubt)
    page = surveyed(open_tracing(served, phone, id_, f"routes/{far.id}"))
    expect(page.get_by_text("Unsure: whether it is a tunnel.")).to_be_visible()
    expect(page.locator(".trace-print image")).to_be_visible()
    press(page, "Close")
    press(page, "Next to check (2)")
    expect(page.locator(".trace-detail h2")).to_have_text(f"{far.a} – {far.b}")


def test_spaces_are_dragged_and_turned_and_a_pinch_changes_nothing(served, phone, board, singles):
    track = singles[0]
    id_, spaces = begun(served, board, cities=True, tracks=[track]), spaces_of(board, track)
    astray = [spaces[1][0], spaces[1][1] + 30, 60]
    alter(served, id_, lambda draft: draft["tracks"][0]["spaces"].__setitem__(1, astray))
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    press(page, "Move")
    drag(page, astray, (spaces[1][0] + 3, spaces[1][1] + 3))
    snapped = saved(page, served, id_)["tracks"][0]["spaces"]
    assert near(snapped[1], spaces[1], 2.5)
    assert abs(math.sin(math.radians(snapped[1][2] - spaces[1][2]))) < 0.15

    def knob(kind):
        box = page.locator(f".trace-handle.{kind}").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    ((x, y),), (knob_x, knob_y) = on_screen(page, snapped[1]), knob("turn")
    swipe(page, [(knob_x, knob_y), (x - (knob_y - y), y + (knob_x - x))])
    turned = saved(page, served, id_)["tracks"][0]["spaces"]
    assert (turned[1][2] - snapped[1][2]) % 180 == pytest.approx(90, abs=3)
    ((_, upper), (_, lower)), (x, y) = on_screen(page, (0, 0), (0, 25)), knob("move")
    swipe(page, [(x, y), (x, y + lower - upper)])
    moved = saved(page, served, id_)["tracks"][0]["spaces"]
    assert all(near(new, (old[0], old[1] + 25), 8) for new, old in zip(moved, turned, strict=True))

    a, b = on_screen(page, moved[0], moved[-1])
    apart = (a[0] - 60, a[1] + 60), (b[0] + 60, b[1] - 60)
    swipe(page, [a, apart[0]], [b, apart[1]])
    stretched = math.dist(*on_screen(page, moved[0], moved[-1]))
    assert stretched == pytest.approx(math.dist(*apart), rel=0.05)
    assert saved(page, served, id_)["tracks"][0]["spaces"] == moved


def test_a_mouse_and_a_keyboard_do_it_all(served, phone, board, singles):
    id_, at = begun(served, board, cities=True), places(board)
    page = surveyed(open_tracing(served, phone, id_, "routes", **LAPTOP))
    start, *way = on_screen(page, *line_of(board, singles[0]))
    page.mouse.move(*start)
    expect(page.locator(".trace-stage")).to_have_css("cursor", "crosshair")
    page.mouse.down()
    for spot in way:
        page.mouse.move(*spot)
    page.mouse.up()
    page.mouse.wheel(0, -100)
    page.wait_for_function("() => document.querySelector('.trace-stage').viewBox.baseVal.x > 0")
    page.keyboard.press("Escape")
    page.get_by_text("Add a route by").press("Enter")
    for label, name in ("From", singles[1].a), ("To", singles[1].b):
        page.get_by_role("combobox", name=label, exact=True).select_option(label=name)
    button(page, "Add the route").press("Enter")
    assert routes(saved(page, served, id_)) == printed(singles[:2])
    page.keyboard.press("Delete")
    for keys, tracks in ("Control+z", 2), ("Control+z", 1), ("Control+Shift+z", 2):
        page.keyboard.press(keys)
        expect(page.locator(".trace-track")).to_have_count(tracks)

    page.goto(address(served, f"/trace#{id_}/cities/3", code=False))
    expect(name_field(page)).to_have_value("Town 3")
    page.locator(".trace-stage").press("Shift+ArrowRight")
    assert near(spots(saved(page, served, id_))["Town 3"], (at["Town 3"][0] + 10, at["Town 3"][1]))


def test_a_pen_draws_with_a_hand_resting_on_the_glass(served, phone, board, singles):
    id_ = begun(served, board, cities=True)
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    device = page.context.new_cdp_session(page)

    def pen(kind, x, y):
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        device.send("Input.dispatchMouseEvent", event | {"buttons": int(kind != "mouseReleased")})

    start, *way = on_screen(page, *line_of(board, singles[0]))
    pen("mousePressed", *start)
    for spot in way:
        pen("mouseMoved", *spot)
        swipe(page, [(700, 700), (720, 700)], steps=1)
    pen("mouseReleased", *way[-1])
    assert routes(saved(page, served, id_)) == printed(singles[:1])


def test_strokes_outlast_a_dead_server_and_a_reload_in_order(served, phone, board, singles):
    id_, at = begun(served, board, cities=True), places(board)
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    served.kill()
    try:
        for track in singles[:3]:
            drag(page, *line_of(board, track))
        press(page, "Undo")
        drag(page, *line_of(board, singles[0]))
        touch(page, at[singles[3].a])
        touch_again(page, on_screen(page, at[singles[3].a])[0])
        touch(page, at[singles[3].b])
        expect(page.get_by_text("Not saved yet")).to_be_visible()
        page.get_by_role("link", name="Cities", exact=True).tap()
        expect(page.locator(".trace-name").first).to_be_visible()
        touch(page, at["Town 8"])
        name_field(page).fill("Half a na")
        page.route("**/follow", lambda route: route.abort())
        page.route("**/draft", lambda route: route.abort())
    finally:
        served.start()
    page.reload()
    page.unroute_all()
    draft = saved(page, served, id_)
    assert routes(draft) == printed([*singles[:2], singles[3]])
    assert "Half a na" in spots(draft)


def test_two_tabs_and_a_lost_answer_keep_each_change_once(served, phone, board):
    id_, at = begun(served, board), places(board)
    pages = [surveyed(open_tracing(served, phone, id_, "cities")) for _ in range(2)]

    def lose_the_answer(route):
        served.http.post(f"/api/tracings/{id_}/draft", json=route.request.post_data_json)
        route.abort()

    pages[1].route("**/draft", lose_the_answer, times=2)
    for page, name in zip(pages * 2, at, strict=False):
        touch(page, at[name])
        page.keyboard.insert_text(name)
        page.keyboard.press("Enter")
        draft = saved(page, served, id_)
    assert [city["name"] for city in draft["cities"]] == list(at)[:4]

    # The first tab has not seen the last city, so it must not undo it unseen.
    press(pages[0], "Undo")
    expect(pages[0].get_by_text("changed in another window")).to_be_visible()
    assert saved(pages[0], served, id_) == draft
    served.post(f"/api/tracings/{id_}/delete")
    press(pages[0], "Close")
    pages[0].get_by_role("link", name="Routes", exact=True).tap()
    expect(pages[0].locator("main.trace-gone")).to_be_visible()


def test_a_shipped_map_is_laid_and_follows_a_dragged_city(served, phone):
    board = marklin().board
    id_, at = begun(served, board, based_on="marklin"), places(board)
    page = open_tracing(served, phone, id_, "cities")
    expect(page.locator(".trace-city")).to_have_count(len(board.cities))
    laid = saved(surveyed(page), served, id_)
    assert near(spots(laid)["Kassel"], at["Kassel"])
    (kassel,) = (city["id"] for city in laid["cities"] if city["name"] == "Kassel")

    def lose_kassel(draft):
        for city in (city for city in draft["cities"] if city["id"] == kassel):
            city.update(x=city["x"] + 25, y=city["y"] + 25, sure=False)
        for track in (track for track in draft["tracks"] if kassel in (track["a"], track["b"])):
            track.update(spaces=[[x + 25, y + 25, 0] for x, y, _ in track["spaces"]], sure=False)

    alter(served, id_, lose_kassel)
    page.goto(address(served, f"/trace#{id_}/cities/{kassel}", code=False))
    expect(page.get_by_text("Is it in the right place?")).to_be_visible()
    with page.expect_response("**/lay"):
        drag(page, (at["Kassel"][0] + 25, at["Kassel"][1] + 25), at["Kassel"])
    for track, was in zip(saved(page, served, id_)["tracks"], laid["tracks"], strict=True):
        if kassel in (track["a"], track["b"]):
            assert all(near(*pair, 6) for pair in zip(track["spaces"], was["spaces"], strict=True))


def test_a_tiny_photo_is_refused_at_once_and_a_blank_one_is_pointed_out(served, phone):
    page = open_tracing(served, phone, served.post("/api/tracings")["id"], "finish")
    page.get_by_role("link", name="Take a photo").tap()
    choose_photo(page, encode_jpeg(np.zeros((60, 90, 3), np.uint8)))
    expect(page.get_by_role("alert")).to_contain_text("too small to trace: 90 × 60")
    choose_photo(page, blank())
    expect(button(page, "Straighten it")).to_be_visible()
    page.get_by_role("link", name="Cities").tap()
    expect(page.get_by_text("not straightened yet")).to_be_visible()
    page.get_by_role("link", name="Back to the photo").tap()
    press(page, "Straighten it")
    expect(page.get_by_role("alert")).to_contain_text("No printed spaces")


def test_finish_says_first_that_the_work_is_off_its_photo(served, phone, board):
    id_ = begun(served, board, cities=True, tracks=board.tracks, title="Shifted")
    page = open_tracing(served, phone, id_, "finish")
    expect(page.locator("main h2").first).to_have_text("No mistakes found")

    def shift(draft):
        for city in draft["cities"]:
            city["y"] += 14
        for space in (space for track in draft["tracks"] for space in track["spaces"]):
            space[1] += 14

    alter(served, id_, shift)
    page.reload()
    expect(page.locator("main h2").first).to_have_text("Check the photo first")
    expect(page.get_by_role("alert")).to_contain_text("do not lie on this photo")
    expect(button(page, "Make the edition")).to_be_visible()
    expect(page.get_by_text("No mistakes found")).to_be_hidden()


def test_finish_says_first_that_the_photo_shows_another_map(served, phone, board):
    id_ = begun(served, board, based_on="marklin")
    path = f"/api/tracings/{id_}"
    served.post(f"{path}/lay", {"revision": served.get(path)["revision"]})
    page = open_tracing(served, phone, id_, "finish")
    expect(page.locator("main p").first).to_contain_text("does not seem to show that map")


def test_a_phone_shows_a_routes_controls_and_a_large_photo_to_mark(served, phone, board, singles):
    track = singles[0]
    id_ = begun(served, board, cities=True, tracks=[track])
    small_screen = {"viewport": {"width": 360, "height": 640}}
    page = open_tracing(served, phone, id_, f"routes/{track.id}", **small_screen)
    colour = page.get_by_role("combobox", name="Colour")
    for control in colour, button(page, "Delete this route"):
        expect(control).to_be_in_viewport(ratio=1)
    colour.select_option("grey" if track.colour != "grey" else "red")
    assert saved(page, served, id_)["tracks"][0]["colour"] != track.colour
    page.get_by_role("link", name="Photo").tap()
    choose_photo(page, photo_of(board, turns=1))
    expect(page.locator(".photo-corners img")).to_be_in_viewport(ratio=1)
    assert page.locator(".photo-corners img").bounding_box()["width"] > 260


def test_a_route_that_another_device_has_just_drawn_stays_single(served, phone, board, singles):
    track, id_ = singles[0], begun(served, board, cities=True)
    page = surveyed(open_tracing(served, phone, id_, "routes"))
    theirs = served.get(f"/api/tracings/{begun(served, board, cities=True, tracks=[track])}")
    alter(served, id_, lambda draft: draft.update(tracks=theirs["draft"]["tracks"]))
    with page.expect_response(lambda answer: answer.status == 409):
        drag(page, *line_of(board, track))
    assert saved(page, served, id_)["tracks"] == theirs["draft"]["tracks"]
    expect(button(page, "Delete this route")).to_be_visible()
