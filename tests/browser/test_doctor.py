import re

from playwright.sync_api import expect

from tests.pi.conftest import fake_pi  # noqa: F401

GAME = {"format": 1, "edition": "north-america", "players": [{"colour": "red"}, {"colour": "blue"}]}


def test_live_sensors_and_the_pixel_walk(sim, phone):
    sim.post("/api/games", GAME)
    page = phone(f"{sim.url}/doctor")
    expect(page.get_by_role("status")).to_have_text("No check failed")
    expect(page.get_by_text("with firmware 1.6")).to_be_visible()

    trains = {"route": ["Denver", "Santa Fe"]}
    sim.post("/api/sim/trains", trains | {"present": True})
    (number,) = sim.get("/api/workshop/inputs")["active"]
    expect(page.locator(".inputs .on")).to_have_text(str(number))
    sim.post("/api/sim/trains", trains | {"present": False})
    expect(page.get_by_label(f"Input {number}, off")).to_have_class("seen")

    page.get_by_label("Table code").fill(sim.code)
    page.get_by_role("button", name="Join the table").click()
    page.get_by_role("button", name="Walk").click()
    expect(page.locator(".pixel b")).not_to_have_text(re.compile("Pixel [01]$"))
    page.get_by_role("button", name="Pause").click()
    paused = int(page.locator(".pixel b").inner_text().split()[1])
    page.get_by_label("Previous pixel").click()
    expect(page.locator(".pixel b")).to_have_text(f"Pixel {paused - 1}")
    sim.wait_for(
        lambda leds: [n for n, rgb in enumerate(leds["pixels"]) if any(rgb)] == [paused - 1],
        "/api/sim/leds",
    )
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".pixel")).to_have_count(0)


def test_a_failure_says_what_to_do_and_clears_by_itself(fake_pi, phone):  # noqa: F811
    served = fake_pi.serve()
    page = phone(f"{served.url}/doctor")
    reader = page.get_by_role("listitem").filter(
        has=page.get_by_role("heading", name="Card reader")
    )
    expect(reader).to_contain_text("Check that it is plugged in")
    expect(reader).to_have_class("failed")
    fake_pi.plug_in_reader()
    expect(reader).to_have_class("ok")
    served.kill()
    expect(page.get_by_role("status")).to_have_text("The table does not answer")
