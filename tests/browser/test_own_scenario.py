"""A GM prepares a small scenario in an empty campaign, all in the browser, and runs it."""

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, connected, log
from tests.browser.taps import make_creature, paste_npc_onto_the_map
from tests.browser.test_pages import link, new_page

PAGE = """They dock at [[{start}]]. The recorder is in [[{lair}]]. %%So is the nest.%%

> The lock cycles. Nobody has come to meet you.

- [ ] Find the recorder

| d2 | In the lockers |
| --- | --- |
| 1-2 | [[d1]] flare |
"""


def rooms_of(cast):
    """A door, the names of the rooms on each side of it, and a room that is far from both."""
    names = {zone["id"]: zone["name"] for zone in cast.gm.entities("zone")}
    door = next(each for each in cast.gm.entities("border") if each["type"] == "door")
    route = f"maps/{cast.gm.entities('map')[0]['id']}/sight/?from="
    near = str([door["zones"], *(cast.gm.get(route + zone) for zone in door["zones"])])
    far = next(id for id in names if id not in near)
    return door["id"], *(names[id] for id in door["zones"]), far


def prepare_the_cue(gm, lair):
    dialog = gm.locator("#dialog")

    def step(label):
        button(gm, "Add a step…").click()
        button(dialog, label).click()

    def add():
        button(dialog, "Add this step").click()
        expect(dialog).to_be_hidden()

    button(gm, "New cue…").click()
    dialog.get_by_label("Title").fill("It drops")
    gm.keyboard.press("Enter")
    step("Read aloud…")
    dialog.get_by_label("What to read").fill("A grille hits the floor.")
    add()
    step("Bring in a new creature…")
    dialog.get_by_label("Kind").select_option(label="Vent crawler")
    dialog.get_by_label("Where").select_option(lair)
    add()
    step("Give stress…")
    add()
    gm.get_by_text("Set a trigger").click()
    button(gm, "When the party enters a zone…").click()
    dialog.get_by_label("Zone").select_option(lair)
    button(dialog, "Done").click()
    button(gm.locator("#binder .trail"), "Arrival").click()


def test_a_scenario_is_built_from_an_empty_campaign_and_run_from_one_screen(new_cast, tabs):
    cast = new_cast("stress", starter=False)
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(ines, "New character").click()
    ines.locator("#dialog").get_by_label("Name").fill("Pell")
    ines.keyboard.press("Enter")
    button(gm, "Generate a deck").click()
    gm.locator("#dialog").get_by_label("Name").fill("Derelict")
    button(gm.locator("#dialog"), "Done").click()
    button(gm.locator(".stage"), "Done").click()
    door, start, lair, far = rooms_of(cast)

    assert make_creature(gm) <= 15
    assert paste_npc_onto_the_map(gm, far) <= 5
    button(gm, "Binder", exact=True).click()
    new_page(gm, "New page…", "Arrival").fill(PAGE.format(start=start, lair=lair))
    button(gm.locator("#binder"), "Done").click()
    prepare_the_cue(gm, cast.gm.id("zone", lair))
    expect(gm.locator("#page-heading h2")).to_have_text("Arrival")
    gm.reload()
    connected(gm)
    for secret in ("Arrival", "Vent crawler", "It drops", "nest"):
        assert secret not in ines.content()

    link(gm, start).click()
    button(gm.locator("#picked"), "Bring the party").click()
    button(gm, "Read aloud").click()
    expect(ines.locator("#captions")).to_contain_text("Nobody has come to meet you.")
    ines.keyboard.press("Escape")
    button(gm.locator("#binder"), "Roll on In the lockers").click()
    expect(log(ines)).to_contain_text("1 flare")

    button(ines.locator(".tabs"), "Map").tap()
    ines.locator(f"#exit-{door} button").first.tap()
    due = gm.locator("#binder .cue.due")
    expect(due).to_contain_text("2 players will see this")
    assert_accessible(gm, "a page with a cue that is due")
    button(due, "Run it").click()
    button(gm.locator("#question"), "Go ahead").click()
    expect(log(ines)).to_contain_text("A grille hits the floor.")
    expect(ines.locator(".own-vitals")).to_contain_text("Stress 1")
    expect(ines.locator(".token", has_text="Vent crawler")).to_be_attached()
    gm.get_by_role("checkbox", name="Find the recorder").click()
    expect(gm.locator("#binder .cue.done")).to_contain_text("It drops")

    button(log(gm).locator(".entry", has_text="A grille"), "Undo this").click()
    expect(ines.locator(".own-vitals")).to_contain_text("Stress 0")
    expect(ines.locator(".token", has_text="Vent crawler")).to_have_count(0)
    expect(due).to_be_visible()
