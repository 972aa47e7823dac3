"""The tracer's list, tickets, rules and check, and passing an edition on."""

import re

from playwright.sync_api import expect

from tests.browser import trace_boards
from tests.browser.evening import shown
from tests.browser.moves import address, button, lobby, makers_page, press, touch_twice
from tests.browser.tracer_forms import begun, choose, step, ticket
from tests.editions.test_zips import OTHER, SHEETS, under, zipped


def opened(served, phone, path, name):
    return step(shown(phone(address(served, "/trace")), "Your tracings"), path, name)


def saved(served, page, path):
    expect(page.locator("header")).to_contain_text("✓")
    return served.get(path)["draft"]


def test_tickets_are_typed_with_the_keyboard_alone(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "tickets")
    expect(page.get_by_label("From")).to_be_focused()
    # The suggested points; others typed over them; and the second city on offer.
    page.keyboard.type("ash\nkoeln\n\n" + "ives\nashf\n20\n" + "a")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\ndun\n\n" + "kol\nash\n\n")
    shown(page, "Ashford–Köln is in the list already, for 9 points.")
    expected = [ticket(0, 2, 9), ticket(3, 0, 20), ticket(1, 4, 3)]
    assert saved(phones_only, page, path)["tickets"] == expected
    expect(page.locator(".typed-tickets li:has(.odd)")).to_have_text(
        ["St. Ives–Ashford The shortest way takes 12 trains. Check the card, and the routes.20"]
    )


def test_a_half_typed_ticket_outlasts_a_correction_and_a_reload(phones_only, phone):
    path = begun(phones_only, tickets=[ticket(0, 2, 8)])
    page = opened(phones_only, phone, path, "tickets")
    page.get_by_label("The box has long and short tickets").check()
    page.get_by_label("From").fill("a")
    press(page, "Aston")
    page.keyboard.type("dun")
    press(page, "Long")
    page.locator(".typed-tickets button").tap()
    page.get_by_role("dialog").get_by_label("Points").fill("9")
    press(page, "Save")
    page.reload()
    # The first touch only shows the points that it would take.
    press(page, "Add")
    expect(page.get_by_label("Points")).to_have_value("3")
    touch_twice(button(page, "Add"))
    expected = [ticket(0, 2, 9, "short"), ticket(1, 4, 3, "long")]
    assert saved(phones_only, page, path)["tickets"] == expected


def test_a_stale_tab_adds_its_ticket_to_the_others(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "tickets")
    page.get_by_label("From").tap()

    def meanwhile(draft):
        draft["tickets"].append(ticket(1, 4, 3))
        draft["cities"][1]["country"] = True

    trace_boards.alter(phones_only, path.rpartition("/")[2], meanwhile)
    page.keyboard.type("ash\nkol\n\n")
    assert saved(phones_only, page, path)["tickets"] == [ticket(1, 4, 3), ticket(0, 2, 9)]
    # No way leads through a country, though one may end there.
    expect(page.locator(".typed-tickets li:has(.odd)")).to_contain_text(["Ashford–Köln No tracks"])


def test_a_forgotten_route_is_pointed_out_before_finishing(phones_only, phone):
    board = trace_boards.small()
    *kept, forgotten = sorted(board.tracks, key=lambda track: track.length)
    id_ = trace_boards.begun(phones_only, board, cities=True, tracks=kept, title="Small")
    page = opened(phones_only, phone, f"/{id_}", "finish")
    warning = page.get_by_role("link", name="spaces that no route covers")
    # The search may also take a stray mark or two for a space.
    assert 0 <= int(re.search(r"\d+", warning.inner_text())[0]) - forgotten.length <= 3
    warning.tap()
    expect(page.locator("main.trace-routes")).to_be_visible()


def test_a_finding_leads_to_its_rule_and_the_finished_edition_plays(phones_only, phone):
    path = begun(phones_only, tickets=[ticket(0, 2, 9)])
    page = opened(phones_only, phone, path, "rules")
    page.get_by_label("Take the rules from").select_option("europe")
    page.get_by_label("Players can build stations").uncheck()
    page.get_by_label("5 spaces").fill("11")
    page.get_by_label("Trains for each player").fill("2")
    step(page, path, "finish").locator(".mistakes a").tap()
    page.locator(".pointed-at").get_by_label("Trains for each player").fill("20")
    touch_twice(button(step(page, path, "finish"), "Make the edition"))
    press(page, "Play it")
    expect(page.locator(".editions .chosen")).to_contain_text("Lakeland")
    for name in "Ann", "Bo":
        page.locator(".entrant .vacant").first.tap()
        page.keyboard.type(name)
    press(page, "Start the game")
    page.wait_for_url(address(phones_only, code=False))
    edition = phones_only.get(f"/api/games/{phones_only.get('/api/state')['game']}/edition")
    assert (edition["title"], edition["trains"], edition["stations"]) == ("Lakeland", 20, None)
    assert edition["track_points"][:6] == [1, 2, 4, 7, 11, 15]


def test_typed_rules_are_replaced_only_when_confirmed(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "rules")
    trains, box = (page.get_by_label(n) for n in ("Trains for each player", "Take the rules from"))
    trains.fill("40")
    box.select_option("europe")
    press(page, "Cancel")
    expect(box).to_have_value("")
    assert saved(phones_only, page, path)["rules"] == {"trains": 40}
    box.select_option("europe")
    press(page, "Replace my rules")
    expect(box).to_have_value("europe")
    expect(trains).to_have_value("45")


