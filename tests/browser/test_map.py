"""The map alone, on a bare page under a strict content security policy."""

import io
import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat
from playwright.sync_api import expect

import companion
from companion import editions
from companion.geometry import drawing
from tests.browser.chromium import TABLE_HOST

STATIC = Path(companion.__file__).parent / "web" / "static"
ORIGIN = f"http://{TABLE_HOST}/"
BOARD = drawing(editions.load("north-america").board)
TRACKS = {track["name"]: track for track in BOARD["tracks"]}
SHORT = TRACKS["Atlanta–Nashville"]
LONG = TRACKS["Atlanta–Miami"]
COLOURS = ["red", "blue", "green", "yellow", "black", "white", "purple"]
PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/map/map.css"><body>"""
MOUNT = """async ([json, pickable]) => {
  const { createMap } = await import("/map/map.js");
  window.picked = [];
  const pick = (thing) => picked.push(thing);
  window.map = createMap(JSON.parse(json), Object.fromEntries(pickable.map((on) => [on, pick])));
  document.body.append(map.element);
  Object.assign(document.body.style, { margin: 0, height: "3000px" });
}"""

# For each touch, the track picked and then its rivals.
TOUCH_ALL = """async ([json, touches, pointerType]) => {
  const { createMap } = await import("/map/map.js");
  let offered;
  const onTrack = (id, rivals) => (offered = [id, ...rivals]);
  document.body.replaceChildren(createMap(JSON.parse(json), { onTrack }).element);
  const svg = document.querySelector("svg");
  return touches.map(([x, y, right, down]) => {
    const aim = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    const at = { clientX: aim.x + right, clientY: aim.y + down, pointerType, isPrimary: true };
    offered = [];
    for (const type of ["pointerdown", "pointerup", "click"]) {
      svg.dispatchEvent(new PointerEvent(type, { ...at, detail: 1 }));
    }
    return offered;
  });
}"""
# How far a finger lands from its aim along each axis, as a standard deviation: about 1 mm.
SCATTER_PX = 6


def serve(route):
    path = route.request.url.removeprefix(ORIGIN)
    if path:
        route.fulfill(path=STATIC / path)
    else:
        policy = {"Content-Security-Policy": "default-src 'self'"}
        route.fulfill(body=PAGE, content_type="text/html", headers=policy)


@pytest.fixture
def show(phone):
    def open_map(*pickable, board=BOARD, **options):
        page = phone(viewport={"width": 360, "height": 640}, **options)
        page.route("**/*", serve)
        page.goto(ORIGIN)
        page.evaluate(MOUNT, [json.dumps(board), pickable])
        return page

    return open_map


def update(page, **view):
    page.evaluate("json => map.update(JSON.parse(json))", json.dumps(view))


def group(page, track):
    return page.locator(f'[data-track="{track["id"]}"]')


def on_screen(page, x, y):
    return page.evaluate(
        """([x, y]) => {
          const at = new DOMPoint(x, y).matrixTransform(map.element.firstChild.getScreenCTM());
          return [at.x, at.y];
        }""",
        [x, y],
    )


def view_box(page):
    return [float(n) for n in page.locator(".map > svg").get_attribute("viewBox").split()]


def touch(page, *frames):
    """Each frame is where every finger is."""
    session = page.context.new_cdp_session(page)
    for n, frame in enumerate([*frames, []]):
        kind = "touchEnd" if not frame else "touchMove" if n else "touchStart"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(frame)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")


def test_every_space_is_drawn_and_every_name_keeps_to_its_width(show):
    page = show()
    expect(page.locator(".map-space")).to_have_count(309)
    widths = page.locator(".map-city text").evaluate_all("all => all.map(t => t.getBBox().width)")
    planned = [width for city in BOARD["cities"] for width in city["label"]["widths"]]
    assert widths == pytest.approx(planned, abs=4)


def test_a_name_stays_text(show):
    city = BOARD["cities"][0]
    city = city | {"label": city["label"] | {"lines": ["<b>Atlanta</b>"]}}
    expect(show(board=BOARD | {"cities": [city]}).locator("text")).to_have_text("<b>Atlanta</b>")


