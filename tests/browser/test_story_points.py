"""The wait for a story point, as a player's phone and the GM's screen show it."""

from playwright.sync_api import expect

from tests.browser.tabs import PHONE, assert_accessible, button, log, roll_by_hand
from tests.browser.test_a_whole_night import open_tab, prompt


def test_a_failed_death_roll_waits_for_its_player_and_the_gm_is_told(cast, tabs):
    cast.gm.does("injure", character=cast.ines.character, injury="d53")
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    for player in (cast.ines, cast.tomas):
        cast.gm.ok("PATCH", f"characters/{player.character}/", {"supplies": {"air": None}})
    button(gm, "A Turn passes").click()
    sheet = cast.gm.get(f"characters/{cast.ines.character}/")
    dice = sheet["attributes"]["strength"] + sheet["skills"]["stamina"]

    roll_by_hand(ines, "Options for Roll", " ".join("2" * dice), within=prompt(ines))

    expect(prompt(gm)).to_contain_text("only a story point can save it")
    expect(button(ines, "story point")).to_have_count(1)
    assert_accessible(ines)
    button(gm, "A Round passes").click()
    expect(gm.locator("dialog[open]")).to_contain_text("can still save a roll for Ruth Adeyemi")
    gm.keyboard.press("Escape")
    button(prompt(ines), "Spend a story point").click()
    expect(log(gm)).to_contain_text("Holds on")
    expect(prompt(ines)).to_have_count(0)


def test_a_traitors_agendas_stay_under_story(cast, tabs):
    cast.gm.does("turn_traitor", character=cast.ines.character)
    gm = tabs.of(cast.gm)

    open_tab(gm, "Story")
    agendas = gm.locator(f"#agendas-{cast.ines.character}")
    agendas.locator("summary").click()

    expect(agendas.get_by_label("Act I", exact=True)).to_contain_text("No recorder, no fee")
