"""Every page, with its main screens and dialogs, on a 360 px phone or a TV.

They are in a made-up language, which shows whatever a translator would never be given.
"""

from functools import partial

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.chromium import TABLE_HOST
from tests.browser.doubles import touch_every_control_twice, with_every_touch_doubled
from tests.browser.evening import evening
from tests.browser.photo_moves import photos
from tests.browser.results import results
from tests.browser.tours import (
    camera,
    doubts,
    game_of_trains,
    makers_pages,
    other_boxes,
    score_ring,
)
from tests.browser.trace_tour import tracer_photo
from tests.browser.tracer_forms import tracer_forms
from tests.browser.untranslated import untranslated
from tests.made_up import WATERMARK, WATERMARKED_TAG

AXE = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""
# A map takes the track nearest the finger, which test_map.py tries. A label is its box's target.
SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .map((control) => control.closest("label") ?? control)
  .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((small) => `${small.offsetWidth}×${small.offsetHeight}: ${small.outerHTML.slice(0, 120)}`)"""
MOVING = """() => [...document.querySelectorAll("body *")].flatMap((part) => {
  const { animationName, transitionDuration } = getComputedStyle(part);
  const moves = animationName !== "none" || transitionDuration !== "0s";
  return moves ? [`moves: ${part.outerHTML.slice(0, 120)}`] : [];
})"""
TOO_WIDE = "() => document.documentElement.scrollWidth > document.documentElement.clientWidth"


def faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(SMALL) + page.evaluate(MOVING) + page.evaluate(AXE, {})
    found += untranslated(page)
    if page.evaluate(TOO_WIDE):
        found.append("it scrolls sideways")
    page.emulate_media(color_scheme="dark")
    found += [f"dark {fault}" for fault in page.evaluate(AXE, {"runOnly": ["color-contrast"]})]
    page.emulate_media(color_scheme="light")
    return found + touch_every_control_twice(page)


def faults_along(tour):
    """Lists each fault once, with the first screen that has it."""
    found = {}
    for screen, page in with_every_touch_doubled(tour):
        found = dict.fromkeys(faults(page), screen) | found
    return [f"{screen}: {fault}" for fault, screen in found.items()]


@pytest.mark.made_up
@pytest.mark.parametrize(
    "tour",
    [
        evening,
        other_boxes,
        doubts,
        game_of_trains,
        makers_pages,
        score_ring,
        photos,
        results,
        tracer_photo,
        tracer_forms,
    ],
)
def test_every_screen_is_legible_touchable_still_and_translated(tour, sim, phone):
    found = faults_along(tour(sim, partial(phone, reduced_motion="reduce")))
    assert not found, "\n".join(found)


@pytest.mark.made_up
def test_so_are_the_cameras_screens(filmed, phone):
    found = faults_along(camera(filmed, partial(phone, reduced_motion="reduce")))
    assert not found, "\n".join(found)


def test_each_kind_of_fault_is_found(phone):
    page = phone()
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body="{}"))
    page.goto(f"http://{TABLE_HOST}/")
    page.set_content(f"""<html lang="{WATERMARKED_TAG}"><title>1</title>
      <main><h1>Marked{WATERMARK}</h1>
      <meta name="viewport" content="width=device-width">
      <style>@media (prefers-color-scheme: dark) {{ p {{ color: #eee }} }}</style>
      <button style="width: 43px; height: 44px"></button>
      <p style="width: 400px; transition: opacity 1s">Pale in the dark</p></main>""")
    kinds = [fault.split(":")[0] for fault in faults(page)]
    assert kinds == [
        "43×44",
        "moves",
        "button-name",
        "not translated",
        "it scrolls sideways",
        "dark color-contrast",
        "takes a second touch",
    ]