def test_each_owner_has_their_own_shape_and_undo_removes_it(show):
    page = show()
    update(page, owners=dict(enumerate(COLOURS)))
    shapes = page.locator("[data-badge] path").evaluate_all("a => a.map(p => p.getAttribute('d'))")
    assert len(set(shapes)) == len(COLOURS)
    expect(group(page, LONG)).to_have_accessible_name("Atlanta–Miami, 5 blue, owned by blue")
    expect(group(page, LONG).locator(".map-space").first).to_have_css("fill", "rgb(22, 104, 232)")
    update(page)
    expect(page.locator("[data-badge], [data-owner]")).to_have_count(0)
    expect(group(page, LONG)).to_have_accessible_name("Atlanta–Miami, 5 blue, free")


def test_owners_differ_in_greyscale_by_more_than_their_shade(show):
    page = show()
    page.evaluate("map.frame(['Atlanta', 'Nashville'])")
    marks = {}
    for colour in COLOURS:
        update(page, owners={SHORT["id"]: colour})
        box = page.locator("[data-badge]").bounding_box()
        grey = Image.open(io.BytesIO(page.screenshot(clip=box))).convert("L").resize((24, 24))
        # Stretched to black and white, so that a mere difference of shade counts for nothing.
        marks[colour] = ImageOps.autocontrast(grey).point(lambda shade: 255 * (shade > 127))
    for one, other in combinations(COLOURS, 2):
        unlike = ImageStat.Stat(ImageChops.difference(marks[one], marks[other])).mean[0] / 255
        assert 0.05 < unlike < 0.95, (one, other)


def test_an_update_touches_only_what_changed(show):
    page = show()
    update(page, owners={1: "red"}, cities=["Miami"])
    changed = page.evaluate("""() => {
      const observer = new MutationObserver(() => {});
      observer.observe(map.element, { subtree: true, attributes: true, childList: true });
      map.update({ owners: { 1: "red", 2: "blue" }, cities: ["Miami"] });
      const nodes = observer.takeRecords().map((change) => change.addedNodes[0] ?? change.target);
      return nodes.map((node) => node.closest("g").dataset).map((of) => of.track ?? of.badge);
    }""")
    assert set(changed) == {"2"}


def test_alerts_differ_by_sign_and_hold_still_for_reduced_motion(show):
    page = show(reduced_motion="no-preference")
    update(page, waiting=[0], missing=[1], strays=[2])
    expect(page.locator("[data-badge]")).to_have_text(["?", "!", "×"])
    assert page.evaluate("document.getAnimations().length") == 3
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("document.getAnimations().length") == 0


def test_ferries_and_tunnels_are_marked(show):
    page = show(board=BOARD | {"tracks": [LONG | {"ferry": 2}, SHORT | {"tunnel": True}]})
    expect(group(page, LONG).locator(".map-ferry")).to_have_count(2)
    expect(group(page, SHORT).locator(".map-tunnel")).to_have_count(1)
    expect(group(page, SHORT)).to_have_accessible_name("Atlanta–Nashville, 1 grey, tunnel, free")


def test_dim_pixels_show_and_dark_ones_do_not(show):
    page = show()
    page.evaluate("map.setPixels({ 1: [[1, 0, 0], [0, 0, 0], [0, 0, 255], [0, 0, 0], [0, 0, 0]] })")
    lit = page.locator('[data-leds="1"] > :visible')
    expect(lit).to_have_count(2)
    expect(lit.first).to_have_css("color", "rgb(182, 0, 0)")
    expect(lit.last).to_have_css("color", "rgb(0, 0, 255)")
    page.evaluate("map.setPixels({})")
    expect(lit).to_have_count(0)


def test_a_tap_picks_each_one_space_track_on_a_small_phone(show):
    page = show("onTrack", "onCity")
    short = [track for track in BOARD["tracks"] if track["length"] == 1]
    for track in short:
        page.touchscreen.tap(*on_screen(page, *track["spaces"][0][:2]))
    assert page.evaluate("picked") == [track["id"] for track in short]