def test_what_is_no_number_stays_marked_and_changes_nothing(phones_only, phone):
    path = begun(phones_only, rules={"trains": 40})
    page = opened(phones_only, phone, path, "rules")
    trains = page.get_by_label("Trains for each player")
    for text in "", "-7", "1.5", "4o":
        trains.clear()
        trains.press_sequentially(text)
        trains.blur()
        shown(page, "Until then it is 40.")
        expect(trains).to_have_value(text)
        expect(trains).to_have_attribute("aria-invalid", "true")
        assert saved(phones_only, page, path)["rules"] == {"trains": 40}
    step(page, path, "finish").get_by_role("link", name="type a whole number from").tap()
    page.locator(".pointed-at").get_by_label("Trains for each player").fill("30")
    expect(page.locator(".odd")).to_have_count(0)
    assert saved(phones_only, page, path)["rules"] == {"trains": 30}


def test_a_ticket_left_in_the_form_is_added_or_pointed_out(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "tickets")
    page.get_by_label("From").tap()
    page.keyboard.type("ash\nkol")
    step(page, path, "finish").get_by_role("link", name="Ashford–kol was typed, but not").tap()
    page.get_by_label("Points").fill("8")
    page.get_by_role("link", name="Next: Rules").tap()
    expect(page.locator("main.trace-rules")).to_be_visible()
    assert saved(phones_only, page, path)["tickets"] == [ticket(0, 2, 8)]
    shown(step(page, path, "finish"), "No mistakes found")
    expect(page.get_by_text("but not added")).to_have_count(0)


def test_editions_of_one_title_are_warned_of_and_told_apart(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "finish")
    press(page, "Make the edition")
    shown(page, "is ready to play")
    warning = page.get_by_text("Another edition has this title.")
    title = step(page, path, "rules").get_by_label("Title")
    title.fill("Märklin")
    expect(warning).to_be_visible()
    title.fill("Lakeland")
    expect(warning).to_be_hidden()
    title.fill("Märklin")
    step(page, path, "finish")
    expect(warning).to_be_visible()
    press(page, "Update the edition")
    press(page, "Play it")
    page.locator(".editions .chosen", has_text="Märklin (lakeland)").tap()
    shown(page, "Märklin (marklin)")
    press(page, "Close")

    page.evaluate("location.hash = ''")
    choose(page, {"other.zip": zipped(*under("lakeland/", OTHER))})
    shown(page, "“My map” comes in a folder of the same name as your edition “Märklin”.")
    press(page, "Remove…")
    expect(page.get_by_role("dialog")).to_contain_text(
        "Folder “lakeland” · 5 cities · 5 tracks · Made from your tracing."
    )


def test_the_right_code_takes_the_refusal_of_a_wrong_one_away(phones_only, phone):
    page = phone(address(phones_only, "/trace", code=False))
    for code, answer in ("wrong", "That is not the table code"), (phones_only.code, "A new board"):
        page.get_by_label("Table code").fill(code)
        press(page, "Join the table")
        shown(page, answer)
    assert page.locator(".notices .refused").count() == 0


def test_finishing_over_files_edited_by_hand_asks_first(phones_only, phone):
    path = begun(phones_only)
    page = opened(phones_only, phone, path, "finish")
    press(page, "Make the edition")
    shown(page, "is ready to play")
    settings = phones_only.data / "editions/lakeland/edition.toml"
    settings.write_text("# Mine\n" + settings.read_text())
    step(page, path, "rules").get_by_label("Trains for each player").fill("30")
    press(step(page, path, "finish"), "Update the edition")
    expect(button(page, "Replace it")).to_be_visible()
    assert "# Mine" in settings.read_text()
    press(page, "Replace it")
    shown(page, "is ready to play")
    assert phones_only.get("/api/editions/lakeland")["trains"] == 30


def test_csv_files_become_an_edition_that_is_passed_on(phones_only, phone):
    page = phone(address(phones_only))
    lobby(page).locator(".editions .chosen").tap()
    page.get_by_role("link", name="Trace or upload a board").tap()
    choose(page, SHEETS)
    page.get_by_label("What is this map called?").fill("Łódź")
    press(page, "Add it")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").tap()
    assert download.value.suggested_filename == "łódź.zip"
    press(page, "Remove…")
    press(page, "Remove it")
    expect(page.get_by_text("Your editions")).to_be_hidden()
    choose(page, {"sent.zip": download.value.path().read_bytes()})
    shown(page, "Łódź is ready to play.")

    choose(page, {"other.zip": zipped(*under("Łódź/", OTHER))})
    touch_twice(button(page, "Keep both"))
    expect(page.locator(".own-editions h3")).to_have_text(["Łódź", "My map (2)"])
    choose(page, {"photo.jpg": b"not a zip"})
    shown(page, "photo.jpg is not a zip file.")


def test_a_tracing_is_begun_once_and_deleted_only_when_confirmed(phones_only, phone):
    page = phone(address(phones_only))
    makers_page(page, "Trace or upload a board")
    touch_twice(page.get_by_role("button", name="Märklin"))
    expect(page.locator("main.trace-photo")).to_be_attached()
    page.go_back()
    page.get_by_role("button", name="Delete").tap()
    assert [t["based_on"] for t in phones_only.get("/api/tracings")["tracings"]] == ["marklin"]
    press(page, "Delete it")
    expect(page.get_by_text("Your tracings")).to_be_hidden()
    assert phones_only.get("/api/tracings")["tracings"] == []
