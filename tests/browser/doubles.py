"""Touches things twice, and tells which second touches got through.

A screen's controls cannot all act without ending the tour, so there are two checks. Each touch that
a tour makes acts, and is doubled on whatever it brought up. Each control that a screen shows is
touched twice with both touches stopped just short of it.
"""

import re
from pathlib import Path
from unittest import mock

from playwright.sync_api import Locator

from tests.browser.moves import touch_again
from tests.made_up import WATERMARK

LISTENER = Path(__file__).with_suffix(".js").read_text()
# What is meant to count every touch. A keypad's digits do too, but only within a number.
REPEATING = re.compile(
    r"Zoom (in|out)|Step( back| forward)?|(Previous|Next) pixel|(Add|Remove) a token of \d+|Erase"
    r"|A (little|long way) (back|on)|Green (nearer|further) .*|Turn (left|right)"
)
# A tour that types or steps would be put out of count by a second touch there.
LAST_SPOT = """() => {
  const spot = JSON.parse(sessionStorage.fingerSpot);
  return document.elementFromPoint(...spot)?.closest("[data-repeats]") ? null : spot;
}"""


def listen(page):
    page.evaluate(f"() => {{ if (!window.doubles) {LISTENER} }}")


def wrongly_taken(names):
    names = (name.replace(WATERMARK, "") for name in names)
    wrong = [name for name in dict.fromkeys(names) if not REPEATING.fullmatch(name)]
    return [f"takes a second touch: {name}" for name in wrong]


def touch_every_control_twice(page):
    """Returns the faults. It leaves out what it has tried on this page already."""
    listen(page)
    page.evaluate("doubles.take()")
    controls = 0
    while spot := page.evaluate("doubles.nextSpot()"):
        page.touchscreen.tap(*spot)
        page.touchscreen.tap(*spot)
        controls += 1
    heard = page.evaluate("doubles.take()")
    assert len(heard["first"]) >= controls, "The first touches did not arrive."
    return wrongly_taken(heard["second"])


def with_every_touch_doubled(screens):
    """Passes on a tour's screens. A second touch waits until the tour has seen what the first
    brought up, however long that takes, and is still 150 ms later by the finger's clock."""
    tap, owed = Locator.tap, set()

    def double(page):
        if page in owed and (spot := page.evaluate(LAST_SPOT)):
            listen(page)
            touch_again(page, spot)
            reached = page.evaluate("doubles.take().second")
            assert not reached, f"A second touch reached {reached[0]}."
        owed.discard(page)

    def doubled_tap(target, **options):
        target.wait_for()
        double(target.page)
        tap(target, **options)
        owed.add(target.page)

    with mock.patch.object(Locator, "tap", doubled_tap):
        for name, page in screens:
            double(page)
            yield name, page