def test_a_near_miss_picks_and_open_sea_does_not(show):
    page = show("onTrack")
    x, y = on_screen(page, *LONG["spaces"][2][:2])
    page.touchscreen.tap(20, 230)
    page.touchscreen.tap(x + 7, y - 3)
    assert page.evaluate("picked") == [LONG["id"]]


@pytest.mark.parametrize("edition", ["north-america", "europe", "marklin"])
def test_a_scattered_finger_is_always_offered_the_route_that_it_meant(show, edition):
    board, random = drawing(editions.load(edition).board), Random(1)
    routes = [set(track["route"]) for track in board["tracks"]]
    aims = [(set(t["route"]), space[:2]) for t in board["tracks"] for space in t["spaces"]]
    touches = [[*at, random.gauss(0, SCATTER_PX), random.gauss(0, SCATTER_PX)] for _, at in aims]
    offers = show().evaluate(TOUCH_ALL, [json.dumps(board), touches, "touch"])
    meant = [route for route, _ in aims]
    offered = [[routes[track] for track in offer] for offer in offers]
    assert [route for route, offer in zip(meant, offered, strict=True) if route not in offer] == []
    assert any(route != offer[0] for route, offer in zip(meant, offered, strict=True))


def test_a_mouse_is_taken_at_its_word(show):
    click = [*SHORT["spaces"][0][:2], 0, 0]
    assert show().evaluate(TOUCH_ALL, [json.dumps(BOARD), [click], "mouse"]) == [[SHORT["id"]]]


def test_a_city_is_picked_by_its_dot_or_its_name(show):
    page = show("onTrack", "onCity")
    denver = next(city for city in BOARD["cities"] if city["name"] == "Denver")
    for spot in (denver, denver["label"]):
        page.touchscreen.tap(*on_screen(page, spot["x"], spot["y"]))
    assert page.evaluate("picked") == ["Denver", "Denver"]


def test_the_keyboard_picks_tracks_and_leaves_in_one_tab(show):
    page = show("onTrack")
    for key in ("Tab", "Enter", "ArrowRight", "ArrowRight", "Space", "Tab"):
        page.keyboard.press(key)
    assert page.evaluate("picked") == [0, 2]
    expect(page.get_by_role("button", name="Zoom out")).to_be_focused()


def test_a_map_for_watching_has_no_track_buttons(show):
    expect(show().get_by_role("button")).to_have_count(2)


def test_a_swipe_scrolls_the_page_until_the_map_is_zoomed(show):
    swipe = [[(180, y)] for y in range(200, 100, -20)]
    page = show("onTrack")
    touch(page, *swipe)
    page.wait_for_function("() => scrollY > 0")

    page = show("onTrack")
    page.get_by_role("button", name="Zoom in").click()
    top = view_box(page)[1]
    touch(page, *swipe)
    assert view_box(page)[1] > top
    assert page.evaluate("[scrollY, picked]") == [0, []]


def test_a_pinch_zooms_and_picks_nothing(show):
    page = show("onTrack")
    touch(page, *([(180 - span, 120), (180 + span, 120)] for span in range(30, 100, 10)))
    assert view_box(page)[2] < BOARD["width"] / 2
    assert page.evaluate("[visualViewport.scale, picked]") == [1, []]
    for _ in range(3):
        page.get_by_role("button", name="Zoom out").click(force=True)
    assert view_box(page) == [0, 0, BOARD["width"], BOARD["height"]]


def test_the_wheel_scrolls_the_page_unless_control_is_held(show):
    page = show(is_mobile=False, has_touch=False)
    page.mouse.move(180, 60)
    page.mouse.wheel(0, 40)
    page.wait_for_function("() => scrollY > 0")
    assert view_box(page)[2] == BOARD["width"]
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    expect(page.locator(".map-zoomed")).to_have_count(1)
