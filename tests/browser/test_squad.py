import pytest
from playwright.sync_api import expect

from tests.browser.tabs import (
    DESKTOP,
    PHONE,
    assert_accessible,
    button,
    connected,
    log,
    roll_by_hand,
)


@pytest.fixture
def squad(new_cast):
    cast = new_cast("squad")
    cast.ines.claims("Marta Reyes")
    cast.tomas.claims("Bo Lindqvist")
    return cast


def prompts(page):
    return page.locator("#prompts")


def alien_acts(gm, within, alien, target, to=None, faces=""):
    button(within, f"{alien} acts…").click()
    if to:
        gm.get_by_label("Moves to").select_option(label=to)
    gm.get_by_label("Attacks").select_option(label=target)
    gm.get_by_label("Faces rolled by hand").fill(faces)
    gm.locator("#dialog .primary").click()
    expect(gm.locator("#dialog")).to_be_hidden()


def test_a_mission_with_a_reaction_a_spent_hold_and_a_cheated_death(squad, tabs):
    gm, ines = tabs.of(squad.gm), tabs.of(squad.ines, PHONE)
    squad.tomas.does("entrench", character=squad.tomas.character, faces=[3, 3])
    tomas = tabs.of(squad.tomas)
    button(prompts(tomas), "Marta Reyes").click()
    expect(tomas.locator(".edges")).to_contain_text("Hold 2 guarding Marta Reyes")

    button(ines, "Go into Overwatch").tap()
    expect(prompts(gm)).to_contain_text("Which alien acts?")
    alien_acts(gm, prompts(gm), "Dredger", "Marta Reyes", to="Landing zone")
    expect(prompts(gm).get_by_label("Marta Reyes")).to_be_checked()
    assert "Dredger" not in ines.content()
    button(prompts(gm), "Answer").click()
    expect(gm.locator("#question")).to_contain_text("will learn of Dredger.")
    button(gm, "Go ahead").click()

    expect(button(prompts(ines), "Shoot to Kill").first).to_contain_text("28% success")
    button(prompts(ines), "Options for Shoot to Kill").tap()
    ines.get_by_label("Faces rolled by hand").fill("34")
    ines.locator("#dialog .primary").tap()
    button(prompts(ines), "Spend 1 ammo").tap()
    expect(ines.locator(".ammo")).to_contain_text("2/3")
    expect(log(gm)).to_contain_text("Dice 7 + AIM 2 − forward (Overwatch) 1")

    expect(prompts(tomas)).to_contain_text("Dredger attacks Marta Reyes for d10 damage.")
    button(prompts(tomas), "Downgrade it a step").click()
    expect(prompts(tomas)).to_contain_text("for d8 damage. Bo Lindqvist has 1 hold.")
    button(prompts(tomas), "Keep the hold").click()
    expect(log(ines)).to_contain_text("d10, 1 step down.")
    button(tomas, "Leave cover").click()
    expect(tomas.locator(".edges")).to_be_hidden()

    button(gm.locator(".switcher"), "Cast").click()
    alien_acts(gm, gm.locator("#cast"), "Dredger", "Marta Reyes", faces="10 4 4")
    button(prompts(ines), "Last stand").tap()
    expect(ines.locator(".vitals")).to_contain_text("2/10")
    expect(ines.locator(".move", has_text="Cheat Death")).to_contain_text(
        "cannot Cheat Death again"
    )

    button(gm, "Mission", exact=True).click()
    button(gm, "End the mission").click()
    expect(gm.locator("#dialog")).to_contain_text("Marta Reyes will die.")
    gm.locator("#dialog .primary").click()
    button(tomas, "Memorial").click()
    expect(tomas.locator("#memorial")).to_contain_text("Low Water · Made a last stand.")


def test_recon_questions_reach_the_gm_whose_typing_survives_other_play(squad, tabs):
    gm, ines = tabs.of(squad.gm), tabs.of(squad.ines)

    button(ines, "No target").click()
    expect(ines.locator(".move", has_text="Recon")).not_to_contain_text("Crawler")
    roll_by_hand(ines, "Options for Recon", "66")
    expect(prompts(ines)).to_contain_text("Waiting for you")
    expect(prompts(gm)).to_contain_text("Waiting for Ines")
    for question in ("coming next", "power", "deceptive"):
        prompts(ines).get_by_label(question).last.check()
    button(prompts(ines), "Answer").click()
    in_order = ["coming next", "power", "deceptive"]
    expect(gm.locator(".prompt")).to_contain_text(in_order)
    gm.reload()
    expect(connected(gm).locator(".prompt")).to_contain_text(in_order)
    answer = gm.locator(".prompt", has_text="deceptive").get_by_role("textbox")
    answer.fill("<b>The voice</b>")
    button(ines, "Use on the next roll").click()
    expect(log(gm)).to_contain_text("acts on the answers")
    answer.press("Enter")

    expect(log(ines)).to_contain_text("<b>The voice</b>")
    expect(ines.locator(".move", has_text="Shoot to Kill")).to_contain_text("2d6+3")
    for page in (gm, ines):
        assert_accessible(page)


def test_a_full_threshold_stays_on_one_line(squad, tabs):
    for device in (DESKTOP, PHONE):
        figure = tabs.of(squad.ines, device).locator(".vitals .gauge > b")
        expect(figure).to_have_text("10/10")
        lines = """(b) => {
            const range = new Range();
            range.selectNodeContents(b);
            return range.getClientRects().length;
        }"""
        assert figure.evaluate(lines) == 1


def test_the_gm_writes_a_move_and_a_class_and_a_player_takes_them_up(squad, tabs):
    gm, ines = tabs.of(squad.gm), tabs.of(squad.ines)
    drawer = gm.locator("#drawer")
    button(gm, "Table", exact=True).click()

    for table, model, name in (
        ("Moves", "Slip Ahead", "Rally"),
        ("Classes", "Soldier", "Sergeant"),
    ):
        button(drawer, table, exact=True).click()
        if table == "Moves":
            button(drawer, f"Edit {model}").click()
        button(drawer, f"Add a copy: {model}").click()
        field = drawer.get_by_label(f"Name: {model} (copy)")
        expect(field).to_be_focused()
        field.fill(name)
        field.blur()
    drawer.locator("summary", has_text="Sergeant").click()
    drawer.get_by_role("checkbox", name="Rally").check()
    button(drawer, "Done").click()
    button(ines, "Edit the sheet").click()
    ines.get_by_label("Class").select_option(label="Sergeant")
    button(ines, "Done").click()
    button(ines.locator(".moves"), "Rally").first.click()

    expect(gm.locator(".rolled")).to_contain_text("Rally")


def test_a_player_reads_the_zone_and_shoots_from_the_map_by_keyboard(squad, tabs):
    gm, ines = tabs.of(squad.gm), tabs.of(squad.ines)
    card = ines.locator("#picked")
    gm.locator(".token", has_text="Marta Reyes").click()
    button(gm, "Open the sheet of Marta Reyes").click()
    button(gm, "Grant forward").click()
    gm.get_by_label("From whom or what").fill("high ground")
    gm.locator("#dialog .primary").click()
    expect(card).to_contain_text("A staff car park")

    ines.get_by_text("Map as text", exact=True).press("Enter")
    button(ines, "Choose Crawler").press("Enter")
    expect(button(card, "Shoot to Kill").first).to_be_focused()
    expect(card).to_contain_text("2d6+3")
    ines.keyboard.press("Enter")
    expect(log(gm)).to_contain_text("Marta Reyes fires at Crawler")
    ines.keyboard.press("Escape")

    expect(card).to_contain_text("A staff car park")
