"""How a ticket stands, in words, on a narrow phone."""

from playwright.sync_api import expect

from tests.browser.moves import address, go_to, sit
from tests.games import hold, record

# Redraws the ticket with a hint that would take a whole game, or a slow search, to come by.
SHOW_HINT = """(hint) => {
    const Source = (window.RealSource ??= EventSource);
    window.EventSource = class extends Source {
        set onmessage(hear) {
            super.onmessage = ({ data }) => {
                const state = JSON.parse(data);
                for (const ticket of state.seat?.tickets ?? []) Object.assign(ticket.hint, hint);
                hear({ data: JSON.stringify(state) });
            };
        }
    };
    dispatchEvent(new Event("online"));
}"""
STATION = {"city": "Wien", "track": 1, "build": True, "in_use": False}
TAKEN = STATION | {"build": False, "in_use": True}
HINTS = {
    "? Not joined yet": {"status": "unknown", "path": [], "needs": [], "trains": 0},
    "○ Needs 12 trains and 2 stations": {"trains": 12, "stations": [STATION, STATION]},
    "○ Needs a station that another ticket uses": {"trains": 0, "stations": [TAKEN]},
    "✗ Lost: too few trains left": {"status": "no-trains"},
}


def test_every_standing_is_read_whole_and_takes_the_same_room(phones_only, phone):
    phones_only.post("/api/games", record(hold("red", "Edinburgh-Athina"), edition="europe"))
    page = phone(address(phones_only), viewport={"width": 360, "height": 640})
    sit(page, "red")
    go_to(page, "Tickets")
    standing, heights = page.locator(".standing"), set()
    for words, hint in HINTS.items():
        page.evaluate(SHOW_HINT, hint)
        expect(standing).to_have_text(words)
        assert standing.evaluate(
            "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
        ), words
        heights.add(page.locator(".ticket").bounding_box()["height"])
        if hint.get("status") == "unknown":
            expect(page.locator(".way")).to_contain_text("too much to search")
    assert len(heights) == 1
