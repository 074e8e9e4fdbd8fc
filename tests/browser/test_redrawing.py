from playwright.sync_api import expect

from rules.boards.zones.shapes import box
from tests.browser.chart import drag, tap
from tests.browser.tabs import button, log


def test_a_drag_that_costs_a_door_asks_first_and_the_door_comes_back(new_cast, tabs):
    cast = new_cast("stress", starter=False)
    rooms = {"Lock": box(0, 0, 8, 6), "Hall": box(8, 0, 16, 6), "Store": box(0, 6, 8, 14)}
    cast.gm.does(
        "lay_out_map",
        name="Hold",
        zones=[{"name": name, "outline": outline} for name, outline in rooms.items()],
        gaps=[{"type": "door", "line": [(8, 2), (8, 4)], "locked": True}],
    )
    cast.ines.does("create_character", name="Pell")
    lock = cast.gm.id("zone", "Lock")
    cast.gm.does("place_token", character=cast.gm.id("character", "Pell"), zone=lock)
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    button(gm, "Edit", exact=True).click()
    expect(button(gm, "Select", exact=True)).to_have_attribute("aria-pressed", "true")
    tap(gm, 11, 4)
    expect(gm.locator("#inspector").get_by_label("Name")).to_have_value("Hall")

    drag(gm, (11, 4), (12, 4))
    expect(gm.locator("#question")).to_contain_text("the locked door between Hall and Lock.")
    expect(ines.locator("#doors .locked")).to_have_count(1)
    button(gm, "Go ahead").click()
    expect(ines.locator("#doors .locked")).to_have_count(0)

    button(gm, "Move west").click()
    expect(log(gm).locator(".entry").last).to_contain_text("It brings back the locked door")
    expect(ines.locator("#doors .locked")).to_have_count(1)
