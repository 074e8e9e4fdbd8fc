"""Fixtures on a phone, as the GM names a room, chooses its kind and generates a site."""

from playwright.sync_api import expect

from tests.browser.chart import tap
from tests.browser.tabs import PHONE, assert_accessible, button


def test_a_rooms_fixtures_follow_its_name_and_then_the_gms_choice(cast, tabs):
    cast.ines.moves("Ruth Adeyemi", "Junction")
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(ines.locator(".tabs"), "Map").tap()
    junction = cast.gm.id("zone", "Junction")
    drawn = ines.locator(f"#fixtures-{junction}")
    shown = ines.locator(f"#lit-{junction} use[href^='#fixtures']")
    expect(shown).to_be_visible()
    expect(ines.locator(f"#fixtures-{cast.gm.id('zone', 'Bridge')}")).to_have_count(0)
    expect(drawn.locator(".fixture-hazard")).to_have_count(0)

    button(gm, "Edit", exact=True).click()
    expect(gm.locator("#inspector")).to_be_visible()
    tap(gm, 23, 13.3)
    name, kind = (gm.locator("#inspector").get_by_label(each) for each in ("Name", "Kind of room"))
    expect(kind.locator("option:checked")).to_have_text("From the name: junction")
    name.fill("Cargo lift")
    name.press("Enter")
    expect(kind.locator("option:checked")).to_have_text("From the name: lift")
    expect(drawn.locator(".fixture-hazard")).to_have_count(1)

    kind.select_option(label="Bare")
    expect(drawn.locator("path")).to_have_count(0)
    assert_accessible(gm)
    kind.select_option(index=0)
    expect(shown).to_be_visible()

    button(gm, "Deselect").click()
    button(gm, "Generate a deck").click()
    gm.locator("#dialog").get_by_label("Name").fill("Camp")
    gm.locator("#dialog").get_by_label("Kind").select_option(label="Surface site")
    button(gm.locator("#dialog"), "Done").click()
    expect(gm.locator(".zone", has_text="Landing pad")).to_be_attached()
    expect(gm.locator(".fixtures:has(path)")).to_have_count(20)
