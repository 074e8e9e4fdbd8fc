from playwright.sync_api import expect

from tests.browser.tabs import SMALL_PHONE, assert_accessible, button, log

PAGE = """![[Lockers]]

## Noises

| d2 | Result |
|---|---|
| 1-2 | Tapping %%from the vents%% |
"""


def test_the_gm_pastes_a_table_mends_it_and_rolls_on_it_from_a_page(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    binder = gm.locator("#binder")
    gm.locator(".binder-tab").click()
    button(binder, "New table…").click()
    gm.get_by_label("Rows").fill("Lockers\nd6\tFind\n1-Mar\tDust\nfive\tA flare")
    expect(gm.locator("#dialog")).to_contain_text("“1-Mar” is read as 1–3")
    expect(gm.locator("#dialog")).to_contain_text("kept in the row: “five”")
    assert_accessible(gm, "pasting")
    button(gm, "Make the table").click()
    expect(binder.locator("#faults")).to_contain_text("No row has 4–6.")

    button(binder, "Edit this table").click()
    assert binder.get_by_label("Result: row 1").bounding_box()["height"] < 50
    binder.get_by_label("Roll: row 2").fill("many")
    gm.keyboard.press("ArrowUp")
    expect(binder.locator("td", has=gm.get_by_label("Roll: row 2"))).to_contain_text("likes of 7-9")
    gm.keyboard.type("1+")
    gm.keyboard.press("ArrowRight")
    gm.keyboard.type("[[d1]] keys to the [[Hold]]")
    assert_accessible(gm, "editing")
    button(binder.locator("td"), "Discard").click()
    button(binder, "Remove the row: row 2").click()
    expect(binder.locator("#faults")).to_be_hidden()

    cast.gm.does("create_page", title="Hold", text=PAGE)
    button(binder, "Done").click()
    button(binder, "Roll", exact=True).click()
    expect(log(ines)).to_contain_text("1 keys to the […]")
    log(gm).get_by_role("link", name="Hold").click()
    button(binder, "Roll on Noises").click()
    expect(log(ines).locator(".table-row").last).to_have_text("Tapping")
    button(binder, "Roll in secret on Lockers").click()
    expect(log(gm).locator(".table-row")).to_have_count(3)
    expect(log(ines).locator(".table-row")).to_have_count(2)
    expect(ines.locator("body")).not_to_contain_text("Lockers")
    assert_accessible(gm, "a page with tables")


def test_a_rule_table_is_a_grid_as_wide_as_the_window(cast, tabs):
    gm = tabs.of(cast.gm)
    keys = gm.keyboard
    button(gm, "Table", exact=True).click()
    button(gm, "Gear", exact=True).click()
    button(gm, "New row").click()
    expect(gm.get_by_label("Name: New row")).to_be_focused()
    assert gm.locator(".gridded").bounding_box()["width"] == 1440

    keys.type("Flare")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    keys.type("9999")
    keys.press("Tab")
    keys.type("0.5")
    keys.press("Enter")
    expect(button(gm, "New row")).to_be_focused()
    bonus = gm.get_by_label("Bonus dice: Flare", exact=True)
    expect(gm.locator(".field", has=bonus)).to_contain_text("must be at most")
    expect(bonus).to_have_value("9999")
    assert_accessible(gm, "the grid")

    phone = tabs.of(cast.gm, SMALL_PHONE)
    button(phone.locator(".tabs"), "Table").tap()
    button(phone, "Gear", exact=True).tap()
    button(phone, "Edit Flare", exact=True).tap()
    expect(phone.get_by_label("Weight: Flare", exact=True)).to_have_value("0.5")
    phone.get_by_label("Bonus dice: Flare", exact=True).fill("2")
    phone.get_by_label("Weight: Flare", exact=True).tap()
    expect(phone.get_by_label("Name: Flare", exact=True)).to_be_in_viewport()
    assert_accessible(phone, "the grid on a phone")
    button(phone, "Done").tap()
    expect(phone.locator(".rule-tables li", has_text="Flare.")).to_contain_text("Weight 0.5")
    assert cast.gm.entities("gear_table")[0]["rows"][-1]["bonus"] == 2
