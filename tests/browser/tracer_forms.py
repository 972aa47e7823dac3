"""A small traced board, and a tour of the tracer's screens that are not drawn on the photo."""

import cmath
import math

from playwright.sync_api import expect

from tests.browser.evening import shown
from tests.browser.moves import address, press
from tests.editions.test_zips import SHEETS, zipped

CITIES = {
    "Ashford": 100 + 100j,
    "Aston": 240 + 100j,
    "Köln": 408 + 100j,
    "St. Ives": 408 + 212j,
    "Dunmore": 240 + 212j,
}
# The shortest ways: Ashford–Köln takes 9 trains, Ashford–St. Ives 12 and Aston–Dunmore 3.
ROUTES = [(0, 1, 4), (1, 2, 5), (2, 3, 3), (3, 4, 5), (1, 4, 3)]


def begun(served, names=CITIES, **changes):
    """Saves a tracing with cities and routes, and returns its path."""
    places = list(CITIES.values())

    def track(id_, a, b, length):
        step = (places[b] - places[a]) / (length + 1)
        middles = [places[a] + step * (n + 1) for n in range(length)]
        spaces = [[at.real, at.imag, math.degrees(cmath.phase(step)) % 180] for at in middles]
        plain = {"colour": "grey", "tunnel": False, "ferry": 0, "sure": True}
        return {"id": id_, "a": a, "b": b, "spaces": spaces, **plain}

    cities = [
        {"id": id_, "name": name, "x": at.real, "y": at.imag, "country": False, "sure": True}
        for id_, (name, at) in enumerate(zip(names, places, strict=True))
    ]
    tracks = [track(id_, *route) for id_, route in enumerate(ROUTES)]
    tracing = served.post("/api/tracings", {"title": "Lakeland"})
    draft = tracing["draft"] | {"cities": cities, "tracks": tracks} | changes
    path = f"/api/tracings/{tracing['id']}"
    served.post(f"{path}/draft", {"revision": tracing["revision"], "draft": draft})
    return path


def ticket(a, b, points, deck=""):
    return {"a": a, "b": b, "points": points, "deck": deck}


def step(page, path, name):
    page.evaluate("hash => { location.hash = hash }", f"{path.rpartition('/')[2]}/{name}")
    expect(page.locator(f"main.trace-{name}")).to_be_visible()
    return page


def choose(page, files):
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": c} for n, c in files.items()]
    page.locator("input[type=file]:enabled").set_input_files(chosen)


def tracer_forms(sim, phone):
    # Whatever is not a shipped city's name would be taken for a word that lacks a translation.
    names = "Amsterdam", "Athina", "Köln", "Saint Louis", "Denver"
    tickets = [ticket(0, 2, 9, "short"), ticket(0, 3, 21, "long"), ticket(2, 0, 9, "short")]
    path = begun(sim, names, title="Helena", tickets=tickets)
    sheet = b"a,b,points\nMiami,Denver,6"
    rules = b'format = 1\ntitle = "Miami"\nbased_on = "north-america"\n'

    def sent(**files):
        # The folder's name is shown, so it is no word either.
        return {"sent.zip": zipped(*(("1910/" + n.replace("_", "."), c) for n, c in files.items()))}

    page = phone(address(sim, "/trace"))
    yield "tracings", shown(page, "Your tracings")
    choose(page, SHEETS)
    yield "upload-untitled", shown(page, "What is this map called?")
    choose(page, sent(edition_toml=rules, tickets_csv=sheet.replace(b"Denver", b"Miami")))
    yield "upload-mistakes", shown(page, "Nothing was kept")
    choose(page, sent(edition_toml=rules, board_jpg=b""))
    yield "uploaded", shown(page, "is ready to play")
    choose(page, sent(edition_toml=rules, tickets_csv=sheet))
    yield "upload-taken", shown(page, "a folder of the same name")
    press(page, "Remove…")
    yield "remove-edition", shown(page, "Its folder is deleted")
    press(page, "Close")

    step(page, path, "tickets").get_by_label("From").fill("a")
    yield "tickets", shown(page, "Athina")
    yield "check", shown(step(page, path, "finish"), "To put right")
    page.locator(".mistakes a").first.tap()
    page.locator(".pointed-at button").tap()
    yield "ticket", shown(page, "in the list already")
    press(page, "Delete")
    step(page, path, "rules").get_by_label("Players can build stations").check()
    page.get_by_label("3 spaces").fill("1.5")
    yield "rules", shown(page, "Until then it is 4.")
    page.get_by_label("Take the rules from").select_option("europe")
    yield "other-rules", shown(page, "They replace all")
    press(page, "Cancel")
    yield "checked", shown(step(page, path, "finish"), "No mistakes found")
    press(page, "Make the edition")
    yield "finished", shown(page, "is ready to play")

    made = sim.post("/api/tracings", {"based_on": "marklin", "title": "Berlin"})
    marklin = f"/api/tracings/{made['id']}"
    yield "shipped-tickets", shown(step(page, marklin, "tickets"), "nothing to type")
    yield "passengers", shown(step(page, marklin, "rules"), "Passengers for each player")
