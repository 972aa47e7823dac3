"""Questions, prompts and corrections lie over other controls. None hides or touches those."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, go_to, press, start_game, touch_twice
from tests.browser.test_corrections import touch_line
from tests.browser.test_game_of_trains import DEALS, TV, start
from tests.browser.test_questions import FIRST, SECOND, question
from tests.games import SIXES, claims

UNCOVERED = """control => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [y + 2, y + height - 2]
    .every(level => control.contains(document.elementFromPoint(x + width / 2, level)));
}"""
NOTE_TOUCHES = """() => {
  window.touched = [];
  window.note ??= ({ target }) => {
    const control = target.closest("button, a, .map > svg");
    if (control) touched.push(control.textContent);
  };
  addEventListener("click", note, true);
}"""


def calm(phone, served):
    return phone(address(served), reduced_motion="reduce")


def place(sim, *routes):
    for number, route in enumerate(routes, 1):
        sim.post("/api/sim/trains", {"route": route, "present": True})
        sim.wait_for(lambda state, number=number: len(state["waiting"]) == number)


def takes_one_of_two_touches(control):
    page, label = control.page, control.text_content()
    control.tap(trial=True)
    page.evaluate(NOTE_TOUCHES)
    touch_twice(control)
    assert page.evaluate("touched") == [label]


def uncovered(control):
    # A prompt may still be rising.
    control.page.locator(".prompt").last.tap(trial=True)
    control.page.wait_for_function(UNCOVERED, arg=control.element_handle())


def test_a_double_touch_answers_one_question_and_nothing_beneath_it(sim, phone):
    routes = ["Calgary-Winnipeg", "Duluth-Helena", "Duluth-Toronto", "Helena-Seattle"]
    start_game(sim, "Ann", "Bo", actions=claims("red", *routes, "Atlanta-Miami", "Boston-Montreal"))
    page = phone(address(sim), reduced_motion="reduce", viewport={"width": 360, "height": 500})
    go_to(page, "History")
    place(sim, FIRST, SECOND)
    expect(question(page)).to_contain_text("1 of 2")
    for left in 1, 0:
        page.evaluate("scrollTo(0, 0)")
        takes_one_of_two_touches(button(question(page), "Bo"))
        assert len(sim.get("/api/state")["questions"]) == left


def test_a_double_touch_does_not_get_through_the_finish_dialog(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=[{"do": "reveal"}])
    phones_only.post("/api/seats", {"colour": "blue", "name": "Bo"})
    page = calm(phone, phones_only)
    go_to(page, "Tickets")
    takes_one_of_two_touches(button(page, "Finish and score…"))
    expect(page.get_by_role("dialog")).to_contain_text("Waiting for Bo’s phone")


def test_a_double_touch_does_not_skip_a_corrections_preview(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", actions=claims("red", "Denver-Omaha"))
    page = calm(phone, phones_only)
    go_to(page, "History")
    touch_line(page, "Ann claimed")
    takes_one_of_two_touches(button(page, "It never happened…"))
    takes_one_of_two_touches(button(page, "Make the change"))


def test_a_double_touch_on_a_mistyped_number_types_no_digit(phones_only, phone):
    start(phones_only, DEALS)
    page = calm(phone, phones_only)
    press(page, "Correct Ann’s row")
    takes_one_of_two_touches(button(page.get_by_role("dialog"), "40"))
    touch_twice(button(page.locator(".keypad"), "3"))
    expect(page.get_by_role("dialog")).to_contain_text("40 is really 33")


def test_a_question_leaves_a_tallys_way_on_in_view(sim, phone):
    start_game(sim, "Ann", "Bo")
    place(sim, FIRST)
    start_game(sim, "Ann", "Bo", turns="tally")
    page = calm(phone, sim)
    go_to(page, "Tickets")
    uncovered(button(question(page), "Leave them out"))
    uncovered(button(page, "Score the game…"))


def test_an_unconfirmed_claim_leaves_room_for_its_owners_name(sim, phone):
    start_game(sim, "Ann", "Dorothea", "Cy", actions=claims("red", *SIXES))
    place(sim, FIRST)
    for player in "blue", "green":
        sim.post("/api/sim/tap", {"player": player})
    sim.post("/api/actions", *claims("red", "Atlanta-Nashville"))
    for page in calm(phone, sim), phone(address(sim, "/table", code=False), **TV):
        row = page.locator('.scores [data-player="blue"]')
        expect(row).to_contain_text("last turn")
        expect(row).to_contain_text("unconfirmed")
        assert row.locator("bdi").evaluate("name => name.scrollWidth <= name.clientWidth")
