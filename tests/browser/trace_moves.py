"""What somebody does to trace a board, for the tests and for scripts/screenshots.py."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.moves import address

TABLET = {"viewport": {"width": 1180, "height": 820}}
ON_SCREEN = """(points) => {
  const toScreen = document.querySelector(".trace-stage").getScreenCTM();
  const spots = points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(toScreen));
  return spots.map(({ x, y }) => [x, y]);
}"""


def open_tracing(served, phone, tracing, step, **options):
    page = phone(address(served, "/trace"), **TABLET | options)
    page.wait_for_url(address(served, "/trace", code=False))
    page.goto(address(served, f"/trace#{tracing}/{step}", code=False))
    expect(page.locator(".trace-steps [aria-current]")).to_be_visible()
    return page


def surveyed(page):
    """Waits until the photo is there, and its dots and spaces are known."""
    expect(page.locator(".trace-stage image")).to_be_visible()
    expect(page.get_by_text("Searching the photo")).to_be_hidden()
    return page


def on_screen(page, *points):
    """Where those millimetres of the board are, in pixels."""
    return page.evaluate(ON_SCREEN, [list(point[:2]) for point in points])


def touch(page, point):
    page.touchscreen.tap(*on_screen(page, point)[0])


def swipe(page, *paths, steps=3):
    """Moves a finger along each path of pixels, all at once."""
    device = page.context.new_cdp_session(page)
    trails = [
        [path[0]]
        + [
            [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            for start, end in pairwise(path)
            for step in range(1, steps + 1)
        ]
        for path in paths
    ]
    for n, spots in enumerate(zip(*trails, strict=True)):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
        kind = "touchMove" if n else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def drag(page, *points):
    """Moves a finger through those millimetres of the board."""
    swipe(page, on_screen(page, *points))


def mark_corners(page, corners):
    """Drags each ring to its corner, given as fractions of the photo."""
    expect(page.locator(".photo-corners button")).to_have_count(4)
    photo = page.locator(".photo-corners img").bounding_box()
    for ring, (x, y) in zip(page.locator(".photo-corners button").all(), corners, strict=True):
        box = ring.bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        swipe(page, [start, (photo["x"] + x * photo["width"], photo["y"] + y * photo["height"])])


def choose_photo(page, jpeg):
    file = {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg}
    page.locator("input[type=file]").last.set_input_files(file)


def saved(page, served, tracing):
    """The server's draft, once the page says that it has everything."""
    expect(page.locator(".trace-saving")).to_contain_text("✓")
    return served.get(f"/api/tracings/{tracing}")["draft"]
