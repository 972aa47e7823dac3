"""Names that differ only by a mark, and names in another code page."""

import json

from playwright.sync_api import expect

from tests.browser.moves import address, button, finish, press, score, skip_finale
from tests.browser.test_scoreboard import claim_on_map, end_the_game
from tests.editions.folders import twins
from tests.games import FINISH, claim, record


def test_each_of_two_cities_spelt_alike_can_be_chosen(phones_only, phone):
    twins(phones_only.data / "editions")
    game = phones_only.post("/api/games", record(edition="twins"))["game"]
    page = phone(address(phones_only))
    claim_on_map(page, phones_only, "Red", "Hörby", "かが")
    expect(score(page, "red")).to_have_text("10")
    claim_on_map(page, phones_only, "Red", "かか", "かが")
    expect(score(page, "red")).to_have_text("17")
    end_the_game(page)

    button(page.locator("main"), "Red").tap()
    press(page, "Add tickets…")
    page.get_by_label("Search by city").fill("horby")
    expect(page.locator(".tick")).to_have_count(3)
    page.locator(".tick", has_text="Hörby").tap()
    expect(page.locator(".tick[aria-pressed=true]")).to_contain_text(["Hörby"])
    expect(page.locator(".tick[aria-pressed=false]")).to_contain_text(["Horby", "Horby"])

    press(page, "Not in the list…")
    for label, text in ("From", "hórby"), ("To", "かが"), ("Points", "3"):
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Add the ticket")
    expect(page.get_by_role("alert")).to_contain_text("could be Horby or Hörby")
    page.get_by_label("From", exact=True).fill("HÖRBY")
    press(page, "Add the ticket")
    expect(page.get_by_role("dialog")).to_be_hidden()
    finish(page)
    skip_finale(page)

    expect(score(page, "red")).to_have_text(str(17 + 9 + 3 + 10))
    actions = phones_only.get(f"/api/games/{game}/record")["actions"]
    held = [set(action["ticket"]) for action in actions if action["do"] == "hold"]
    assert held == [{"Hörby", "かか"}, {"Hörby", "かが"}]


def test_an_import_in_another_code_page_says_how_to_settle_it(phones_only, phone):
    def choose(raw):
        content = json.dumps(raw, ensure_ascii=False).encode("cp1251")
        file = {"name": "old.json", "mimeType": "application/json", "buffer": content}
        page.get_by_label("Record file").set_input_files(file)

    raw = record(claim("red", "Denver-Omaha"), FINISH)
    raw["players"][0]["name"] = "Саша"
    page = phone(address(phones_only, "/games"))
    press(page, "Import…")
    choose(raw)
    expect(page.get_by_role("alert")).to_contain_text("“Саша” in cp1251")
    expect(page.get_by_role("alert")).to_contain_text('"encoding": "cp1251"')
    choose(raw | {"encoding": "cp1251"})
    expect(page.get_by_role("heading", name="Саша")).to_be_visible()
