"""Makes every picture in docs/images, from the browser tests' evening and sample games.

Run it with `make screenshots`.
"""

import io
import tempfile
from itertools import pairwise
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from companion import editions
from companion.computers.selfplay import sample_record
from tests.browser import trace_boards, trace_moves
from tests.browser.chromium import FINGER, PHONE, TABLE_HOST, launched
from tests.browser.evening import LINES, evening
from tests.browser.moves import address
from tests.browser.photo_moves import choose, doubt
from tests.games import record
from tests.pictures import photo_of, played_out
from tests.served import Served

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SHARP_PHONE = PHONE | {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 1.25}
LAPTOP = {"viewport": {"width": 1200, "height": 840}, "color_scheme": "dark"}
WANTED = {"checklist", "scoreboard", "question", "tickets", "table-screen", "score-sheet"}
SEED, CLAIMS_SHOWN = 1, 34
# The evening is played faster than its notices fade, and a real board has no virtual table.
TIDY = """(hidden) => {
  for (const part of document.querySelectorAll('.notices, main a[href="/sim"]')) {
    part.style.display = hidden ? "none" : "";
  }
}"""


def save(page, name):
    page.evaluate(TIDY, True)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    page.evaluate(TIDY, False)
    path = IMAGES / f"{name}.png"
    # A palette makes the file a third of the size.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    print(path)


def game_night(served, open_page):
    for name, page in evening(served, open_page):
        if name in WANTED:
            save(page, name)
        if name == "scoreboard":
            german = open_page(page.url, locale="de", storage_state=page.context.storage_state())
            expect(german.locator(".map")).to_be_visible()
            save(german, "german")
            german.close()
        if name == "winner-on-the-table":
            # Without motion, the confetti hangs in the air.
            page.emulate_media(reduced_motion="reduce")
            save(page, "winner")


def virtual_table(served, open_page):
    sample = sample_record(editions.load("north-america"), SEED)
    claims = [action for action in sample["actions"] if action["do"] == "claim"][:CLAIMS_SHOWN]
    served.post("/api/games", sample | {"actions": []})
    for done, claim in enumerate(claims, 1):
        where = {key: claim[key] for key in ("route", "colour", "track") if key in claim}
        served.post("/api/sim/trains", where | {"present": True})
        served.wait_for(lambda state: state["waiting"])
        served.post("/api/sim/tap", {"player": claim["player"]})
        served.wait_for(lambda state, done=done: len(state["owners"]) == done)
    served.wait_for(lambda state: not state["notices"])
    page = open_page(address(served, "/sim"), **LAPTOP, is_mobile=False, device_scale_factor=1)
    expect(page.locator(".map-lit").first).to_be_visible()
    save(page, "virtual-table")


def photo(served, open_page):
    match = played_out("north-america")
    longest = max((match.game.board.tracks[t] for t in match.status.owners), key=lambda t: t.length)
    page = open_page(address(served, "/photo"))
    choose(page, photo_of(match, hide=["-".join(longest.route)]))
    expect(doubt(page)).to_be_visible()
    save(page, "photo")


def camera(served, open_page):
    served.post("/api/games", record(seats=LINES))
    for colour, line in LINES.items():
        for route in list(pairwise(line.split("-")))[:3]:
            served.post("/api/sim/trains", {"route": route, "present": True, "player": colour})
    page = open_page(address(served, "/camera"))
    expect(page.get_by_role("heading", name="Ready", exact=True)).to_be_visible()
    expect(page.locator(".camera-picture image[href]")).to_be_visible()
    save(page, "camera")


def tracing(served, open_page):
    board = editions.load("north-america").board
    at = trace_boards.places(board)
    west = [track for track in board.tracks if at[track.a][0] + at[track.b][0] < 850]
    id_ = trace_boards.begun(served, board, cities=True, tracks=west, title="Our new board")
    page = trace_moves.open_tracing(served, open_page, id_, "routes", device_scale_factor=1)
    (track,) = board.find(["Duluth", "Toronto"])
    trace_moves.drag(trace_moves.surveyed(page), *trace_boards.line_of(board, track))
    trace_moves.saved(page, served, id_)
    save(page, "tracing")


def main():
    IMAGES.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as folder, launched() as browser:

        def open_page(url, **screen):
            page = browser.new_page(**SHARP_PHONE | screen)
            page.add_init_script(path=FINGER)
            page.goto(url)
            return page

        for shoot in (game_night, virtual_table, photo, camera, tracing):
            data, args = Path(folder) / shoot.__name__, ["--camera", "sim"] * (shoot is camera)
            with Served(data, sim=True, args=args, hosts=[TABLE_HOST]) as served:
                shoot(served, open_page)
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
