"""Every page passes axe in both themes and fits 360 px, and a table can be played by keyboard."""

import pytest
from playwright.sync_api import expect

from campaigns.core.games import systems
from tests.browser.tabs import DESKTOP, SMALL_PHONE, assert_accessible, button, connected, log
from tests.rules.game import GAMES

PASSWORD = "correct horse battery"


def test_the_pages_around_the_table(server, cast, tabs):
    page = tabs.blank(SMALL_PHONE)
    cast.ines.does("roll_dice", notation="20d6")
    back = cast.gm.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]
    welcome = cast.gm.ok("POST", "/api/v1/host-invitations/")["url"]

    def visit(*addresses):
        for address in addresses:
            page.goto(address if "://" in address else server.url + address)
            assert_accessible(page, address)

    visit("/sign-in/", "/nowhere/", cast.invites["player"]["url"], back, welcome)
    page.get_by_label("Your name").fill(f"Host {cast.id}")
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.keyboard.press("Enter")
    own = connected(page).url
    visit("/devices/", f"{own}dice/", f"{own}seats/", *(f"/rules/{game}/" for game in GAMES))
    for address in ("/", "/account/"):
        page.goto(server.url + address)
        page.locator("summary").first.click()
        assert_accessible(page, address)
    page.goto(f"{server.url}/api/docs/")
    page.get_by_text("roll_skill").click()
    expect(page.locator("details[open]")).to_contain_text("one of heavy_machinery")
    assert_accessible(page, "the API's pages")


@pytest.mark.parametrize("game", GAMES)
def test_the_table_for_its_gm_and_for_a_player_on_a_small_phone(new_cast, tabs, game):
    cast = new_cast(game)
    offers = cast.ines.get("offers/")["offers"]
    seating = next(each for each in offers if each["label"].startswith("Play "))
    cast.ines.ok("POST", "commands/", seating["command"])
    cast.ines.does("say", text="A **post**, with [[2d6]].\n/w GM And a whisper.")
    cast.gm.does("create_handout", title="Orders", text="Hold the line.")

    gm = tabs.of(cast.gm, DESKTOP)
    assert_accessible(gm, "the GM's table")
    button(gm, "Table", exact=True).click()
    assert_accessible(gm, "the GM's drawer")

    player = tabs.of(cast.ines, SMALL_PHONE)
    for tab in player.locator(".tabs button").all()[: 5 if game == GAMES[0] else 3]:
        tab.tap()
        assert_accessible(player, tab.inner_text())


def test_the_gms_dialogs_and_editors_on_a_small_phone(cast, tabs):
    page = tabs.of(cast.gm, SMALL_PHONE)
    button(page, "Table", exact=True).tap()
    for opener in ("Invite players", "Nudges", "Export or copy"):
        button(page, opener).tap()
        expect(page.locator("#dialog")).to_be_visible()
        assert_accessible(page, opener)
        page.keyboard.press("Escape")
    for focus, tab in ((f"sheet={cast.ines.character}&edit=1", "Party"), ("tool=select", "Map")):
        page.goto(f"{page.url.partition('?')[0]}?{focus}")
        button(connected(page).locator(".tabs"), tab).tap()
        assert_accessible(page, focus)


def test_the_checklist_changes_with_the_campaign_and_a_tick_stays_with_its_step(cast, tabs):
    checklist = tabs.of(cast.gm).locator(".checklist:visible")
    checklist.get_by_label("Start Act I").check()

    cast.gm.does("delete_map", map=cast.gm.id("map", "Works deck"))
    expect(checklist.get_by_label("Generate a deck")).not_to_be_checked()
    cast.gm.does("undo")

    expect(checklist.get_by_label("Start Act I")).to_be_checked()


def test_a_new_gm_gets_a_checklist_until_it_is_put_away(cast, tabs):
    page = tabs.of(cast.gm)
    checklist = page.locator(".checklist:visible")
    expect(checklist.get_by_role("checkbox")).to_have_count(
        1 + len(systems()["stress"].first_steps.in_the_starter)
    )
    checklist.get_by_role("checkbox").first.check()

    button(checklist, "Put this away").click()
    page.reload()
    expect(connected(page).locator(".checklist:visible")).to_have_count(0)

    button(page, "Table", exact=True).click()
    button(page, "First steps").click()
    expect(checklist.get_by_role("checkbox").first).to_be_checked()
    expect(tabs.of(cast.ines).locator(".checklist")).to_have_count(0)


def test_a_player_talks_rolls_moves_and_answers_by_keyboard_alone(cast, tabs):
    page = tabs.of(cast.ines)
    keys = page.keyboard

    def press(name):
        for _ in range(60):
            keys.press("Tab")
            if page.evaluate("document.activeElement.textContent").strip().startswith(name):
                return keys.press("Enter")
        raise AssertionError(f"Tab never came to {name}.")

    keys.press("?")
    expect(page.locator("#dialog")).to_contain_text("Ctrl+ZUndo")
    assert_accessible(page, "the shortcuts")
    keys.press("Escape")

    keys.press("3")
    keys.type("Is 2 of us enough?\n")
    expect(log(page)).to_contain_text("Is 2 of us enough?")
    keys.press("Escape")
    keys.press("2")
    press("Go: Junction")
    expect(log(page)).to_contain_text("to Junction")
    keys.press("1")
    press("Heavy Machinery")
    expect(log(page).locator(".roll")).to_contain_text("Heavy Machinery")

    cast.gm.does("ask_for_roll", skill="observation", characters=[cast.ines.character])
    expect(page.locator(".prompt")).to_be_visible()
    keys.press("4")
    keys.press("Enter")
    expect(log(page)).to_contain_text("Observation")
