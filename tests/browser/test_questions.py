"""Each of the table's questions, raised on the simulated board and answered on another phone."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.moves import (
    address,
    button,
    end_turn_of,
    go_to,
    press,
    sit,
    start_game,
    touch_track,
    track,
)
from tests.games import SIXES, claims

FIRST, SECOND, THIRD = ("Denver", "Omaha"), ("Denver", "Helena"), ("El Paso", "Houston")
SCATTERED = [("Calgary", "Winnipeg"), ("Duluth", "Toronto"), ("Miami", "New Orleans")]


def question(page):
    return page.get_by_role("region", name="Question")


def test_each_question_shows_on_every_phone_until_one_answers(sim, phone):
    start_game(sim, "Ann", "Bo")
    phones = [phone(address(sim)), phone(address(sim)), phone(address(sim, code=False))]

    def trains(route, present=True):
        sim.post("/api/sim/trains", {"route": route, "present": present})

    def asked(words, *routes):
        for page in phones:
            expect(question(page)).to_contain_text(words)
            for route in routes:
                expect(track(page, sim, *route)).to_contain_class("map-highlight")

    def answer(page, choice):
        question(page).get_by_role("button", name=choice).tap()
        for other in phones:
            expect(question(other)).to_be_hidden()

    trains(FIRST)
    asked("Whose trains", FIRST)
    expect(button(phones[2], "Join to answer")).to_be_visible()
    go_to(phones[1], "History")
    button(phones[1], "Show on the map").tap()
    expect(phones[1].locator(".map-zoomed")).to_be_in_viewport()
    answer(phones[0], "Ann")

    trains(FIRST, present=False)
    sim.wait_for(lambda state: state["missing"])
    trains(SECOND)
    asked("move there from Denver–Omaha", FIRST, SECOND)
    answer(phones[1], "Yes, move the claim")

    trains(FIRST)
    asked("Whose trains", FIRST)
    trains(THIRD)
    sim.wait_for(lambda state: len(state["waiting"]) == 2)
    sim.post("/api/sim/tap", {"player": "blue"})
    asked("Which track is Bo’s?", FIRST, THIRD)
    question(phones[0]).get_by_role("button", name="El Paso").tap()
    asked("Whose trains", FIRST)
    answer(phones[1], "Ann")

    with ThreadPoolExecutor() as hands:
        list(hands.map(trains, SCATTERED))
    asked("Was that a bump?", *SCATTERED)
    answer(phones[0], "ignore the new trains")
    assert [player["total"] for player in sim.get("/api/state")["players"]] == [14, 15]


def final_round(served):
    """Ann has started it."""
    actions = claims("red", *SIXES, "Atlanta-Nashville")
    start_game(served, "Ann", "Bo", "Cy", actions=actions)


def test_an_unconfirmed_claim_shows_and_holds_up_the_finish_until_one_touch(sim, phone):
    start_game(sim, "Ann", "Bo")
    page, screen = phone(address(sim)), phone(address(sim, "/table", code=False))
    sim.post("/api/sim/trains", {"route": FIRST, "present": True})
    sim.wait_for(lambda state: state["waiting"])
    for player in "red", "blue":
        sim.post("/api/sim/tap", {"player": player})
    for shown in page, screen:
        expect(question(shown)).to_contain_text("Ann has the points for now, but Bo tapped too.")
        expect(track(shown, sim, *FIRST)).to_contain_class("map-unconfirmed")
        expect(shown.locator('[data-player="red"]').first).to_contain_text("unconfirmed")
    sim.post("/api/actions", {"do": "reveal"})
    go_to(page, "Tickets")
    press(page, "Finish and score…")
    expect(button(page, "Finish anyway, and tell everyone")).to_be_visible()
    press(page, "Answer 1 question first")
    button(question(page), "Bo").tap()
    expect(question(page)).to_be_hidden()
    press(page, "Finish and score…")
    press(page, "Finish and score")
    state = sim.wait_for(lambda state: state["phase"] == "finished")
    assert [player["route_points"] for player in state["players"]] == [0, 7]


def test_a_question_hides_none_of_the_final_rounds_controls(sim, phone):
    final_round(sim)
    page = phone(address(sim))
    sim.post("/api/sim/trains", {"route": FIRST, "present": True})
    expect(question(page)).to_be_in_viewport(ratio=1)
    end_turn_of(page, "Bo")
    expect(button(page, "Bo has played")).to_be_in_viewport(ratio=1)
    press(page, "Everyone has played")
    press(page, "Move on")
    expect(button(page, "Finish and score…")).to_be_in_viewport(ratio=1)
    expect(question(page)).to_be_in_viewport(ratio=1)


def test_the_starters_turn_asks_before_it_ends_the_others(phones_only, phone):
    final_round(phones_only)
    page = phone(address(phones_only))
    press(page, "End Ann’s turn")
    expect(page.get_by_role("dialog")).to_contain_text("Bo and Cy would have no more turn.")
    press(page, "Cancel")
    end_turn_of(page, "Bo")
    touch_track(page, phones_only, "Dallas", "Houston")
    press(page, "Ann")
    expect(page.get_by_role("dialog")).to_contain_text("Cy would have no more turn.")
    assert phones_only.get("/api/state")["owed"] == ["green", "red"]
    press(page, "Everyone has played")
    state = phones_only.wait_for(lambda state: state["phase"] == "reveal")
    assert state["players"][0]["route_points"] == 107


def test_ending_another_players_turn_asks_first(phones_only, phone):
    start_game(phones_only, "Ann", "Bo", turns="strict")
    page = phone(address(phones_only))
    dialog = page.get_by_role("dialog")
    sit(page, "red")
    press(page, "End turn")
    expect(page.get_by_role("banner")).to_contain_text("Bo’s turn")
    press(page, "End turn")
    expect(dialog).to_contain_text("End Bo’s turn?")
    # The question is about that turn, and not Bo's next.
    for colour in "blue", "red":
        phones_only.post("/api/actions", {"do": "end-turn", "player": colour})
    expect(page.locator("main").get_by_text("Ann ended")).to_have_count(2)
    press(page, "End the turn")
    expect(dialog.get_by_role("alert")).to_be_visible()
    assert phones_only.get("/api/state")["turn"] == "blue"
