import pytest
from playwright.sync_api import expect

from tests.browser.moves import address, claim, press, score, start_game

STALE = "Out of date"
# Keeps hold of the streams, so that a test can deafen one or see that it was closed.
WATCH_STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
  constructor(url) { super(url); streams.push(this); }
};
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def watched(phone, served):
    start_game(served, "Red", "Blue")
    page = phone()
    page.add_init_script(WATCH_STREAMS)
    page.clock.install()
    page.goto(address(served))
    expect(score(page, "red")).to_have_text("0")
    return page


def test_a_phone_says_it_is_stale_and_catches_up_after_a_power_cut(phones_only, phone):
    page = watched(phone, phones_only)
    phones_only.kill()
    expect(page.get_by_role("banner")).to_contain_text(STALE)
    phones_only.start()
    phones_only.post("/api/actions", claim("red", "El Paso", "Houston"))
    expect(score(page, "red")).to_have_text("15")
    expect(page.get_by_role("banner")).not_to_contain_text(STALE)


def test_a_stream_that_falls_silent_is_stale_within_15_seconds(phones_only, phone):
    page = watched(phone, phones_only)
    page.route("**/api/seat/events", lambda route: route.abort())
    page.evaluate("streams.at(-1).onmessage = null")
    page.clock.run_for(15_000)
    assert STALE in page.get_by_role("banner").inner_text()
    page.unroute("**/api/seat/events")
    expect(page.get_by_role("banner")).not_to_contain_text(STALE)


def test_a_hidden_tab_gives_up_its_stream(phones_only, phone):
    page = watched(phone, phones_only)
    page.evaluate(SET_HIDDEN, True)
    assert page.evaluate("streams.every(stream => stream.readyState === stream.CLOSED)")
    phones_only.post("/api/actions", claim("red", "El Paso", "Houston"))
    page.evaluate(SET_HIDDEN, False)
    expect(score(page, "red")).to_have_text("15")


def retries_imports(page):
    page.route("**/probe.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.route("**/probe.js", lambda route: route.abort(), times=1)
    twice = "import('/probe.js').catch(() => import('/probe.js')).then(() => true, () => false)"
    return page.evaluate(twice)


def test_a_screen_that_did_not_load_comes_once_the_table_is_back(phones_only, phone):
    page = watched(phone, phones_only)
    if not retries_imports(page):
        pytest.skip("This browser remembers a failed import until the page is reloaded.")
    page.route("**/tally.js", lambda route: route.abort())
    start_game(phones_only, "Red", "Blue", turns="tally")
    expect(page.get_by_text("That screen did not load")).to_be_visible()
    phones_only.kill()
    page.unroute("**/tally.js")
    phones_only.start()
    expect(page.locator("main .map")).to_be_visible()


def test_a_write_whose_answer_is_lost_happens_once(phones_only, phone):
    start_game(phones_only, "Red", "Blue", turns="strict")
    page = phone(f"{phones_only.url}/#code={phones_only.code}")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/actions", lose_the_answer, times=1)
    with page.expect_response("**/api/actions") as retry:
        press(page, "End turn")
    assert retry.value.ok
    assert sum(line["turn"] for line in phones_only.get("/api/state")["history"]) == 1
