"""What is half entered outlasts a reload, and so a change of language."""

from playwright.sync_api import expect

from tests.browser.moves import address, button, lobby, press
from tests.browser.test_game_of_trains import DEALS, expect_row, key_in, replace, start, use
from tests.browser.test_room_on_a_phone import all_in_view


def test_the_new_game_form_is_kept_in_another_language(phones_only, phone):
    page = lobby(phone(address(phones_only)))
    page.locator(".editions .chosen").tap()
    page.locator(".shelf button", has_text="Europe").first.tap()
    expect(page.locator(".editions .chosen")).to_contain_text("Europe")
    page.get_by_label("Name of red").press_sequentially("Maximiliane Wolkenstein")
    expect(page.get_by_text("A name has room for 20 letters.")).to_be_visible()
    press(page, "Remove blue")
    press(page, "Computer plays green")
    (level,) = page.get_by_label("Level of green").select_option(index=1)
    press(page, "Français")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.locator(".start").tap()
    state = phones_only.wait_for(lambda state: state["game"])
    assert state["edition"] == "europe"
    assert [p["name"] for p in state["players"]] == ["Maximiliane Wolkenst", "Green computer"]
    assert state["options"]["dealt"]
    assert state["options"]["computers"] == {"green": level}


def test_the_form_for_the_code_is_kept_and_back_still_leaves_it(phones_only, phone):
    page = lobby(phone(address(phones_only, code=False)))
    page.get_by_label("Table code").press_sequentially("TRA")
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("input[name=code]")).to_have_value("TRA")
    page.go_back()
    expect(page.locator(".door.play")).to_be_visible()


def able_to_remove(served, phone):
    abilities = {"70": "remove-last", "71": "protect", "72": "move-left"}
    abilities |= {"9": "swap-adjacent", "11": "move-right", "12": "remove-first"}
    opening = [replace("red", 1, 1), replace("blue", 1, 2), replace("green", 1, 3)]
    start(served, [*DEALS, *opening], abilities)
    return phone(address(served), reduced_motion="reduce")


def test_typed_refills_are_kept_until_their_dialog_is_closed(phones_only, phone):
    page = able_to_remove(phones_only, phone)
    use(page, 70)
    key_in(page, 79)
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    use(page, 70)
    key_in(page, 80, 81)
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("Cy loses 12")
    key_in(page, 82)
    expect_row(page, "red", [1, 60, 50, 40, 30, 20, 80])
    expect_row(page, "green", [3, 62, 52, 42, 32, 22, 82])
    page.reload()
    expect(button(page, "Draw a card")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_face_up_card_is_used_from_the_prompt_that_covers_it(phones_only, phone):
    page = able_to_remove(phones_only, phone)
    all_in_view(page, ".at-hand button", 3)
    page.locator(".at-hand button", has_text="70").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Ann loses 9")
