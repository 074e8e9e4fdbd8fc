"""The Cast tab, the creature form, and placing anyone from the map."""

from playwright.sync_api import expect

from tests.browser.tabs import SMALL_PHONE, assert_accessible, button, connected, log
from tests.browser.taps import (
    ATTACKS,
    STAT_LINE,
    Taps,
    make_creature,
    open_cast,
    paste_npc_onto_the_map,
)


def attacks_of(cast, name):
    (kinds,), (attacks,) = (cast.gm.entities(kind) for kind in ("creature_table", "attack_table"))
    (species,) = (row["id"] for row in kinds["rows"] if row["name"] == name)
    rows = (row for row in attacks["rows"] if row["species"] == species)
    return [(row["name"], row["text"], row["dice"], row["damage"]) for row in rows]


def test_a_creature_takes_fifteen_taps_and_its_form_loses_nothing(cast, tabs):
    gm = tabs.of(cast.gm)
    assert 10 <= make_creature(gm) <= 15
    assert attacks_of(cast, "Vent crawler") == list(ATTACKS)

    button(gm.locator("#kinds"), "Vent crawler It lives").click()
    button(gm, "Make a copy", exact=True).click()
    form, name = gm.locator(".species"), gm.locator(".species").get_by_label("Name", exact=True)
    expect(name).to_have_value("Vent crawler 2")
    name.fill("The Tallyman")
    form.get_by_label("Health").fill("11")
    button(form, "Remove attack 1", exact=True).click()
    for number in (7, 8):
        form.get_by_role("textbox", name=f"Attack {number}", exact=True).fill(f"Spit {number}")
    form.get_by_role("group", name="Attack 8").get_by_label("Holds fast").check()
    button(form, "Save the creature").click()
    expect(form.locator("[data-refused]")).to_contain_text("already has The Tallyman")
    cast.gm.does("save_creature", name="Another")
    expect(log(gm)).to_contain_text("Another")
    gm.reload()
    connected(gm)

    expect(form.get_by_label("Health")).to_have_value("11")
    expect(form.get_by_role("group", name="Attack 8").get_by_label("Holds fast")).to_be_checked()
    name.fill("Queen")
    expect(form).to_contain_text("On a d8: 1–2 Lash, 3 Pin")
    assert_accessible(gm)
    button(form, "Save the creature").click()
    button(gm, "Add one to the cast: Queen").click()
    expect(gm.locator(".heading .avatar img")).to_be_visible()
    assert attacks_of(cast, "Queen") == [*ATTACKS[1:], ("Spit 7", "", 0, 0), ("Spit 8", "", 0, 0)]
    assert attacks_of(cast, "Vent crawler") == list(ATTACKS)


def test_a_pasted_npc_takes_five_taps_and_anyone_of_a_hundred_takes_two(cast, tabs):
    for _ in range(100):
        cast.gm.does("add_npc", template="colonist")
    gm, galley = tabs.of(cast.gm, SMALL_PHONE), cast.gm.id("zone", "Galley")
    assert paste_npc_onto_the_map(gm, galley) == 5
    (stranger,) = (each for each in cast.gm.entities("token") if each["zone"] == galley)
    sheet = cast.gm.get(f"characters/{stranger['character']}/")
    assert (sheet["attributes"]["strength"], sheet["skills"]["close_combat"]) == (4, 2)

    taps, dialog = Taps(gm), gm.locator("#dialog")
    button(gm.locator("#picked"), "Place…").tap()
    button(dialog, "Pim Aldous").tap()
    expect(gm.locator(".token", has_text="Pim Aldous")).to_be_visible()
    assert taps.count == 2
    button(gm.locator("#picked"), "Place…").tap()
    dialog.get_by_label("Narrow the list").fill("COLONIST 7")
    dialog.get_by_label("Narrow the list").press("Enter")
    expect(dialog.get_by_role("listitem")).to_have_count(11)
    assert_accessible(gm)
    button(dialog, "Colonist 77").tap()
    expect(gm.locator(".token", has_text="Colonist")).to_have_count(1)

    button(gm.locator(".tabs"), "Party").tap()
    open_cast(gm)
    gm.locator("#cast").get_by_label("Narrow the list").fill("pim")
    gm.locator("#cast").get_by_label("Paste a stat line").fill(f"Ansa\n{STAT_LINE}, Cooking 2")
    expect(gm.locator("#cast")).to_contain_text("Ansa: Strength 4, Agility 3")
    expect(gm.locator("#cast")).to_contain_text("Not understood: “Cooking 2”.")
    button(gm.locator("#cast"), "Make a copy").tap()
    expect(gm.locator(".member:visible")).to_contain_text(["Galley", "Pim Aldous 2"])
    assert_accessible(gm)
    button(gm, "Add to the cast").tap()
    expect(gm.locator(".notes")).to_contain_text("Not understood: “Cooking 2”.")
    open_cast(gm)
    expect(gm.locator("#cast").get_by_label("Paste a stat line")).to_have_value("")
